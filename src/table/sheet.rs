//! The game so far, for an interface to list and look back through.

use std::sync::Arc;

use super::Table;
use super::line::Action;
use crate::rules::{Choice, Side, View, Viewer};

/// A move, a try, or a change to one of the game's options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetEntry {
    /// `?` for a move that the viewer may not know.
    pub text: String,
    /// For a move, how many plies come before it, counted from the first mover's move 1.
    pub ply: Option<usize>,
    /// For a try that was turned down, what it was.
    pub refused: Option<Choice>,
    /// How long the line is with it.
    pub(super) length: usize,
}

impl Table {
    /// As the person at the keyboard may know it.
    pub fn score_sheet(&self) -> Vec<SheetEntry> {
        self.score_sheet_as(None)
    }

    /// Someone who may see everything can ask, here and below, to see the game as one side did.
    pub fn score_sheet_as(&self, as_seen_by: Option<Side>) -> Vec<SheetEntry> {
        let mut plies = self.rulebook().plies_before(&*self.line.start.mover_view())..;
        let viewer = self.viewer_as(as_seen_by);
        let entries = self.line.entries[..self.moment().length].iter().filter_map(|entry| {
            let seen = entry.seen_by(viewer).map(|choice| choice.notation.clone());
            let (text, ply) = match &entry.action {
                Action::Move(_) => (seen.unwrap_or_else(|| "?".to_owned()), plies.next()),
                Action::Try(_) => (format!("{} tried {}", entry.side, seen?), None),
                Action::Amend { option, value } => (format!("{option} {value}"), None),
                Action::End(_) => return None,
            };
            // A question to the referee goes to no square.
            let is_try = |it: &&Choice| ply.is_none() && it.gesture.to.is_some();
            let refused = entry.seen_by(viewer).filter(is_try).cloned();
            Some(SheetEntry { text, ply, refused, length: entry.after.length })
        });
        entries.collect()
    }

    /// The game after this many entries of the score sheet.
    pub fn view_after(&self, entries: usize, as_seen_by: Option<Side>) -> Arc<dyn View> {
        self.line.moment(self.length_after(entries, as_seen_by)).view(self.viewer_as(as_seen_by))
    }

    /// The place in the sheet of `to` that stands for this many entries of the sheet of `from`.
    pub fn same_place(&self, entries: usize, from: Option<Side>, to: Option<Side>) -> usize {
        let length = self.length_after(entries, from);
        self.score_sheet_as(to).partition_point(|entry| entry.length <= length)
    }

    /// The tries that have been turned down this turn, if the person at the keyboard may know them.
    pub fn refused_tries(&self) -> Vec<Choice> {
        let mut sheet = self.score_sheet();
        let turn_began = sheet.iter().rposition(|entry| entry.ply.is_some()).map_or(0, |at| at + 1);
        let this_turn = sheet.drain(turn_began..).filter(|_| self.outcome().is_none());
        this_turn.filter_map(|entry| entry.refused).collect()
    }

    fn length_after(&self, entries: usize, as_seen_by: Option<Side>) -> usize {
        self.score_sheet_as(as_seen_by).iter().take(entries).next_back().map_or(0, |it| it.length)
    }

    fn viewer_as(&self, side: Option<Side>) -> Viewer {
        match (self.viewer(), side) {
            (Viewer::Spectator, Some(side)) => Viewer::Player(side),
            (viewer, _) => viewer,
        }
    }
}
