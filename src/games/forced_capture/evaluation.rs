//! A trained network for each game.

use super::position::ForcedCapture;
use crate::games::chess_family::{AccumulatorCache, Variant};
use crate::search::{Network, Score, Situation, Weights};

static ANTICHESS_WEIGHTS: Weights<Network> = Weights::new(include_bytes!("antichess.weights"));
static LOSERS_WEIGHTS: Weights<Network> = Weights::new(include_bytes!("losers.weights"));
const STAGES: u32 = 4;

impl<const ROYAL: bool> ForcedCapture<ROYAL> {
    #[inline]
    pub(super) fn estimate(
        &self,
        situation: Situation,
        accumulators: &mut AccumulatorCache,
    ) -> Score {
        let weights = if ROYAL { &LOSERS_WEIGHTS } else { &ANTICHESS_WEIGHTS };
        accumulators.score(weights.get(), &self.0, Self::SIGHT, self.bucket(situation))
    }

    /// By the number of pieces, and by whether the side to move has to capture.
    #[inline(always)]
    fn bucket(&self, situation: Situation) -> u8 {
        let stage =
            (self.0.pieces.occupied().len().saturating_sub(1) * STAGES / 32).min(STAGES - 1);
        2 * stage as u8 + u8::from(situation == Situation::Forced)
    }
}

#[cfg(feature = "train")]
pub mod training {
    use super::{ANTICHESS_WEIGHTS, ForcedCapture, LOSERS_WEIGHTS, STAGES};
    use crate::games::chess_family::learning::{learning, snapshot};
    use crate::search::Situation;
    use crate::search::learning::{Learnable, Learning, Snapshot};

    const BUCKETS: usize = 2 * STAGES as usize;
    pub static ANTICHESS: Learning = learning::<ForcedCapture<false>>(&ANTICHESS_WEIGHTS, BUCKETS);
    pub static LOSERS: Learning = learning::<ForcedCapture<true>>(&LOSERS_WEIGHTS, BUCKETS);

    impl<const ROYAL: bool> Learnable for ForcedCapture<ROYAL> {
        fn snapshot(&self, situation: Situation) -> Option<Snapshot> {
            (situation != Situation::Check).then(|| snapshot(&self.0, self.bucket(situation)))
        }
    }
}
