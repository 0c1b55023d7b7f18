//! A choice among rows, of which only some may fit.

use crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::areas::take_left;
use super::input::Input;
use super::surface::{Hit, Surface};
use super::words::width;

#[derive(Default)]
pub struct List {
    pub selected: usize,
    first_shown: usize,
}

impl List {
    /// Moves among `count` rows, and returns the one that has been chosen, if any.
    pub fn handle(&mut self, input: &Input, count: usize) -> Option<usize> {
        const PAGE: usize = 10;
        let (last, at) = (count.checked_sub(1)?, self.selected);
        let wanted = match (input, input.key(), input.direction()) {
            (Input::Click(Hit::Item(index)) | Input::Hover(index), ..) => *index,
            (Input::Scroll(rows), ..) => at.saturating_add_signed(*rows),
            (_, Some(KeyCode::Tab), _) | (.., Some((0, 1))) => (at + 1) % count,
            (_, Some(KeyCode::BackTab), _) | (.., Some((0, -1))) => (at + last) % count,
            (_, Some(KeyCode::PageDown), _) => at + PAGE,
            (_, Some(KeyCode::PageUp), _) => at.saturating_sub(PAGE),
            (_, Some(KeyCode::Home), _) => 0,
            (_, Some(KeyCode::End), _) => last,
            _ => at,
        };
        self.selected = wanted.min(last);
        let is_chosen = matches!(input, Input::Click(Hit::Item(_)))
            || matches!(input.key(), Some(KeyCode::Enter | KeyCode::Char(' ')));
        is_chosen.then_some(self.selected)
    }

    /// `row` gives a label, and a detail for its right, and is asked only about the rows in sight.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        area: Rect,
        count: usize,
        row: impl Fn(usize) -> (String, String),
    ) {
        let (look, room) = (surface.look, usize::from(area.height));
        let lowest = self.first_shown.max((self.selected + 1).saturating_sub(room));
        self.first_shown = lowest.min(self.selected).min(count.saturating_sub(room));
        for (index, place) in (self.first_shown..count).zip(area.rows()) {
            let (label, detail) = row(index);
            let is_selected = index == self.selected;
            let (style, faint) = if is_selected {
                (look.chosen(), Style::new())
            } else {
                (Style::new(), look.faint())
            };
            surface.fill(place, ' ', style);
            surface.text(place, format!("{} {label}", if is_selected { '›' } else { ' ' }));
            let mut rest = place;
            let start = place.width.saturating_sub(width(&detail) + 1).max(width(&label) + 4);
            take_left(&mut rest, start);
            surface.text(rest, Span::styled(detail, faint));
            surface.clickable(place, Hit::Item(index));
        }
        let more = [
            (self.first_shown > 0, area.y, '↑'),
            (self.first_shown + room < count, area.bottom().saturating_sub(1), '↓'),
        ];
        for (_, y, arrow) in more.into_iter().filter(|it| it.0) {
            surface.put(Position { x: area.right(), y }, arrow, look.accent());
        }
    }
}
