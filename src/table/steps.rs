//! How what happens is grouped into the steps that undo and redo take.

use std::time::Duration;

use super::line::{Action, Entry, Moment};
use super::{Event, Table};
use crate::record::Notes;
use crate::rules::{Refusal, Side, refuse};

impl Table {
    /// Adds to the line, in place of whatever could be redone.
    ///
    /// An entry that starts no step joins the last one. If there is none it moves the beginning,
    /// which is why the computer's opening move is never taken back.
    pub(super) fn append(&mut self, action: Action, after: Moment, starts_step: bool) {
        let side = self.turn();
        self.take_over();
        self.line.entries.truncate(self.moment().length);
        if starts_step {
            self.history.turn(&after);
        } else {
            self.history.clear_redo();
            self.history.revise(&after);
        }
        self.line.entries.push(Entry {
            action,
            in_full: None,
            side,
            after,
            starts_step,
            notes: Notes::default(),
        });
        self.begin_turn();
    }

    /// Whether a turn of `side` is a step of its own, rather than the reply to a person's.
    pub(super) fn turn_starts_step(&self, side: Side) -> bool {
        match self.owners()[..] {
            [owner] => side == owner,
            _ => self.rulebook().is_blind || !self.seat(side).computer || self.seat(!side).computer,
        }
    }

    /// Whether the next move or try starts a step, unless a record says otherwise.
    pub(super) fn next_starts_step(&self) -> bool {
        self.turn_starts_step(self.turn()) && !self.line.follows_try(self.moment().length)
    }

    /// Changes the present moment without making a step.
    pub(super) fn revise(&mut self, change: impl FnOnce(&mut Moment)) {
        let moment = self.line.moment_mut(self.moment().length);
        change(moment);
        self.history.revise(moment);
    }

    pub fn undo_count(&self) -> usize {
        self.require_may_undo().map_or(0, |()| self.stops_behind().count())
    }

    pub fn redo_count(&self) -> usize {
        self.require_may_undo().map_or(0, |()| self.stops_ahead().count())
    }

    /// `u undo  r redo`, each only while it does something.
    pub fn legend(&self) -> String {
        self.require_may_undo().map(|()| self.history.legend()).unwrap_or_default()
    }

    pub(super) fn undo(&mut self, steps: usize) -> Result<(), Refusal> {
        self.require_may_undo()?;
        let Some((last, distance)) = self.stops_behind().take(steps).enumerate().last() else {
            refuse!("there is nothing to undo");
        };
        let length_before = self.moment().length;
        self.history.undo(distance);
        if self.rulebook().is_blind {
            self.tags.set("UndoUsed", "yes");
        }
        let undone = self.summary(self.moment().length..length_before);
        self.events.push(Event::Undone { steps: last + 1, undone });
        self.settle_after_jump();
        Ok(())
    }

    pub(super) fn redo(&mut self, steps: usize) -> Result<(), Refusal> {
        self.require_may_undo()?;
        let Some((last, distance)) = self.stops_ahead().take(steps).enumerate().last() else {
            refuse!("there is nothing to redo");
        };
        let length_before = self.moment().length;
        self.history.redo(distance);
        let redone = self.summary(length_before..self.moment().length);
        self.events.push(Event::Redone { steps: last + 1, redone });
        self.events.extend(self.outcome().cloned().map(Event::Ended));
        self.settle_after_jump();
        Ok(())
    }

    /// How many versions back each place that an undo stops at lies.
    fn stops_behind(&self) -> impl Iterator<Item = usize> {
        self.stops(self.history.versions().take(self.history.undo_count()).rev())
    }

    fn stops_ahead(&self) -> impl Iterator<Item = usize> {
        self.stops(self.history.versions().skip(self.history.undo_count() + 1))
    }

    /// After seats have changed hands, a step may end where a person's computer opponent is to
    /// move. Stopping there would only have it move again, so such places are passed over.
    fn stops<'t>(
        &'t self,
        versions: impl ExactSizeIterator<Item = &'t Moment>,
    ) -> impl Iterator<Item = usize> {
        let farthest = versions.len();
        versions.zip(1..).filter_map(move |(moment, distance)| {
            (distance == farthest || self.turn_starts_step(moment.game.turn())).then_some(distance)
        })
    }

    fn settle_after_jump(&mut self) {
        self.begin_turn();
        self.draw_offer = None;
        // A computer left to move would play at once, and so discard the redo line.
        let would_move = self.seat(self.turn()).computer && self.history.can_redo();
        if (would_move || !self.has_person()) && self.outcome().is_none() && !self.paused {
            self.paused = true;
            self.events.push(Event::Paused);
        }
    }

    fn begin_turn(&mut self) {
        self.turn_time.elapsed = Duration::ZERO;
        self.errand = None;
        self.job = None;
    }

    fn summary(&self, entries: std::ops::Range<usize>) -> Vec<String> {
        let describe = |entry: &Entry| match &entry.action {
            Action::Move(_) | Action::Try(_) => {
                entry.seen_by(self.viewer()).map(|it| it.notation.clone())
            }
            Action::Amend { option, value } => Some(format!("{option} {value}")),
            Action::End(outcome) => Some(format!("the {}", outcome.reason)),
        };
        self.line.entries[entries].iter().filter_map(describe).collect()
    }
}
