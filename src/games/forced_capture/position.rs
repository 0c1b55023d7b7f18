use cozy_chess::{BitBoard, Color, Piece, Rank, Square};

use super::{RULES, RuleSet, TELEPORT, teleports};
use crate::games::chess_family::{
    Board, ChessMove, Count, FIFTY_MOVES, Gather, Generator, Guard, START, Sink, Variant,
    dropped_rights, fifty_move_draw, side_of,
};
use crate::rules::{Outcome, Position, Reason, Refusal, Setup, Side, Verdict, refuse};

/// A valid diagram, whose en passant square is set only if the capture is legal.
#[derive(Clone, Copy, Debug)]
pub struct ForcedCapture<const ROYAL: bool>(pub(super) Board, RuleSet);

pub type Antichess = ForcedCapture<false>;
pub type Losers = ForcedCapture<true>;

impl<const ROYAL: bool> ForcedCapture<ROYAL> {
    /// What `color` still has to get rid of.
    #[inline(always)]
    pub(super) fn burden(&self, color: Color) -> BitBoard {
        let exempt = if ROYAL { self.0.pieces.piece(Piece::King) } else { BitBoard::EMPTY };
        self.0.pieces.color(color) & !exempt
    }

    #[inline(always)]
    pub(super) fn is_decided(&self) -> bool {
        self.burden(Color::White).is_empty() || self.burden(Color::Black).is_empty()
    }

    /// The captures if there are any, and otherwise the rest. Says whether they are captures.
    #[inline(always)]
    pub(super) fn generate(&self, sink: &mut impl Sink<ROYAL>) -> bool {
        if self.is_decided() {
            return false;
        }
        let generator =
            Generator::new(&self.0, if ROYAL { Guard::of(&self.0) } else { Guard::NONE });
        generator.pawn_captures(sink);
        generator.officer_moves(generator.victims(), sink);
        let captures = sink.has_any();
        if !captures {
            generator.pawn_steps(BitBoard::FULL, sink);
            generator.officer_moves(generator.vacant(), sink);
            if !self.0.castling.is_empty() {
                generator.castling(sink);
            }
        }
        captures
    }

    /// Bishops on opposite colours, and pawns that are blocked on their own bishops' colour.
    #[inline]
    fn can_never_meet(&self) -> bool {
        let pieces = &self.0.pieces;
        let (white, black) = (pieces.color(Color::White), pieces.color(Color::Black));
        let (bishops, pawns) = (pieces.piece(Piece::Bishop), pieces.piece(Piece::Pawn));
        let apart = |shade: BitBoard| white.is_subset(shade) && black.is_disjoint(shade);
        !ROYAL
            && bishops | pawns == white | black
            && (apart(BitBoard::DARK_SQUARES) || apart(BitBoard::LIGHT_SQUARES))
            && (white & pawns).0 << 8 == (black & pawns).0
            && !white.is_disjoint(bishops)
            && !black.is_disjoint(bishops)
            && self.0.en_passant.is_none()
            && self.0.teleports.is_empty()
    }

    /// Of the rights before a move, those whose king and rook it has left at home.
    #[cold]
    fn rights_after(&self, mv: ChessMove) -> BitBoard {
        let touched = mv.from().bitboard() | mv.to().bitboard();
        let unsettled =
            Color::ALL.into_iter().filter(|&it| touched.has(Square::E1.relative_to(it)));
        let ranks = unsettled.flat_map(|color| Rank::First.relative_to(color).bitboard());
        self.0.castling & !(touched | ranks.collect())
    }

    fn victory(&self) -> Outcome {
        let winner = self.final_verdict().winner(self.turn());
        let side = winner.unwrap_or(self.turn());
        let (reason, explanation) = match (self.is_decided(), ROYAL) {
            (true, false) => (Reason::Rule("losing every piece"), String::new()),
            (true, true) => (Reason::Rule("having only the king left"), String::new()),
            (false, true) if !self.0.checkers(self.0.turn).is_empty() => {
                (Reason::Rule("being checkmated"), "that is one aim of this game".to_owned())
            }
            (false, _) if self.1 == RuleSet::Suicide => {
                let count =
                    winner.map_or("both have as many".to_owned(), |it| format!("{it} has fewer"));
                (Reason::Stalemate, format!("{} has no move, and {count} pieces", self.turn()))
            }
            (false, _) => (Reason::Stalemate, format!("{side} has no move, which wins this game")),
        };
        Outcome::new(winner, reason, explanation)
    }
}

