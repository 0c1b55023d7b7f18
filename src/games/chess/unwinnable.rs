//! Whether a side could give mate by any series of legal moves, as FIDE's articles 5.1.2 and 6.9 ask.

use std::collections::HashSet;

use cozy_chess::{BitBoard, Color, Piece, Square, get_pawn_attacks};

use super::{Chess, material};
use crate::games::chess_family::{Board, attacks};
use crate::rules::Position;

/// A position with more than this that can come of it has play left.
const MAX_POSITIONS: usize = 20_000;

/// Only ever says yes when that is proven.
pub fn is_unwinnable(position: &Chess, winner: Color) -> bool {
    let (mut seen, mut open) = (HashSet::from([position.key()]), vec![*position]);
    while let Some(position) = open.pop() {
        let board = &position.board;
        if board.turn != winner && position.in_check() && !position.has_moves() {
            return false;
        }
        if material::could_mate(&board.pieces, winner) && !is_walled_off(board, winner) {
            position.for_each_move(|mv| {
                let next = position.after(mv);
                open.extend(seen.insert(next.key()).then_some(next));
            });
        }
        if seen.len() > MAX_POSITIONS {
            return false;
        }
    }
    true
}

/// Whether the pawns are locked for good, and keep the winner's pieces from the other king.
fn is_walled_off(board: &Board, winner: Color) -> bool {
    let (pieces, wall) = (&board.pieces, board.pieces.piece(Piece::Pawn));
    let ahead = BitBoard(
        pieces.of(Color::White, Piece::Pawn).0 << 8 | pieces.of(Color::Black, Piece::Pawn).0 >> 8,
    );
    if wall.is_empty() || !ahead.is_subset(wall) || board.en_passant.is_some() {
        return false;
    }
    let guarded = |color| {
        pieces
            .of(color, Piece::Pawn)
            .into_iter()
            .flat_map(|it| get_pawn_attacks(it, color))
            .collect()
    };
    let mut threats = BitBoard::EMPTY;
    let mut refuge = BitBoard::EMPTY;
    for color in Color::ALL {
        let (prey, perilous): (_, BitBoard) = (pieces.of(!color, Piece::Pawn), guarded(!color));
        if !pieces.color(color).is_disjoint(perilous) {
            return false;
        }
        for from in pieces.color(color) & !wall {
            let piece = pieces.kind_on(from);
            let barred = if piece == Piece::King { perilous } else { BitBoard::EMPTY };
            let (region, attacked) = roam(piece, from, wall, barred);
            if !(attacked & !barred).is_disjoint(prey) || !region.is_disjoint(perilous) {
                return false;
            }
            match (piece == Piece::King, color == winner) {
                (false, true) => threats |= attacked,
                (true, false) => refuge = region,
                _ => {}
            }
        }
    }
    threats.is_disjoint(refuge)
}

/// Every square that a piece could come to, and every square that it could attack from those.
fn roam(piece: Piece, from: Square, wall: BitBoard, barred: BitBoard) -> (BitBoard, BitBoard) {
    let (mut region, mut attacked, mut fresh) = (from.bitboard(), BitBoard::EMPTY, from.bitboard());
    while !fresh.is_empty() {
        for square in fresh {
            attacked |= attacks(piece, Color::White, square, wall);
        }
        fresh = attacked & !(wall | barred | region);
        region |= fresh;
    }
    (region, attacked)
}
