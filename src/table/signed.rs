//! A game as a list of who did what, which the players of a game by post sign.

use super::Table;
use crate::rules::{BySide, Reason, Side, Viewer};
use crate::tree::{Action, Node, ROOT};

/// Who is answerable for an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Player(Side),
    /// A draw by agreement.
    Both,
    Neither,
}

/// The setting of the table, or something that happened at it, in a form fit for signing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignedAction {
    pub author: Author,
    pub text: String,
}

impl Table {
    pub fn signed_actions(&self) -> Vec<SignedAction> {
        let tree = self.tree();
        let setup = tree[ROOT].view(Viewer::Omniscient).setup();
        let options =
            String::from_iter(setup.options.iter().map(|(name, value)| format!(" {name}={value}")));
        let has_people = Side::BOTH.iter().all(|&side| !self.seat(side).computer);
        let is_fair =
            has_people && self.turns.iter().all(|state| state.clocks == BySide::default());
        let signed = |node: &Node| match &node.action {
            Action::Start => (
                Author::Neither,
                format!("{}{options} {is_fair}", setup.position.as_deref().unwrap_or_default()),
            ),
            Action::Move(info) | Action::Try(info) => {
                (Author::Player(node.side), info.coordinates.clone())
            }
            Action::End(outcome) => match outcome.winner {
                Some(winner) => (Author::Player(!winner), format!("{} resigns", !winner)),
                // By post only the player to move is at the board.
                None if outcome.reason == Reason::Resignation => {
                    (Author::Player(node.side), format!("{} resigns to a draw", node.side))
                }
                None => (Author::Both, "draw".to_owned()),
            },
            Action::Amend { option, value } => (Author::Neither, format!("{option} {value}")),
        };
        let line = [ROOT].into_iter().chain(tree.line_after(ROOT));
        line.map(|id| signed(&tree[id]))
            .map(|(author, text)| SignedAction { author, text })
            .collect()
    }
}
