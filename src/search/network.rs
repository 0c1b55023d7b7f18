//! A network with sparse inputs, one hidden layer of squared clipped units, and one output.
//!
//! The arithmetic is on integers and written for the compiler to vectorise, so callers that go
//! through [`crate::cpu::accelerated`] get AVX2 or NEON, and the same scores as everybody else.

use serde::{Deserialize, Serialize};

use super::Score;

pub const LANES: usize = 32;
/// Up to this width, one side's contribution to the output fits in 32 bits.
pub const MAX_WIDTH: usize = 256;
/// The most inputs that are on at once: a full board of pieces that are all in contact, and more.
pub const MOST_ON: usize = 240;
/// What a hidden unit holds when it is fully on.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
pub const POLICY_ONE: i16 = 64;

/// One cache line of weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    #[inline(always)]
    fn combine(&mut self, other: &Block, operation: impl Fn(i16, i16) -> i16) {
        // `array::from_fn` and `map` are not always inlined, and then make a call for each lane.
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
    }
}

/// The hidden layer as one side sees the board, before clipping.
#[derive(Clone, Default)]
pub struct Accumulator([Block; MAX_WIDTH / LANES]);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Network {
    /// The width of the hidden layer, which is the length of every row.
    pub blocks: usize,
    /// The score at which the odds of winning are e to one.
    pub odds_scale: i32,
    pub bias: Vec<Block>,
    /// A row for each input.
    pub rows: Vec<Block>,
    /// For each bucket, a row for each side, the mover's first. No weight is beyond ±127.
    pub output: Vec<Block>,
    /// For each bucket, in units of `HIDDEN_ONE * OUTPUT_ONE`.
    pub output_bias: Vec<i32>,
    /// What each feature of a move adds to the logarithm of its odds of being the best, in units of
    /// [`POLICY_ONE`]. Empty for a game that ranks its moves by rule.
    pub policies: Vec<i16>,
}

impl Network {
    /// Makes `sums` those of `inputs` alone.
    #[inline(always)]
    pub fn set(&self, sums: &mut Accumulator, inputs: &[u32]) {
        match self.blocks {
            8 => self.set_in_registers::<8>(sums, inputs),
            _ => {
                sums.0[..self.blocks].copy_from_slice(&self.bias);
                for &input in inputs {
                    let row = &self.rows[input as usize * self.blocks..][..self.blocks];
                    for (sum, weights) in sums.0.iter_mut().zip(row) {
                        sum.combine(weights, i16::wrapping_add);
                    }
                }
            }
        }
    }

    /// Much faster for knowing the width, so there is a copy for that of the embedded weights.
    #[inline(always)]
    fn set_in_registers<const BLOCKS: usize>(&self, sums: &mut Accumulator, inputs: &[u32]) {
        let (rows, _) = self.rows.as_chunks::<BLOCKS>();
        let mut totals = self.bias.as_chunks::<BLOCKS>().0[0];
        for &input in inputs {
            for (total, weights) in totals.iter_mut().zip(&rows[input as usize]) {
                total.combine(weights, i16::wrapping_add);
            }
        }
        sums.0[..BLOCKS].copy_from_slice(&totals);
    }

    /// Turns inputs on and off, each given as the two sides see it.
    #[inline(always)]
    pub fn update(&self, sides: [&mut Accumulator; 2], added: &[[u32; 2]], removed: &[[u32; 2]]) {
        match self.blocks % 4 {
            0 => self.update_in_tiles::<4>(sides, added, removed),
            2 => self.update_in_tiles::<2>(sides, added, removed),
            _ => self.update_in_tiles::<1>(sides, added, removed),
        }
    }

    /// A tile of sums stays in registers while all the inputs are added to it.
    #[inline(always)]
    fn update_in_tiles<const BLOCKS: usize>(
        &self,
        sides: [&mut Accumulator; 2],
        added: &[[u32; 2]],
        removed: &[[u32; 2]],
    ) {
        let (rows, tiles) = (self.rows.as_chunks::<BLOCKS>().0, self.blocks / BLOCKS);
        for (side, sums) in sides.into_iter().enumerate() {
            for (index, tile) in
                sums.0.as_chunks_mut::<BLOCKS>().0.iter_mut().take(tiles).enumerate()
            {
                let mut totals = *tile;
                for inputs in added {
                    for (total, weights) in
                        totals.iter_mut().zip(&rows[inputs[side] as usize * tiles + index])
                    {
                        total.combine(weights, i16::wrapping_add);
                    }
                }
                for inputs in removed {
                    for (total, weights) in
                        totals.iter_mut().zip(&rows[inputs[side] as usize * tiles + index])
                    {
                        total.combine(weights, i16::wrapping_sub);
                    }
                }
                *tile = totals;
            }
        }
    }

    /// The worth of a position to the side whose sums come first.
    #[inline(always)]
    pub fn output<const SIDES: usize>(&self, sides: [&Accumulator; SIDES], bucket: usize) -> Score {
        const ONE: i64 = HIDDEN_ONE as i64;
        let mut total = i64::from(self.output_bias[bucket]) * ONE;
        for (side, sums) in sides.into_iter().enumerate() {
            let row = &self.output[(bucket * SIDES + side) * self.blocks..][..self.blocks];
            total += i64::from(weighted_squares(&sums.0, row));
        }
        let scaled = total * i64::from(self.odds_scale) / (ONE * ONE * i64::from(OUTPUT_ONE));
        Score::estimate(scaled as i32)
    }
}

#[inline(always)]
fn weighted_squares(sums: &[Block], weights: &[Block]) -> i32 {
    let mut totals = [0; LANES / 2];
    for (sums, weights) in sums.iter().zip(weights) {
        let mut clipped = sums.0;
        for sum in &mut clipped {
            *sum = (*sum).clamp(0, HIDDEN_ONE);
        }
        // A unit times its weight still fits in 16 bits, so each pair is one multiply-and-add.
        let term = |lane: usize| {
            i32::from(clipped[lane].wrapping_mul(weights.0[lane])) * i32::from(clipped[lane])
        };
        for (pair, total) in totals.iter_mut().enumerate() {
            *total += term(2 * pair) + term(2 * pair + 1);
        }
    }
    totals.iter().sum()
}
