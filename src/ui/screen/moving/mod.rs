//! Making a move on a board: by mouse, by cursor or by typing. Whoever owns the board plays it.

mod hand;
mod pointing;
mod typing;

use std::sync::Arc;

pub use self::hand::{Hand, Touch};
pub use self::typing::Typing;
use crate::rules::{Choice, Scene, View};

/// What is on the board, as the person at the keyboard may know it.
pub struct Shown {
    pub view: Arc<dyn View>,
    pub scene: Scene,
    /// Empty unless that person can move now.
    pub choices: Vec<Choice>,
}

impl Shown {
    pub fn new(view: Arc<dyn View>, can_move: bool) -> Shown {
        let moves = if can_move { view.moves() } else { Vec::new() };
        let choices = moves.into_iter().map(|mv| view.describe(mv)).collect();
        Shown { scene: view.scene(), view, choices }
    }
}
