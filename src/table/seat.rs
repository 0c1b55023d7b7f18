use std::fmt;
use std::str::FromStr;

use super::OutsideEngine;
use crate::command::Strength;
use crate::games::GameKind;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::search::{Elo, Level};
use crate::text::quoted;

/// Who makes a side's moves.
#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    Human,
    Level(Level),
    /// Plays as a person of this rating would.
    Rated(Elo),
    Random,
    /// The game's own simple player, for measuring against.
    Baseline,
    Outside(OutsideEngine),
}

impl FromStr for Player {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Player, Refusal> {
        if text.split_once(':').is_some_and(|it| !it.0.eq_ignore_ascii_case("elo")) {
            return text.parse().map(Player::Outside);
        }
        match text.to_ascii_lowercase().as_str() {
            "human" => Ok(Player::Human),
            "random" => Ok(Player::Random),
            "baseline" => Ok(Player::Baseline),
            own if own.contains(':') || own.parse::<f64>().is_ok() => {
                own.parse::<Strength>().map(Player::from)
            }
            _ => refuse!(
                "{} is not a player: say human, a level from 1 to 5, elo:1500, random or uci:COMMAND",
                quoted(text)
            ),
        }
    }
}

impl From<Strength> for Player {
    fn from(strength: Strength) -> Player {
        match strength {
            Strength::Level(level) => Player::Level(level),
            Strength::Rated(elo) => Player::Rated(elo),
        }
    }
}

impl Player {
    /// Nothing for a player whose strength at this game is not known.
    pub fn rating(&self, kind: &GameKind) -> Option<Elo> {
        match *self {
            Player::Level(level) => Some(kind.ladder?.rating_of(level)),
            Player::Rated(elo) => Some(elo.min(kind.ladder?.full_strength())),
            _ => None,
        }
    }

    /// Whether it searches for as long as it is let.
    pub fn is_full_strength(&self, kind: &GameKind) -> bool {
        match *self {
            Player::Level(level) => level == Level::FULL,
            Player::Rated(elo) => kind.ladder.is_some_and(|it| elo >= it.full_strength()),
            _ => false,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Human => f.write_str("a person"),
            Player::Level(level) => write!(f, "Level {level}"),
            Player::Rated(elo) => write!(f, "Elo {elo}"),
            Player::Random => f.write_str("Random"),
            Player::Baseline => f.write_str("Baseline"),
            Player::Outside(engine) => engine.fmt(f),
        }
    }
}

/// One side of the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    /// A name that was given, rather than the default one.
    pub name: Option<String>,
    pub computer: bool,
    /// Who plays whenever the computer has the seat. Never a person.
    pub stand_in: Player,
}

impl Default for Seat {
    fn default() -> Seat {
        Seat { name: None, computer: false, stand_in: Player::Level(Level::DEFAULT) }
    }
}

impl Seat {
    pub fn player(&self) -> &Player {
        if self.computer { &self.stand_in } else { &Player::Human }
    }

    pub fn level(&self) -> Option<Level> {
        match self.stand_in {
            Player::Level(level) => Some(level),
            _ => None,
        }
    }

    pub(super) fn take_by(&mut self, player: Player) {
        self.computer = player != Player::Human;
        if self.computer {
            self.stand_in = player;
        }
    }
}

pub fn default_name(seats: &BySide<Seat>, side: Side) -> String {
    match seats[side].player() {
        Player::Human if seats[!side].computer => "You".to_owned(),
        Player::Human => side.to_string(),
        computer => computer.to_string(),
    }
}
