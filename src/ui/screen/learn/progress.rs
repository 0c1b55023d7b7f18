//! Plots of a person's ratings and accuracy, a game at a time.

use crossterm::event::KeyCode::{Enter, Esc, Right};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use super::Lesson;
use crate::rules::Refusal;
use crate::store::journal::Journal;
use crate::store::settings::Settings;
use crate::study::standing::{NO_PROGRESS, Series, Standing};
use crate::ui::screen::areas::take_top;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::surface::{Surface, offered};
use crate::ui::screen::words::sentence;

const MAX_PLOT_ROWS: u16 = 14;

pub struct ProgressPage {
    standings: Vec<Standing>,
    shown: usize,
    warning: Option<String>,
}

impl ProgressPage {
    pub fn new(journal: &Journal) -> Result<ProgressPage, Refusal> {
        Ok(ProgressPage {
            standings: Standing::all(journal)?,
            shown: 0,
            warning: journal.warning.clone(),
        })
    }
}

fn plot(surface: &mut Surface, area: Rect, series: &Series) {
    let (look, bounds) = (surface.look, series.bounds());
    let [first, .., last] = &series.history[..] else { return };
    let points = Vec::from_iter(
        series.history.iter().enumerate().map(|(index, it)| (index as f64, it.value)),
    );
    let marker = if look.is_ascii() { Marker::Dot } else { Marker::Braille };
    let line = Dataset::default()
        .marker(marker)
        .graph_type(GraphType::Line)
        .style(look.accent())
        .data(&points);
    let dates =
        if area.height > 5 { vec![first.date.clone(), last.date.clone()] } else { Vec::new() };
    Chart::new(vec![line])
        .style(look.page())
        .x_axis(
            Axis::default()
                .style(look.faint())
                .bounds([0.0, (points.len() - 1) as f64])
                .labels(dates),
        )
        .y_axis(
            Axis::default()
                .style(look.faint())
                .bounds(bounds)
                .labels(bounds.map(|it| format!("{it:>4}"))),
        )
        .render(area, surface.buffer);
}

impl Layer for ProgressPage {
    fn draw(&mut self, surface: &mut Surface) {
        let standing = self.standings.get(self.shown);
        let buttons = offered([
            (self.standings.len() > 1, ("←→", "another game", Right)),
            (
                standing.is_some_and(|it| it.mistakes.due + it.unreviewed > 0),
                ("Enter", "practise", Enter),
            ),
            (true, ("Esc", "back", Esc)),
        ]);
        let title = standing
            .map_or("Your progress".to_owned(), |it| format!("Your progress: {}", it.title));
        let mut area = surface.page(&title, 110, 52, &buttons);
        if let Some(text) =
            surface.notice.map(str::to_owned).or(self.warning.as_ref().map(sentence))
        {
            area = surface.paragraph(area, &text, surface.look.alert());
        }
        let Some(standing) = standing else {
            return surface.notice_or(area, NO_PROGRESS);
        };
        area = surface.paragraph(area, &standing.due_sentence(), Style::new().bold());
        let rows = (area.height / standing.series().count().max(1) as u16).min(MAX_PLOT_ROWS);
        for series in standing.series() {
            let rest = surface.paragraph(
                take_top(&mut area, rows),
                &series.sentence().unwrap_or_default(),
                Style::new(),
            );
            if rest.height > 1 {
                plot(surface, rest, series);
            }
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        let count = self.standings.len().max(1);
        match (input.key()?, input.direction()) {
            (Esc, _) => return Some(Action::Back),
            (Enter, _) => return Some(Action::Replace(Dialog::Learn(Lesson::Practice))),
            (_, Some((right, down))) => {
                self.shown =
                    (self.shown + count).saturating_add_signed((right + down).into()) % count;
            }
            _ => {}
        }
        None
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
