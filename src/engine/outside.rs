//! An outside engine in the place of ours, for analysis and review.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::games::{GameKind, Protocol};
use crate::protocol::{Client, Info};
use crate::rules::{Game, MoveCode, Refusal, Verdict, View, refuse};
use crate::search::{Depth, Engine, Limits, Line, Report, Request, Resources, Score, Signals};
use crate::table::OutsideEngine;

pub struct Outside {
    kind: &'static GameKind,
    engine: OutsideEngine,
    /// Started by the first search, and again after a failure.
    client: Option<Client>,
    resources: Resources,
    tablebases: String,
}

impl Outside {
    pub fn new(kind: &'static GameKind, engine: &OutsideEngine) -> Result<Outside, Refusal> {
        Client::check(engine, kind)?;
        if engine.protocol == Protocol::Gtp {
            refuse!("GTP has no way to give a score, so {engine} cannot analyse with it");
        }
        let (resources, tablebases) = (Resources::default(), String::new());
        Ok(Outside { kind, engine: engine.clone(), client: None, resources, tablebases })
    }

    fn ready(&mut self, lines: usize, signals: &Signals) -> Result<&mut Client, Refusal> {
        let started = self
            .client
            .take()
            .map_or_else(|| Client::start(&self.engine, self.kind, signals), Ok)?;
        let client = self.client.insert(started);
        client.suggest("Threads", self.resources.threads, signals)?;
        client.suggest("Hash", self.resources.hash_mebibytes, signals)?;
        client.suggest("SyzygyPath", &self.tablebases, signals)?;
        client.suggest("MultiPV", lines, signals)?;
        Ok(client)
    }

    fn best_lines(
        &mut self,
        game: &Arc<dyn Game>,
        (limits, lines): (Limits, usize),
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal> {
        let (began, view) = (Instant::now(), game.mover_view());
        let (lines, mut report) = (lines.min(view.moves().len()), Report::default());
        let mut informed = |info: Info| {
            let moves = legal_part(game, &info.moves);
            if info.rank >= lines || info.rank > report.lines.len() || moves.is_empty() {
                return;
            }
            // The lines of one depth replace those of the last, from the best down.
            let stale = report.lines.split_off(info.rank);
            let (earlier, others): (Vec<_>, _) =
                stale.into_iter().partition(|it| it.moves[0] == moves[0]);
            // A score that is only a bound comes with just the start of its line.
            let whole = earlier.into_iter().map(|it| it.moves).find(|it| it.starts_with(&moves));
            report.lines.push(Line::new(info.score, whole.unwrap_or(moves)));
            report.lines.extend(others);
            report.lines.truncate(lines);
            report.score = Some(report.lines[0].score);
            // One that does not tell its depth is taken to have done what it was asked.
            report.depth = info.depth.or(limits.depth).unwrap_or(Depth::ONE);
            (report.nodes, report.elapsed) = (info.nodes, began.elapsed());
            progress(&report);
        };
        let allowed = limits.move_time.unwrap_or(Duration::MAX);
        let outcome = self
            .ready(lines, signals)
            .and_then(|it| it.search(&*view, &limits, allowed, signals, &mut informed));
        match outcome {
            _ if signals.is_stopped() => Ok(report),
            Ok(_) if report.lines.is_empty() => {
                refuse!("{} gave no score for its move", self.engine)
            }
            Ok(_) => Ok(report),
            Err(fault) => {
                self.client = None;
                Err(fault)
            }
        }
    }

    /// Few engines can be held to one move, but all can search the position after it.
    fn line_of(
        &mut self,
        game: &Arc<dyn Game>,
        mv: MoveCode,
        limits: Limits,
        signals: &Signals,
    ) -> Result<Report, Refusal> {
        let (next, mut report) = (game.play(mv), Report::default());
        let line = if let Some(outcome) = next.outcome() {
            let verdict = outcome.winner.map_or(Verdict::Draw, |it| {
                if it == game.turn() { Verdict::Win } else { Verdict::Loss }
            });
            report.depth = Depth::MAX;
            Some(Line::new(Score::of_ending(verdict, None, 1), vec![mv]))
        } else {
            let depth = limits.depth.map(|it| (it - 1).max(Depth::ONE));
            report =
                self.best_lines(&next, (Limits { depth, ..limits }, 1), signals, &mut |_| {})?;
            report.depth = report.depth + 1;
            report.lines.pop().map(|reply| {
                Line::new(reply.score.a_ply_earlier(), [vec![mv], reply.moves].concat())
            })
        };
        Ok(Report {
            score: line.as_ref().map(|it| it.score),
            lines: Vec::from_iter(line),
            ..report
        })
    }
}

impl Engine for Outside {
    fn search(
        &mut self,
        view: &dyn View,
        request: &Request,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal> {
        let (past, moves) = (view.past(), view.moves());
        let start = self.kind.rulebook.start(&past.start)?;
        let game = past.moves.iter().try_fold(start, |game, (_, text)| game.play_text(text))?;
        let (limits, only) = (request.limits, &request.only[..]);
        match only {
            _ if moves.is_empty() => Ok(Report::default()),
            // Some engines make a forced move without looking at it.
            _ if moves.len() == 1 => self.line_of(&game, moves[0], limits, signals),
            [] => self.best_lines(&game, (limits, request.lines), signals, progress),
            &[mv] => self.line_of(&game, mv, limits, signals),
            _ => {
                let lines = request.lines + moves.len().saturating_sub(only.len());
                let mut report = self.best_lines(&game, (limits, lines), signals, &mut |_| {})?;
                report.lines.retain(|line| only.contains(&line.moves[0]));
                match report.lines.first() {
                    Some(best) => Ok(Report { score: Some(best.score), ..report }),
                    None => self.line_of(&game, only[0], limits, signals),
                }
            }
        }
    }

    fn set_resources(&mut self, resources: Resources) -> Result<(), Refusal> {
        self.resources = resources;
        Ok(())
    }

    fn use_tablebases(&mut self, folders: &str) -> Result<(), Refusal> {
        folders.clone_into(&mut self.tablebases);
        Ok(())
    }

    fn forget(&mut self) {
        self.client = None;
    }
}

fn legal_part(game: &Arc<dyn Game>, texts: &[String]) -> Vec<MoveCode> {
    let read = |game: &mut Arc<dyn Game>, text: &String| {
        let mv = game.mover_view().read_move(text).ok()?;
        *game = game.play(mv);
        Some(mv)
    };
    texts.iter().scan(Arc::clone(game), read).collect()
}
