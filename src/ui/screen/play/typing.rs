//! The line on which moves and commands are typed, with no mode to enter.
//!
//! Some letters are both a key and the start of a move: `h` goes left, and begins `h4`. Such a key
//! acts at once and is remembered. If what follows makes it the start of a legal move or of a
//! command, it is borrowed back onto the line.

use super::Shown;
use crate::rules::Spot;
use crate::table::{AMENDMENTS, BLIND_COMMANDS, COMMANDS};
use crate::text::first_word;
use crate::ui::screen::input::Input;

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

    /// Begins the line with a key. Any key that is borrowed has its effect on the cursor undone.
    pub fn start(&mut self, key: char, shown: &Shown, cursor: &mut Option<Spot>) {
        let trail = std::mem::take(&mut self.trail);
        let keys_from = |start: usize| String::from_iter(trail[start..].iter().map(|it| it.0));
        let fits = |&start: &usize| could_begin(&format!("{}{key}", keys_from(start)), shown);
        // Nothing begins with a digit, so the letter before one is its file, legal or not.
        let file = trail.len().checked_sub(1).filter(|_| key.is_ascii_digit());
        let start = (0..trail.len()).find(fits).or(file);
        self.borrowed = start.map(keys_from).unwrap_or_default();
        *cursor = start.map_or(*cursor, |start| trail[start].1);
        self.line = format!("{}{key}", self.borrowed).into();
    }

    /// Borrowed keys are given back once the line is a move only without them.
    pub fn edit(&mut self, input: &Input, shown: &Shown) {
        input.edit(&mut self.line);
        let (whole, is_move) = (self.line.value(), |text| shown.view.read_move(text).is_ok());
        if let Some(rest) = whole.strip_prefix(&self.borrowed)
            && !is_move(whole)
            && !could_begin(whole, shown)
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
        self.previous = self.text().to_owned();
        self.cancel();
        (!is_remnant).then(|| self.previous.clone())
    }

    pub fn cancel(&mut self) {
        self.line.reset();
        self.borrowed.clear();
    }

    pub fn recall(&mut self) {
        self.line = format!(":{}", self.previous).into();
    }

    /// The moves, and then the commands, that the line could become.
    pub fn suggestions(&self, shown: &Shown) -> Vec<String> {
        let (is_command, typed) = (self.line.value().starts_with(':'), self.text());
        let moves = shown.choices.iter().filter(|choice| {
            let spellings = [&choice.notation, &choice.coordinates];
            !is_command && spellings.iter().any(|spelling| begins(spelling, typed))
        });
        let word = first_word(typed).0.to_lowercase();
        let commands = usages().filter(|usage| usage.starts_with(&word));
        let mut moves: Vec<String> = moves.map(|choice| choice.notation.clone()).collect();
        moves.sort();
        moves.into_iter().chain(commands.map(str::to_owned)).collect()
    }

    pub fn complete(&mut self, shown: &Shown) {
        let is_one_word = !self.line.value().contains(' ');
        if let Some(best) = self.suggestions(shown).first().filter(|_| is_one_word) {
            let (word, arguments) = first_word(best);
            let colon = if self.line.value().starts_with(':') { ":" } else { "" };
            let space = if arguments.is_empty() { "" } else { " " };
            self.line = format!("{colon}{word}{space}").into();
        }
    }
}

fn usages() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().chain(&AMENDMENTS).chain(&BLIND_COMMANDS).map(|&(usage, _)| usage)
}

fn could_begin(text: &str, shown: &Shown) -> bool {
    // A capital begins a move of its own.
    !text.contains(char::is_uppercase)
        && (usages().any(|usage| usage.starts_with(text))
            || shown.choices.iter().any(|choice| begins(&choice.notation, text)))
}

/// Whatever the case, and with or without the capture sign.
fn begins(spelling: &str, typed: &str) -> bool {
    let (spelling, typed) = (spelling.to_lowercase(), typed.to_lowercase());
    spelling.starts_with(&typed) || spelling.replace('x', "").starts_with(&typed)
}
