//! The pages on which a game is studied rather than played: the review, and live analysis.
//!
//! Each works on a [`Course`] of its own, so nothing done here touches the game beneath.

mod analysis;
mod graph;
mod retry;
mod review;
mod review_panel;
mod sandbox;

use crossbeam_channel::Sender;

pub use self::analysis::AnalysisPage;
use self::review::ReviewPage;
use super::layer::Layer;
use super::terminal::Message;
use crate::games::{Entry, entry_of};
use crate::rules::{Refusal, Setup};
use crate::table::{Course, Study, Table};

/// A game, and the position in it to start from.
#[derive(Clone)]
pub struct Subject {
    pub entry: &'static Entry,
    pub course: Course,
    /// How many steps lead to the position.
    pub at: usize,
    pub flipped: bool,
}

impl Subject {
    pub fn set_up(entry: &'static Entry, setup: &Setup, flipped: bool) -> Result<Subject, Refusal> {
        let course = Course::starting_at(entry.rulebook, entry.rulebook.start(setup)?);
        Ok(Subject { entry, at: course.steps.len(), course, flipped })
    }
}

pub fn page(
    study: Study,
    table: &Table,
    (at, flipped): (usize, bool),
    messages: &Sender<Message>,
) -> Result<Box<dyn Layer>, Refusal> {
    let subject =
        Subject { entry: entry_of(table)?, course: table.course_for(study)?, at, flipped };
    Ok(match study {
        Study::Review => Box::new(ReviewPage::new(subject, table, messages)?),
        Study::Analysis => Box::new(AnalysisPage::new(subject, messages)?),
    })
}
