//! [`super::lines`] with the four axes in the four lanes of a vector.

#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
mod processor;

use self::processor::{Boards, and, down, each, is_empty, lanes, less_one, or, union, unless, up};
use super::lines::{CROSSABLE, Rays, STEPS};

#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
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
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
pub fn turned(ours: u64, theirs: u64, rays: &Rays) -> u64 {
    let (own, enemy) = (each(ours), each(theirs));
    let if_closed = |run, closer| unless(is_empty(closer), run);

    // Upward, subtracting one exposes everything below the nearest square that is not theirs.
    let ray = lanes(rays.rising);
    let stops = unless(enemy, ray);
    let borrowed = less_one(stops);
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
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
fn steps(count: u32) -> Boards {
    let [a, b, c, d] = STEPS;
    lanes([(a * count).into(), (b * count).into(), (c * count).into(), (d * count).into()])
}
