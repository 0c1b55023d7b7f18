//! Which squares can be played, and which discs a move turns. Bit 0 is a1 and bit 63 is h8.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use crate::cpu;

/// How far a bit shifts for one step along a row, a column and the two diagonals.
pub const STEPS: [u32; 4] = [1, 8, 9, 7];
const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// For each of [`STEPS`], the squares that a line can pass through without leaving the board.
pub const CROSSABLE: [u64; 4] = [INNER_COLUMNS, !0, INNER_COLUMNS, INNER_COLUMNS];

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
pub const EDGES: u64 = 0xff81_8181_8181_81ff;
pub const NOT_A: u64 = 0xfefe_fefe_fefe_fefe;
pub const NOT_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// `set` and every square that touches it.
#[inline(always)]
pub const fn around(set: u64) -> u64 {
    let row = set | (set << 1 & NOT_A) | (set >> 1 & NOT_H);
    row | row << 8 | row >> 8
}

/// The squares from one square to the edge along each of [`STEPS`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays {
    pub rising: [u64; 4],
    pub falling: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    const fn ray(square: usize, across: i32, down: i32) -> u64 {
        let (mut column, mut row, mut ray) = (square as i32 % 8, square as i32 / 8, 0);
        loop {
            (column, row) = (column + across, row + down);
            if column < 0 || column > 7 || row < 0 || row > 7 {
                return ray;
            }
            ray |= 1 << (row * 8 + column);
        }
    }
    let mut rays = [Rays { rising: [0; 4], falling: [0; 4] }; 64];
    let mut at = 0;
    while at < 64 {
        rays[at].rising = [ray(at, 1, 0), ray(at, 0, 1), ray(at, 1, 1), ray(at, -1, 1)];
        rays[at].falling = [ray(at, -1, 0), ray(at, 0, -1), ray(at, -1, -1), ray(at, 1, -1)];
        at += 1;
    }
    rays
};

#[inline(always)]
pub fn playable(ours: u64, theirs: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    if cpu::has_extensions() {
        // SAFETY: the extensions include AVX2 or NEON.
        return unsafe { super::vectors::playable(ours, theirs) };
    }
    portable_playable(ours, theirs)
}

#[inline(always)]
pub fn turned(ours: u64, theirs: u64, square: u8) -> u64 {
    let rays = &RAYS[usize::from(square & 63)];
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    if cpu::has_extensions() {
        // SAFETY: the extensions include AVX2 or NEON.
        return unsafe { super::vectors::turned(ours, theirs, rays) };
    }
    portable_turned(ours, theirs, rays)
}

/// For a place in a full line of eight and the mover's discs in it, how many others are turned.
static TURNED_IN_LINE: [[u8; 256]; 8] = {
    let (mut table, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        let (place, ours) = (index / 256, index % 256);
        let (above, below) = ((ours >> place >> 1) as u8, (ours << 8 >> place) as u8);
        // With no disc of ours that way there are eight zeros, and nothing turns.
        table[place][ours] = (above.trailing_zeros() % 8 + below.leading_zeros() % 8) as u8;
        index += 1;
    }
    table
};

/// How many discs a move on the only empty square turns.
#[inline(always)]
pub fn turned_by_last(ours: u64, square: u8) -> i32 {
    const FIRST_COLUMN: u64 = !NOT_A;
    /// Multiplying by it brings the first column into the last row.
    const TIPPING: u64 = 0x0102_0408_1020_4080;
    let square = usize::from(square & 63);
    let (row, column, Rays { rising, falling }) = (square / 8, square % 8, &RAYS[square]);
    let count = |place: usize, line: u64| i32::from(TURNED_IN_LINE[place][line as usize & 255]);
    let diagonal =
        |axis: usize| (ours & (rising[axis] | falling[axis])).wrapping_mul(FIRST_COLUMN) >> 56;
    count(column, ours >> (8 * row))
        + count(row, (ours >> column & FIRST_COLUMN).wrapping_mul(TIPPING) >> 56)
        + count(column, diagonal(2))
        + count(column, diagonal(3))
}

#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), cold, inline(never))]
fn portable_playable(ours: u64, theirs: u64) -> u64 {
    let mut ends = 0;
    for (step, crossable) in STEPS.into_iter().zip(CROSSABLE) {
        let between = theirs & crossable;
        let (mut rising, mut falling) = (0, 0);
        // A line holds at most six trapped discs.
        for _ in 0..6 {
            rising = (rising | ours) << step & between;
            falling = (falling | ours) >> step & between;
        }
        ends |= rising << step | falling >> step;
    }
    ends & !(ours | theirs)
}

#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), cold, inline(never))]
fn portable_turned(ours: u64, theirs: u64, rays: &Rays) -> u64 {
    let mut turned = 0;
    for (rising, falling) in rays.rising.into_iter().zip(rays.falling) {
        let stops = rising & !theirs;
        let nearest = stops & stops.wrapping_neg();
        if nearest & ours != 0 {
            turned |= rising & (nearest - 1);
        }
        let nearest = (falling & !theirs).checked_ilog2().map_or(0, |index| 1u64 << index);
        if nearest & ours != 0 {
            turned |= falling & nearest.wrapping_neg() << 1;
        }
    }
    turned
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::games::bitboard::bits;

    #[test]
    fn the_last_move_is_counted_like_any_other() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for square in (0..64).cycle().take(20_000) {
            let ours = rng.random::<u64>() & rng.random::<u64>() & !(1 << square);
            let discs = turned(ours, !ours ^ 1 << square, square);
            assert_eq!(turned_by_last(ours, square), discs.count_ones() as i32);
        }
    }

    #[test]
    fn the_portable_and_the_chosen_code_agree() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..20_000 {
            let occupied = rng.random::<u64>() | rng.random::<u64>();
            let ours = occupied & rng.random::<u64>() & rng.random::<u64>();
            let theirs = occupied ^ ours;
            let moves = playable(ours, theirs);
            assert_eq!(moves, portable_playable(ours, theirs));
            for square in bits(!occupied) {
                let discs = turned(ours, theirs, square);
                assert_eq!(discs, portable_turned(ours, theirs, &RAYS[usize::from(square)]));
                assert_eq!(discs != 0, moves >> square & 1 == 1);
            }
        }
    }
}
