//! Which move the solver tries first: the one that clears the bar with the least work.

use arrayvec::ArrayVec;

use super::Discs;
use crate::cpu;
use crate::games::bitboard::bits;
use crate::games::reversi::evaluation::worth;
use crate::games::reversi::lines::{CORNERS, EDGES, around, turned};
use crate::rules::MoveCode;
use crate::search::Workbench;

/// Even a set-up position has no more empty squares than this beside an enemy disc.
pub const MOST_MOVES: usize = 60;

/// From this many empty squares up, the evaluation is worth asking.
const EVALUATED: u32 = 12;
/// From here up it looks ahead, and a ply further for every few squares more.
const LOOKING_AHEAD: u32 = 17;
const SQUARES_PER_PLY: u32 = 2;
const MOST_PLIES_AHEAD: u32 = 6;

/// Ranks are in hundredths of a disc, like the evaluation.
const PER_REPLY: i32 = -200;
const PER_FRONTIER_SQUARE: i32 = -25;
const PER_OWN_DISC: i32 = -10;
const CORNER: i32 = 80;
const EDGE: i32 = 50;
const BESIDE_OPEN_CORNER: i32 = -100;
const ENCLOSED: i32 = 60;
const PROVEN_BEFORE: i32 = 1 << 20;
const SUGGESTED: i32 = 300;
/// A move that looks this far above the bar is safe enough, and only its cost matters.
const AMPLE: i32 = 2_700;
/// One that looks this far below it is not worth a closer look.
const HOPELESS: i32 = 1_200;
const DEFERRED: i32 = i32::MIN;

#[derive(Clone, Copy)]
pub struct Branch {
    /// After the move.
    pub discs: Discs,
    pub replies: u64,
    pub square: u8,
    rank: i32,
}

impl Branch {
    /// Puts it behind all the others, unless that has been done once already.
    #[inline(always)]
    pub fn defer(&mut self) -> bool {
        std::mem::replace(&mut self.rank, DEFERRED) != DEFERRED
    }
}

/// Fastest first: the fewer replies a move leaves, the smaller its tree.
#[inline(always)]
pub fn list<const N: usize>(discs: Discs, moves: u64, branches: &mut ArrayVec<Branch, N>) {
    let places =
        [(CORNERS, CORNER), (EDGES, EDGE), (around(CORNERS & discs.vacant()), BESIDE_OPEN_CORNER)];
    for square in bits(moves) {
        let discs = discs.after(square, turned(discs.ours, discs.theirs, square));
        let (replies, vacant) = (discs.moves(), discs.vacant());
        let bonus = |(squares, bonus): (u64, i32)| bonus * (squares >> square & 1) as i32;
        let rank = PER_REPLY * (replies.count_ones() + (replies & CORNERS).count_ones()) as i32
            + PER_FRONTIER_SQUARE * (around(discs.theirs) & vacant).count_ones() as i32
            + PER_OWN_DISC * discs.theirs.count_ones() as i32
            + bonus((!around(vacant), ENCLOSED))
            + places.map(bonus).iter().sum::<i32>();
        branches.push(Branch { discs, replies, square, rank });
    }
}

/// Adds what earlier searches and the evaluation say of each move.
#[inline(always)]
pub fn refine(
    discs: Discs,
    proven: Option<MoveCode>,
    bar: i32,
    branches: &mut [Branch],
    bench: &mut Workbench,
) {
    let empty = discs.vacant().count_ones();
    let is = |code: Option<MoveCode>, branch: &Branch| code == Some(MoveCode(branch.square.into()));
    for branch in branches.iter_mut().filter(|branch| is(proven, branch)) {
        branch.rank += PROVEN_BEFORE;
    }
    if empty < EVALUATED || branches.len() == 1 {
        return;
    }
    let plies = empty
        .checked_sub(LOOKING_AHEAD)
        .map_or(0, |more| (1 + more / SQUARES_PER_PLY).min(MOST_PLIES_AHEAD));
    let suggested = (plies > 0).then(|| bench.suggestion(discs.key())).flatten();
    let suggested = suggested.filter(|(_, depth)| depth.plies() as u32 > plies).map(|it| it.0);
    let (least, most) = (100 * bar - HOPELESS, 100 * bar + AMPLE);
    for branch in branches {
        let outlook = -look_ahead(branch.discs, plies, -most, -least, &mut bench.nodes);
        branch.rank += outlook.min(most) + SUGGESTED * i32::from(is(suggested, branch));
    }
}

#[inline(always)]
pub fn take_best<const N: usize>(branches: &mut ArrayVec<Branch, N>) -> Option<Branch> {
    let best = (0..branches.len()).max_by_key(|&index| branches[index].rank)?;
    Some(branches.swap_remove(best))
}

/// A bare alpha-beta, too shallow to need a hash table.
pub fn look_ahead(discs: Discs, plies: u32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    cpu::accelerated(
        #[inline(always)]
        || {
            *nodes += 1;
            let moves = if plies == 0 { 0 } else { discs.moves() };
            if moves == 0 {
                return worth(discs.ours, discs.theirs);
            }
            let mut branches = ArrayVec::<Branch, MOST_MOVES>::new();
            list(discs, moves, &mut branches);
            let mut best = i32::MIN;
            while best < beta
                && let Some(branch) = take_best(&mut branches)
            {
                best = best.max(-look_ahead(branch.discs, plies - 1, -beta, -alpha, nodes));
                alpha = alpha.max(best);
            }
            best
        },
    )
}
