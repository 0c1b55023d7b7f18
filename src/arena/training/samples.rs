//! Self-play games as positions, each with the value that it should be given.

use std::fs::File;
use std::path::PathBuf;

use crate::arena::selfplay::{ScoredGame, scan};
use crate::rules::{MoveCode, Refusal, Side, hash_words, refuse};
use crate::search::Score;
use crate::search::learning::{Learning, Model, Snapshot};

/// One game in this many is kept back, to show what has been learnt rather than memorised.
const HELD_OUT: u64 = 32;

#[derive(Clone, Copy)]
pub struct Sample {
    pub snapshot: Snapshot,
    pub played: MoveCode,
    /// For the side to move: its winning chances for a network, and otherwise its margin.
    pub target: f32,
}

#[derive(Default)]
pub struct Samples {
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
}

/// How a position's target is mixed from what was found out about it.
#[derive(Clone, Copy, Debug)]
pub struct Targets {
    /// The share that comes from the next position's target rather than its own search. Later
    /// searches see further, and are less noisy than the result.
    pub hindsight: f32,
    /// The share that comes from the result.
    pub result: f32,
}

impl Samples {
    pub fn read(
        game: &str,
        learning: &Learning,
        files: &[PathBuf],
        targets: Targets,
    ) -> Result<Samples, Refusal> {
        let mut samples = Samples::default();
        for path in files {
            let file = File::open(path).map_err(Refusal::from_io);
            let read = file.and_then(|mut file| {
                scan(&mut file, game, |it| samples.add(learning, &it, targets))
            });
            read.map_err(|fault| fault.within(path.display()))?;
        }
        if samples.training.is_empty() || samples.validation.is_empty() {
            refuse!("there are too few games to train on");
        }
        Ok(samples)
    }

    fn add(&mut self, learning: &Learning, game: &ScoredGame, mix: Targets) -> Result<(), Refusal> {
        let (moves, scores): (Vec<_>, Vec<_>) = game.moves.iter().copied().unzip();
        let replayed = (learning.replay)(&game.start, &moves)?;
        let Some(&(last_mover, _)) = replayed.last() else { return Ok(()) };
        let targets = targets_of(learning, &scores, last_mover, game.winner, mix);
        let is_held_out = hash_words([game.number]).is_multiple_of(HELD_OUT);
        let set = if is_held_out { &mut self.validation } else { &mut self.training };
        for (((_, snapshot), played), target) in replayed.into_iter().zip(moves).zip(targets) {
            set.extend(snapshot.map(|snapshot| Sample { snapshot, played, target }));
        }
        Ok(())
    }
}

/// Works backward from the end of a game in which the sides take turns.
fn targets_of(
    learning: &Learning,
    scores: &[Score],
    last_mover: Side,
    winner: Option<Side>,
    mix: Targets,
) -> Vec<f32> {
    // Zero is even on both scales, so that the other side's value is the negative.
    let is_margin = matches!(learning.model, Model::Linear(_));
    let value = |score: Score| match score.hundredths() as f32 {
        margin if is_margin => margin / 100.0,
        score => (score / (2 * learning.odds_scale) as f32).tanh(),
    };
    let mut result = match (scores.last(), winner) {
        (Some(&last), _) if is_margin => value(last),
        (_, Some(side)) => {
            if side == last_mover {
                1.0
            } else {
                -1.0
            }
        }
        (_, None) => 0.0,
    };
    let (mut later, mut targets) = (result, vec![0.0; scores.len()]);
    for (target, &score) in targets.iter_mut().zip(scores).rev() {
        let hindsight = if score.is_proven() { 0.0 } else { mix.hindsight };
        let backed_up = hindsight * later + (1.0 - hindsight) * value(score);
        let mixed = mix.result * result + (1.0 - mix.result) * backed_up;
        *target = if is_margin { mixed } else { (mixed + 1.0) / 2.0 };
        (later, result) = (-backed_up, -result);
    }
    targets
}
