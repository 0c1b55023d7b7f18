//! A trained network, in centipawns.

use super::{Chess, endings};
use crate::games::chess_family::{AccumulatorCache, Placement, Variant};
use crate::search::{Network, Score, Weights};

static WEIGHTS: Weights<Network> = Weights::new(include_bytes!("chess.weights"));
const BUCKETS: usize = 8;

#[inline(always)]
pub fn evaluate(position: &Chess, accumulators: &mut AccumulatorCache) -> Score {
    let board = &position.board;
    // It does not fade, or the hash table's older scores would look like progress.
    if let Some(worth) = endings::bishop_and_knight(board) {
        return Score::estimate(worth);
    }
    let worth =
        accumulators.score(WEIGHTS.get(), board, Chess::SIGHT, bucket(&board.pieces)).value();
    let worth = endings::adjusted(board, worth);
    // Fading toward the fifty-move draw makes the side that is ahead get on with it.
    Score::estimate(worth * (200 - i32::from(board.quiet_plies.min(100))) / 200)
}

#[inline(always)]
fn bucket(pieces: &Placement) -> u8 {
    (pieces.occupied().len().saturating_sub(1) as usize * BUCKETS / 32).min(BUCKETS - 1) as u8
}

#[cfg(feature = "train")]
pub mod training {
    use super::{BUCKETS, Chess, WEIGHTS, bucket};
    use crate::games::chess_family::learning::{learning, snapshot};
    use crate::search::Situation;
    use crate::search::learning::{Learnable, Learning, Snapshot};

    pub static LEARNING: Learning = learning::<Chess>(&WEIGHTS, BUCKETS);

    impl Learnable for Chess {
        fn snapshot(&self, situation: Situation) -> Option<Snapshot> {
            (situation == Situation::Free).then(|| snapshot(&self.board, bucket(self.pieces())))
        }
    }
}
