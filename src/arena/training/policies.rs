//! Learns which move a search will choose, as a softmax over sums of weights, by Adagrad.

use super::samples::Sample;
use crate::search::learning::{Learning, MoveFeatures};
use crate::search::network::POLICY_ONE;

/// More teach the few weights nothing further.
const MOST_SAMPLES: usize = 5_000_000;
/// Nearer a certain result than this, the choice of move says little.
const DECIDED: f32 = 0.06;
const RATE: f32 = 0.3;
/// It keeps the first step of a rare feature small.
const FIRST_VARIANCE: f32 = 0.5;
const NEGLIGIBLE_ERROR: f32 = 0.001;

/// One pass from nothing over shuffled samples, which is quick enough to need no checkpoint.
pub fn learn(learning: &Learning, samples: &[Sample]) -> Vec<i16> {
    let Some(choices) = &learning.choices else { return Vec::new() };
    let mut weights = vec![0.0; choices.features];
    let mut variances = vec![FIRST_VARIANCE; choices.features];
    let (mut moves, mut odds) = (Vec::new(), Vec::new());
    let open = samples.iter().filter(|it| (DECIDED..1.0 - DECIDED).contains(&it.target));
    for (sample, symmetry) in open.take(MOST_SAMPLES).zip((0..learning.symmetries).cycle()) {
        moves.clear();
        (choices.list)(&sample.snapshot, sample.played, symmetry, &mut moves);
        let odds_of = |mv: &MoveFeatures| mv.iter().map(|&it| weights[it]).sum::<f32>().exp();
        odds.clear();
        odds.extend(moves.iter().map(odds_of));
        let total: f32 = odds.iter().sum();
        for (index, (features, odds)) in moves.iter().zip(&odds).enumerate() {
            let error = odds / total - f32::from(index == 0);
            for &feature in features.iter().filter(|_| error.abs() > NEGLIGIBLE_ERROR) {
                variances[feature] += error * error;
                weights[feature] -= RATE * error / variances[feature].sqrt();
            }
        }
    }
    weights.iter().map(|weight| (weight * f32::from(POLICY_ONE)).round() as i16).collect()
}
