//! The rows of a form: each has a value to step through with the arrows, or to type.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::areas::take_left;
use super::input::Input;
use super::list::List;
use super::surface::{Hit, Surface};

const LABEL_COLUMNS: usize = 15;

pub struct Field {
    /// Its name in the settings.
    pub key: String,
    pub label: &'static str,
    pub about: &'static str,
    /// Each value that is offered, and how it is shown.
    pub moves: Vec<(String, String)>,
    pub value: String,
    /// Any other value may be typed.
    pub is_open: bool,
}

impl Field {
    /// A field at its first choice.
    pub fn new<V: ToString, S: ToString>(
        key: &str,
        label: &'static str,
        about: &'static str,
        moves: impl IntoIterator<Item = (V, S)>,
    ) -> Field {
        let owned = |(value, shown): (V, S)| (value.to_string(), shown.to_string());
        let moves: Vec<(String, String)> = moves.into_iter().map(owned).collect();
        let value = moves.first().map(|info| info.0.clone()).unwrap_or_default();
        Field { key: key.to_owned(), label, about, moves, value, is_open: false }
    }

    pub fn open(self) -> Field {
        Field { is_open: true, ..self }
    }

    /// At this value, if it can have it.
    pub fn at(mut self, value: Option<impl ToString>) -> Field {
        let can_have = |value: &String| self.is_open || self.index_of(value).is_some();
        self.value = value.map(|it| it.to_string()).filter(can_have).unwrap_or(self.value);
        self
    }

    fn index_of(&self, value: &str) -> Option<usize> {
        self.moves.iter().position(|info| info.0 == value)
    }

    fn stepped(&self, by: isize) -> String {
        let count = self.moves.len() as isize;
        let index = self.index_of(&self.value).map_or(0, |at| (at as isize + by).rem_euclid(count));
        self.moves.get(index as usize).map_or(&self.value, |info| &info.0).clone()
    }
}

#[derive(Default)]
pub struct Fields {
    list: List,
    typing: Option<tui_input::Input>,
}

impl Fields {
    /// While this is so, every key belongs to the field.
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// Returns the key and the new value of a field that has changed.
    pub fn handle(&mut self, input: &Input, fields: &[Field]) -> Option<(String, String)> {
        if let Some(line) = &mut self.typing {
            match (input, input.key()) {
                (_, Some(KeyCode::Esc)) => self.typing = None,
                (_, Some(KeyCode::Enter | KeyCode::Tab | KeyCode::Up | KeyCode::Down))
                | (Input::Click(_), _) => {
                    let value = self.typing.take()?.value().trim().to_owned();
                    let key = fields.get(self.list.selected)?.key.clone();
                    return (!value.is_empty()).then_some((key, value));
                }
                _ => input.edit(line),
            }
            return None;
        }
        let chosen = self.list.handle(input, fields.len());
        let by = match (input, input.direction()) {
            (Input::Click(Hit::Arrow(index, by)), _) => {
                self.list.selected = *index;
                *by
            }
            (_, Some((right, _))) => right.into(),
            _ => chosen.is_some().into(),
        };
        let field = fields.get(self.list.selected)?;
        let is_text = matches!(input.key(), Some(KeyCode::Char(c)) if c.is_alphanumeric());
        if field.is_open && is_text && input.direction().is_none() {
            input.edit(self.typing.insert(tui_input::Input::default()));
        }
        (by != 0).then(|| (field.key.clone(), field.stepped(by)))
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect, fields: &[Field]) {
        let look = surface.look;
        for ((index, field), mut row) in fields.iter().enumerate().zip(area.rows()) {
            let is_selected = index == self.list.selected;
            surface.clickable(row, Hit::Item(index));
            let (pointer, style) =
                if is_selected { ('›', look.accent()) } else { (' ', look.faint()) };
            let label = Span::styled(format!("{pointer} {}", field.label), style);
            surface.text(take_left(&mut row, LABEL_COLUMNS as u16 + 2), label);
            if let Some(line) = self.typing.as_ref().filter(|_| is_selected) {
                surface.input(row, line);
                continue;
            }
            surface.fill(row, ' ', if is_selected { look.chosen() } else { Style::new() });
            let value_columns = row.width.saturating_sub(6);
            let (before, value) = (take_left(&mut row, 3), take_left(&mut row, value_columns));
            let shown = field.index_of(&field.value).map_or(&field.value, |at| &field.moves[at].1);
            surface.text(value, shown.as_str());
            for (place, arrow, by) in [(before, " ‹", -1), (row, " ›", 1)] {
                surface.text(
                    place,
                    Span::styled(arrow, if is_selected { Style::new() } else { style }),
                );
                surface.clickable(place, Hit::Arrow(index, by));
            }
        }
    }

    pub fn about(&self, fields: &[Field]) -> &'static str {
        fields.get(self.list.selected).map_or("", |field| field.about)
    }
}
