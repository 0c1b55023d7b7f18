//! Discs that can never be turned.

use super::lines::{CROSSABLE, EDGES, NOT_A, NOT_H, STEPS};

const COLUMNS_AT_EDGE: u64 = !CROSSABLE[0];
const ROWS_AT_EDGE: u64 = 0xff00_0000_0000_00ff;
/// For each of [`STEPS`], the squares at which a line ends.
const ENDS: [u64; 4] = [COLUMNS_AT_EDGE, ROWS_AT_EDGE, EDGES, EDGES];
/// For each of [`STEPS`], the squares that a step up the bits can land on, and a step down.
const LANDINGS: [(u64, u64); 4] = [(NOT_A, NOT_H), (!0, !0), (NOT_A, NOT_H), (NOT_H, NOT_A)];

/// Those of `discs` that are safe along every line: it is full, or it ends there, or the next disc
/// along it is a stable one of the same colour.
#[inline(always)]
pub fn stable(discs: u64, vacant: u64) -> u64 {
    let safe: [u64; 4] = std::array::from_fn(|axis| ENDS[axis] | !along(vacant, axis));
    let mut stable = 0;
    loop {
        let mut grown = discs;
        // A shift that wraps round the board lands on an end, which is safe anyway.
        for (safe, step) in safe.into_iter().zip(STEPS) {
            grown &= safe | stable << step | stable >> step;
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// The whole lines on one axis that pass through `squares`.
#[inline(always)]
fn along(squares: u64, axis: usize) -> u64 {
    let (mut up, mut down) = LANDINGS[axis];
    let mut lines = squares;
    for step in [STEPS[axis], 2 * STEPS[axis], 4 * STEPS[axis]] {
        lines |= (lines << step & up) | (lines >> step & down);
        (up, down) = (up & up << step, down & down >> step);
    }
    lines
}
