//! What one whole board holds for us once we have moved, in hundredths of a pawn. The enemy cannot
//! see it, so a man that they attack is lost only as often as something points them to him.

use cozy_chess::{BitBoard, Color, Piece, Square, get_king_moves};

use super::cover::Cover;
use super::facts::has_moves;
use super::shelter::Holes;
use crate::games::chess_family::{Board, Placement};

const OUR_VALUES: [f32; 6] = [150.0, 280.0, 300.0, 480.0, 900.0, 0.0];
const THEIR_VALUES: [f32; 6] = [110.0, 300.0, 320.0, 430.0, 780.0, 0.0];
/// By the pawn's rank, seen from its own side.
const OUR_ADVANCE: [f32; 8] = [0.0, 0.0, 8.0, 22.0, 36.0, 52.0, 95.0, 0.0];
const THEIR_ADVANCE: [f32; 8] = [0.0, 0.0, 0.0, 10.0, 30.0, 70.0, 180.0, 0.0];
pub const MATE: f32 = 2_500.0;
/// For leaving the enemy a mate that they have yet to find.
const MATE_THREAT: f32 = 800.0;

/// The chance that an attacked man is taken: just after he has captured, if a pawn attacks him, if
/// he gives check, if he captured some time ago, and otherwise.
const RECAPTURE: f32 = 0.95;
const PAWN_CAPTURE: f32 = 0.9;
const CHECKER_CAPTURE: f32 = 0.9;
const KNOWN_CAPTURE: f32 = 0.5;
const STUMBLE: f32 = 0.35;
/// How much it counts if the enemy would lose by a capture that they are not bound to try.
const BAIT: f32 = 0.3;

/// For the enemy's men that we attack, as a share of their value.
const LOOSE_PRESSURE: f32 = 0.03;
const PRESSURE: f32 = 0.012;
const PAWN_PRESSURE: f32 = 0.15;
const PER_SQUARE_COVERED: f32 = 0.5;
/// For each square that the enemy king can step to, once it has few defenders.
const KING_ROOM: f32 = 10.0;
const CHECK: f32 = 5.0;

/// What is the same on every board of a turn.
pub struct Stakes {
    /// How much of the danger to our pieces is heeded, from 0 to 1.
    pub caution: f32,
    pub stalemate: f32,
    /// From 0 while the enemy has an army to 1 when the king is alone.
    pub bareness: f32,
    pub revealed: BitBoard,
    pub are_pawn_tries_told: bool,
}

impl Stakes {
    /// The worth of a board with the enemy to move, material aside. `captured_on` is where our move
    /// captured, if it did.
    #[inline(always)]
    pub fn prospects(&self, board: &Board, holes: &Holes, captured_on: BitBoard) -> f32 {
        let (pieces, us) = (&board.pieces, !board.turn);
        let (ours, theirs) = (Cover::of(pieces, us), Cover::of(pieces, !us));
        let king = board.king(!us);
        let checkers = if ours.once.has(king) { board.checkers(!us) } else { BitBoard::EMPTY };
        let flights = get_king_moves(king) & !ours.once & !board.ours();
        if (flights.is_empty() || !checkers.is_empty()) && !has_moves(board) {
            return if checkers.is_empty() { self.stalemate } else { MATE };
        }

        let mut danger = match holes.open_to(&theirs) {
            BitBoard::EMPTY => 0.0,
            // Taking back finds this one without looking for it.
            mates if !mates.is_disjoint(captured_on) => MATE,
            _ => MATE_THREAT,
        };
        for square in theirs.once & board.theirs() & !pieces.piece(Piece::King) {
            let loss = exchange(pieces, us, square);
            let by_pawn = theirs.by(Piece::Pawn).has(square);
            danger += loss
                * match () {
                    () if captured_on.has(square) => RECAPTURE,
                    () if checkers.has(square) => CHECKER_CAPTURE.max(f32::from(by_pawn)),
                    () if by_pawn && self.are_pawn_tries_told => PAWN_CAPTURE,
                    () if by_pawn => PAWN_CAPTURE / 2.0,
                    () if loss < 0.0 => BAIT * STUMBLE,
                    () if self.revealed.has(square) => KNOWN_CAPTURE,
                    () => STUMBLE,
                };
        }

        let mut pressure = 0.0;
        for square in ours.once & board.ours() {
            let share = if ours.by(Piece::Pawn).has(square) {
                PAWN_PRESSURE
            } else if theirs.once.has(square) {
                PRESSURE
            } else {
                LOOSE_PRESSURE
            };
            pressure += share * their_value(pieces.kind_on(square), square, !us);
        }
        pressure + PER_SQUARE_COVERED * ours.once.len() as f32
            - KING_ROOM * self.bareness * flights.len() as f32
            + CHECK * f32::from(!checkers.is_empty())
            - self.caution * danger
    }
}

#[inline(always)]
pub fn our_value(piece: Piece, square: Square, us: Color) -> f32 {
    let rank = square.rank().relative_to(us) as usize;
    OUR_VALUES[piece as usize] + if piece == Piece::Pawn { OUR_ADVANCE[rank] } else { 0.0 }
}

#[inline(always)]
pub fn their_value(piece: Piece, square: Square, them: Color) -> f32 {
    let rank = square.rank().relative_to(them) as usize;
    THEIR_VALUES[piece as usize] + if piece == Piece::Pawn { THEIR_ADVANCE[rank] } else { 0.0 }
}

/// What we lose if the enemy captures on a square. Neither side can see who has the last word, so
/// both take back with their cheapest man for as long as they can.
#[inline(always)]
fn exchange(pieces: &Placement, us: Color, square: Square) -> f32 {
    let (mut occupied, mut side, mut loss) = (pieces.occupied(), !us, 0.0);
    let mut victim = pieces.kind_on(square);
    loop {
        let attackers = pieces.attackers(square, occupied) & occupied;
        let located = |piece| Some((piece, (attackers & pieces.of(side, piece)).next_square()?));
        let Some((piece, from)) = Piece::ALL.into_iter().find_map(located) else { return loss };
        if piece == Piece::King && !attackers.is_disjoint(pieces.color(!side)) {
            return loss;
        }
        loss += if side == us {
            -their_value(victim, square, !us)
        } else {
            our_value(victim, square, us)
        };
        (occupied, side, victim) = (occupied ^ from.bitboard(), !side, piece);
    }
}
