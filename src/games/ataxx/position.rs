use super::squares::{jumps, neighbours, spread};
use crate::games::bitboard::bits;
use crate::rules::{MoveCode, Position, Side, Verdict, hash_words};

/// The game is drawn after this many plies without a clone.
pub const PLIES_WITHOUT_CLONE: u16 = 100;

/// A clone has no origin of its own, so its `from` is its `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AtaxxMove {
    pub from: u8,
    pub to: u8,
}

impl AtaxxMove {
    /// A "clone" onto a bit that is off the board.
    pub const PASS: AtaxxMove = AtaxxMove::clone_to(63);

    pub const fn clone_to(to: u8) -> AtaxxMove {
        AtaxxMove { from: to, to }
    }

    #[inline(always)]
    pub fn is_jump(self) -> bool {
        self.from != self.to
    }
}

impl From<MoveCode> for AtaxxMove {
    #[inline(always)]
    fn from(code: MoveCode) -> AtaxxMove {
        AtaxxMove { from: (code.0 >> 6 & 63) as u8, to: (code.0 & 63) as u8 }
    }
}

impl From<AtaxxMove> for MoveCode {
    #[inline(always)]
    fn from(mv: AtaxxMove) -> MoveCode {
        MoveCode(u16::from(mv.from) << 6 | u16::from(mv.to))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ataxx {
    /// The stones of the side to move.
    pub(super) ours: u64,
    pub(super) theirs: u64,
    /// Squares with neither a stone nor a gap.
    pub(super) vacant: u64,
    pub(super) turn: Side,
    pub(super) plies_since_clone: u16,
    pub(super) move_number: u16,
}

impl Ataxx {
    /// From the mover's stones, the other side's and the empty squares, with no past.
    #[cfg(any(test, feature = "train"))]
    pub fn of_boards([ours, theirs, vacant]: [u64; 3]) -> Ataxx {
        Ataxx { ours, theirs, vacant, turn: Side::Black, plies_since_clone: 0, move_number: 1 }
    }

    /// Whether the game has ended on the board, so that the stones are counted.
    #[inline(always)]
    pub(super) fn is_counted_out(&self) -> bool {
        self.ours == 0 || self.theirs == 0 || !self.can_move(self.ours | self.theirs)
    }

    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.plies_since_clone >= PLIES_WITHOUT_CLONE || self.is_counted_out()
    }

    #[inline(always)]
    pub(super) fn can_move(&self, stones: u64) -> bool {
        spread(spread(stones)) & self.vacant != 0
    }

    #[inline(always)]
    pub(super) fn converted_by(&self, mv: AtaxxMove) -> u64 {
        neighbours(mv.to) & self.theirs
    }
}

impl Position for Ataxx {
    type Move = AtaxxMove;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn for_each_move(&self, mut visit: impl FnMut(AtaxxMove)) {
        if self.is_over() {
            return;
        }
        if !self.can_move(self.ours) {
            return visit(AtaxxMove::PASS);
        }
        for to in bits(spread(self.ours) & self.vacant) {
            visit(AtaxxMove::clone_to(to));
        }
        for from in bits(self.ours) {
            for to in bits(jumps(from) & self.vacant) {
                visit(AtaxxMove { from, to });
            }
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.theirs == 0 || self.plies_since_clone >= PLIES_WITHOUT_CLONE {
            return 0;
        }
        let mut count = (spread(self.ours) & self.vacant).count_ones();
        for from in bits(self.ours) {
            count += (jumps(from) & self.vacant).count_ones();
        }
        if count == 0 { usize::from(!self.is_counted_out()) } else { count as usize }
    }

    #[inline(always)]
    fn after(&self, mv: AtaxxMove) -> Ataxx {
        let is_pass = mv == AtaxxMove::PASS;
        let changed = if is_pass { 0 } else { 1 << mv.from | 1 << mv.to };
        let converted = self.converted_by(mv);
        let is_clone = !mv.is_jump() && !is_pass;
        Ataxx {
            ours: self.theirs ^ converted,
            theirs: self.ours ^ changed ^ converted,
            vacant: self.vacant ^ changed,
            turn: !self.turn,
            plies_since_clone: if is_clone { 0 } else { self.plies_since_clone + 1 },
            move_number: self.move_number.saturating_add(u16::from(self.turn == Side::White)),
        }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        hash_words([self.ours, self.theirs, self.vacant])
    }

    fn final_verdict(&self) -> Verdict {
        if self.is_counted_out() {
            Verdict::by_count(self.ours.count_ones(), self.theirs.count_ones())
        } else {
            Verdict::Draw
        }
    }
}
