use super::lines::{playable, turned};
use crate::games::bitboard::bits;
use crate::rules::{MoveCode, Position, Side, Verdict, hash_words};

/// The square that a disc is placed on, or the one past the board for a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReversiMove(pub u8);

impl ReversiMove {
    pub const PASS: ReversiMove = ReversiMove(64);
}

impl From<MoveCode> for ReversiMove {
    #[inline(always)]
    fn from(code: MoveCode) -> ReversiMove {
        ReversiMove(code.0.min(64) as u8)
    }
}

impl From<ReversiMove> for MoveCode {
    #[inline(always)]
    fn from(mv: ReversiMove) -> MoveCode {
        MoveCode(mv.0.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reversi {
    /// The discs of the side to move.
    pub(super) ours: u64,
    pub(super) theirs: u64,
    pub(super) turn: Side,
}

impl Reversi {
    #[inline(always)]
    pub(super) fn our_moves(&self) -> u64 {
        playable(self.ours, self.theirs)
    }

    #[inline(always)]
    pub(super) fn their_moves(&self) -> u64 {
        playable(self.theirs, self.ours)
    }

    #[inline(always)]
    pub(super) fn vacant(&self) -> u64 {
        !(self.ours | self.theirs)
    }

    #[inline]
    pub(super) fn final_lead(&self) -> i32 {
        final_lead(self.ours, self.theirs)
    }
}

/// The empty squares are counted for the winner.
#[inline(always)]
pub fn final_lead(ours: u64, theirs: u64) -> i32 {
    let lead = ours.count_ones() as i32 - theirs.count_ones() as i32;
    lead + lead.signum() * (ours | theirs).count_zeros() as i32
}

impl Position for Reversi {
    type Move = ReversiMove;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn for_each_move(&self, mut visit: impl FnMut(ReversiMove)) {
        let squares = self.our_moves();
        if squares == 0 && self.their_moves() != 0 {
            visit(ReversiMove::PASS);
        }
        for square in bits(squares) {
            visit(ReversiMove(square));
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        match self.our_moves() {
            0 => usize::from(self.their_moves() != 0),
            squares => squares.count_ones() as usize,
        }
    }

    #[inline(always)]
    fn after(&self, mv: ReversiMove) -> Reversi {
        let (placed, turned) = match mv {
            ReversiMove::PASS => (0, 0),
            ReversiMove(square) => (1 << square, turned(self.ours, self.theirs, square)),
        };
        Reversi {
            ours: self.theirs ^ turned,
            theirs: self.ours | turned | placed,
            turn: !self.turn,
        }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        hash_words([self.ours, self.theirs])
    }

    fn final_verdict(&self) -> Verdict {
        Verdict::by_count(self.ours.count_ones(), self.theirs.count_ones())
    }
}
