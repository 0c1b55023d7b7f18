//! A stretch of games in the index.
//!
//! On disk it is a table of buckets, the entries, and the games' summaries in compressed blocks. An
//! entry is a position's first visit by a game, in six bytes. With its bucket it has 34 bits of the
//! position's key, and the move is masked with 16 more, so a stranger's move is seldom legal.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::rules::{MoveCode, Side};
use crate::store::Summary;

const BUCKETS: usize = 1 << 16;
const GAME_BITS: u32 = 14;
const ENTRY_BYTES: usize = 6;
const BLOCK_GAMES: usize = 512;
/// Reached only by games of thousands of moves.
const MAX_ENTRIES: usize = 4 << 20;

/// A game's summary, and which of the files it is in.
pub type Listed = (u32, Summary);

/// Gives so many bytes from an offset.
pub type Reading<'a> = &'a dyn Fn(u64, usize) -> io::Result<Vec<u8>>;

#[derive(Serialize, Deserialize)]
pub struct Segment {
    offset: u64,
    /// Where each block of summaries begins, and where the last ends.
    blocks: Vec<u64>,
    pub results: Vec<Fate>,
}

/// How a game ended, in a form that indexes a tally with no branch, as one answer may count a million.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Fate {
    WhiteWon,
    BlackWon,
    Drawn,
    Unfinished,
}

#[derive(Default)]
pub struct Draft {
    entries: Vec<u64>,
    games: Vec<Listed>,
    results: Vec<Fate>,
}

/// The bits above the game's number, and the mask of the move.
fn split(key: u64) -> (u64, u16) {
    (key >> (16 + GAME_BITS) << (16 + GAME_BITS), key as u16)
}

impl Draft {
    pub fn add(&mut self, game: Listed, result: Option<Option<Side>>, visits: &[(u64, MoveCode)]) {
        let number = self.games.len() as u64;
        self.entries.extend(visits.iter().map(|&(key, mv)| {
            let (top, mask) = split(key);
            top | number << 16 | u64::from(mv.0 ^ mask)
        }));
        self.games.push(game);
        self.results.push(match result {
            Some(Some(Side::White)) => Fate::WhiteWon,
            Some(Some(Side::Black)) => Fate::BlackWon,
            Some(None) => Fate::Drawn,
            None => Fate::Unfinished,
        });
    }

    pub fn is_full(&self) -> bool {
        self.games.len() == 1 << GAME_BITS || self.entries.len() >= MAX_ENTRIES
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// `offset` is where the output stands.
    pub fn write(mut self, output: &mut impl Write, offset: u64) -> io::Result<Segment> {
        self.entries.sort_unstable();
        let mut bytes = Vec::with_capacity(4 * BUCKETS + (ENTRY_BYTES + 2) * self.entries.len());
        let mut start = 0;
        for bucket in 0..=BUCKETS as u64 {
            start += self.entries[start..].iter().take_while(|&&it| it >> 48 < bucket).count();
            bytes.extend((start as u32).to_le_bytes());
        }
        self.entries
            .iter()
            .for_each(|it| bytes.extend_from_slice(&it.to_le_bytes()[..ENTRY_BYTES]));
        let mut blocks = vec![offset + bytes.len() as u64];
        for games in self.games.chunks(BLOCK_GAMES) {
            bytes.extend(zstd::bulk::compress(
                &postcard::to_stdvec(games).map_err(io::Error::other)?,
                1,
            )?);
            blocks.push(offset + bytes.len() as u64);
        }
        output.write_all(&bytes)?;
        Ok(Segment { offset, blocks, results: self.results })
    }
}

impl Segment {
    pub(super) fn end(&self) -> u64 {
        self.blocks.last().copied().unwrap_or(self.offset)
    }

    /// Each game that may have reached a position, in order, with the code of its move there.
    pub(super) fn entries(&self, read: Reading, key: u64) -> io::Result<Vec<(u16, u16)>> {
        let (top, mask) = split(key);
        let bounds = read(self.offset + 4 * (top >> 48), 8)?;
        let [start, end] =
            [0, 4].map(|at| u32::from_le_bytes(std::array::from_fn(|it| bounds[at + it])) as usize);
        let first = self.offset + (4 * (BUCKETS + 1) + ENTRY_BYTES * start) as u64;
        let count = end
            .checked_sub(start)
            .filter(|&it| it <= 2 * MAX_ENTRIES)
            .ok_or(io::ErrorKind::InvalidData)?;
        let bytes = read(first, ENTRY_BYTES * count)?;
        let (bucket, wanted) = (bytes.as_chunks().0, (top >> 16) as u32 >> GAME_BITS);
        let rest = |&[_, _, c, d, e, f]: &[u8; ENTRY_BYTES]| u32::from_le_bytes([c, d, e, f]);
        let own = &bucket[bucket.partition_point(|it| rest(it) >> GAME_BITS < wanted)..];
        let own = &own[..own.partition_point(|it| rest(it) >> GAME_BITS == wanted)];
        let game = |it| rest(it) as u16 & ((1 << GAME_BITS) - 1);
        Ok(own.iter().map(|it| (game(it), u16::from_le_bytes([it[0], it[1]]) ^ mask)).collect())
    }

    /// The summaries of these games, which are in order.
    pub(super) fn summaries(&self, read: Reading, games: &[usize]) -> io::Result<Vec<Listed>> {
        let mut found = Vec::with_capacity(games.len());
        for run in games.chunk_by(|a, b| a / BLOCK_GAMES == b / BLOCK_GAMES) {
            let Some(&[start, end]) = self.blocks[run[0] / BLOCK_GAMES..].first_chunk() else {
                break;
            };
            let bytes = zstd::decode_all(&read(start, end.saturating_sub(start) as usize)?[..])?;
            let block: Vec<Listed> = postcard::from_bytes(&bytes).map_err(io::Error::other)?;
            let wanted = block.into_iter().enumerate().filter(|(at, _)| {
                run.binary_search(&(run[0] / BLOCK_GAMES * BLOCK_GAMES + at)).is_ok()
            });
            found.extend(wanted.map(|(_, game)| game));
        }
        Ok(found)
    }
}
