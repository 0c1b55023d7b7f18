//! The best lines of play in one position.

use std::fmt;
use std::sync::{Arc, Mutex};

use serde::Serialize;

use crate::engine::{Equipment, Notify, Task};
use crate::games::GameKind;
use crate::rules::{Game, MoveCode, Refusal, Scene, Side, Spot, Verdict, View, refuse};
use crate::search::{Engine, Line, Report, Request, Resources, Score, Signals};

/// A short search is not to be trusted any further, nor would anyone read on.
const MAX_TOLD_PLIES: usize = 8;

/// One line of play.
#[derive(Debug, Serialize)]
pub struct ScoredLine {
    #[serde(rename = "move")]
    pub best: String,
    /// For the side to move, in hundredths of the game's unit; near 32,000 for a forced end.
    pub score: i32,
    /// The moves to a forced end, negative for a loss.
    pub mate: Option<i32>,
    /// What a tablebase says: `win`, `draw` or `loss`, and the distance to zeroing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dtz: Option<i32>,
    pub depth: i32,
    pub nodes: u64,
    /// In coordinates.
    pub line: Vec<String>,
    #[serde(skip)]
    notation: Vec<String>,
    #[serde(skip)]
    verdict: String,
}

pub fn search(
    engine: &mut dyn Engine,
    game: &Arc<dyn Game>,
    request: &Request,
    signals: &Signals,
    progress: &mut dyn FnMut(&Report),
) -> Result<Report, Refusal> {
    if let Some(outcome) = game.outcome().filter(|_| game.mover_view().moves().is_empty()) {
        refuse!("there is nothing to analyse: {outcome}");
    }
    engine.search(&*game.mover_view(), request, signals, progress).map(ranked)
}

/// Looks into one position after another, apart from any game, and keeps what it learns from each.
pub struct Analyst {
    kind: &'static GameKind,
    equipment: Arc<Equipment>,
    resources: Resources,
    notify: Notify,
    /// Made by the first search, so that nobody waits for its memory.
    engine: Arc<Mutex<Option<Box<dyn Engine>>>>,
    task: Option<Task<News>>,
}

pub struct News {
    pub report: Result<Report, Refusal>,
    /// The search has ended.
    pub is_last: bool,
}

impl Analyst {
    pub fn new(
        kind: &'static GameKind,
        equipment: Arc<Equipment>,
        resources: Resources,
        notify: Notify,
    ) -> Analyst {
        Analyst { kind, equipment, resources, notify, engine: Arc::default(), task: None }
    }

    /// Turns to this view, and forgets the last.
    pub fn look(&mut self, view: Arc<dyn View>, request: Request) -> Result<(), Refusal> {
        self.stop();
        let (kind, equipment, resources) = (self.kind, Arc::clone(&self.equipment), self.resources);
        let work = move |engine: &mut Option<Box<dyn Engine>>,
                         signals: &Signals,
                         send: &dyn Fn(News)| {
            let mut progress =
                |report: &Report| send(News { report: Ok(ranked(report.clone())), is_last: false });
            let ready = engine.take().map_or_else(|| equipment.analyst(kind, resources), Ok);
            let report = ready.and_then(|ready| {
                engine.insert(ready).search(&*view, &request, signals, &mut progress)
            });
            send(News { report: report.map(ranked), is_last: true });
        };
        self.task = Some(Task::on(&self.engine, Signals::default(), &self.notify, work)?);
        Ok(())
    }

    /// The latest about the latest view, once.
    pub fn take_news(&mut self) -> Option<News> {
        self.task.as_ref()?.news.try_iter().last()
    }

    pub fn stop(&mut self) {
        self.task = None;
    }
}

/// A search that was cut off has its first lines from one depth and the rest from the one before.
fn ranked(mut report: Report) -> Report {
    report.lines.sort_by_key(|line| -line.score);
    Report { score: report.lines.first().map(|line| line.score).or(report.score), ..report }
}

/// As much of a line as is worth telling.
pub fn opening_of(line: &Line) -> &[MoveCode] {
    &line.moves[..line.moves.len().min(MAX_TOLD_PLIES)]
}

