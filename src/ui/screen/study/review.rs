//! The review of a game: stepping through it, jumping from fault to fault, and trying each again.

use std::path::Path;

use crossterm::event::KeyCode::{self, *};

use super::Vantage;
use super::retry::{Retry, Stage};
use super::sandbox::{Reply, Sandbox};
use crate::engine::Notify;
use crate::paths::expanded;
use crate::rules::{Refusal, Side, Viewer, refuse};
use crate::session::{Launcher, Study, Subject};
use crate::store::settings::Settings;
use crate::store::{Consent, Destination, require_name_for_pgn};
use crate::study::review::{Review, usual_move_time};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer, Obeyed};
use crate::ui::screen::move_list::MoveList;
use crate::ui::screen::moving::Letter;
use crate::ui::screen::surface::{Hit, Surface};
use crate::ui::screen::words::sentence;

/// What the question about a file's name puts before the answer. No move is spelt so.
const SAVE: &str = "save";

const HELP: &str = "The review. ?! is an inaccuracy, ? a mistake and ?? a blunder: a move that \
loses 5, 10 or 20 points of winning chances. The better move is marked on the board.
  ← → Home End  go through the game (or , and . or the wheel, or click a move or the graph)
  ↑ ↓  the fault before, and the next one (or p and n)
  t  try this fault again, or else the next, with the answer hidden
  i  while trying: give the answer away
  w  whose faults to stop at: both sides', or one's
  x  examine the position: the best lines, live
  s  save the game with the review in it, as PGN
  v  flip the board
  Esc  stop trying, or go back to the game";

pub struct ReviewPage {
    pub(super) review: Review,
    /// How many steps lead to the position. What is said is about the last of them.
    pub(super) at: usize,
    pub(super) sandbox: Sandbox,
    pub(super) sheet: MoveList,
    /// The side whose faults are stopped at, if not both.
    pub(super) whose: Option<Side>,
    pub(super) retry: Option<Retry>,
    /// The answer to the last key.
    pub(super) note: Option<String>,
    /// A guest has none, and may save nothing.
    home: Option<crate::store::Home>,
    notify: Notify,
}

impl ReviewPage {
    pub fn new(
        subject: Subject,
        flipped: bool,
        launcher: &Launcher,
        notify: &Notify,
    ) -> Result<ReviewPage, Refusal> {
        // In a game from elsewhere the computer only stands in for a player with a name.
        let is_ours = |side| subject.seats[side].computer && subject.seats[side].name.is_none();
        let mut page = ReviewPage {
            sandbox: Sandbox::new(subject.kind.rulebook, &subject.cursor.node().game, flipped),
            whose: Side::BOTH
                .into_iter()
                .find(|&side| !subject.seats[side].computer && is_ours(!side)),
            review: Review::start(subject, launcher.equipment(), usual_move_time(), notify)?,
            at: 0,
            sheet: MoveList::default(),
            retry: None,
            note: None,
            home: (!launcher.is_guest).then(|| launcher.home.clone()),
            notify: notify.clone(),
        };
        page.go_to(0);
        Ok(page)
    }

    fn go_to(&mut self, steps: usize) {
        (self.at, self.retry) = (steps.min(self.review.len()), None);
        self.show();
    }

    fn show(&mut self) {
        let usual = (self.review.position(self.at), false);
        let (game, can_move) = self.retry.as_ref().map_or(usual, |it| it.board(&self.review));
        self.sandbox.show(game, can_move);
    }

    pub(super) fn is_fault(&self, step: usize) -> bool {
        let is_wanted = self.whose.is_none_or(|side| side == self.review.played(step).side);
        is_wanted && self.review.judgement(step).is_some()
    }

    /// The first fault among these steps. None is jumped over for not having been judged yet.
    fn find_fault(&mut self, mut steps: impl Iterator<Item = usize>, place: &str) -> Option<usize> {
        let found =
            steps.find(|&step| self.is_fault(step) || self.review.appraisal(step).is_none());
        let whose = self.whose.map(|side| format!(" of {side}'s")).unwrap_or_default();
        self.note = match found {
            Some(step) if self.is_fault(step) => return found,
            Some(_) => Some("The review has not got that far yet.".to_owned()),
            None => Some(format!("There is no fault{whose} {place} this.")),
        };
        None
    }

    /// Goes to a fault, and tries it again if another was being tried.
    fn jump(&mut self, is_forward: bool) {
        let found = match is_forward {
            true => self.find_fault(self.at..self.review.len(), "after"),
            false => self.find_fault((0..self.at.saturating_sub(1)).rev(), "before"),
        };
        let is_done = matches!(self.retry, Some(Retry { stage: Stage::Solved(..), .. }));
        match found {
            Some(step) if self.retry.is_some() => self.try_again(step),
            Some(step) => self.go_to(step + 1),
            None if is_done => self.go_to(self.at),
            None => {}
        }
    }

    fn try_again(&mut self, step: usize) {
        (self.at, self.retry) = (step + 1, Some(Retry::at(step)));
        self.show();
    }

