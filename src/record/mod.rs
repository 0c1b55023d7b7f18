//! A game record as data, and the syntax of the files that hold one. Moves are still text here:
//! nothing in this folder plays a move.

mod commands;
mod encoding;

pub mod ggf;
pub mod glyph;
mod opening;

pub mod pgn;
mod position;
mod prose;
mod reader;
pub mod save_format;
mod source;
#[cfg(test)]
mod tests;
mod time_control;
pub mod time_text;
pub mod transcript;
mod typography;
mod unpacking;
pub mod wthor;

use compact_str::{CompactString, ToCompactString};

pub use commands::{
    command, commands_in, disarm_commands, embedded_commands, spoken, take_commands,
    take_commands_if, tries_comment, tries_in,
};
pub use encoding::{decoded, encoded, encoding_named, raw_span};
pub use opening::text_of_file;
pub use reader::{Detail, Found, Place, Reader};
pub use time_control::TimeControl;
pub use time_text::{clock_face, read_duration};

pub const MAX_GAME_BYTES: usize = 16 << 20;
pub const MAX_PLIES: usize = 20_000;
pub const MAX_NESTING: usize = 256;
/// Moves, comments, glyphs and brackets. A short one takes some thirty times its text in memory.
pub const MAX_PARTS: usize = 500_000;
/// Warnings about one game. More would not be read.
pub const MAX_REMARKS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Format {
    #[display("PGN")]
    Pgn,
    #[display("GGF")]
    Ggf,
    #[display("WTHOR")]
    Wthor,
    #[display("a transcript")]
    Transcript,
    /// FEN, EPD or OBF.
    #[display("a lone position")]
    Position,
}

/// One game, as its file has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub tags: Tags,
    pub main_line: Variation,
    /// The result that ends the moves, such as `1-0`.
    pub result: Option<String>,
}

/// Names and values, in the order of the file. Names are matched whatever their case.
#[derive(Clone, Debug, Default)]
pub struct Tags(Vec<Tag>);

#[derive(Clone, Debug)]
struct Tag {
    name: CompactString,
    value: CompactString,
    /// Its line in the file, or 0.
    line: u64,
}

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| self.0[index].value.as_str())
    }

    /// The value, unless it is a way of saying that there is none, such as `?`.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !is_unknown(value))
    }

    pub fn line_of(&self, name: &str) -> u64 {
        self.index_of(name).map_or(0, |index| self.0[index].line)
    }

    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) {
        self.set_on_line(name, value.to_compact_string(), 0);
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        self.index_of(name).map(|index| self.0.remove(index).value.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives back the value that it replaces, if that was another.
    fn set_on_line(
        &mut self,
        name: &str,
        value: CompactString,
        line: u64,
    ) -> Option<CompactString> {
        let Some(index) = self.index_of(name) else {
            self.0.push(Tag { name: name.into(), value, line });
            return None;
        };
        let held = &mut self.0[index].value;
        (*held != value).then(|| std::mem::replace(held, value))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|tag| tag.name.eq_ignore_ascii_case(name))
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Tags) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Tags {}

/// Nothing, `?`, `-` or `????.??.??`.
pub fn is_unknown(value: &str) -> bool {
    value.bytes().all(|byte| b"?.- ".contains(&byte))
}

/// A turn that is left out although the rules allow no pass.
pub const NULL_MOVE: &str = "--";

/// The ways in which records write a turn in which nothing is played.
pub fn is_null_move(text: &str) -> bool {
    [NULL_MOVE, "---", "Z0", "0000", "@@@@", "null", "pass", "pa", "ps"]
        .iter()
        .any(|it| text.eq_ignore_ascii_case(it))
}

/// A line of play.
#[derive(Clone, Debug, Default)]
pub struct Variation {
    /// The comments before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
    /// The comments after its closing bracket, which lead up to whatever comes next.
    pub afterword: Vec<String>,
    /// The number that the file gives its first move. Lines that differ only in this are equal.
    pub number: Option<pgn::Numbering>,
}

impl Variation {
    pub fn of(plies: Vec<Ply>) -> Variation {
        Variation { plies, ..Variation::default() }
    }

    /// The comments on the last move.
    pub fn last_comments(&mut self) -> &mut Vec<String> {
        self.plies.last_mut().map_or(&mut self.comments, |ply| &mut ply.notes.comments)
    }

    /// Where a comment goes that follows all that the first so many plies have.
    pub fn comments_after(&mut self, plies: usize) -> &mut Vec<String> {
        let Some(ply) = self.plies[..plies].last_mut() else { return &mut self.comments };
        let Notes { comments, variations, .. } = &mut ply.notes;
        variations.last_mut().map_or(comments, |variation| &mut variation.afterword)
    }
}

impl PartialEq for Variation {
    fn eq(&self, other: &Variation) -> bool {
        (&self.comments, &self.plies, &self.afterword)
            == (&other.comments, &other.plies, &other.afterword)
    }
}

impl Eq for Variation {}

#[derive(Clone, Debug, Default)]
pub struct Ply {
    pub text: CompactString,
    pub notes: Notes,
    /// Its line in the file, or 0. Two plies that differ only in this are equal.
    pub line: u64,
}

impl Ply {
    pub fn new(text: impl Into<CompactString>, line: u64) -> Ply {
        Ply { text: text.into(), notes: Notes::default(), line }
    }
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

/// Something that is wrong on one line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// From 1, or 0 if it is not known.
    pub line: u64,
    pub cause: String,
}

impl Fault {
    pub fn new(line: u64, cause: impl std::fmt::Display) -> Fault {
        Fault { line, cause: crate::text::printable(&cause.to_string()).into_owned() }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line {
            0 => f.write_str(&self.cause),
            line => write!(f, "line {line}: {}", self.cause),
        }
    }
}

impl From<Fault> for crate::rules::Refusal {
    fn from(fault: Fault) -> Self {
        Self::new(fault)
    }
}

impl From<crate::rules::Refusal> for Fault {
    fn from(refusal: crate::rules::Refusal) -> Self {
        Fault::new(0, refusal)
    }
}

/// What is wrong with one game of a file, and where.
///
/// ```
/// let text = "1. e4 e5 *\n\n1. d4 d5\n2. Ke3 *\n";
/// let mut faults = boardroom::RecordReader::new(text.as_bytes())?.filter_map(Result::err);
/// let fault = faults.next().unwrap();
/// assert_eq!((fault.line, fault.game), (4, 2));
/// assert!(fault.cause.contains("Ke3"));
/// # Ok::<(), boardroom::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// The line of the fault, from 1; or 0 in a file that has no lines.
    pub line: u64,
    /// The game's place in the file, from 1.
    pub game: usize,
    /// What is wrong. It holds no control characters.
    pub cause: String,
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.line > 0 {
            write!(f, "line {}, ", self.line)?;
        }
        write!(f, "game {}: {}", self.game, self.cause)
    }
}
