//! Trained weights for how likely a move is to be the best. They read the squares around where it
//! lands and where it leaves, and how many stones it turns with how many squares still empty.

use super::evaluation::WEIGHTS;
use super::position::{Ataxx, AtaxxMove};
use super::squares::{jumps, neighbours, spread};
use crate::games::bitboard::bits;
use crate::search::network::POLICY_ONE;

/// The history that a move needs to be worth one that is e times as likely.
const HISTORY_PER_LOG_ODDS: i32 = 7_168;

/// Eight squares, each ours, theirs, empty, or not part of the board.
const SURROUNDINGS: usize = 1 << 16;
const FIRST_ORIGIN: usize = 2 * SURROUNDINGS;
const FIRST_GAIN: usize = 3 * SURROUNDINGS;
const GAINS: usize = 2 * 9;
const NO_ORIGIN: usize = FIRST_GAIN + 65 * GAINS;
const FEATURES: usize = NO_ORIGIN + 1;

#[inline]
pub fn of(position: &Ataxx, mv: AtaxxMove) -> i32 {
    if mv == AtaxxMove::PASS { 0 } else { features(position, mv).map(weigher()).iter().sum() }
}

/// A landing and an origin are each weighed once, however many jumps share them.
#[inline(always)]
pub fn for_each_within(position: &Ataxx, reach: i32, mut visit: impl FnMut(AtaxxMove, i32)) {
    let (near, weight) = (spread(position.ours), weigher());
    if position.is_over() {
        return;
    } else if spread(near) & position.vacant == 0 {
        return visit(AtaxxMove::PASS, 0);
    }
    // All the weights are fetched before any is compared, so that their cache misses overlap.
    let (mut landings, mut origins, mut best_origin) = ([[0; 2]; 64], [0; 64], i32::MIN / 2);
    for to in bits(spread(near) & position.vacant) {
        let [around, gain] = landing(position, to);
        landings[usize::from(to)] = [0, 1].map(|jump| weight(around + jump) + weight(gain + jump));
    }
    for from in bits(position.ours & spread(spread(position.vacant))) {
        origins[usize::from(from)] = weight(origin(position, from));
        best_origin = best_origin.max(origins[usize::from(from)]);
    }

    let mut floor = i32::MIN;
    let mut offer = |mv, policy: i32, floor: &mut i32| {
        if policy >= *floor {
            *floor = policy.saturating_sub(reach).max(*floor);
            visit(mv, policy);
        }
    };
    for to in bits(near & position.vacant) {
        offer(
            AtaxxMove::clone_to(to),
            landings[usize::from(to)][0] + weight(NO_ORIGIN),
            &mut floor,
        );
    }
    for to in bits(spread(near) & position.vacant) {
        let landing = landings[usize::from(to)][1];
        let is_hopeless = landing + best_origin < floor;
        for from in bits(if is_hopeless { 0 } else { jumps(to) & position.ours }) {
            offer(AtaxxMove { from, to }, landing + origins[usize::from(from)], &mut floor);
        }
    }
}

#[inline(always)]
fn weigher() -> impl Fn(usize) -> i32 {
    let weights = &WEIGHTS.get().policies[..FEATURES];
    |feature| i32::from(weights[feature]) * (HISTORY_PER_LOG_ODDS / i32::from(POLICY_ONE))
}

#[inline(always)]
fn features(position: &Ataxx, mv: AtaxxMove) -> [usize; 3] {
    let [around, gain] = landing(position, mv.to).map(|it| it + usize::from(mv.is_jump()));
    [around, gain, if mv.is_jump() { origin(position, mv.from) } else { NO_ORIGIN }]
}

/// The features of a clone. A jump's come right after each.
#[inline(always)]
fn landing(position: &Ataxx, to: u8) -> [usize; 2] {
    let turned = (neighbours(to) & position.theirs).count_ones() as usize;
    let gain = position.vacant.count_ones() as usize * GAINS + 2 * turned;
    [2 * surroundings(position, to), FIRST_GAIN + gain]
}

#[inline(always)]
fn origin(position: &Ataxx, from: u8) -> usize {
    FIRST_ORIGIN + surroundings(position, from)
}

/// A byte for which neighbours are ours or empty, and one for which are theirs or empty.
#[inline(always)]
fn surroundings(position: &Ataxx, square: u8) -> usize {
    let ring = |stones: u64| (stones | position.vacant) << 9 >> square & 0x07_05_07;
    let rings = ring(position.ours) | ring(position.theirs) << 32;
    let in_both = |mask: u64| mask | mask << 32;
    let packed = (rings & in_both(0x07))
        | (rings >> 5 & in_both(0x28))
        | (rings >> 12 & in_both(0x10))
        | (rings >> 11 & in_both(0xc0));
    usize::from((packed | packed >> 24) as u16)
}

#[cfg(feature = "train")]
pub mod training {
    use super::{Ataxx, AtaxxMove, FEATURES, features};
    use crate::games::ataxx::squares::SIZE;
    use crate::games::bitboard::turned;
    use crate::rules::Position;
    use crate::search::learning::Choices;

    pub const CHOICES: Choices = Choices {
        features: FEATURES,
        list: |snapshot, played, symmetry, moves| {
            let turn = |board| turned(board, SIZE, symmetry);
            let [ours, theirs, vacant, ..] = snapshot.boards.map(turn);
            let position = Ataxx::of_boards([ours, theirs, vacant]);
            let AtaxxMove { from, to } = played.into();
            let [from, to] = [from, to].map(|square| turn(1 << square).trailing_zeros() as u8);
            moves.push(features(&position, AtaxxMove { from, to }));
            position.for_each_move(|mv| {
                if mv != (AtaxxMove { from, to }) {
                    moves.push(features(&position, mv));
                }
            });
        },
    };
}
