//! The parts of Lichess's replies that are used. Whatever else they hold is passed over.

use serde::Deserialize;

use super::{Pace, Variant};
use crate::rules::Side;

#[derive(Clone, Deserialize)]
pub struct Profile {
    pub id: String,
    pub username: String,
}

#[derive(Clone, Default, Deserialize)]
pub struct Key {
    pub key: String,
}

impl Key {
    pub fn variant(&self) -> Option<Variant> {
        Variant::ALL.into_iter().find(|it| it.key == self.key)
    }
}

/// A person, or the site's computer.
#[derive(Clone, Default, Deserialize)]
pub struct Player {
    #[serde(default, deserialize_with = "or_default")]
    pub id: String,
    #[serde(default, alias = "username", deserialize_with = "or_default")]
    name: String,
    pub rating: Option<i32>,
    #[serde(alias = "aiLevel")]
    pub ai: Option<u8>,
}

impl Player {
    pub fn name(&self) -> String {
        match self.ai {
            _ if !self.name.is_empty() => self.name.clone(),
            Some(level) => format!("Stockfish level {level}"),
            None => "Anonymous".to_owned(),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Playing {
    pub now_playing: Vec<Ongoing>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Ongoing {
    pub game_id: String,
    pub color: Option<Side>,
    pub opponent: Player,
    pub variant: Key,
    pub speed: String,
    pub rated: bool,
    pub is_my_turn: bool,
    pub seconds_left: Option<u64>,
}

impl Ongoing {
    /// Why it cannot be played here.
    pub fn obstacle(&self) -> Option<String> {
        obstacle(&self.variant, &self.speed)
    }
}

#[derive(Deserialize)]
pub struct Challenges {
    #[serde(default, rename = "in")]
    pub incoming: Vec<Challenge>,
    #[serde(default, rename = "out")]
    pub outgoing: Vec<Challenge>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Challenge {
    pub id: String,
    pub challenger: Player,
    pub dest_user: Option<Player>,
    pub variant: Key,
    pub speed: String,
    pub rated: bool,
    time_control: Control,
    pub rematch_of: Option<String>,
    pub decline_reason: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Control {
    limit: Option<u32>,
    increment: u32,
    days_per_turn: Option<u8>,
}

impl Challenge {
    pub fn pace(&self) -> Pace {
        let Control { limit, increment, days_per_turn } = self.time_control;
        Pace::of(limit.map(|limit| (limit, increment)), days_per_turn)
    }

    /// Why it cannot be played here.
    pub fn obstacle(&self) -> Option<String> {
        obstacle(&self.variant, &self.speed)
    }
}

fn obstacle(variant: &Key, speed: &str) -> Option<String> {
    match variant.variant() {
        None => Some(format!("Boardroom does not play {}", variant.key)),
        Some(_) if matches!(speed, "bullet" | "ultraBullet") => {
            Some("Lichess does not let other programs play bullet".to_owned())
        }
        Some(_) => None,
    }
}

#[derive(Deserialize)]
pub struct Started {
    pub id: String,
}

/// A line in reply to a challenge that is kept alive: the challenge, and then what became of it.
#[derive(Deserialize)]
pub struct Offered {
    pub id: Option<String>,
    pub done: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    GameStart {
        game: Box<Ongoing>,
    },
    Challenge {
        challenge: Box<Challenge>,
    },
    ChallengeCanceled {
        challenge: Box<Challenge>,
    },
    ChallengeDeclined {
        challenge: Box<Challenge>,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GameLine {
    GameFull(Box<Game>),
    GameState(State),
    ChatLine {
        room: String,
        username: String,
        text: String,
    },
    OpponentGone {
        gone: bool,
        claim_win_in_seconds: Option<u64>,
    },
    #[serde(other)]
    Other,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    pub id: String,
    pub variant: Key,
    pub speed: String,
    pub rated: bool,
    /// In milliseconds since 1970.
    pub created_at: Option<i64>,
    pub white: Player,
    pub black: Player,
    initial_fen: Option<String>,
    clock: Option<Clock>,
    days_per_turn: Option<u8>,
    pub state: State,
}

/// In milliseconds.
#[derive(Clone, Copy, Deserialize)]
struct Clock {
    initial: u32,
    increment: u32,
}

impl Game {
    pub fn player(&self, side: Side) -> &Player {
        if side == Side::White { &self.white } else { &self.black }
    }

    pub fn position(&self) -> Option<String> {
        self.initial_fen.clone().filter(|it| it != "startpos")
    }

    pub fn pace(&self) -> Pace {
        Pace::of(self.clock.map(|it| (it.initial / 1000, it.increment / 1000)), self.days_per_turn)
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct State {
    pub moves: String,
    /// In milliseconds.
    pub wtime: i64,
    pub btime: i64,
    pub status: String,
    pub winner: Option<Side>,
    pub wdraw: bool,
    pub bdraw: bool,
    pub wtakeback: bool,
    pub btakeback: bool,
    pub expiration: Option<Expiration>,
}

/// The game is aborted if a first move takes too long.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Expiration {
    pub millis_to_move: u64,
}

impl State {
    pub fn is_over(&self) -> bool {
        !matches!(self.status.as_str(), "created" | "started" | "")
    }
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Chat {
    pub user: String,
    pub text: String,
}

fn or_default<'de, D: serde::Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Option::deserialize(input).map(Option::unwrap_or_default)
}
