//! A weight for each input at each stage, learning the final margin by plain gradient descent.
//!
//! Small steps from zero leave a rare pattern's weight small, which is what little evidence
//! deserves. And each step also moves the stages around it, so that they share their evidence.

use serde::{Deserialize, Serialize};

use crate::search::learning::Learning;

const MOST_STAGES: usize = 16;
/// The share of a step that every stage takes.
const COMMON: f32 = 0.15;
/// How many stages away the rest of a step has mostly faded.
const REACH: f32 = 2.0;
/// A larger error is more likely a blunder later in the game than a lesson.
const LARGEST_ERROR: f32 = 14.0;

/// One cache line.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[repr(align(64))]
struct ByStage([f32; MOST_STAGES]);

#[derive(Serialize, Deserialize)]
pub struct LinearLearner {
    weights: Vec<ByStage>,
    shares: [ByStage; MOST_STAGES],
}

impl LinearLearner {
    pub fn new(learning: &Learning, start: Option<&Vec<i16>>) -> LinearLearner {
        let known = |input: usize, stage: usize| start?.get(stage * learning.inputs + input);
        let weights = (0..learning.inputs).map(|input| {
            ByStage(std::array::from_fn(|stage| {
                known(input, stage).map_or(0.0, |&it| f32::from(it) / 100.0)
            }))
        });
        let share =
            |distance: usize| COMMON + (1.0 - COMMON) * (-(distance as f32 / REACH).powi(2)).exp();
        let shares = |from: usize| ByStage(std::array::from_fn(|to| share(from.abs_diff(to))));
        LinearLearner { weights: weights.collect(), shares: std::array::from_fn(shares) }
    }

    #[inline(always)]
    pub fn predict(&self, inputs: &[u32], stage: usize) -> f32 {
        inputs.iter().map(|&input| self.weights[input as usize].0[stage]).sum()
    }

    #[inline(always)]
    pub fn correct(&mut self, inputs: &[u32], stage: usize, error: f32, rate: f32) {
        let step = rate * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let steps = self.shares[stage].0.map(|share| share * step);
        for &input in inputs {
            let weights = &mut self.weights[input as usize].0;
            *weights = std::array::from_fn(|stage| weights[stage] - steps[stage]);
        }
    }

    /// In hundredths, one stage after another.
    pub fn quantised(&self, learning: &Learning) -> Vec<i16> {
        let table =
            |stage: usize| self.weights.iter().map(move |it| (100.0 * it.0[stage]).round() as i16);
        (0..learning.buckets).flat_map(table).collect()
    }
}
