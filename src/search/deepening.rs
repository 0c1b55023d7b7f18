//! Iterative deepening at the root: aspiration windows, several lines, and when to stop.

use std::cmp::Reverse;

use super::node::{Expect, Node, Window};
use super::picker::Picker;
use super::root_move::RootMove;
use super::tablebases::line_from;
use super::worker::{Stopped, Variation, Worker};
use super::{
    Depth, Line, Probe, Report, Request, Salience, Score, Searchable, Selectivity, Solver,
    Tablebases, Workbench,
};
use crate::rules::OpenGame;

/// Shallower scores swing too much to aim a window at.
const ASPIRATION_DEPTH: Depth = Depth::new(4);
/// A proven result is trusted once it has stood for this many iterations.
const CONFIRMATIONS: usize = 6;
const BRIEF_NODES: u64 = 2_000;
const FEWEST_SEEN: usize = 3;

/// The root position and its moves, best first.
pub struct Root<'r, P: Searchable> {
    position: &'r P,
    request: &'r Request,
    moves: Vec<RootMove<P::Move>>,
    finished_depth: Depth,
    /// Only if they have the result of every move.
    tablebases: Option<&'r dyn Tablebases<P>>,
}

impl<'r, P: Searchable> Root<'r, P> {
    pub fn new(game: &'r OpenGame<P>, request: &'r Request, worker: &mut Worker<'r, P>) -> Self {
        let (position, handicap, seed) = (game.position(), request.handicap::<P>(), request.seed);
        let mut picker = Picker::new(None, None, worker.context(0, position.threats()));
        let moves = std::iter::from_fn(|| picker.next(position, worker.histories))
            .filter(|&mv| request.only.is_empty() || request.only.contains(&mv.into()));
        let (mut moves, mut unseen) = (Vec::from_iter(moves.map(RootMove::new)), Vec::new());
        if let Some(handicap) = handicap {
            for RootMove { mv, taste, .. } in &mut moves {
                let salience = match position.after(*mv).count_moves() {
                    0 => Salience::OBVIOUS,
                    _ => position.salience(*mv, game.last_move()),
                };
                *taste = handicap.taste(seed, (*mv).into(), salience);
                unseen.extend(
                    handicap.at_root().overlooks(seed, (*mv).into(), salience).then_some(*mv),
                );
            }
            // Whoever has only a few moves looks at them all.
            if moves.len() - unseen.len() >= FEWEST_SEEN && request.lines <= 1 {
                moves.retain(|it| !unseen.contains(&it.mv));
            }
            worker.blindness = handicap.oversight.map(|_| (handicap, seed));
        }
        let finished_depth = Depth::HORIZON;
        let mut root = Root { position, request, moves, finished_depth, tablebases: None };
        if root.probe_moves(worker).is_some() {
            // Further probes would hide the mates, and make all draws look alike.
            root.tablebases = worker.tablebases.take();
        }
        root
    }

    fn probe_moves(&mut self, worker: &mut Worker<P>) -> Option<()> {
        let (tablebases, position) = (worker.tablebases?, self.position);
        let probe = |&RootMove { mv, .. }: &RootMove<P::Move>| {
            let (found, next) = (tablebases.probe(position, mv)?, position.after(mv));
            worker.frames[0].arrival = Some(position.arrival(mv));
            let is_draw = worker.below(position.key(), |it| it.is_draw(&next, next.key(), 1));
            Some(if is_draw { Probe::DRAW } else { found })
        };
        let probes = self.moves.iter().map(probe).collect::<Option<Vec<_>>>()?;
        self.moves.iter_mut().zip(probes).for_each(|(it, probe)| it.probe = Some(probe));
        self.moves.sort_by_cached_key(|it| Reverse(it.ranking(Score::DRAW)));
        Some(())
    }

