//! Finding puzzles in our own games.

use std::collections::HashSet;
use std::sync::Arc;

use super::openings::random_moves;
use crate::games::GameKind;
use crate::rules::{Game, MoveCode, Refusal, Setup, hash_words};
use crate::search::{Elo, Engine, Limits, Line, Report, Request, Resources, Score, Signals};
use crate::store::puzzle_file::Row;

const SCREENING_NODES: u64 = 3_000;
const CONFIRMING_NODES: u64 = 200_000;
/// The solution leaves at least these chances, and any other move no more than the second.
const WINNING: (f64, f64) = (0.78, 0.58);
const LEAST_GAP: f64 = 0.3;
const MAX_OWN_MOVES: usize = 4;
const MAX_GAME_PLIES: u64 = 160;
/// A side that has been winning for this many turns has more than one way to do it.
const DECIDED_AFTER: u32 = 6;
const MOST_FROM_A_GAME: usize = 2;
/// With fewer, a guess would do.
const FEWEST_CHOICES: usize = 4;

pub struct Miner {
    kind: &'static GameKind,
    engine: Box<dyn Engine>,
    seen: HashSet<Option<u64>>,
}

impl Miner {
    pub fn new(kind: &'static GameKind) -> Result<Miner, Refusal> {
        let mut engine = (kind.engine)();
        engine.set_resources(Resources { hash_mebibytes: 4, threads: 1 })?;
        Ok(Miner { kind, engine, seen: HashSet::new() })
    }

    /// The puzzles of one game between two rated players.
    pub fn mine(&mut self, seed: u64) -> Result<Vec<Row>, Refusal> {
        let mut game = random_moves(&self.kind.rulebook.start(&Setup::default())?, 2, seed);
        let rungs = self.kind.ladder.map(|it| it.rungs).unwrap_or_default();
        let elo = Elo((rungs[2] as u64 + seed % (rungs[6] - rungs[2]) as u64) as u16);
        let (mut rows, mut turns_ahead) = (Vec::new(), [0; 2]);
        for ply in 0..MAX_GAME_PLIES {
            let request = Request {
                elo: Some(elo),
                seed: hash_words([seed, ply]),
                ..Request::within(Limits::default())
            };
            let report = self.engine.search(
                &*game.mover_view(),
                &request,
                &Signals::default(),
                &mut |_| {},
            )?;
            let (before, mv) = (Arc::clone(&game), report.lines[0].moves[0]);
            game = game.play(mv);
            if game.outcome().is_some() || rows.len() == MOST_FROM_A_GAME {
                break;
            }
            // A puzzle begins with the mistake that allows it.
            let score = self.search(&game, SCREENING_NODES / 3, 1)?.lines[0].score;
            let is_winning = self.kind.chances(score) >= WINNING.0;
            let turns = &mut turns_ahead[game.turn() as usize];
            *turns = if is_winning { *turns + 1 } else { 0 };
            if *turns > DECIDED_AFTER {
                break;
            }
            if is_winning
                && (*turns == 1 || score.plies_to_end().is_some())
                && before.forced_pass().is_none()
                && game.mover_view().moves().len() >= FEWEST_CHOICES
            {
                rows.extend(self.puzzle(&before, mv)?);
            }
        }
        Ok(rows)
    }

    fn search(
        &mut self,
        game: &Arc<dyn Game>,
        nodes: u64,
        lines: usize,
    ) -> Result<Report, Refusal> {
        let limits = Limits { nodes: Some(nodes), thrifty: true, ..Limits::default() };
        self.engine.search(
            &*game.mover_view(),
            &Request { lines, ..Request::within(limits) },
            &Signals::default(),
            &mut |_| {},
        )
    }

    /// The one winning line, if a short search and then a far longer one both find no other.
    fn only_win(&mut self, game: &Arc<dyn Game>, is_first: bool) -> Result<Option<Line>, Refusal> {
        let mut best = None;
        for nodes in [SCREENING_NODES, CONFIRMING_NODES] {
            let mut lines = self.search(game, nodes, 2)?.lines.into_iter();
            let Some(first) = lines.next() else { return Ok(None) };
            let second = lines.next().map_or(-Score::win_in(0), |it| it.score);
            let [high, low] = [first.score, second].map(|it| self.kind.chances(it));
            // At the end of a line, any move that wins on the spot is taken for the solution.
            let is_last = !is_first && first.score.plies_to_end().is_some_and(|plies| plies <= 1);
            if high < WINNING.0 || !(is_last || (low <= WINNING.1 && high - low >= LEAST_GAP)) {
                return Ok(None);
            }
            best = Some(first);
        }
        Ok(best)
    }

