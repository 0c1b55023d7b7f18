//! The typed commands for a file that is open, which the host carries out.

use super::command::read_steps;
use crate::record::pgn::Numbering;
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

pub const FILE_COMMANDS: [(&str, &str); 6] = [
    ("games [TEXT]", "list the games of the open file, or those with these words"),
    ("game N", "open one of them"),
    ("next [N]", "go forward in the recorded game; any move plays on from there"),
    ("back [N]", "go back in it"),
    ("variation [N]", "follow a variation in place of the next move"),
    ("goto MOVE", "go to start, end, or a move of the main line, like 12 or 12..."),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Browse {
    Search(String),
    Game(usize),
    Go(Leap),
}

/// A way through a recorded game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leap {
    Next(usize),
    Back(usize),
    /// From 1.
    Variation(usize),
    Start,
    End,
    /// To the position after this move of the main line.
    To(Numbering),
}

impl Browse {
    /// Nothing if `word` is not one of [`FILE_COMMANDS`].
    pub(super) fn read(word: &str, rest: &str) -> Result<Option<Browse>, Refusal> {
        Ok(Some(match word {
            "games" => Browse::Search(rest.to_owned()),
            "game" => Browse::Game(read_number(rest)?),
            "next" => Browse::Go(Leap::Next(read_steps(rest)?)),
            "back" => Browse::Go(Leap::Back(read_steps(rest)?)),
            "variation" if rest.is_empty() => Browse::Go(Leap::Variation(1)),
            "variation" => Browse::Go(Leap::Variation(read_number(rest)?)),
            "goto" => Browse::Go(read_place(rest)?),
            _ => return Ok(None),
        }))
    }
}

fn read_number(text: &str) -> Result<usize, Refusal> {
    match text.parse() {
        Ok(number @ 1..) => Ok(number),
        _ => refuse!("{} is not a number from 1 up", quoted(text)),
    }
}

fn read_place(text: &str) -> Result<Leap, Refusal> {
    let is_reply = text.ends_with("..") || text.ends_with('…');
    Ok(match (text.to_lowercase().as_str(), text.trim_end_matches(['.', '…']).parse()) {
        ("start", _) | (_, Ok(0)) => Leap::Start,
        ("end", _) => Leap::End,
        (_, Ok(number)) => Leap::To(Numbering::at(number, is_reply)),
        _ => refuse!("{} is not start, end, or a move number like 12 or 12...", quoted(text)),
    })
}
