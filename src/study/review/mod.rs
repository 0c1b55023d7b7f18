//! Going over a game: what each move cost in winning chances, and what would have been better.

mod annotation;
mod appraisal;
mod report;
mod scout;
mod work;

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

pub use self::appraisal::{Appraisal, Judgement};

pub use self::report::percent;
use self::work::Appraised;
use crate::engine::{Equipment, Notify, Task, cores};
use crate::games::GameKind;
use crate::record::pgn::Numbering;
use crate::rules::{Game, MoveCode, Refusal, Side};
use crate::table::{Study, Subject};
use crate::tree::{Cursor, GameTree, Node, NodeId};

/// A move takes two searches at most, so forty moves a side take under ten seconds.
const MOVE_TIME_PER_CORE: Duration = Duration::from_millis(50);
/// More cores than this make a review quicker rather than deeper.
const MAX_DEEPENING_CORES: usize = 4;
/// An average loss of this much halves a side's accuracy.
const HALVING_LOSS: f64 = 0.12;
/// The lead at the top of a graph of margins.
const GRAPH_MARGIN: i32 = 32;

pub fn usual_move_time() -> Duration {
    MOVE_TIME_PER_CORE * cores().min(MAX_DEEPENING_CORES) as u32
}

/// A review, which fills in as its threads work.
pub struct Review {
    pub subject: Subject,
    equipment: Arc<Equipment>,
    /// The moves that are judged. A step is an index into these.
    moves: Vec<NodeId>,
    appraisals: Vec<Option<Appraisal>>,
    task: Task<Appraised>,
}

/// One move, as JSON has it.
#[derive(Serialize)]
pub struct Row {
    ply: usize,
    #[serde(rename = "move")]
    played: String,
    best: String,
    loss: f64,
    judgement: Option<Judgement>,
    /// Where a game is won by a margin: how much of that the move lost, and whether both margins are proven.
    #[serde(skip_serializing_if = "Option::is_none")]
    discs: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<bool>,
}

impl Review {
    pub fn start(
        subject: Subject,
        equipment: Arc<Equipment>,
        move_time: Duration,
        notify: &Notify,
    ) -> Result<Review, Refusal> {
        let Cursor { tree, at } = &subject.cursor;
        let moves = tree.path(*at).into_iter().filter(|&id| tree[id].is_move()).collect();
        Review::of_moves(subject, equipment, moves, move_time, notify)
    }

    /// A review of one move that is tried in place of a step.
    pub fn of_attempt(
        &self,
        step: usize,
        mv: MoveCode,
        move_time: Duration,
        notify: &Notify,
    ) -> Result<Review, Refusal> {
        Review::of_move(
            self.subject.kind,
            self.position(step),
            mv,
            Arc::clone(&self.equipment),
            move_time,
            notify,
        )
    }

    pub fn of_move(
        kind: &'static GameKind,
        game: &Arc<dyn Game>,
        mv: MoveCode,
        equipment: Arc<Equipment>,
        move_time: Duration,
        notify: &Notify,
    ) -> Result<Review, Refusal> {
        let mut cursor = Cursor::at_end(GameTree::new(kind.rulebook, Arc::clone(game)));
        cursor.play(mv);
        let moves = vec![cursor.last_move()];
        let subject =
            Subject { study: Study::Review, kind, cursor, seats: Default::default(), record: None };
        Review::of_moves(subject, equipment, moves, move_time, notify)
    }

    /// Its steps are only that side's moves.
    pub fn of_side(
        subject: Subject,
        side: Side,
        equipment: Arc<Equipment>,
        move_time: Duration,
        notify: &Notify,
    ) -> Result<Review, Refusal> {
        let Cursor { tree, at } = &subject.cursor;
        let moves = tree
            .path(*at)
            .into_iter()
            .filter(|&id| tree[id].is_chosen() && tree[id].side == side)
            .collect();
        Review::of_moves(subject, equipment, moves, move_time, notify)
    }

    fn of_moves(
        subject: Subject,
        equipment: Arc<Equipment>,
        moves: Vec<NodeId>,
        move_time: Duration,
        notify: &Notify,
    ) -> Result<Review, Refusal> {
        let task = work::start(&subject, Arc::clone(&equipment), &moves, move_time, notify)?;
        Ok(Review { appraisals: vec![None; moves.len()], subject, equipment, moves, task })
    }

