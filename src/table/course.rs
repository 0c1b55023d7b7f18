//! The moves of a game with nothing hidden, taken away from the table to be studied.

use std::sync::Arc;

use super::line::Action;
use super::{SheetEntry, Table};
use crate::record::pgn::{self, Numbering};
use crate::record::{Ply, Variation};
use crate::rules::{BySide, Choice, Game, MoveCode, Outcome, Refusal, Rulebook, Side, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Study {
    Review,
    Analysis,
}

#[derive(Clone)]
pub struct Step {
    pub before: Arc<dyn Game>,
    pub choice: Choice,
}

#[derive(Clone)]
pub struct Course {
    pub steps: Vec<Step>,
    /// The names that the players were given, if any.
    pub names: BySide<Option<String>>,
    pub outcome: Option<Outcome>,
    last: Arc<dyn Game>,
    /// How many plies a score sheet has before the first step.
    first_ply: usize,
}

impl Course {
    /// No moves yet, but for a pass if that is forced.
    pub fn starting_at(rulebook: &Rulebook, game: Arc<dyn Game>) -> Course {
        let mut course = Course {
            steps: Vec::new(),
            names: BySide::default(),
            outcome: game.outcome(),
            first_ply: rulebook.plies_before(&*game.mover_view()),
            last: game,
        };
        course.last.forced_pass().into_iter().for_each(|pass| course.branch(0, pass));
        course
    }

    /// The game after this many steps.
    pub fn position(&self, steps: usize) -> &Arc<dyn Game> {
        self.steps.get(steps).map_or(&self.last, |step| &step.before)
    }

    /// The position after this many steps as a course of its own, with the same move numbers.
    pub fn fresh_from(&self, steps: usize) -> Course {
        let last = Arc::clone(self.position(steps));
        let (outcome, first_ply) = (last.outcome(), self.ply(steps));
        Course { steps: Vec::new(), names: self.names.clone(), outcome, last, first_ply }
    }

    /// Makes a move, and any pass that it forces, in place of all that came after so many steps.
    pub fn branch(&mut self, steps: usize, mv: MoveCode) {
        let before = Arc::clone(self.position(steps));
        self.last = before.play(mv);
        self.outcome = self.last.outcome();
        self.steps.truncate(steps);
        self.steps.push(Step { choice: before.mover_view().describe(mv), before });
        if let Some(pass) = self.last.forced_pass() {
            self.branch(self.steps.len(), pass);
        }
    }

    pub fn mover(&self, step: usize) -> Side {
        self.position(step).turn()
    }

    /// How many plies a score sheet has before this step.
    pub fn ply(&self, step: usize) -> usize {
        self.first_ply + step
    }

    pub fn numbering(&self, step: usize) -> Numbering {
        Numbering::default().after(self.ply(step))
    }

    /// A line of play in place of this step: `12... Nf6 13. e5`.
    pub fn line_text(&self, step: usize, line: &[Choice]) -> String {
        pgn::movetext(&Course::variation(line), self.numbering(step))
    }

    pub fn variation(line: &[Choice]) -> Variation {
        let ply = |choice: &Choice| Ply { text: choice.notation.as_str().into(), ..Ply::default() };
        Variation { plies: line.iter().map(ply).collect(), ..Variation::default() }
    }

    /// An entry for each step, with whatever mark is given for it.
    pub fn score_sheet(&self, mark: impl Fn(usize) -> &'static str) -> Vec<SheetEntry> {
        let entry = |(index, step): (usize, &Step)| SheetEntry {
            text: step.choice.notation.clone() + mark(index),
            ply: Some(self.ply(index)),
            refused: None,
            length: index + 1,
        };
        self.steps.iter().enumerate().map(entry).collect()
    }
}

impl Table {
    /// The game as it stands. A blind game has none, for that would be its true state.
    pub fn course_for(&self, study: Study) -> Result<Course, Refusal> {
        let rulebook = self.rulebook();
        if rulebook.is_blind {
            refuse!(
                "moves are judged only in games with nothing hidden, which {} is not",
                rulebook.title
            );
        }
        if self.is_diagram() {
            refuse!("this is only a diagram, and has no moves to judge");
        }
        let entries = self.line.entries[..self.moment().length].iter().enumerate();
        let steps = entries.filter_map(|(index, entry)| match &entry.action {
            Action::Move(choice) => Some(Step {
                before: Arc::clone(&self.line.moment(index).game),
                choice: choice.clone(),
            }),
            _ => None,
        });
        let course = Course {
            steps: steps.collect(),
            names: BySide::from_fn(|side| self.seat(side).name.clone()),
            outcome: self.outcome().cloned(),
            last: Arc::clone(&self.moment().game),
            first_ply: rulebook.plies_before(&*self.line.start.mover_view()),
        };
        if study == Study::Review && course.steps.is_empty() {
            refuse!("no move has been made, so there is nothing to review");
        }
        Ok(course)
    }
}
