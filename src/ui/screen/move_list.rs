//! The list of moves, which can be looked back through without changing the game.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::rules::Gesture;
use crate::tree::SheetEntry;
use crate::ui::screen::areas::take_left;
use crate::ui::screen::surface::{Hit, Surface};
use crate::ui::screen::words::width;

#[derive(Default)]
pub struct MoveList {
    entries: Vec<SheetEntry>,
    /// The index of the first entry on each row.
    rows: Vec<usize>,
    /// How many entries lead to the position on the board, unless that is the present one.
    pub looking_back: Option<usize>,
}

impl MoveList {
    pub fn update(&mut self, entries: Vec<SheetEntry>) {
        let is_reply = |index: usize| {
            let follows_move = index > 0 && entries[index - 1].ply.is_some();
            follows_move && entries[index].ply.is_some_and(|ply| ply % 2 == 1)
        };
        self.rows = (0..entries.len()).filter(|&index| !is_reply(index)).collect();
        self.entries = entries;
    }

    /// Puts a mark after each entry.
    pub fn mark(&mut self, mark: impl Fn(usize) -> &'static str) {
        self.entries.iter_mut().enumerate().for_each(|(index, entry)| entry.text += mark(index));
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// How many entries lead to the position on the board.
    pub fn shown(&self) -> usize {
        self.looking_back.unwrap_or(self.len())
    }

    /// The try that is being looked back at, which the board itself cannot show.
    pub fn refused_try(&self) -> Option<Gesture> {
        Some(self.entries[self.looking_back?.checked_sub(1)?].refused()?.gesture)
    }

    /// A click on an entry is [`Hit::Item`] with its index.
    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let (look, room) = (surface.look, usize::from(area.height));
        let current = self.rows.partition_point(|&first| first < self.shown());
        let top = (current + room / 2).min(self.rows.len()).saturating_sub(room);
        let move_columns = (area.width.saturating_sub(6) / 2).min(11);
        for (row, mut place) in (top..self.rows.len()).zip(area.rows()) {
            let (first, end) = (self.rows[row], *self.rows.get(row + 1).unwrap_or(&self.len()));
            let ply = self.entries[first].ply;
            let ordinal = self.entries[first].info.as_ref().and_then(|it| it.ordinal);
            let number = ordinal.map(usize::from).or(ply.map(|ply| ply / 2 + 1));
            let number = number.map_or(String::new(), |number| format!("{number:>4}."));
            surface.text(take_left(&mut place, 6), Span::styled(number, look.faint()));
            if ply.is_some_and(|ply| ply % 2 == 1) {
                surface.text(take_left(&mut place, move_columns), Span::styled(" …", look.faint()));
            }
            for (index, entry) in (first..).zip(&self.entries[first..end]) {
                let cell = take_left(&mut place, move_columns.max(width(&entry.text) + 2));
                let style = match self.looking_back {
                    _ if index + 1 != self.shown() => Style::new(),
                    Some(_) => look.chosen(),
                    None => look.accent(),
                };
                surface.text(cell, Span::styled(format!(" {} ", entry.text), style));
                surface.clickable(cell, Hit::Item(index));
            }
        }
    }
}
