//! Mating a lone king. A position is our pieces and the set of squares that the king can be on,
//! and its cost is roughly the number of moves still to make.

use cozy_chess::{BitBoard, File, Piece, Square, get_between_rays, get_king_moves};

use super::belief::Belief;
use super::cover::{beside, reach};
use super::trail::{by_check, refusing};
use crate::games::chess_family::{
    Board, ChessMove, Gather, Generator, Guard, attacks, centrality, distance,
};
use crate::games::kriegspiel::calls::Check;
use crate::games::kriegspiel::rule_sets::Draws;
use crate::games::kriegspiel::tries::is_pawn_capture;
use crate::search::Timer;

/// The cost of a draw, and of losing a piece that can be spared.
const DRAW: f32 = 250.0;
const SPARE_PIECE: f32 = 8.0;
const MAX_DEPTH: u32 = 8;
/// Makes the costs comparable with a level's whims.
const HUNDREDTHS_PER_MOVE: f32 = 12.0;
const PER_REPEAT: f32 = 0.4;

/// What [`estimate`] adds up.
const BASE: f32 = 3.0;
const PER_SQUARE_OF_ROOM: f32 = 0.25;
const PER_POSSIBLE_SQUARE: f32 = 0.25;
const PER_KING_STEP: f32 = 1.2;
const PER_STEP_FROM_CORNER: f32 = 0.8;
const PER_STEP_TO_PIECE: f32 = 0.3;
const PER_STEP_TO_PROMOTION: f32 = 4.0;
const NO_MAJOR_PIECE: f32 = 20.0;

/// The worth of each try, searched as deep as the nodes and the time allow, and the nodes used.
pub fn rank(
    belief: &Belief,
    squares: BitBoard,
    tries: &[ChessMove],
    nodes: u64,
    timer: &Timer,
) -> (Vec<f32>, u64) {
    let stalemate = if belief.rules.draws == Draws::NotStalemate { 0.0 } else { DRAW };
    let mut hunt = Hunt { stalemate, nodes: 0, limit: u64::MAX, timer };
    let mut costs = Vec::new();
    for depth in 1..=MAX_DEPTH {
        let cost = |&mv: &ChessMove| hunt.cost_of_try(&belief.own, squares, mv, depth);
        let Some(deeper) = tries.iter().map(cost).collect() else { break };
        (costs, hunt.limit) = (deeper, nodes);
    }
    let worth = |(cost, mv): (f32, &ChessMove)| {
        let repeats = belief.recent.iter().filter(|it| *it == mv).count();
        -HUNDREDTHS_PER_MOVE * (cost + PER_REPEAT * repeats as f32)
    };
    (costs.into_iter().zip(tries).map(worth).collect(), hunt.nodes)
}

struct Hunt<'a> {
    stalemate: f32,
    nodes: u64,
    limit: u64,
    timer: &'a Timer<'a>,
}

impl Hunt<'_> {
    /// Nothing once the nodes or the time have run out.
    fn cost(
        &mut self,
        own: &Board,
        squares: BitBoard,
        guarded: BitBoard,
        depth: u32,
    ) -> Option<f32> {
        const POLL_INTERVAL: u64 = 1_024;
        self.nodes += 1;
        let is_first_pass = self.limit == u64::MAX;
        if self.nodes > self.limit
            || (!is_first_pass
                && self.nodes.is_multiple_of(POLL_INTERVAL)
                && !self.timer.allows_iteration(1.0))
        {
            return None;
        }
        if depth == 0 {
            return Some(estimate(own, squares, guarded));
        }
        let (generator, mut moves) = (Generator::<true>::new(own, Guard::NONE), Gather::default());
        generator.pawn_steps(BitBoard::FULL, &mut moves);
        generator.officer_moves(!own.ours(), &mut moves);
        let mut least = Some(DRAW);
        moves.for_each(|mv| {
            least = least.and_then(|it| Some(it.min(self.cost_of_try(own, squares, mv, depth)?)));
        });
        least
    }

    fn cost_of_try(
        &mut self,
        own: &Board,
        squares: BitBoard,
        mv: ChessMove,
        depth: u32,
    ) -> Option<f32> {
        let refusing = squares & refusing(own, mv);
        if refusing == squares {
            return Some(2.0 * DRAW);
        }
        let mut total = 0.0;
        if !refusing.is_empty() {
            total += refusing.len() as f32 * self.cost(own, refusing, reach(own), depth - 1)?;
        }
        let after = Board { turn: own.turn, en_passant: None, ..own.after(mv) };
        let guarded = reach(&after);
        let possible = squares ^ refusing;
        total +=
            self.cost_of_replies(&after, possible & !guarded, guarded, self.stalemate, depth)?;
        for checked in by_check(&after, possible & guarded) {
            total += self.cost_of_replies(&after, checked, guarded, 0.0, depth)?;
        }
        Some(total / squares.len() as f32)
    }

    /// The cost summed over `kings`, which the referee's calls cannot tell apart.
    fn cost_of_replies(
        &mut self,
        own: &Board,
        kings: BitBoard,
        guarded: BitBoard,
        if_stuck: f32,
        depth: u32,
    ) -> Option<f32> {
        if kings.is_empty() {
            return Some(0.0);
        }
        let flights = !guarded & !own.ours();
        let mobile = kings & beside(!guarded);
        let mut total = if_stuck * (kings ^ mobile).len() as f32;
        for loose in own.ours() & !guarded & !own.pieces.piece(Piece::King) {
            let has_spare = !(own.pieces.straight_sliders() & !loose.bitboard()).is_empty();
            let is_needed = own.pieces.straight_sliders().has(loose)
                || own.pieces.straight_sliders().is_empty();
            let loss = if is_needed && !has_spare { DRAW } else { SPARE_PIECE };
            total += loss * (kings & get_king_moves(loose)).len() as f32;
        }
        let next = beside(mobile) & flights;
        if !next.is_empty() {
            total += mobile.len() as f32 * (1.0 + self.cost(own, next, guarded, depth - 1)?);
        }
        Some(total)
    }
}

fn estimate(own: &Board, squares: BitBoard, guarded: BitBoard) -> f32 {
    let mut room = squares;
    loop {
        let grown = room | beside(room) & !guarded;
        if grown == room {
            break;
        }
        room = grown;
    }
    let king = own.king(own.turn);
    let (mut king_steps, mut corner_steps) = (0, 0);
    for square in squares {
        king_steps += distance(king, square);
        corner_steps += centrality(square);
    }
    let nearest_major =
        own.pieces.straight_sliders().into_iter().map(|piece| distance(king, piece)).min();
    let to_promote = |pawn: Square| 7 - pawn.rank().relative_to(own.turn) as u32;
    let force =
        match (nearest_major, own.pieces.piece(Piece::Pawn).into_iter().map(to_promote).min()) {
            (Some(steps), _) => PER_STEP_TO_PIECE * steps as f32,
            (None, steps) => NO_MAJOR_PIECE + PER_STEP_TO_PROMOTION * steps.unwrap_or(7) as f32,
        };
    BASE + force
        + PER_SQUARE_OF_ROOM * room.len() as f32
        + PER_POSSIBLE_SQUARE * squares.len() as f32
        + (PER_KING_STEP * king_steps as f32 + PER_STEP_FROM_CORNER * corner_steps as f32)
            / squares.len() as f32
}
