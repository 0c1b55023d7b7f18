//! The game so far, for an interface to list and look back through.

use std::sync::Arc;

use super::line::Action;
use super::{Arrangement, Table};
use crate::rules::{BySide, Refusal, View, Viewer, hash_words};

/// A move, or a change to one of the game's options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetEntry {
    pub text: String,
    /// For a move, how many plies come before it, counted from the first mover's move 1.
    pub ply: Option<usize>,
}

impl Table {
    pub fn score_sheet(&self) -> Vec<SheetEntry> {
        let start = self.view_after(0);
        let whole_moves = start.move_number().unwrap_or(1).saturating_sub(1) as usize;
        let mut plies =
            2 * whole_moves + usize::from(start.turn() != self.rulebook().first_mover)..;
        let entries = self.line.entries[..self.moment().length].iter();
        entries
            .filter_map(|entry| match &entry.action {
                Action::Move(choice) => {
                    Some(SheetEntry { text: choice.notation.clone(), ply: plies.next() })
                }
                Action::Amend { option, value } => {
                    Some(SheetEntry { text: format!("{option} {value}"), ply: None })
                }
                Action::End(_) => None,
            })
            .collect()
    }

    /// What the person at the keyboard knew after this many entries of the score sheet.
    pub fn view_after(&self, entries: usize) -> Arc<dyn View> {
        let viewer = self.person().map_or(Viewer::Spectator, Viewer::Player);
        self.line.moment(entries.min(self.moment().length)).view(viewer)
    }

    /// As [`Table::next_game`], with the players on the other sides.
    pub fn rematch(&self, date: &str) -> Result<Table, Refusal> {
        let seats = BySide::from_fn(|side| self.seat(!side).clone());
        let seed = hash_words([self.arrangement.seed]);
        Table::opened(Arrangement { seats, seed, ..self.arrangement.clone() }, date)
    }
}