    fn puzzle(
        &mut self,
        before: &Arc<dyn Game>,
        mistake: MoveCode,
    ) -> Result<Option<Row>, Refusal> {
        let start = before.play(mistake);
        let (mut game, mut line, mut is_won) = (Arc::clone(&start), Vec::new(), false);
        if !self.seen.insert(start.mover_view().key()) {
            return Ok(None);
        }
        let mut solution = Vec::new();
        while line.len() < 2 * MAX_OWN_MOVES
            && let Some(Line { moves, score, .. }) = self.only_win(&game, line.is_empty())?
        {
            let had_choice = game.mover_view().moves().len() > 1;
            line.push(moves[0]);
            game = game.play(moves[0]);
            // Where the aim is to lose everything, the last move is the opponent's.
            is_won = game.outcome().is_some() || score.plies_to_end() == Some(2);
            if had_choice || is_won {
                solution.clone_from(&line);
            }
            let Some(&reply) = moves.get(1).filter(|_| !is_won && game.forced_pass().is_none())
            else {
                break;
            };
            line.push(reply);
            game = game.play(reply);
            self.seen.insert(game.mover_view().key());
            if game.outcome().is_some() || game.forced_pass().is_some() {
                break;
            }
        }
        let moves = before.describe_line(&[&[mistake], &solution[..]].concat());
        let Some(first) = moves.get(1) else { return Ok(None) };
        let scene = start.mover_view().scene();
        let captures = first.gesture.to.is_some_and(|spot| scene.cell(spot).figure.is_some());
        if captures && first.gesture.to == moves[0].gesture.to && solution.len() == 1 {
            return Ok(None);
        }
        let rating = self.grade(&start, &solution)?;
        if rating == Elo::LEAST.0 {
            return Ok(None);
        }
        let (own_moves, is_chess) = (solution.len().div_ceil(2), self.kind.has_tablebases);
        let themes = [
            (is_won, if is_chess { "mate" } else { "finish" }),
            (!is_won, "advantage"),
            (true, ["oneMove", "short", "long", "veryLong"][own_moves - 1]),
            (scene.is_ending(), "endgame"),
            (is_chess && !captures && !first.notation.ends_with(['+', '#']), "quietMove"),
            (moves.iter().skip(1).step_by(2).any(|it| it.gesture.promotion.is_some()), "promotion"),
        ];
        Ok(Some(Row {
            id: format!("{:08x}", start.mover_view().key().unwrap_or_default() >> 32),
            position: before.mover_view().setup().position.unwrap_or_default(),
            moves: Vec::from_iter(moves.iter().map(|it| it.coordinates.as_str())).join(" "),
            rating,
            themes: Vec::from_iter(themes.into_iter().filter(|it| it.0).map(|it| it.1)).join(" "),
        }))
    }

    /// The rating at which our own opponents solve it half the time, with more for each further move to be seen.
    fn grade(&mut self, start: &Arc<dyn Game>, solution: &[MoveCode]) -> Result<u16, Refusal> {
        const TRIES: u64 = 3;
        const FOR_EACH_MOVE: u16 = 150;
        let rungs = self.kind.ladder.map(|it| it.rungs).unwrap_or_default();
        let (mut rating, mut successes) = (Elo::LEAST.0, 0);
        for elo in (Elo::LEAST.0..rungs[8] as u16).step_by(100) {
            let mut misses = 0;
            for attempt in 0..TRIES {
                let request = Request {
                    elo: Some(Elo(elo)),
                    seed: hash_words([elo.into(), attempt]),
                    ..Request::within(Limits::default())
                };
                let report = self.engine.search(
                    &*start.mover_view(),
                    &request,
                    &Signals::default(),
                    &mut |_| {},
                )?;
                misses += u16::from(report.lines[0].moves[0] != solution[0]);
            }
            rating += 100 * misses / TRIES as u16;
            successes = if misses == 0 { successes + 1 } else { 0 };
            if successes == 3 {
                break;
            }
        }
        Ok(rating + FOR_EACH_MOVE * (solution.len() as u16 / 2))
    }
}
