use super::evaluation;
use super::position::{Ataxx, AtaxxMove};
use super::squares::{jumps, neighbours};
use crate::rules::MoveCode;
use crate::search::{Handicap, Score, Searchable, Situation, Sums, Tuning};

impl Searchable for Ataxx {
    type Scratch = Sums;

    const TUNING: Tuning = Tuning {
        reverse_futility: Some(Score::new(90)),
        late_move_pruning: Some(6),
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
    const ROUTES: usize = 64 * 64;
    const ARRIVALS: usize = 2 * 64;

    #[inline]
    fn evaluate(&self, _: Situation, sums: &mut Sums) -> Score {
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
