//! A particle filter: many whole boards, each of which fits the calls.

use rand::{RngExt, SeedableRng};

use super::facts::Facts;
use super::world::{Dice, World, pick};
use crate::search::Timer;

/// The fewest worlds that are kept when time has run out.
pub const FEWEST: usize = 24;
/// If less than this share of the worlds fits a call, disturbed ones are tried as well.
const SCARCE: f32 = 0.06;
/// How likely it is that the enemy has done something that no world allowed for.
const SURPRISE: f32 = 0.1;
/// How many disturbed worlds are tried for each that is wanted, and how many before giving up.
const REPAIRS: usize = 4;
const LAST_RESORT: usize = 12_000;
/// With each this many that fail, they are disturbed further.
const PATIENCE: usize = 1_500;
const POLL_INTERVAL: usize = 64;

/// What a repair may change besides where the men stand.
#[derive(Clone, Copy)]
pub struct Doubts {
    pub promotions: bool,
    pub numbers: bool,
}

#[derive(Clone)]
pub struct Pool {
    /// Never empty, and in no order.
    pub worlds: Vec<World>,
    pub dice: Dice,
    doubts: Doubts,
}

/// A world that fits the news, as it was before and as it is after.
#[derive(Clone, Copy)]
struct Survivor {
    before: World,
    after: World,
    likelihood: f32,
}

impl Pool {
    /// The dice are the same in every game, so that the pool follows from the calls alone.
    pub fn new(size: usize, doubts: Doubts, mut world: impl FnMut(&mut Dice) -> World) -> Pool {
        let mut dice = Dice::seed_from_u64(0);
        Pool { worlds: (0..size).map(|_| world(&mut dice)).collect(), dice, doubts }
    }

    /// Makes `size` worlds out of those that fit the news. `step` gives a world as it is after the
    /// news, and how likely the news was in it. If no world can be made to fit, nothing changes.
    pub fn sift(
        &mut self,
        size: usize,
        known: &Facts,
        timer: &Timer,
        step: impl Fn(&World, &mut Dice) -> Option<(World, f32)>,
    ) -> bool {
        let survive = |before: World, dice: &mut Dice| {
            step(&before, dice).map(|(after, likelihood)| Survivor { before, after, likelihood })
        };
        let mut survivors = Vec::with_capacity(self.worlds.len());
        for (index, &world) in self.worlds.iter().enumerate() {
            if is_late(index, timer) && !survivors.is_empty() {
                break;
            }
            survivors.extend(survive(world, &mut self.dice));
        }
        let mut weights: Vec<f32> = survivors.iter().map(|it| it.likelihood).collect();

        let mut tried = 0;
        while (survivors.len() as f32) < SCARCE * size as f32
            && tried < if survivors.is_empty() { LAST_RESORT } else { REPAIRS * size }
            && !is_late(tried, timer)
        {
            let world = self.disturbed(if survivors.is_empty() { tried / PATIENCE } else { 0 });
            if known.fit(&world.board) || tried > LAST_RESORT / 2 && survivors.is_empty() {
                survivors.extend(survive(world, &mut self.dice));
            }
            tried += 1;
        }
        let discount = SURPRISE * self.worlds.len() as f32 / tried.max(1) as f32;
        weights.extend(survivors[weights.len()..].iter().map(|it| it.likelihood * discount));
        if survivors.is_empty() {
            return false;
        }

        let mut worlds = Vec::with_capacity(size);
        let (mut last, mut is_hurried) = (None, false);
        for index in self.resample(&weights, if timer.must_stop() { FEWEST } else { size }) {
            is_hurried |= is_late(worlds.len(), timer);
            let survivor = &mut survivors[index];
            // Copies would soon leave only a few worlds that differ, so each takes a
            // Metropolis step towards some other world of before the news.
            if last.replace(index) == Some(index) && !is_hurried {
                let other = &self.worlds[self.dice.random_range(0..self.worlds.len())];
                let child = survivor.before.crossed_with(other, &mut self.dice);
                let bar = survivor.likelihood * self.dice.random::<f32>();
                let child = known.fit(&child.board).then(|| survive(child, &mut self.dice));
                *survivor = child.flatten().filter(|it| it.likelihood > bar).unwrap_or(*survivor);
            }
            // Shuffled as it is filled, so that any part of the pool is a fair sample.
            worlds.push(survivor.after);
            let newest = worlds.len() - 1;
            worlds.swap(newest, self.dice.random_range(0..=newest));
        }
        self.worlds = worlds;
        true
    }

    /// Systematic resampling: `count` indices in order, each about as often as its weight says.
    fn resample(&mut self, weights: &[f32], count: usize) -> Vec<usize> {
        let stride = weights.iter().sum::<f32>() / count as f32;
        let (offset, mut index, mut sum) = (self.dice.random::<f32>(), 0, weights[0]);
        let next = |tooth: usize| {
            while sum < (tooth as f32 + offset) * stride && index + 1 < weights.len() {
                index += 1;
                sum += weights[index];
            }
            index
        };
        (0..count).map(next).collect()
    }

    fn disturbed(&mut self, desperation: usize) -> World {
        let dice = &mut self.dice;
        let [mut world, other] =
            [(); 2].map(|()| self.worlds[dice.random_range(0..self.worlds.len())]);
        for _ in 0..dice.random_range(2..=6 + 8 * desperation) {
            world.disturb(&other, self.doubts.promotions, dice);
        }
        if self.doubts.numbers && desperation > 0 {
            match pick(world.men(), dice).filter(|_| dice.random()) {
                Some(square) => world.dismiss(square),
                None => (0..desperation.div_ceil(3)).for_each(|_| world.recruit(dice)),
            }
        } else if let Some(square) = pick(world.men(), dice).filter(|_| desperation > 2) {
            // Every world may be wrong about what has been taken or promoted.
            world.dismiss(square);
            world.recruit(dice);
        }
        world
    }
}

fn is_late(done: usize, timer: &Timer) -> bool {
    done > 0 && done.is_multiple_of(POLL_INTERVAL) && timer.must_stop()
}
