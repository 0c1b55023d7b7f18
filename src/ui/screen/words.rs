//! Text made to fit the screen.

use unicode_truncate::{Alignment, UnicodeTruncateStr};
use unicode_width::UnicodeWidthStr;

use crate::text::{capitalised, closed};

pub fn width(text: &str) -> u16 {
    text.width().min(usize::from(u16::MAX / 4)) as u16
}

/// Padded or cut to exactly this many columns.
pub fn fitted(text: &str, columns: usize) -> String {
    let cut = (text.width() > columns && columns > 0)
        .then(|| text.unicode_truncate(columns - 1).0.to_owned() + "…");
    cut.as_deref().unwrap_or(text).unicode_pad(columns, Alignment::Left, true).into_owned()
}

pub fn wrapped(text: &str, columns: u16) -> Vec<String> {
    // Moves and scores have hyphens, and mean something else in halves.
    let options = textwrap::Options::new(columns.max(1).into())
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

pub fn wrapped_moves(text: &str, columns: u16) -> Vec<String> {
    const TIE: char = '\u{a0}';
    let is_number =
        |word: &str| word.trim_end_matches('.').parse::<u32>().is_ok() && word.ends_with('.');
    let tie = |word: &str| format!("{word}{}", if is_number(word) { TIE } else { ' ' });
    let tied: String = text.split(' ').map(tie).collect();
    wrapped(&tied, columns).into_iter().map(|line| line.replace(TIE, " ")).collect()
}

/// A refusal as a sentence. It may begin with a square or a file's name, whose case matters.
pub fn sentence(phrase: impl ToString) -> String {
    let phrase = phrase.to_string();
    let first_word = phrase.split(' ').next().unwrap_or_default();
    let is_word = first_word.chars().all(char::is_alphabetic);
    closed(if is_word { capitalised(&phrase) } else { phrase })
}
