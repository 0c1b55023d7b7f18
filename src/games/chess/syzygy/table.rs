//! One file: a part for each side to move that it stores and, with pawns, each file of the leading pawn.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use cozy_chess::{Color, Piece};
use memmap2::Mmap;

use super::indexing::{Indexing, Lineup, Squares, edge_file};
use super::material::Material;
use super::pairs::{Pairs, Reader};
use super::probing::Wdl;
use crate::games::chess_family::{Board, Placement};

/// The flags of a part of a DTZ table.
const BLACK_MOVES: u8 = 1;
const HAS_MAPS: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const HAS_WIDE_MAPS: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Win, draw or loss.
    Wdl,
    /// Distance to zeroing: the plies to a capture, a pawn move or mate.
    Dtz,
}

impl Metric {
    pub const ALL: [Metric; 2] = [Metric::Wdl, Metric::Dtz];

    pub fn extension(self) -> &'static str {
        ["rtbw", "rtbz"][self as usize]
    }

    fn magic(self) -> usize {
        [0x5d23_e871, 0xa50c_66d7][self as usize]
    }
}

pub struct Table {
    bytes: Mmap,
    material: Material,
    sides: usize,
    parts: Vec<Part>,
}

struct Part {
    indexing: Indexing,
    pairs: Pairs,
    /// The distances that values stand for: in a win, a loss, a cursed win and a blessed loss.
    maps: [Range<usize>; 4],
}

impl Table {
    pub fn open(path: &Path, material: Material, metric: Metric) -> Option<Table> {
        let file = File::open(Some(path).filter(|it| it.is_file())?).ok()?;
        // SAFETY: the map is only read, and no program rewrites a table once it is made.
        let bytes = unsafe { Mmap::map(&file) }.ok()?;
        #[cfg(unix)]
        let _ = bytes.advise(memmap2::Advice::Random);
        let sides = if metric == Metric::Wdl && !material.is_symmetric() { 2 } else { 1 };
        let parts = read_parts(&mut Reader { bytes: &bytes, at: 0 }, material, metric, sides)?;
        Some(Table { bytes, material, sides, parts })
    }

    /// Where a capture is best, the table may hold any worse result, whichever packs tighter.
    pub fn wdl(&self, board: &Board, swaps: bool) -> Option<Wdl> {
        let (part, _, squares) = self.part_for(board, swaps);
        Wdl::ALL.get(self.value(part, squares)?).copied()
    }

    /// In plies, for a position that is not drawn. The inner nothing is for the side to move that
    /// the table leaves out.
    pub fn dtz(&self, board: &Board, swaps: bool, wdl: Wdl) -> Option<Option<i32>> {
        let (part, turn, squares) = self.part_for(board, swaps);
        let has = |flag: u8| part.pairs.flags & flag != 0;
        if has(BLACK_MOVES) != (turn == Color::Black) && !self.material.is_symmetric() {
            return Some(None);
        }
        let (map, is_in_plies) = match wdl {
            Wdl::Win => (0, has(WINS_IN_PLIES)),
            Wdl::Loss => (1, has(LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss | Wdl::Draw => (3, false),
        };
        let mut value = self.value(part, squares)?;
        if has(HAS_MAPS) {
            let width = 1 + usize::from(has(HAS_WIDE_MAPS));
            value = Reader { bytes: &self.bytes[part.maps[map].clone()], at: value * width }
                .number(width)?;
        }
        Some(Some(1 + value as i32 * if is_in_plies { 1 } else { 2 }))
    }

    fn value(&self, part: &Part, squares: Squares) -> Option<usize> {
        part.pairs.value(&self.bytes, part.indexing.index(squares)?)
    }

    /// Also who is to move and where the pieces stand, as the table has the colours.
    fn part_for(&self, board: &Board, swaps: bool) -> (&Part, Color, Squares) {
        let swaps = swaps || (self.material.is_symmetric() && board.turn == Color::Black);
        let turned = |color: Color| if swaps { !color } else { color };
        let file = match self.parts[0].indexing.lineup[0] {
            (leader, Piece::Pawn) => {
                let pawns = board.pieces.of(turned(leader), Piece::Pawn).into_iter();
                pawns.map(|it| edge_file(it as usize)).min().unwrap_or(0)
            }
            _ => 0,
        };
        let turn = turned(board.turn);
        let part = &self.parts[file * self.sides + turn as usize % self.sides];
        let mut left: Placement = board.pieces;
        let squares = part.indexing.lineup.iter().filter_map(|&(color, piece)| {
            let square = left.of(turned(color), piece).next_square()?;
            left.clear(square.bitboard());
            Some(square as usize ^ if swaps { 56 } else { 0 })
        });
        (part, turn, squares.collect())
    }
}

fn read_parts(
    reader: &mut Reader,
    material: Material,
    metric: Metric,
    sides: usize,
) -> Option<Vec<Part>> {
    // Every table is padded to whole cache lines, and ends in a checksum.
    if reader.bytes.len() % 64 != 16 || reader.number(4)? != metric.magic() {
        return None;
    }
    reader.skip(1)?;
    let armies_with_pawns = material.of_kind(Piece::Pawn).iter().filter(|&&it| it > 0).count();
    let mut indexings = Vec::new();
    for file in 0..if armies_with_pawns > 0 { 4 } else { 1 } {
        let places = [reader.byte()?, if armies_with_pawns == 2 { reader.byte()? } else { 0xff }];
        let pieces = &reader.bytes[reader.skip(material.count() as usize)?];
        for side in 0..sides {
            let nibble = |byte: u8| byte >> (4 * side) & 15;
            let lineup = read_lineup(pieces.iter().copied().map(nibble), material)?;
            indexings.push(Indexing::new(material, lineup, places.map(nibble), file)?);
        }
    }
    reader.align(2);
    let part = |indexing: Indexing| {
        Some(Part {
            pairs: Pairs::read(reader, indexing.size)?,
            indexing,
            maps: Default::default(),
        })
    };
    let mut parts = indexings.into_iter().map(part).collect::<Option<Vec<_>>>()?;
    if metric == Metric::Dtz {
        for part in parts.iter_mut().filter(|it| it.pairs.flags & HAS_MAPS != 0) {
            let width = 1 + usize::from(part.pairs.flags & HAS_WIDE_MAPS != 0);
            reader.align(width);
            for map in &mut part.maps {
                let length = reader.number(width)?;
                *map = reader.skip(length * width)?;
            }
        }
        reader.align(2);
    }
    for section in 0..Pairs::SECTIONS {
        parts.iter_mut().try_for_each(|part| part.pairs.place(section, reader))?;
    }
    Some(parts)
}

/// Nothing unless these are the pieces that the file's name promises.
fn read_lineup(codes: impl Iterator<Item = u8>, material: Material) -> Option<Lineup> {
    let mut missing = material.0;
    let piece = |code: u8| {
        let (color, piece) = (usize::from(code >> 3), usize::from(code & 7).checked_sub(1)?);
        let count = missing[color].get_mut(piece)?;
        *count = count.checked_sub(1)?;
        Some((Color::index(color), Piece::index(piece)))
    };
    codes.map(piece).collect()
}
