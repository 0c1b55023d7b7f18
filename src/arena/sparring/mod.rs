//! Opponents that look for the weaknesses of the Kriegspiel player: an [`exploiter`] of fixed
//! lines, a quiet one, and a king that hides.

mod exploiter;
mod hider;
mod plan;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use cozy_chess::util::{display_uci_move, parse_uci_move};
use cozy_chess::{Board, Color, Move, Piece, Square};
use rand::SeedableRng;

pub use self::hider::Hider;
pub use self::plan::Plan;
use self::plan::Sequel;
use crate::games::GameKind;
use crate::rules::{Refusal, Setup, Side, hash_words};
use crate::search::{Level, Limits, Request, Signals};

type Dice = rand_pcg::Pcg64Mcg;

/// More moves than any game lasts under the fifty-move rule.
const TO_THE_END: usize = 10_000;

/// The computer, under the classic rules.
pub struct Sparring {
    pub kind: &'static GameKind,
    pub level: Level,
    pub limits: Limits,
}

/// A game, as far as it was played.
struct Bout {
    winner: Option<Color>,
    /// The computer's legal moves.
    moves: Vec<Move>,
}

/// Games that were played to the end, from the side of the computer's opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Sparring {
    /// How many different first four moves the computer makes as `color` when it hears nothing.
    pub fn openings(
        &self,
        color: Color,
        seeds: impl Iterator<Item = u64>,
    ) -> Result<usize, Refusal> {
        let quiet = Plan::only(Sequel::Quiet);
        let opening = |seed| Ok(self.against(&quiet, !color, seed, 4)?.moves);
        Ok(seeds.map(opening).collect::<Result<HashSet<_>, Refusal>>()?.len())
    }

    /// How a plan fares as `color`.
    pub fn score(
        &self,
        plan: &Plan,
        color: Color,
        seeds: impl Iterator<Item = u64>,
    ) -> Result<Tally, Refusal> {
        let mut tally = Tally::default();
        for seed in seeds {
            match self.against(plan, color, seed, TO_THE_END)?.winner {
                Some(winner) if winner == color => tally.wins += 1,
                Some(_) => tally.losses += 1,
                None => tally.draws += 1,
            }
        }
        Ok(tally)
    }

    /// The moves in which king and `piece`, from random squares, mate a king that hides.
    pub fn mate(&self, piece: Piece, hider: Hider, seed: u64) -> Result<Option<usize>, Refusal> {
        let mut dice = Dice::seed_from_u64(seed);
        let start = hider::ending(piece, &mut dice);
        let choose = |board: &Board, _| hider.choose(board, &mut dice);
        let bout = self.play(start, Color::White, seed, TO_THE_END, choose)?;
        Ok(bout.winner.map(|_| bout.moves.len()))
    }

    fn against(&self, plan: &Plan, color: Color, seed: u64, moves: usize) -> Result<Bout, Refusal> {
        let (mut steps, mut dice) = (plan.line.iter(), Dice::seed_from_u64(seed));
        self.play(Board::default(), !color, seed, moves, |board, taken_on| {
            let planned = plan.planned_move(board, taken_on, &mut steps);
            planned.or_else(|| plan.sequel.choose(board, taken_on, &mut dice))
        })
    }

    /// Plays until the computer has made so many moves. Its opponent is given the board, and the
    /// square on which it has just lost a man.
    fn play(
        &self,
        mut board: Board,
        computer: Color,
        seed: u64,
        most_moves: usize,
        mut opponent: impl FnMut(&Board, Option<Square>) -> Option<Move>,
    ) -> Result<Bout, Refusal> {
        let mut game = self.kind.rulebook.start(&Setup::at(board.to_string()))?;
        let (mut engine, mut moves, mut taken_on) = ((self.kind.engine)(), Vec::new(), None);
        let no_move = || Refusal::new("a player has no move in a game that is not over");
        for tries in 0.. {
            if game.outcome().is_some() || moves.len() == most_moves {
                break;
            }
            if board.side_to_move() != computer {
                let mv = opponent(&board, taken_on).ok_or_else(no_move)?;
                game = game.play_text(&display_uci_move(&board, mv).to_string())?;
                board.play_unchecked(mv);
                continue;
            }
            let (view, seed) = (game.mover_view(), hash_words([seed, tries]));
            let request = Request { level: self.level, seed, ..Request::within(self.limits) };
            let report = engine.search(&*view, &request, &Signals::default(), &mut |_| {})?;
            let code = report.lines.first().ok_or_else(no_move)?.moves[0];
            game = game.play(code);
            if game.turn() != view.turn() {
                let mv = parse_uci_move(&board, &view.describe(code).coordinates)
                    .map_err(|_| no_move())?;
                taken_on = captured_on(&board, mv);
                board.play_unchecked(mv);
                moves.push(mv);
            }
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let color = |side| if side == Side::White { Color::White } else { Color::Black };
        Ok(Bout { winner: winner.map(color), moves })
    }
}

fn after(board: &Board, mv: Move) -> Board {
    let mut after = board.clone();
    after.play_unchecked(mv);
    after
}

/// Of a king.
fn steps(a: Square, b: Square) -> i32 {
    (a.file() as i32 - b.file() as i32).abs().max((a.rank() as i32 - b.rank() as i32).abs())
}

fn captured_on(board: &Board, mv: Move) -> Option<Square> {
    board.colors(!board.side_to_move()).has(mv.to).then_some(mv.to)
}

/// The legal move that rates highest, or the first of those that do.
fn best_move<R: Ord>(
    board: &Board,
    mut rate: impl FnMut(Piece, Move) -> Option<R>,
) -> Option<Move> {
    let mut best: Option<(R, Move)> = None;
    board.generate_moves(|moves| {
        for mv in moves.into_iter().filter(|mv| mv.promotion.is_none_or(|it| it == Piece::Queen)) {
            let is_better = |rating: &R| best.as_ref().is_none_or(|(best, _)| rating > best);
            if let Some(rating) = rate(moves.piece, mv).filter(is_better) {
                best = Some((rating, mv));
            }
        }
        false
    });
    best.map(|(_, mv)| mv)
}
