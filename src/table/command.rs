//! The typed commands, which are the same in every interface.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::{Browse, Retrace, Study, read_duration, usages};
use crate::rules::{Refusal, Side, refuse, require_short};
use crate::search::Level;
use crate::text::{first_word, meant, printable, quoted};

const MAX_NAME_CHARS: usize = 200;

/// A typed line. Whatever needs a file or another table is for the host to carry out.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Nothing,
    Play(Command),
    New,
    Save {
        path: PathBuf,
        overwrite: bool,
    },
    Load(PathBuf),
    Browse(Browse),
    /// Empty if none was given.
    Password(String),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Move(String),
    Undo(usize),
    Redo(usize),
    Resign,
    Draw,
    Name(Side, String),
    Time(Side, Option<Duration>),
    Human(Side),
    Computer(Side),
    Level(Side, Level),
    Pause,
    Step,
    Unpause,
    Amend { option: String, value: String },
    Hint,
    Any,
    Guess { square: String, piece: String },
    Replay(Retrace),
    Ask(Query),
}

impl Command {
    /// Whether it may be given to a sealed game that nobody has been let in to.
    pub fn needs_no_password(&self, is_joining: bool) -> bool {
        matches!(self, Command::Ask(Query::Help | Query::Board))
            || (is_joining && matches!(self, Command::Name(..)))
    }
}

/// A command that changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    Board,
    Moves,
    History,
    Clock,
    Calls,
    Where(String),
    Study(Study),
    Help,
}

impl FromStr for Request {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Request, Refusal> {
        require_short(line)?;
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = first_word(line);
        let word = match word.to_lowercase().as_str() {
            "" => return Ok(Request::Nothing),
            "u" => "undo".to_owned(),
            "r" => "redo".to_owned(),
            "?" => "help".to_owned(),
            "exit" => "quit".to_owned(),
            "analyze" => "analyse".to_owned(),
            other => other.to_owned(),
        };
        let Some(usage) = usages().find(|usage| first_word(usage).0 == word) else {
            return read_move(line, &word);
        };
        let arguments = first_word(usage).1;
        if arguments.is_empty() && !rest.is_empty() {
            refuse!("{word} takes nothing after it");
        }
        let given = rest.split_whitespace().take(2).count();
        let needed = match arguments {
            "" | "[N]" | "[TEXT]" | "[WHAT]" => 0,
            two if two.starts_with("SIDE ") || two.starts_with("SQUARE ") => 2,
            _ => 1,
        };
        if given < needed {
            refuse!("write it as: {usage}");
        }
        Ok(match word.as_str() {
            "new" => Request::New,
            "quit" => Request::Quit,
            "save" | "overwrite" => Request::Save { path: rest.into(), overwrite: word != "save" },
            "password" => Request::Password(rest.to_owned()),
            "load" => Request::Load(rest.into()),
            _ if let Some(request) = Browse::read(&word, rest)? => Request::Browse(request),
            _ => Request::Play(read_command(&word, rest)?),
        })
    }
}

fn read_command(word: &str, rest: &str) -> Result<Command, Refusal> {
    let (side, value) = first_word(rest);
    Ok(match word {
        "undo" => Command::Undo(read_steps(rest)?),
        "redo" => Command::Redo(read_steps(rest)?),
        "resign" => Command::Resign,
        "draw" => Command::Draw,
        "name" => Command::Name(side.parse()?, read_name(value)?),
        "time" => Command::Time(side.parse()?, read_time(value)?),
        "human" => Command::Human(rest.parse()?),
        "computer" => Command::Computer(rest.parse()?),
        "level" => Command::Level(side.parse()?, value.parse()?),
        "pause" => Command::Pause,
        "step" => Command::Step,
        "unpause" => Command::Unpause,
        "any" => Command::Any,
        "calls" => Command::Ask(Query::Calls),
        "guess" => Command::Guess { square: side.to_owned(), piece: value.to_owned() },
        "replay" => Command::Replay(rest.parse()?),
        "review" => Command::Ask(Query::Study(Study::Review)),
        "analyse" => Command::Ask(Query::Study(Study::Analysis)),
        "hint" => Command::Hint,
        "board" => Command::Ask(Query::Board),
        "moves" => Command::Ask(Query::Moves),
        "history" => Command::Ask(Query::History),
        "clock" => Command::Ask(Query::Clock),
        "where" => Command::Ask(Query::Where(rest.to_owned())),
        "help" => Command::Ask(Query::Help),
        option => Command::Amend { option: option.to_owned(), value: rest.to_owned() },
    })
}

/// Anything that is no command is a move, unless it is plainly a word.
fn read_move(line: &str, word: &str) -> Result<Request, Refusal> {
    let is_word = word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    if !is_word || matches!(word, "pass" | "null" | "ooo") {
        let unnumbered = line.split_once('.').filter(|(number, _)| number.parse::<u32>().is_ok());
        let text = unnumbered.map_or(line, |(_, text)| text.trim_start_matches(['.', ' ']));
        return Ok(Request::Play(Command::Move(text.to_owned())));
    }
    match meant(word, usages().map(|usage| first_word(usage).0)) {
        Some(name) => refuse!("{} is not a move or a command; did you mean {name}?", quoted(word)),
        None => refuse!("{} is not a move or a command; type help for the list", quoted(word)),
    }
}

pub(super) fn read_steps(text: &str) -> Result<usize, Refusal> {
    match text.parse() {
        _ if text.is_empty() => Ok(1),
        Ok(steps @ 1..) => Ok(steps),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(usize::MAX),
        _ => refuse!("the number of steps is 1 or more, not {}", quoted(text)),
    }
}

fn read_name(text: &str) -> Result<String, Refusal> {
    if text.chars().count() > MAX_NAME_CHARS {
        refuse!("the name is past the limit of {MAX_NAME_CHARS} characters");
    }
    Ok(printable(text).into_owned())
}

fn read_time(text: &str) -> Result<Option<Duration>, Refusal> {
    if text.eq_ignore_ascii_case("off") {
        return Ok(None);
    }
    match read_duration(text)? {
        Duration::ZERO => refuse!("a clock needs some time on it; say off for no clock"),
        // It would be minutes to `--clock`, and seconds to `--move-time`.
        _ if text.parse::<f64>().is_ok() => refuse!("give the time a unit, like 5m, 90s or 5:00"),
        time => Ok(Some(time)),
    }
}
