use cozy_chess::{Color, Piece};

use super::{Board, LAST_RANKS, side_of};
use crate::rules::{Refusal, refuse};

impl Board {
    /// Refuses what cannot be played from, with the reason.
    pub fn validate(&self, royal: bool) -> Result<(), Refusal> {
        if let Some(square) = (self.pieces.piece(Piece::Pawn) & LAST_RANKS).next_square() {
            refuse!("a pawn cannot stand on {square}");
        }
        for color in Color::ALL {
            let side = side_of(color);
            if self.pieces.color(color).len() > 16 {
                refuse!("{side} has more than 16 pieces");
            }
            if self.pieces.of(color, Piece::Pawn).len() > 8 {
                refuse!("{side} has more than 8 pawns");
            }
            let kings = self.pieces.of(color, Piece::King).len();
            if royal && kings != 1 {
                refuse!("{side} needs exactly one king, not {kings}");
            }
        }
        if royal && !self.checkers(!self.turn).is_empty() {
            refuse!("{} is in check but not to move", side_of(!self.turn));
        }
        Ok(())
    }
}
