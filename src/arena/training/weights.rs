//! Weights from a file, in place of the embedded ones.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::learning_of;
use crate::games::GameKind;
use crate::rules::{Refusal, refuse};
use crate::search::Network;
use crate::search::learning::{Learning, Model};
use crate::search::network::{LANES, MAX_WIDTH};

fn decoded<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|it| it.0)
}

/// What puts them to use, and says whether it could, if the bytes are weights for this model.
fn fitting(learning: &Learning, bytes: &[u8]) -> Option<Box<dyn FnOnce() -> bool>> {
    let Learning { inputs, buckets, .. } = *learning;
    Some(match learning.model {
        Model::Linear(weights) => {
            let found = decoded(bytes).filter(|it: &Vec<i16>| it.len() == inputs * buckets)?;
            Box::new(move || weights.replace(found))
        }
        Model::Network { weights, sides, .. } => {
            let found = decoded(bytes).filter(|it: &Network| {
                let lengths = [it.bias.len(), it.rows.len(), it.output.len()];
                (1..=MAX_WIDTH / LANES).contains(&it.blocks)
                    && lengths == [1, inputs, buckets * sides].map(|rows| rows * it.blocks)
                    && it.output_bias.len() == buckets
                    && it.policies.len() == learning.choices.as_ref().map_or(0, |it| it.features)
            })?;
            Box::new(move || weights.replace(found))
        }
    })
}

/// Has this process play a game with the weights in a file rather than the embedded ones.
pub fn use_weights(kind: &GameKind, path: &Path) -> Result<(), Refusal> {
    let (learning, bytes) = (learning_of(kind)?, std::fs::read(path));
    let bytes = bytes.map_err(|error| Refusal::from_io(error).within(path.display()))?;
    match fitting(learning, &bytes).map(|adopt| adopt()) {
        Some(true) => Ok(()),
        Some(false) => refuse!("other weights are already in use"),
        None => refuse!("{} does not hold weights for {}", path.display(), kind.rulebook.name),
    }
}

/// What a file holds, unless that is the weights of an earlier run.
pub fn loss_in(learning: &Learning, path: &Path) -> Result<Option<String>, Refusal> {
    let bytes = std::fs::read(path).map_err(Refusal::from_io)?;
    Ok(fitting(learning, &bytes).is_none().then(|| "no weights for this game".to_owned()))
}
