//! The typed commands `review` and `analyse`, for the interfaces that answer in lines.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::analysis::{self, Finding};
use super::review::{Review, Row, usual_move_time};
use super::{cores, with_search_stack};
use crate::games::{Entry, entry_of};
use crate::rules::Refusal;
use crate::search::{Limits, Request, Signals};
use crate::table::{Course, Study, Table};

const ANALYSIS_TIME: Duration = Duration::from_secs(1);
const ANALYSIS_LINES: usize = 3;

/// A study with all that it needs, so that the game can go on without it.
pub struct Assignment {
    study: Study,
    entry: &'static Entry,
    course: Arc<Course>,
}

pub struct Results {
    pub text: String,
    pub data: Data,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Data {
    Review(Vec<Row>),
    Analysis(Vec<Finding>),
}

impl Assignment {
    pub fn new(study: Study, table: &Table) -> Result<Assignment, Refusal> {
        let (entry, course) = (entry_of(table)?, Arc::new(table.course_for(study)?));
        Ok(Assignment { study, entry, course })
    }

    /// Waits for the results, with no word meanwhile.
    pub fn settle(study: Study, table: &Table) -> Result<Results, Refusal> {
        Assignment::new(study, table)?.carry_out(&Signals::default(), &mut |_, _| {})
    }

    /// `progress` is told how many moves have been reviewed, and of how many.
    pub fn carry_out(
        &self,
        signals: &Signals,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Results, Refusal> {
        if self.study == Study::Analysis {
            return with_search_stack(|| self.analyse(signals))?;
        }
        let course = Arc::clone(&self.course);
        let mut review = Review::start(self.entry, course, usual_move_time(), || {})?;
        while !signals.is_stopped() && !review.is_complete() {
            progress(review.judged(), self.course.steps.len());
            review.await_next()?;
        }
        Ok(Results { text: review.report(), data: Data::Review(review.rows()) })
    }

    fn analyse(&self, signals: &Signals) -> Result<Results, Refusal> {
        let steps = self.course.steps.len();
        let (game, course) = (self.course.position(steps), &self.course);
        let (view, scene) = (game.mover_view(), game.mover_view().scene());
        let limits = Limits { move_time: Some(ANALYSIS_TIME), ..Limits::default() };
        let lines = analysis::lines_needed(&*view, ANALYSIS_LINES);
        let request = Request { lines, ..Request::within(limits) };
        let report = analysis::search(self.entry, game, &request, cores(), signals, &mut |_| {})?;

        let mut text = format!(
            "Best for {}, at depth {}, with scores for White:",
            game.turn(),
            report.depth.plies()
        );
        for line in report.lines.iter().take(ANALYSIS_LINES) {
            let moves = course.line_text(steps, &game.describe_line(analysis::opening_of(line)));
            text += &format!("\n{:>17}  {moves}", analysis::white_verdict(line.score, game.turn()));
        }
        if analysis::scores_squares(&scene) {
            let squares = analysis::square_scores(&*view, &report.lines).into_iter();
            let squares: Vec<String> = squares
                .map(|(spot, score)| format!("{} {}", scene.name(spot), analysis::verdict(score)))
                .collect();
            text += &format!("\nBy square, for {}: {}.", game.turn(), squares.join(", "));
        }
        Ok(Results { text, data: Data::Analysis(analysis::findings(game, &report)) })
    }
}
