use cozy_chess::{BitBoard, Board, Color, Piece, PieceMoves, Rank, Square, get_pawn_attacks};

use super::{CHESS960, material, setup};
use crate::games::chess_family::{
    ChessMove, Diagram, FIFTY_MOVES, Placement, Variant, color_of, fifty_move_draw, side_of,
};
use crate::rules::{Outcome, Position, Refusal, Setup, Side, Verdict};

pub const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];
pub const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

#[derive(Clone, Debug)]
pub struct Chess {
    pub(super) board: Board,
    /// The board's own counter stops at 100, but a recorded game may go on.
    pub(super) quiet_plies: u16,
    pub(super) chess960: bool,
}

impl Chess {
    #[inline(always)]
    pub fn men(&self) -> Placement {
        Placement {
            by_color: Color::ALL.map(|color| self.board.colors(color)),
            by_piece: Piece::ALL.map(|piece| self.board.pieces(piece)),
        }
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    #[inline(always)]
    pub fn has_moves(&self) -> bool {
        self.board.generate_moves(|_| true)
    }

    /// The square behind a pawn that has just made a double step.
    #[inline(always)]
    pub(super) fn skipped_square(&self) -> Option<Square> {
        let rank = Rank::Sixth.relative_to(self.board.side_to_move());
        self.board.en_passant().map(|file| Square::new(file, rank))
    }

    #[inline]
    fn legal_en_passant(&self) -> Option<Square> {
        let (to, turn) = (self.skipped_square()?, self.board.side_to_move());
        let pawns = get_pawn_attacks(to, !turn) & self.board.colored_pieces(turn, Piece::Pawn);
        let can_take =
            !pawns.is_empty() && self.board.generate_moves_for(pawns, |moves| moves.to.has(to));
        can_take.then_some(to)
    }
}

#[inline(always)]
pub fn visit_each(moves: PieceMoves, visit: &mut impl FnMut(ChessMove)) {
    for to in moves.to {
        if moves.piece == Piece::Pawn && LAST_RANKS.has(to) {
            for piece in PROMOTIONS {
                visit(ChessMove::new(moves.from, to, Some(piece)));
            }
        } else {
            visit(ChessMove::new(moves.from, to, None));
        }
    }
}

impl Position for Chess {
    type Move = ChessMove;

    #[inline(always)]
    fn turn(&self) -> Side {
        side_of(self.board.side_to_move())
    }

    #[inline(always)]
    fn for_each_move(&self, mut visit: impl FnMut(ChessMove)) {
        self.board.generate_moves(|moves| {
            visit_each(moves, &mut visit);
            false
        });
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.board.generate_moves(|moves| {
            count += moves.len();
            false
        });
        count
    }

    #[inline(always)]
    fn after(&self, mv: ChessMove) -> Chess {
        let mut next = self.clone();
        next.board.play_unchecked(mv.into());
        let was_quiet = next.board.halfmove_clock() > 0;
        next.quiet_plies = if was_quiet { self.quiet_plies.saturating_add(1) } else { 0 };
        next
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        match self.legal_en_passant() {
            Some(_) => self.board.hash(),
            None => self.board.hash_without_ep(),
        }
    }

    fn final_verdict(&self) -> Verdict {
        if self.in_check() { Verdict::Loss } else { Verdict::Draw }
    }

    #[inline]
    fn is_drawn(&self) -> bool {
        self.quiet_plies >= FIFTY_MOVES || material::is_dead(&self.men())
    }

    #[inline]
    fn repeatable_plies(&self) -> usize {
        self.quiet_plies.into()
    }
}

impl Variant for Chess {
    const ROYAL: bool = true;
    const COUNTS_PIECES: bool = false;

    fn from_setup(setup: &Setup) -> Result<Chess, Refusal> {
        setup::start(setup)
    }

    fn diagram(&self) -> Diagram {
        let castling_rooks = |color: Color| {
            let rights = self.board.castle_rights(color);
            let files = rights.short.into_iter().chain(rights.long);
            files.map(move |file| Square::new(file, Rank::First.relative_to(color)))
        };
        Diagram {
            men: self.men(),
            castling: Color::ALL.into_iter().flat_map(castling_rooks).collect(),
            teleports: BitBoard::EMPTY,
            turn: self.board.side_to_move(),
            en_passant: self.legal_en_passant(),
            quiet_plies: self.quiet_plies,
            move_number: self.board.fullmove_number(),
            chess960: self.chess960,
        }
    }

    fn with_options(&self, setup: Setup) -> Setup {
        if self.chess960 { setup.with(CHESS960, setup::AS_GIVEN) } else { setup }
    }

    fn must_capture(&self) -> bool {
        false
    }

    fn ending(&self) -> Option<Outcome> {
        let side = self.turn();
        if !self.has_moves() {
            return Some(if self.in_check() {
                Outcome::new(Some(!side), "checkmate", "")
            } else {
                let explanation = format!("{side} has no legal move and is not in check");
                Outcome::new(None, "stalemate", explanation)
            });
        }
        if material::is_dead(&self.men()) {
            let explanation = "neither side could ever give checkmate";
            return Some(Outcome::new(None, "insufficient material", explanation));
        }
        (self.quiet_plies >= FIFTY_MOVES).then(fifty_move_draw)
    }

    fn can_win(&self, side: Side) -> bool {
        material::could_mate(&self.men(), color_of(side))
    }
}
