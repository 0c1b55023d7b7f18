//! Every square that the enemy king can be on. The pool may miss an unlikely one, and that is where
//! a king hides. While it has men the set is too large; once it is alone each call counts in full.

use cozy_chess::{BitBoard, Piece, Square, get_between_rays, get_king_moves};

use super::cover::{Cover, beside};
use crate::games::chess_family::{Board, ChessMove, attacks};
use crate::games::kriegspiel::calls::Check;
use crate::games::kriegspiel::tries::is_pawn_capture;

/// The squares that fit the checks given by `own`, with the enemy to move.
pub fn fitting(own: &Board, checks: &[Check], is_alone: bool) -> BitBoard {
    let mut squares = !own.ours() & !get_king_moves(own.king(own.turn));
    for (check, checked) in Check::ALL.into_iter().zip(by_check(own, BitBoard::FULL)) {
        if checks.contains(&check) {
            squares &= checked;
        } else if is_alone {
            squares &= !checked;
        }
    }
    if checks.is_empty() { squares & !unblockable(own) } else { squares }
}

/// Where the king can be after the enemy's move.
pub fn spread(squares: BitBoard, own: &Board, is_alone: bool) -> BitBoard {
    let castled = beside(beside(squares & Square::E8.relative_to(own.turn).bitboard()));
    if is_alone { beside(squares) } else { squares | beside(squares) | castled }
}

/// The squares on which a lone king would have `mv` refused. It is never in check on our turn, so
/// it is in the way of pawns only.
#[inline(always)]
pub fn refusing(own: &Board, mv: ChessMove) -> BitBoard {
    match own.mover(mv) {
        _ if is_pawn_capture(own, mv) || own.is_castling(mv) => BitBoard::FULL,
        Piece::King => get_king_moves(mv.to()),
        Piece::Pawn => get_between_rays(mv.from(), mv.to()) | mv.to().bitboard(),
        _ => BitBoard::EMPTY,
    }
}

/// Those of `squares` that `own` attacks, grouped by the call that the referee would make.
pub fn by_check(own: &Board, squares: BitBoard) -> [BitBoard; Check::ALL.len()] {
    let mut groups = [BitBoard::EMPTY; Check::ALL.len()];
    for from in own.ours() & !own.pieces.piece(Piece::King) {
        for king in attacks(own.pieces.kind_on(from), own.turn, from, own.ours()) & squares {
            groups[Check::between(from, king) as usize] |= king.bitboard();
        }
    }
    groups
}

fn unblockable(own: &Board) -> BitBoard {
    let cover = Cover::of(&own.pieces, own.turn);
    let mut squares = cover.by(Piece::Pawn) | cover.by(Piece::Knight);
    for from in own.pieces.diagonal_sliders() | own.pieces.straight_sliders() {
        squares |= attacks(own.pieces.kind_on(from), own.turn, from, BitBoard::FULL);
    }
    squares
}
