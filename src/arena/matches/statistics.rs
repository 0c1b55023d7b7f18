//! Elo and the sequential probability ratio test.
//!
//! The two games of an opening are not independent, so the variance is taken over pairs.

use std::collections::HashMap;
use std::str::FromStr;

use serde::Serialize;

use super::Played;
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

/// Standard deviations that cover 95%.
const Z_95: f64 = 1.96;
/// The rate of wrong verdicts that the test allows, either way.
const ERROR_RATE: f64 = 0.05;

/// The score of the first player.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub forfeits: usize,
    pub opponent_forfeits: usize,
    /// How many pairs gave 0, 1/2, 1, 3/2 and 2 points.
    pub pairs: [usize; 5],
    /// The half points of games whose partner has not finished, by pair.
    #[serde(skip)]
    unpaired: HashMap<usize, usize>,
}

impl Tally {
    pub fn add(&mut self, game: &Played) {
        let half_points =
            game.outcome.winner.map_or(1, |side| 2 * usize::from(side == game.first_side));
        self.games += 1;
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        self.forfeits += usize::from(game.forfeited == Some(game.first_side));
        self.opponent_forfeits += usize::from(game.forfeited == Some(!game.first_side));
        match self.unpaired.remove(&(game.index / 2)) {
            Some(other) => self.pairs[half_points + other] += 1,
            None => drop(self.unpaired.insert(game.index / 2, half_points)),
        }
    }

    /// From 0 to 1; a half before any game.
    pub fn score(&self) -> f64 {
        if self.games == 0 {
            return 0.5;
        }
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games as f64
    }

    pub fn elo(&self) -> f64 {
        elo_for(self.finite_score())
    }

    /// Half the width of the 95% interval around [`Tally::elo`].
    pub fn margin(&self) -> f64 {
        let score = self.finite_score();
        let elo_per_score = 400.0 / std::f64::consts::LN_10 / (score * (1.0 - score));
        Z_95 * (self.pair_variance() / (self.games.max(1) as f64 / 2.0)).sqrt() * elo_per_score
    }

    /// A clean sweep counts as if one more game had been drawn, which keeps Elo finite.
    fn finite_score(&self) -> f64 {
        let least = 0.5 / (self.games + 1) as f64;
        self.score().clamp(least, 1.0 - least)
    }

    /// A quarter of an imagined pair at each extreme keeps a few like results from looking certain.
    fn pair_variance(&self) -> f64 {
        const PRIOR: [f64; 5] = [0.25, 0.0, 0.0, 0.0, 0.25];
        let weight = |index: usize| self.pairs[index] as f64 + PRIOR[index];
        let spread = |index: usize| weight(index) * (index as f64 / 4.0 - self.score()).powi(2);
        (0..5).map(spread).sum::<f64>() / (0..5).map(weight).sum::<f64>()
    }
}

fn elo_for(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_for(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A test of whether the first player is `high` Elo stronger, rather than `low`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// By the normal approximation.
    pub fn log_likelihood_ratio(self, tally: &Tally) -> f64 {
        let (low, high, pairs) =
            (score_for(self.low), score_for(self.high), tally.pairs.iter().sum::<usize>());
        pairs as f64 * (high - low) * (2.0 * tally.score() - low - high)
            / (2.0 * tally.pair_variance())
    }

    /// Whether `high` is accepted, once the games say.
    pub fn verdict(self, tally: &Tally) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(tally);
        (ratio.abs() >= Sprt::bound()).then_some(ratio > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Sprt, Refusal> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1_000.0);
        match text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))) {
            Some((low, high)) if low < high => Ok(Sprt { low, high }),
            _ => refuse!("{} is not two Elo bounds with the lower first, like 0,5", quoted(text)),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::{Outcome, Side};

    fn add(tally: &mut Tally, winner: Option<Side>) {
        let (index, outcome) =
            (tally.games, Outcome::new(winner, crate::rules::Reason::Recorded, ""));
        tally.add(&Played {
            index,
            first_side: Side::White,
            outcome,
            forfeited: None,
            pgn: String::new(),
        });
    }

    fn add_random(tally: &mut Tally, elo: f64, rng: &mut impl RngExt) {
        add(tally, Some(if rng.random_bool(score_for(elo)) { Side::White } else { Side::Black }));
    }

    #[test]
    fn three_quarters_is_191_elo_and_a_sweep_is_finite() {
        let mut tally = Tally::default();
        assert_eq!(tally.elo(), 0.0);
        [Some(Side::White), None].repeat(5).into_iter().for_each(|winner| add(&mut tally, winner));
        assert_eq!((tally.elo().round(), tally.pairs), (191.0, [0, 0, 0, 5, 0]));
        let mut sweep = Tally::default();
        (0..10).for_each(|_| add(&mut sweep, Some(Side::White)));
        assert!(sweep.elo().is_finite() && sweep.margin() > 100.0 && sweep.margin().is_finite());
    }

    #[test]
    fn the_margin_covers_the_truth_95_times_in_100() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        let covered = (0..1_000).filter(|_| {
            let mut tally = Tally::default();
            (0..400).for_each(|_| add_random(&mut tally, 50.0, &mut rng));
            (tally.elo() - 50.0).abs() <= tally.margin()
        });
        assert!((930..=970).contains(&covered.count()));
    }

    #[test]
    fn the_test_errs_about_as_often_as_it_says() {
        let (test, mut rng) = ("0,30".parse::<Sprt>().unwrap(), rand_pcg::Pcg64::seed_from_u64(2));
        let mut passes = |elo| {
            let passed = (0..400).filter(|_| {
                let mut tally = Tally::default();
                while test.verdict(&tally).is_none() {
                    add_random(&mut tally, elo, &mut rng);
                }
                test.verdict(&tally) == Some(true)
            });
            passed.count()
        };
        assert!((5..=36).contains(&passes(0.0)));
        assert!((364..=395).contains(&passes(30.0)));
    }
}
