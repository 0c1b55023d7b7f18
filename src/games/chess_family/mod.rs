//! What the games played with chessmen share: the diagram, move generation, FEN, algebraic notation and the
//! reasons for refusing a move. Each of them implements [`Variant`] and gets [`Notation`].

mod accumulators;
mod batch;
mod board;
mod chess_move;
mod contact;
mod editing;
mod fen;
mod generation;
#[cfg(feature = "train")]
pub mod learning;
mod placement;
mod reading;
mod reasons;
mod salience;
mod scene;
mod score_sheets;
mod spelling;
mod validation;
mod writing;

pub use accumulators::{AccumulatorCache, Sight};
pub use batch::{Batch, Count, Gather, LAST_RANKS, Origin, Reach, Seek, Sink};
pub use board::{Board, castling_targets};
pub use chess_move::ChessMove;
pub use editing::EDITING;
pub use fen::dropped_rights;
pub use generation::{Generator, Guard};
pub use placement::{Placement, attacks, centrality, distance, material_value, pawn_attacks};
pub use salience::salience;
pub use scene::spot_of;
pub use score_sheets::SCORE_SHEETS;
pub use spelling::is_spelt_as_move;

use cozy_chess::{BitBoard, Color, Piece, Square};

use crate::rules::{
    Gesture, Notation, Outcome, Position, Reason, Refusal, Scene, Setup, Side, refuse,
};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// The fifty-move rule, in plies.
pub const FIFTY_MOVES: u16 = 100;

/// One game of the family.
pub trait Variant: Position<Move = ChessMove> {
    /// The king must be kept out of check, and is no promotion piece.
    const ROYAL: bool;
    /// The number of pieces matters to the players, rather than their value.
    const COUNTS_PIECES: bool;
    /// How its network sees the board.
    const SIGHT: Sight = if Self::ROYAL { Sight::Mirrored } else { Sight::Plain };

    fn from_setup(setup: &Setup) -> Result<Self, Refusal>;

    /// The position, with an en passant square only if the capture is legal.
    fn board(&self) -> Board;

    /// The options in force, added to a setup that has the position.
    fn with_options(&self, setup: Setup) -> Setup;

    /// Visits at least the moves from `origins` to `target`, castling aside.
    fn for_each_candidate(
        &self,
        _origins: BitBoard,
        _target: Square,
        visit: impl FnMut(ChessMove),
    ) {
        self.for_each_move(visit);
    }

    fn must_capture(&self) -> bool;

    fn has_castling(&self) -> bool {
        Self::ROYAL
    }

    fn ending(&self) -> Option<Outcome>;

    fn can_win(&self, _side: Side) -> bool {
        true
    }

    fn amended(&self, option: &str, _value: &str) -> Result<Self, Refusal> {
        refuse!("{option} cannot be changed once the game is set up")
    }
}

impl<V: Variant> Notation for V {
    fn from_setup(setup: &Setup) -> Result<V, Refusal> {
        <V as Variant>::from_setup(setup)
    }

    fn setup(&self) -> Setup {
        self.with_options(Setup::at(self.board().fen()))
    }

    fn coordinates(&self, mv: ChessMove) -> String {
        writing::coordinates(&self.board(), mv)
    }

    fn notation(&self, mv: ChessMove) -> String {
        writing::algebraic(self, mv)
    }

    fn narrate(&self, mv: ChessMove) -> String {
        writing::narration(self, mv)
    }

    fn gesture(&self, mv: ChessMove) -> Gesture {
        scene::gesture(&self.board(), mv)
    }

    fn read_move(&self, text: &str) -> Result<ChessMove, Refusal> {
        reading::read_move(self, text)
    }

    fn scene(&self) -> Scene {
        scene::scene(self)
    }

    fn ending(&self) -> Option<Outcome> {
        Variant::ending(self)
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.board().move_number.into())
    }

    fn after_null_move(&self) -> Option<V> {
        let before = self.board();
        let after = Board {
            turn: !before.turn,
            en_passant: None,
            quiet_plies: before.quiet_plies.saturating_add(1),
            move_number: before.move_number.saturating_add(before.turn as u16),
            ..before
        };
        <V as Variant>::from_setup(&self.with_options(Setup::at(after.fen()))).ok()
    }

    fn can_win(&self, side: Side) -> bool {
        Variant::can_win(self, side)
    }

    fn amended(&self, option: &str, value: &str) -> Result<V, Refusal> {
        Variant::amended(self, option, value)
    }
}

pub fn stalemate(side: Side) -> Outcome {
    Outcome::new(None, Reason::Stalemate, format!("{side} has no legal move and is not in check"))
}

pub fn dead_position() -> Outcome {
    Outcome::new(None, Reason::Material, "neither side could ever give checkmate")
}

pub fn fifty_move_draw() -> Outcome {
    let explanation = "each side has made fifty moves without a capture or a pawn move";
    Outcome::new(None, Reason::FiftyMoves, explanation)
}

#[inline]
pub fn side_of(color: Color) -> Side {
    match color {
        Color::White => Side::White,
        Color::Black => Side::Black,
    }
}

pub fn color_of(side: Side) -> Color {
    match side {
        Side::White => Color::White,
        Side::Black => Color::Black,
    }
}

pub fn piece_name(piece: Piece) -> &'static str {
    scene::shape(piece).name()
}
