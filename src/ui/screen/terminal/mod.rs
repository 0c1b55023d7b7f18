//! What the full screen is drawn on.

mod colours;
mod frames;
mod graphics;
mod keys;
mod messages;

mod remote;
mod sixel;
mod tty;

use std::io;

use crossbeam_channel::{Receiver, Sender};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

pub use self::messages::{Message, redrawing};
pub use self::remote::{Keyboard, Remote};
pub use self::tty::Tty;
use super::look::Abilities;
use super::picture::Picture;

/// What a frame has besides its text.
#[derive(Default)]
pub struct Painted {
    pub caret: Option<Position>,
    pub pictures: Vec<Picture>,
}

/// Fills a frame.
pub type Paint<'p> = &'p mut dyn FnMut(&mut Buffer) -> Painted;

pub trait Terminal {
    /// They can change: a terminal may answer late, and its font may be enlarged.
    fn abilities(&mut self) -> Abilities;

    /// The one channel on which its keys and clicks arrive, and anything else that wakes the screen.
    fn messages(&self) -> (Sender<Message>, Receiver<Message>);

    fn draw(&mut self, paint: Paint) -> io::Result<()>;

    /// Sends what is no part of a frame, such as a bell.
    fn send(&mut self, sequence: &str);

    /// Gives the terminal back, with any words that should stay on it.
    fn leave(self, farewell: Option<String>);

    /// Has the next frame drawn in full.
    fn repaint(&mut self) {}

    /// Puts the modes right too, after anything else may have had the terminal.
    fn restore(&mut self) -> io::Result<()> {
        self.repaint();
        Ok(())
    }

    /// For Ctrl-Z. If the program can be suspended, a message then says so.
    fn ask_to_suspend(&mut self) {}

    /// Returns once the program is woken. A message then says whether that is to go on or to end.
    fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }
}
