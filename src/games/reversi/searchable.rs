//! What the search needs to know of Reversi.

use super::lines::{CORNERS, around};
use super::position::{Reversi, ReversiMove};
use super::{evaluation, solver};
use crate::cpu;
use crate::rules::Position;
use crate::search::{Handicap, Ladder, Salience, Score, Searchable, Situation, Solver, Tuning};

impl Searchable for Reversi {
    type Scratch = ();

    const TUNING: Tuning = Tuning {
        aspiration: Some(Score::new(70)),
        reverse_futility: Some(Score::new(150)),
        prob_cut: Some(Score::new(200)),
        ..Tuning::CAUTIOUS
    };
    const ODDS_SCALE: i32 = 500;
    const SOLVER: Option<Solver<Reversi>> = Some(solver::SOLVER);
    const HANDICAPS: [Handicap; 4] = [
        Handicap::new(5, 3_200),
        Handicap::new(60, 900),
        Handicap::new(1_000, 200),
        Handicap::new(20_000, 40),
    ];
    const LADDER: Ladder = Ladder {
        rungs: [400, 430, 610, 770, 1310, 1520, 1850, 2000, 2420, 2990],
        levels: [630, 1480, 1990, 2540, 3190],
    };
    const ROUTES: usize = 65;
    const ARRIVALS: usize = 65;

    /// Beginners like a corner, an edge and a large haul, and have been warned off the X-squares.
    fn salience(&self, mv: ReversiMove, _: Option<ReversiMove>) -> Salience {
        if mv == ReversiMove::PASS {
            return Salience::OBVIOUS;
        }
        let haul = self.theirs.count_ones() - self.after(mv).ours.count_ones();
        let from_edge = [mv.0 % 8, mv.0 / 8].map(|line| line.min(7 - line));
        Salience::of([
            (true, 4 * haul as i32),
            (from_edge.contains(&0), 10),
            (from_edge == [0, 0], 50),
            (from_edge == [1, 1], -35),
        ])
    }

    #[inline]
    fn evaluate(&self, _: Situation, (): &mut ()) -> Score {
        evaluation::evaluate(self)
    }

    #[inline]
    fn final_margin(&self) -> Option<i32> {
        Some(self.final_lead())
    }

    #[inline]
    fn situation(&self) -> Situation {
        if self.our_moves() != 0 {
            Situation::Free
        } else if self.their_moves() != 0 {
            Situation::Forced
        } else {
            Situation::Over
        }
    }

    #[inline]
    fn is_legal(&self, mv: ReversiMove) -> bool {
        let squares = self.our_moves();
        if mv == ReversiMove::PASS { squares == 0 } else { squares >> mv.0 & 1 == 1 }
    }

    /// Corners first, and then the moves that leave the opponent the fewest.
    #[inline]
    fn policy(&self, mv: ReversiMove) -> i32 {
        const PER_REPLY: i32 = -3_000;
        const CORNER: i32 = 16_000;
        const BESIDE_OPEN_CORNER: i32 = -8_000;
        cpu::accelerated(
            #[inline(always)]
            || {
                let next = self.after(mv);
                let placed = self.vacant() ^ next.vacant();
                PER_REPLY * next.our_moves().count_ones() as i32
                    + CORNER * i32::from(placed & CORNERS != 0)
                    + BESIDE_OPEN_CORNER * i32::from(placed & around(CORNERS & next.vacant()) != 0)
            },
        )
    }

    /// Once the solver takes over, the rest of the game costs next to nothing.
    fn moves_to_plan_for(&self) -> u32 {
        const SOLVED_AT_ONCE: u32 = 12;
        (self.vacant().count_ones().saturating_sub(SOLVED_AT_ONCE) / 2).clamp(3, 20)
    }

    #[inline]
    fn route(&self, mv: ReversiMove, _: u64) -> usize {
        mv.0.into()
    }

    #[inline]
    fn arrival(&self, mv: ReversiMove) -> usize {
        mv.0.into()
    }
}
