use std::fmt;

use cozy_chess::{Piece, Square};

use crate::rules::MoveCode;

/// A move in sixteen bits: origin, target and promotion. Castling is the king taking its own rook.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ChessMove(u16);

impl ChessMove {
    /// How many values [`ChessMove::route`] has.
    pub const ROUTES: usize = Square::NUM * Square::NUM;

    #[inline(always)]
    pub fn new(from: Square, to: Square, promotion: Option<Piece>) -> ChessMove {
        // Nothing promotes to a pawn, so its index stands for no promotion.
        let promotion = promotion.unwrap_or(Piece::Pawn);
        ChessMove(from as u16 | (to as u16) << 6 | (promotion as u16) << 12)
    }

    #[inline(always)]
    pub fn from(self) -> Square {
        Square::index(usize::from(self.0 & 63))
    }

    #[inline(always)]
    pub fn to(self) -> Square {
        Square::index(usize::from(self.0 >> 6 & 63))
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<Piece> {
        Piece::try_index(usize::from(self.0 >> 12)).filter(|&piece| piece != Piece::Pawn)
    }

    /// Origin and target as one index.
    #[inline(always)]
    pub fn route(self) -> usize {
        usize::from(self.0) % Self::ROUTES
    }
}

impl From<MoveCode> for ChessMove {
    #[inline(always)]
    fn from(code: MoveCode) -> ChessMove {
        ChessMove(code.0)
    }
}

impl From<ChessMove> for MoveCode {
    #[inline(always)]
    fn from(mv: ChessMove) -> MoveCode {
        MoveCode(mv.0)
    }
}

impl fmt::Debug for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}{}",
            (*self).from(),
            self.to(),
            String::from_iter(self.promotion().map(char::from))
        )
    }
}
