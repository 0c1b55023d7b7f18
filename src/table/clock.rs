use std::str::FromStr;
use std::time::Duration;

use super::Table;
use super::time_text::{LONGEST, MINUTE, SECOND, exact_seconds, read_in};
use crate::rules::{Refusal, Side, refuse};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// How long the side to move has had, pauses aside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    pub elapsed: Duration,
    pub running: bool,
}

impl Stopwatch {
    pub fn run_for(&mut self, time: Duration) {
        if self.running {
            self.elapsed += time;
        }
    }
}

impl Table {
    /// What a side's clock shows, in whole milliseconds, if it has one.
    pub fn time_left(&self, side: Side) -> Option<Duration> {
        let banked = self.moment().clocks[side]?;
        if !self.is_on_the_clock(side) {
            return Some(banked);
        }
        let charged = self.turn_time.elapsed.saturating_sub(self.control().delay);
        Some(banked.saturating_sub(Duration::from_millis(charged.as_millis() as u64)))
    }

    /// For someone who is leaving, so that the last save has the exact time.
    pub fn stop_clocks(&mut self) {
        self.turn_time.running = false;
    }

    /// What the mover's clock will show once the move is made.
    pub(super) fn time_after_move(&self) -> Option<Duration> {
        let earns = self.is_on_the_clock(self.turn());
        Some(
            LONGEST.min(self.time_left(self.turn())? + self.control().increment * u32::from(earns)),
        )
    }

    /// How long the side to move has until its flag falls, if its clock is running.
    pub fn time_to_flag(&self) -> Option<Duration> {
        let allowed = self.moment().clocks[self.turn()]? + self.control().delay;
        let is_running = self.turn_time.running && self.is_on_the_clock(self.turn());
        is_running.then(|| allowed.saturating_sub(self.turn_time.elapsed))
    }

    pub(super) fn control(&self) -> TimeControl {
        self.arrangement.control.unwrap_or_default()
    }

    /// A side's first move is free.
    fn is_on_the_clock(&self, side: Side) -> bool {
        side == self.turn() && self.outcome().is_none() && self.moment().has_moved[side]
    }
}
