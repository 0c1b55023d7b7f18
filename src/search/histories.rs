//! What one thread has learnt about which moves do well: the history tables.

use super::correction::Corrections;
use super::{Depth, Searchable};
use crate::rules::Side;

/// Entries approach this and never pass it.
const CEILING: i32 = 16_384;
/// A quiet move is counted as a follow-up to the moves this many plies back.
pub const FOLLOWED_PLIES: usize = 2;

/// The [`Searchable::arrival`] of the last moves, latest first. A null move has none.
pub type Precedents = [Option<usize>; FOLLOWED_PLIES];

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
            continuations: vec![0; 2 * FOLLOWED_PLIES * P::ARRIVALS * P::ARRIVALS],
            corrections: Corrections::new::<P>(),
        }
    }

    /// How well a quiet move has done.
    #[inline]
    pub fn quiet<P: Searchable>(&self, position: &P, mv: P::Move, after: Precedents) -> i32 {
        let followed = continuation_slots(position, mv, after).map(|slot| self.continuations[slot]);
        i32::from(self.by_route[route_slot(position, mv)]) + followed.map(i32::from).sum::<i32>()
    }

    #[inline]
    pub fn noisy<P: Searchable>(&self, position: &P, mv: P::Move) -> i32 {
        self.noisy_by_route[route_slot(position, mv)].into()
    }

    /// Rewards a move, or with a negative `bonus` holds its failure against it.
    #[inline]
    pub fn credit<P: Searchable>(
        &mut self,
        position: &P,
        mv: P::Move,
        after: Precedents,
        bonus: i32,
    ) {
        if position.is_noisy(mv) {
            return nudge(&mut self.noisy_by_route[route_slot(position, mv)], bonus);
        }
        nudge(&mut self.by_route[route_slot(position, mv)], bonus);
        for slot in continuation_slots(position, mv, after) {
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

#[inline]
pub fn side_index<P: Searchable>(position: &P) -> usize {
    usize::from(position.turn() == Side::Black)
}

#[inline]
fn route_slot<P: Searchable>(position: &P, mv: P::Move) -> usize {
    side_index(position) * P::ROUTES + position.route(mv)
}

#[inline]
fn continuation_slots<P: Searchable>(
    position: &P,
    mv: P::Move,
    after: Precedents,
) -> impl Iterator<Item = usize> {
    let (side, arrival) = (side_index(position), position.arrival(mv));
    after.into_iter().enumerate().filter_map(move |(back, earlier)| {
        Some(((side * FOLLOWED_PLIES + back) * P::ARRIVALS + earlier?) * P::ARRIVALS + arrival)
    })
}
