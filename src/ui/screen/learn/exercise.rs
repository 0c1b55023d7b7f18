//! The page for puzzles, practice and drills.

use std::time::Duration;

use crossterm::event::KeyCode::{self, Char, Enter, Esc, F};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::client::{Shown, words_for};
use crate::command::Command;
use crate::rules::Side;
use crate::session::{Attempt, Connection, Event, State, Training};
use crate::store::settings::Settings;
use crate::ui::screen::areas::{take_bottom, take_top};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer, Obeyed};
use crate::ui::screen::move_list::MoveList;
use crate::ui::screen::moving::Letter;
use crate::ui::screen::study::{Marks, Reply, Sandbox};
use crate::ui::screen::surface::{Surface, offered};
use crate::ui::screen::words::sentence;

/// An instant reply would hide what one's own move did.
const REPLY_DELAY: Duration = Duration::from_millis(350);

const HELP: &str =
    "Find the move. The other side is played for you, and only your first try counts.
  a move  by mouse, with the cursor, or typed
  i  a hint, which counts as a miss
  s  the solution, likewise
  . Enter  the next one; before the end, . skips this one
  x  once it is over, examine the position
  t  in a drill, where your real games left the repertoire
  v  flip the board
  Esc  go back; every answer is kept as it is given";

pub struct ExercisePage {
    connection: Box<dyn Connection>,
    state: State,
    sandbox: Sandbox,
    sheet: MoveList,
    /// What has been said since the last try, and whether it is a complaint.
    remarks: Vec<(String, bool)>,
}

impl ExercisePage {
    pub fn new(mut connection: Box<dyn Connection>) -> ExercisePage {
        let _ = connection.send(&Command::Linger(REPLY_DELAY));
        let state = connection.state();
        let sandbox = Sandbox::over(state.rulebook(), Shown::of(&state), false);
        let mut page = ExercisePage {
            connection,
            state,
            sandbox,
            sheet: MoveList::default(),
            remarks: Vec::new(),
        };
        page.catch_up();
        page
    }

    fn training(&self) -> Option<&Training> {
        self.state.training.as_ref()
    }

    fn is_asking(&self) -> bool {
        self.training().is_some_and(|it| it.is_asking)
    }

    /// Takes in what has happened. Returns whatever is more than a remark.
    fn catch_up(&mut self) -> Option<Action> {
        let (events, mut action) = (self.connection.take_events(), None);
        self.state = self.connection.state();
        if events.is_empty() {
            return None;
        }
        for event in events {
            let words = words_for(&event, &self.state).unwrap_or_default();
            match event {
                Event::Began(_) => {
                    let flipped = self.state.lone_person() == Some(Side::Black)
                        && self.state.scene.has_home_edges;
                    self.sandbox =
                        Sandbox::over(self.state.rulebook(), Shown::of(&self.state), flipped);
                    self.remarks.retain(|it| it.1);
                }
                Event::Study(_) => {
                    action = Dialog::for_event(&event, &self.state, self.sandbox.flipped)
                        .map(Action::Open);
                }
                Event::Told(text) if text.contains('\n') => {
                    action = Some(Action::Open(Dialog::Text(text)));
                }
                Event::Told(text) if self.training().is_none_or(|it| it.task != text) => {
                    self.remarks.push((text, false));
                }
                Event::Warning(_) => self.remarks.push((words, true)),
                Event::Copied(_, text) => action = Some(Action::Copy(text)),
                _ => {}
            }
        }
        let (shown, is_asking) = (Shown::of(&self.state), self.is_asking());
        self.sandbox
            .entry
            .show(Shown { moves: if is_asking { shown.moves } else { Vec::new() }, ..shown });
        self.sheet.update(self.state.sheet.entries.clone());
        action
    }

    fn send(&mut self, command: &Command) -> Obeyed {
        self.connection.send(command)?;
        self.remarks.clear();
        let action = self.catch_up();
        Ok(if self.state.has_quit { Some(Action::Quit) } else { action })
    }

