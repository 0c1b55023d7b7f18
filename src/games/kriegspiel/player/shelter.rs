//! Where a check would be mate. It follows from our own pieces, so it holds whatever the enemy has
//! done unheard, which is what a prepared attack relies on.

use cozy_chess::{
    BitBoard, Color, Piece, Square, get_between_rays, get_bishop_moves, get_king_moves,
    get_knight_moves, get_line_rays, get_rook_moves,
};

use super::cover::Cover;
use crate::games::chess_family::{Board, attacks};

/// For each square from which a mate could be given, if the enemy has the piece to give it.
const QUEEN_HOLE: f32 = 14.0;
const KNIGHT_HOLE: f32 = 6.0;
const LINE_HOLE: f32 = 3.0;
/// For each square beside the king that nothing else guards, and for each rank that it has walked.
const UNGUARDED: f32 = 2.0;
const KING_WALK: f32 = 14.0;

/// The squares from which an enemy piece would mate.
pub struct Holes {
    /// Beside the king, for a queen that is protected there.
    contact: BitBoard,
    knight: BitBoard,
    diagonal: BitBoard,
    straight: BitBoard,
    unguarded: BitBoard,
    rank: u8,
}

impl Holes {
    pub fn of(own: &Board, cover: &Cover) -> Holes {
        let king = own.king(own.turn);
        let (around, blockers) = (get_king_moves(king), own.ours() ^ king.bitboard());
        let flights = around & !own.ours();
        let officers = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
        let by_officers = officers.into_iter().fold(BitBoard::EMPTY, |all, it| all | cover.by(it));
        let guarded = by_officers | cover.by(Piece::Pawn);
        let pawns = own.pieces.piece(Piece::Pawn).0;
        let steps = if own.turn == Color::White { pawns << 8 } else { pawns >> 8 };
        let blockable = by_officers | BitBoard(steps);

        let traps = |&from: &Square| {
            flights.is_subset(attacks(Piece::Queen, own.turn, from, blockers) | from.bitboard())
        };
        let pierces = |&from: &Square| {
            flights.is_subset(get_line_rays(king, from))
                && get_between_rays(king, from).is_disjoint(blockable)
        };
        let along =
            |line: BitBoard| (line & !around & !guarded).into_iter().filter(pierces).collect();
        let smothering = if flights.is_empty() { get_knight_moves(king) } else { BitBoard::EMPTY };
        Holes {
            contact: (around & !guarded).into_iter().filter(traps).collect(),
            knight: smothering & !guarded,
            diagonal: along(get_bishop_moves(king, blockers)),
            straight: along(get_rook_moves(king, blockers)),
            unguarded: around & !guarded,
            rank: king.rank().relative_to(own.turn) as u8,
        }
    }

    /// What they cost against an enemy who has so many of each piece, wherever those stand.
    pub fn cost(&self, enemy: &[f32; Piece::NUM]) -> f32 {
        let [_, knights, bishops, rooks, queens, _] = *enemy;
        let count = |squares: BitBoard| squares.len() as f32;
        let force = (knights + bishops + 2.0 * rooks + 4.0 * queens) / 12.0;
        let lines = count(self.diagonal) * (queens + bishops / 2.0)
            + count(self.straight) * (queens + rooks / 2.0);
        QUEEN_HOLE * count(self.contact) * queens
            + KNIGHT_HOLE * count(self.knight) * knights / 2.0
            + LINE_HOLE * lines
            + force * (UNGUARDED * count(self.unguarded) + KING_WALK * f32::from(self.rank))
    }

    /// Whether an enemy with this cover can step into one.
    #[inline(always)]
    pub fn are_open_to(&self, enemy: &Cover) -> bool {
        let by_queen = self.contact & enemy.twice | self.diagonal | self.straight;
        let mates = enemy.by(Piece::Queen) & by_queen
            | enemy.by(Piece::Knight) & self.knight
            | enemy.by(Piece::Bishop) & self.diagonal
            | enemy.by(Piece::Rook) & self.straight;
        !mates.is_empty()
    }
}
