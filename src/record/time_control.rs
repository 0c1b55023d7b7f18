//! A clock's terms, as people and PGN write them.

use std::str::FromStr;
use std::time::Duration;

use super::time_text::{MINUTE, SECOND, exact_seconds, read_in};
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TimeControl {
    pub initial: Duration,
    /// Added after each move made with the clock running.
    pub increment: Duration,
    /// How long each turn lasts before the clock starts to go down.
    pub delay: Duration,
}

impl TimeControl {
    /// Reads the `TimeControl` tag, in which a bare number is seconds.
    pub fn from_tag(text: &str) -> Result<TimeControl, Refusal> {
        TimeControl::read(text, SECOND)
    }

    /// As the PGN standard has it, which knows of no delay.
    pub fn standard_tag(&self) -> String {
        TimeControl { delay: Duration::ZERO, ..*self }.tag()
    }

    pub fn tag(&self) -> String {
        let initial = exact_seconds(self.initial);
        if !self.delay.is_zero() {
            format!("{initial}d{}", exact_seconds(self.delay))
        } else if !self.increment.is_zero() {
            format!("{initial}+{}", exact_seconds(self.increment))
        } else {
            initial
        }
    }

    fn read(text: &str, bare: f64) -> Result<TimeControl, Refusal> {
        let (initial, extra) = text.split_once(['+', 'd']).unwrap_or((text, "0"));
        let hint =
            |fault| Refusal::new(format_args!("{fault}; a clock is like 5+3, 5d3 or 2s+20ms"));
        let initial = read_in(initial, bare).map_err(hint)?;
        let extra = read_in(extra, SECOND).map_err(hint)?;
        if initial.is_zero() {
            refuse!("the clock {} starts with no time", quoted(text));
        }
        let control = TimeControl { initial, ..TimeControl::default() };
        Ok(if text.contains('+') {
            TimeControl { increment: extra, ..control }
        } else {
            TimeControl { delay: extra, ..control }
        })
    }
}

/// `5+3` is minutes and seconds of increment, `5d3` a delay. Either part may have a unit.
impl FromStr for TimeControl {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<TimeControl, Refusal> {
        TimeControl::read(text, MINUTE)
    }
}

/// As it is typed.
impl std::fmt::Display for TimeControl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.initial.as_millis() % 60_000 {
            0 => write!(f, "{}", self.initial.as_secs() / 60)?,
            _ => write!(f, "{}s", exact_seconds(self.initial))?,
        }
        match self.delay {
            Duration::ZERO => write!(f, "+{}", exact_seconds(self.increment)),
            delay => write!(f, "d{}", exact_seconds(delay)),
        }
    }
}
