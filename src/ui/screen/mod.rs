//! The full-screen interface.
//!
//! [`App`] is a game with a stack of pages and popups over it. Input goes to the top of the stack
//! alone, which answers with an [`layer::Action`] for the app to carry out. Every frame is drawn
//! afresh, and drawing also records what can be clicked.
//!
//! - The game is changed only through a connection's commands, and drawn only from its snapshots.
//! - Nothing waits except the loop here, on one channel, and it wakes only if something changes.
//! - The terminal and the user's folder are passed in, so one process can run many screens.

mod app;
mod areas;
mod board;
mod dialogs;
mod fields;
mod gauge;
mod input;
mod layer;
mod learn;
mod list;
mod look;
mod move_list;
mod moving;
mod opening;
mod pages;
mod picture;
mod play;
mod popups;
mod study;
mod surface;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

use std::io;

use crossbeam_channel::Receiver;
use crossterm::event::{Event, MouseEvent, MouseEventKind};

use self::app::App;
use self::input::is_control_key;

pub use self::opening::Opening;
pub use self::terminal::{Keyboard, Remote, Tty};
use self::terminal::{Message, Terminal};
use crate::session::Launcher;

/// Starts at the main menu unless there is something to open.
pub fn run(
    mut terminal: impl Terminal,
    launcher: Launcher,
    opening: Option<Opening>,
) -> io::Result<()> {
    crate::engine::give_way();
    let (sender, messages) = terminal.messages();
    let mut app = App::new(launcher, &sender, opening);
    let result = drive(&mut app, &mut terminal, &messages);
    terminal.leave(app.leave());
    result
}

fn drive(
    app: &mut App,
    terminal: &mut impl Terminal,
    messages: &Receiver<Message>,
) -> io::Result<()> {
    while !app.has_quit() {
        app.take_copied()
            .into_iter()
            .for_each(|text| terminal.send(&super::clipboard::sequence(&text)));
        if app.wants_bell() {
            terminal.send("\x07");
        }
        let abilities = terminal.abilities();
        terminal.draw(&mut |buffer| app.draw(buffer, abilities))?;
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
                Message::Terminal(Event::Key(key)) if is_control_key(&key, 'z') => {
                    if app.may_suspend() {
                        terminal.ask_to_suspend();
                    }
                }
                Message::Terminal(Event::Key(key)) if is_control_key(&key, 'l') => {
                    terminal.restore()?;
                }
                Message::Disturbed => terminal.restore()?,
                Message::Terminal(Event::FocusGained) => terminal.repaint(),
                Message::Redraw => {}
                Message::Terminal(event) => app.receive(event),
                Message::Suspend => app.while_away(|| terminal.suspend())?,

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
