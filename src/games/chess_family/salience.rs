//! Which moves catch a person's eye.

use cozy_chess::{Piece, Rank};

use super::{Board, ChessMove, centrality, distance};
use crate::search::Salience;

/// Captures, checks and development stand out. Retreats and long moves do not.
pub fn salience(board: &Board, mv: ChessMove, checks: bool) -> Salience {
    let (piece, from, to) = (board.mover(mv), mv.from(), mv.to());
    let [rank, new_rank] = [from, to].map(|square| square.rank().relative_to(board.turn));
    let (castles, captures) = (board.ours().has(to), !board.victim(mv).is_empty());
    let (is_minor, is_crowded) =
        (matches!(piece, Piece::Knight | Piece::Bishop), board.pieces.occupied().len() > 16);
    Salience::of([
        (captures, 30),
        (checks, 20),
        (castles, 40),
        (mv.promotion().is_some(), if mv.promotion() == Some(Piece::Queen) { 50 } else { -40 }),
        (is_minor && rank == Rank::First && is_crowded, 18),
        (new_rank > rank, 8),
        (new_rank < rank, -18),
        (!castles && distance(from, to) >= 4, -12),
        (centrality(to) > centrality(from), 6),
        (piece == Piece::King && !castles && is_crowded, -20),
    ])
}
