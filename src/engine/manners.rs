//! How a rated opponent behaves at the board: it takes its time, resigns, and offers draws.

use std::time::Duration;

use crate::games::GameKind;
use crate::rules::hash_words;
use crate::search::{Elo, Limits, Score};
use crate::table::Courtesy;

const HOPELESS: f64 = 0.03;
const LEVEL: std::ops::RangeInclusive<f64> = 0.47..=0.53;
/// A draw is offered after this many level moves in a row, and again after as many more.
const DEAD_MOVES: usize = 10;
const EARLIEST_DRAW_PLY: usize = 60;
/// Without a clock, nobody wants to be kept waiting.
const CASUAL_THOUGHT: Duration = Duration::from_millis(1200);
const LONGEST_THOUGHT: Duration = Duration::from_secs(60);

/// What the opponent has made of the game lately.
#[derive(Default)]
pub struct Manners {
    ply: usize,
    hopeless_moves: usize,
    level_moves: usize,
}

impl Manners {
    /// `is_calm` says that a level score means a dead position, as it does once little is left to play with.
    pub fn courtesy(
        &mut self,
        kind: &GameKind,
        elo: Elo,
        ply: usize,
        score: Score,
        is_calm: bool,
    ) -> Option<Courtesy> {
        if ply <= self.ply {
            // Moves have been taken back.
            *self = Manners::default();
        }
        let chances = kind.chances(score);
        let extended = |run: usize, goes_on: bool| if goes_on { run + 1 } else { 0 };
        self.ply = ply;
        self.hopeless_moves = extended(self.hopeless_moves, chances < HOPELESS);
        self.level_moves = extended(self.level_moves, is_calm && LEVEL.contains(&chances));
        // Beginners play on for longer, and their opponents want the practice.
        let stubbornness = 2 + usize::from(2200u16.saturating_sub(elo.0)) / 200;
        if self.hopeless_moves > stubbornness {
            return Some(Courtesy::Resign);
        }
        (self.level_moves >= DEAD_MOVES && ply >= EARLIEST_DRAW_PLY).then(|| {
            self.level_moves = 0;
            Courtesy::OfferDraw
        })
    }
}

/// How long a person would take: little over a routine move, most in the middle game, and never much of what is left.
pub fn thinking_time(limits: &Limits, ply: usize, is_routine: bool, seed: u64) -> Duration {
    let usual = limits.clock.map_or(CASUAL_THOUGHT, |it| it.remaining / 35 + it.bonus * 3 / 4);
    let warming = (0.3 + ply as f64 / 30.0).min(1.2);
    // Most moves are quicker than the mean, and a few take far longer.
    let luck = (hash_words([seed, 1]) % 1000) as f64 / 1000.0;
    let share = if is_routine { 0.15 } else { warming } * (0.35 + 2.2 * luck.powi(3));
    let most = [limits.clock.map(|it| it.remaining / 8), limits.move_time].into_iter().flatten();
    most.fold(usual.mul_f64(share).min(LONGEST_THOUGHT), Duration::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::by_name;
    use crate::search::TimeLeft;

    fn courtesies(elo: u16, first_ply: usize, scores: &[i32]) -> Vec<(usize, Courtesy)> {
        let (kind, mut manners) = (by_name("chess").unwrap(), Manners::default());
        let said = scores.iter().enumerate().filter_map(|(index, &score)| {
            Some((
                index,
                manners.courtesy(kind, Elo(elo), first_ply + 2 * index, Score::new(score), true)?,
            ))
        });
        said.take(1).collect()
    }

    #[test]
    fn it_resigns_only_what_stays_lost_and_a_beginner_later() {
        assert_eq!(courtesies(2200, 40, &[-1500; 20]), [(2, Courtesy::Resign)]);
        assert_eq!(courtesies(600, 40, &[-1500; 20]), [(10, Courtesy::Resign)]);
        assert_eq!(courtesies(2200, 40, &[-1500, -1500, -300].repeat(5)), []);
    }

    #[test]
    fn it_offers_a_draw_only_late_and_after_a_long_calm() {
        assert_eq!(courtesies(1500, 70, &[0; 12]), [(9, Courtesy::OfferDraw)]);
        assert_eq!(courtesies(1500, 2, &[0; 20]), []);
        assert_eq!(courtesies(1500, 70, &[0, 0, 0, 200].repeat(5)), []);
    }

    #[test]
    fn it_uses_its_clock_and_never_runs_out() {
        for seed in 0..50 {
            let mut remaining = Duration::from_secs(300);
            for ply in (0..300).step_by(2) {
                let limits = Limits {
                    clock: Some(TimeLeft { remaining, ..TimeLeft::default() }),
                    ..Limits::default()
                };
                remaining -= thinking_time(&limits, ply, false, hash_words([seed, ply as u64]));
                assert!(ply != 80 || (40..200).contains(&remaining.as_secs()), "{remaining:?}");
            }
            assert!(remaining > Duration::from_secs(1));
        }
    }
}
