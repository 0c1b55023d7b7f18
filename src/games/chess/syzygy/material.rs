//! The pieces that a table is for.

use cozy_chess::{Color, Piece};

use crate::games::chess_family::Placement;

pub const MOST_PIECES: usize = 7;

/// How many of each kind White and Black have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material(pub [[u8; Piece::NUM]; Color::NUM]);

impl Material {
    pub fn of(pieces: &Placement) -> Material {
        Material(Color::ALL.map(|color| Piece::ALL.map(|it| pieces.of(color, it).len() as u8)))
    }

    /// From a name like `KRPvKR`.
    pub fn named(name: &str) -> Option<Material> {
        let (white, black) = name.split_once('v').filter(|_| name.len() <= MOST_PIECES + 1)?;
        let mut material = Material(Default::default());
        for (counts, letters) in material.0.iter_mut().zip([white, black]) {
            for letter in letters.chars() {
                counts[Piece::try_from(letter.to_ascii_lowercase()).ok()? as usize] += 1;
            }
        }
        (material.of_kind(Piece::King) == [1, 1]).then_some(material)
    }

    pub fn swapped(self) -> Material {
        Material([self.0[1], self.0[0]])
    }

    pub fn is_symmetric(self) -> bool {
        self == self.swapped()
    }

    pub fn count(self) -> u32 {
        self.0.as_flattened().iter().copied().map(u32::from).sum()
    }

    pub fn of_kind(self, piece: Piece) -> [u8; Color::NUM] {
        self.0.map(|counts| counts[piece as usize])
    }

    /// How many pieces have no twin. The kings are two of them.
    pub fn singles(self) -> usize {
        self.0.as_flattened().iter().filter(|&&count| count == 1).count()
    }
}
