//! A player in a match, with the limits that it plays under.

use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use crate::record::{TimeControl, read_duration};
use crate::rules::{Refusal, refuse};
use crate::table::Player;
use crate::text::{printable, quoted};

/// A time control, which starts afresh after so many moves if it names a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchClock {
    pub moves: Option<NonZeroU32>,
    pub control: TimeControl,
}

/// `40/60` is forty moves in sixty seconds, as in PGN.
impl FromStr for MatchClock {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<MatchClock, Refusal> {
        let Some((moves, rest)) = text.split_once('/') else {
            return Ok(MatchClock { moves: None, control: text.parse()? });
        };
        let Ok(moves) = moves.parse() else {
            refuse!("{} is not a number of moves; 40/60 is 40 moves in 60 seconds", quoted(moves));
        };
        Ok(MatchClock { moves: Some(moves), control: TimeControl::from_tag(rest)? })
    }
}

impl MatchClock {
    pub fn tag(&self) -> String {
        self.moves.map(|moves| format!("{moves}/")).unwrap_or_default()
            + &self.control.standard_tag()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowance {
    pub clock: Option<MatchClock>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: Option<String>,
    pub player: Player,
    /// Any at all takes the place of the match's.
    pub allowance: Allowance,
}

impl From<Player> for Entrant {
    fn from(player: Player) -> Entrant {
        Entrant { name: None, player, allowance: Allowance::default() }
    }
}

/// `name=Dev clock=40/60 uci:Hash=64 ./engine`: any terms of its own, and then the player.
impl FromStr for Entrant {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Entrant, Refusal> {
        let (mut rest, mut name, mut allowance) = (text.trim(), None, Allowance::default());
        while let Some((term, after)) = rest.split_once('=').filter(|it| !it.0.contains([':', ' ']))
        {
            let (value, after) = match after.strip_prefix(['"', '\'']) {
                Some(inner) => inner.split_once(&after[..1]),
                None => after.split_once(' '),
            }
            .unwrap_or((after, ""));
            let no_count =
                || Refusal::new(format_args!("{term} is a number above 0, not {}", quoted(value)));
            match term.to_lowercase().as_str() {
                "name" => name = Some(printable(value).into_owned()).filter(|it| !it.is_empty()),
                "clock" => allowance.clock = Some(value.parse()?),
                "move-time" => allowance.move_time = Some(read_duration(value)?),
                "nodes" => {
                    allowance.nodes =
                        Some(value.parse().ok().filter(|&it| it > 0).ok_or_else(no_count)?);
                }
                "depth" => {
                    allowance.depth =
                        Some(value.parse().ok().filter(|&it| it > 0).ok_or_else(no_count)?);
                }
                _ => refuse!(
                    "{} is not name, clock, move-time, nodes or depth; an engine's own options go after uci:",
                    quoted(term)
                ),
            }
            rest = after.trim_start();
        }
        Ok(Entrant { name, player: rest.parse()?, allowance })
    }
}
