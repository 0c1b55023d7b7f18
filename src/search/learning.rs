//! What a game tells the trainer.

use arrayvec::ArrayVec;

use super::{MOST_ON, Network, Searchable, Situation, Weights};
use crate::rules::{MoveCode, Notation, Refusal, Setup, Side, refuse};

/// All that an evaluation reads of a position, in a form that only its own game understands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Snapshot {
    pub boards: [u64; 5],
    /// Which output of a network, or which stage's weights, the position uses.
    pub bucket: u8,
}

/// The inputs that are on, as the mover sees the board and then, if the model asks, as the other.
pub type Inputs = [ArrayVec<u32, MOST_ON>; 2];

/// The shape of a game's evaluation, and how positions feed it.
pub struct Learning {
    pub model: Model,
    pub inputs: usize,
    pub buckets: usize,
    /// How many ways of turning the board leave its worth the same.
    pub symmetries: u8,
    pub odds_scale: i32,
    pub replay: Replay,
    /// Adds the inputs of a snapshot, turned by one of the symmetries.
    pub expand: fn(&Snapshot, u8, &mut Inputs),
    /// Only for a game that learns which moves to try first.
    pub choices: Option<Choices>,
}

/// How moves feed [`Network::policies`].
pub struct Choices {
    pub features: usize,
    /// Adds the features of each move of a snapshot, turned by one of the symmetries. The given
    /// move's come first.
    pub list: fn(&Snapshot, MoveCode, u8, &mut Vec<MoveFeatures>),
}

pub type MoveFeatures = [usize; 3];

type Replay = fn(&Setup, &[MoveCode]) -> Result<Replayed, Refusal>;
/// For each move, who made it, and the position before it if that was calm enough to evaluate.
type Replayed = Vec<(Side, Option<Snapshot>)>;

pub enum Model {
    /// Learns the odds of winning.
    Network {
        weights: &'static Weights<Network>,
        sides: usize,
        /// The groups that an input belongs to. A group learns what its members have in common,
        /// which takes far less data than learning each alone.
        kin: fn(usize) -> Vec<usize>,
    },
    /// Learns the final margin, as a sum of one weight for each input, in a table for each bucket.
    Linear(&'static Weights<Vec<i16>>),
}

pub trait Learnable: Searchable + Notation {
    /// Nothing if a position in this situation is never evaluated.
    fn snapshot(&self, situation: Situation) -> Option<Snapshot>;

    fn replay(start: &Setup, moves: &[MoveCode]) -> Result<Replayed, Refusal> {
        let mut position = Self::from_setup(start)?;
        let step = |&code: &MoveCode| {
            let (mv, situation) = (code.into(), position.situation());
            if situation == Situation::Over || !position.is_legal(mv) {
                refuse!("it holds an illegal move");
            }
            let snapshot = position.snapshot(situation).filter(|_| !position.is_noisy(mv));
            let mover = position.turn();
            position = position.after(mv);
            Ok((mover, snapshot))
        };
        moves.iter().map(step).collect()
    }
}
