//! The last few moves, where nearly all of the solver's time goes.

#![expect(clippy::redundant_closure, reason = "only a closure can be forced inline as an argument")]

use arrayvec::ArrayVec;

use super::{Discs, HASHED, NO_MOVE, ordering};
use crate::cpu;
use crate::games::bitboard::bits;
use crate::games::reversi::lines::{around, turned, turned_by_last};

/// From this many empty squares up, sorting the moves saves more than it costs.
const SORTED: u32 = 7;

/// For fewer than [`HASHED`] empty squares, with the position's `moves` already known.
pub fn test(discs: Discs, moves: u64, bar: i32, nodes: &mut u64) -> i32 {
    cpu::accelerated(
        #[inline(always)]
        || {
            *nodes += 1;
            if moves == 0 {
                return match discs.passed().moves() {
                    0 => discs.final_margin(),
                    replies => -test(discs.passed(), replies, -bar, nodes),
                };
            }
            if let Some(ceiling) = discs.ceiling_under(bar) {
                return ceiling;
            }
            match discs.vacant().count_ones() {
                SORTED.. => fastest_first(discs, moves, bar, nodes),
                5 => by_parity(
                    discs,
                    moves,
                    bar,
                    nodes,
                    #[inline(always)]
                    |next, bar, nodes| last_four(next, bar, nodes),
                ),
                _ => by_parity(
                    discs,
                    moves,
                    bar,
                    nodes,
                    #[inline(always)]
                    |next, bar, nodes| test(next, next.moves(), bar, nodes),
                ),
            }
        },
    )
}

#[inline(always)]
fn fastest_first(discs: Discs, moves: u64, bar: i32, nodes: &mut u64) -> i32 {
    let (mut branches, mut best) = (ArrayVec::<_, { HASHED as usize }>::new(), NO_MOVE);
    ordering::list(discs, moves, &mut branches);
    while best < bar
        && let Some(branch) = ordering::take_best(&mut branches)
    {
        best = best.max(-test(branch.discs, branch.replies, -bar, nodes));
    }
    best
}

/// Tries `squares`, those in a quadrant with an odd number empty first: whoever plays there is
/// likely to have its last move too.
#[inline(always)]
fn by_parity(
    discs: Discs,
    squares: u64,
    bar: i32,
    nodes: &mut u64,
    rest: impl Fn(Discs, i32, &mut u64) -> i32,
) -> i32 {
    let odd = odd_quadrants(discs.vacant());
    let (mut waiting, mut best) = (squares, NO_MOVE);
    while waiting != 0 && best < bar {
        let square =
            if waiting & odd != 0 { waiting & odd } else { waiting }.trailing_zeros() as u8;
        waiting ^= 1 << square;
        let turned = turned(discs.ours, discs.theirs, square);
        if turned != 0 {
            best = best.max(-rest(discs.after(square, turned), -bar, nodes));
        }
    }
    best
}

#[inline(always)]
fn odd_quadrants(vacant: u64) -> u64 {
    const QUADRANT: u64 = 0x0f0f_0f0f;
    const FIRST_SQUARES: u64 = 0x0000_0011_0000_0011;
    let folded = [1, 2, 8, 16].into_iter().fold(vacant, |set, step| set ^ set >> step);
    (folded & FIRST_SQUARES) * QUADRANT
}

/// With so few squares, trying each is cheaper than working out which are legal.
#[inline(always)]
fn or_passing(mut discs: Discs, bar: i32, mut play: impl FnMut(Discs, u64, i32) -> i32) -> i32 {
    let mut sign = 1;
    loop {
        let best = play(discs, discs.vacant() & around(discs.theirs), sign * bar);
        if best != NO_MOVE {
            return sign * best;
        } else if sign < 0 {
            return -discs.final_margin();
        }
        (discs, sign) = (discs.passed(), -1);
    }
}

#[inline(always)]
fn last_four(discs: Discs, bar: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    or_passing(
        discs,
        bar,
        #[inline(always)]
        |discs, squares, bar| {
            by_parity(
                discs,
                squares,
                bar,
                nodes,
                #[inline(always)]
                |next, bar, nodes| last_three(next, bar, nodes),
            )
        },
    )
}

#[inline(always)]
fn last_three(discs: Discs, bar: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    or_passing(
        discs,
        bar,
        #[inline(always)]
        |discs, squares, bar| {
            by_parity(
                discs,
                squares,
                bar,
                nodes,
                #[inline(always)]
                |next, bar, nodes| last_two(next, bar, nodes),
            )
        },
    )
}

#[inline(always)]
fn last_two(discs: Discs, bar: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    or_passing(
        discs,
        bar,
        #[inline(always)]
        |discs, squares, bar| {
            let mut best = NO_MOVE;
            for square in bits(squares) {
                let turned = turned(discs.ours, discs.theirs, square);
                if turned != 0 {
                    *nodes += 1;
                    best = best.max(-last_one(discs.after(square, turned), -bar));
                    if best > bar {
                        break;
                    }
                }
            }
            best
        },
    )
}

#[inline(always)]
fn last_one(discs: Discs, bar: i32) -> i32 {
    let square = discs.vacant().trailing_zeros() as u8;
    // The margin if the square counted as theirs.
    let without = 2 * discs.ours.count_ones() as i32 - 64;
    match turned_by_last(discs.ours, square) {
        0 => {
            let unplayed = if without >= 0 { without + 2 } else { without };
            if unplayed < bar {
                return unplayed;
            }
            match turned_by_last(discs.theirs, square) {
                0 => unplayed,
                lost => without - 2 * lost,
            }
        }
        won => without + 2 + 2 * won,
    }
}
