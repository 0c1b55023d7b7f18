//! A board on which moves can be tried, in all the ways that they can be made in a game.

use std::sync::Arc;

use crossterm::event::KeyCode::{self, BackTab, Char, Enter, Esc, Tab};
use ratatui::layout::Rect;

use crate::rules::{Game, Gesture, MoveCode, Refusal, Rulebook, Side, Spot};
use crate::search::Score;
use crate::ui::screen::board::{self, Frame, Overlay};
use crate::ui::screen::gauge;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::Action;
use crate::ui::screen::moving::{Hand, Shown, Touch, Typing};
use crate::ui::screen::surface::{Button, Surface};

pub struct Sandbox {
    pub shown: Shown,
    pub hand: Hand,
    pub flipped: bool,
    typing: Typing,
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
    /// For the bar beside the board.
    pub white_chances: Option<f64>,
}

impl Sandbox {
    pub fn new(rulebook: &Rulebook, game: &Arc<dyn Game>, flipped: bool) -> Sandbox {
        Sandbox {
            shown: Shown::new(game.mover_view(), false),
            hand: Hand::default(),
            flipped,
            typing: Typing::of_moves_only(),
            advice: None,
            first_mover: rulebook.first_mover,
        }
    }

    pub fn show(&mut self, game: &Arc<dyn Game>, can_move: bool) {
        self.shown = Shown::new(game.mover_view(), can_move);
        self.hand.let_go();
        self.hand.cursor = self.hand.cursor.filter(|_| can_move);
        self.typing.cancel();
    }

    pub fn can_move(&self) -> bool {
        !self.shown.choices.is_empty()
    }

    /// The side at the bottom of the screen.
    pub fn nearest(&self) -> Side {
        if self.flipped { !self.first_mover } else { self.first_mover }
    }

    pub fn read(&self, line: &str) -> Result<MoveCode, Refusal> {
        self.shown.view.read_move(line)
    }

    /// `keys` are the characters that the page wants for itself.
    pub fn handle(&mut self, input: &Input, keys: &str) -> Reply {
        if input.is_deliberate() {
            self.advice = None;
        }
        let (hand, shown) = (&mut self.hand, &self.shown);
        let touch = match (input, input.key()) {
            (_, Some(Char('v'))) if !self.typing.is_active() => {
                self.flipped = !self.flipped;
                Touch::Nothing
            }
            _ if shown.choices.is_empty() => return Reply::Declined,
            (_, Some(key)) if !self.typing.is_active() => match self.press(key, keys) {
                Some(touch) => touch,
                None => return Reply::Declined,
            },
            (Input::Key(_) | Input::Paste(_), _) => self.edit_line(input),
            (Input::Press(at), _) => {
                self.typing.cancel();
                hand.button_down(shown, *at)
            }
            (Input::Release(at), _) => hand.button_up(shown, *at),
            (Input::Drag(at), _) => {
                hand.drag_to(shown, *at);
                Touch::Nothing
            }
            _ => return Reply::Declined,
        };
        Reply::Taken(touch.into_action(&self.shown).unwrap_or_else(|advice| {
            self.advice = Some(advice);
            None
        }))
    }

    fn press(&mut self, key: KeyCode, keys: &str) -> Option<Touch> {
        let (hand, shown, typing) = (&mut self.hand, &self.shown, &mut self.typing);
        match key {
            Char(letter @ ('h' | 'k')) => typing.remember(letter, hand.cursor),
            Char(letter) if !keys.contains(letter) && !"jl ".contains(letter) => {
                typing.start(letter, shown, &mut hand.cursor);
                return Some(Touch::Nothing);
            }
            _ => typing.forget(),
        }
        match (key, Input::from(key).direction()) {
            (_, Some(direction)) => hand.steer(shown, direction),
            (Tab | BackTab, _) => hand.hop(shown, key == Tab),
            (Enter | Char(' '), _) => return Some(hand.touch_at_cursor(shown)),
            (Esc, _) if hand.selected.is_some() => hand.let_go(),
            _ => return None,
        }
        Some(Touch::Nothing)
    }

    fn edit_line(&mut self, input: &Input) -> Touch {
        match input.key() {
            Some(Enter) => return self.typing.take().map_or(Touch::Nothing, Touch::Line),
            Some(Esc) => self.typing.cancel(),
            Some(Tab) => self.typing.complete(&self.shown),
            _ => self.typing.edit(input, &self.shown),
        }
        Touch::Nothing
    }

    /// Draws all but the panel, and gives the place for that.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        marks: Marks,
        buttons: &[Button],
    ) -> Option<Rect> {
        let frame = Frame::new(surface, &self.shown.scene, self.flipped, gauge::COLUMNS)?;
        self.hand.geometry = Some(frame.board);
        let hinted = self.typing.gesture(&self.shown).or(marks.hinted);
        let overlay = Overlay { scores: marks.scores, ..self.hand.overlay(&self.shown, hinted) };
        board::draw(surface, &frame.board, &self.shown.scene, &overlay);
        if let Some(chances) = marks.white_chances {
            gauge::draw(surface, frame.gutter, self.nearest(), chances);
        }
        let buttons = if self.typing.is_active() { &Typing::BUTTONS } else { buttons };
        surface.buttons(frame.footer, buttons);
        surface.aside = frame.panel;
        Some(frame.panel)
    }

    pub fn draw_prompt(&self, surface: &mut Surface, row: Rect) {
        self.typing.draw(surface, row, "click, or type a move");
    }

    /// What has just gone wrong, here or in the app.
    pub fn complaint(&self, surface: &Surface) -> Option<String> {
        surface.notice.map(str::to_owned).or(self.advice.clone())
    }
}
