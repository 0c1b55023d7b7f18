//! The clocks of a game in progress.

use std::time::Duration;

use super::Table;
use crate::record::TimeControl;
use crate::record::time_text::LONGEST;
use crate::rules::Side;
use crate::tree::NodeId;

/// How long the side to move has had, pauses aside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    pub elapsed: Duration,
    pub running: bool,
    /// The turn that was left to look elsewhere in the game, with its time.
    pub parked: Option<(NodeId, Duration)>,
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
        let banked = self.state().clocks[side]?;
        if !self.is_on_the_clock(side) {
            return Some(banked);
        }
        let charged = self.turn_time.elapsed.saturating_sub(self.grace());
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
        let allowed = self.state().clocks[self.turn()]? + self.grace();
        let is_running = self.turn_time.running && self.is_on_the_clock(self.turn());
        is_running.then(|| allowed.saturating_sub(self.turn_time.elapsed))
    }

    pub(super) fn control(&self) -> TimeControl {
        self.config.control.unwrap_or_default()
    }

    /// A side's first move is free.
    fn is_on_the_clock(&self, side: Side) -> bool {
        side == self.turn() && self.outcome().is_none() && self.state().has_moved[side]
    }
}
