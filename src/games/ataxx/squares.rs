//! The board as bits: eight to a rank, of which seven are used, from a1 up.

use crate::games::grid::square_name;
use crate::rules::Spot;

pub const SIZE: u8 = 7;
pub const BOARD: u64 = 0x007f_7f7f_7f7f_7f7f;

/// The squares one step from each square, and those exactly two steps from it.
static REACH: [(u64, u64); 64] = {
    let mut reach = [(0, 0); 64];
    let mut square = 0;
    while square < 64 {
        let itself = 1 << square & BOARD;
        let near = spread(itself);
        reach[square] = (near ^ itself, spread(near) ^ near);
        square += 1;
    }
    reach
};

/// `set` and every square that touches it.
#[inline(always)]
pub const fn spread(set: u64) -> u64 {
    let row = set | set << 1 | set >> 1;
    (row | row << 8 | row >> 8) & BOARD
}

#[inline(always)]
pub fn neighbours(square: u8) -> u64 {
    REACH[usize::from(square & 63)].0
}

#[inline(always)]
pub fn jumps(square: u8) -> u64 {
    REACH[usize::from(square & 63)].1
}

pub fn square_at(spot: Spot) -> u8 {
    (SIZE - 1 - spot.row) * 8 + spot.column
}

pub fn spot_of(square: u8) -> Spot {
    Spot { column: square % 8, row: SIZE - 1 - square / 8 }
}

pub fn name_of(square: u8) -> String {
    square_name(square % 8, square / 8)
}
