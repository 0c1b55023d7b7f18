//! Which games count toward a person's rating.

use super::Table;
use crate::command::Command;
use crate::rules::{BySide, Setup, Side};
use crate::search::Elo;

/// Whether a command gives help, or changes the terms of the game.
pub fn is_aid(command: &Command) -> bool {
    use Command::*;
    command.navigation().is_some()
        || matches!(
            command,
            Undo(_)
                | Redo(_)
                | Hint
                | Analyse
                | Review
                | Explore(_)
                | Consult
                | Edit(true)
                | Line
                | AddLine(_)
                | Comment(_)
                | Glyph(_)
                | Promote
                | Delete
                | Time(_)
                | Human(_)
                | Computer(_)
                | Level(_)
                | Teleport(_)
        )
}

impl Table {
    /// The side of the only person, in a game at one keyboard that was begun here.
    pub fn lone_person(&self) -> Option<Side> {
        let is_alone = |&side: &Side| !self.seat(side).computer && self.seat(!side).computer;
        Side::BOTH
            .into_iter()
            .find(is_alone)
            .filter(|_| self.distant.is_none() && !self.is_imported())
    }

    /// The opponent's rating, if a person has played it from the usual start with no help.
    pub fn serious_opponent(&self) -> Option<Elo> {
        let side = self.lone_person().filter(|_| {
            self.is_unaided
                && self.config.move_time.is_none()
                && self.config.times == BySide::default()
        })?;
        let rating = self.seat(!side).player().rating(self.kind())?;
        let [start, usual] = [
            self.tree()[crate::tree::ROOT].game.clone(),
            self.rulebook().start(&Setup::default()).ok()?,
        ];
        (start.mover_view().setup() == usual.mover_view().setup()).then_some(rating)
    }

    /// The same however often the game is saved and resumed.
    pub fn identity(&self) -> String {
        format!("{} {:016x}", self.tree().tags().get("Date").unwrap_or_default(), self.config.seed)
    }
}
