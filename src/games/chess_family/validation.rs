use cozy_chess::{BitBoard, Color, Piece, Rank, Square};

use super::{Diagram, LAST_RANKS, side_of};
use crate::rules::{Refusal, refuse};

impl Diagram {
    /// Refuses what cannot be played from, with the reason.
    pub fn validate(&self, royal: bool) -> Result<(), Refusal> {
        if let Some(square) = (self.men.piece(Piece::Pawn) & LAST_RANKS).next_square() {
            refuse!("a pawn cannot stand on {square}");
        }
        for color in Color::ALL {
            let side = side_of(color);
            if self.men.color(color).len() > 16 {
                refuse!("{side} has more than 16 pieces");
            }
            if self.men.of(color, Piece::Pawn).len() > 8 {
                refuse!("{side} has more than 8 pawns");
            }
            let kings = self.men.of(color, Piece::King).len();
            if royal && kings != 1 {
                refuse!("{side} needs exactly one king, not {kings}");
            }
        }
        if royal && !self.checkers(!self.turn).is_empty() {
            refuse!("{} is in check but not to move", side_of(!self.turn));
        }
        self.en_passant.map_or(Ok(()), |square| self.validate_en_passant(square))
    }

    fn validate_en_passant(&self, skipped: Square) -> Result<(), Refusal> {
        let on_file = |rank: Rank| Square::new(skipped.file(), rank.relative_to(!self.turn));
        let passed: BitBoard = on_file(Rank::Second).bitboard() | skipped.bitboard();
        if skipped != on_file(Rank::Third)
            || !self.men.occupied().is_disjoint(passed)
            || !self.men.of(!self.turn, Piece::Pawn).has(on_file(Rank::Fourth))
        {
            refuse!("no pawn can just have skipped the en passant square {skipped}");
        }
        Ok(())
    }
}
