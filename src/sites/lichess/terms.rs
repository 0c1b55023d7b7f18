//! The game that is asked for, and what Lichess allows a program to ask.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::record::TimeControl;
use crate::rules::{Refusal, Side, refuse, result_word};
use crate::sites::web::{Field, require_word};
use crate::text::{counted, listed, quoted};

/// A game's speed is its time in seconds plus so many increments.
const USUAL_MOVES: u32 = 40;
const BLITZ: u32 = 180;
const RAPID: u32 = 480;
const LONGEST: u32 = 3 * 3600;
const DAYS: [u8; 7] = [1, 2, 3, 5, 7, 10, 14];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Lichess's name for it.
    pub key: &'static str,
    /// What a user calls it.
    pub name: &'static str,
    /// Boardroom's game, and an option that it has on.
    pub game: &'static str,
    pub option: Option<&'static str>,
}

impl Variant {
    pub const ALL: [Variant; 4] = [
        Variant { key: "standard", name: "chess", game: "chess", option: None },
        Variant { key: "chess960", name: "chess960", game: "chess", option: Some("chess960") },
        Variant { key: "antichess", name: "antichess", game: "antichess", option: None },
        Variant { key: "fromPosition", name: "chess", game: "chess", option: None },
    ];
}

impl FromStr for Variant {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Variant, Refusal> {
        match Variant::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(text)) {
            Some(variant) => Ok(variant),
            None => refuse!(
                "{} is not played on Lichess from here: say chess, chess960 or antichess",
                quoted(text)
            ),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// In seconds.
    Clock {
        limit: u32,
        increment: u32,
    },
    Days(u8),
    Unlimited,
}

impl Pace {
    pub(super) fn of(clock: Option<(u32, u32)>, days: Option<u8>) -> Pace {
        let slow = days.map_or(Pace::Unlimited, Pace::Days);
        clock.map_or(slow, |(limit, increment)| Pace::Clock { limit, increment })
    }

    pub fn by_clock(control: TimeControl) -> Result<Pace, Refusal> {
        let TimeControl { initial, increment, delay } = control;
        if !delay.is_zero() || initial.subsec_nanos() + increment.subsec_nanos() > 0 {
            refuse!("a clock on Lichess has whole seconds and no delay");
        }
        let seconds = |time: Duration| time.as_secs().try_into().unwrap_or(u32::MAX);
        Ok(Pace::Clock { limit: seconds(initial), increment: seconds(increment) })
    }

    pub fn control(self) -> Option<TimeControl> {
        let Pace::Clock { limit, increment } = self else { return None };
        let [initial, increment] = [limit, increment].map(|it| Duration::from_secs(it.into()));
        Some(TimeControl { initial, increment, ..TimeControl::default() })
    }

    fn fields(self, is_seek: bool) -> Result<Vec<Field>, Refusal> {
        let (limit, increment) = match self {
            Pace::Clock { limit, increment } => (limit, increment),
            Pace::Days(days) if DAYS.contains(&days) => {
                return Ok(vec![("days", days.to_string())]);
            }
            Pace::Days(_) => refuse!("Lichess gives {} days for a move", listed(DAYS, "or")),
            Pace::Unlimited if is_seek => refuse!("a seek needs --clock or --days"),
            Pace::Unlimited => return Ok(Vec::new()),
        };
        let (longest_increment, least, speed) =
            if is_seek { (180, RAPID, "rapid") } else { (60, BLITZ, "blitz") };
        if limit > LONGEST
            || !(limit % 60 == 0 || [15, 30, 45, 90].contains(&limit))
            || increment > longest_increment
        {
            refuse!(
                "a clock on Lichess has 15, 30, 45 or 90 seconds, or whole minutes up to 180, plus up to {longest_increment} seconds a move"
            );
        }
        if limit + USUAL_MOVES * increment < least {
            let (kind, or) = if is_seek {
                ("seek", "; --friend and --computer may play blitz")
            } else {
                ("play", "")
            };
            refuse!(
                "Lichess lets other programs {kind} only {speed} or slower, which is {}+0 or its like{or}",
                least / 60
            );
        }
        Ok(match is_seek {
            true => vec![
                ("time", (f64::from(limit) / 60.0).to_string()),
                ("increment", increment.to_string()),
            ],
            false => {
                vec![("clock.limit", limit.to_string()), ("clock.increment", increment.to_string())]
            }
        })
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Pace::Clock { limit, increment } => {
                write!(f, "{}+{increment}", f64::from(limit) / 60.0)
            }
            Pace::Days(days) => write!(f, "{} a move", counted(days.into(), "day")),
            Pace::Unlimited => f.write_str("no clock"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// With the lowest and the highest rating, if they matter.
    Anyone(Option<(u16, u16)>),
    Friend(String),
    Computer(u8),
}

#[derive(Clone, Debug)]
pub struct Terms {
    pub variant: Variant,
    pub position: Option<String>,
    pub pace: Pace,
    pub is_rated: bool,
    pub side: Option<Side>,
}

impl Terms {
    /// The path and the form that ask for this game. Refuses what the site would.
    pub fn request(&self, opponent: &Opponent) -> Result<(String, Vec<Field>), Refusal> {
        let is_seek = matches!(opponent, Opponent::Anyone(_));
        let mut form = self.pace.fields(is_seek)?;
        if self.position.is_some()
            && (is_seek || self.is_rated || self.variant.game != Variant::ALL[0].game)
        {
            refuse!(
                "only a casual game of chess against a friend or the computer starts from a position"
            );
        }
        if is_seek && self.side.is_some() && self.pace.control().is_none() {
            refuse!("a seek with --days cannot choose a side");
        }
        form.push(("variant", self.variant.key.to_owned()));
        form.extend(self.position.clone().map(|fen| ("fen", fen)));
        form.extend(self.side.map(|side| ("color", result_word(Some(side)).to_owned())));
        let rated = ("rated", self.is_rated.to_string());
        let path = match opponent {
            Opponent::Anyone(ratings) => {
                form.extend(ratings.map(|(low, high)| ("ratingRange", format!("{low}-{high}"))));
                form.push(rated);
                "/api/board/seek".to_owned()
            }
            Opponent::Friend(name) => {
                require_word("user name", name)?;
                // These paths mean other things.
                if ["ai", "open"].iter().any(|it| name.eq_ignore_ascii_case(it)) {
                    refuse!("Lichess has no player called {name}");
                }
                form.push(rated);
                format!("/api/challenge/{name}")
            }
            Opponent::Computer(_) if self.is_rated => {
                refuse!("a game against the computer is never rated")
            }
            Opponent::Computer(level) => {
                form.push(("level", level.to_string()));
                "/api/challenge/ai".to_owned()
            }
        };
        Ok((path, form))
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stakes = if self.is_rated { "rated" } else { "casual" };
        write!(f, "{stakes} {}, {}", self.variant.name, self.pace)
    }
}
