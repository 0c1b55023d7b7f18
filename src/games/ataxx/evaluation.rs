//! A trained network whose inputs are the patterns of stones in each 2x2 window, the gaps, the
//! number of empty squares, and a greedy look ahead. A move changes too many for updating to pay.

use arrayvec::ArrayVec;

use super::lookahead::{self, FIGURES, PAIRS};
use super::position::{Ataxx, PLIES_WITHOUT_CLONE};
use super::squares::BOARD;
use crate::cpu;
use crate::games::bitboard::bits;
use crate::search::{Accumulator, MOST_ON, Network, Score, Weights};

pub static WEIGHTS: Weights<Network> = Weights::new(include_bytes!("ataxx.weights"));
const BUCKETS: u32 = 8;

const WINDOWS_ACROSS: u32 = 6;
const WINDOWS: u32 = WINDOWS_ACROSS * WINDOWS_ACROSS;
const WINDOW: u64 = 0x303;
const PATTERNS: u32 = 81;
const FIRST_GAP_INPUT: u32 = WINDOWS * PATTERNS;
const FIRST_VACANCY_INPUT: u32 = FIRST_GAP_INPUT + 56;
const FIRST_LOOKAHEAD_INPUT: u32 = FIRST_VACANCY_INPUT + 50;

/// The bits of a window, read as digits in base three.
static TERNARY: [u8; WINDOW as usize + 1] = {
    let (mut table, mut stones) = ([0; WINDOW as usize + 1], 0);
    while stones < table.len() {
        let (low, high) = (stones & 3, stones >> 8);
        table[stones] = (low % 2 + low / 2 * 3 + high % 2 * 9 + high / 2 * 27) as u8;
        stones += 1;
    }
    table
};

#[inline]
pub fn evaluate(position: &Ataxx, sums: &mut Accumulator) -> Score {
    cpu::accelerated(
        #[inline(always)]
        || {
            let (network, mut inputs) = (WEIGHTS.get(), ArrayVec::new());
            let boards = [position.ours, position.theirs, position.vacant];
            list_inputs(boards, &mut inputs);
            inputs.extend(lookahead_inputs(boards));
            network.set(sums, &inputs);
            let worth = network.output([sums], bucket(position.vacant)).value();
            // Fading toward the draw makes the side that is ahead clone.
            let horizon = 2 * i32::from(PLIES_WITHOUT_CLONE);
            Score::estimate(worth * (horizon - i32::from(position.plies_since_clone)) / horizon)
        },
    )
}

#[inline(always)]
fn list_inputs([ours, theirs, vacant]: [u64; 3], inputs: &mut ArrayVec<u32, MOST_ON>) {
    for row in 0..WINDOWS_ACROSS {
        for column in 0..WINDOWS_ACROSS {
            let digits =
                |stones: u64| u32::from(TERNARY[(stones >> (8 * row + column) & WINDOW) as usize]);
            let window = row * WINDOWS_ACROSS + column;
            inputs.push(window * PATTERNS + digits(ours) + 2 * digits(theirs));
        }
    }
    inputs.push(FIRST_VACANCY_INPUT + vacant.count_ones());
    for gap in bits(BOARD & !(ours | theirs | vacant)) {
        inputs.push(FIRST_GAP_INPUT + u32::from(gap));
    }
}

#[inline(always)]
fn lookahead_inputs(boards: [u64; 3]) -> [u32; PAIRS] {
    let pairs = lookahead::figures(boards);
    std::array::from_fn(|table| {
        let [ours, theirs] = pairs[table];
        FIRST_LOOKAHEAD_INPUT + (table as u32 * FIGURES + ours) * FIGURES + theirs
    })
}

/// Finer toward the end, where each empty square matters more.
#[inline(always)]
fn bucket(vacant: u64) -> usize {
    (vacant.count_ones() * 3 / 2).isqrt().saturating_sub(1).min(BUCKETS - 1) as usize
}

#[cfg(feature = "train")]
pub mod training {
    use super::*;
    use crate::games::ataxx::squares::SIZE;
    use crate::games::bitboard::turned;
    use crate::search::learning::{Learnable, Learning, Model, Snapshot};
    use crate::search::{Searchable, Situation};

    pub static LEARNING: Learning = Learning {
        model: Model::Network { weights: &WEIGHTS, sides: 1, kin },
        inputs: FIRST_LOOKAHEAD_INPUT as usize + PAIRS * FIGURES.pow(2) as usize,
        buckets: BUCKETS as usize,
        symmetries: 8,
        odds_scale: Ataxx::ODDS_SCALE,
        replay: Ataxx::replay,
        expand: |snapshot, symmetry, inputs| {
            let boards = std::array::from_fn(|at| turned(snapshot.boards[at], SIZE, symmetry));
            list_inputs(boards, &mut inputs[0]);
            let lookahead = |table| u32::from((snapshot.boards[3] >> (16 * table)) as u16);
            inputs[0].extend((0..PAIRS).map(lookahead));
        },
        choices: Some(crate::games::ataxx::policy::training::CHOICES),
    };

    impl Learnable for Ataxx {
        fn snapshot(&self, situation: Situation) -> Option<Snapshot> {
            // The look ahead is worked out once, since turning the board hardly changes it.
            let lookahead = lookahead_inputs([self.ours, self.theirs, self.vacant]);
            let packed = lookahead.iter().rfold(0, |packed, &it| packed << 16 | u64::from(it));
            let (boards, bucket) =
                ([self.ours, self.theirs, self.vacant, packed, 0], bucket(self.vacant));
            (situation == Situation::Free).then_some(Snapshot { boards, bucket: bucket as u8 })
        }
    }

    /// A pattern is kin to the same one in any window, and to each with the same stone on a square.
    /// A pair of figures is kin to those that share either.
    fn kin(input: usize) -> Vec<usize> {
        const PATTERNS: usize = super::PATTERNS as usize;
        const ACROSS: usize = WINDOWS_ACROSS as usize;
        const FIRST_FIGURE_GROUP: usize = PATTERNS + 2 * 64;
        const FIGURES: usize = super::FIGURES as usize;
        if let Some(pair) = input.checked_sub(FIRST_LOOKAHEAD_INPUT as usize) {
            let first = FIRST_FIGURE_GROUP + pair / FIGURES.pow(2) * 2 * FIGURES;
            return vec![first + pair / FIGURES % FIGURES, first + FIGURES + pair % FIGURES];
        } else if input >= FIRST_GAP_INPUT as usize {
            return Vec::new();
        }
        let (window, pattern) = (input / PATTERNS, input % PATTERNS);
        let corner = window / ACROSS * 8 + window % ACROSS;
        let squares = [(0, 1), (1, 3), (8, 9), (9, 27)].into_iter();
        let stones = squares.map(|(offset, place)| (corner + offset, pattern / place % 3));
        let groups = stones.filter(|&(_, digit)| digit > 0).map(|(at, digit)| 2 * at + digit);
        groups.map(|group| PATTERNS + group).chain([pattern]).collect()
    }
}