impl<const ROYAL: bool> Position for ForcedCapture<ROYAL> {
    type Move = ChessMove;

    #[inline(always)]
    fn turn(&self) -> Side {
        side_of(self.0.turn)
    }

    #[inline(always)]
    fn for_each_move(&self, visit: impl FnMut(ChessMove)) {
        let mut moves = Gather::default();
        self.generate(&mut moves);
        moves.for_each(visit);
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mut count = Count::default();
        self.generate(&mut count);
        count.0
    }

    #[inline(always)]
    fn after(&self, mv: ChessMove) -> Self {
        let mut next = self.0.after(mv).without_illegal_en_passant(ROYAL);
        if !ROYAL && !self.0.castling.is_empty() {
            next.castling = self.rights_after(mv);
        }
        ForcedCapture(next, self.1)
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.0.key() ^ u64::from(self.1 == RuleSet::Suicide)
    }

    fn final_verdict(&self) -> Verdict {
        let (ours, theirs) = (self.burden(self.0.turn), self.burden(!self.0.turn));
        match self.1 {
            RuleSet::Suicide => Verdict::by_count(theirs.len(), ours.len()),
            _ if theirs.is_empty() => Verdict::Loss,
            _ => Verdict::Win,
        }
    }

    #[inline]
    fn is_drawn(&self) -> bool {
        self.0.quiet_plies >= FIFTY_MOVES || self.can_never_meet()
    }

    #[inline]
    fn repeatable_plies(&self) -> usize {
        self.0.quiet_plies.into()
    }
}

impl<const ROYAL: bool> Variant for ForcedCapture<ROYAL> {
    const ROYAL: bool = ROYAL;
    const COUNTS_PIECES: bool = true;

    fn from_setup(setup: &Setup) -> Result<Self, Refusal> {
        let mut board = Board::from_fen(setup.position.as_deref().unwrap_or(START))?;
        let rules = setup.option(RULES).map_or(Ok(RuleSet::default()), RuleSet::named)?;
        if !ROYAL && rules != RuleSet::Giveaway {
            // Many programs write castling rights whatever the game.
            (board.castling, board.chess960) = (BitBoard::EMPTY, false);
        }
        if board.chess960 {
            refuse!("castling needs the king on the e-file and the rook in its corner, as KQkq");
        }
        if let Some(pair) = setup.option(TELEPORT) {
            teleports::set_at_start(&mut board, pair)?;
        }
        board.validate(ROYAL)?;
        let position = ForcedCapture(board.without_illegal_en_passant(ROYAL), rules);
        if Color::ALL.iter().all(|&color| position.burden(color).is_empty()) {
            refuse!("neither side has anything left to lose");
        }
        Ok(position)
    }

    fn board(&self) -> Board {
        self.0
    }

    fn with_options(&self, setup: Setup) -> Setup {
        let is_usual = self.1 == RuleSet::default();
        let setup = if is_usual { setup } else { setup.with(RULES, self.1.to_string()) };
        match teleports::text(self.0.teleports) {
            Some(pair) => setup.with(TELEPORT, pair),
            None => setup,
        }
    }

    fn must_capture(&self) -> bool {
        self.generate(&mut Count::default())
    }

    fn has_castling(&self) -> bool {
        ROYAL || self.1 == RuleSet::Giveaway
    }

    fn ending(&self) -> Option<Outcome> {
        if self.count_moves() == 0 {
            return Some(self.victory());
        }
        if self.can_never_meet() {
            let explanation = "the pieces that are left can never meet";
            return Some(Outcome::new(None, Reason::Material, explanation));
        }
        (self.0.quiet_plies >= FIFTY_MOVES).then(fifty_move_draw)
    }

    fn amended(&self, option: &str, pair: &str) -> Result<Self, Refusal> {
        if option != TELEPORT {
            refuse!("{option} cannot be changed once the game is set up");
        }
        let mut board = self.0;
        teleports::change(&mut board, pair)?;
        Ok(ForcedCapture(board, self.1))
    }
}

/// Castling rights go without a word, unless the rule set has castling.
pub fn dropped_in_antichess(setup: &Setup) -> Option<String> {
    if <Antichess as Variant>::from_setup(setup).ok()?.has_castling() {
        return dropped_rights(setup, false);
    }
    let mut fields = Vec::from_iter(setup.position.as_deref()?.split_whitespace());
    *fields.get_mut(2)? = "-";
    dropped_rights(&Setup::at(fields.join(" ")), false)
}
