//! What each try would be worth if it turned out legal, in hundredths of a pawn.

use cozy_chess::{BitBoard, Color, Piece, Square, get_king_moves, get_pawn_quiets};

use super::belief::{Belief, Grid, OFFICERS};
use crate::games::chess_family::{Board, ChessMove, attacks};
use crate::games::kriegspiel::rule_sets::{Draws, PawnCall};
use crate::games::kriegspiel::tries::is_pawn_capture;

const OUR_VALUES: [f32; 6] = [130.0, 280.0, 300.0, 520.0, 950.0, 0.0];
const THEIR_VALUES: [f32; 6] = [130.0, 330.0, 350.0, 480.0, 750.0, 0.0];
/// By the pawn's rank, seen from its own side.
const PAWN_ADVANCE: [f32; 8] = [0.0, 0.0, 8.0, 17.0, 30.0, 52.0, 95.0, 0.0];
const MATE: f32 = 3_000.0;
/// The chance that a capture is taken back if it can be, and that an announced pawn capture is made.
const RECAPTURE: f32 = 0.95;
const PAWN_CAPTURE: f32 = 0.8;
/// For how many moves a piece is expected to stay where it can be stumbled on.
const EXPOSURE: f32 = 2.5;
/// For the enemy's worth on the squares that we attack, as a share of taking it.
const PRESSURE: f32 = 0.03;
/// A way that is less likely than this to be clear is tried last.
const HOPELESS: f32 = 0.02;
const PER_REPEAT: f32 = 9.0;
const PROTECTED: f32 = 3.0;
/// For each enemy officer, against walking out with the king.
const KING_WALK: f32 = 2.0;
/// For each square that the enemy king is not kept from, once it has few defenders.
const KING_ROOM: f32 = 12.0;
/// From this many quiet plies on, a capture or a pawn move is worth more with each.
const IMPATIENCE: u32 = 50;

/// What the enemy can do to each square.
struct Threats {
    by_pawn: Grid,
    by_officer: Grid,
    by_king: Grid,
    /// The chance that a capture which nothing points to is stumbled on.
    stumble: f32,
    /// The chance that the enemy has no move but the king's.
    pieces_are_stuck: f32,
    worth: Grid,
}

pub fn material_lead(belief: &Belief) -> f32 {
    let lead = |piece: Piece| {
        (belief.own.pieces.piece(piece).len() as f32 - belief.grid(piece).sum())
            * OUR_VALUES[piece as usize]
    };
    Piece::ALL.map(lead).iter().sum()
}

pub fn rank(belief: &Belief, tries: &[ChessMove], caution: f32) -> Vec<f32> {
    let judge = Judge { belief, threats: threats(belief), caution };
    tries.iter().map(|&mv| judge.worth(mv)).collect()
}

fn threats(belief: &Belief) -> Threats {
    let (mut expected, mut mobility) = ([Grid::ZERO; Piece::NUM], 0.0);
    belief.for_each_attack(|mv| {
        expected[mv.piece as usize][mv.to] += mv.weight;
        mobility += mv.weight
            * (1.0 - belief.crowd[mv.to])
            * if mv.piece == Piece::Pawn { 0.5 } else { 1.0 };
    });
    let pawns = belief.grid(Piece::Pawn);
    let is_blocked =
        |&square: &Square| get_pawn_quiets(square, belief.enemy(), belief.own.ours()).is_empty();
    let blocked = pawns.sum_over(Square::ALL.into_iter().filter(is_blocked).collect())
        / pawns.sum().max(0.01);
    let of_officers =
        |square| OFFICERS.iter().map(|&piece| expected[piece as usize][square]).sum::<f32>();
    let worth = |square| {
        Piece::ALL.map(|it| belief.grid(it)[square] * THEIR_VALUES[it as usize]).iter().sum()
    };
    Threats {
        by_pawn: Grid::from_fn(|square| expected[Piece::Pawn as usize][square].min(1.0)),
        by_officer: Grid::from_fn(|square| at_least_one(of_officers(square))),
        by_king: expected[Piece::King as usize],
        stumble: EXPOSURE / (EXPOSURE + mobility),
        pieces_are_stuck: (0..belief.pieces)
            .fold((1.0 - belief.officers()).max(0.0), |it, _| it * blocked.max(0.1)),
        worth: Grid::from_fn(worth),
    }
}

/// The chance of at least one, given how many are expected.
fn at_least_one(expected: f32) -> f32 {
    1.0 - (1.0 - expected / 3.0).max(0.0).powi(3)
}

struct Judge<'a> {
    belief: &'a Belief,
    threats: Threats,
    caution: f32,
}

