//! A [`Network`] in floating point, learning winning chances.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::layer::{Lanes, Layer, Step};
use crate::search::Network;
use crate::search::learning::{Inputs, Learning};
use crate::search::network::{Block, HIDDEN_ONE, LANES, MAX_WIDTH, OUTPUT_ONE};

/// What keeps a quantised output weight within ±127.
const OUTPUT_LIMIT: f32 = 127.0 / OUTPUT_ONE as f32;
/// Even with every input on at once, a quantised sum stays within 16 bits.
const INPUT_LIMIT: f32 = 1.3;
const FIRST_INPUT_WEIGHTS: f32 = 0.03;
const FIRST_OUTPUT_WEIGHTS: f32 = 0.1;
/// A new unit starts partly on, so that it has a gradient.
const FIRST_BIAS: f32 = 0.2;

type Hidden = [[Lanes; MAX_WIDTH / LANES]; 2];

#[derive(Serialize, Deserialize)]
pub struct NetworkLearner {
    blocks: usize,
    sides: usize,
    rows: Layer,
    bias: Layer,
    output: Layer,
    /// A lane for each bucket.
    output_bias: Layer,
    steps: i32,
    /// The clipped units of the position in hand.
    #[serde(skip)]
    hidden: Box<Hidden>,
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
        let (blocks, known) = (width / LANES, start.map_or(0, |start| start.blocks));
        let mut widened =
            |rows: usize, old: Option<&Vec<Block>>, one: i16, (mean, spread): (f32, f32)| {
                let block = |index: usize| match old.filter(|_| index % blocks < known) {
                    Some(old) => {
                        let weights = old[index / blocks * known + index % blocks].0;
                        Lanes(weights.map(|weight| f32::from(weight) / f32::from(one)))
                    }
                    None => Lanes::from_fn(|_| mean + spread * rng.random_range(-1.0..1.0)),
                };
                (0..rows * blocks).map(block).collect::<Vec<Lanes>>()
            };
        // New units must not drown what the old ones know.
        let fresh_output =
            if start.is_some() { FIRST_OUTPUT_WEIGHTS / 4.0 } else { FIRST_OUTPUT_WEIGHTS };
        let rows = widened(
            learning.inputs,
            start.map(|it| &it.rows),
            HIDDEN_ONE,
            (0.0, FIRST_INPUT_WEIGHTS),
        );
        let bias = widened(1, start.map(|it| &it.bias), HIDDEN_ONE, (FIRST_BIAS, 0.0));
        let output = widened(
            learning.buckets * sides,
            start.map(|it| &it.output),
            OUTPUT_ONE,
            (0.0, fresh_output),
        );
        let output_bias = Lanes::from_fn(|bucket| {
            let known = start.and_then(|start| start.output_bias.get(bucket));
            known.map_or(0.0, |&bias| bias as f32 / f32::from(HIDDEN_ONE * OUTPUT_ONE))
        });
        NetworkLearner {
            blocks,
            sides,
            rows: Layer::new(rows, blocks, INPUT_LIMIT, kin),
            bias: Layer::new(bias, blocks, INPUT_LIMIT, |_| Vec::new()),
            output: Layer::new(output, blocks, OUTPUT_LIMIT, |row| vec![row % sides]),
            output_bias: Layer::new(vec![output_bias], 1, f32::MAX, |_| Vec::new()),
            steps: 0,
            hidden: Box::default(),
        }
    }

    /// The winning chances of the side to move.
    #[inline(always)]
    pub fn predict(&mut self, inputs: &Inputs, bucket: usize) -> f32 {
        let mut total = Lanes::default();
        for (side, inputs) in inputs.iter().enumerate().take(self.sides) {
            for block in 0..self.blocks {
                let mut sum = self.bias.weights[block];
                for &input in inputs {
                    sum.add(&self.rows.weights[input as usize * self.blocks + block]);
                }
                let units = Lanes(sum.0.map(|sum| sum.clamp(0.0, 1.0)));
                let weights =
                    &self.output.weights[(bucket * self.sides + side) * self.blocks + block];
                total.add(&Lanes::from_fn(|at| units.0[at] * units.0[at] * weights.0[at]));
                self.hidden[side][block] = units;
            }
        }
        let log_odds = total.0.iter().sum::<f32>() + self.output_bias.weights[0].0[bucket];
        1.0 / (1.0 + (-log_odds).exp())
    }

    /// Adds the gradient of the cross-entropy, for the position that was just predicted.
    #[inline(always)]
    pub fn correct(&mut self, inputs: &Inputs, bucket: usize, error: f32) {
        self.output_bias.gradients[0].0[bucket] += error;
        for (side, inputs) in inputs.iter().enumerate().take(self.sides) {
            for block in 0..self.blocks {
                let index = (bucket * self.sides + side) * self.blocks + block;
                let (units, weights) = (self.hidden[side][block], self.output.weights[index]);
                self.output.gradients[index].add(&Lanes(units.0.map(|unit| error * unit * unit)));
                let slopes = units.0.map(|unit| if unit < 1.0 { 2.0 * error * unit } else { 0.0 });
                let gradient = Lanes::from_fn(|at| slopes[at] * weights.0[at]);
                self.bias.gradients[block].add(&gradient);
                for &input in inputs {
                    self.rows.gradients[input as usize * self.blocks + block].add(&gradient);
                }
            }
        }
    }

    #[inline(always)]
    pub fn end_batch(&mut self, rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let step = Step { rate, decay, count: self.steps };
        self.rows.step(step);
        self.output.step(step);
        self.bias.step(Step { decay: 0.0, ..step });
        self.output_bias.step(Step { decay: 0.0, ..step });
    }

    pub fn quantised(&self, learning: &Learning, promises: Vec<i16>) -> Network {
        let rounded = |layer: &Layer, one: i16| {
            let block =
                |lanes: &Lanes| Block(lanes.0.map(|it| (it * f32::from(one)).round() as i16));
            layer.weights.iter().map(block).collect()
        };
        let biases = self.output_bias.weights[0].0.iter().take(learning.buckets);
        Network {
            blocks: self.blocks,
            odds_scale: learning.odds_scale,
            bias: rounded(&self.bias, HIDDEN_ONE),
            rows: rounded(&self.rows, HIDDEN_ONE),
            output: rounded(&self.output, OUTPUT_ONE),
            output_bias: biases
                .map(|it| (it * f32::from(HIDDEN_ONE * OUTPUT_ONE)).round() as i32)
                .collect(),
            promises,
        }
    }
}
