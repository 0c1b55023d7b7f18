//! The exact result of a game with a final margin, found by the game's own solver.
//!
//! A solver answers one question, whether the margin is above a bar. Everything else is built here
//! from that: the exact margin, the best moves and their lines.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::hash_table::{Bound, TtEntry};
use super::worker::{Shared, Stopped, Variation};
use super::{Depth, Score, Searchable};
use crate::rules::MoveCode;

/// Keeps proofs apart from the ordinary search's findings on the same position.
const PROOF_KEY: u64 = 0x5bd1_e995_c6a4_a793;
/// How many nodes pass between looks at the clock and the signals.
const POLL_INTERVAL: u64 = 8_192;

pub struct Solver<P> {
    /// About how many moves are left to play, passes aside.
    pub moves_left: fn(&P) -> Depth,
    /// How many nodes of ordinary search are worth spending first, to put the moves in order.
    pub preparation: fn(&P) -> u64,
    /// A bound on the margin that is on the same side of the bar as the margin itself.
    ///
    /// Margins are even and bars are odd, so the two are never equal. It is certain only if the
    /// bench's selectivity is exact.
    pub test: fn(&P, i32, &mut Workbench) -> Result<i32, Stopped>,
}

/// How readily a solver takes a shallow search's word for a deep one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selectivity {
    Exact,
    Careful,
    Bold,
}

impl Selectivity {
    /// Each pass puts the moves in order for the next, and is the answer if time runs out.
    pub(super) fn passes(moves_left: Depth) -> &'static [Selectivity] {
        const SOLVED_AT_ONCE: Depth = Depth::new(14);
        if moves_left <= SOLVED_AT_ONCE {
            &[Selectivity::Exact]
        } else {
            &[Selectivity::Bold, Selectivity::Careful, Selectivity::Exact]
        }
    }
}

/// What is known of a position's margin.
#[derive(Clone, Copy)]
pub struct Proof {
    pub margin: i32,
    /// The true margin is at least this one, rather than at most.
    pub is_floor: bool,
    pub best: Option<MoveCode>,
}

impl Proof {
    #[inline(always)]
    pub fn settles(&self, bar: i32) -> bool {
        self.is_floor == (self.margin > bar)
    }
}

/// The positions that threads are working on, so that each can turn to a different move first.
pub struct Claims([AtomicU64; 512]);

impl Default for Claims {
    fn default() -> Claims {
        Claims(std::array::from_fn(|_| AtomicU64::new(0)))
    }
}

impl Claims {
    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % self.0.len()]
    }

    #[inline]
    pub fn is_taken(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    #[inline]
    pub fn take(&self, key: u64) {
        self.slot(key).store(key, Relaxed);
    }

    #[inline]
    pub fn release(&self, key: u64) {
        let _ = self.slot(key).compare_exchange(key, 0, Relaxed, Relaxed);
    }
}

/// What one thread lends to a solver.
pub struct Workbench<'a> {
    shared: &'a Shared<'a>,
    /// Nodes not yet added to the shared count.
    pub nodes: u64,
    pub selectivity: Selectivity,
}

impl<'a> Workbench<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, selectivity: Selectivity) -> Workbench<'a> {
        Workbench { shared, nodes: 0, selectivity }
    }

    #[inline]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes < POLL_INTERVAL {
            return Ok(());
        }
        let total = self.shared.count(std::mem::take(&mut self.nodes));
        if total >= self.shared.node_limit || self.shared.must_stop() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Nothing if this is the only thread.
    #[inline]
    pub fn claims(&self) -> Option<&'a Claims> {
        self.shared.claims.as_ref()
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        self.shared.table.prefetch(key ^ PROOF_KEY);
    }

    /// Of a bolder pass's finding, only the move is given.
    #[inline]
    pub fn recall(&self, key: u64) -> Option<Proof> {
        let TtEntry { score, bound, best, evaluation, .. } =
            self.shared.table.probe(key ^ PROOF_KEY, 0)?;
        Some(if evaluation > Some(Score::new(self.selectivity as i32)) {
            Proof { margin: i32::MIN, is_floor: true, best }
        } else {
            Proof { margin: score.value(), is_floor: bound == Bound::Lower, best }
        })
    }

    #[inline]
    pub fn remember(&self, key: u64, moves_left: Depth, proof: Proof, selectivity: Selectivity) {
        let entry = TtEntry {
            best: proof.best,
            score: Score::new(proof.margin),
            // A proof has no other use for this field.
            evaluation: Some(Score::new(selectivity as i32)),
            depth: moves_left,
            bound: if proof.is_floor { Bound::Lower } else { Bound::Upper },
            was_principal: false,
        };
        self.shared.table.store(key ^ PROOF_KEY, 0, entry);
    }

    /// The move that the ordinary search liked, and how deep it looked.
    #[inline]
    pub fn suggestion(&self, key: u64) -> Option<(MoveCode, Depth)> {
        let entry = self.shared.table.probe(key, 0)?;
        Some((entry.best?, entry.depth))
    }
}

impl Drop for Workbench<'_> {
    fn drop(&mut self) {
        self.shared.count(self.nodes);
    }
}

impl<P: Searchable> Solver<P> {
    /// [`Solver::test`] of a move, for the side that makes it.
    pub(super) fn test_move(
        &self,
        position: &P,
        mv: P::Move,
        bar: i32,
        bench: &mut Workbench,
    ) -> Result<i32, Stopped> {
        Ok(-(self.test)(&position.after(mv), -bar, bench)?)
    }

    /// The margin that a move leads to, by moving the bar from `guess` until the bounds meet.
    pub(super) fn margin_of(
        &self,
        position: &P,
        mv: P::Move,
        (mut floor, guess): (i32, i32),
        bench: &mut Workbench,
    ) -> Result<i32, Stopped> {
        let (mut ceiling, mut bar) = (i32::MAX, guess | 1);
        while floor < ceiling {
            match self.test_move(position, mv, bar, bench)? {
                found if found > bar => (floor, bar) = (found, found + 1),
                found => (ceiling, bar) = (found, found - 1),
            }
        }
        Ok(floor)
    }

    /// Perfect play from a move whose margin is known.
    pub(super) fn line_from(
        &self,
        position: &P,
        mut mv: P::Move,
        mut margin: i32,
        line: &mut Variation<P::Move>,
        bench: &mut Workbench,
    ) -> Result<(), Stopped> {
        let mut position = position.clone();
        line.clear();
        'line: loop {
            line.push(mv);
            (position, margin) = (position.after(mv), -margin);
            let proven = bench.recall(position.key()).and_then(|proof| proof.best).map(Into::into);
            let mut moves = position.moves();
            moves.sort_by_cached_key(|&mv| Some(mv) != proven);
            for reply in moves {
                if self.test_move(&position, reply, margin - 1, bench)? >= margin {
                    mv = reply;
                    continue 'line;
                }
            }
            return Ok(());
        }
    }
}
