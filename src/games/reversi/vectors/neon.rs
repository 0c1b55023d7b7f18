//! Four boards in two vectors.

use std::arch::aarch64::{
    uint64x2_t, vandq_u64, vbicq_u64, vceqzq_u64, vcombine_u64, vcreate_u64, vdupq_n_u64,
    vgetq_lane_u64, vnegq_s64, vorrq_u64, vreinterpretq_s64_u64 as signed, vshlq_u64, vsubq_u64,
};

pub type Boards = [uint64x2_t; 2];

#[inline]
#[target_feature(enable = "neon")]
pub fn and(one: Boards, other: Boards) -> Boards {
    [vandq_u64(one[0], other[0]), vandq_u64(one[1], other[1])]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn or(one: Boards, other: Boards) -> Boards {
    [vorrq_u64(one[0], other[0]), vorrq_u64(one[1], other[1])]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn unless(barred: Boards, boards: Boards) -> Boards {
    [vbicq_u64(boards[0], barred[0]), vbicq_u64(boards[1], barred[1])]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn up(boards: Boards, steps: Boards) -> Boards {
    [vshlq_u64(boards[0], signed(steps[0])), vshlq_u64(boards[1], signed(steps[1]))]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn down(boards: Boards, steps: Boards) -> Boards {
    [
        vshlq_u64(boards[0], vnegq_s64(signed(steps[0]))),
        vshlq_u64(boards[1], vnegq_s64(signed(steps[1]))),
    ]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn lanes([a, b, c, d]: [u64; 4]) -> Boards {
    [vcombine_u64(vcreate_u64(a), vcreate_u64(b)), vcombine_u64(vcreate_u64(c), vcreate_u64(d))]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn each(board: u64) -> Boards {
    [vdupq_n_u64(board); 2]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn less_one(boards: Boards) -> Boards {
    [vsubq_u64(boards[0], vdupq_n_u64(1)), vsubq_u64(boards[1], vdupq_n_u64(1))]
}

/// A full board for each empty one, and an empty one for the rest.
#[inline]
#[target_feature(enable = "neon")]
pub fn is_empty(boards: Boards) -> Boards {
    [vceqzq_u64(boards[0]), vceqzq_u64(boards[1])]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn union([low, high]: Boards) -> u64 {
    let pair = vorrq_u64(low, high);
    vgetq_lane_u64::<0>(pair) | vgetq_lane_u64::<1>(pair)
}
