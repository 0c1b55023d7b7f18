//! What the person did, in the terms that the layers understand.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use super::surface::Hit;
use crate::text::{is_control, printable};

/// More than any command needs, and few enough that a stray paste does not stall the screen.
const MAX_TYPED_CHARS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    Paste(String),
    /// A click on something that was drawn as clickable.
    Click(Hit),
    Hover(usize),
    /// The left button went down anywhere else.
    Press(Position),
    Drag(Position),
    Release(Position),
    RightClick(Position),
    /// Down is positive.
    Scroll(isize),
}

impl Input {
    pub fn from_event(event: Event, hits: &[(Rect, Hit)]) -> Option<Input> {
        let mouse = match event {
            Event::Key(key) if key.is_release() => return None,
            Event::Key(KeyEvent { code: KeyCode::Char(c), .. }) if is_control(c) => return None,
            // A line feed, which is how Enter arrives if it was typed before raw mode began.
            Event::Key(key) if is_control_key(&key, 'j') => return Some(KeyCode::Enter.into()),
            Event::Key(key) => return Some(Input::Key(key)),
            Event::Paste(text) => return Some(Input::Paste(printable(text.trim()).into_owned())),
            Event::Mouse(mouse) => mouse,
            _ => return None,
        };
        let at = Position { x: mouse.column, y: mouse.row };
        let hit = hits.iter().rev().find(|(area, _)| area.contains(at)).map(|&(_, hit)| hit);
        Some(match (mouse.kind, hit) {
            (MouseEventKind::Down(MouseButton::Left), Some(Hit::Key(code))) => code.into(),
            (MouseEventKind::Down(MouseButton::Left), Some(hit)) => Input::Click(hit),
            (MouseEventKind::Down(MouseButton::Left), None) => Input::Press(at),
            (MouseEventKind::Down(MouseButton::Right), _) => Input::RightClick(at),
            (MouseEventKind::Drag(MouseButton::Left), _) => Input::Drag(at),
            (MouseEventKind::Up(MouseButton::Left), _) => Input::Release(at),
            (MouseEventKind::Moved, Some(Hit::Item(index))) => Input::Hover(index),
            (MouseEventKind::ScrollDown, _) => Input::Scroll(1),
            (MouseEventKind::ScrollUp, _) => Input::Scroll(-1),
            _ => return None,
        })
    }

    /// The key, unless Ctrl or Alt alone was held. Both together are how AltGr arrives.
    pub fn key(&self) -> Option<KeyCode> {
        let Input::Key(key) = self else { return None };
        let held = |modifier| key.modifiers.contains(modifier);
        (held(KeyModifiers::CONTROL) == held(KeyModifiers::ALT)).then_some(key.code)
    }

    /// How far right and down an arrow or a vim key points.
    pub fn direction(&self) -> Option<(i8, i8)> {
        match self.key()? {
            KeyCode::Left | KeyCode::Char('h') => Some((-1, 0)),
            KeyCode::Down | KeyCode::Char('j') => Some((0, 1)),
            KeyCode::Up | KeyCode::Char('k') => Some((0, -1)),
            KeyCode::Right | KeyCode::Char('l') => Some((1, 0)),
            _ => None,
        }
    }

    /// Whether it is meant to do something, rather than being part of the mouse's travel.
    pub fn is_deliberate(&self) -> bool {
        !matches!(self, Input::Hover(_) | Input::Drag(_) | Input::Release(_))
    }

    /// Applies a key or a paste to a line of text.
    pub fn edit(&self, line: &mut tui_input::Input) {
        let room = MAX_TYPED_CHARS.saturating_sub(line.value().chars().count());
        let requests: Vec<InputRequest> = match self {
            Input::Key(key) => to_input_request(&Event::Key(*key)).into_iter().collect(),
            Input::Paste(text) => text.chars().take(room).map(InputRequest::InsertChar).collect(),
            _ => Vec::new(),
        };
        for request in requests {
            if room > 0 || !matches!(request, InputRequest::InsertChar(_) | InputRequest::Yank) {
                line.handle(request);
            }
        }
    }
}

impl From<KeyCode> for Input {
    fn from(code: KeyCode) -> Input {
        Input::Key(code.into())
    }
}

pub fn is_control_key(key: &KeyEvent, letter: char) -> bool {
    !key.is_release() && key.code == KeyCode::Char(letter) && key.modifiers == KeyModifiers::CONTROL
}
