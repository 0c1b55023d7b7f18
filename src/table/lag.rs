//! The time that a move spends on the wire, which is given back within a quota. The figures are those of Lichess.

use std::time::Duration;

use super::Table;
use crate::record::TimeControl;
use crate::rules::Side;

const FIRST_QUOTA: u32 = 3;
const FULL_QUOTA: u32 = 7;

#[derive(Clone, Copy)]
pub struct Lag {
    round_trip: Duration,
    quota: Duration,
    /// What each move adds to the quota.
    gain: Duration,
}

impl Lag {
    pub fn new(control: TimeControl) -> Lag {
        let length = control.initial + 40 * (control.increment + control.delay);
        let gain = (Duration::from_millis(150) + length / 250).min(Duration::from_secs(1));
        Lag { round_trip: Duration::ZERO, quota: FIRST_QUOTA * gain, gain }
    }

    pub fn credit(&self) -> Duration {
        self.round_trip.min(self.quota)
    }

    pub fn settle(&mut self, turn_time: Duration) {
        let used = self.credit().min(turn_time);
        self.quota = (self.quota - used + self.gain).min(FULL_QUOTA * self.gain);
    }
}

impl Table {
    pub fn measure_lag(&mut self, side: Side, round_trip: Duration) {
        self.distant.iter_mut().for_each(|it| it.lag[side].round_trip = round_trip);
    }

    /// How long this turn lasts before the clock starts to go down.
    pub(super) fn grace(&self) -> Duration {
        let credit = self.distant.as_ref().map(|it| it.lag[self.turn()].credit());
        self.control().delay + credit.unwrap_or_default()
    }
}
