//! A hand-made evaluation, in hundredths of a disc: mobility and a small frontier early, corners
//! and settled edges throughout, and the discs themselves only near the end.

use super::lines::playable;
use super::position::Reversi;
use crate::cpu;
use crate::search::Score;

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
const EDGES: u64 = 0xff81_8181_8181_81ff;
const NOT_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

const CORNER: i32 = 620;
const PLAYABLE_CORNER: i32 = 200;
/// For a disc that gives access to an empty corner, diagonally and along the edge.
const BESIDE_OPEN_CORNER: (i32, i32) = (-420, -110);
const SETTLED_EDGE_DISC: i32 = 130;
const FRONTIER_DISC: i32 = -32;
/// For an empty square beside an enemy disc: a move that may come later.
const FUTURE_MOVE: i32 = 22;
/// By the number of moves; the first few matter most.
const MOBILITY: [i32; 14] =
    [0, 260, 470, 640, 780, 900, 1000, 1090, 1170, 1240, 1300, 1350, 1395, 1435];
/// The discs start to count at this many empty squares, and count in full on a full board.
const ENDING: i32 = 14;

#[inline]
pub fn evaluate(position: &Reversi) -> Score {
    cpu::accelerated(
        #[inline(always)]
        || {
            let Reversi { ours, theirs, .. } = *position;
            let lateness = (ENDING - count(position.vacant())).max(0);
            let standing = worth(ours, theirs) - worth(theirs, ours);
            let discs = 100 * (count(ours) - count(theirs));
            Score::estimate((standing * (ENDING + 4 - lateness) + discs * lateness) / (ENDING + 4))
        },
    )
}

#[inline(always)]
fn worth(ours: u64, theirs: u64) -> i32 {
    let vacant = !(ours | theirs);
    let moves = playable(ours, theirs);
    let exposing = around(CORNERS & vacant) & ours;
    MOBILITY[(moves.count_ones() as usize).min(MOBILITY.len() - 1)]
        + CORNER * count(ours & CORNERS)
        + PLAYABLE_CORNER * count(moves & CORNERS)
        + BESIDE_OPEN_CORNER.0 * count(exposing & !EDGES)
        + BESIDE_OPEN_CORNER.1 * count(exposing & EDGES)
        + SETTLED_EDGE_DISC * count(settled_edges(ours))
        + FRONTIER_DISC * count(ours & around(vacant))
        + FUTURE_MOVE * count(vacant & around(theirs))
}

/// The edge discs joined to a corner by discs of their own colour, which can never turn.
#[inline(always)]
fn settled_edges(ours: u64) -> u64 {
    let mut settled = ours & CORNERS;
    loop {
        let along = (settled << 1 & NOT_A) | (settled >> 1 & NOT_H) | settled << 8 | settled >> 8;
        let grown = settled | along & ours & EDGES;
        if grown == settled {
            return settled;
        }
        settled = grown;
    }
}

/// `set` and every square that touches it.
#[inline(always)]
pub fn around(set: u64) -> u64 {
    let row = set | (set << 1 & NOT_A) | (set >> 1 & NOT_H);
    row | row << 8 | row >> 8
}

#[inline(always)]
fn count(set: u64) -> i32 {
    set.count_ones() as i32
}
