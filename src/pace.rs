//! A limit on how often something is done, which allows a burst.

use std::time::{Duration, Instant};

pub struct Pace {
    /// When all that has been done so far is paid for.
    paid_at: Instant,
    credit: Duration,
}

impl Pace {
    pub fn with_credit(credit: Duration) -> Pace {
        Pace { paid_at: Instant::now(), credit }
    }

    /// How long until anything more may be done.
    pub fn wait(&self) -> Duration {
        self.paid_at.saturating_duration_since(Instant::now() + self.credit)
    }

    pub fn charge(&mut self, cost: Duration) {
        self.paid_at = self.paid_at.max(Instant::now()) + cost;
    }
}
