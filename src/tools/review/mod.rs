//! Going over a game: what each move cost in winning chances, and what would have been better.

mod annotation;
mod appraisal;
mod crew;
mod report;
mod scout;

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

pub use self::appraisal::{Appraisal, Judgement};
use self::crew::Crew;
pub use self::report::percent;
use super::cores;
use crate::games::Entry;
use crate::rules::{Refusal, Side};
use crate::table::Course;

/// A move takes two searches at most, so forty moves a side take under ten seconds.
const MOVE_TIME_PER_CORE: Duration = Duration::from_millis(50);
/// More cores than this make a review quicker rather than deeper.
const MAX_DEEPENING_CORES: usize = 4;
/// An average loss of this much halves a side's accuracy.
const HALVING_LOSS: f64 = 0.12;

pub fn usual_move_time() -> Duration {
    MOVE_TIME_PER_CORE * cores().min(MAX_DEEPENING_CORES) as u32
}

/// A review, which fills in as its threads work.
pub struct Review {
    pub course: Arc<Course>,
    pub entry: &'static Entry,
    appraisals: Vec<Option<Appraisal>>,
    crew: Crew,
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
}

impl Review {
    /// `notify` is called on another thread whenever there is more to take in.
    pub fn start(
        entry: &'static Entry,
        course: Arc<Course>,
        move_time: Duration,
        notify: impl Fn() + Clone + Send + 'static,
    ) -> Result<Review, Refusal> {
        let crew = Crew::start(entry, &course, move_time, notify)?;
        Ok(Review { appraisals: vec![None; course.steps.len()], course, entry, crew })
    }

    /// Takes in whatever has been judged, without waiting.
    pub fn catch_up(&mut self) -> Result<(), Refusal> {
        while !self.crew.results.is_empty() {
            self.await_next()?;
        }
        Ok(())
    }

    /// Waits until one more move has been judged.
    pub fn await_next(&mut self) -> Result<(), Refusal> {
        let lost = |_| Refusal::new("the review's threads have stopped");
        let (index, appraisal) = self.crew.results.recv().map_err(lost)??;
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
            played: self.course.steps[index].choice.coordinates.clone(),
            best: appraisal.best.line[0].coordinates.clone(),
            loss: appraisal.loss(),
            judgement: appraisal.judgement(),
        };
        self.appraised().map(row).collect()
    }

    fn appraised(&self) -> impl Iterator<Item = (usize, &Appraisal)> {
        self.appraisals.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
    }
}
