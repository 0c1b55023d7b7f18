//! The transposition table, shared between threads without locks.
//!
//! An entry is two atomic words: its data, and its key mixed with that data. If two threads write
//! at once the words disagree, and the entry matches no key.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Depth, Score};
use crate::rules::{MoveCode, Refusal, refuse};

const WAYS: usize = 4;
const NO_MOVE: u16 = u16::MAX;
const NO_EVALUATION: i16 = i16::MIN;
const AGES: u8 = 32;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best: Option<MoveCode>,
    pub score: Score,
    pub evaluation: Option<Score>,
    pub depth: Depth,
    pub bound: Bound,
    /// The position has been on a principal variation.
    pub was_principal: bool,
}

impl TtEntry {
    /// Whether the score settles a search between `alpha` and `beta`, depth aside.
    #[inline]
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Upper => self.score <= alpha,
            Bound::Lower => self.score >= beta,
            Bound::Exact => true,
        }
    }
}

/// From the low bits up: 16 each of move, score and evaluation, then 8 of depth, 2 of bound, 1 for
/// the principal variation and 5 of age.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline]
    fn new(entry: TtEntry, age: u8) -> Packed {
        let best = entry.best.map_or(NO_MOVE, |code| code.0);
        let evaluation = entry.evaluation.map_or(NO_EVALUATION, |score| score.value() as i16);
        let flags = entry.bound as u8 | u8::from(entry.was_principal) << 2 | age << 3;
        Packed(
            u64::from(best)
                | u64::from(entry.score.value() as u16) << 16
                | u64::from(evaluation as u16) << 32
                | u64::from(entry.depth.plies().clamp(0, 255) as u8) << 48
                | u64::from(flags) << 56,
        )
    }

    /// Nothing for an empty entry.
    #[inline]
    fn entry(self) -> Option<TtEntry> {
        let (best, evaluation) = (self.0 as u16, (self.0 >> 32) as i16);
        Some(TtEntry {
            bound: [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
                [(self.0 >> 56 & 3) as usize]?,
            best: (best != NO_MOVE).then_some(MoveCode(best)),
            score: Score::new(((self.0 >> 16) as i16).into()),
            evaluation: (evaluation != NO_EVALUATION).then(|| Score::new(evaluation.into())),
            depth: Depth::new(((self.0 >> 48) as u8).into()),
            was_principal: self.0 >> 58 & 1 == 1,
        })
    }

    #[inline]
    fn age(self) -> u8 {
        (self.0 >> 59) as u8
    }
}

#[derive(Default)]
struct Slot {
    seal: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The key and what is stored under it.
    #[inline]
    fn read(&self) -> (u64, Packed) {
        let data = self.data.load(Relaxed);
        (self.seal.load(Relaxed) ^ data, Packed(data))
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; WAYS]);

pub struct HashTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl HashTable {
    pub fn new(kibibytes: usize) -> Result<HashTable, Refusal> {
        let count = (kibibytes.saturating_mul(1024) / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        if buckets.try_reserve_exact(count).is_err() {
            refuse!("there is no memory for a hash table of {} MiB", kibibytes / 1024);
        }
        crate::cpu::prefer_large_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Ok(HashTable { buckets, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Makes what is stored so far the first to be replaced.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// What is known of a position that stands `ply` plies from the root.
    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let mut entries = self.bucket(key).0.iter().map(Slot::read);
        let entry = entries.find(|&(stored, _)| stored == key)?.1.entry()?;
        Some(TtEntry { score: entry.score.nearer_by(-(ply as i32)), ..entry })
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        /// An entry for the same position is kept if it is deeper by more than this.
        const KEPT_LEAD: i32 = 4;
        let slots = &self.bucket(key).0;
        let least_useful = slots.iter().min_by_key(|slot| self.usefulness(slot, key));
        let slot = least_useful.unwrap_or(&slots[0]);

        let (stored, packed) = slot.read();
        if let Some(tt_entry) = packed.entry().filter(|_| stored == key) {
            let is_better = packed.age() == self.age && tt_entry.depth > entry.depth + KEPT_LEAD;
            if is_better && entry.bound != Bound::Exact {
                return;
            }
            entry.best = entry.best.or(tt_entry.best);
        }
        entry.score = entry.score.nearer_by(ply as i32);
        let Packed(data) = Packed::new(entry, self.age);
        slot.data.store(data, Relaxed);
        slot.seal.store(key ^ data, Relaxed);
    }

    /// Starts fetching a position's entry, so that it has arrived by the time it is probed.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(self.bucket(key));
    }

    /// Thousandths of the table that the current search has filled, from a sample.
    pub fn fullness(&self) -> usize {
        let sample = self.buckets.iter().take(250).flat_map(|bucket| &bucket.0).map(Slot::read);
        sample.filter(|(_, packed)| packed.entry().is_some() && packed.age() == self.age).count()
    }

    #[inline]
    fn usefulness(&self, slot: &Slot, key: u64) -> i32 {
        /// How many plies of depth one search of age costs.
        const STALENESS: i32 = 4;
        let (stored, packed) = slot.read();
        let searches_ago = i32::from((AGES + self.age - packed.age()) % AGES);
        match packed.entry() {
            _ if stored == key => i32::MIN,
            None => i32::MIN + 1,
            Some(entry) => entry.depth.plies() - STALENESS * searches_ago,
        }
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FINDING: TtEntry = TtEntry {
        best: Some(MoveCode(0)),
        score: Score::new(-123),
        evaluation: None,
        depth: Depth::new(9),
        bound: Bound::Upper,
        was_principal: true,
    };

    #[test]
    fn a_finding_comes_back_whole_under_its_own_key_only() {
        let table = HashTable::new(1).unwrap();
        table.store(77, 3, FINDING);
        assert_eq!(table.probe(77, 8), Some(FINDING));
        assert_eq!((table.probe(78, 3), table.probe(0, 3)), (None, None));
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = HashTable::new(1).unwrap();
        table.store(77, 4, TtEntry { score: -Score::win_in(10), ..FINDING });
        assert_eq!(table.probe(77, 2).unwrap().score, -Score::win_in(8));
    }
}
