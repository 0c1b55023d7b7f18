use std::fmt;
use std::ops::{Index, IndexMut, Not};
use std::str::FromStr;

use super::{Refusal, refuse};
use crate::text::quoted;

/// One of the two players.
///
/// ```
/// use boardroom::Side;
///
/// let side: Side = "white".parse()?;
/// assert_eq!(!side, Side::Black);
/// assert_eq!(side.to_string(), "White");
/// # Ok::<(), boardroom::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Moves first in the chess family.
    White,
    /// Moves first in games played with discs or stones.
    Black,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// Nothing for `random`.
    pub(crate) fn or_random(text: &str) -> Result<Option<Side>, Refusal> {
        (!text.eq_ignore_ascii_case("random")).then(|| text.parse()).transpose()
    }

    pub(crate) fn drawn_by_lot() -> Side {
        if rand::random() { Side::White } else { Side::Black }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::White => "White",
            Side::Black => "Black",
        })
    }
}

impl FromStr for Side {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Side, Refusal> {
        match text.to_ascii_lowercase().as_str() {
            "white" | "w" => Ok(Side::White),
            "black" | "b" => Ok(Side::Black),
            _ => refuse!("{} is not a side: say white or black", quoted(text)),
        }
    }
}

/// A value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct BySide<T> {
    pub white: T,
    pub black: T,
}

impl<T> BySide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        BySide { white: value(Side::White), black: value(Side::Black) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::White => &self.white,
            Side::Black => &self.black,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::White => &mut self.white,
            Side::Black => &mut self.black,
        }
    }
}
