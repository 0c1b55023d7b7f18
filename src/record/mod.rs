//! A game record as data, and the syntax of the files that hold one. Moves are still text here:
//! nothing in this folder plays a move.

mod commands;
mod encoding;
pub mod envelope;
pub mod ggf;
pub mod pgn;

use compact_str::CompactString;

pub use commands::{command, take_commands, tries_comment, tries_in};

pub const MAX_GAME_BYTES: usize = 16 << 20;
pub const MAX_PLIES: usize = 20_000;
pub const MAX_NESTING: usize = 256;

/// One game, as its file has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub tags: Tags,
    pub main_line: Variation,
    /// The result that ends the moves, such as `1-0`.
    pub result: Option<String>,
}

/// Names and values, in the order of the file. Names are matched whatever their case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| self.0[index].1.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.index_of(name) {
            Some(index) => self.0[index].1 = value.to_string(),
            None => self.0.push((name.to_owned(), value.to_string())),
        }
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        self.index_of(name).map(|index| self.0.remove(index).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }
}

/// A line of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// The comments before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
}

#[derive(Clone, Debug, Default)]
pub struct Ply {
    pub text: CompactString,
    pub notes: Notes,
    /// Its line in the file, or 0. Two plies that differ only in this are equal.
    pub line: u64,
}

impl PartialEq for Ply {
    fn eq(&self, other: &Ply) -> bool {
        self.text == other.text && self.notes == other.notes
    }
}

impl Eq for Ply {}

/// The annotations that follow a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
    pub glyphs: Vec<u8>,
    pub comments: Vec<String>,
    /// Lines that could have been played instead of the move.
    pub variations: Vec<Variation>,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.glyphs.is_empty() && self.comments.is_empty() && self.variations.is_empty()
    }
}

/// Why one game of a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, game {game}: {cause}")]
pub struct ReadError {
    /// The line of the fault, from 1.
    pub line: u64,
    /// The game's place in the file, from 1.
    pub game: usize,
    /// What is wrong.
    pub cause: String,
}
