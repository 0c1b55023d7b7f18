//! Making a move on a board: by mouse, by cursor or by typing. Whoever owns the board plays it.

mod hand;
mod pointing;
mod typing;

use crossterm::event::KeyCode::{self, BackTab, Char, Enter, Esc, Tab, Up};

pub use self::hand::Hand;
use self::hand::Touch;
pub use self::typing::Typing;
use super::input::Input;
use super::layer::Action;
use crate::client::Shown;

pub struct MoveEntry {
    pub shown: Shown,
    pub hand: Hand,
    pub typing: Typing,
}

/// What a character means while nothing is being typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Letter {
    /// It begins a move or a command.
    Text,
    Key,
    /// A key that does nothing which cannot be put back, so it may yet prove to be text.
    Harmless,
    /// A key, unless it goes on with text that harmless ones began.
    Yielding,
}

impl Letter {
    /// For a board whose owner has these `keys`, and whose cursor is steered as in vi.
    pub fn among(letter: char, keys: &str) -> Letter {
        match letter {
            'h' | 'k' | 'l' => Letter::Harmless,
            'j' | ' ' => Letter::Key,
            _ if keys.contains(letter) => Letter::Key,
            _ => Letter::Text,
        }
    }
}

/// What the app is to do, or else what to tell the person.
pub type Entered = Result<Option<Action>, String>;

impl MoveEntry {
    pub fn new(shown: Shown) -> MoveEntry {
        MoveEntry { shown, hand: Hand::default(), typing: Typing::default() }
    }

    pub fn show(&mut self, shown: Shown) {
        self.shown = shown;
        self.hand.let_go();
    }

    pub fn is_holding(&self) -> bool {
        self.hand.selected.is_some() || self.hand.picking.is_some()
    }

    /// Nothing if the input is for the board's owner.
    pub fn handle(&mut self, input: &Input, meaning: impl Fn(char) -> Letter) -> Option<Entered> {
        if let Some(key) = input.key().filter(|_| !self.typing.is_active()) {
            return Some(self.press(key, meaning)?.into_action(&self.shown));
        }
        let MoveEntry { shown, hand, typing } = self;
        if input.is_deliberate() {
            typing.forget();
        }
        let mut touch = Touch::Nothing;
        match (input, input.key()) {
            (_, Some(Enter)) => touch = typing.take().map_or(Touch::Nothing, Touch::Line),
            (_, Some(Esc)) => typing.cancel(),
            (_, Some(Tab)) => typing.complete(shown),
            (_, Some(Up)) => typing.recall(),
            (Input::Key(_) | Input::Paste(_), _) => {
                typing.edit(input, shown);
                touch = typing
                    .reclaim_word()
                    .map_or(Touch::Nothing, |remedy| Touch::Line(remedy.to_owned()));
            }
            (Input::Press(at), _) => {
                typing.cancel();
                touch = hand.button_down(shown, *at);
            }
            (Input::Release(at), _) => touch = hand.button_up(shown, *at),
            (Input::Drag(at), _) => hand.drag_to(shown, *at),
            (Input::RightClick(_), _) if hand.selected.is_some() => hand.let_go(),
            _ => return None,
        }
        Some(touch.into_action(shown))
    }

    /// A key that is pressed while nothing is being typed.
    fn press(&mut self, key: KeyCode, meaning: impl Fn(char) -> Letter) -> Option<Touch> {
        let is_holding = self.is_holding();
        let MoveEntry { shown, hand, typing } = self;
        match key.as_char().map(|letter| (letter, meaning(letter))) {
            Some((letter, Letter::Harmless)) => typing.remember(letter, hand.cursor),
            Some((letter, kind))
                if kind == Letter::Text
                    || (kind == Letter::Yielding && typing.is_continued_by(letter, shown)) =>
            {
                typing.start(letter, shown, &mut hand.cursor);
                return Some(Touch::Nothing);
            }
            _ => typing.forget(),
        }
        match (key, Input::from(key).direction()) {
            (_, Some(direction)) => hand.steer(shown, direction),
            (Tab | BackTab, _) => hand.hop(shown, key == Tab),
            (Enter | Char(' '), _) => return Some(hand.touch_at_cursor(shown)),
            (Esc, _) if is_holding => hand.let_go(),
            _ => return None,
        }
        Some(Touch::Nothing)
    }

    /// Gives a key's command, whose word may yet be typed out after it.
    pub fn shortcut(&mut self, command: &'static str) -> Action {
        self.typing.spent = command;
        Action::command(command)
    }
}
