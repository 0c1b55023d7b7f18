//! The typed commands `review` and `analyse`, for the interfaces that answer in lines.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::analysis::{self, ScoredLine};
use super::knowledge;
use super::review::{Review, Row, usual_move_time};
use crate::engine::{Equipment, Notify, Task, quietly};
use crate::rules::{Refusal, refuse};
use crate::search::{Limits, Request, Signals};
use crate::table::{Study, Subject};
use crate::tree::line_text;

const ANALYSIS_TIME: Duration = Duration::from_secs(1);
const ANALYSIS_LINES: usize = 3;

pub enum Progress {
    /// So many moves have been judged, of so many.
    Reviewed(usize, usize),
    Done(Result<Results, Refusal>),
}

pub struct Results {
    pub text: String,
    pub data: Data,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Data {
    Review(Vec<Row>),
    #[serde(rename = "review")]
    Knowledge(Vec<knowledge::Turn>),
    Analysis(Vec<ScoredLine>),
}

/// Starts on a study, which has all that it needs, so that the game can go on without it.
pub fn assign(
    subject: Subject,
    equipment: Arc<Equipment>,
    notify: &Notify,
) -> Result<Task<Progress>, Refusal> {
    let work = move |signals: &Signals, send: &dyn Fn(Progress)| {
        send(Progress::Done(match subject.study {
            Study::Review => review(subject, equipment, signals, send),
            Study::Analysis => analyse(&subject, &equipment, signals),
        }));
    };
    Task::start(Signals::default(), notify, [work])
}

/// Waits for the results, with no word meanwhile.
pub fn settle(subject: Subject, equipment: Arc<Equipment>) -> Result<Results, Refusal> {
    match assign(subject, equipment, &quietly())?.finish() {
        Some(Progress::Done(results)) => results,
        _ => refuse!("the search's thread has stopped"),
    }
}

fn review(
    subject: Subject,
    equipment: Arc<Equipment>,
    signals: &Signals,
    send: &dyn Fn(Progress),
) -> Result<Results, Refusal> {
    if subject.kind.rulebook.is_blind {
        let turns = knowledge::turns(&subject.cursor);
        return Ok(Results { text: knowledge::report(&turns), data: Data::Knowledge(turns) });
    }
    let mut review = Review::start(subject, equipment, usual_move_time(), &quietly())?;
    while !signals.is_stopped() && !review.is_complete() {
        send(Progress::Reviewed(review.judged(), review.len()));
        review.await_next()?;
    }
    Ok(Results { text: review.report(), data: Data::Review(review.rows()) })
}

fn analyse(
    Subject { kind, cursor, .. }: &Subject,
    equipment: &Equipment,
    signals: &Signals,
) -> Result<Results, Refusal> {
    let (game, number) = (&cursor.node().game, cursor.node().next_number());
    let (view, scene) = (game.mover_view(), game.mover_view().scene());
    let limits = Limits { move_time: Some(ANALYSIS_TIME), ..Limits::default() };
    let lines = analysis::lines_needed(&*view, ANALYSIS_LINES);
    let request = Request { lines, ..Request::within(limits) };
    let mut engine = equipment.analyst(kind, equipment.resources_for(ANALYSIS_TIME))?;
    let report = analysis::search(&mut *engine, game, &request, signals, &mut |_| {})?;

    let mut text = format!(
        "Best for {}, at depth {}, with scores for White:",
        game.turn(),
        report.depth.plies()
    );
    for line in report.lines.iter().take(ANALYSIS_LINES) {
        let moves = line_text(&game.describe_line(analysis::opening_of(line)), number);
        text += &format!("\n{:>17}  {moves}", analysis::line_verdict(line, game.turn()));
    }
    text.extend(analysis::results_by_move(&*view, &report).map(|it| format!("\n{it}")));
    if analysis::scores_squares(&scene) {
        let squares = analysis::square_scores(&*view, &report.lines).into_iter();
        let squares: Vec<String> = squares
            .map(|(spot, score)| format!("{} {}", scene.name(spot), analysis::verdict(score)))
            .collect();
        text += &format!("\nBy square, for {}: {}.", game.turn(), squares.join(", "));
    }
    Ok(Results { text, data: Data::Analysis(analysis::scored_lines(game, &report)) })
}
