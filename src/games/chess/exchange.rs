//! Static exchange evaluation: what the captures on one square come to.

use cozy_chess::{BitBoard, Piece, Square, get_bishop_moves, get_rook_moves};

use super::Chess;
use crate::games::chess_family::ChessMove;

#[inline]
pub fn value(piece: Piece) -> i32 {
    [100, 320, 330, 500, 950, 0][piece as usize]
}

impl Chess {
    /// What `mv` takes, en passant included.
    #[inline(always)]
    pub(super) fn captured(&self, mv: ChessMove) -> Option<Piece> {
        Some(self.pieces().kind_on(self.board.victim(mv).next_square()?))
    }

    /// Whether the mover gains at least `threshold` if both sides recapture while it pays.
    pub(super) fn gains_at_least(&self, mv: ChessMove, threshold: i32) -> bool {
        let (pieces, us, square) = (self.pieces(), self.board.turn, mv.to());
        if pieces.color(us).has(square) {
            return threshold <= 0;
        }
        let promoted = mv.promotion().map_or(0, |piece| value(piece) - value(Piece::Pawn));
        let mut surplus = self.captured(mv).map_or(0, value) + promoted - threshold;
        if surplus < 0 {
            return false;
        }
        surplus -= value(mv.promotion().unwrap_or(pieces.kind_on(mv.from())));
        if surplus >= 0 {
            return true;
        }

        let mut occupied = pieces.occupied() ^ mv.from().bitboard();
        let mut attackers = pieces.attackers(square, occupied) & occupied;
        // The side that must capture next, or else lose the exchange.
        let mut behind = !us;
        while let Some((piece, from)) = self.cheapest(attackers & pieces.color(behind)) {
            occupied ^= from.bitboard();
            attackers |= get_bishop_moves(square, occupied) & pieces.diagonal_sliders()
                | get_rook_moves(square, occupied) & pieces.straight_sliders();
            attackers &= occupied;
            if piece == Piece::King && !attackers.is_disjoint(pieces.color(!behind)) {
                break;
            }
            behind = !behind;
            // The extra 1 gives a tie to the side that made the first move.
            surplus = -surplus - 1 - value(piece);
            if surplus >= 0 {
                break;
            }
        }
        behind != us
    }

    #[inline]
    fn cheapest(&self, among: BitBoard) -> Option<(Piece, Square)> {
        if among.is_empty() {
            return None;
        }
        let located = |piece| Some((piece, (among & self.pieces().piece(piece)).next_square()?));
        Piece::ALL.into_iter().find_map(located)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Notation, Setup};

    #[test]
    fn exchanges_come_to_their_exact_value() {
        for (fen, mv, gain) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
            ("4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nxd5", 0),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 100),
        ] {
            let position = Chess::from_setup(&Setup::at(fen)).unwrap();
            let mv = position.read_move(mv).unwrap();
            assert!(position.gains_at_least(mv, gain), "{fen}");
            assert!(!position.gains_at_least(mv, gain + 1), "{fen}");
        }
    }
}
