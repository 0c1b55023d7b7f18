//! What would be lost if one game were saved over another.

use super::Table;
use super::format::ROSTER;
use super::line::Entry;
use crate::record::{Notes, is_unknown};
use crate::rules::{Side, Viewer};

impl Table {
    /// Whether anything has happened that is worth saving.
    pub fn has_play(&self) -> bool {
        !self.line.entries.is_empty()
    }

    /// Whether saving this table over `other` would lose none of its moves, names or tags.
    pub fn continues(&self, other: &Table) -> bool {
        let start = |table: &Table| table.line.start.view(Viewer::Spectator).setup();
        let played = &other.line.entries;
        let keeps_name =
            |side| other.seat(side).name.is_none() || other.name(side) == self.name(side);
        let keeps_tag = |tag: (&str, &str)| {
            let is_today = tag.0 == "Date" && !other.is_imported();
            is_today
                || is_unknown(tag.1)
                || ROSTER.contains(&tag)
                || self.tags.get(tag.0) == Some(tag.1)
        };
        self.rulebook().name == other.rulebook().name
            && start(self) == start(other)
            && Side::BOTH.into_iter().all(keeps_name)
            && other.tags.iter().all(keeps_tag)
            // No other program would find moves that are only there to be redone.
            && played.len() <= if other.is_imported() { self.moment().length } else { self.line.entries.len() }
            && played
                .iter()
                .zip(&self.line.entries)
                .all(|(theirs, ours)| theirs.action == ours.action)
    }

    /// Whether saving this table over `other` would lose none of its annotations.
    pub fn has_notes_of(&self, other: &Table) -> bool {
        let is_kept = |(index, theirs): (usize, &Entry)| {
            theirs.notes.is_empty()
                || self
                    .line
                    .entries
                    .get(index)
                    .is_some_and(|ours| ours.notes.reads_as(&theirs.notes))
        };
        let words =
            |table: &Table| Notes { comments: table.line.comments.clone(), ..Notes::default() };
        (other.line.comments.is_empty() || words(other).reads_as(&words(self)))
            && other.line.entries.iter().enumerate().all(is_kept)
    }
}
