//! What would be lost if one game were saved over another.

use super::Table;
use crate::record::is_unknown;
use crate::record::save_format::ROSTER;
use crate::rules::Side;
use crate::tree::ROOT;

impl Table {
    /// Whether anything has happened that is worth saving.
    pub fn has_play(&self) -> bool {
        !self.tree()[ROOT].children.is_empty() || self.has_edits()
    }

    pub fn has_edits(&self) -> bool {
        self.editor.has_edited
    }

    /// Whether saving this table over `other` would lose none of its moves, names or tags, nor its annotations if those matter.
    pub fn continues(&self, other: &Table, with_annotations: bool) -> bool {
        let keeps_name =
            |side| other.seat(side).name.is_none() || other.name(side) == self.name(side);
        let keeps_tag = |tag @ (name, value): (&str, &str)| {
            let is_today = name == "Date" && !other.is_imported();
            is_today
                || is_unknown(value)
                || ROSTER.contains(&tag)
                || self.tree().tags().get(name) == Some(value)
        };
        let (mut ours, mut theirs) = (self.tree().clone(), other.clone());
        theirs.drop_derived_tags();
        // No other program would find moves that are only there to be redone.
        if other.is_imported() {
            self.tree()[self.saved_end()].children.iter().for_each(|&it| ours.remove(it));
        }
        Side::BOTH.into_iter().all(keeps_name)
            && theirs.tree().tags().iter().all(keeps_tag)
            && ours.contains(other.tree(), with_annotations)
    }
}
