//! When a search stops.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Depth;

/// A search stops at the first of these that it reaches. With none it runs until told to stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<Depth>,
    pub nodes: Option<u64>,
    /// Start no iteration after this many nodes.
    pub enough_nodes: Option<u64>,
    /// Stop on finding a win in this many moves.
    pub win_within: Option<u32>,
    pub move_time: Option<Duration>,
    pub clock: Option<TimeLeft>,
    /// The opponent's clock. It limits nothing, but outside engines are told it.
    pub opponent_time: Option<Duration>,
    /// Stop early if there is only one move, or the result is certain.
    pub thrifty: bool,
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeLeft {
    pub remaining: Duration,
    /// What each move gives back, as an increment or a delay.
    pub bonus: Duration,
    pub moves_to_go: Option<u32>,
}

/// How another thread steers a running search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    /// When the clock started or will start, if later than the search did.
    clock: Mutex<ClockStart>,
}

#[derive(Clone, Copy, Debug, Default)]
enum ClockStart {
    #[default]
    WithSearch,
    NotYet,
    At(Instant),
}

impl Signals {
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Holds off the time limits, for a search on the opponent's time.
    pub fn begin_pondering(&self) {
        self.set_clock(ClockStart::NotYet);
    }

    /// The expected move was played, so the time limits count from now.
    pub fn end_pondering(&self) {
        self.set_clock(ClockStart::At(Instant::now()));
    }

    pub fn is_pondering(&self) -> bool {
        matches!(self.clock(), ClockStart::NotYet)
    }

    fn clock(&self) -> ClockStart {
        *self.clock.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn set_clock(&self, start: ClockStart) {
        *self.clock.lock().unwrap_or_else(std::sync::PoisonError::into_inner) = start;
    }
}

/// The time that one search may use.
pub struct Timer<'a> {
    signals: &'a Signals,
    started: Instant,
    /// No iteration starts after this, give or take how settled the best move is.
    target: Option<Duration>,
    /// The search is cut off here.
    deadline: Option<Duration>,
}

impl<'a> Timer<'a> {
    /// For a game whose length cannot be told from the position.
    pub const USUAL_MOVES: u32 = 24;

    pub fn start(limits: &Limits, signals: &'a Signals) -> Timer<'a> {
        Timer::planning(limits, signals, Timer::USUAL_MOVES)
    }

    /// Shares the clock among so many moves, unless it has to last for fewer.
    pub fn planning(limits: &Limits, signals: &'a Signals, moves: u32) -> Timer<'a> {
        let (target, clock_deadline) = limits.clock.map(|it| share_of(it, moves)).unzip();
        let deadline = clock_deadline.into_iter().chain(limits.move_time).min();
        Timer { signals, started: Instant::now(), target, deadline }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn must_stop(&self) -> bool {
        self.signals.is_stopped() || self.deadline.is_some_and(|limit| self.has_used(limit))
    }

    /// Whether the target, stretched by `unrest`, leaves room for another iteration.
    pub fn allows_iteration(&self, unrest: f64) -> bool {
        !self.must_stop() && self.target.is_none_or(|limit| !self.has_used(limit.mul_f64(unrest)))
    }

    fn has_used(&self, limit: Duration) -> bool {
        match self.signals.clock() {
            ClockStart::WithSearch => self.elapsed() >= limit,
            ClockStart::NotYet => false,
            ClockStart::At(start) => start.elapsed() >= limit,
        }
    }
}

/// The target and the deadline for one move.
fn share_of(clock: TimeLeft, planned_moves: u32) -> (Duration, Duration) {
    /// Never touched: it is for passing the move on.
    const RESERVE: Duration = Duration::from_millis(40);
    /// A busy machine may hold a move up, so the clock is not let sink below this many bonuses.
    const CUSHION: u32 = 12;
    const MAX_CUSHION: Duration = Duration::from_secs(1);
    const MAX_OVERRUN: u32 = 4;
    /// Longer clocks are treated as this long, which keeps the arithmetic in range.
    const AMPLE: Duration = Duration::from_secs(1 << 24);

    let (usable, bonus) =
        (clock.remaining.min(AMPLE).saturating_sub(RESERVE), clock.bonus.min(AMPLE));
    let moves = clock.moves_to_go.map_or(planned_moves, |moves| moves.clamp(1, planned_moves));
    let cushion = (bonus * CUSHION).min(MAX_CUSHION);
    let share = (usable / moves + bonus * 3 / 4).saturating_sub(cushion / moves).max(bonus / 4);
    let deadline = (share * MAX_OVERRUN).min(if moves == 1 { usable * 9 / 10 } else { usable / 2 });
    ((share * 7 / 10).min(deadline), deadline)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_leaves_time_in_hand() {
        let bonus = Duration::from_millis(10);
        let mut remaining = Duration::from_secs(1);
        for _ in 0..300 {
            let (target, _) = share_of(TimeLeft { remaining, bonus, moves_to_go: None }, 11);
            // The last iteration starts before the target, and takes about as long again.
            remaining = remaining + bonus - target * 2;
        }
        assert!(remaining > Duration::from_millis(150), "{remaining:?}");
    }

    #[test]
    fn a_move_never_gets_the_whole_clock() {
        for remaining in [0, 1, 30, 100, 60_000, u64::MAX].map(Duration::from_millis) {
            for bonus in [0, 10, 30_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let (target, deadline) =
                        share_of(TimeLeft { remaining, bonus, moves_to_go }, 24);
                    assert!(target <= deadline && (deadline < remaining || deadline.is_zero()));
                }
            }
        }
    }
}
