//! The solver. Each function tests a position against a bar, as [`Solver::test`] describes,
//! and the nearer the end it works the less it spends on choosing the order of the moves.

mod last_squares;
mod ordering;
mod prob_cut;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use self::ordering::{Branch, MOST_MOVES};
use super::lines::playable;
use super::position::{Reversi, ReversiMove};
use super::stability::stable;
use crate::cpu;
use crate::rules::hash_words;
use crate::search::{Depth, Proof, Solver, Stopped, Workbench};

/// From this many empty squares up, a position is worth a place in the hash table.
const HASHED: u32 = 9;
/// From here up, the hash table is asked about every move before any is searched.
const PREVIEWED: u32 = 10;
/// From here up, threads share out the moves.
const SHARED: u32 = 13;
/// Below any margin or bar.
const NO_MOVE: i32 = -1_000;

pub const SOLVER: Solver<Reversi> = Solver {
    moves_left: |position| Depth::new(position.vacant().count_ones() as i32),
    // Solving costs a little over twice as much for each further square.
    preparation: |position| {
        1u64 << (position.vacant().count_ones() * 9 / 8).saturating_sub(11).min(63)
    },
    test: |position, bar, bench| {
        test(Discs { ours: position.ours, theirs: position.theirs }, bar, bench)
    },
};

/// A position without the colours, which fits in two registers.
#[derive(Clone, Copy)]
struct Discs {
    ours: u64,
    theirs: u64,
}

impl Discs {
    #[inline(always)]
    fn vacant(self) -> u64 {
        !(self.ours | self.theirs)
    }

    #[inline(always)]
    fn moves(self) -> u64 {
        playable(self.ours, self.theirs)
    }

    #[inline(always)]
    fn after(self, square: u8, turned: u64) -> Discs {
        Discs { ours: self.theirs ^ turned, theirs: self.ours | turned | 1 << square }
    }

    #[inline(always)]
    fn passed(self) -> Discs {
        Discs { ours: self.theirs, theirs: self.ours }
    }

    #[inline(always)]
    fn key(self) -> u64 {
        hash_words([self.ours, self.theirs])
    }

    #[inline(always)]
    fn final_margin(self) -> i32 {
        super::position::final_lead(self.ours, self.theirs)
    }

    /// The most that we can get, if the enemy's stable discs keep that under the bar.
    #[inline(always)]
    fn ceiling_under(self, bar: i32) -> Option<i32> {
        let ceiling = |lost: u64| 64 - 2 * lost.count_ones() as i32;
        // With a low bar and much of the board open, too few discs are ever stable.
        if bar < 2 * self.vacant().count_ones() as i32 - 4 || ceiling(self.theirs) > bar {
            return None;
        }
        Some(ceiling(stable(self.theirs, self.vacant()))).filter(|&ceiling| ceiling < bar)
    }
}

fn test(discs: Discs, bar: i32, bench: &mut Workbench) -> Result<i32, Stopped> {
    cpu::accelerated(
        #[inline(always)]
        || match discs.vacant().count_ones() {
            HASHED.. => test_far(discs, discs.moves(), bar, bench),
            _ => Ok(last_squares::test(discs, discs.moves(), bar, &mut bench.nodes)),
        },
    )
}

/// For a position with at least [`HASHED`] empty squares, whose `moves` are already known.
fn test_far(discs: Discs, moves: u64, bar: i32, bench: &mut Workbench) -> Result<i32, Stopped> {
    cpu::accelerated(
        #[inline(always)]
        || {
            bench.nodes += 1;
            bench.poll()?;
            if moves == 0 {
                return match discs.passed().moves() {
                    0 => Ok(discs.final_margin()),
                    replies => Ok(-test_far(discs.passed(), replies, -bar, bench)?),
                };
            }
            if let Some(ceiling) = discs.ceiling_under(bar) {
                return Ok(ceiling);
            }
            let (key, empty) = (discs.key(), discs.vacant().count_ones());
            let known = bench.recall(key);
            if let Some(proof) = known.filter(|proof| proof.settles(bar)) {
                return Ok(proof.margin);
            }
            let selectivity = prob_cut::selectivity(empty, bench);
            if let Some(margin) = prob_cut::test(discs, bar, selectivity, &mut bench.nodes) {
                return Ok(margin);
            }
            let mut branches = ArrayVec::new();
            ordering::list(discs, moves, &mut branches);
            if empty > HASHED {
                branches.iter().for_each(|branch| bench.prefetch(branch.discs.key()));
            }
            let found = (empty >= PREVIEWED).then(|| preview(&branches, bar, bench)).flatten();
            let (margin, square) = match found {
                Some(found) => found,
                None => {
                    ordering::refine(
                        discs,
                        known.and_then(|it| it.best),
                        bar,
                        &mut branches,
                        bench,
                    );
                    test_branches(discs, &mut branches, bar, bench)?
                }
            };
            let best = square.filter(|_| margin > bar).map(|square| ReversiMove(square).into());
            let proof = Proof { margin, is_floor: margin > bar, best };
            bench.remember(key, Depth::new(empty as i32), proof, selectivity);
            Ok(margin)
        },
    )
}

/// A margin, and the move that gives it.
type Found = (i32, Option<u8>);

/// A move that is already proven to clear the bar.
#[inline(always)]
fn preview(branches: &[Branch], bar: i32, bench: &Workbench) -> Option<Found> {
    branches.iter().find_map(|branch| {
        let proof = bench.recall(branch.discs.key()).filter(|proof| !proof.is_floor)?;
        (-proof.margin > bar).then_some((-proof.margin, Some(branch.square)))
    })
}

/// After the first move, one that another thread is working on is left until last.
#[inline(always)]
fn test_branches(
    discs: Discs,
    branches: &mut ArrayVec<Branch, MOST_MOVES>,
    bar: i32,
    bench: &mut Workbench,
) -> Result<Found, Stopped> {
    let empty = discs.vacant().count_ones();
    let claims = bench.claims().filter(|_| empty >= SHARED);
    let mut best = (NO_MOVE, None);
    while let Some(mut branch) = ordering::take_best(branches) {
        let key = claims.map(|claims| (claims, branch.discs.key()));
        if let Some((claims, key)) = key {
            if let Some(proof) = bench.recall(discs.key()).filter(|proof| proof.settles(bar)) {
                return Ok((proof.margin, None));
            }
            if best.1.is_some() && claims.is_taken(key) && branch.defer() {
                branches.push(branch);
                continue;
            }
            claims.take(key);
        }
        let margin = -if empty > HASHED {
            test_far(branch.discs, branch.replies, -bar, bench)?
        } else {
            last_squares::test(branch.discs, branch.replies, -bar, &mut bench.nodes)
        };
        if let Some((claims, key)) = key {
            claims.release(key);
        }
        if margin > best.0 {
            best = (margin, Some(branch.square));
            if margin > bar {
                break;
            }
        }
    }
    Ok(best)
}
