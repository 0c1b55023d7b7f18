//! Where in a table a position is.
//!
//! The pieces fall into groups, each of which gives one digit of a mixed-radix number. The leading
//! group is first brought to a standard part of the board, so that mirror images share a place.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use cozy_chess::{Color, Piece};

use super::material::{MOST_PIECES, Material};

pub type Lineup = ArrayVec<(Color, Piece), MOST_PIECES>;
/// In the order of a [`Lineup`], from 0 for a1.
pub type Squares = ArrayVec<usize, MOST_PIECES>;

/// The ways to place two kings, and three different pieces, apart from symmetry.
const KING_PAIRS: u64 = 462;
const TRIPLES: u64 = 31_332;
/// The triangle that the first piece of a pawnless position is brought to. The diagonal comes last.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
const BELOW_DIAGONAL: usize = 28;

pub struct Indexing {
    pub lineup: Lineup,
    /// The length of each group, and what its digit is multiplied by.
    groups: ArrayVec<(usize, u64), MOST_PIECES>,
    pub size: u64,
    /// How many of the first groups are of pawns.
    pawn_groups: usize,
}

impl Indexing {
    /// `places` says which digits the leading group and a second group of pawns have, from the lowest.
    /// With pawns there is a table for each `file` of the leading one.
    pub fn new(material: Material, lineup: Lineup, places: [u8; 2], file: usize) -> Option<Self> {
        let pawn_groups = material.of_kind(Piece::Pawn).iter().filter(|&&it| it > 0).count();
        let runs = |from: usize| lineup[from..].chunk_by(|a, b| a == b).map(<[_]>::len);
        let leading = if pawn_groups > 0 { runs(0).next()? } else { material.singles().min(3) };
        let mut groups =
            ArrayVec::from_iter([leading].into_iter().chain(runs(leading)).map(|it| (it, 0)));
        let pawns: usize = groups.iter().take(pawn_groups).map(|it| it.0).sum();
        if !lineup[..pawns].iter().all(|it| it.1 == Piece::Pawn) {
            return None;
        }

        let placed = pawn_groups.max(1);
        let mut others = placed..groups.len();
        let mut free = 64 - groups.iter().take(placed).map(|it| it.0).sum::<usize>();
        let mut size = 1;
        for place in 0..groups.len() as u8 {
            let named = places[..placed].iter().position(|&it| it == place);
            let group = named.or_else(|| others.next())?;
            let length = groups[group].0;
            groups[group].1 = size;
            size *= match (group, pawn_groups) {
                (0, 0) if length == 2 => KING_PAIRS,
                (0, 0) => TRIPLES,
                (0, _) => leading_pawns_before(56 + file, length),
                (1, 2) => choose(48 - leading, length),
                _ => {
                    free -= length;
                    choose(free + length, length)
                }
            };
        }
        Some(Indexing { lineup, groups, size, pawn_groups })
    }

    pub fn index(&self, mut squares: Squares) -> Option<u64> {
        let (leading, factor) = self.groups[0];
        let digit = if self.pawn_groups > 0 {
            pawns_digit(&mut squares, leading)
        } else {
            pieces_digit(&mut squares, leading)?
        };
        let (mut index, mut start) = (digit * factor, leading);
        for (group, &(length, factor)) in self.groups.iter().enumerate().skip(1) {
            let (earlier, rest) = squares.split_at_mut(start);
            rest[..length].sort_unstable();
            let first_rank = if group < self.pawn_groups { 8 } else { 0 };
            for (&square, nth) in rest[..length].iter().zip(1..) {
                let taken = earlier.iter().filter(|&&it| it < square).count();
                index += factor * choose(square.checked_sub(taken + first_rank)?, nth);
            }
            start += length;
        }
        Some(index)
    }
}

/// From a to d, counting from the nearer edge.
pub fn edge_file(square: usize) -> usize {
    (square % 8).min(7 - square % 8)
}

/// From 47 down. The pawn with the highest leads: the nearest to an edge, and then the furthest back.
fn precedence(square: usize) -> usize {
    49 - 2 * (6 * edge_file(square) + square / 8) - usize::from(square % 8 > 3)
}

