//! Moves in sets, which can be counted without being listed.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Piece, Rank, Square};

use super::ChessMove;

pub const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);
/// A pawn may become a king only where the king is not royal.
const PROMOTIONS: [Piece; 5] =
    [Piece::Queen, Piece::Rook, Piece::Knight, Piece::Bishop, Piece::King];
/// Two for each of sixteen pieces, four for the pawns together, castling and en passant.
const MAX_BATCHES: usize = 40;

#[derive(Clone, Copy)]
pub enum Origin {
    Officer(Square),
    Pawn(Square),
    /// A pawn for each target, this many squares lower in the numbering.
    Pawns(i8),
}

#[derive(Clone, Copy)]
pub struct Batch<const ROYAL: bool> {
    pub origin: Origin,
    pub targets: BitBoard,
}

impl<const ROYAL: bool> Batch<ROYAL> {
    const CHOICES: usize = PROMOTIONS.len() - ROYAL as usize;

    #[inline(always)]
    pub fn count(self) -> usize {
        self.targets.len() as usize + self.promoting().len() as usize * (Self::CHOICES - 1)
    }

    #[inline(always)]
    pub fn for_each(self, visit: &mut impl FnMut(ChessMove)) {
        let promoting = self.promoting();
        for to in self.targets {
            let from = self.origin_of(to);
            // To a `ChessMove`, becoming a pawn is not promoting.
            let pieces =
                if promoting.has(to) { &PROMOTIONS[..Self::CHOICES] } else { &[Piece::Pawn] };
            for &piece in pieces {
                visit(ChessMove::new(from, to, Some(piece)));
            }
        }
    }

    #[inline(always)]
    pub fn has(self, mv: ChessMove) -> bool {
        if !self.targets.has(mv.to()) {
            return false;
        }
        let promotes_rightly = match mv.promotion() {
            Some(piece) => self.promoting().has(mv.to()) && !(ROYAL && piece == Piece::King),
            None => !self.promoting().has(mv.to()),
        };
        promotes_rightly && self.origin_of(mv.to()) == mv.from()
    }

    #[inline(always)]
    fn origin_of(self, to: Square) -> Square {
        match self.origin {
            Origin::Officer(from) | Origin::Pawn(from) => from,
            Origin::Pawns(step) => Square::index((to as i8 - step) as usize % Square::NUM),
        }
    }

    #[inline(always)]
    fn promoting(self) -> BitBoard {
        if matches!(self.origin, Origin::Officer(_)) {
            BitBoard::EMPTY
        } else {
            self.targets & LAST_RANKS
        }
    }
}

/// Where a generator puts its batches, some of which are empty.
pub trait Sink<const ROYAL: bool> {
    fn take(&mut self, batch: Batch<ROYAL>);

    /// Whether it has been given any move.
    fn has_any(&self) -> bool;
}

/// Counts the moves.
#[derive(Default)]
pub struct Count(pub usize);

impl<const ROYAL: bool> Sink<ROYAL> for Count {
    #[inline(always)]
    fn take(&mut self, batch: Batch<ROYAL>) {
        self.0 += batch.count();
    }

    #[inline(always)]
    fn has_any(&self) -> bool {
        self.0 > 0
    }
}

/// Collects the squares that can be moved to.
#[derive(Default)]
pub struct Reach(pub BitBoard);

impl<const ROYAL: bool> Sink<ROYAL> for Reach {
    #[inline(always)]
    fn take(&mut self, batch: Batch<ROYAL>) {
        self.0 |= batch.targets;
    }

    #[inline(always)]
    fn has_any(&self) -> bool {
        !self.0.is_empty()
    }
}

/// Looks for one move.
pub struct Seek {
    wanted: ChessMove,
    reach: BitBoard,
    pub found: bool,
}

impl Seek {
    #[inline(always)]
    pub fn new(wanted: ChessMove) -> Seek {
        Seek { wanted, reach: BitBoard::EMPTY, found: false }
    }
}

impl<const ROYAL: bool> Sink<ROYAL> for Seek {
    #[inline(always)]
    fn take(&mut self, batch: Batch<ROYAL>) {
        self.reach |= batch.targets;
        self.found |= batch.has(self.wanted);
    }

    #[inline(always)]
    fn has_any(&self) -> bool {
        !self.reach.is_empty()
    }
}

/// Keeps the batches, so that a visitor is compiled once and not once for each kind of piece.
#[derive(Default)]
pub struct Gather<const ROYAL: bool>(ArrayVec<Batch<ROYAL>, MAX_BATCHES>);

impl<const ROYAL: bool> Sink<ROYAL> for Gather<ROYAL> {
    #[inline(always)]
    fn take(&mut self, batch: Batch<ROYAL>) {
        if !batch.targets.is_empty() {
            self.0.push(batch);
        }
    }

    #[inline(always)]
    fn has_any(&self) -> bool {
        !self.0.is_empty()
    }
}

impl<const ROYAL: bool> Gather<ROYAL> {
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(ChessMove)) {
        for batch in &self.0 {
            batch.for_each(&mut visit);
        }
    }
}
