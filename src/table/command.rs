//! The typed commands, which are the same in every interface.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::browsing::FILE_COMMANDS;
use super::{Browse, Retrace, Study, read_duration};
use crate::rules::{Refusal, Side, refuse};
use crate::search::Level;
use crate::text::{MAX_LINE_BYTES, first_word, printable, quoted};

/// How each command is written, and what it does.
pub const COMMANDS: [(&str, &str); 24] = [
    ("undo [N]", "take back a step, or N of them (also u)"),
    ("redo [N]", "play them again (also r)"),
    ("hint", "suggest a move"),
    ("board", "show the board"),
    ("moves", "list the legal moves"),
    ("history", "list the moves so far"),
    ("clock", "read the clocks"),
    ("where PIECE", "say where pieces stand: where knight, where black, where e4"),
    ("draw", "offer or accept a draw"),
    ("resign", "give up the game"),
    ("new", "start another game"),
    ("save FILE", "save the game"),
    ("overwrite FILE", "save it in place of whatever the file holds"),
    ("load FILE", "open a saved game"),
    ("name SIDE TEXT", "rename white or black"),
    ("time SIDE T", "set a clock, like 5:00 or 90s, or turn it off"),
    ("human SIDE", "give a side to a person"),
    ("computer SIDE", "give a side to the computer"),
    ("level SIDE N", "set the computer's level, from 1 to 5"),
    ("pause", "stop the clocks and the computer"),
    ("step", "have the computer make one move"),
    ("unpause", "go on"),
    ("help", "show this list"),
    ("quit", "leave; the game is saved automatically"),
];

/// Commands that change a game's option of the same name, in the games that have it.
pub const AMENDMENTS: [(&str, &str); 1] =
    [("teleport A B", "set the two teleport squares, or teleport off")];

/// Commands of games in which nothing is hidden.
pub const OPEN_COMMANDS: [(&str, &str); 2] = [
    ("review", "go over the game, and find its mistakes"),
    ("analyse", "show the best lines of play from here"),
];

/// Commands of blind games.
pub const BLIND_COMMANDS: [(&str, &str); 5] = [
    ("any", "ask whether you have a pawn capture, if the rules allow it"),
    ("calls", "list what the referee has said"),
    ("guess SQUARE PIECE", "note where an enemy piece may be; none removes the guess"),
    ("password [TEXT]", "let yourself in, or set your password"),
    ("replay [WHAT]", "after the end, the next try; or back, a move number, white, black or whole"),
];

/// How every command of every game is written.
pub fn usages() -> impl Iterator<Item = &'static str> {
    let lists: [&[_]; 5] =
        [&COMMANDS, &AMENDMENTS, &OPEN_COMMANDS, &BLIND_COMMANDS, &FILE_COMMANDS];
    lists.into_iter().flatten().map(|&(usage, _)| usage)
}

/// The line in two, if it is the command that gives a password: what may be shown, and the rest.
pub fn split_off_password(line: &str) -> Option<(&str, &str)> {
    const WORD: &str = "password";
    let end = line.len() - line.trim_start_matches([':', ' ']).len() + WORD.len();
    let (shown, secret) = line.split_at_checked(end)?;
    let is_named = shown.get(end - WORD.len()..)?.eq_ignore_ascii_case(WORD);
    (is_named && secret.chars().next().is_none_or(char::is_whitespace)).then_some((shown, secret))
}

/// The line with a star for each column of any password in it.
pub fn masked(line: &str) -> String {
    let Some((shown, secret)) = split_off_password(line) else { return line.to_owned() };
    let gap = if secret.is_empty() { "" } else { " " };
    format!("{shown}{gap}{}", "*".repeat(secret.width().saturating_sub(1)))
}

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
        if line.len() > MAX_LINE_BYTES {
            refuse!("the line is past the limit of {} MiB", MAX_LINE_BYTES >> 20);
        }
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
    const MIN_LIKENESS: f64 = 0.6;
    let is_word = word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    if !is_word || matches!(word, "pass" | "null" | "ooo") {
        let unnumbered = line.split_once('.').filter(|(number, _)| number.parse::<u32>().is_ok());
        let text = unnumbered.map_or(line, |(_, text)| text.trim_start_matches(['.', ' ']));
        return Ok(Request::Play(Command::Move(text.to_owned())));
    }
    let names = usages().map(|usage| first_word(usage).0);
    let typed = &word[..word.len().min(20)];
    let likeness = |name| strsim::normalized_damerau_levenshtein(name, typed);
    match names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) >= MIN_LIKENESS => {
            refuse!("{} is not a move or a command; did you mean {name}?", quoted(word))
        }
        _ => refuse!("{} is not a move or a command; type help for the list", quoted(word)),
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
        time => Ok(Some(time)),
    }
}
