//! A game as a list of who did what, which the players of a game by post sign.

use super::Table;
use super::line::{Action, Moment};
use crate::rules::{BySide, Side, Viewer, reason};

/// Who is answerable for a deed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Player(Side),
    /// A draw by agreement.
    Both,
    Neither,
}

/// The setting of the table, or something that happened at it, in a form fit for signing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deed {
    pub author: Author,
    pub text: String,
}

impl Table {
    pub fn deeds(&self) -> Vec<Deed> {
        let start = &self.line.start;
        let setup = start.view(Viewer::Spectator).setup();
        let options =
            String::from_iter(setup.options.iter().map(|(name, value)| format!(" {name}={value}")));
        let is_plain = |moment: &Moment| moment.clocks == BySide::default();
        let has_people = Side::BOTH.iter().all(|&side| !self.seat(side).computer);
        let is_fair = has_people
            && is_plain(start)
            && self.line.entries.iter().all(|entry| is_plain(&entry.after));
        let setting = format!("{}{options} {is_fair}", setup.position.unwrap_or_default());

        let deeds = self.line.entries.iter().map(|entry| match &entry.action {
            Action::Move(choice) | Action::Try(choice) => {
                (Author::Player(entry.side), choice.coordinates.clone())
            }
            Action::End(outcome) => match outcome.winner {
                Some(winner) => (Author::Player(!winner), format!("{} resigns", !winner)),
                // By post only the player to move is at the board.
                None if outcome.reason == reason::RESIGNATION => {
                    (Author::Player(entry.side), format!("{} resigns to a draw", entry.side))
                }
                None => (Author::Both, "draw".to_owned()),
            },
            Action::Amend { option, value } => (Author::Neither, format!("{option} {value}")),
        });
        let deeds = [(Author::Neither, setting)].into_iter().chain(deeds);
        deeds.map(|(author, text)| Deed { author, text }).collect()
    }
}
