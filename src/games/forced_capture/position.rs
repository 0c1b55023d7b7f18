use cozy_chess::{BitBoard, Color, Piece};

use super::{TELEPORT, teleports};
use crate::games::chess_family::{
    ChessMove, Count, Diagram, FIFTY_MOVES, Gather, Generator, Guard, START, Sink, Variant,
    fifty_move_draw, side_of,
};
use crate::rules::{Outcome, Position, Refusal, Setup, Side, Verdict, reason, refuse};

/// A valid diagram, whose en passant square is set only if the capture is legal.
#[derive(Clone, Copy, Debug)]
pub struct ForcedCapture<const ROYAL: bool>(pub(super) Diagram);

pub type Antichess = ForcedCapture<false>;
pub type Losers = ForcedCapture<true>;

impl<const ROYAL: bool> ForcedCapture<ROYAL> {
    /// What `color` still has to get rid of.
    #[inline(always)]
    pub(super) fn burden(&self, color: Color) -> BitBoard {
        let exempt = if ROYAL { self.0.men.piece(Piece::King) } else { BitBoard::EMPTY };
        self.0.men.color(color) & !exempt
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
            generator.castling(sink);
        }
        captures
    }

    /// Bishops that can never meet.
    #[inline]
    fn has_opposite_bishops_only(&self) -> bool {
        let (white, black) = (self.0.men.color(Color::White), self.0.men.color(Color::Black));
        let apart = |shade: BitBoard| white.is_subset(shade) && black.is_disjoint(shade);
        !ROYAL
            && self.0.men.piece(Piece::Bishop) == white | black
            && self.0.teleports.is_empty()
            && (apart(BitBoard::DARK_SQUARES) || apart(BitBoard::LIGHT_SQUARES))
    }

    fn victory(&self) -> Outcome {
        let winner = self.final_verdict().winner(self.turn());
        let side = winner.unwrap_or(self.turn());
        let (reason, explanation) = match (self.is_decided(), ROYAL) {
            (true, false) => ("losing every piece", String::new()),
            (true, true) => ("having only the king left", String::new()),
            (false, true) if !self.0.checkers(self.0.turn).is_empty() => {
                ("being checkmated", "that is one aim of this game".to_owned())
            }
            (false, _) => (reason::STALEMATE, format!("{side} has no move, which wins this game")),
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
        ForcedCapture(self.0.after(mv).without_illegal_en_passant(ROYAL))
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.0.key()
    }

    fn final_verdict(&self) -> Verdict {
        if self.burden(!self.0.turn).is_empty() { Verdict::Loss } else { Verdict::Win }
    }

    #[inline]
    fn is_drawn(&self) -> bool {
        self.0.quiet_plies >= FIFTY_MOVES || self.has_opposite_bishops_only()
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
        let mut diagram = Diagram::from_fen(setup.position.as_deref().unwrap_or(START))?;
        if !ROYAL {
            // Many programs write castling rights whatever the game.
            (diagram.castling, diagram.chess960) = (BitBoard::EMPTY, false);
        }
        if diagram.chess960 {
            refuse!("castling needs the king on the e-file and the rook in its corner, as KQkq");
        }
        if let Some(pair) = setup.option(TELEPORT) {
            teleports::set_at_start(&mut diagram, pair)?;
        }
        diagram.validate(ROYAL)?;
        let position = ForcedCapture(diagram.without_illegal_en_passant(ROYAL));
        if Color::ALL.iter().all(|&color| position.burden(color).is_empty()) {
            refuse!("neither side has anything left to lose");
        }
        Ok(position)
    }

    fn diagram(&self) -> Diagram {
        self.0
    }

    fn with_options(&self, setup: Setup) -> Setup {
        match teleports::text(self.0.teleports) {
            Some(pair) => setup.with(TELEPORT, pair),
            None => setup,
        }
    }

    fn must_capture(&self) -> bool {
        self.generate(&mut Count::default())
    }

    fn ending(&self) -> Option<Outcome> {
        if self.count_moves() == 0 {
            return Some(self.victory());
        }
        if self.has_opposite_bishops_only() {
            let explanation = "only bishops are left, on colours where they can never meet";
            return Some(Outcome::new(None, reason::MATERIAL, explanation));
        }
        (self.0.quiet_plies >= FIFTY_MOVES).then(fifty_move_draw)
    }

    fn amended(&self, _option: &str, pair: &str) -> Result<Self, Refusal> {
        let mut diagram = self.0;
        teleports::change(&mut diagram, pair)?;
        Ok(ForcedCapture(diagram))
    }
}
