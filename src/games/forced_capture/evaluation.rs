//! A hand-made evaluation. Pieces are a burden, but freedom of movement is an asset: a side with few
//! moves can be fed everything its opponent has.

use cozy_chess::{BitBoard, Color, Piece};

use super::position::ForcedCapture;
use crate::cpu;
use crate::games::chess_family::attacks;
use crate::search::Score;

struct Weights {
    /// By piece: pawn, knight, bishop, rook, queen, king.
    material: [i32; 6],
    per_free_square: [i32; 6],
    /// Divided by the number of pieces left to lose.
    nearly_done: i32,
    /// Added to a side's free squares before the two sides' are compared as a ratio.
    freedom_base: i32,
    freedom: i32,
}

const ANTICHESS: Weights = Weights {
    material: [-80, -60, -110, -100, -60, 10],
    per_free_square: [3, 2, 1, 2, 1, 4],
    nearly_done: 390,
    freedom_base: 20,
    freedom: 150,
};

const LOSERS: Weights = Weights {
    material: [-60, 0, 0, 10, 20, 0],
    per_free_square: [3, 2, 2, 2, 1, 1],
    nearly_done: 1000,
    freedom_base: 30,
    freedom: 500,
};

impl<const ROYAL: bool> ForcedCapture<ROYAL> {
    const WEIGHTS: Weights = if ROYAL { LOSERS } else { ANTICHESS };

    #[inline]
    pub(super) fn estimate(&self) -> Score {
        cpu::accelerated(
            #[inline(always)]
            || {
                let turn = self.0.turn;
                let (ours, theirs) = (self.freedom(turn), self.freedom(!turn));
                let freedom = Self::WEIGHTS.freedom * (ours - theirs) / (ours + theirs);
                Score::estimate(freedom + self.material(turn) - self.material(!turn))
            },
        )
    }

    #[inline(always)]
    fn material(&self, color: Color) -> i32 {
        let worth = |piece: Piece| {
            Self::WEIGHTS.material[piece as usize] * self.0.men.of(color, piece).len() as i32
        };
        Piece::ALL.map(worth).iter().sum::<i32>()
            + Self::WEIGHTS.nearly_done / self.burden(color).len().max(1) as i32
    }

    #[inline(always)]
    fn freedom(&self, color: Color) -> i32 {
        let (men, occupied) = (&self.0.men, self.0.men.occupied());
        let weigh = |piece: Piece, reach: BitBoard| {
            Self::WEIGHTS.per_free_square[piece as usize] * (reach & !occupied).len() as i32
        };
        let pawns = men.of(color, Piece::Pawn).0;
        let steps = BitBoard(if color == Color::White { pawns << 8 } else { pawns >> 8 });
        let mut freedom = Self::WEIGHTS.freedom_base + weigh(Piece::Pawn, steps);
        for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King] {
            for from in men.of(color, piece) {
                freedom += weigh(piece, attacks(piece, color, from, occupied));
            }
        }
        freedom
    }
}
