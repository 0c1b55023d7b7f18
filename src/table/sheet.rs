//! The game so far, for an interface to list and look back through.

use std::sync::Arc;

use super::line::Action;
use super::{Arrangement, Table};
use crate::rules::{BySide, Refusal, Side, View, Viewer, hash_words};

/// A move, a try, or a change to one of the game's options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetEntry {
    /// `?` for a move that the viewer may not know.
    pub text: String,
    /// For a move, how many plies come before it, counted from the first mover's move 1.
    pub ply: Option<usize>,
    /// How long the line is with it.
    length: usize,
}

impl Table {
    pub fn score_sheet(&self) -> Vec<SheetEntry> {
        let start = self.line.start.mover_view();
        let whole_moves = start.move_number().unwrap_or(1).saturating_sub(1) as usize;
        let mut plies =
            2 * whole_moves + usize::from(start.turn() != self.rulebook().first_mover)..;
        let viewer = self.viewer();
        let entries = self.line.entries[..self.moment().length].iter().filter_map(|entry| {
            let seen = entry.seen_by(viewer).map(|choice| choice.notation.clone());
            let (text, ply) = match &entry.action {
                Action::Move(_) => (seen.unwrap_or_else(|| "?".to_owned()), plies.next()),
                Action::Try(_) => (format!("{} tried {}", entry.side, seen?), None),
                Action::Amend { option, value } => (format!("{option} {value}"), None),
                Action::End(_) => return None,
            };
            Some(SheetEntry { text, ply, length: entry.after.length })
        });
        entries.collect()
    }

    /// The game after this many entries of the score sheet, as the person at the keyboard may know
    /// it. Someone who may see everything can ask to see it as one side did.
    pub fn view_after(&self, entries: usize, as_seen_by: Option<Side>) -> Arc<dyn View> {
        let viewer = match (self.viewer(), as_seen_by) {
            (Viewer::Spectator, Some(side)) => Viewer::Player(side),
            (viewer, _) => viewer,
        };
        let sheet = self.score_sheet();
        self.line
            .moment(sheet[..entries.min(sheet.len())].last().map_or(0, |entry| entry.length))
            .view(viewer)
    }

    /// As [`Table::next_game`], with the players on the other sides.
    pub fn rematch(&self, date: &str) -> Result<Table, Refusal> {
        let seats = BySide::from_fn(|side| self.seat(!side).clone());
        let seed = hash_words([self.arrangement.seed]);
        Table::opened(Arrangement { seats, seed, ..self.arrangement.clone() }, date)
    }
}
