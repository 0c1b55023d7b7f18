//! A group of a network's hidden units, with the weights that lead to and from them.
//!
//! A whole batch goes through one group before the next, so that its weights stay in the cache.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::layer::{Lanes, Layer, Step};

#[derive(Serialize, Deserialize)]
pub struct Units {
    pub rows: Layer,
    pub bias: Layer,
    pub output: Layer,
    /// The clipped units for each view of the batch in hand.
    #[serde(skip)]
    clipped: Vec<Lanes>,
}

impl Units {
    pub fn new(rows: Layer, bias: Layer, output: Layer) -> Units {
        Units { rows, bias, output, clipped: Vec::new() }
    }

    /// Adds what these units say of each position to the logarithm of its odds.
    #[inline(always)]
    pub fn forward(&mut self, batch: &Batch, log_odds: &mut [f32]) {
        self.clipped.clear();
        let rows = self.rows.weights.as_slice();
        for (position, output, inputs) in batch.views() {
            let mut sum = self.bias.weights[0];
            for &input in inputs {
                sum.add(&rows[input as usize]);
            }
            let units = Lanes::from_fn(|at| sum.0[at].clamp(0.0, 1.0));
            let weights = &self.output.weights[output];
            log_odds[position] +=
                Lanes::from_fn(|at| units.0[at] * units.0[at] * weights.0[at]).total();
            self.clipped.push(units);
        }
    }

    /// Takes a step down the cross-entropy of the batch that just went forward.
    #[inline(always)]
    pub fn backward(&mut self, batch: &Batch, errors: &[f32], step: Step) {
        let rows = self.rows.gradients.as_mut_slice();
        for ((position, output, inputs), units) in batch.views().zip(&self.clipped) {
            let (error, units, weights) = (errors[position], units.0, self.output.weights[output]);
            self.output.gradients[output].add(&Lanes::from_fn(|at| error * units[at] * units[at]));
            let slope = |unit: f32| if unit < 1.0 { 2.0 * error * unit } else { 0.0 };
            let gradient = Lanes::from_fn(|at| slope(units[at]) * weights.0[at]);
            self.bias.gradients[0].add(&gradient);
            for &input in inputs {
                rows[input as usize].add(&gradient);
            }
        }
        self.rows.step(step);
        self.output.step(step);
        self.bias.step(Step { decay: 0.0, ..step });
    }
}
