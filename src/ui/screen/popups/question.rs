//! The popup that asks for a line of text.

use crossterm::event::KeyCode;

use crate::store::settings::Settings;
use crate::ui::screen::areas::{take_bottom, take_top};
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::{width, wrapped};

/// Asks for one line of text.
pub struct Question {
    title: &'static str,
    line: tui_input::Input,
    answered: Box<dyn Fn(&str) -> Action>,
}

impl Question {
    pub fn new(
        title: &'static str,
        suggestion: &str,
        answered: impl Fn(&str) -> Action + 'static,
    ) -> Question {
        Question { title, line: suggestion.into(), answered: Box::new(answered) }
    }
}

impl Layer for Question {
    fn draw(&mut self, surface: &mut Surface) {
        const COLUMNS: u16 = 56;
        // A long answer scrolls out of its line, and so is also shown whole.
        let whole = Some(self.line.value()).filter(|it| width(it) >= COLUMNS).unwrap_or_default();
        let below = if surface.notice.is_some() {
            4
        } else {
            (wrapped(whole, COLUMNS).len() as u16).min(12) * u16::from(!whole.is_empty())
        };
        let mut area = surface.popup(surface.area(), self.title, COLUMNS, 3 + below);
        surface.input(take_top(&mut area, 1), &self.line);
        surface.rule(take_top(&mut area, 1));
        let buttons = [("Enter", "OK", KeyCode::Enter), ("Esc", "cancel", KeyCode::Esc)];
        surface.buttons(take_bottom(&mut area, 1), &buttons);
        surface.notice_or(area, whole);
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        input.edit(&mut self.line);
        match (input.key()?, self.line.value().trim()) {
            (KeyCode::Esc, _) | (KeyCode::Enter, "") => Some(Action::Back),
            (KeyCode::Enter, answer) => Some((self.answered)(answer)),
            _ => None,
        }
    }

    fn kind(&self) -> Kind {
        Kind::Question
    }
}
