//! [`super::lines`] with the four axes in the four lanes of a vector.

use std::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64,
    _mm256_and_si256 as and, _mm256_andnot_si256 as unless, _mm256_castsi256_si128,
    _mm256_cmpeq_epi64, _mm256_extracti128_si256, _mm256_or_si256 as or, _mm256_set_epi64x,
    _mm256_set1_epi64x, _mm256_setzero_si256, _mm256_sllv_epi64 as up, _mm256_srlv_epi64 as down,
};

use super::lines::{CROSSABLE, Rays, STEPS};

#[inline]
#[target_feature(enable = "avx2")]
pub fn playable(ours: u64, theirs: u64) -> u64 {
    let (one, two) = (steps(1), steps(2));
    let (own, between) = (each(ours), and(each(theirs), lanes(CROSSABLE)));
    let rising_pairs = and(between, up(between, one));
    let falling_pairs = down(rising_pairs, one);

    // Runs of one disc, then of up to two, four and six.
    let (mut rising, mut falling) = (and(between, up(own, one)), and(between, down(own, one)));
    rising = or(rising, and(between, up(rising, one)));
    falling = or(falling, and(between, down(falling, one)));
    for _ in 0..2 {
        rising = or(rising, and(rising_pairs, up(rising, two)));
        falling = or(falling, and(falling_pairs, down(falling, two)));
    }
    union(or(up(rising, one), down(falling, one))) & !(ours | theirs)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn turned(ours: u64, theirs: u64, rays: &Rays) -> u64 {
    let (own, enemy) = (each(ours), each(theirs));
    let if_closed = |run, closer| unless(_mm256_cmpeq_epi64(closer, _mm256_setzero_si256()), run);

    // Upward, subtracting one exposes everything below the nearest square that is not theirs.
    let ray = lanes(rays.rising);
    let stops = unless(enemy, ray);
    let borrowed = _mm256_add_epi64(stops, each(u64::MAX));
    let rising = if_closed(and(unless(stops, borrowed), ray), and(unless(borrowed, stops), own));

    // Downward there is no such trick, so each stop is smeared over the squares beyond it.
    let ray = lanes(rays.falling);
    let mut beyond = unless(enemy, ray);
    for distance in [1, 2, 4] {
        beyond = or(beyond, down(beyond, steps(distance)));
    }
    let run = unless(beyond, ray);
    let falling = if_closed(run, and(down(run, steps(1)), and(ray, own)));

    union(or(rising, falling))
}

#[inline]
#[target_feature(enable = "avx2")]
fn steps(count: u32) -> __m256i {
    let [a, b, c, d] = STEPS;
    lanes([(a * count).into(), (b * count).into(), (c * count).into(), (d * count).into()])
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_set_epi64x(d as i64, c as i64, b as i64, a as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn each(board: u64) -> __m256i {
    _mm256_set1_epi64x(board as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(boards: __m256i) -> u64 {
    let pair = _mm_or_si128(_mm256_castsi256_si128(boards), _mm256_extracti128_si256::<1>(boards));
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
}
