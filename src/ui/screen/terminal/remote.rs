//! A terminal on another machine, which is only a stream of bytes each way.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use crossbeam_channel::{Receiver, Sender, unbounded};
use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::layout::Rect;

use super::frames::Frames;
use super::keys::{Heard, Keys};
use super::{Message, Paint, Terminal};
use crate::session::locked;
use crate::text::MAX_GUEST_LINE_BYTES;
use crate::ui::screen::look::Abilities;

const LARGEST: (u32, u32) = (500, 200);
/// For a terminal that does not know its size.
const USUAL: (u32, u32) = (80, 24);

/// The end at which its keys come in.
pub struct Keyboard {
    messages: Sender<Message>,
    area: Arc<Mutex<Rect>>,
    keys: Keys,
}

pub struct Remote<W> {
    output: W,
    abilities: Abilities,
    messages: (Sender<Message>, Receiver<Message>),
    area: Arc<Mutex<Rect>>,
    frames: Frames,
}

impl Keyboard {
    /// The name of every thread that works for a guest.
    pub const THREAD: &str = "guest";

    pub fn type_in(&mut self, bytes: &[u8]) {
        for heard in self.keys.read(bytes) {
            if let Heard::Event(event) = heard {
                self.send(event);
            }
        }
    }

    pub fn resize(&self, columns: u32, rows: u32) {
        let (columns, rows) = if columns == 0 || rows == 0 { USUAL } else { (columns, rows) };
        let (columns, rows) = (columns.min(LARGEST.0) as u16, rows.min(LARGEST.1) as u16);
        *locked(&self.area) = Rect::new(0, 0, columns, rows);
        self.send(Event::Resize(columns, rows));
    }

    /// How many keys the screen has yet to take.
    pub fn backlog(&self) -> usize {
        self.messages.len()
    }

    pub fn cells(&self) -> u32 {
        locked(&self.area).area()
    }

    fn send(&self, event: Event) {
        let _ = self.messages.send(Message::Terminal(event));
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Leave);
    }
}

impl<W: Write> Remote<W> {
    /// `environment` is that of the other machine. The output is flushed once for each frame, changed or not.
    pub fn new(output: W, environment: impl Fn(&str) -> Option<String>) -> (Remote<W>, Keyboard) {
        // Crossterm would apply this machine's NO_COLOR.
        crossterm::style::force_color_output(true);
        let (messages, area) = (unbounded(), Arc::default());
        let keyboard = Keyboard {
            messages: messages.0.clone(),
            area: Arc::clone(&area),
            keys: Keys::new(MAX_GUEST_LINE_BYTES),
        };
        let abilities = Abilities::implied_by(environment);
        (Remote { output, abilities, messages, area, frames: Frames::default() }, keyboard)
    }

    /// Takes the terminal over, beneath words that stay in its scrollback even if the link is lost.
    pub fn take(mut self, words: &str) -> io::Result<Remote<W>> {
        writeln!(self.output, "{words}")?;
        execute!(
            self.output,
            EnterAlternateScreen,
            DisableLineWrap,
            EnableMouseCapture,
            EnableBracketedPaste
        )?;
        Ok(self)
    }
}

impl<W: Write> Terminal for Remote<W> {
    fn abilities(&mut self) -> Abilities {
        self.abilities
    }

    fn messages(&self) -> (Sender<Message>, Receiver<Message>) {
        self.messages.clone()
    }

    fn draw(&mut self, paint: Paint) -> io::Result<()> {
        let area = *locked(&self.area);
        self.output.write_all(&self.frames.next(area, None, paint)?)?;
        self.output.flush()
    }

    fn send(&mut self, sequence: &str) {
        let _ = self.output.write_all(sequence.as_bytes());
    }

    fn leave(mut self, farewell: Option<String>) {
        let _ = queue!(
            self.output,
            DisableBracketedPaste,
            DisableMouseCapture,
            ResetColor,
            EnableLineWrap,
            LeaveAlternateScreen,
            Show
        );
        let _ = farewell.map(|words| writeln!(self.output, "{words}"));
        let _ = self.output.flush();
    }

    fn repaint(&mut self) {
        self.frames.forget();
    }
}
