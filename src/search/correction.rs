//! What one thread has learnt about where the evaluation is wrong.
//!
//! An evaluation that misjudges a pawn structure misjudges it in every position that has it. So the
//! gap between evaluations and searches is averaged for each aspect, and added to later evaluations.

use super::histories::{Context, side_index};
use super::{Depth, Score, Searchable};
use crate::rules::hash_words;

pub const ASPECTS: usize = 3;
/// The game's own aspects, and the last two moves.
const TABLES: usize = ASPECTS + 1;
const SLOTS: usize = 8_192;
/// Entries approach this and never pass it.
const CEILING: i32 = 1_024;
/// How many units of an entry make one of a score.
const UNITS_PER_GRAIN: i32 = 10;

pub struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new<P: Searchable>() -> Corrections {
        Corrections(vec![0; if P::TUNING.corrections { 2 * TABLES * SLOTS } else { 0 }])
    }

    #[inline(always)]
    pub fn applied<P: Searchable>(
        &self,
        position: &P,
        context: &Context,
        evaluation: Score,
    ) -> Score {
        if !P::TUNING.corrections {
            return evaluation;
        }
        let total: i32 = slots(position, context).map(|slot| i32::from(self.0[slot])).iter().sum();
        Score::estimate(evaluation.value() + total / UNITS_PER_GRAIN)
    }

    /// Notes that a search found the position better than its corrected evaluation by `surprise`.
    #[inline]
    pub fn learn<P: Searchable>(
        &mut self,
        position: &P,
        context: &Context,
        surprise: Score,
        depth: Depth,
    ) {
        let step = ((surprise * depth).value() / 8).clamp(-CEILING / 4, CEILING / 4);
        for slot in slots(position, context) {
            self.0[slot] += (step - i32::from(self.0[slot]) * step.abs() / CEILING) as i16;
        }
    }
}

#[inline(always)]
fn slots<P: Searchable>(position: &P, context: &Context) -> [usize; TABLES] {
    let (keys, side) = (position.aspects(), side_index(position));
    let moves = hash_words(context.precedents.map(|it| it.unwrap_or(P::ARRIVALS) as u64));
    std::array::from_fn(|table| {
        2 * (table * SLOTS + *keys.get(table).unwrap_or(&moves) as usize % SLOTS) + side
    })
}
