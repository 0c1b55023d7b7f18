//! The line on which moves and commands are typed, with no mode to enter.
//!
//! Some letters are both a key and the start of a move: `h` goes left, and begins `h4`. Such a key
//! acts at once and is remembered. If what follows makes it the start of a legal move or of a
//! command, it is borrowed back onto the line.

use crossterm::event::KeyCode::{Enter, Esc, Tab};
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::client::{Shown, completed, masked, split_off_password};
use crate::rules::{Gesture, Spot};
use crate::ui::screen::areas::take_left;
use crate::ui::screen::input::Input;
use crate::ui::screen::surface::{Button, Surface};
use crate::ui::screen::words::width;

/// The most keys in a row that could begin a move, as in `kh1`.
const MAX_TRAIL: usize = 2;

#[derive(Default)]
pub struct Typing {
    pub line: tui_input::Input,
    /// The latest such keys, each with where the cursor was before it.
    trail: Vec<(char, Option<Spot>)>,
    /// The keys at the start of the line that were borrowed.
    borrowed: String,
    /// The command that a key last gave.
    pub spent: &'static str,
    /// What was last sent, so that a slip can be put right.
    previous: String,
}

impl Typing {
    /// What can be done while the line is in use.
    pub const BUTTONS: [Button<'static>; 3] =
        [("Tab", "complete", Tab), ("Enter", "send", Enter), ("Esc", "cancel", Esc)];

    /// The move that the line spells so far, if any.
    pub fn gesture(&self, shown: &Shown) -> Option<Gesture> {
        let code = shown.view.read_move(self.text()).ok()?;
        shown.moves.iter().find(|info| info.code == code).map(|info| info.gesture)
    }

    /// The line with any password in it hidden, or else the invitation.
    pub fn draw(&self, surface: &mut Surface, mut row: Rect, invitation: &str) {
        surface.text(take_left(&mut row, 2), Span::styled("›", surface.look.accent()));
        let line = self.line.value();
        if split_off_password(line).is_some() {
            let caret = width(&String::from_iter(line.chars().take(self.line.cursor())));
            surface.input(row, &tui_input::Input::new(masked(line)).with_cursor(caret.into()));
        } else if self.is_active() {
            surface.input(row, &self.line);
        } else {
            surface.text(row, Span::styled(invitation, surface.look.faint().italic()));
        }
    }

    /// The first letter of `password` is the key that pauses, and that of `resign` the one that redoes.
    /// If the word was meant, this makes it whole, and gives the command that undoes the key.
    pub fn reclaim_word(&mut self) -> Option<&'static str> {
        let (key, remedy) = match (self.spent, self.line.value()) {
            ("pause", "assword") => ('p', "unpause"),
            ("unpause", "assword") => ('p', "pause"),
            ("redo", "es" | "ev") => ('r', "undo"),
            _ => return None,
        };
        (self.line, self.spent) = (format!("{key}{}", self.line.value()).into(), "");
        Some(remedy)
    }

    pub fn is_active(&self) -> bool {
        !self.line.value().is_empty()
    }

    pub fn remember(&mut self, key: char, cursor: Option<Spot>) {
        if self.trail.len() == MAX_TRAIL {
            self.trail.remove(0);
        }
        self.trail.push((key, cursor));
    }

    pub fn forget(&mut self) {
        self.trail.clear();
    }

    /// Whether this key goes on with a move or a command that the remembered keys began.
    pub fn is_continued_by(&self, key: char, shown: &Shown) -> bool {
        self.start_of_borrowing(key, shown).is_some()
    }

    fn start_of_borrowing(&self, key: char, shown: &Shown) -> Option<usize> {
        let fits = |&start: &usize| shown.could_begin(&format!("{}{key}", self.keys_from(start)));
        // Nothing begins with a digit, so the letter before one is its file, legal or not.
        let file = self.trail.len().checked_sub(1).filter(|_| key.is_ascii_digit());
        (0..self.trail.len()).find(fits).or(file)
    }

    fn keys_from(&self, start: usize) -> String {
        self.trail[start..].iter().map(|it| it.0).collect()
    }

    /// Begins the line with a key. Any key that is borrowed has its effect on the cursor undone.
    pub fn start(&mut self, key: char, shown: &Shown, cursor: &mut Option<Spot>) {
        let start = self.start_of_borrowing(key, shown);
        self.borrowed = start.map(|start| self.keys_from(start)).unwrap_or_default();
        *cursor = start.map_or(*cursor, |start| self.trail[start].1);
        self.trail.clear();
        self.line = format!("{}{key}", self.borrowed).into();
    }

    /// Borrowed keys are given back once the line is a move only without them.
    pub fn edit(&mut self, input: &Input, shown: &Shown) {
        input.edit(&mut self.line);
        let (whole, is_move) = (self.line.value(), |text| shown.view.read_move(text).is_ok());
        if let Some(rest) = whole.strip_prefix(&self.borrowed)
            && !is_move(whole)
            && !shown.could_begin(whole)
            && is_move(rest)
        {
            self.line = rest.into();
            self.borrowed.clear();
        }
    }

    pub fn text(&self) -> &str {
        self.line.value().trim_start_matches(':').trim()
    }

    /// Nothing if the line is only the rest of a word whose key has acted, as when typing `undo`.
    pub fn take(&mut self) -> Option<String> {
        let spent = std::mem::take(&mut self.spent);
        let is_remnant = spent.ends_with(self.line.value());
        let line = self.text().to_owned();
        self.previous = split_off_password(&line).map_or(&*line, |(shown, _)| shown).to_owned();
        self.cancel();
        (!is_remnant).then_some(line)
    }

    pub fn cancel(&mut self) {
        self.line.reset();
        self.borrowed.clear();
    }

    pub fn recall(&mut self) {
        self.line = format!(":{}", self.previous).into();
    }

    pub fn complete(&mut self, shown: &Shown) {
        let (line, colon) =
            (self.line.value(), if self.line.value().starts_with(':') { ":" } else { "" });
        let best =
            shown.suggestions(line).first().map(|best| format!("{colon}{}", completed(best)));
        if let Some(best) = best.filter(|best| !line.contains(' ') || best.len() > line.len()) {
            self.line = best.into();
        }
    }
}
