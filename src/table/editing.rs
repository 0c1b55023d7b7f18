//! The study board: changes to the tree that are not play. Each can be undone.

use super::{Edit, Event, Table};
use crate::command::EngineLine;
use crate::history::History;
use crate::record::save_format::read_result;
use crate::record::spoken;
use crate::rules::{BySide, MoveCode, Outcome, Reason, Refusal, Side, refuse};
use crate::text::printable;
use crate::tree::{Cursor, Navigation, NodeId, ROOT, eval_command, line_text};

#[derive(Clone)]
pub struct Editor {
    pub is_on: bool,
    pub has_edited: bool,
    /// The edits since the last move of play.
    drafts: History<Draft>,
}

/// The game after an edit.
#[derive(Clone, PartialEq)]
struct Draft {
    cursor: Cursor,
    names: BySide<Option<String>>,
    edit: Option<Edit>,
}

impl Default for Editor {
    fn default() -> Editor {
        Editor { is_on: false, has_edited: false, drafts: History::with_limit(0) }
    }
}

impl Editor {
    pub fn undo_count(&self) -> usize {
        self.drafts.undo_count()
    }

    pub fn redo_count(&self) -> usize {
        self.drafts.redo_count()
    }

    pub fn has_drafts(&self) -> bool {
        self.drafts.begun()
    }

    /// For when something else has changed what they would bring back.
    pub fn forget_edits(&mut self) {
        self.drafts.clear();
    }
}

impl Table {
    pub(super) fn set_editing(&mut self, is_on: bool) {
        let was_on = std::mem::replace(&mut self.editor.is_on, is_on);
        self.announce(Event::Editing(is_on));
        if is_on && !was_on {
            self.adopt_as_record();
            if self.node().is_ending() {
                self.cursor.at = self.node().parent;
                self.retrace_steps();
            }
            // An ending that has been taken back is not to come back by itself.
            if self.is_taken_back() && !self.is_imported() && self.take_ending().is_some() {
                self.retrace_steps_with_redo();
            }
            self.errand = None;
        } else if was_on && !is_on {
            let end = self.tree().end_of_line(ROOT);
            if !self.is_taken_back()
                && self.tree()[end].is_ending()
                && self.tree()[end].parent == self.cursor.at
            {
                self.cursor.at = end;
                self.retrace_steps();
            }
            if !self.cursor.is_at_end() || self.is_imported() {
                self.hold_computer();
            }
        }
    }

    /// A move while editing: a step along the game if it goes on so, and otherwise an edit.
    pub(super) fn add_move(&mut self, mv: MoveCode) -> Result<(), Refusal> {
        if let Some(child) = self.cursor.child_for(mv) {
            return self.navigate(Navigation::Node(child));
        }
        Table::require_room(self.node())?;
        self.restructure(|cursor| {
            cursor.play(mv);
            Ok(Edit::Added {
                label: label(cursor),
                is_variation: cursor.tree.rank(cursor.last_move()) > Some(0),
            })
        })
    }

    /// The cursor stays. A line from the end of the game repeats the last move, so that it is a variation
    /// and is never taken for what was played.
    pub(super) fn add_line(&mut self, line: &EngineLine) -> Result<(), Refusal> {
        self.restructure(|Cursor { tree, .. }| {
            let from = Some(line.from)
                .filter(|&id| !tree[id].is_ending())
                .unwrap_or(tree[line.from].parent);
            let mut walker = Cursor { tree: tree.clone(), at: from };
            let last = &tree[walker.last_move()];
            let is_plain = tree.path(from)[last.depth..].iter().all(|&it| tree[it].is_move());
            if let Some(info) = last.info().filter(|_| walker.is_at_end() && is_plain) {
                walker.at = walker.tree.add_move(last.parent, info.code);
                walker.at = walker.tree.add_forced_pass(walker.at);
            }
            let (mut played, mut first) = (Vec::new(), None);
            for (index, &mv) in line.approach.iter().chain(&line.moves).enumerate() {
                Table::require_room(walker.node())?;
                walker.at =
                    walker.child_for(mv).unwrap_or_else(|| walker.tree.add_move(walker.at, mv));
                played.extend(walker.node().info().cloned());
                first = first.or((index == line.approach.len()).then_some(walker.at));
            }
            walker.tree.add_forced_pass(walker.at);
            if let Some((first, score)) = first
                .zip(line.score)
                .filter(|&(id, _)| walker.tree[id].annotation.evaluation().is_none())
            {
                let command = eval_command(score, walker.tree[first].side);
                walker.tree.annotation_mut(first).comments.insert(0, command);
            }
            let text = line_text(&played, tree[from].next_number());
            *tree = walker.tree;
            Ok(Edit::Line(text))
        })
    }

    pub(super) fn promote(&mut self) -> Result<(), Refusal> {
        self.restructure(|cursor| {
            let Some(fork) = cursor.tree.fork(cursor.at) else {
                refuse!("this is the main line already")
            };
            cursor.tree.promote(cursor.at);
            Ok(Edit::Promoted(cursor.tree[fork].label(true)))
        })
    }

    pub(super) fn delete(&mut self) -> Result<(), Refusal> {
        self.restructure(|cursor| {
            let (last, label) = (require_move(cursor)?, label(cursor));
            let later =
                cursor.tree.walk(last).filter(|&(id, _)| cursor.tree[id].is_chosen()).count();
            cursor.at = cursor.tree[last].parent;
            cursor.tree.remove(last);
            Ok(Edit::Deleted { label, later })
        })
    }

