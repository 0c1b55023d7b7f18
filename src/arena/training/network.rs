//! A [`Network`] in floating point, learning winning chances.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::layer::{LANES, Lanes, Layer, Step};
use super::units::Units;
use crate::search::Network;
use crate::search::learning::Learning;
use crate::search::network::{self, Block, HIDDEN_ONE, OUTPUT_ONE};

/// What keeps a quantised output weight within ±127.
const OUTPUT_LIMIT: f32 = 127.0 / OUTPUT_ONE as f32;
/// With 96 inputs on, which is more than play ever has, a quantised sum stays within 16 bits.
const INPUT_LIMIT: f32 = 1.3;
const FIRST_INPUT_WEIGHTS: f32 = 0.03;
const FIRST_OUTPUT_WEIGHTS: f32 = 0.1;
/// A new unit starts partly on, so that it has a gradient.
const FIRST_BIAS: f32 = 0.2;

#[derive(Serialize, Deserialize)]
pub struct NetworkLearner {
    pub sides: usize,
    groups: Vec<Units>,
    /// A lane for each bucket.
    output_bias: Layer,
    steps: i32,
}

impl NetworkLearner {
    /// Takes over the units of `start`, which is no wider, and adds new ones up to `width`.
    pub fn new(
        learning: &Learning,
        (sides, kin): (usize, fn(usize) -> Vec<usize>),
        width: usize,
        start: Option<&Network>,
        rng: &mut impl Rng,
    ) -> NetworkLearner {
        // New units must not drown what the old ones know.
        let fresh_output =
            if start.is_some() { FIRST_OUTPUT_WEIGHTS / 4.0 } else { FIRST_OUTPUT_WEIGHTS };
        let mut random = |rows: usize, spread: f32| -> Vec<Lanes> {
            (0..rows).map(|_| Lanes::from_fn(|_| spread * rng.random_range(-1.0..1.0))).collect()
        };
        let known = start.map_or(0, |start| start.blocks * network::LANES / LANES);
        let exact = |layer: &[Block], one: i16, group: usize| {
            let groups = layer.iter().flat_map(|block| block.0.as_chunks::<LANES>().0);
            let rows = groups.skip(group).step_by(known);
            rows.map(|row| Lanes(row.map(|it| f32::from(it) / f32::from(one)))).collect()
        };
        let units = |group: usize| {
            let [rows, bias, output] = match start.filter(|_| group < known) {
                Some(start) => [
                    exact(&start.rows, HIDDEN_ONE, group),
                    exact(&start.bias, HIDDEN_ONE, group),
                    exact(&start.output, OUTPUT_ONE, group),
                ],
                None => [
                    random(learning.inputs, FIRST_INPUT_WEIGHTS),
                    vec![Lanes([FIRST_BIAS; LANES])],
                    random(learning.buckets * sides, fresh_output),
                ],
            };
            Units::new(
                Layer::new(rows, INPUT_LIMIT, kin),
                Layer::new(bias, INPUT_LIMIT, |_| Vec::new()),
                Layer::new(output, OUTPUT_LIMIT, |row| vec![row % sides]),
            )
        };
        let output_bias = Lanes::from_fn(|bucket| {
            let known = start.and_then(|start| start.output_bias.get(bucket));
            known.map_or(0.0, |&bias| bias as f32 / f32::from(HIDDEN_ONE * OUTPUT_ONE))
        });
        NetworkLearner {
            sides,
            groups: (0..width / LANES).map(units).collect(),
            output_bias: Layer::new(vec![output_bias], f32::MAX, |_| Vec::new()),
            steps: 0,
        }
    }

    /// The winning chances of the side to move, in each position.
    #[inline(always)]
    pub fn predict(&mut self, batch: &Batch) -> Vec<f32> {
        let biases = &self.output_bias.weights[0].0;
        let mut log_odds: Vec<f32> = batch.buckets().map(|bucket| biases[bucket]).collect();
        for units in &mut self.groups {
            units.forward(batch, &mut log_odds);
        }
        log_odds.into_iter().map(|it| 1.0 / (1.0 + (-it).exp())).collect()
    }

    /// Learns from the errors of the batch that was just predicted.
    #[inline(always)]
    pub fn correct(&mut self, batch: &Batch, errors: &[f32], rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let step = Step { rate, decay, count: self.steps };
        // The last group to go forward is still in the cache.
        for units in self.groups.iter_mut().rev() {
            units.backward(batch, errors, step);
        }
        for (bucket, error) in batch.buckets().zip(errors) {
            self.output_bias.gradients[0].0[bucket] += error;
        }
        self.output_bias.step(Step { decay: 0.0, ..step });
    }

    pub fn quantised(&self, learning: &Learning, policies: Vec<i16>) -> Network {
        let rounded = |layer: fn(&Units) -> &Layer, one: i16| {
            let row =
                |row: usize| self.groups.iter().flat_map(move |units| layer(units).weights[row].0);
            let weights = (0..layer(&self.groups[0]).weights.len()).flat_map(row);
            let weights: Vec<i16> =
                weights.map(|it| (it * f32::from(one)).round() as i16).collect();
            weights.as_chunks().0.iter().copied().map(Block).collect()
        };
        let biases = self.output_bias.weights[0].0.iter().take(learning.buckets);
        Network {
            blocks: self.groups.len() * LANES / network::LANES,
            odds_scale: learning.odds_scale,
            bias: rounded(|units| &units.bias, HIDDEN_ONE),
            rows: rounded(|units| &units.rows, HIDDEN_ONE),
            output: rounded(|units| &units.output, OUTPUT_ONE),
            output_bias: biases
                .map(|it| (it * f32::from(HIDDEN_ONE * OUTPUT_ONE)).round() as i32)
                .collect(),
            policies,
        }
    }
}
