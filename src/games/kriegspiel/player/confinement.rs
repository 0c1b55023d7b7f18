//! How far a lone king is from being mated, judged by how well it is shut in.

use cozy_chess::{BitBoard, Piece, Square, get_king_moves};

use super::cover::beside;
use crate::games::chess_family::{Board, centrality, distance};

const BASE: f32 = 3.0;
/// The room is every square that the king could reach if we stood still.
const PER_SQUARE_OF_ROOM: f32 = 1.2;
const PER_LINE_OF_LENGTH: f32 = 0.18;
const PER_LINE_OF_BREADTH: f32 = 1.9;
/// For each part of the room but one, since they have to be searched in turn.
const PER_COMPARTMENT: f32 = 1.3;
const PER_POSSIBLE_SQUARE: f32 = 0.23;
/// For our king's steps to the farthest square that theirs can be on, to the nearest, and to the
/// piece that it has to protect.
const PER_STEP_TO_FARTHEST: f32 = 0.51;
const PER_STEP_TO_NEAREST: f32 = 0.71;
const PER_STEP_TO_PIECE: f32 = 2.3;
const KING_OFF_CENTRE: f32 = 0.3;
const PER_STEP_TO_PROMOTION: f32 = 8.0;
const NO_MAJOR_PIECE: f32 = 90.0;

/// Roughly the moves to mate, if the king is on one of `squares` and we attack those `guarded`.
pub fn estimate(own: &Board, squares: BitBoard, guarded: BitBoard) -> f32 {
    let (mut room, mut compartments) = (BitBoard::EMPTY, 0u8);
    while let Some(square) = (squares & !room).next_square() {
        room |= flood(square, !guarded);
        compartments += 1;
    }
    let (width, height) = extent(room);

    let king = own.king(own.turn);
    let (mut within, mut nearest, mut farthest) =
        (get_king_moves(king) | king.bitboard(), 0u8, 0u8);
    while !squares.is_subset(within) {
        nearest += u8::from(squares.is_disjoint(within));
        farthest += 1;
        within |= beside(within);
    }

    let to_major = own.pieces.straight_sliders().into_iter().map(|it| distance(king, it)).min();
    let to_promote = |pawn: Square| 7 - pawn.rank().relative_to(own.turn) as u32;
    let force = match to_major {
        Some(steps) => PER_STEP_TO_PIECE * steps as f32,
        None => {
            let steps = own.pieces.piece(Piece::Pawn).into_iter().map(to_promote).min();
            NO_MAJOR_PIECE + PER_STEP_TO_PROMOTION * steps.unwrap_or(7) as f32
        }
    };
    BASE + force
        + PER_SQUARE_OF_ROOM * room.len() as f32
        + PER_LINE_OF_LENGTH * width.max(height) as f32
        + PER_LINE_OF_BREADTH * width.min(height) as f32
        + PER_COMPARTMENT * f32::from(compartments.saturating_sub(1))
        + PER_POSSIBLE_SQUARE * squares.len() as f32
        + PER_STEP_TO_FARTHEST * f32::from(farthest)
        + PER_STEP_TO_NEAREST * f32::from(nearest)
        + KING_OFF_CENTRE * (6 - centrality(king)) as f32
}

fn flood(from: Square, open: BitBoard) -> BitBoard {
    let mut filled = from.bitboard();
    loop {
        let grown = filled | beside(filled) & open;
        if grown == filled {
            return filled;
        }
        filled = grown;
    }
}

/// The files and ranks of the least rectangle that holds `squares` and a corner.
fn extent(squares: BitBoard) -> (u32, u32) {
    let files = squares.0.to_le_bytes().into_iter().fold(0, |all, rank| all | rank);
    let spare_ranks = squares.0.leading_zeros().max(squares.0.trailing_zeros()) / 8;
    (8 - files.leading_zeros().max(files.trailing_zeros()), 8 - spare_ranks)
}