    pub(super) fn comment(&mut self, text: &str) -> Result<(), Refusal> {
        // A brace would end the comment, and PGN has no way to escape one.
        let words = printable(text).replace('{', "(").replace('}', ")");
        self.edit(|table| {
            let (last, label) = (table.cursor.last_move(), label(&table.cursor));
            let mut old = spoken(&table.tree()[last].annotation.comments);
            // With no words after the move, it is those that lead up to it that are removed.
            if words.is_empty() && old.is_empty() {
                old = table.cursor.comment();
                table.cursor.remove_lead();
            }
            let annotation = table.cursor.tree.annotation_mut(last);
            annotation.set_comment(&words);
            Ok(Edit::Commented { label, old, new: spoken(&annotation.comments) })
        })?;
        if text.contains(['{', '}']) {
            self.announce(Event::Warning(
                "a comment cannot hold braces, so they are now round brackets".to_owned(),
            ));
        }
        Ok(())
    }

    pub(super) fn glyph(&mut self, glyph: Option<u8>) -> Result<(), Refusal> {
        self.edit(|Table { cursor, .. }| {
            let annotation = cursor.tree.annotation_mut(require_move(cursor)?);
            match glyph {
                Some(glyph) => annotation.set_glyph(glyph),
                None => annotation.glyphs.clear(),
            }
            Ok(Edit::Marked(label(cursor)))
        })
    }

    /// An edit that adds, moves or removes moves. The result stays at the end of the main line, except
    /// that a game of the player's own is open again once its last move is no longer there.
    fn restructure(
        &mut self,
        change: impl FnOnce(&mut Cursor) -> Result<Edit, Refusal>,
    ) -> Result<(), Refusal> {
        self.edit(|table| {
            let was_over = table.node().is_ending();
            let ending = table.take_ending();
            let last = table.tree().end_of_line(ROOT);
            let stated = table
                .tree()
                .tags()
                .get("Result")
                .and_then(|it| read_result(table.rulebook().first_mover, it));
            let stated = stated.map(|winner| Outcome::new(winner, Reason::Recorded, ""));
            let edit = change(&mut table.cursor)?;
            let (tree, end) = (table.tree(), table.tree().end_of_line(ROOT));
            let stands =
                table.is_imported() || last == ROOT || tree.line_after(ROOT).any(|id| id == last);
            let is_open = tree[end].outcome().is_none() || (end == last && ending.is_some());
            if let Some(outcome) = ending.or(stated).filter(|_| stands && is_open) {
                let ending = table.cursor.tree.add_ending(end, outcome);
                if was_over && table.cursor.at == last && end == last {
                    table.cursor.at = ending;
                }
            }
            Ok(edit)
        })
    }

    /// Makes a change whole or not at all, as one step to undo.
    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut Table) -> Result<Edit, Refusal>,
    ) -> Result<(), Refusal> {
        let before = self.draft(self.editor.drafts.current().and_then(|it| it.edit.clone()));
        let made = change(self).and_then(|edit| self.tree().require_within_limits().map(|()| edit));
        let edit = made.inspect_err(|_| self.restore(before.clone()))?;
        self.turns.truncate(before.cursor.tree.ids().len());
        for id in self.tree().ids().skip(self.turns.len()) {
            self.turns.push(self.state_implied_at(id));
        }
        self.editor.drafts.revise(&before);
        self.editor.drafts.record(&self.draft(Some(edit.clone())));
        self.settle_after(edit);
        Ok(())
    }

    pub(super) fn undo_edits(&mut self, steps: usize) {
        let last = self.editor.drafts.current().and_then(|it| it.edit.clone());

        self.editor.drafts.undo(steps).cloned().into_iter().for_each(|draft| self.restore(draft));
        self.settle_after(Edit::Undone(steps, last.map(Box::new)));
    }

    pub(super) fn redo_edits(&mut self, steps: usize) {
        let draft = self.editor.drafts.redo(steps).cloned();
        let last = draft.as_ref().and_then(|it| it.edit.clone());
        draft.into_iter().for_each(|draft| self.restore(draft));
        self.settle_after(Edit::Redone(steps, last.map(Box::new)));
    }

    fn draft(&self, edit: Option<Edit>) -> Draft {
        Draft {
            cursor: self.cursor.clone(),
            names: BySide::from_fn(|side| self.seat(side).name.clone()),
            edit,
        }
    }

    fn restore(&mut self, Draft { cursor, names, .. }: Draft) {
        self.cursor = cursor;
        Side::BOTH
            .into_iter()
            .for_each(|side| self.config.seats[side].name.clone_from(&names[side]));
    }

    fn settle_after(&mut self, edit: Edit) {
        self.editor.has_edited = true;
        self.adopt_as_record();
        if self.editor.is_on && self.node().is_ending() {
            self.cursor.at = self.node().parent;
        }
        self.announce(Event::Edited(edit, self.cursor.clone().into()));
        if self.steps.current() != Some(&self.cursor.at) {
            self.arrive();
        } else if !self.is_taken_back() {
            self.steps.clear_redo();
        }
    }
}

fn require_move(cursor: &Cursor) -> Result<NodeId, Refusal> {
    match cursor.last_move() {
        ROOT => refuse!("this is the start, and no move has led here"),
        last => Ok(last),
    }
}

fn label(cursor: &Cursor) -> String {
    cursor.tree[cursor.last_move()].label(true)
}