    /// Searches deeper and deeper, and gives the best found when a limit is reached.
    ///
    /// Only the main thread has `progress`; a helper goes on until the main thread is done.
    pub fn deepen(
        &mut self,
        worker: &mut Worker<P>,
        mut progress: Option<&mut dyn FnMut(&Report)>,
    ) -> Report {
        let last =
            self.request.limits.depth.map_or(Depth::MAX, |it| it.clamp(Depth::ONE, Depth::MAX));
        let (mut steady_move, mut steady_proof, mut trend) = (0, 0, None);
        while self.finished_depth < last && !self.moves.is_empty() {
            let (last_move, last_score) = (self.moves[0].mv, self.moves[0].score);
            if self.iterate(worker, self.finished_depth + 1).is_err() {
                break;
            }
            self.finished_depth = self.finished_depth + 1;
            worker.may_run_out = true;
            if let Some(solver) = self.solver_in_reach(worker.nodes, last) {
                progress.iter_mut().for_each(|progress| progress(&self.report(worker)));
                for &selectivity in Selectivity::passes((solver.moves_left)(self.position)) {
                    if self.solve(&solver, &mut Workbench::new(worker.shared, selectivity)).is_err()
                    {
                        break;
                    }
                    progress.iter_mut().for_each(|progress| progress(&self.report(worker)));
                    if progress.is_some() && !worker.shared.timer.allows_iteration(1.0) {
                        break;
                    }
                }
                break;
            }
            let Some(progress) = &mut progress else { continue };
            progress(&self.report(worker));

            let best = &self.moves[0];
            steady_move = if best.mv == last_move { steady_move + 1 } else { 0 };
            steady_proof = if best.score == last_score && last_score.is_proven() {
                steady_proof + 1
            } else {
                0
            };
            let fall = trend.map_or(Score::DRAW, |trend| trend - best.score);
            trend = Some(trend.map_or(best.score, |trend: Score| trend.toward(best.score)));
            let fall = f64::from(fall.value()) / f64::from(P::ODDS_SCALE);
            let unrest = unrest(steady_move, best.nodes as f64 / worker.nodes as f64, fall);
            if self.has_answer(steady_proof)
                || self.request.limits.enough_nodes.is_some_and(|enough| worker.nodes >= enough)
                || !worker.shared.timer.allows_iteration(unrest)
            {
                break;
            }
        }
        self.report(worker)
    }

    /// A level below 5 has no solver, so that it can still be outplayed in the ending.
    fn solver_in_reach(&self, nodes: u64, last: Depth) -> Option<Solver<P>> {
        P::SOLVER.filter(|solver| {
            let moves_left = (solver.moves_left)(self.position);
            let is_prepared =
                nodes >= (solver.preparation)(self.position) || self.finished_depth >= moves_left;
            last >= moves_left && is_prepared && self.request.handicap::<P>().is_none()
        })
    }

    /// Gives the leading moves their final margins. If it is stopped before that, the estimates
    /// stand, but a move that has been found better takes the place of the one that it beat.
    fn solve(&mut self, solver: &Solver<P>, bench: &mut Workbench) -> Result<(), Stopped> {
        let (position, mut margins) = (self.position, Vec::new());
        for line in 0..self.line_count() {
            let RootMove { mv, score, .. } = self.moves[line];
            let guess = (i32::MIN, score.hundredths().div_euclid(100));
            let mut margin = solver.margin_of(position, mv, guess, bench)?;
            // When every move is wanted, none has to be ruled out.
            let rivals = if self.line_count() < self.moves.len() { line + 1 } else { usize::MAX };
            for index in rivals..self.moves.len() {
                let mv = self.moves[index].mv;
                let floor = solver.test_move(position, mv, margin + 1, bench)?;
                if floor > margin {
                    (self.moves[index].score, self.moves[index].variation) =
                        (score, Variation::from_iter([mv]));
                    self.moves[line..=index].rotate_right(1);
                    margin = solver.margin_of(position, mv, (floor, floor), bench)?;
                }
            }
            margins.push(margin);
        }
        let is_exact = bench.selectivity == Selectivity::Exact;
        for (root_move, &margin) in self.moves.iter_mut().zip(&margins) {
            root_move.score =
                if is_exact { Score::of_margin(margin) } else { Score::estimate(100 * margin) };
        }
        self.moves[..margins.len()].sort_by_cached_key(|root_move| Reverse(root_move.score));
        if !is_exact {
            return Ok(());
        }
        self.finished_depth = (solver.moves_left)(position);
        for RootMove { mv, score, variation, .. } in &mut self.moves[..margins.len()] {
            solver.line_from(position, *mv, score.hundredths() / 100, variation, bench)?;
        }
        Ok(())
    }

    fn has_answer(&self, steady_proof: usize) -> bool {
        let (limits, score) = (&self.request.limits, self.moves[0].score);
        let wins_in_time =
            (limits.win_within.zip(score.plies_to_end())).is_some_and(|(moves, plies)| {
                !score.is_loss() && i64::from(plies) <= 2 * i64::from(moves)
            });
        wins_in_time || (limits.thrifty && (self.moves.len() == 1 || steady_proof >= CONFIRMATIONS))
    }

    fn iterate(&mut self, worker: &mut Worker<P>, depth: Depth) -> Result<(), Stopped> {
        worker.root_plies = depth.plies() as usize;
        for line in 0..self.line_count() {
            self.aspire(worker, line, depth)?;
            // Only the keys are sorted, by code that all the games share.
            self.moves[..=line].sort_by_cached_key(|root_move| Reverse(root_move.score));
        }
        Ok(())
    }

