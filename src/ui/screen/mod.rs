//! The full-screen interface.
//!
//! [`App`] is a game with a stack of pages and popups over it. Input goes to the top of the stack
//! alone, which answers with an [`layer::Action`] for the app to carry out. Every frame is drawn
//! afresh, and drawing also records what can be clicked.
//!
//! - The game is changed only through the table's own commands, and drawn only from a view.
//! - Nothing waits except the loop here, on one channel, and it wakes only if something changes.
//! - Only `terminal` touches the terminal, so all the rest can be driven without one.

mod app;
mod areas;
mod board;
mod dialogs;
mod fields;
mod gauge;
mod input;
mod layer;
mod list;
mod look;
mod moving;
mod opening;
mod pages;
mod play;
mod popups;
mod sheet;
mod study;
mod surface;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, Write};

use crossbeam_channel::{Receiver, unbounded};
use crossterm::event::{Event, MouseEvent, MouseEventKind};

use self::app::App;
use self::input::is_control_key;
use self::look::Abilities;
pub use self::opening::Opening;
use self::terminal::{Message, Terminal, ask_to_suspend};
use crate::host::Home;

/// Starts at the main menu unless there is something to open.
pub fn run(opening: Option<Opening>) -> io::Result<()> {
    let (sender, messages) = unbounded();
    let mut app = App::new(Home::locate(), Abilities::detect(), sender.clone(), opening);
    let result = Terminal::take(&sender).and_then(|terminal| drive(&mut app, terminal, &messages));
    if let Some(farewell) = app.leave() {
        // The terminal may have been closed, and that is no failure.
        let _ = writeln!(io::stdout(), "{farewell}");
    }
    result
}

fn drive(app: &mut App, mut terminal: Terminal, messages: &Receiver<Message>) -> io::Result<()> {
    while !app.has_quit() {
        terminal.draw(|frame| {
            if let Some(caret) = app.draw(frame.buffer_mut()) {
                frame.set_cursor_position(caret);
            }
        })?;
        for message in app.wait(messages).into_iter().chain(messages.try_iter()) {
            // Each key and click acts on a screen that shows what the last one did. The mouse's travel
            // comes in floods, and needs only one frame.
            let is_travel = matches!(
                message,
                Message::Terminal(Event::Mouse(MouseEvent {
                    kind: MouseEventKind::Moved | MouseEventKind::Drag(_),
                    ..
                }))
            );
            match message {
                Message::Terminal(Event::Key(key)) if is_control_key(&key, 'c') => return Ok(()),
                Message::Terminal(Event::Key(key)) if is_control_key(&key, 'z') => ask_to_suspend(),
                Message::Terminal(Event::Key(key)) if is_control_key(&key, 'l') => {
                    terminal.repaint()?;
                }
                Message::Redraw => {}
                Message::Terminal(event) => app.receive(event),
                Message::Suspend => app.while_away(terminal::suspend)?,
                Message::Continued => terminal.take_again()?,
                Message::Leave => return Ok(()),
                Message::Failed(fault) => return Err(fault),
            }
            if !is_travel {
                break;
            }
        }
    }
    Ok(())
}
