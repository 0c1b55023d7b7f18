//! Either kind of model, as the trainer drives it, and its file of weights.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::Recipe;
use super::linear::LinearLearner;
use super::network::NetworkLearner;
use super::samples::Sample;
use crate::cpu;
use crate::rules::{Refusal, refuse};
use crate::search::learning::{Inputs, Learning, Model};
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
        batch: &[Sample],
        rate: f32,
        decay: f32,
        rng: &mut impl Rng,
    ) {
        let mut inputs = Inputs::default();
        cpu::accelerated(
            #[inline(always)]
            || {
                for Sample { snapshot, target, .. } in batch {
                    inputs.iter_mut().for_each(|side| side.clear());
                    (learning.expand)(
                        snapshot,
                        rng.random::<u8>() % learning.symmetries,
                        &mut inputs,
                    );
                    let bucket = snapshot.bucket.into();
                    let error = self.predict(&inputs, bucket) - target;
                    match self {
                        Learner::Network(network) => network.correct(&inputs, bucket, error),
                        Learner::Linear(linear) => linear.correct(&inputs, bucket, error, rate),
                    }
                }
                if let Learner::Network(network) = self {
                    network.end_batch(rate, decay);
                }
            },
        );
    }

    /// The root of the mean squared error: in winning chances, or in the margin's unit.
    pub fn loss(&mut self, learning: &Learning, samples: &[Sample]) -> f64 {
        let mut squares = 0.0;
        cpu::accelerated(
            #[inline(always)]
            || {
                for Sample { snapshot, target, .. } in samples {
                    let mut inputs = Inputs::default();
                    (learning.expand)(snapshot, 0, &mut inputs);
                    squares +=
                        f64::from(self.predict(&inputs, snapshot.bucket.into()) - target).powi(2);
                }
            },
        );
        (squares / samples.len() as f64).sqrt()
    }

    #[inline(always)]
    pub fn predict(&mut self, inputs: &Inputs, bucket: usize) -> f32 {
        match self {
            Learner::Network(network) => network.predict(inputs, bucket),
            Learner::Linear(linear) => linear.predict(inputs, bucket),
        }
    }

    /// The quantised weights, as the program embeds them.
    pub fn weights_file(
        &self,
        learning: &Learning,
        promises: Vec<i16>,
    ) -> postcard::Result<Vec<u8>> {
        match self {
            Learner::Network(network) => {
                postcard::to_stdvec(&network.quantised(learning, promises))
            }
            Learner::Linear(linear) => postcard::to_stdvec(&linear.quantised(learning)),
        }
    }
}
