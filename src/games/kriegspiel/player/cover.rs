//! The squares that one side attacks.

use cozy_chess::{BitBoard, Color, File, Piece};

use crate::games::chess_family::{Board, Placement, attacks, pawn_attacks};

pub struct Cover {
    pub by_piece: [BitBoard; Piece::NUM],
    pub once: BitBoard,
    /// By two men or more, of which at most one is a pawn.
    pub twice: BitBoard,
}

impl Cover {
    #[inline(always)]
    pub fn of(pieces: &Placement, color: Color) -> Cover {
        let once = pawn_attacks(pieces.of(color, Piece::Pawn), color);
        let mut cover =
            Cover { by_piece: [BitBoard::EMPTY; Piece::NUM], once, twice: BitBoard::EMPTY };
        cover.by_piece[Piece::Pawn as usize] = once;
        for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King] {
            for from in pieces.of(color, piece) {
                let attacked = attacks(piece, color, from, pieces.occupied());
                cover.by_piece[piece as usize] |= attacked;
                cover.twice |= cover.once & attacked;
                cover.once |= attacked;
            }
        }
        cover
    }

    #[inline(always)]
    pub fn by(&self, piece: Piece) -> BitBoard {
        self.by_piece[piece as usize]
    }
}

/// The squares that our pieces attack if no enemy is in the way.
#[inline(always)]
pub fn reach(own: &Board) -> BitBoard {
    Cover::of(&own.pieces, own.turn).once
}

/// Every square that is a king's step from one of `squares`.
#[inline(always)]
pub fn beside(squares: BitBoard) -> BitBoard {
    let sideways = (squares & !File::A.bitboard()).0 >> 1 | (squares & !File::H.bitboard()).0 << 1;
    let row = sideways | squares.0;
    BitBoard(sideways | row << 8 | row >> 8)
}