pub fn scored_lines(game: &Arc<dyn Game>, report: &Report) -> Vec<ScoredLine> {
    let scored_lines = report.lines.iter().map(|found| {
        let moves = game.describe_line(&found.moves).into_iter();
        let (line, notation): (Vec<_>, Vec<_>) =
            moves.map(|it| (it.coordinates, it.notation)).unzip();
        let (score, mate) = (found.score.hundredths(), found.score.moves_to_end());
        ScoredLine {
            best: line[0].clone(),
            score,
            mate,
            result: found.probe.map(|it| ["loss", "draw", "win"][it.verdict as usize]),
            dtz: found.probe.map(|it| it.dtz),
            depth: report.depth.plies(),
            nodes: report.nodes,
            line,
            notation,
            verdict: line_verdict(found, game.turn()),
        }
    });
    scored_lines.collect()
}

impl fmt::Display for ScoredLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>17}  depth {:<3} {}", self.verdict, self.depth, self.notation.join(" "))
    }
}

/// `+0.35`, `wins in 3`, `loses by 4`.
pub fn verdict(score: Score) -> String {
    let fate = if score.is_loss() { "loses" } else { "wins" };
    match (score.moves_to_end(), score.margin()) {
        (Some(moves), _) => format!("{fate} in {}", moves.abs()),
        (_, Some(margin)) => format!("{fate} by {}", margin.abs()),
        _ if score.is_proven() => fate.to_owned(),
        _ if score == Score::DRAW => "0.00".to_owned(),
        _ => format!("{:+.2}", f64::from(score.value()) / 100.0),
    }
}

/// [`white_verdict`], with what a tablebase adds: `White wins, DTZ 7`, `draw`.
pub fn line_verdict(line: &Line, mover: Side) -> String {
    let usual = white_verdict(line.score, mover);
    match line.probe.map(|it| (it.verdict, it.dtz.abs())) {
        Some((Verdict::Draw, 0)) => "draw".to_owned(),
        Some((Verdict::Draw, _)) => "draw by 50 moves".to_owned(),
        Some((_, dtz)) if line.score.is_from_tablebase() => format!("{usual}, DTZ {dtz}"),
        _ => usual,
    }
}

/// Where a tablebase has the position, every move under its result: `Win: Ke6, Kd6. Draw: e6.`
pub fn results_by_move(view: &dyn View, report: &Report) -> Option<String> {
    let kinds = [(Verdict::Win, "Win"), (Verdict::Draw, "Draw"), (Verdict::Loss, "Loss")];
    let sentence = |(verdict, name)| {
        let moves = report.probes.iter().filter(|(_, probe)| probe.verdict == verdict);
        let moves = Vec::from_iter(moves.map(|&(mv, _)| view.describe(mv).notation));
        (!moves.is_empty()).then(|| format!("{name}: {}.", moves.join(", ")))
    };
    (!report.probes.is_empty())
        .then(|| Vec::from_iter(kinds.into_iter().filter_map(sentence)).join(" "))
}

/// A score of the `mover`'s as books give it: `+0.35` for White, or `Black wins in 3`.
pub fn white_verdict(score: Score, mover: Side) -> String {
    if !score.is_proven() {
        return verdict(for_white(score, mover));
    }
    let winner = if score.is_loss() { !mover } else { mover };
    format!("{winner} {}", verdict(score).replace("loses", "wins"))
}

pub fn for_white(score: Score, owner: Side) -> Score {
    if owner == Side::White { score } else { -score }
}

/// Where the figures are all alike, a square says nearly all there is to say about a move.
pub fn scores_squares(scene: &Scene) -> bool {
    !scene.has_home_edges
}

/// How many lines to ask for, to show this many and any scores of squares.
pub fn lines_needed(view: &dyn View, shown: usize) -> usize {
    if scores_squares(&view.scene()) { view.moves().len().max(shown) } else { shown }
}

/// The score of the best of these lines onto each square, the best square first.
pub fn square_scores<'l>(
    view: &dyn View,
    lines: impl IntoIterator<Item = &'l Line>,
) -> Vec<(Spot, Score)> {
    let mut lines: Vec<&Line> = lines.into_iter().collect();
    lines.sort_by_key(|line| -line.score);
    let mut scores: Vec<(Spot, Score)> = Vec::new();
    for line in lines {
        let square = view.describe(line.moves[0]).gesture.to;
        let new_square = square.filter(|&spot| scores.iter().all(|known| known.0 != spot));
        scores.extend(new_square.map(|spot| (spot, line.score)));
    }
    scores
}
