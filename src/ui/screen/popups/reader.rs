//! The popup for help and rules.

use crossterm::event::KeyCode;
use ratatui::layout::Position;
use ratatui::text::{Line, Span};

use crate::rules::Rulebook;
use crate::store::settings::Settings;
use crate::ui::screen::board::MARKS;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Layer};
use crate::ui::screen::play::KEYS;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::{width, wrapped};

const MAX_COLUMNS: u16 = 72;

/// Text to read, which scrolls.
pub struct Reader {
    title: String,
    /// Each paragraph, with the term that it explains if there is one.
    paragraphs: Vec<(String, String)>,
    first_shown: usize,
    room: usize,
}

impl Reader {
    /// An indented line is a term, two or more spaces, and its meaning.
    pub fn plain(text: &str) -> Reader {
        let split = |line| {
            let entry = str::strip_prefix(line, "  ").and_then(|it| it.split_once("  "));
            entry.map_or(("", line), |(term, meaning)| (term, meaning.trim_start()))
        };
        Reader::new("Boardroom", text.lines().map(split))
    }

    pub fn guide(rulebook: &Rulebook) -> Reader {
        let rules = rulebook.guide.lines().map(str::to_owned);
        let options = rulebook.options.iter().map(|it| format!("{}: {}", it.title, it.about));
        let paragraphs: Vec<String> = rules.chain(options).collect();
        let text = paragraphs.join("\n\n");
        Reader::new(&format!("How to play {}", rulebook.title), text.lines().map(|it| ("", it)))
    }

    pub fn keys() -> Reader {
        let heading = [("", ""), ("", "The marks on the board:")];
        Reader::new("Keys", KEYS.into_iter().chain(heading).chain(MARKS))
    }

    fn new<'t>(title: &str, paragraphs: impl Iterator<Item = (&'t str, &'t str)>) -> Reader {
        let paragraphs = paragraphs.map(|(term, text)| (term.to_owned(), text.to_owned()));
        Reader {
            title: title.to_owned(),
            paragraphs: paragraphs.collect(),
            first_shown: 0,
            room: 1,
        }
    }
}

impl Layer for Reader {
    fn draw(&mut self, surface: &mut Surface) {
        let columns = MAX_COLUMNS.min(surface.area().width.saturating_sub(4));
        let indent = self.paragraphs.iter().map(|(term, _)| width(term) + 2).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (term, text) in &self.paragraphs {
            let indent = if term.is_empty() { 0 } else { indent };
            let terms = [term.as_str()].into_iter().chain(std::iter::repeat(""));
            for (term, line) in terms.zip(wrapped(text, columns.saturating_sub(indent))) {
                let term = format!("{term:<0$}", usize::from(indent));
                lines
                    .push(Line::from(vec![Span::styled(term, surface.look.accent()), line.into()]));
            }
        }
        let rows = u16::try_from(lines.len()).unwrap_or(u16::MAX);
        let area = surface.popup(surface.area(), &self.title, columns, rows);
        self.room = area.height.into();
        self.first_shown = self.first_shown.min(lines.len().saturating_sub(self.room));
        if self.first_shown + self.room < lines.len() {
            let at = Position { x: area.right().saturating_sub(8), y: area.bottom() };
            surface.buttons((at, (7, 1).into()).into(), &[("↓", "more ", KeyCode::PageDown)]);
        }
        for (line, row) in lines.into_iter().skip(self.first_shown).zip(area.rows()) {
            surface.text(row, line);
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        let by = match (input, input.key(), input.direction()) {
            (Input::Scroll(rows), ..) => 3 * rows,
            (.., Some((_, down))) => down.into(),
            (_, Some(KeyCode::PageDown | KeyCode::Char(' ')), _) => self.room as isize,
            (_, Some(KeyCode::PageUp), _) => -(self.room as isize),
            (_, Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?')), _) => {
                return Some(Action::Back);
            }
            _ => 0,
        };
        self.first_shown = self.first_shown.saturating_add_signed(by);
        None
    }
}
