//! A board on which moves can be tried, in all the ways that they can be made in a game.

use std::sync::Arc;

use crossterm::event::KeyCode::Char;
use ratatui::layout::Rect;

use crate::client::Shown;
use crate::rules::{Game, Gesture, MoveCode, Refusal, Rulebook, Side, Spot};
use crate::search::Score;
use crate::tree::Mark;
use crate::ui::screen::board::{self, Frame, Overlay};
use crate::ui::screen::gauge;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::Action;
use crate::ui::screen::moving::{Letter, MoveEntry, Typing};
use crate::ui::screen::surface::{Button, Surface};

pub struct Sandbox {
    pub entry: MoveEntry,
    pub flipped: bool,
    /// Why the last touch came to nothing.
    advice: Option<String>,
    first_mover: Side,
}

pub enum Reply {
    /// A move is an [`Action::Command`], which comes back to the page to be read.
    Taken(Option<Action>),
    /// The input is for the page.
    Declined,
}

/// What a page adds to the board.
#[derive(Default)]
pub struct Marks {
    pub hinted: Option<Gesture>,
    pub scores: Vec<(Spot, Score)>,
    /// The record's arrows and marked squares.
    pub drawn: Vec<Mark>,
    /// For the bar beside the board.
    pub white_chances: Option<f64>,
}

impl Sandbox {
    pub fn new(rulebook: &Rulebook, game: &Arc<dyn Game>, flipped: bool) -> Sandbox {
        Sandbox::over(rulebook, Shown::new(game.mover_view(), false), flipped)
    }

    pub fn over(rulebook: &Rulebook, shown: Shown, flipped: bool) -> Sandbox {
        Sandbox {
            entry: MoveEntry::new(shown),
            flipped,
            advice: None,
            first_mover: rulebook.first_mover,
        }
    }

    pub fn show(&mut self, game: &Arc<dyn Game>, can_move: bool) {
        self.entry.show(Shown::new(game.mover_view(), can_move));
        self.entry.hand.cursor = self.entry.hand.cursor.filter(|_| can_move);
        self.entry.typing.cancel();
    }

    pub fn can_move(&self) -> bool {
        !self.entry.shown.moves.is_empty()
    }

    /// The side at the bottom of the screen.
    pub fn nearest(&self) -> Side {
        if self.flipped { !self.first_mover } else { self.first_mover }
    }

    pub fn read(&self, line: &str) -> Result<MoveCode, Refusal> {
        self.entry.shown.view.read_move(line)
    }

    /// `meaning` says which characters the page wants for itself.
    pub fn handle(&mut self, input: &Input, meaning: impl Fn(char) -> Letter) -> Reply {
        if input.is_deliberate() {
            self.advice = None;
        }
        if input.key() == Some(Char('v')) && !self.entry.typing.is_active() {
            self.flipped = !self.flipped;
            return Reply::Taken(None);
        }
        let takes_input = self.can_move() || self.entry.shown.commands.is_some();
        match takes_input.then(|| self.entry.handle(input, meaning)).flatten() {
            None => Reply::Declined,
            Some(entered) => Reply::Taken(entered.unwrap_or_else(|advice| {
                self.advice = Some(advice);
                None
            })),
        }
    }

    /// Draws all but the panel, and gives the place for that.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        marks: Marks,
        buttons: &[Button],
    ) -> Option<Rect> {
        let frame = Frame::new(surface, &self.entry.shown.scene, self.flipped, gauge::COLUMNS)?;
        self.entry.hand.geometry = Some(frame.board);
        let hinted = self.entry.typing.gesture(&self.entry.shown).or(marks.hinted);
        let overlay = Overlay {
            scores: marks.scores,
            marks: marks.drawn,
            ..self.entry.hand.overlay(&self.entry.shown, hinted)
        };
        board::draw(surface, &frame.board, &self.entry.shown.scene, &overlay);
        if let Some(chances) = marks.white_chances {
            gauge::draw(surface, frame.gutter, self.nearest(), chances);
        }
        let buttons = if self.entry.typing.is_active() { &Typing::BUTTONS } else { buttons };
        surface.buttons(frame.footer, buttons);
        surface.aside = frame.panel;
        Some(frame.panel)
    }

    pub fn draw_prompt(&self, surface: &mut Surface, row: Rect) {
        self.entry.typing.draw(surface, row, "click, or type a move");
    }

    /// What has just gone wrong, here or in the app.
    pub fn complaint(&self, surface: &Surface) -> Option<String> {
        surface.notice.map(str::to_owned).or(self.advice.clone())
    }
}