    /// Searches in a narrow window around the last score, widening it until the score is inside.
    fn aspire(&mut self, worker: &mut Worker<P>, line: usize, depth: Depth) -> Result<(), Stopped> {
        let guess = self.moves[line].score;
        let aimed =
            P::TUNING.aspiration.filter(|_| depth >= ASPIRATION_DEPTH && !guess.is_proven());
        let mut reach = aimed.unwrap_or(Score::INFINITE);
        let mut window =
            aimed.map_or(Window::FULL, |it| Window { alpha: guess - it, beta: guess + it });
        loop {
            let score = self.search(worker, line, depth, window)?;
            reach = (reach + reach).min(Score::INFINITE);
            if score <= window.alpha {
                window.alpha = if score.is_proven() { Window::FULL.alpha } else { score - reach };
            } else if score >= window.beta {
                window.beta = if score.is_proven() { Window::FULL.beta } else { score + reach };
            } else {
                return Ok(());
            }
            window.alpha = window.alpha.max(Window::FULL.alpha);
            window.beta = window.beta.min(Window::FULL.beta);
        }
    }

    /// Searches the moves from index `line` on, and brings each new best one to that index.
    fn search(
        &mut self,
        worker: &mut Worker<P>,
        line: usize,
        depth: Depth,
        mut window: Window,
    ) -> Result<Score, Stopped> {
        let (situation, context) =
            (self.position.situation(), worker.context(0, self.position.threats()));
        worker.frames[2].cutoffs = 0;
        let node = Node {
            position: self.position,
            key: self.position.key(),
            ply: 0,
            depth,
            window,
            expect: Expect::Principal,
            situation,
            tt_entry: None,
            tt_move: None,
            excluded: None,
            evaluation: worker.evaluate(self.position, situation, None, 0),
            improving: true,
            context,
        };
        let mut best_score = -Score::INFINITE;
        for index in line..self.moves.len() {
            let root_move = &mut self.moves[index];
            let candidate = worker.candidate(&node, root_move.mv, index - line, best_score);
            let nodes_before = worker.nodes;
            let found =
                worker.search_move(&node, &candidate, depth - 1, root_move.window_for(window))?;
            let score = root_move.ranking(found);
            root_move.nodes += worker.nodes - nodes_before;

            best_score = best_score.max(score);
            if score > window.alpha {
                window.alpha = score;
                worker.extend_variation(0, root_move.mv);
                root_move.variation.clone_from(&worker.frames[0].variation);
                root_move.score = score;
                self.moves[line..=index].rotate_right(1);
                if score >= window.beta {
                    // No reply was found good enough to note, and the time may end before one is.
                    worker.lengthen(self.position, 0, &mut self.moves[line].variation);
                    break;
                }
            }
        }
        Ok(best_score)
    }

    fn line_count(&self) -> usize {
        self.request.lines.max(1).min(self.moves.len())
    }

    fn line(&self, root_move: &RootMove<P::Move>) -> Line {
        let at_a_glance =
            || self.position.evaluate(self.position.situation(), &mut P::Scratch::default());
        let score = root_move.worth().unwrap_or_else(at_a_glance);
        // The search's own line need not keep the result. Whoever is in a hurry wants only the move.
        let moves = match self.tablebases.filter(|_| score.is_from_tablebase()) {
            Some(_) if self.request.limits.thrifty => Variation::from_iter([root_move.mv]),
            Some(tablebases) => line_from(tablebases, self.position, root_move.mv),
            None => root_move.variation.clone(),
        };
        Line { score, moves: moves.into_iter().map(Into::into).collect(), probe: root_move.probe }
    }

    fn report(&self, worker: &mut Worker<P>) -> Report {
        let lines = Vec::from_iter(self.moves[..self.line_count()].iter().map(|it| self.line(it)));
        let mut probes =
            Vec::from_iter(self.moves.iter().filter_map(|it| Some((it.mv.into(), it.probe?))));
        probes.sort_by_cached_key(|(_, probe)| Reverse(probe.score()));
        // Looking through the table would be a large part of such a search, and find next to nothing.
        let is_brief = worker.nodes < BRIEF_NODES;
        Report {
            score: lines.first().map(|best| best.score),
            lines,
            probes,
            depth: self.finished_depth,
            deepest_ply: worker.deepest_ply,
            nodes: worker.total_nodes(),
            elapsed: worker.shared.timer.elapsed(),
            table_fullness: if is_brief { 0 } else { worker.shared.table.fullness() },
        }
    }
}

/// How far to stretch the time for a move: more while the best move keeps changing, while the other
/// moves take much work to refute, and after a `fall` in the logarithm of the odds.
fn unrest(steady_iterations: usize, share_of_best: f64, fall: f64) -> f64 {
    const BY_STEADINESS: [f64; 5] = [1.7, 1.25, 1.05, 0.9, 0.8];
    BY_STEADINESS[steady_iterations.min(BY_STEADINESS.len() - 1)]
        * (1.9 - 1.25 * share_of_best)
        * (1.0 + 4.0 * fall).clamp(0.9, 1.5)
}
