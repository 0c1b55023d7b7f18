use cozy_chess::{BitBoard, Piece, Square};

use super::{CHESS960, material, setup, unwinnable};
use crate::games::chess_family::{
    Board, ChessMove, Count, FIFTY_MOVES, Gather, Generator, Guard, Placement, Reach, Sight, Sink,
    Variant, color_of, dead_position, fifty_move_draw, side_of, stalemate,
};
use crate::rules::{Outcome, Position, Reason, Refusal, Setup, Side, Verdict};

/// A valid diagram, with its checks and pins worked out once.
#[derive(Clone, Copy, Debug)]
pub struct Chess {
    pub(super) board: Board,
    guard: Guard,
}

impl Chess {
    #[inline(always)]
    pub(super) fn new(board: Board) -> Chess {
        Chess { board, guard: Guard::of(&board) }
    }

    #[inline(always)]
    pub(super) fn pieces(&self) -> &Placement {
        &self.board.pieces
    }

    #[inline(always)]
    pub(super) fn in_check(&self) -> bool {
        self.guard.sees_check()
    }

    #[inline(always)]
    pub(super) fn has_moves(&self) -> bool {
        let mut pawn_steps = Reach::default();
        self.generator().pawn_steps(BitBoard::FULL, &mut pawn_steps);
        !pawn_steps.0.is_empty() || self.count_moves() > 0
    }

    #[inline(always)]
    pub(super) fn generator(&self) -> Generator<'_, true> {
        Generator::new(&self.board, self.guard)
    }

    /// The moves of the pieces on `origins`.
    #[inline(always)]
    pub(super) fn generate(&self, origins: BitBoard, sink: &mut impl Sink<true>) {
        let generator = self.generator().only(origins);
        generator.pawn_captures(sink);
        generator.pawn_steps(BitBoard::FULL, sink);
        generator.officer_moves(!self.board.ours(), sink);
        generator.castling(sink);
    }
}

impl Position for Chess {
    type Move = ChessMove;

    #[inline(always)]
    fn turn(&self) -> Side {
        side_of(self.board.turn)
    }

    #[inline(always)]
    fn for_each_move(&self, visit: impl FnMut(ChessMove)) {
        let mut moves = Gather::default();
        self.generate(BitBoard::FULL, &mut moves);
        moves.for_each(visit);
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mut count = Count::default();
        self.generate(BitBoard::FULL, &mut count);
        count.0
    }

    #[inline(always)]
    fn after(&self, mv: ChessMove) -> Chess {
        Chess::new(self.board.after(mv).without_illegal_en_passant(true))
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key()
    }

    fn final_verdict(&self) -> Verdict {
        if self.in_check() { Verdict::Loss } else { Verdict::Draw }
    }

    #[inline]
    fn is_drawn(&self) -> bool {
        self.board.quiet_plies >= FIFTY_MOVES || material::is_dead(self.pieces())
    }

    #[inline]
    fn repeatable_plies(&self) -> usize {
        self.board.quiet_plies.into()
    }
}

impl Variant for Chess {
    const ROYAL: bool = true;
    const COUNTS_PIECES: bool = false;
    const SIGHT: Sight = Sight::Zoned;

    fn from_setup(setup: &Setup) -> Result<Chess, Refusal> {
        let board = setup::start(setup)?;
        board.validate(true)?;
        Ok(Chess::new(board.without_illegal_en_passant(true)))
    }

    fn board(&self) -> Board {
        self.board
    }

    fn with_options(&self, setup: Setup) -> Setup {
        if self.board.chess960 { setup.with(CHESS960, setup::AS_GIVEN) } else { setup }
    }

    #[inline(always)]
    fn for_each_candidate(&self, origins: BitBoard, target: Square, visit: impl FnMut(ChessMove)) {
        let (mut moves, generator) = (Gather::default(), self.generator().only(origins));
        if !origins.is_disjoint(self.pieces().piece(Piece::Pawn)) {
            generator.pawn_captures(&mut moves);
            generator.pawn_steps(target.bitboard(), &mut moves);
        }
        generator.officer_moves_to(target, &mut moves);
        moves.for_each(visit);
    }

    fn must_capture(&self) -> bool {
        false
    }

    fn ending(&self) -> Option<Outcome> {
        let side = self.turn();
        if !self.has_moves() {
            return Some(if self.in_check() {
                Outcome::new(Some(!side), Reason::Checkmate, "")
            } else {
                stalemate(side)
            });
        }
        if material::is_dead(self.pieces()) {
            return Some(dead_position());
        }
        (self.board.quiet_plies >= FIFTY_MOVES).then(fifty_move_draw)
    }

    fn can_win(&self, side: Side) -> bool {
        !unwinnable::is_unwinnable(self, color_of(side))
    }
}
