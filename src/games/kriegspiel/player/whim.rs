//! Chance in the choice of a try, so that nobody can learn where the pieces will stand.

use cozy_chess::{Piece, Square};

use super::belief::Belief;
use crate::games::chess_family::ChessMove;
use crate::rules::{MoveCode, hash_words};

/// Added to every level's whim at first, in hundredths of a pawn. It fades over so many moves.
const EARLY_WHIM: f32 = 180.0;
const EARLY_MOVES: f32 = 10.0;
/// Whim alone reaches the same formation in another order. So each game also has a lasting taste
/// for certain squares, drawn from its first moves.
const TASTE: f32 = 40.0;
/// A prepared mate needs the king on one square, so its home varies most.
const KINGS_TASTE: f32 = 4.0;
const TASTE_MOVES: f32 = 30.0;

/// How much better each try looks than it is.
pub fn of(belief: &Belief, whim: f32, seed: u64) -> impl Fn(ChessMove) -> f32 {
    let is_hunting = belief.lone_king().is_some();
    let left =
        |span: f32| if is_hunting { 0.0 } else { (1.0 - belief.moves as f32 / span).max(0.0) };
    let (early, taste) = (EARLY_WHIM * left(EARLY_MOVES).powi(2), TASTE * left(TASTE_MOVES));
    move |mv| {
        let piece = belief.own.mover(mv);
        let liking =
            |square: Square| fraction([belief.opening, (piece as u64) << 6 | square as u64]);
        let fancy = if belief.moves == 0 { 0.0 } else { liking(mv.to()) - liking(mv.from()) };
        let fancy = if piece == Piece::King { KINGS_TASTE * fancy } else { fancy };
        let luck = fraction([seed, MoveCode::from(mv).0.into()]);
        // Among many tries one of the best is nearly always lucky too, unless luck is rare.
        let rare_luck = (0..3).fold(luck, |it, _| it * it);
        whim * luck + early * rare_luck + taste * fancy
    }
}

fn fraction(words: [u64; 2]) -> f32 {
    (hash_words(words) % 1024) as f32 / 1024.0
}
