//! A bitboard of wires, so that the circuit reads like any bitboard code.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use cozy_chess::{BitBoard, Square};

use crate::garbling::{Bit, any, parity};

/// Files to the right, and ranks up.
pub type Step = (i8, i8);

#[derive(Clone, Copy)]
pub struct Plane(pub [Bit; Square::NUM]);

impl Plane {
    pub const EMPTY: Plane = Plane([Bit::FALSE; Square::NUM]);

    pub fn from_fn(mut bit: impl FnMut(Square) -> Bit) -> Plane {
        Plane(from_fn(|index| bit(Square::index(index))))
    }

    /// These bits on the squares from `first` on.
    pub fn from_square(first: Square, bits: &[Bit]) -> Plane {
        let bit = |square: Square| bits.get((square as usize).checked_sub(first as usize)?);
        Plane::from_fn(|square| bit(square).copied().unwrap_or(Bit::FALSE))
    }

    pub fn within(self, squares: BitBoard) -> Plane {
        Plane::from_fn(|square| self[square] & Bit::constant(squares.has(square)))
    }

    pub fn when(self, condition: Bit) -> Plane {
        Plane(self.0.map(|bit| bit & condition))
    }

    pub fn shifted(self, (right, up): Step) -> Plane {
        Plane::from_fn(|square| {
            square.try_offset(-right, -up).map_or(Bit::FALSE, |from| self[from])
        })
    }

    /// As the other side sees it.
    pub fn flipped(self) -> Plane {
        Plane::from_fn(|square| self[square.flip_rank()])
    }

    /// What pieces on these squares attack in one direction. None of them may be on an `empty` square.
    pub fn rays(self, empty: Plane, (right, up): Step) -> Plane {
        let (mut reached, mut squares) = (Plane::EMPTY, Square::ALL);
        squares.sort_by_key(|it| it.file() as i8 * right + it.rank() as i8 * up);
        for from in squares {
            if let Some(to) = from.try_offset(right, up) {
                reached.0[to as usize] = self[from] ^ (reached[from] & empty[from]);
            }
        }
        reached
    }

    pub fn any(self) -> Bit {
        any(self.0)
    }

    /// [`Plane::any`] for nothing, where at most one square can be set.
    pub fn any_of_one(self) -> Bit {
        parity(self.0)
    }

    /// The same for ten gates, where all that are set lie on one line.
    pub fn any_on_a_line(self) -> Bit {
        // No two squares of a rank, a file or a diagonal are in the same class.
        any(self
            .by_class::<11>(|square| (square.file() as usize + 2 * square.rank() as usize) % 11))
    }

    /// Which classes have a square set, where none can have two.
    pub fn by_class<const N: usize>(self, class: fn(Square) -> usize) -> [Bit; N] {
        from_fn(|it| {
            parity(Square::ALL.into_iter().filter(|&at| class(at) == it).map(|at| self[at]))
        })
    }
}

/// Whether at least one is set, and whether at least two are.
pub fn one_and_two(bits: impl IntoIterator<Item = Bit>) -> (Bit, Bit) {
    bits.into_iter().fold((Bit::FALSE, Bit::FALSE), |(one, two), bit| {
        let is_another = one & bit;
        (one ^ bit ^ is_another, two | is_another)
    })
}

pub fn union(planes: impl IntoIterator<Item = Plane>) -> Plane {
    planes.into_iter().fold(Plane::EMPTY, Plane::bitor)
}

/// [`union`] for nothing, where no square can be in two.
pub fn disjoint_union(planes: impl IntoIterator<Item = Plane>) -> Plane {
    planes.into_iter().fold(Plane::EMPTY, Plane::bitxor)
}

impl std::ops::Index<Square> for Plane {
    type Output = Bit;

    fn index(&self, square: Square) -> &Bit {
        &self.0[square as usize]
    }
}

impl Not for Plane {
    type Output = Plane;

    fn not(self) -> Plane {
        Plane(self.0.map(Bit::not))
    }
}

macro_rules! square_by_square {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Plane {
            type Output = Plane;

            fn $method(self, other: Plane) -> Plane {
                Plane::from_fn(|square| self[square].$method(other[square]))
            }
        }
    )*};
}
square_by_square!(BitAnd bitand, BitOr bitor, BitXor bitxor);
