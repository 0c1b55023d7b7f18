//! What stands beside the study board: the players, the movetext, and the answer to the last key.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, F, Right, Up};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::StudyBoard;
use super::sandbox::Marks;
use crate::client::{marks_in_words, result_in_words};
use crate::record::clock_face;
use crate::rules::Side;
use crate::text::{capitalised, printable};
use crate::tree::{Cursor, ROOT};
use crate::ui::screen::areas::{take_bottom, take_top};
use crate::ui::screen::surface::{Button, Surface, offered};
use crate::ui::screen::words::{fitted, width, wrapped};

impl StudyBoard {
    pub(super) fn marks(&self) -> Marks {
        let drawn = self.cursor.tree[self.cursor.last_move()].annotation.marks(&self.state.scene);
        Marks { hinted: self.hint, drawn, ..Marks::default() }
    }

    pub(super) fn draw_panel(&mut self, surface: &mut Surface, mut area: Rect) {
        let (look, tree) = (surface.look, &self.cursor.tree);
        if area.height > 12 {
            let first = tree.rulebook.first_mover;
            self.draw_player(surface, take_top(&mut area, 1), first);
            self.draw_player(surface, take_top(&mut area, 1), !first);
            let tags = ["Date", "Event"].into_iter().filter_map(|tag| tree.tags().known(tag));
            let facts =
                result_in_words(tree).into_iter().chain(tags.map(|it| printable(it).into_owned()));
            let facts = fitted(&Vec::from_iter(facts).join(" · "), area.width.into());
            surface.text(take_top(&mut area, 1), Span::styled(facts, look.faint()));
            surface.titled_rule(take_top(&mut area, 1), self.state.opening());
        }
        self.draw_status(surface, take_bottom(&mut area, 1));
        surface.rule(take_bottom(&mut area, 1));

        let entry = &self.sandbox.entry;
        let words = match self.sandbox.complaint(surface) {
            Some(complaint) => Some((complaint, look.alert())),
            None if entry.typing.is_active() => {
                Some((entry.shown.suggestions(entry.typing.line.value()).join(", "), look.faint()))
            }
            None if self.state.is_thinking => {
                Some(("The computer is thinking…".to_owned(), Style::new()))
            }
            None => match &self.remark {
                Some((text, is_complaint)) => {
                    Some((text.clone(), if *is_complaint { look.alert() } else { Style::new() }))
                }
                None => marks_in_words(&self.cursor).map(|text| (text, look.faint())),
            },
        };
        if let Some((text, style)) = words {
            let rows = wrapped(&text, area.width).len().min(usize::from(area.height / 2)) as u16;
            surface.paragraph(take_bottom(&mut area, rows), &text, style);
        }
        self.movetext.draw(surface, area, &self.cursor);
    }

    /// The line that is being typed, or else the place in the game.
    fn draw_status(&self, surface: &mut Surface, row: Rect) {
        if self.sandbox.entry.typing.is_active() {
            return self.sandbox.draw_prompt(surface, row);
        }
        let last = &self.cursor.tree[self.cursor.last_move()];
        let score = last.annotation.evaluation().map(|score| format!("score {score}"));
        let facts = Vec::from_iter(
            score.into_iter().chain(self.state.has_unsaved_edits.then(|| "unsaved".to_owned())),
        );
        surface.text(row, Line::styled(facts.join(" · "), surface.look.faint()).right_aligned());
        surface.text(
            row,
            Span::styled(
                surface.look.annotated(capitalised(&last.label(true))),
                surface.look.accent(),
            ),
        );
    }

    fn draw_player(&self, surface: &mut Surface, row: Rect, side: Side) {
        let Cursor { tree, at } = &self.cursor;
        let mut name = side.to_string();
        name.extend(self.state.seats[side].name.iter().map(|player| format!(": {player}")));
        name.extend(
            tree.tags()
                .known(&format!("{side}Elo"))
                .map(|rating| format!(" ({})", printable(rating))),
        );
        let last =
            tree.path(*at).into_iter().rfind(|&id| tree[id].is_chosen() && tree[id].side == side);
        let clock = last
            .and_then(|id| tree[id].annotation.command("clk"))
            .or(self.state.clocks[side].map(clock_face));
        let clock = clock.map_or(String::new(), |time| format!(" {time}"));
        let room = row.width.saturating_sub(width(&clock));
        surface.text(row, Line::styled(clock, surface.look.faint()).right_aligned());
        surface.text(row, Span::styled(fitted(&name, room.into()), Style::new().bold()));
    }

    pub(super) fn buttons(&self) -> Vec<Button<'static>> {
        let (cursor, state) = (&self.cursor, &self.state);
        let has_choice = cursor.next_moves().len() > 1 || cursor.alternatives().len() > 1;
        offered([
            (state.has_unsaved_edits, ("^S", "save", F(2))),
            (true, ("←→", "step", Right)),
            (has_choice, ("↓", "variation", Down)),
            (!has_choice && cursor.is_in_variation(), ("↑", "leave it", Up)),
            (state.undo_count > 0, ("u", "undo", Char('u'))),
            (true, ("m", "edit", Char('m'))),
            (true, ("Enter", "play on", Enter)),
            (true, (";", "comment", Char(';'))),
            (!cursor.tree[ROOT].children.is_empty(), ("o", "review", Char('o'))),
            (true, ("x", "analyse", Char('x'))),
            (state.file.is_some(), ("/", "explore", Char('/'))),
            (true, ("t", "tags", Char('t'))),
            (true, ("v", "flip", Char('v'))),
            (true, ("Esc", "back", Esc)),
            (true, ("?", "keys", Char('?'))),
        ])
    }
}
