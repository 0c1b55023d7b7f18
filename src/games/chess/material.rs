//! Whether the material on the board can ever give mate.

use cozy_chess::{BitBoard, Color, Piece};

use crate::games::chess_family::Placement;

/// Whether no series of moves could end in checkmate, judging by material alone.
#[inline]
pub fn is_dead(pieces: &Placement) -> bool {
    (pieces.piece(Piece::Pawn) | pieces.straight_sliders()).is_empty()
        && !could_mate(pieces, Color::White)
        && !could_mate(pieces, Color::Black)
}

/// Whether `color` could mate with the enemy's help, whose own pieces may hem their king in.
pub fn could_mate(pieces: &Placement, color: Color) -> bool {
    let ours = pieces.color(color) & !pieces.piece(Piece::King);
    let theirs = pieces.color(!color) & !pieces.piece(Piece::King);
    let (knights, bishops) = (pieces.piece(Piece::Knight), pieces.piece(Piece::Bishop));
    if ours.is_empty() {
        false
    } else if ours.len() == 1 && ours.is_subset(knights) {
        // A queen that blocks the king's last square can always take the knight.
        !theirs.is_subset(pieces.piece(Piece::Queen))
    } else if ours.is_subset(bishops) {
        // A rook or queen that blocks the king can always step into the check.
        let on_one_colour =
            bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
        !on_one_colour || !theirs.is_disjoint(knights | pieces.piece(Piece::Pawn))
    } else {
        true
    }
}
