//! Trained weights, in hundredths of a disc, for the patterns of discs along lines and in corners,
//! for each side's number of moves, and for the number of empty squares. Each stage has its own.

use super::lines::playable;
use super::position::Reversi;
use crate::cpu;
use crate::search::{Score, Weights};

static WEIGHTS: Weights<Vec<i16>> = Weights::new(include_bytes!("reversi.weights"));
const STAGES: usize = 12;

/// The squares of each shape in one place, as row and column digits, and in how many of the
/// board's symmetries it is read. The first four symmetries are the rotations.
const SHAPES: [(&[usize], usize); 11] = [
    (&[0o11, 0o00, 0o01, 0o02, 0o03, 0o04, 0o05, 0o06, 0o07, 0o16], 4),
    (&[0o00, 0o01, 0o02, 0o03, 0o04, 0o10, 0o11, 0o12, 0o13, 0o14], 8),
    (&[0o00, 0o01, 0o02, 0o10, 0o11, 0o12, 0o20, 0o21, 0o22], 4),
    (&[0o10, 0o11, 0o12, 0o13, 0o14, 0o15, 0o16, 0o17], 4),
    (&[0o20, 0o21, 0o22, 0o23, 0o24, 0o25, 0o26, 0o27], 4),
    (&[0o30, 0o31, 0o32, 0o33, 0o34, 0o35, 0o36, 0o37], 4),
    (&[0o00, 0o11, 0o22, 0o33, 0o44, 0o55, 0o66, 0o77], 2),
    (&[0o01, 0o12, 0o23, 0o34, 0o45, 0o56, 0o67], 4),
    (&[0o02, 0o13, 0o24, 0o35, 0o46, 0o57], 4),
    (&[0o03, 0o14, 0o25, 0o36, 0o47], 4),
    (&[0o04, 0o15, 0o26, 0o37], 4),
];
/// The shapes in all their places.
const READINGS: usize = 46;
/// Readings are added up in whole vectors.
const LANES: usize = READINGS.next_multiple_of(16);

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Digits([u16; LANES]);

struct Layout {
    /// What discs on four neighbouring squares add to each reading, a number in base three.
    digits: [[Digits; 16]; 16],
    /// The input of each reading's empty pattern.
    first_inputs: [u32; READINGS],
    patterns: u32,
}

static LAYOUT: Layout = {
    let mut layout =
        Layout { digits: [[Digits([0; LANES]); 16]; 16], first_inputs: [0; _], patterns: 0 };
    let (mut shape, mut reading) = (0, 0);
    while shape < SHAPES.len() {
        let ((squares, places), mut symmetry) = (SHAPES[shape], 0);
        while symmetry < places {
            layout.first_inputs[reading] = layout.patterns;
            let mut index = 0;
            while index < squares.len() * 16 {
                let (square, discs) = (moved(squares[index / 16], symmetry), index % 16);
                let digit = (discs >> (square % 4) & 1) as u16 * 3u16.pow(index as u32 / 16);
                layout.digits[square / 4][discs].0[reading] += digit;
                index += 1;
            }
            (symmetry, reading) = (symmetry + 1, reading + 1);
        }
        layout.patterns += 3u32.pow(squares.len() as u32);
        shape += 1;
    }
    assert!(reading == READINGS);
    layout
};

const fn moved(square: usize, symmetry: usize) -> usize {
    let (row, column) = (square / 8, square % 8);
    match symmetry {
        0 => square,
        4 => 8 * column + row,
        _ => moved(8 * column + 7 - row, symmetry - 1),
    }
}

const MOBILITIES: u32 = 32;
const FIRST_COUNT_INPUT: u32 = LAYOUT.patterns;
const INPUTS: usize = (FIRST_COUNT_INPUT + 2 * MOBILITIES + 65) as usize;

#[inline]
pub fn evaluate(position: &Reversi) -> Score {
    cpu::accelerated(
        #[inline(always)]
        || Score::estimate(worth(position.ours, position.theirs)),
    )
}

#[inline(always)]
pub fn worth(ours: u64, theirs: u64) -> i32 {
    let weights = &WEIGHTS.get()[stage(ours | theirs) * INPUTS..][..INPUTS];
    let mut worth = 0;
    for_each_input(
        ours,
        theirs,
        #[inline(always)]
        |input| worth += i32::from(weights[input as usize]),
    );
    worth
}

#[inline(always)]
fn stage(discs: u64) -> usize {
    (discs.count_ones().saturating_sub(4) as usize * STAGES / 60).min(STAGES - 1)
}

#[inline(always)]
fn for_each_input(ours: u64, theirs: u64, mut visit: impl FnMut(u32)) {
    let mut readings = [0; LANES];
    for (index, digits) in LAYOUT.digits.iter().enumerate() {
        let [ones, twos] =
            [ours, theirs].map(|discs| &digits[(discs >> (4 * index) & 15) as usize].0);
        // `array::from_fn` is not always inlined here, and then goes without vectors.
        for (at, reading) in readings.iter_mut().enumerate() {
            *reading += ones[at] + 2 * twos[at];
        }
    }
    for (reading, first) in readings.into_iter().zip(LAYOUT.first_inputs) {
        visit(first + u32::from(reading));
    }
    let mobility = |moves: u64| moves.count_ones().min(MOBILITIES - 1);
    visit(FIRST_COUNT_INPUT + mobility(playable(ours, theirs)));
    visit(FIRST_COUNT_INPUT + MOBILITIES + mobility(playable(theirs, ours)));
    visit(FIRST_COUNT_INPUT + 2 * MOBILITIES + (ours | theirs).count_zeros());
}

#[cfg(feature = "train")]
pub mod training {
    use super::*;
    use crate::games::bitboard::turned;
    use crate::search::learning::{Learnable, Learning, Model, Snapshot};
    use crate::search::{Searchable, Situation};

    pub static LEARNING: Learning = Learning {
        model: Model::Linear(&WEIGHTS),
        inputs: INPUTS,
        buckets: STAGES,
        symmetries: 8,
        odds_scale: Reversi::ODDS_SCALE,
        replay: Reversi::replay,
        expand: |snapshot, symmetry, inputs| {
            let [ours, theirs] = [0, 1].map(|side| turned(snapshot.boards[side], 8, symmetry));
            for_each_input(ours, theirs, |input| inputs[0].push(input));
        },
        choices: None,
    };

    impl Learnable for Reversi {
        fn snapshot(&self, situation: Situation) -> Option<Snapshot> {
            let (boards, stage) = ([self.ours, self.theirs, 0, 0, 0], stage(!self.vacant()));
            (situation == Situation::Free).then_some(Snapshot { boards, bucket: stage as u8 })
        }
    }
}
