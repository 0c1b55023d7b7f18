//! Sets of squares as 64 bits, eight to a row.

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        index
    })
}

/// One of the eight ways of turning or mirroring a square board that is held eight bits to a row.
#[inline]
pub fn turned(mut board: u64, size: u8, symmetry: u8) -> u64 {
    let spare = 8 - size;
    if symmetry & 1 != 0 {
        board = board.swap_bytes() >> (8 * spare);
    }
    if symmetry & 2 != 0 {
        board = board.reverse_bits().swap_bytes() >> spare;
    }
    if symmetry & 4 != 0 {
        // Transposes by swapping ever smaller blocks across the diagonal.
        for (distance, block) in
            [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)]
        {
            let differing = (board ^ board >> distance) & block;
            board ^= differing | differing << distance;
        }
    }
    board
}
