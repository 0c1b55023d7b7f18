//! What may follow a command's name.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::record::pgn::Numbering;
use crate::record::read_duration;
use crate::rules::{MoveCode, Refusal, Side, refuse};
use crate::search::{Level, Score};
use crate::text::{first_word, printable, quoted};
use crate::tree::{Navigation, NodeId};

const MAX_NAME_CHARS: usize = 200;
const MAX_CHAT_CHARS: usize = 400;

/// A way through a blind game that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retrace {
    Forward,
    Back,
    /// To the first try of the move with this number.
    To(usize),
    Eyes(Option<Side>),
}

impl FromStr for Retrace {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Retrace, Refusal> {
        Ok(match (text.to_lowercase().as_str(), text.parse(), text.parse()) {
            ("", ..) => Retrace::Forward,
            ("back", ..) => Retrace::Back,
            ("whole", ..) => Retrace::Eyes(None),
            (_, Ok(side), _) => Retrace::Eyes(Some(side)),
            (.., Ok(number)) => Retrace::To(number),
            _ => refuse!("{} is not back, a move number, white, black or whole", quoted(text)),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Copying {
    Position,
    Game,
}

impl FromStr for Copying {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Copying, Refusal> {
        match text.to_lowercase().as_str() {
            "position" | "fen" => Ok(Copying::Position),
            "game" | "pgn" => Ok(Copying::Game),
            _ => refuse!("{} is neither position nor game", quoted(text)),
        }
    }
}

/// Moves that a search has found, and the node that they start from.
#[derive(Clone, Debug, PartialEq)]
pub struct EngineLine {
    pub from: NodeId,
    /// Those that a person tried on the way to the position that was searched.
    pub approach: Vec<MoveCode>,
    pub moves: Vec<MoveCode>,
    /// For the side that makes the first of the `moves`.
    pub score: Option<Score>,
}

pub fn text(text: &str) -> Result<String, Refusal> {
    Ok(text.to_owned())
}

pub fn path(text: &str) -> Result<PathBuf, Refusal> {
    Ok(text.into())
}

/// The first word, and the rest.
pub fn two_words(text: &str) -> Result<(String, String), Refusal> {
    let (word, rest) = first_word(text);
    Ok((word.to_owned(), rest.to_owned()))
}

pub fn switch(text: &str) -> Result<bool, Refusal> {
    match text.to_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => refuse!("{} is neither on nor off", quoted(text)),
    }
}

pub fn switch_if_any(text: &str) -> Result<Option<bool>, Refusal> {
    (!text.is_empty()).then(|| switch(text)).transpose()
}

pub fn steps(text: &str) -> Result<usize, Refusal> {
    match text.parse() {
        _ if text.is_empty() => Ok(1),
        Ok(steps @ 1..) => Ok(steps),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(usize::MAX),
        _ => refuse!("the number of steps is 1 or more, not {}", quoted(text)),
    }
}

pub fn number(text: &str) -> Result<usize, Refusal> {
    match text.parse() {
        _ if text.is_empty() => Ok(1),
        Ok(number @ 1..) => Ok(number),
        _ => refuse!("{} is not a number from 1 up", quoted(text)),
    }
}

pub fn place(text: &str) -> Result<Navigation, Refusal> {
    let is_reply = text.ends_with("..") || text.ends_with('…');
    Ok(match (text.to_lowercase().as_str(), text.trim_end_matches(['.', '…']).parse()) {
        ("start", _) | (_, Ok(0)) => Navigation::Start,
        ("end", _) => Navigation::End,
        (_, Ok(number)) => Navigation::Move(Numbering::at(number, is_reply)),
        _ => refuse!("{} is not start, end, or a move number like 12 or 12...", quoted(text)),
    })
}

pub fn glyph(text: &str) -> Result<Option<u8>, Refusal> {
    match crate::record::glyph::typed(text) {
        None if !text.eq_ignore_ascii_case("none") => refuse!(
            "{} is not a sign like !, ?!, += or -+, a number like $36, or none",
            quoted(text)
        ),
        glyph => Ok(glyph),
    }
}

pub fn name(text: &str) -> Result<(Side, String), Refusal> {
    let (side, name) = first_word(text);
    if name.chars().count() > MAX_NAME_CHARS {
        refuse!("the name is past the limit of {MAX_NAME_CHARS} characters");
    }
    Ok((side.parse()?, printable(name).into_owned()))
}

pub fn chat(text: &str) -> Result<String, Refusal> {
    if text.chars().count() > MAX_CHAT_CHARS {
        refuse!("that is past the limit of {MAX_CHAT_CHARS} characters");
    }
    Ok(printable(text).into_owned())
}

pub fn level(text: &str) -> Result<(Side, Level), Refusal> {
    let (side, level) = first_word(text);
    Ok((side.parse()?, level.parse()?))
}

pub fn time(text: &str) -> Result<(Side, Option<Duration>), Refusal> {
    let (side, time) = first_word(text);
    let side = side.parse()?;
    if time.eq_ignore_ascii_case("off") {
        return Ok((side, None));
    }
    match read_duration(time)? {
        Duration::ZERO => refuse!("a clock needs some time on it; say off for no clock"),
        // It would be minutes to `--clock`, and seconds to `--move-time`.
        _ if time.parse::<f64>().is_ok() => refuse!("give the time a unit, like 5m, 90s or 5:00"),
        time => Ok((side, Some(time))),
    }
}
