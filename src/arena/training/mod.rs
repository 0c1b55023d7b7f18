//! Learns a game's evaluation from its self-play data. `docs/training.md` has the method.

mod batch;
mod generation;
mod layer;
mod learner;
mod linear;
mod network;
mod policies;
mod samples;
#[cfg(test)]
mod tests;
mod units;
mod weights;

use std::path::{Path, PathBuf};
use std::time::Instant;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

pub use self::generation::{Generation, Stage};
use self::learner::Learner;
use self::samples::Samples;
pub use self::samples::Targets;
pub use self::weights::{loss_in, use_weights};
use crate::games::GameKind;
use crate::rules::{Refusal, hash_words, refuse};
use crate::search::Signals;
use crate::search::learning::Learning;
use crate::store::writing::write_atomically;

const SMALLEST_BATCH: usize = 2048;
const LARGEST_BATCH: usize = 8192;
/// A step is dear, so batches grow with the data as long as an epoch has this many.
const STEPS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Recipe {
    /// Start from nothing, rather than from the weights in use.
    pub is_fresh: bool,
    pub width: Option<usize>,
    pub epochs: usize,
    /// At the start. It falls evenly to nothing.
    pub rate: f32,
    pub decay: f32,
    pub targets: Targets,
}

pub struct Training<'a> {
    pub kind: &'static GameKind,
    pub files: &'a [PathBuf],
    pub out: &'a Path,
    pub recipe: &'a Recipe,
}

pub struct Epoch {
    /// 0 for the state before any training.
    pub number: usize,
    pub positions: usize,
    pub training_loss: f64,
    pub validation_loss: f64,
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    /// The recipe and the data, so that no other run takes it up.
    purpose: String,
    epochs_done: usize,
    learner: Learner,
}

pub fn learning_of(kind: &GameKind) -> Result<&'static Learning, Refusal> {
    match kind.learning {
        Some(learning) => Ok(learning),
        None => refuse!("{} has no trained evaluation", kind.rulebook.title),
    }
}

impl Training<'_> {
    /// Writes the weights, and says so, unless `signals` stops it first. A run that is stopped or
    /// killed goes on from its last whole epoch, to the same weights.
    pub fn run(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(&Epoch),
    ) -> Result<bool, Refusal> {
        let (learning, recipe) = (learning_of(self.kind)?, self.recipe);
        let Samples { mut training, validation } =
            Samples::read(self.kind.rulebook.name, learning, self.files, recipe.targets)?;
        let path = self.out.with_added_extension("checkpoint");
        let mut state = self.resumed(learning, &path, training.len())?;
        let batch = (training.len() / STEPS).clamp(SMALLEST_BATCH, LARGEST_BATCH);
        for number in 0..=recipe.epochs {
            let mut rng = rand_pcg::Pcg64::seed_from_u64(hash_words([number as u64]));
            let started = Instant::now();
            training.shuffle(&mut rng);
            if number > state.epochs_done {
                let batches = training.len().div_ceil(batch) as f32;
                for (index, batch) in training.chunks(batch).enumerate() {
                    let done =
                        ((number - 1) as f32 + index as f32 / batches) / recipe.epochs as f32;
                    state.learner.learn(
                        learning,
                        batch,
                        recipe.rate * (1.0 - done),
                        recipe.decay,
                        &mut rng,
                    );
                    if signals.is_stopped() {
                        return Ok(false);
                    }
                }
                state.epochs_done = number;
                write(&path, postcard::to_stdvec(&state))?;
            }
            if number == state.epochs_done {
                let seen = &training[..validation.len().min(training.len())];
                progress(&Epoch {
                    number,
                    positions: training.len(),
                    seconds: started.elapsed().as_secs_f64(),
                    training_loss: state.learner.loss(learning, seen),
                    validation_loss: state.learner.loss(learning, &validation),
                });
            }
        }
        let policies = policies::learn(learning, &training);
        write(self.out, state.learner.weights_file(learning, policies))?;
        let _ = std::fs::remove_file(path);
        Ok(true)
    }

    fn resumed(
        &self,
        learning: &Learning,
        path: &Path,
        positions: usize,
    ) -> Result<Checkpoint, Refusal> {
        let purpose =
            format!("{} {:?} {:?} {positions}", self.kind.rulebook.name, self.files, self.recipe);
        let Ok(bytes) = std::fs::read(path) else {
            let learner =
                Learner::new(learning, self.recipe, &mut rand_pcg::Pcg64::seed_from_u64(0))?;
            return Ok(Checkpoint { purpose, epochs_done: 0, learner });
        };
        match postcard::from_bytes::<Checkpoint>(&bytes) {
            Ok(checkpoint) if checkpoint.purpose == purpose => Ok(checkpoint),
            _ => refuse!(
                "{} is of a run with other data or options: repeat that run, or remove it",
                path.display()
            ),
        }
    }
}

fn write(path: &Path, encoded: postcard::Result<Vec<u8>>) -> Result<(), Refusal> {
    let write = || match encoded {
        Ok(bytes) => write_atomically(path, bytes).map_err(Refusal::from),
        Err(error) => refuse!("{error}"),
    };
    write().map_err(|fault| fault.within(format_args!("cannot write {}", path.display())))
}
