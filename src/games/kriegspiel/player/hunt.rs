//! Mating a lone king. A position is our pieces and the set of squares that the king can be on,
//! and its cost is roughly the number of moves still to make. The king is taken to be wherever it
//! is worst for us, so this is alpha-beta, with the referee's calls as the opponent's moves.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Piece, get_king_moves};

use super::belief::Belief;
use super::confinement::estimate;
use super::cover::{beside, reach};
use super::trail::{by_check, refusing};
use crate::games::chess_family::{Board, ChessMove, Gather, Generator, Guard};
use crate::games::kriegspiel::calls::Check;
use crate::games::kriegspiel::rule_sets::Draws;
use crate::rules::hash_words;
use crate::search::Timer;

/// The cost of a draw, and of losing a piece that can be spared.
const DRAW: f32 = 600.0;
const SPARE_PIECE: f32 = 25.0;
/// A king that hides finds the square that draws more often than chance would.
const CUNNING: f32 = 0.25;
const NEVER_LEGAL: f32 = 10000.0;
const MAX_DEPTH: u8 = 24;
/// Makes the costs comparable with a level's whims.
const HUNDREDTHS_PER_MOVE: f32 = 8.0;
const PER_RETURN: f32 = 1.2;
const POLL_INTERVAL: u64 = 1_024;
/// Fifteen queens and a king.
const MOST_TRIES: usize = 15 * 27 + 8;

/// The worth of each try, searched as deep as the nodes and the time allow, and the nodes used.
/// A try that is more than `margin` worse than the best may be worse still.
pub fn rank(
    belief: &Belief,
    squares: BitBoard,
    tries: &[ChessMove],
    (nodes, margin): (u64, f32),
    timer: &Timer,
) -> (Vec<f32>, u64) {
    let stalemate = if belief.rules.draws == Draws::NotStalemate { 0.0 } else { DRAW };
    let table = vec![None; (nodes as usize / 4).next_power_of_two()];
    let mut hunt = Hunt { stalemate, table, nodes: 0, limit: None, timer };
    let (mut costs, mut order) = (vec![0.0; tries.len()], Vec::from_iter(0..tries.len()));
    'deepening: for depth in 1..=MAX_DEPTH {
        let (mut deeper, mut bar) = (costs.clone(), NEVER_LEGAL);
        for &index in &order {
            let mv = tries[index];
            let repeats = PER_RETURN * belief.recent.iter().filter(|it| **it == mv).count() as f32;
            let window = (0.0, bar - repeats);
            let Some(cost) = hunt.cost_of_try(&belief.own, squares, mv, depth, window) else {
                break 'deepening;
            };
            deeper[index] = cost + repeats;
            bar = bar.min(deeper[index] + margin / HUNDREDTHS_PER_MOVE);
        }
        (costs, hunt.limit) = (deeper, Some(nodes));
        order.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    }
    (costs.into_iter().map(|cost| -HUNDREDTHS_PER_MOVE * cost).collect(), hunt.nodes)
}

/// The costs outside which the exact one does not matter.
type Window = (f32, f32);

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    depth: u8,
    best: ChessMove,
    at_least: f32,
    at_most: f32,
}

struct Hunt<'a> {
    stalemate: f32,
    table: Vec<Option<Entry>>,
    nodes: u64,
    /// The first iteration has none.
    limit: Option<u64>,
    timer: &'a Timer<'a>,
}

impl Hunt<'_> {
    /// Nothing once the nodes or the time have run out.
    fn cost(
        &mut self,
        own: &Board,
        squares: BitBoard,
        depth: u8,
        (low, high): Window,
    ) -> Option<f32> {
        let key = hash_words([own.key(), squares.0]);
        let slot = key as usize % self.table.len();
        let known = self.table[slot].filter(|entry| entry.key == key);
        if let Some(Entry { at_least, at_most, .. }) = known.filter(|entry| entry.depth >= depth) {
            if at_least >= high || at_least == at_most {
                return Some(at_least);
            } else if at_most <= low {
                return Some(at_most);
            }
        }
        let (generator, mut moves) = (Generator::<true>::new(own, Guard::NONE), Gather::default());
        generator.pawn_steps(BitBoard::FULL, &mut moves);
        generator.officer_moves(!own.ours(), &mut moves);
        let mut tries = ArrayVec::<ChessMove, MOST_TRIES>::new();
        moves.for_each(|mv| tries.push(mv));
        if let Some(index) = known.and_then(|it| tries.iter().position(|&mv| mv == it.best)) {
            tries[..=index].rotate_right(1);
        }

        let (mut least, mut best) = (DRAW, None);
        for &mv in &tries {
            let cost = self.cost_of_try(own, squares, mv, depth, (low, high.min(least)))?;
            if cost < least {
                (least, best) = (cost, Some(mv));
            }
            if least <= low {
                break;
            }
        }
        self.table[slot] = best.map(|best| Entry {
            key,
            depth,
            best,
            at_least: if least > low { least } else { 0.0 },
            at_most: if least < high { least } else { NEVER_LEGAL },
        });
        Some(least)
    }

    /// That of the worst call that may follow, and of the risk that the try runs.
    fn cost_of_try(
        &mut self,
        own: &Board,
        squares: BitBoard,
        mv: ChessMove,
        depth: u8,
        (low, high): Window,
    ) -> Option<f32> {
        self.nodes += 1;
        let is_late =
            || self.nodes.is_multiple_of(POLL_INTERVAL) && !self.timer.allows_iteration(1.0);
        if self.limit.is_some_and(|limit| self.nodes > limit || is_late()) {
            return None;
        }
        let refused = squares & refusing(own, mv);
        if refused == squares {
            return Some(NEVER_LEGAL);
        }
        let after = Board { turn: own.turn, en_passant: None, ..own.after(mv) };
        let (guarded, possible) = (reach(&after), squares ^ refused);
        let risk = self.risk(&after, possible, guarded);
        let mut worst = 1.0 + risk;

        let checked = possible & guarded;
        let checks = if checked.is_empty() {
            [checked; Check::ALL.len()]
        } else {
            by_check(&after, checked)
        };
        let flights = !guarded & !after.ours();
        for kings in [possible & !guarded].into_iter().chain(checks) {
            let next = beside(kings) & flights;
            if worst < high && !next.is_empty() {
                let spent = 1.0 + risk;
                let rest = match depth {
                    1 => estimate(&after, next, guarded),
                    _ => {
                        self.cost(&after, next, depth - 1, (low.max(worst) - spent, high - spent))?
                    }
                };
                worst = worst.max(spent + rest);
            }
        }
        if worst < high && !refused.is_empty() {
            worst = worst.max(match depth {
                1 => estimate(own, refused, reach(own)),
                _ => self.cost(own, refused, depth - 1, (low.max(worst), high))?,
            });
        }
        Some(worst)
    }

    /// The cost of stalemate and of loose pieces, with the king to move from one of `kings`.
    fn risk(&self, own: &Board, kings: BitBoard, guarded: BitBoard) -> f32 {
        let chance = |squares: BitBoard| match squares.is_empty() {
            true => 0.0,
            false => CUNNING + (1.0 - CUNNING) * squares.len() as f32 / kings.len() as f32,
        };
        let mut risk = self.stalemate * chance(kings & !guarded & !beside(!guarded));
        let majors = own.pieces.straight_sliders();
        for loose in own.ours() & !guarded & !own.pieces.piece(Piece::King) {
            let is_spare = !(majors & !loose.bitboard()).is_empty();
            risk +=
                if is_spare { SPARE_PIECE } else { DRAW } * chance(kings & get_king_moves(loose));
        }
        risk
    }
}