/// The ways to place so many pawns with the leader further back on this file.
fn leading_pawns_before(square: usize, pawns: usize) -> u64 {
    (8 + square % 8..square).step_by(8).map(|it| choose(precedence(it), pawns - 1)).sum()
}

fn pawns_digit(squares: &mut Squares, leading: usize) -> u64 {
    squares[..leading].sort_unstable_by_key(|&it| std::cmp::Reverse(precedence(it)));
    if squares[0] % 8 > 3 {
        squares.iter_mut().for_each(|it| *it ^= 7);
    }
    squares[1..leading].sort_unstable_by_key(|&it| precedence(it));
    let followers = (1..leading).map(|nth| choose(precedence(squares[nth]), nth));
    leading_pawns_before(squares[0], leading) + followers.sum::<u64>()
}

fn pieces_digit(squares: &mut Squares, leading: usize) -> Option<u64> {
    let mirror = 7 * usize::from(squares[0] % 8 > 3) + 56 * usize::from(squares[0] / 8 > 3);
    squares.iter_mut().for_each(|it| *it ^= mirror);
    if squares[..leading].iter().find(|&&it| !on_diagonal(it)).is_some_and(|it| it / 8 > it % 8) {
        squares.iter_mut().for_each(|it| *it = *it % 8 * 8 + *it / 8);
    }
    let corner = TRIANGLE.iter().position(|&it| it == squares[0])?;
    let digit = match squares[..leading] {
        [_, other] => KINGS[corner][other]?.into(),
        [first, second, third] => triple(corner, [first, second, third]),
        _ => return None,
    };
    Some(digit as u64)
}

/// Triples are numbered by how many of their first pieces stand on the long diagonal.
fn triple(corner: usize, [first, second, third]: [usize; 3]) -> usize {
    const ONE_ON: usize = 6 * 63 * 62;
    const TWO_ON: usize = ONE_ON + 4 * BELOW_DIAGONAL * 62;
    const ALL_ON: usize = TWO_ON + 4 * 7 * BELOW_DIAGONAL;
    let below = |square: usize| square - (square / 8 + 1) * (square / 8 + 2) / 2;
    let skips =
        [usize::from(second > first), usize::from(third > first) + usize::from(third > second)];
    let pair_on_diagonal = || first / 8 * 7 + second / 8 - skips[0];
    match [first, second, third].map(on_diagonal) {
        [false, ..] => (corner * 63 + second - skips[0]) * 62 + third - skips[1],
        [_, false, _] => {
            ONE_ON + (first / 8 * BELOW_DIAGONAL + below(second)) * 62 + third - skips[1]
        }
        [.., false] => TWO_ON + pair_on_diagonal() * BELOW_DIAGONAL + below(third),
        _ => ALL_ON + pair_on_diagonal() * 6 + third / 8 - skips[1],
    }
}

/// The number of each legal pair of kings, with those on the diagonal last.
static KINGS: LazyLock<[[Option<u16>; 64]; 10]> = LazyLock::new(|| {
    let mut pairs = Vec::from_iter((0..10).flat_map(|corner| (0..64).map(move |it| (corner, it))));
    pairs.retain(|&(corner, other): &(usize, usize)| {
        let king = TRIANGLE[corner];
        let touches = (king / 8).abs_diff(other / 8) <= 1 && (king % 8).abs_diff(other % 8) <= 1;
        !(touches || (on_diagonal(king) && other / 8 > other % 8))
    });
    pairs.sort_by_key(|&(corner, other)| on_diagonal(TRIANGLE[corner]) && on_diagonal(other));
    let mut numbers = [[None; 64]; 10];
    for ((corner, other), number) in pairs.into_iter().zip(0..) {
        numbers[corner][other] = Some(number);
    }
    numbers
});

fn on_diagonal(square: usize) -> bool {
    square / 8 == square % 8
}

fn choose(from: usize, count: usize) -> u64 {
    (0..count).fold(1, |ways, nth| ways * from.saturating_sub(nth) as u64 / (nth as u64 + 1))
}
