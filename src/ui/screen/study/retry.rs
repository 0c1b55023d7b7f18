//! Another go at a move that went wrong, until a good one is found.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::Notify;
use crate::rules::{Game, Gesture, MoveCode, Refusal};
use crate::study::review::{Review, percent};
use crate::tree::line_text;
use crate::ui::screen::words::sentence;

/// Longer than the review gave the move, and short enough to feel like an answer.
const CHECKING_TIME: Duration = Duration::from_millis(300);

pub struct Retry {
    pub step: usize,
    pub stage: Stage,
}

pub enum Stage {
    /// With what there is to say of the last attempt.
    Asking(Vec<String>),
    /// The answer has been given away, and is yet to be played.
    Told,
    /// A review of the one move.
    Checking(Box<Review>),
    Solved(Arc<dyn Game>, String),
}

impl Retry {
    pub fn at(step: usize) -> Retry {
        Retry { step, stage: Stage::Asking(Vec::new()) }
    }

    /// The position to show, and whether a move is wanted in it.
    pub fn board<'r>(&'r self, review: &'r Review) -> (&'r Arc<dyn Game>, bool) {
        match &self.stage {
            Stage::Asking(_) | Stage::Told => (review.position(self.step), true),
            Stage::Checking(check) => (check.position(1), false),
            Stage::Solved(game, _) => (game, false),
        }
    }

    pub fn hint(&self, review: &Review) -> Option<Gesture> {
        let appraisal =
            review.appraisal(self.step).filter(|_| matches!(self.stage, Stage::Told))?;
        Some(appraisal.best.line[0].gesture)
    }

    pub fn attempt(
        &mut self,
        mv: MoveCode,
        review: &Review,
        notify: &Notify,
    ) -> Result<(), Refusal> {
        let best =
            review.appraisal(self.step).map(|it| &it.best).filter(|it| it.line[0].code == mv);
        self.stage = if let Some(best) = best {
            let line = line_text(&best.line, review.number(self.step));
            Stage::Solved(
                review.position(self.step).play(mv),
                format!("Yes, that is the best move: {line}"),
            )
        } else if review.played(self.step).info().is_some_and(|it| it.code == mv) {
            let remark = "That is the move that was played.".to_owned();
            Stage::Asking([remark].into_iter().chain(review.refutation(self.step)).collect())
        } else {
            Stage::Checking(review.of_attempt(self.step, mv, CHECKING_TIME, notify)?.into())
        };
        Ok(())
    }

    /// Takes in the verdict on an attempt. Says whether it has come.
    pub fn catch_up(&mut self) -> bool {
        let Stage::Checking(check) = &mut self.stage else { return false };
        if let Err(fault) = check.catch_up() {
            self.stage = Stage::Asking(vec![sentence(fault)]);
            return true;
        }
        let Some(appraisal) = check.appraisal(0) else { return false };
        let (attempt, mover) = (check.move_text(0), appraisal.mover);
        let chances = percent(appraisal.played.chances);
        self.stage = match appraisal.judgement() {
            None => {
                let praise = format!("Yes, {attempt} is good: {mover}'s chances are {chances}.");
                Stage::Solved(Arc::clone(check.position(1)), praise)
            }
            Some(_) => {
                let best = percent(appraisal.best.chances);
                let remark = format!("No: {attempt} leaves {chances}, where {best} can be had.");
                Stage::Asking([remark].into_iter().chain(check.refutation(0)).collect())
            }
        };
        true
    }

    /// Sentences, of which the first says what is wanted.
    pub fn words(&self, review: &Review) -> Vec<String> {
        let (played, mover) = (review.move_text(self.step), review.played(self.step).side);
        match &self.stage {
            Stage::Asking(remarks) if remarks.is_empty() => {
                vec![format!("{mover} played {played} here."), "Find a better move.".to_owned()]
            }
            Stage::Asking(remarks) => {
                let mut words = remarks.clone();
                words[0] += " Try again.";
                words
            }
            Stage::Told => review.commentary(self.step),
            Stage::Checking(check) => vec![format!("Looking at {}…", check.move_text(0))],
            Stage::Solved(_, praise) => vec![praise.clone()],
        }
    }
}
