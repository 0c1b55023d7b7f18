//! The evaluation bar.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::engine::{Equipment, Notify};
use crate::rules::{Side, View};
use crate::search::{Limits, Request, Resources, Score};
use crate::session::State;
use crate::study::analysis::{Analyst, for_white};
use crate::ui::screen::surface::Surface;

pub const COLUMNS: u16 = 3;
/// Enough for a steady figure, and little enough to leave the processor to the players.
const NODES: u64 = 150_000;

pub struct Gauge {
    analyst: Analyst,
    /// For White. The last one stays up until the next is ready, so that the bar does not jump.
    pub score: Option<Score>,
    pub is_stale: bool,
}

impl Gauge {
    /// It keeps to our own engine, whose nodes are known to be quick.
    pub fn new(state: &State, notify: &Notify) -> Gauge {
        let equipment =
            Equipment { syzygy: state.equipment.syzygy.clone(), ..Equipment::default() };
        let analyst =
            Analyst::new(state.kind, equipment.into(), Resources::default(), notify.clone());
        Gauge { analyst, score: None, is_stale: true }
    }

    pub fn follow(&mut self, view: &Arc<dyn View>) {
        if std::mem::take(&mut self.is_stale) {
            let limits = Limits { nodes: Some(NODES), ..Limits::default() };
            // With no thread to be had, the bar only stays as it is.
            let _ = self.analyst.look(Arc::clone(view), Request::within(limits));
        }
        let score = self
            .analyst
            .take_news()
            .filter(|news| news.is_last)
            .and_then(|news| news.report.ok()?.score);
        self.score = score.map(|it| for_white(it, view.turn())).or(self.score);
    }
}

/// White's score in a finished game, which needs no search.
pub fn of_result(winner: Option<Side>) -> Score {
    winner.map_or(Score::DRAW, |side| for_white(Score::win_in(0), side))
}

/// `White +0.4`, `Black wins in 3`.
pub fn reading(score: Score) -> String {
    let leader = if score < Score::DRAW { Side::Black } else { Side::White };
    match (score.plies_to_end(), score.margin()) {
        (Some(plies @ 1..), _) => format!("{leader} wins in {}", (plies + 1) / 2),
        (_, Some(margin)) => format!("{leader} wins by {}", margin.abs()),
        _ if score.is_proven() => format!("{leader} wins"),
        _ if score.value().abs() < 5 => "even".to_owned(),
        _ => format!("{leader} +{:.1}", score.value().abs() as f32 / 100.0),
    }
}

pub fn draw(surface: &mut Surface, gutter: Rect, nearest: Side, white_share: f64) {
    let look = surface.look;
    let share = if nearest == Side::White { white_share } else { 1.0 - white_share };
    let halves = 2 * gutter.height;
    let boundary = halves - (share * f64::from(halves)).round() as u16;
    let owner = |half: u16| if half >= boundary { nearest } else { !nearest };
    let colour = |half| look.colour(look.board().gauge[owner(half)]);
    for (row, half) in gutter.rows().zip((0..).step_by(2)) {
        let row = Rect { x: row.x + 1, width: COLUMNS - 1, ..row };
        if !look.has_colour() {
            let is_solid = look.is_light != (owner(half) == Side::White);
            surface.fill(row, if is_solid { '█' } else { '·' }, Style::new());
        } else {
            surface.halves(row, colour(half), colour(half + u16::from(!look.is_ascii())));
        }
    }
}