impl Judge<'_> {
    fn worth(&self, mv: ChessMove) -> f32 {
        let (belief, own, to) = (self.belief, &self.belief.own, mv.to());
        let piece = own.mover(mv);
        if belief.clear_between(mv.from(), to) < HOPELESS {
            return -MATE;
        }
        let captures = match piece {
            Piece::Pawn => f32::from(is_pawn_capture(own, mv)),
            _ if own.is_castling(mv) => 0.0,
            _ => self.chance_of_capture(mv),
        };
        let prize = (self.threats.worth[to] / belief.crowd[to].max(1e-6)).max(THEIR_VALUES[0]);
        let after = Board { turn: own.turn, ..own.after(mv) };
        let defended = reach(&after);
        let guarded = belief.our_reach(&after, |_, _| true);

        let revealed = captures * RECAPTURE;
        let danger = |square: Square| {
            self.danger(&after, square, defended, if square == to { revealed } else { 0.0 })
        };
        let danger: f32 = after.ours().into_iter().map(danger).sum();
        let progress = if piece == Piece::Pawn { 1.0 } else { captures };
        let repeats = belief.recent.iter().filter(|it| it.to() == to || it.from() == to).count();
        captures * prize + self.standing(&after, defended, &guarded) + self.king_net(&guarded)
            - self.caution * danger
            - PER_REPEAT * repeats as f32 * f32::from(piece != Piece::Pawn) * (1.0 - captures)
            + progress * 4.0 * belief.quiet_plies.saturating_sub(IMPATIENCE) as f32
    }

    /// In check, a legal move of another man onto a likely checker has probably taken it.
    fn chance_of_capture(&self, mv: ChessMove) -> f32 {
        let there = self.belief.crowd[mv.to()];
        let answers_check =
            !self.belief.checks.is_empty() && self.belief.own.mover(mv) != Piece::King;
        if answers_check { there.sqrt() } else { there }
    }

    /// What we stand to lose on a square. `revealed` is the chance that the enemy knows to look there.
    fn danger(&self, own: &Board, square: Square, defended: BitBoard, revealed: f32) -> f32 {
        let Threats { by_pawn, by_officer, by_king, stumble, .. } = &self.threats;
        let value = own.pieces.piece_on(square).map_or(0.0, |piece| self.value(piece, square));
        let loss = |capturer: Piece| {
            let won_back = if defended.has(square) { THEIR_VALUES[capturer as usize] } else { 0.0 };
            (value - won_back).max(0.1 * value)
        };
        let noticed = |chance: f32| revealed + (1.0 - revealed) * chance;
        let is_announced = self.belief.rules.pawn_captures != PawnCall::NotTold;
        let pawn =
            by_pawn[square] * noticed(if is_announced { PAWN_CAPTURE } else { PAWN_CAPTURE / 2.0 });
        let officer = (1.0 - pawn) * by_officer[square] * noticed(*stumble);
        let king = if defended.has(square) {
            0.0
        } else {
            by_king[square] * noticed((2.0 * stumble).max(0.3))
        };
        pawn * loss(Piece::Pawn)
            + officer * loss(Piece::Bishop)
            + (1.0 - pawn - officer) * king.min(1.0) * value
    }

    fn value(&self, piece: Piece, square: Square) -> f32 {
        let rank = square.rank().relative_to(self.belief.own.turn) as usize;
        OUR_VALUES[piece as usize] + if piece == Piece::Pawn { PAWN_ADVANCE[rank] } else { 0.0 }
    }

    fn standing(&self, own: &Board, defended: BitBoard, guarded: &Grid) -> f32 {
        let held = |piece: Piece| {
            own.pieces.piece(piece).into_iter().map(move |square| self.value(piece, square))
        };
        let material: f32 = Piece::ALL.into_iter().flat_map(held).sum();
        let pressure: f32 =
            Square::ALL.iter().map(|&square| guarded[square] * self.threats.worth[square]).sum();
        let king_rank = own.king(own.turn).rank().relative_to(own.turn) as u8;
        material + PRESSURE * pressure + PROTECTED * (own.ours() & defended).len() as f32
            - KING_WALK * self.belief.officers() * f32::from(king_rank)
    }

    /// The chances of checkmate and stalemate, and how little room the enemy king has.
    fn king_net(&self, guarded: &Grid) -> f32 {
        let belief = self.belief;
        let is_lost = material_lead(belief) < 0.0;
        let stalemate =
            if is_lost || belief.rules.draws == Draws::NotStalemate { MATE } else { -MATE };
        let unanswered = 1.0 / (1.0 + belief.officers() / 2.0 + belief.pawns / 8.0);
        let at = |king: Square| {
            let flights = get_king_moves(king)
                .into_iter()
                .map(|to| (1.0 - guarded[to]) * (1.0 - belief.crowd[to]));
            let (room, is_trapped) =
                flights.fold((0.0, 1.0), |(room, shut), open| (room + open, shut * (1.0 - open)));
            let ending = guarded[king] * unanswered * MATE
                + (1.0 - guarded[king]) * self.threats.pieces_are_stuck * stalemate;
            belief.grid(Piece::King)[king]
                * (is_trapped * ending - KING_ROOM * unanswered * unanswered * room)
        };
        Square::ALL.into_iter().filter(|&king| belief.grid(Piece::King)[king] > 0.0).map(at).sum()
    }
}

/// The squares that `own` attacks if no enemy is in the way.
pub fn reach(own: &Board) -> BitBoard {
    let (color, mut squares): (Color, _) = (own.turn, BitBoard::EMPTY);
    for piece in Piece::ALL {
        for from in own.pieces.piece(piece) {
            squares |= attacks(piece, color, from, own.ours());
        }
    }
    squares
}
