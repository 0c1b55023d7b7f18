//! A game as a list of who did what, which the players of a game by post sign.

use super::{Actor, Table};
use crate::command::Command;
use crate::rules::{BySide, Reason, Refusal, Setup, Side, Viewer};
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
    /// How the game began, with nothing left to chance.
    pub fn first_setup(&self) -> Setup {
        self.tree()[ROOT].view(Viewer::Omniscient).setup()
    }

    /// Does what the text of a [`SignedAction`] says, for the side to move. Whether that side signed it is
    /// for the caller to check.
    pub fn enact(&mut self, text: &str) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let command = match text {
            "draw" => {
                self.agree_draw();
                return Ok(());
            }
            _ if text.contains(" resigns") => Command::Resign,
            _ => Command::Move(text.to_owned()),
        };
        self.apply(Actor::Player(self.turn()), &command, self.now)
    }

    pub fn signed_actions(&self) -> Vec<SignedAction> {
        let (tree, setup) = (self.tree(), self.first_setup());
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
        // Nobody answers for a forced pass, which follows from the rest.
        let line =
            [ROOT].into_iter().chain(tree.line_after(ROOT).filter(|&id| !tree[id].is_forced));
        line.map(|id| signed(&tree[id]))
            .map(|(author, text)| SignedAction { author, text })
            .collect()
    }
}
