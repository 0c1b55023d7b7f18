//! The vocabulary that every game shares. Nothing here names a game.
//!
//! There are two levels. [`Position`] is the fast, monomorphised one that search and perft use.
//! [`Game`] and [`View`] are the object-safe one that the table uses. [`OpenGame`] turns any
//! position with a [`Notation`] into both.

mod blind;
mod editing;
mod game;
mod open;
mod outcome;
mod perft;
mod position;
mod refusal;
mod rulebook;
mod scene;
mod side;

pub use blind::{Call, Inference, Ranking};
pub use editing::{Draft, Editing, Grant};
pub use game::{Game, MoveInfo, Past, View, Viewer};
pub use open::OpenGame;
pub use outcome::{Outcome, Reason, Verdict, result_word};
pub use perft::perft;
pub use position::{MAX_MOVES, MoveCode, Notation, Position, hash_words};
pub(crate) use refusal::refuse;
pub use refusal::{Refusal, require_short};
pub use rulebook::{GameOption, Rulebook, Setup};
pub use scene::{Cell, Cloth, Figure, Gesture, Ground, Scene, Shape, Spot};
pub use side::{BySide, Side};
