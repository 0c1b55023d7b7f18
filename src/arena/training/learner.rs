//! Either kind of model, as the trainer drives it, and its file of weights.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::linear::LinearLearner;
use super::network::NetworkLearner;
use super::samples::Sample;
use super::{LARGEST_BATCH, Recipe};
use crate::cpu;
use crate::rules::{Refusal, refuse};
use crate::search::learning::{Learning, Model};
use crate::search::network::{LANES, MAX_WIDTH};

/// The width of a network that starts from nothing, unless another is asked for.
const FIRST_WIDTH: usize = 64;

#[derive(Serialize, Deserialize)]
pub enum Learner {
    Network(Box<NetworkLearner>),
    Linear(Box<LinearLearner>),
}

impl Learner {
    pub fn new(
        learning: &Learning,
        recipe: &Recipe,
        rng: &mut impl Rng,
    ) -> Result<Learner, Refusal> {
        Ok(match learning.model {
            Model::Linear(weights) => {
                let start = (!recipe.is_fresh).then(|| weights.get());
                Learner::Linear(Box::new(LinearLearner::new(learning, start)))
            }
            Model::Network { weights, sides, kin } => {
                let start = (!recipe.is_fresh).then(|| weights.get());
                let least = start.map(|start| start.blocks * LANES);
                let width = recipe.width.or(least).unwrap_or(FIRST_WIDTH);
                let least = least.unwrap_or(LANES);
                if !width.is_multiple_of(LANES) || !(least..=MAX_WIDTH).contains(&width) {
                    refuse!("the width is a multiple of {LANES}, from {least} to {MAX_WIDTH}");
                }
                Learner::Network(Box::new(NetworkLearner::new(
                    learning,
                    (sides, kin),
                    width,
                    start,
                    rng,
                )))
            }
        })
    }

    /// Learns from a batch, each position turned at random.
    pub fn learn(
        &mut self,
        learning: &Learning,
        samples: &[Sample],
        rate: f32,
        decay: f32,
        rng: &mut impl Rng,
    ) {
        let turned =
            samples.iter().map(|it| (&it.snapshot, rng.random::<u8>() % learning.symmetries));
        cpu::accelerated(
            #[inline(always)]
            || match self {
                Learner::Network(network) => {
                    let batch = Batch::new(learning, network.sides, turned);
                    let mut errors = network.predict(&batch);
                    errors.iter_mut().zip(samples).for_each(|(error, it)| *error -= it.target);
                    network.correct(&batch, &errors, rate, decay);
                }
                Learner::Linear(linear) => {
                    for (position, stage, inputs) in Batch::new(learning, 1, turned).views() {
                        let error = linear.predict(inputs, stage) - samples[position].target;
                        linear.correct(inputs, stage, error, rate);
                    }
                }
            },
        );
    }

    /// The root of the mean squared error: in winning chances, or in the margin's unit.
    pub fn loss(&mut self, learning: &Learning, samples: &[Sample]) -> f64 {
        let predictions =
            samples.chunks(LARGEST_BATCH).flat_map(|batch| self.predict(learning, batch));
        let errors = predictions.zip(samples).map(|(predicted, it)| predicted - it.target);
        (errors.map(|error| f64::from(error).powi(2)).sum::<f64>() / samples.len() as f64).sqrt()
    }

    pub fn predict(&mut self, learning: &Learning, samples: &[Sample]) -> Vec<f32> {
        let unturned = samples.iter().map(|it| (&it.snapshot, 0));
        cpu::accelerated(
            #[inline(always)]
            || match self {
                Learner::Network(network) => {
                    network.predict(&Batch::new(learning, network.sides, unturned))
                }
                Learner::Linear(linear) => {
                    let batch = Batch::new(learning, 1, unturned);
                    batch.views().map(|(_, stage, inputs)| linear.predict(inputs, stage)).collect()
                }
            },
        )
    }

    /// The quantised weights, as the program embeds them.
    pub fn weights_file(
        &self,
        learning: &Learning,
        policies: Vec<i16>,
    ) -> postcard::Result<Vec<u8>> {
        match self {
            Learner::Network(network) => {
                postcard::to_stdvec(&network.quantised(learning, policies))
            }
            Learner::Linear(linear) => postcard::to_stdvec(&linear.quantised(learning)),
        }
    }
}