    fn press(&mut self, key: KeyCode) -> Option<Action> {
        let (count, first_mover) =
            (self.review.len(), self.review.subject.kind.rulebook.first_mover);
        match (key, &mut self.retry) {
            (Esc, Some(_)) => self.go_to(self.at),
            (Esc | Char('q'), None) => return Some(Action::Back),
            (Char('?') | F(1), _) => return Some(Action::Open(Dialog::Text(HELP.to_owned()))),
            (Char('i'), Some(retry)) => {
                retry.stage = Stage::Told;
                self.show();
            }
            (Enter | Char(' ' | 't' | '.' | '>'), Some(_)) | (Down | Char('n' | 'j'), _) => {
                self.jump(true);
            }
            (Char(',' | '<'), Some(_)) | (Up | Char('p' | 'k'), _) => self.jump(false),
            (Enter | Char('t'), None) => {
                let here =
                    self.at.checked_sub(1).filter(|&step| self.review.judgement(step).is_some());
                let step = here.or_else(|| self.find_fault(self.at..count, "after"))?;
                self.try_again(step);
            }
            (Left | PageUp | Char(',' | '<' | 'h'), _) => self.go_to(self.at.saturating_sub(1)),
            (Right | PageDown | Char('.' | '>' | 'l' | ' '), _) => self.go_to(self.at + 1),
            (Home, _) => self.go_to(0),
            (End, _) => self.go_to(count),
            (Char('w'), _) => {
                let turns = [None, Some(first_mover), Some(!first_mover), None];
                self.whose = turns.into_iter().skip_while(|&it| it != self.whose).nth(1)?;
            }
            (Char('x'), retry) => {
                let mut subject =
                    Subject { study: Study::Analysis, record: None, ..self.review.subject.clone() };
                subject.cursor.at =
                    self.review.node_after(retry.as_ref().map_or(self.at, |retry| retry.step));
                return Some(Action::Open(Dialog::Study(
                    subject.into(),
                    Vantage { flipped: self.sandbox.flipped, may_keep: false },
                )));
            }
            (Char('s'), _) if self.home.is_some() => {
                let game = self.review.subject.kind.rulebook.name;
                let mut names = (1..).map(|number| format!("{game}-review-{number}.pgn"));
                let name = names.find(|name| !Path::new(name).exists())?;
                return Some(Action::Open(Dialog::Argument(
                    "Save the review as",
                    SAVE.into(),
                    name,
                )));
            }
            _ => {}
        }
        None
    }

    fn save(&mut self, name: &str) -> Result<(), Refusal> {
        if !self.review.is_complete() {
            refuse!("the review is not finished yet");
        }
        let Some(home) = &self.home else { refuse!("the files here are not yours") };
        let path = expanded(Path::new(name));
        let destination = Destination::new(&path, Consent::Ask(String::new()), home);
        require_name_for_pgn(&path).map_err(|it| destination.refusal(it))?;
        let text = self.review.annotated(self.review.subject.record.clone().unwrap_or_default());
        let is_own = |path: &Path| std::fs::read(path).is_ok_and(|held| held == text.as_bytes());
        let loss = |path: &Path| Ok((!is_own(path)).then(|| "something else".to_owned()));
        destination.write(loss, text.as_bytes())?;
        self.note = Some(format!("Saved to {name}."));
        Ok(())
    }
}

impl Layer for ReviewPage {
    fn draw(&mut self, surface: &mut Surface) {
        if let Err(fault) = self.review.catch_up() {
            self.note = Some(sentence(fault));
        }
        if self.retry.as_mut().is_some_and(Retry::catch_up) {
            self.show();
        }
        let mut entries = self.review.subject.cursor.score_sheet(Viewer::Omniscient).entries;
        entries.retain(|entry| entry.ply.is_some());
        self.sheet.update(entries);
        self.sheet.mark(|step| self.review.mark(step));
        self.sheet.looking_back = Some(self.at);
        let (marks, buttons) = (self.marks(), self.buttons());
        if let Some(panel) = self.sandbox.draw(surface, marks, &buttons) {
            self.draw_panel(surface, panel);
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        if input.is_deliberate() {
            self.note = None;
        }
        if let Reply::Taken(action) =
            self.sandbox.handle(input, |letter| Letter::among(letter, "it,.<>?"))
        {
            return action;
        }
        match *input {
            Input::Click(Hit::Item(step)) => self.go_to(step + 1),
            Input::Scroll(by) => self.go_to(self.at.saturating_add_signed(by)),
            _ => return self.press(input.key()?),
        }
        None
    }

    fn obey(&mut self, line: &str) -> Option<Obeyed> {
        if let Some(name) = line.strip_prefix(SAVE).and_then(|rest| rest.strip_prefix(' ')) {
            return Some(self.save(name).map(|()| None));
        }
        let verdict = self.sandbox.read(line).and_then(|mv| match &mut self.retry {
            Some(retry) => retry.attempt(mv, &self.review, &self.notify),
            None => Ok(()),
        });
        self.show();
        Some(verdict.map(|()| None))
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
