use super::position::{Ataxx, AtaxxMove, PLIES_WITHOUT_CLONE};
use super::squares::{jumps, neighbours, spread};
use crate::cpu;
use crate::games::grid::bits;
use crate::rules::MoveCode;
use crate::search::{Handicap, Score, Searchable, Situation, Tuning};

const STONE: i32 = 50;
/// The side to move is about to gain stones.
const TEMPO: i32 = 100;
/// For a stone that the enemy cannot get next to in one move.
const SHELTERED_STONE: i32 = 14;
/// For each stone that the best landing square would convert, for the side to move and the other.
const THREAT: (i32, i32) = (44, 12);

impl Ataxx {
    /// What `stones` can do to `prey` at once: how many they threaten, and the most in one move.
    #[inline(always)]
    fn menace(&self, stones: u64, prey: u64) -> (i32, i32) {
        let landings = spread(spread(stones)) & self.vacant & spread(prey);
        let mut most = 0;
        for square in bits(landings) {
            most = most.max((neighbours(square) & prey).count_ones());
        }
        ((spread(landings) & prey).count_ones() as i32, most as i32)
    }
}

impl Searchable for Ataxx {
    const TUNING: Tuning = Tuning {
        reverse_futility: Some(Score::new(90)),
        late_move_pruning: Some(3),
        singular: Some(Score::new(2)),
        ..Tuning::CAUTIOUS
    };
    const HANDICAPS: [Handicap; 4] = [
        Handicap::new(30, 260),
        Handicap::new(500, 90),
        Handicap::new(5_000, 35),
        Handicap::new(50_000, 12),
    ];
    const ROUTES: usize = 64 * 64;
    const ARRIVALS: usize = 2 * 64;

    #[inline]
    fn evaluate(&self) -> Score {
        cpu::accelerated(
            #[inline(always)]
            || {
                let lead = self.ours.count_ones() as i32 - self.theirs.count_ones() as i32;
                let (theirs_exposed, our_best) = self.menace(self.ours, self.theirs);
                let (ours_exposed, their_best) = self.menace(self.theirs, self.ours);
                let worth = TEMPO
                    + STONE * lead
                    + SHELTERED_STONE * (lead - ours_exposed + theirs_exposed)
                    + THREAT.0 * our_best
                    - THREAT.1 * their_best;
                // Fading toward the draw makes the side that is ahead clone.
                let horizon = 2 * i32::from(PLIES_WITHOUT_CLONE);
                Score::estimate(worth * (horizon - i32::from(self.plies_since_clone)) / horizon)
            },
        )
    }

    #[inline]
    fn situation(&self) -> Situation {
        if self.is_over() {
            Situation::Over
        } else if self.can_move(self.ours) {
            Situation::Free
        } else {
            Situation::Forced
        }
    }

    #[inline]
    fn is_legal(&self, mv: AtaxxMove) -> bool {
        if mv == AtaxxMove::PASS {
            return !self.can_move(self.ours);
        }
        let origins = if mv.is_jump() { jumps(mv.to) & 1 << mv.from } else { neighbours(mv.to) };
        self.vacant >> mv.to & 1 == 1 && origins & self.ours != 0
    }

    #[inline]
    fn promise(&self, mv: AtaxxMove) -> i32 {
        const PER_CONVERSION: i32 = 12_000;
        const PER_EXPOSED_NEIGHBOUR: i32 = 2_000;
        let gain = PER_CONVERSION * self.converted_by(mv).count_ones() as i32;
        if !mv.is_jump() {
            return gain + PER_CONVERSION;
        }
        gain - PER_EXPOSED_NEIGHBOUR * (neighbours(mv.from) & self.ours).count_ones() as i32
    }

    #[inline]
    fn route(&self, mv: AtaxxMove) -> usize {
        MoveCode::from(mv).0.into()
    }

    #[inline]
    fn arrival(&self, mv: AtaxxMove) -> usize {
        2 * usize::from(mv.to) + usize::from(mv.is_jump())
    }
}
