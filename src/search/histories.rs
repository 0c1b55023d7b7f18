//! What one thread has learnt about which moves do well: the history tables.

use super::correction::Corrections;
use super::{Depth, Searchable};
use crate::rules::Side;

/// Entries approach this and never pass it.
const CEILING: i32 = 16_384;
/// A quiet move is counted as a follow-up to the moves this many plies back.
pub const FOLLOWED_PLIES: usize = 2;

/// What a quiet move's worth depends on, beside the move.
#[derive(Clone, Copy)]
pub struct Context {
    /// The [`Searchable::arrival`] of the last moves, latest first. A null move has none.
    pub precedents: [Option<usize>; FOLLOWED_PLIES],
    pub threats: u64,
}

/// Where a quiet move is counted: by its route, and as a follow-up.
#[derive(Clone, Copy)]
pub struct Slots {
    route: usize,
    continuations: [usize; FOLLOWED_PLIES],
}

impl Slots {
    #[inline(always)]
    pub fn of<P: Searchable>(position: &P, mv: P::Move, context: &Context) -> Slots {
        let (side, arrival) = (side_index(position), position.arrival(mv));
        let continuation = |back: usize| {
            let earlier = context.precedents[back].unwrap_or(P::ARRIVALS);
            ((side * FOLLOWED_PLIES + back) * (P::ARRIVALS + 1) + earlier) * P::ARRIVALS + arrival
        };
        Slots {
            route: side * P::ROUTES + position.route(mv, context.threats),
            continuations: std::array::from_fn(continuation),
        }
    }
}

pub struct HistoryTables {
    by_route: Vec<i16>,
    noisy_by_route: Vec<i16>,
    continuations: Vec<i16>,
    pub corrections: Corrections,
}

impl HistoryTables {
    pub fn new<P: Searchable>() -> HistoryTables {
        HistoryTables {
            by_route: vec![0; 2 * P::ROUTES],
            noisy_by_route: vec![0; 2 * P::ROUTES],
            continuations: vec![0; 2 * FOLLOWED_PLIES * (P::ARRIVALS + 1) * P::ARRIVALS],
            corrections: Corrections::new::<P>(),
        }
    }

    /// How well a quiet move has done.
    #[inline(always)]
    pub fn quiet(&self, slots: Slots) -> i32 {
        let followed = slots.continuations.iter().map(|&slot| i32::from(self.continuations[slot]));
        i32::from(self.by_route[slots.route]) + followed.sum::<i32>()
    }

    #[inline(always)]
    pub fn noisy<P: Searchable>(&self, position: &P, mv: P::Move) -> i32 {
        self.noisy_by_route[noisy_slot(position, mv)].into()
    }

    /// Rewards a move, or with a negative `bonus` holds its failure against it.
    #[inline]
    pub fn credit<P: Searchable>(
        &mut self,
        position: &P,
        mv: P::Move,
        context: &Context,
        bonus: i32,
    ) {
        if position.is_noisy(mv) {
            nudge(&mut self.noisy_by_route[noisy_slot(position, mv)], bonus);
        } else {
            self.credit_quiet(Slots::of(position, mv, context), bonus);
        }
    }

    #[inline]
    pub fn credit_quiet(&mut self, slots: Slots, bonus: i32) {
        nudge(&mut self.by_route[slots.route], bonus);
        for slot in slots.continuations {
            nudge(&mut self.continuations[slot], bonus);
        }
    }
}

/// A deeper cut-off is worth more, up to a point.
#[inline]
pub fn bonus_for(depth: Depth) -> i32 {
    const PER_PLY: i32 = 200;
    const MOST: i32 = 1_800;
    (PER_PLY * depth.plies() - PER_PLY / 2).min(MOST)
}

/// The nearer an entry is to the ceiling the less it moves that way, so old news fades.
#[inline]
fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / CEILING) as i16;
}

#[inline(always)]
pub fn side_index<P: Searchable>(position: &P) -> usize {
    usize::from(position.turn() == Side::Black)
}

#[inline(always)]
fn noisy_slot<P: Searchable>(position: &P, mv: P::Move) -> usize {
    side_index(position) * P::ROUTES + position.noisy_route(mv)
}
