//! From what the tables store to what is true. They know nothing of en passant, and leave out
//! whatever a look at the captures would show.

use std::ops::Neg;

use cozy_chess::Piece;

use super::Syzygy;
use super::material::Material;
use super::table::Metric;
use crate::games::chess::Chess;
use crate::games::chess_family::{ChessMove, FIFTY_MOVES};
use crate::rules::{Position, Verdict};
use crate::search::{Probe, Searchable, Tablebases};

/// For the side to move, straight after a capture or a pawn move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    /// Saved by the fifty-move rule.
    BlessedLoss,
    Draw,
    /// Spoilt by that rule.
    CursedWin,
    Win,
}

impl Wdl {
    pub const ALL: [Wdl; 5] = [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];

    /// The signed distance, if the best move zeroes the count.
    fn dtz_at_once(self) -> i32 {
        [-1, -101, 0, 101, 1][self as usize]
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        Wdl::ALL[Wdl::Win as usize - self as usize]
    }
}

impl Syzygy {
    fn covers(&self, position: &Chess) -> bool {
        position.pieces().occupied().len() <= self.most_pieces && position.board.castling.is_empty()
    }

    pub(super) fn wdl(&self, position: &Chess) -> Option<Wdl> {
        Some(self.resolve(position, |mv| position.captured(mv).is_some())?.0)
    }

    /// Plays out the moves that are `tried`, and says also whether one of those is the best.
    fn resolve(&self, position: &Chess, tried: impl Fn(ChessMove) -> bool) -> Option<(Wdl, bool)> {
        let (mut best, mut is_all_tried) = (None, true);
        for mv in position.moves() {
            if !tried(mv) {
                is_all_tried = false;
                continue;
            }
            best = best.max(Some(-self.wdl(&position.after(mv))?));
            if best == Some(Wdl::Win) {
                return Some((Wdl::Win, true));
            }
        }
        if let Some(best) = best.filter(|_| is_all_tried) {
            return Some((best, true));
        }
        let stored = if position.pieces().occupied().len() == 2 {
            Wdl::Draw
        } else {
            let (table, swaps) = self.table(Material::of(position.pieces()), Metric::Wdl)?;
            table.wdl(&position.board, swaps)?
        };
        Some(best.filter(|&it| it >= stored).map_or((stored, false), |it| (it, it > Wdl::Draw)))
    }

    /// Positive for a win and 0 for a draw. A table that counts in moves may give one ply too few.
    pub(super) fn dtz(&self, position: &Chess) -> Option<i32> {
        let (wdl, is_at_once) = self.resolve(position, |mv| zeroes(position, mv))?;
        let at_once = wdl.dtz_at_once();
        if wdl == Wdl::Draw || is_at_once {
            return Some(at_once);
        }
        let (table, swaps) = self.table(Material::of(position.pieces()), Metric::Dtz)?;
        if let Some(plies) = table.dtz(&position.board, swaps, wdl)? {
            return Some(at_once + at_once.signum() * (plies - 1));
        }
        // After any move that keeps the material, it is the turn of the side that the table has.
        let mut best = None;
        for mv in position.moves() {
            let dtz = self.dtz_of_move(position, mv)?;
            if dtz.signum() == at_once.signum() {
                best = Some(best.map_or(dtz, |best: i32| best.min(dtz)));
            }
        }
        Some(best.unwrap_or(at_once))
    }

    /// For the mover, with the move itself counted.
    fn dtz_of_move(&self, position: &Chess, mv: ChessMove) -> Option<i32> {
        let next = position.after(mv);
        if zeroes(position, mv) {
            Some((-self.wdl(&next)?).dtz_at_once())
        } else if next.in_check() && !next.has_moves() {
            Some(1)
        } else {
            self.dtz(&next).map(|dtz| -dtz - dtz.signum())
        }
    }
}

fn zeroes(position: &Chess, mv: ChessMove) -> bool {
    position.is_noisy(mv) || position.board.mover(mv) == Piece::Pawn
}

impl Tablebases<Chess> for Syzygy {
    #[inline]
    fn verdict(&self, position: &Chess) -> Option<Verdict> {
        // Later the count may decide, which only the far slower DTZ tables could tell.
        if position.board.quiet_plies > 0 || !self.covers(position) {
            return None;
        }
        self.wdl(position).map(|wdl| match wdl {
            Wdl::Win => Verdict::Win,
            Wdl::Loss => Verdict::Loss,
            _ => Verdict::Draw,
        })
    }

    fn probe(&self, position: &Chess, mv: ChessMove) -> Option<Probe> {
        let dtz = self.dtz_of_move(Some(position).filter(|it| self.covers(it))?, mv)?;
        let counted = if zeroes(position, mv) { 0 } else { position.board.quiet_plies };
        // Mate outranks the fifty-move rule.
        let is_in_time = dtz == 1 || dtz.abs() + i32::from(counted) <= i32::from(FIFTY_MOVES);
        let verdict = match dtz.signum() {
            1 if is_in_time => Verdict::Win,
            -1 if is_in_time => Verdict::Loss,
            _ => Verdict::Draw,
        };
        Some(Probe { verdict, dtz })
    }
}
