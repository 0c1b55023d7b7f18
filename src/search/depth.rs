use std::ops::{Add, Sub};

use super::MAX_PLY;

/// How many plies are still to be searched in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(i32);

impl Depth {
    /// At or below this, only noisy and forced moves are followed.
    pub const HORIZON: Depth = Depth(0);
    pub const ONE: Depth = Depth(1);
    pub const MAX: Depth = Depth(MAX_PLY as i32 - 8);

    pub const fn new(plies: i32) -> Depth {
        Depth(plies)
    }

    #[inline]
    pub fn plies(self) -> i32 {
        self.0
    }
}

impl Add<i32> for Depth {
    type Output = Depth;

    #[inline]
    fn add(self, plies: i32) -> Depth {
        Depth(self.0 + plies)
    }
}

impl Sub<i32> for Depth {
    type Output = Depth;

    #[inline]
    fn sub(self, plies: i32) -> Depth {
        Depth(self.0 - plies)
    }
}
