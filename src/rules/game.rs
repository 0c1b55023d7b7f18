use std::any::Any;
use std::sync::Arc;

use super::{Gesture, MoveCode, Outcome, Refusal, Scene, Setup, Side};

/// Whose eyes a view is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Side),
    /// Someone who plays neither side.
    Spectator,
}

/// The true state of a game. It never changes: a move gives a new one.
///
/// Only the table holds it. Everything that draws, parses or thinks gets a [`View`].
pub trait Game: Send + Sync {
    fn turn(&self) -> Side;

    fn outcome(&self) -> Option<Outcome>;

    fn view(self: Arc<Self>, viewer: Viewer) -> Arc<dyn View>;

    /// The game after a move taken from the view of the side to move.
    fn play(&self, mv: MoveCode) -> Arc<dyn Game>;

    /// The game with one of its options changed.
    fn amend(&self, option: &str, value: &str) -> Result<Arc<dyn Game>, Refusal>;

    fn forced_pass(&self) -> Option<MoveCode>;

    /// Whether `side` could still win, which decides what a fallen flag costs the other.
    fn can_win(&self, side: Side) -> bool;
}

/// What one viewer knows of a game.
pub trait View: Any + Send + Sync {
    fn turn(&self) -> Side;

    fn scene(&self) -> Scene;

    /// The position as text, with the options in force.
    fn setup(&self) -> Setup;

    /// The number that the next move has on a score sheet, if the position says.
    fn move_number(&self) -> Option<u32>;

    fn moves(&self) -> Vec<MoveCode>;

    fn read_move(&self, text: &str) -> Result<MoveCode, Refusal>;

    /// Every way of showing one of [`View::moves`].
    fn describe(&self, mv: MoveCode) -> Choice;
}

/// A move, described.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub code: MoveCode,
    pub coordinates: String,
    pub notation: String,
    pub narration: String,
    pub gesture: Gesture,
}
