//! What is typed in a club's lobby.

use std::str::FromStr;

use super::arguments as read;
use crate::games::{GameKind, by_name};
use crate::record::TimeControl;
use crate::rules::{Refusal, Setup, Side, refuse, require_short_for_guest};
use crate::search::{Elo, Level};
use crate::text::{first_word, quoted};

pub const LOBBY_HELP: &str = "In the lobby:
  seek GAME [OPTIONS]  offer a game, like: seek chess --clock 5+3 --side white
  play GAME [OPTIONS]  play the computer, like: play reversi --level 3
  cancel               withdraw your seek
  seeks                list the games on offer
  accept N             take one of them
  tables               list the games being played
  watch N              watch one of them
  name TEXT            change your nickname
  wait                 for scripts: answer once you have a game, and it is your turn
  quit                 leave";

#[derive(Clone)]
pub enum LobbyCommand {
    Seek(Seek),
    Cancel,
    Seeks,
    Accept(usize),
    Tables,
    Watch(usize),
    Name(String),
    Wait,
    Help,
    Quit,
    Nothing,
}

/// A game that someone would like to play.
#[derive(Clone)]
pub struct Seek {
    pub kind: &'static GameKind,
    pub setup: Setup,
    pub clock: Option<TimeControl>,
    /// Their own, unless either will do.
    pub side: Option<Side>,
    /// The computer's, if it is to be the opponent.
    pub level: Option<Strength>,
}

/// How well our own computer plays, which is all that a guest may choose of an opponent.
#[derive(Clone, Copy)]
pub enum Strength {
    Level(Level),
    Rated(Elo),
}

impl FromStr for Strength {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Strength, Refusal> {
        match text.split_once(':').filter(|it| it.0.eq_ignore_ascii_case("elo")) {
            Some((_, elo)) => elo.parse().map(Strength::Rated),
            None => text.parse().map(Strength::Level),
        }
    }
}

impl FromStr for LobbyCommand {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<LobbyCommand, Refusal> {
        require_short_for_guest(line)?;
        let (word, rest) = first_word(line);
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("", _) => LobbyCommand::Nothing,
            (word @ ("seek" | "play"), "") => refuse!("write it as: {word} GAME [OPTIONS]"),
            (word @ ("accept" | "watch"), "") => refuse!("write it as: {word} N"),
            ("name", "") => refuse!("write it as: name TEXT"),
            ("seek", _) => LobbyCommand::Seek(rest.parse()?),
            ("play", _) => {
                let seek: Seek = rest.parse()?;
                let level = seek.level.or(Some(Strength::Level(Level::DEFAULT)));
                LobbyCommand::Seek(Seek { level, ..seek })
            }
            ("accept", _) => LobbyCommand::Accept(read::number(rest)?),
            ("watch", _) => LobbyCommand::Watch(read::number(rest)?),
            ("name", _) => LobbyCommand::Name(rest.to_owned()),
            ("cancel", "") => LobbyCommand::Cancel,
            ("seeks" | "lobby", "") => LobbyCommand::Seeks,
            ("tables", "") => LobbyCommand::Tables,
            ("wait", "") => LobbyCommand::Wait,
            ("help" | "?", "") => LobbyCommand::Help,
            ("quit" | "exit", "") => LobbyCommand::Quit,
            _ => refuse!("{} is not a command of the lobby; type help for the list", quoted(line)),
        })
    }
}

/// The options are those of `boardroom host`. A clock or a side needs no flag.
impl FromStr for Seek {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Seek, Refusal> {
        let mut words = shell_words::split(text).map_err(Refusal::new)?.into_iter();
        let kind = by_name(&words.next().unwrap_or_default())?;
        let mut seek = Seek { kind, setup: Setup::default(), clock: None, side: None, level: None };
        while let Some(word) = words.next() {
            let (name, value) = match word.strip_prefix("--").map(|it| (it, it.split_once('='))) {
                Some((_, Some((name, value)))) => (name, value.to_owned()),
                Some((name, None)) => match words.next() {
                    Some(value) => (name, value),
                    None => refuse!("{} needs a value", quoted(&word)),
                },
                None if word.starts_with(|c: char| c.is_ascii_digit()) => ("clock", word.clone()),
                None => ("side", word.clone()),
            };
            match name {
                "clock" => seek.clock = Some(value.parse()?),
                "side" => seek.side = Side::or_random(&value)?,
                "level" => seek.level = Some(value.parse()?),
                "position" => seek.setup.position = Some(value),
                option => drop(seek.setup.options.insert(option.to_owned(), value)),
            }
        }
        Ok(seek)
    }
}
