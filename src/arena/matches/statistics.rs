//! Elo and the sequential probability ratio test.
//!
//! The two games of an opening are not independent, so the variance is taken over pairs.

use std::collections::HashMap;
use std::str::FromStr;

use serde::Serialize;

use super::Verdict;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::text::quoted;

/// Standard deviations that cover 95%.
const Z_95: f64 = 1.959_964;
/// The least margin after one pair.
const ELO_OF_IGNORANCE: f64 = 400.0;
/// The rate of wrong verdicts that the test allows, either way.
const ERROR_RATE: f64 = 0.05;

/// How each entrant has done.
pub struct Standings {
    pub overall: Vec<Tally>,
    /// Against each of the others.
    pub against: Vec<Vec<Tally>>,
}

impl Standings {
    pub(super) fn new(entrants: usize) -> Standings {
        let overall = vec![Tally::default(); entrants];
        Standings { against: vec![overall.clone(); entrants], overall }
    }

    pub(super) fn add(&mut self, seats: BySide<usize>, game: &Verdict) {
        for side in Side::BOTH {
            self.overall[seats[side]].add(game, side);
            self.against[seats[side]][seats[!side]].add(game, side);
        }
    }

    pub fn games(&self) -> usize {
        self.overall.iter().map(|it| it.games).sum::<usize>() / 2
    }

    /// The entrants, best first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.overall.len());
        order.sort_by(|&a, &b| self.overall[b].score().total_cmp(&self.overall[a].score()));
        order
    }
}

/// One player's score.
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
    fn add(&mut self, game: &Verdict, side: Side) {
        let half_points = game.winner.map_or(1, |winner| 2 * usize::from(winner == side));
        self.games += 1;
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        self.forfeits += usize::from(game.forfeited == Some(side));
        self.opponent_forfeits += usize::from(game.forfeited == Some(!side));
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
        self.finite_elo(self.score())
    }

    /// Half the width of the 95% interval around [`Tally::elo`].
    pub fn margin(&self) -> f64 {
        let (score, pairs) = (self.score(), self.games.max(1) as f64 / 2.0);
        let reach = Z_95 * (self.pair_variance() / pairs).sqrt();
        if score - reach > 0.0 && score + reach < 1.0 {
            return (elo_for(score + reach) - elo_for(score - reach)) / 2.0;
        }
        // The interval has no end on one side, so the other stands for both.
        (self.finite_elo(if score > 0.5 { score - reach } else { score + reach }) - self.elo())
            .abs()
            .max(ELO_OF_IGNORANCE / pairs)
    }

    /// A clean sweep counts as if one more game had been drawn, which keeps Elo finite.
    fn finite_elo(&self, score: f64) -> f64 {
        let least = 0.5 / (self.games + 1) as f64;
        elo_for(score.clamp(least, 1.0 - least))
    }

    /// While all pairs are alike, a quarter of an imagined one at each extreme keeps them from looking certain.
    fn pair_variance(&self) -> f64 {
        let prior =
            if self.pairs.iter().filter(|&&count| count > 0).count() < 2 { 0.25 } else { 0.0 };
        let weight = |index: usize| {
            self.pairs[index] as f64 + if index.is_multiple_of(4) { prior } else { 0.0 }
        };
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

    /// Generalised: each hypothesis is given the likeliest spread of pairs that has its mean.
    pub fn log_likelihood_ratio(self, tally: &Tally) -> f64 {
        /// Stands for a kind of pair that has not come yet.
        const TRACE: f64 = 1e-3;
        let counts = tally.pairs.map(|count| (count as f64).max(TRACE));
        let log_likelihood = |elo: f64| {
            let mean = score_for(elo);
            let excess = |index: usize| index as f64 / 4.0 - mean;
            // The multiplier that gives that mean is where a falling function crosses zero.
            let (mut low, mut high) = (-1.0 / excess(4), -1.0 / excess(0));
            for _ in 0..48 {
                let middle = (low + high) / 2.0;
                let slope: f64 =
                    (0..5).map(|it| counts[it] * excess(it) / (1.0 + middle * excess(it))).sum();
                *if slope > 0.0 { &mut low } else { &mut high } = middle;
            }
            -(0..5).map(|it| counts[it] * ((low + high) / 2.0 * excess(it)).ln_1p()).sum::<f64>()
        };
        log_likelihood(self.high) - log_likelihood(self.low)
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

    fn add(tally: &mut Tally, winner: Option<Side>) {
        tally.add(&Verdict { index: tally.games, winner, forfeited: None }, Side::White);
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
