//! What the search needs to know of Ataxx.

use super::position::{Ataxx, AtaxxMove};
use super::squares::{jumps, neighbours};
use super::{evaluation, policy};
use crate::cpu;
use crate::rules::MoveCode;
use crate::search::{
    Accumulator, Handicap, Ladder, Salience, Score, Searchable, Situation, Tuning,
};

impl Searchable for Ataxx {
    type Scratch = Accumulator;

    const TUNING: Tuning = Tuning {
        aspiration: Some(Score::new(25)),
        reverse_futility: Some(Score::new(56)),
        futility: Some(Score::new(84)),
        late_move_pruning: Some(4),
        policy_reach: Some(38_000),
        killers: false,
        reductions: 78,
        singular: Some(Score::new(2)),
        ..Tuning::CAUTIOUS
    };
    const ODDS_SCALE: i32 = 250;
    const HANDICAPS: [Handicap; 4] = [
        Handicap::new(30, 260),
        Handicap::new(500, 90),
        Handicap::new(5_000, 35),
        Handicap::new(50_000, 12),
    ];
    const LADDER: Ladder = Ladder {
        rungs: [400, 730, 920, 1180, 1490, 1750, 2030, 2240, 2760, 3380],
        levels: [870, 1670, 2280, 2880, 3580],
    };
    const ROUTES: usize = 64 * 64;
    const ARRIVALS: usize = 2 * 64;

    fn salience(&self, mv: AtaxxMove, _: Option<AtaxxMove>) -> Salience {
        if mv == AtaxxMove::PASS {
            return Salience::OBVIOUS;
        }
        let turned = (neighbours(mv.to) & self.theirs).count_ones() as i32;
        Salience::of([(true, 10 * turned), (mv.is_jump(), -30)])
    }

    #[inline]
    fn evaluate(&self, _: Situation, sums: &mut Accumulator) -> Score {
        evaluation::evaluate(self, sums)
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
    fn policy(&self, mv: AtaxxMove) -> i32 {
        policy::of(self, mv)
    }

    #[inline]
    fn for_each_promising(&self, reach: i32, visit: impl FnMut(AtaxxMove, i32)) {
        cpu::accelerated(
            #[inline(always)]
            || policy::for_each_within(self, reach, visit),
        );
    }

    /// Only a clone brings the end nearer.
    fn moves_to_plan_for(&self) -> u32 {
        12 + self.vacant.count_ones() / 2
    }

    #[inline]
    fn route(&self, mv: AtaxxMove, _: u64) -> usize {
        MoveCode::from(mv).0.into()
    }

    #[inline]
    fn arrival(&self, mv: AtaxxMove) -> usize {
        2 * usize::from(mv.to) + usize::from(mv.is_jump())
    }
}
