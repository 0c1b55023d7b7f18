use std::ops::Mul;

use derive_more::{Add, Neg, Sub};

use super::{Depth, MAX_PLY};
use crate::rules::Verdict;

/// What a position is worth to the side to move.
///
/// From zero outward there are four bands: estimates, in hundredths of the game's own unit; wins
/// that a tablebase vouches for; proven results of games that end with a margin; and proven wins.
/// Of two wins the nearer is the higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Add, Sub, Neg)]
pub struct Score(i32);

const MAX_ESTIMATE: i32 = 20_000;
const TABLEBASE_WIN: i32 = 24_000;
const MARGIN_BAND: i32 = 25_000;
const WIN: i32 = 32_000;
const WIN_BAND: i32 = WIN - 2 * MAX_PLY as i32;

impl Score {
    pub const DRAW: Score = Score(0);
    /// The smallest difference between two scores.
    pub const GRAIN: Score = Score(1);
    pub const INFINITE: Score = Score(WIN + 1);

    pub const fn new(value: i32) -> Score {
        Score(value)
    }

    /// An evaluation, kept out of the proven bands.
    #[inline]
    pub fn estimate(value: i32) -> Score {
        Score(value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
    }

    #[inline]
    pub fn win_in(plies: usize) -> Score {
        Score(WIN - plies as i32)
    }

    /// A game that has ended `ply` plies from the root, with its margin if the game keeps one.
    #[inline]
    pub fn of_ending(verdict: Verdict, margin: Option<i32>, ply: usize) -> Score {
        let win = margin.map_or(Score::win_in(ply), |margin| Score(MARGIN_BAND + margin.abs()));
        match verdict {
            Verdict::Win => win,
            Verdict::Draw => Score::DRAW,
            Verdict::Loss => -win,
        }
    }

    /// A result that is looked up, so many plies from the root.
    #[inline]
    pub fn of_tablebase(verdict: Verdict, ply: usize) -> Score {
        Score((verdict as i32 - Verdict::Draw as i32) * (TABLEBASE_WIN - ply as i32))
    }

    /// A game that is proven to end with this lead for the side to move.
    pub fn of_margin(margin: i32) -> Score {
        Score(margin.signum() * MARGIN_BAND + margin)
    }

    #[inline]
    pub const fn value(self) -> i32 {
        self.0
    }

    #[inline]
    pub fn is_proven(self) -> bool {
        self.0.abs() > MAX_ESTIMATE
    }

    #[inline]
    pub fn is_loss(self) -> bool {
        self.0 < -MAX_ESTIMATE
    }

    /// The plies to a proven end, whoever wins.
    #[inline]
    pub fn plies_to_end(self) -> Option<i32> {
        (self.0.abs() >= WIN_BAND).then(|| WIN - self.0.abs())
    }

    /// A win or a loss that a tablebase vouches for, with no word of when the game ends.
    #[inline]
    pub fn is_from_tablebase(self) -> bool {
        self.is_proven() && self.0.abs() <= TABLEBASE_WIN
    }

    /// The lead that the game is proven to end with, unless that is a draw.
    pub fn margin(self) -> Option<i32> {
        (MARGIN_BAND..WIN_BAND)
            .contains(&self.0.abs())
            .then(|| self.0 - self.0.signum() * MARGIN_BAND)
    }

    /// In hundredths of the game's unit, with a proven margin counted as it stands.
    pub fn hundredths(self) -> i32 {
        match self.margin() {
            Some(margin) => 100 * margin,
            None if self.is_from_tablebase() => self.0.signum() * MAX_ESTIMATE,
            None => self.0,
        }
    }

    /// The moves to a proven end: positive for a win, and otherwise negative or zero.
    pub fn moves_to_end(self) -> Option<i32> {
        self.plies_to_end().map(|plies| if self.is_loss() { -(plies / 2) } else { plies / 2 + 1 })
    }

    /// The reverse of [`Score::moves_to_end`].
    pub fn of_moves_to_end(moves: i32) -> Score {
        let plies = 2 * (moves.unsigned_abs() as usize).min(MAX_PLY);
        if moves > 0 { Score::win_in(plies - 1) } else { -Score::win_in(plies) }
    }

    /// The same score with the end `plies` nearer, as seen from deeper in the tree.
    #[inline]
    pub(super) fn nearer_by(self, plies: i32) -> Score {
        match self.plies_to_end() {
            Some(distance) => {
                Score(self.0.signum() * (WIN - (distance - plies)).clamp(WIN_BAND, WIN))
            }
            None if self.is_from_tablebase() => Score(
                self.0.signum() * (self.0.abs() + plies).clamp(MAX_ESTIMATE + 1, TABLEBASE_WIN),
            ),
            None => self,
        }
    }

    /// For the side that has just moved.
    pub fn a_ply_earlier(self) -> Score {
        -self.nearer_by(-1)
    }

    /// Halfway to `other`.
    #[inline]
    pub(super) fn toward(self, other: Score) -> Score {
        Score((self.0 + other.0) / 2)
    }
}

/// A margin for each ply.
impl Mul<Depth> for Score {
    type Output = Score;

    #[inline]
    fn mul(self, depth: Depth) -> Score {
        Score(self.0 * depth.plies())
    }
}
