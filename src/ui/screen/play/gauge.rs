//! The evaluation bar.

use std::sync::Arc;

use crossbeam_channel::Sender;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::games::{Entry, entry_of};
use crate::host::Assessor;
use crate::rules::{Side, View};
use crate::search::Score;
use crate::table::Table;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::terminal::Message;

pub const COLUMNS: u16 = 3;

pub struct Gauge {
    messages: Sender<Message>,
    /// Started when the bar is first shown.
    assessor: Option<Assessor>,
    /// For White. The last one stays up until the next is ready, so that the bar does not jump.
    score: Option<Score>,
    pub is_stale: bool,
}

impl Gauge {
    pub fn new(messages: Sender<Message>) -> Gauge {
        Gauge { messages, assessor: None, score: None, is_stale: true }
    }

    /// The next game may need another engine.
    pub fn forget(&mut self) {
        (self.assessor, self.score) = (None, None);
    }

    pub fn follow(&mut self, table: &Table, view: &Arc<dyn View>) {
        if self.assessor.is_none() {
            let messages = self.messages.clone();
            let notify = move || drop(messages.send(Message::Redraw));
            self.assessor = entry_of(table).and_then(|entry| Assessor::start(entry, notify)).ok();
        }
        if let Some(assessor) = &mut self.assessor {
            if std::mem::take(&mut self.is_stale) {
                assessor.assess(Arc::clone(view));
            }
            self.score = assessor.take_score().or(self.score);
        }
    }

    /// A finished game needs no search.
    pub fn settle(&mut self, winner: Option<Side>) {
        let win = Score::win_in(0);
        self.score =
            Some(winner.map_or(Score::DRAW, |it| if it == Side::White { win } else { -win }));
    }

    /// `White +0.4`, `Black wins in 3`.
    pub fn reading(&self) -> Option<String> {
        let score = self.score?;
        let leader = if score < Score::DRAW { Side::Black } else { Side::White };
        Some(match score.plies_to_end() {
            Some(plies @ 1..) => format!("{leader} wins in {}", (plies + 1) / 2),
            _ if score.is_proven() => format!("{leader} wins"),
            _ if score.value().abs() < 5 => "level".to_owned(),
            _ => format!("{leader} +{:.1}", score.value().abs() as f32 / 100.0),
        })
    }

    pub fn draw(&self, surface: &mut Surface, gutter: Rect, nearest: Side, entry: &Entry) {
        let look = surface.look;
        let white_share = entry.chances(self.score.unwrap_or_default());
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
}
