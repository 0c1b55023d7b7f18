//! How play is added to the tree, and grouped into the steps that undo and redo take.

use std::time::Duration;

use super::{Event, Table};
use crate::record::TimeControl;
use crate::rules::{BySide, Outcome, Refusal, Side, Viewer, refuse};
use crate::tree::{Action, GameTree, NodeId, ROOT};

pub type Clocks = BySide<Option<Duration>>;

/// What the table knows of a node besides what the tree does.
#[derive(Clone, Copy)]
pub struct TurnState {
    pub clocks: Clocks,
    pub has_moved: BySide<bool>,
    /// The node is the first thing in its step.
    pub starts_step: bool,
}

impl TurnState {
    pub fn first(control: Option<TimeControl>) -> TurnState {
        let clocks = BySide::from_fn(|_| control.map(|control| control.initial));
        TurnState { clocks, has_moved: BySide::default(), starts_step: false }
    }
}

impl Table {
    /// Plays whatever `add` puts after the cursor, which makes the way there the main line.
    ///
    /// What followed before stays as a variation, unless it was only there to be redone. A node that starts
    /// no step joins the last one, which is why the computer's opening move is never taken back.
    pub(super) fn append(
        &mut self,
        starts_step: Option<bool>,
        add: impl FnOnce(&mut GameTree, NodeId) -> NodeId,
    ) {
        let (at, next) = (self.cursor.at, self.node().children.first().copied());
        let is_spare = |&next: &NodeId| {
            self.rulebook().is_blind
                || (self.has_redo_line() && !self.is_imported() && !self.tree().is_annotated(next))
        };
        let spare = next.filter(is_spare);
        self.leave_record();
        self.take_over();
        spare.into_iter().for_each(|next| self.cursor.tree.remove(next));
        self.take_ending();
        self.cursor.at = add(&mut self.cursor.tree, at);
        self.cursor.tree.promote(self.cursor.at);
        self.editor.forget_edits();

        self.turns.truncate(self.cursor.at.0);
        let implied = self.state_implied_at(self.cursor.at);
        let starts_step = starts_step.unwrap_or(implied.starts_step);
        self.turns.push(TurnState { starts_step, ..implied });
        self.turn_time.parked = None;
        self.steps.clear_redo();
        self.step_to(self.cursor.at);
        self.begin_turn();
    }

    /// Removes the ending of the main line, if the board does not show it.
    pub(super) fn take_ending(&mut self) -> Option<Outcome> {
        let end = self.tree().end_of_line(ROOT);
        let outcome =
            self.tree()[end].outcome().filter(|_| self.tree()[end].is_ending()).cloned()?;
        if self.cursor.at == end {
            self.cursor.at = self.node().parent;
        }
        self.cursor.tree.remove(end);
        Some(outcome)
    }

    /// The state at a node, if nothing is known but its parent's.
    pub(super) fn state_implied_at(&self, id: NodeId) -> TurnState {
        let node = &self.tree()[id];
        let mut state = self.turns[node.parent.0];
        state.has_moved[node.side] |= node.is_move();
        state.starts_step = match node.action {
            Action::Move(_) | Action::Try(_) => {
                // Each move of someone else's open game is a step, so a save need not mark any.
                let is_step = (self.is_imported() && !self.rulebook().is_blind)
                    || self.turn_starts_step(node.side);
                is_step && !node.is_forced && !self.tree()[node.parent].is_try()
            }
            _ => true,
        };
        state
    }

    /// Whether a turn of `side` is a step of its own, rather than the reply to a person's.
    pub(super) fn turn_starts_step(&self, side: Side) -> bool {
        match self.owners()[..] {
            [owner] => side == owner,
            _ => self.rulebook().is_blind || !self.seat(side).computer || self.seat(!side).computer,
        }
    }

    pub(super) fn state(&self) -> &TurnState {
        &self.turns[self.cursor.at.0]
    }

    pub(super) fn clocks_mut(&mut self) -> &mut Clocks {
        &mut self.turns[self.cursor.at.0].clocks
    }

    /// Makes the steps those of the way to the cursor, with none to redo.
    pub(super) fn retrace_steps(&mut self) {
        self.steps.start(&ROOT);
        self.tree().path(self.cursor.at).into_iter().for_each(|id| self.step_to(id));
    }

    /// The same, and the rest of the line is there to be redone.
    pub(super) fn retrace_steps_with_redo(&mut self) {
        self.steps.set_limit(0);
        self.retrace_steps();
        let behind = self.steps.undo_count();
        Vec::from_iter(self.tree().line_after(self.cursor.at))
            .into_iter()
            .for_each(|id| self.step_to(id));
        self.steps.undo(self.steps.undo_count() - behind);
        self.steps.set_limit(self.config.undo_limit);
    }

