//! Chance in the choice of a try, so that nobody can learn where the pieces will stand.

use cozy_chess::Square;

use super::belief::Belief;
use crate::games::chess_family::ChessMove;
use crate::rules::{MoveCode, hash_words};

/// Added to every level's whim at first, in hundredths of a pawn. It fades over so many moves.
const EARLY_WHIM: f32 = 60.0;
const EARLY_MOVES: f32 = 8.0;
/// Whim alone reaches the same formation in another order. So each game also has a lasting taste
/// for certain squares, drawn from its first moves.
const TASTE: f32 = 40.0;
const TASTE_MOVES: f32 = 30.0;

/// How much better each try looks than it is.
pub fn of(belief: &Belief, whim: f32, seed: u64) -> impl Fn(ChessMove) -> f32 {
    let is_hunting = belief.lone_king().is_some();
    let left =
        |span: f32| if is_hunting { 0.0 } else { (1.0 - belief.moves as f32 / span).max(0.0) };
    let (whim, taste) = (whim + EARLY_WHIM * left(EARLY_MOVES), TASTE * left(TASTE_MOVES));
    move |mv| {
        let piece = belief.own.mover(mv);
        let liking =
            |square: Square| fraction([belief.opening, (piece as u64) << 6 | square as u64]);
        let fancy = if belief.moves == 0 { 0.0 } else { liking(mv.to()) - liking(mv.from()) };
        whim * fraction([seed, MoveCode::from(mv).0.into()]) + taste * fancy
    }
}

fn fraction(words: [u64; 2]) -> f32 {
    (hash_words(words) % 1024) as f32 / 1024.0
}
