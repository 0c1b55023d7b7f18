//! Four boards in one vector.

use std::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64,
    _mm256_castsi256_si128, _mm256_cmpeq_epi64, _mm256_extracti128_si256, _mm256_set_epi64x,
    _mm256_set1_epi64x, _mm256_setzero_si256,
};
pub use std::arch::x86_64::{
    _mm256_and_si256 as and, _mm256_andnot_si256 as unless, _mm256_or_si256 as or,
    _mm256_sllv_epi64 as up, _mm256_srlv_epi64 as down,
};

pub type Boards = __m256i;

#[inline]
#[target_feature(enable = "avx2")]
pub fn lanes([a, b, c, d]: [u64; 4]) -> Boards {
    _mm256_set_epi64x(d as i64, c as i64, b as i64, a as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn each(board: u64) -> Boards {
    _mm256_set1_epi64x(board as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn less_one(boards: Boards) -> Boards {
    _mm256_add_epi64(boards, each(u64::MAX))
}

/// A full board for each empty one, and an empty one for the rest.
#[inline]
#[target_feature(enable = "avx2")]
pub fn is_empty(boards: Boards) -> Boards {
    _mm256_cmpeq_epi64(boards, _mm256_setzero_si256())
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn union(boards: Boards) -> u64 {
    let pair = _mm_or_si128(_mm256_castsi256_si128(boards), _mm256_extracti128_si256::<1>(boards));
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
}