    fn press(&mut self, key: KeyCode) -> Option<Action> {
        let command = match key {
            Esc | Char('q') => return Some(Action::Back),
            Enter if self.training()?.is_exhausted => return Some(Action::Back),
            Char('?') | F(1) => return Some(Action::Open(Dialog::Text(HELP.to_owned()))),
            Char('t') => return Some(Action::Open(Dialog::Text(self.training()?.notes.clone()?))),
            Enter | Char('.' | ' ') => Command::Skip,
            Char('i') => Command::Hint,
            Char('s') => Command::Solution,
            Char('x') => Command::Analyse,
            _ => return None,
        };
        self.send(&command).unwrap_or_else(|refusal| {
            self.remarks.push((sentence(refusal), true));
            None
        })
    }

    fn draw_panel(&self, surface: &mut Surface, mut area: Rect, training: &Training) {
        let (look, attempt) = (surface.look, training.puzzle.as_ref().map(|it| it.state));
        let tally = format!("{} of {} solved", training.solved, training.solved + training.failed);
        surface.heading(
            &mut area,
            training.title,
            if training.solved + training.failed > 0 { &tally } else { "" },
        );
        if self.is_asking() || self.sandbox.entry.typing.is_active() {
            self.sandbox.draw_prompt(surface, take_bottom(&mut area, 1));
        }
        let task = if training.task.is_empty() { "Getting ready…" } else { &training.task };
        area = surface.paragraph(area, task, Style::new().bold());
        let verdict = match attempt {
            Some(Attempt::Solved) => Span::styled(" Solved ", look.chosen()),
            Some(Attempt::Failed) => Span::styled(" Missed ", look.alert().reversed()),
            _ => Span::raw(""),
        };
        surface.text(take_top(&mut area, 1), verdict);
        for (text, is_complaint) in
            self.remarks.iter().cloned().chain(self.sandbox.complaint(surface).map(|it| (it, true)))
        {
            area = surface.moves(
                area,
                text.trim_start_matches("Solved. "),
                if is_complaint { look.alert() } else { Style::new() },
            );
        }
        if area.height > 3 && attempt.is_some() {
            take_top(&mut area, 1);
            surface.rule(take_top(&mut area, 1));
            area = surface.paragraph(
                area,
                &self.state.opening().map(|it| it.to_string()).unwrap_or_default(),
                look.faint(),
            );
            self.sheet.draw(surface, area);
        }
    }
}

impl Layer for ExercisePage {
    fn draw(&mut self, surface: &mut Surface) {
        self.catch_up();
        let Some(training) = self.training().cloned() else { return };
        let attempt = training.puzzle.as_ref().map(|it| it.state);
        let buttons = offered([
            (attempt.is_some() && !training.is_asking, ("Enter", "next", Enter)),
            (training.is_asking, ("i", "hint", Char('i'))),
            (training.is_asking, ("s", "solution", Char('s'))),
            (training.is_asking, (".", "skip", Char('.'))),
            (attempt.is_some_and(|it| it != Attempt::Open), ("x", "analyse", Char('x'))),
            (training.notes.is_some(), ("t", "your games", Char('t'))),
            (true, ("v", "flip", Char('v'))),
            (true, ("Esc", "back", Esc)),
            (true, ("?", "keys", Char('?'))),
        ]);
        if let Some(panel) = self.sandbox.draw(surface, Marks::default(), &buttons) {
            self.draw_panel(surface, panel, &training);
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        let is_typing = self.sandbox.entry.typing.is_active();
        if let Some(key @ (Enter | Char(' '))) =
            input.key().filter(|_| !is_typing && !self.is_asking())
        {
            return self.press(key);
        }
        match self.sandbox.handle(input, |letter| Letter::among(letter, "istx.?")) {
            Reply::Taken(action) => action,
            Reply::Declined => self.press(input.key()?),
        }
    }

    fn obey(&mut self, line: &str) -> Option<Obeyed> {
        Some(line.parse().and_then(|command| self.send(&command)))
    }

    fn connection(&mut self) -> Option<&mut dyn Connection> {
        Some(&mut *self.connection)
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