    /// How many steps there are.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn played(&self, step: usize) -> &Node {
        &self.subject.cursor.tree[self.moves[step]]
    }

    /// Where the game stands after this many steps, ready for the next.
    pub fn node_after(&self, steps: usize) -> NodeId {
        if steps < self.len() { self.played(steps).parent } else { self.subject.cursor.at }
    }

    pub fn position(&self, steps: usize) -> &Arc<dyn Game> {
        &self.subject.cursor.tree[self.node_after(steps)].game
    }

    pub fn number(&self, step: usize) -> Numbering {
        self.played(0).number.after(step)
    }

    /// Takes in whatever has been judged, without waiting.
    pub fn catch_up(&mut self) -> Result<(), Refusal> {
        while !self.task.news.is_empty() {
            self.await_next()?;
        }
        Ok(())
    }

    /// Waits until one more move has been judged.
    pub fn await_next(&mut self) -> Result<(), Refusal> {
        let lost = |_| Refusal::new("the review's threads have stopped");
        let (index, appraisal) = self.task.news.recv().map_err(lost)??;
        self.appraisals[index] = Some(appraisal);
        Ok(())
    }

    pub fn judged(&self) -> usize {
        self.appraised().count()
    }

    pub fn is_complete(&self) -> bool {
        self.judged() == self.appraisals.len()
    }

    pub fn appraisal(&self, step: usize) -> Option<&Appraisal> {
        self.appraisals.get(step)?.as_ref()
    }

    pub fn judgement(&self, step: usize) -> Option<Judgement> {
        self.appraisal(step)?.judgement()
    }

    /// `??`, `?`, `?!` or nothing.
    pub fn mark(&self, step: usize) -> &'static str {
        self.judgement(step).map_or("", |judgement| judgement.grade().mark)
    }

    /// From 0 to 1. Forced moves earn no credit, so a side that has had only those has none.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        let choices = self.appraised().filter(|(_, it)| it.mover == side && it.had_choice);
        let losses: Vec<f64> = choices.map(|(_, it)| it.loss()).collect();
        let mean = losses.iter().sum::<f64>() / losses.len() as f64;
        (!losses.is_empty()).then(|| (-mean / HALVING_LOSS).exp2())
    }

    pub fn count(&self, side: Side, judgement: Judgement) -> usize {
        let is_one = |it: &Appraisal| it.mover == side && it.judgement() == Some(judgement);
        self.appraised().filter(|(_, it)| is_one(it)).count()
    }

    /// How high a graph stands for a side after a step, from 0 to 1: its chances, or else its margin.
    pub fn height(&self, step: usize, side: Side) -> Option<f64> {
        let appraisal = self.appraisal(step)?;
        let lead = if side == appraisal.mover {
            appraisal.played.margin()
        } else {
            -appraisal.played.margin()
        };
        Some(match self.subject.kind.margin_unit {
            Some(_) => (0.5 + f64::from(lead) / f64::from(2 * GRAPH_MARGIN)).clamp(0.0, 1.0),
            None => appraisal.chances_of(side),
        })
    }

    /// What such a graph shows.
    pub fn measure(&self) -> String {
        self.subject
            .kind
            .margin_unit
            .map_or("winning chances".to_owned(), |unit| format!("lead in {unit}s"))
    }

    /// The step that each column of a graph stands for. Where several share one, it is the costliest.
    pub fn columns(&self, width: usize) -> Vec<usize> {
        let count = self.appraisals.len();
        let column = |index: usize| {
            let (start, end) = (index * count / width, (index + 1) * count / width);
            (start..end.max(start + 1)).max_by_key(|&step| self.judgement(step))
        };
        (0..width).filter_map(column).collect()
    }

    pub fn rows(&self) -> Vec<Row> {
        let row = |(index, appraisal): (usize, &Appraisal)| Row {
            ply: index + 1,
            played: appraisal.played.line[0].coordinates.clone(),
            best: appraisal.best.line[0].coordinates.clone(),
            loss: appraisal.loss(),
            judgement: appraisal.judgement(),
            discs: self.subject.kind.margin_unit.map(|_| appraisal.margin_lost()),
            exact: self.subject.kind.margin_unit.map(|_| appraisal.is_exact),
        };
        self.appraised().map(row).collect()
    }

    fn appraised(&self) -> impl Iterator<Item = (usize, &Appraisal)> {
        self.appraisals.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
    }
}
