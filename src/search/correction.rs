//! What one thread has learnt about where the evaluation is wrong.
//!
//! An evaluation that misjudges a pawn structure misjudges it in every position that has it. So the
//! gap between evaluations and searches is averaged for each aspect, and added to later evaluations.

use super::histories::side_index;
use super::{Depth, Score, Searchable};

pub const ASPECTS: usize = 3;
const SLOTS: usize = 8_192;
/// Entries approach this and never pass it.
const CEILING: i32 = 1_024;
/// How many units of an entry make one of a score.
const UNITS_PER_GRAIN: i32 = 10;

pub struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new<P: Searchable>() -> Corrections {
        Corrections(vec![0; if P::TUNING.corrections { 2 * ASPECTS * SLOTS } else { 0 }])
    }

    #[inline]
    pub fn applied<P: Searchable>(&self, position: &P, evaluation: Score) -> Score {
        if !P::TUNING.corrections {
            return evaluation;
        }
        let total: i32 = slots(position).map(|slot| i32::from(self.0[slot])).iter().sum();
        Score::estimate(evaluation.value() + total / UNITS_PER_GRAIN)
    }

    /// Notes that a search found the position better than its corrected evaluation by `surprise`.
    #[inline]
    pub fn learn<P: Searchable>(&mut self, position: &P, surprise: Score, depth: Depth) {
        let step = ((surprise * depth).value() / 8).clamp(-CEILING / 4, CEILING / 4);
        for slot in slots(position) {
            self.0[slot] += (step - i32::from(self.0[slot]) * step.abs() / CEILING) as i16;
        }
    }
}

#[inline]
fn slots<P: Searchable>(position: &P) -> [usize; ASPECTS] {
    let (keys, side) = (position.aspects(), side_index(position));
    std::array::from_fn(|aspect| 2 * (aspect * SLOTS + keys[aspect] as usize % SLOTS) + side)
}
