//! The review of all a person's games: its progress, and then its report.

use std::sync::Arc;

use crossterm::event::KeyCode::{Down, Enter, Esc};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Lesson;
use crate::engine::{Equipment, Notify, Task};
use crate::rules::Refusal;
use crate::search::Signals;
use crate::store::GameFile;
use crate::store::journal::Journal;
use crate::store::settings::Settings;
use crate::study::mistakes::{MOVE_TIME, Report, Tutor, count_games};
use crate::text::counted;
use crate::ui::screen::areas::take_top;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::surface::{Surface, offered};
use crate::ui::screen::words::{sentence, wrapped};

enum News {
    /// So many games, of so many.
    Reviewed(usize, usize),
    Done(Result<Report, Refusal>),
}

pub struct SurveyPage {
    task: Task<News>,
    news: News,
    warning: Option<String>,
    first_shown: usize,
}

impl SurveyPage {
    pub fn new(
        mut journal: Journal,
        file: GameFile,
        name: String,
        equipment: Arc<Equipment>,
        notify: &Notify,
    ) -> Result<SurveyPage, Refusal> {
        let warning = journal.warning.take();
        let work = move |signals: &Signals, send: &dyn Fn(News)| {
            let tutor =
                Tutor { journal: &journal, equipment: &equipment, move_time: MOVE_TIME, signals };
            send(News::Done(count_games(&file, &name).and_then(|games| {
                send(News::Reviewed(0, games));
                journal.set_name(&name)?;
                tutor.survey(&file, &name, |done| send(News::Reviewed(done, games)))
            })));
        };
        Ok(SurveyPage {
            task: Task::start(Signals::default(), notify, [work])?,
            news: News::Reviewed(0, 0),
            warning,
            first_shown: 0,
        })
    }
}

impl Layer for SurveyPage {
    fn draw(&mut self, surface: &mut Surface) {
        self.task.news.try_iter().for_each(|news| self.news = news);
        let is_done = matches!(self.news, News::Done(Ok(_)));
        let buttons = offered([
            (is_done, ("↑↓", "scroll", Down)),
            (is_done, ("Enter", "practise", Enter)),
            (true, ("Esc", "back", Esc)),
        ]);
        let (look, mut area) = (surface.look, surface.page("Your games", 80, 44, &buttons));
        if let Some(text) =
            surface.notice.map(str::to_owned).or(self.warning.as_ref().map(sentence))
        {
            area = surface.paragraph(area, &text, look.alert());
        }
        match &self.news {
            &News::Reviewed(done, games) => {
                let words = format!(
                    "Reviewed {done} of {}. If you leave, the next review goes on from here.",
                    counted(games, "game")
                );
                let row = take_top(&mut surface.paragraph(area, &words, Style::new()), 1);
                surface.rule(row);
                surface.fill(
                    Rect { width: (usize::from(row.width) * done / games.max(1)) as u16, ..row },
                    '█',
                    look.accent(),
                );
            }
            News::Done(Err(fault)) => drop(surface.paragraph(area, &sentence(fault), look.alert())),
            News::Done(Ok(report)) => {
                let mut lines = Vec::from_iter(report.to_string().lines().map(str::to_owned));
                lines.extend(
                    report.warnings.iter().flat_map(|it| wrapped(&sentence(it), area.width)),
                );
                self.first_shown =
                    self.first_shown.min(lines.len().saturating_sub(area.height.into()));
                for (line, row) in lines.into_iter().skip(self.first_shown).zip(area.rows()) {
                    let style = if line.starts_with("By ") { look.accent() } else { Style::new() };
                    surface.text(row, ratatui::text::Span::styled(line, style));
                }
            }
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        let by = match (input, input.key(), input.direction()) {
            (_, Some(Esc), _) => return Some(Action::Back),
            (_, Some(Enter), _) if matches!(self.news, News::Done(Ok(_))) => {
                return Some(Action::Open(Dialog::Learn(Lesson::Practice)));
            }
            (Input::Scroll(rows), ..) => 3 * rows,
            (.., Some((_, down))) => down.into(),
            _ => 0,
        };
        self.first_shown = self.first_shown.saturating_add_signed(by);
        None
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