    fn step_to(&mut self, id: NodeId) {
        if self.turns[id.0].starts_step {
            self.steps.turn(&id);
        } else {
            self.steps.revise(&id);
        }
    }

    /// Whether the rest of the main line has been taken back, rather than being yet to be gone through.
    pub(super) fn is_taken_back(&self) -> bool {
        let is_end = |&last: &NodeId| last == self.tree().end_of_line(ROOT);
        self.steps.can_redo() && self.steps.versions().next_back().is_some_and(is_end)
    }

    /// While the game is edited, what has been taken back is shown as part of it.
    pub(super) fn has_redo_line(&self) -> bool {
        !self.editor.is_on && self.is_taken_back()
    }

    pub(super) fn undo_count(&self) -> usize {
        self.editor.undo_count() + self.stops(false).len()
    }

    pub(super) fn redo_count(&self) -> usize {
        self.editor.redo_count() + self.stops(true).len()
    }

    pub(super) fn undo(&mut self, steps: usize) -> Result<(), Refusal> {
        let edits = steps.min(self.editor.undo_count());
        if edits > 0 {
            self.undo_edits(edits);
            if edits == steps || self.stops(false).is_empty() {
                return Ok(());
            }
        }
        let (from, steps) = (self.cursor.at, self.jump(false, steps - edits)?);
        if self.rulebook().is_blind {
            self.set_tag("UndoUsed", "yes");
        }
        if !self.is_imported() {
            self.origins.clear();
        }
        self.tell_all(|table, sight| {
            vec![Event::Undone { steps, undone: table.summary(table.cursor.at, from, sight) }]
        });
        self.settle_after_jump();
        Ok(())
    }

    pub(super) fn redo(&mut self, steps: usize) -> Result<(), Refusal> {
        let edits = steps.min(self.editor.redo_count());
        if edits > 0 {
            self.redo_edits(edits);
            if edits == steps || self.stops(true).is_empty() {
                return Ok(());
            }
        }
        let (from, steps) = (self.cursor.at, self.jump(true, steps - edits)?);
        self.tell_all(|table, sight| {
            vec![Event::Redone { steps, redone: table.summary(from, table.cursor.at, sight) }]
        });
        self.tell_ending();
        self.settle_after_jump();
        Ok(())
    }

    /// Says how many steps there were to take.
    fn jump(&mut self, is_forward: bool, steps: usize) -> Result<usize, Refusal> {
        let Some((last, distance)) =
            self.stops(is_forward).into_iter().take(steps).enumerate().next_back()
        else {
            refuse!("there is nothing to {}", if is_forward { "redo" } else { "undo" });
        };
        let reached =
            if is_forward { self.steps.redo(distance) } else { self.steps.undo(distance) };
        self.cursor.at = reached.copied().unwrap_or(self.cursor.at);
        self.editor.forget_edits();
        Ok(last + 1)
    }

    /// How many versions away each place lies that an undo or a redo stops at.
    ///
    /// After seats have changed hands, a step may end where a person's computer opponent is to
    /// move. Stopping there would only have it move again, so such places are passed over.
    fn stops(&self, is_forward: bool) -> Vec<usize> {
        let (versions, behind) = (self.steps.versions(), self.steps.undo_count());
        let places: Vec<_> = match is_forward {
            _ if self.editor.is_on || self.require_may_undo().is_err() => Vec::new(),
            true => versions.skip(behind + 1).collect(),
            false => versions.take(behind).rev().collect(),
        };
        let is_stop = |&distance: &usize| {
            distance == places.len()
                || self.turn_starts_step(self.tree()[*places[distance - 1]].game.turn())
        };
        (1..=places.len()).filter(is_stop).collect()
    }

    fn settle_after_jump(&mut self) {
        self.begin_turn();
        self.draw_offer = None;
        // A computer left to move would play at once, and so discard the redo line.
        let would_move = self.seat(self.turn()).computer && self.steps.can_redo();
        if (would_move || !self.has_person()) && self.outcome().is_none() {
            self.pause();
        }
    }

    pub(super) fn begin_turn(&mut self) {
        self.turn_time.elapsed = Duration::ZERO;
        self.errand = None;
        self.job = None;
    }

    /// What happened after one node, up to a later one.
    pub(super) fn summary(&self, earlier: NodeId, later: NodeId, sight: Viewer) -> Vec<String> {
        let tree = self.tree();
        let describe = |&id: &NodeId| match &tree[id].action {
            Action::Amend { option, value } => Some(format!("{option} {value}")),
            Action::End(outcome) => Some(format!("the {}", outcome.reason)),
            _ => tree[id].seen_by(sight).map(|it| it.notation.clone()),
        };
        tree.path(later)[tree[earlier].depth..].iter().filter_map(describe).collect()
    }
}
