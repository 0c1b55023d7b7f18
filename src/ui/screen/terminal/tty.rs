//! The process's own terminal: taking it over, and always giving it back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossbeam_channel::{Receiver, Sender, unbounded};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute, style};

use ratatui::backend::CrosstermBackend;

use super::output::Output;
use super::{Message, Paint, Terminal, messages};
use crate::ui::screen::look::Abilities;

/// Shared with the panic hook, which may run on any thread.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Tty {
    screen: ratatui::Terminal<CrosstermBackend<Output>>,
    abilities: Abilities,
    messages: (Sender<Message>, Receiver<Message>),
}

impl Tty {
    /// From now on keys, clicks and signals arrive as messages.
    pub fn take() -> io::Result<Tty> {
        let (abilities, (messages, inbox)) = (Abilities::detect(), unbounded());
        messages::forward_signals(messages.clone())?;
        // The settings have the last word on NO_COLOR, which crossterm would apply again.
        style::force_color_output(true);
        let (usual_hook, on_panic) = (std::panic::take_hook(), messages.clone());
        std::panic::set_hook(Box::new(move |panic| {
            // What goes wrong for a guest ends only their connection.
            if std::thread::current().name() == Some(super::Keyboard::THREAD) {
                return;
            }
            give_back();
            usual_hook(panic);
            let _ = on_panic.send(Message::Failed(io::Error::other("a thread has stopped")));
        }));
        let screen = ratatui::Terminal::new(CrosstermBackend::new(Output::default()))?;
        let mut tty = Tty { screen, abilities, messages: (messages.clone(), inbox) };
        tty.restore()?;
        messages::forward_events(messages)?;
        Ok(tty)
    }
}

impl Terminal for Tty {
    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn messages(&self) -> (Sender<Message>, Receiver<Message>) {
        self.messages.clone()
    }

    fn restore(&mut self) -> io::Result<()> {
        IS_TAKEN.store(true, SeqCst);
        enable_raw_mode()?;
        #[cfg(unix)]
        insist_on_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
        // The old Windows console has no such thing, and pasting works without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let whole = self.screen.size()?.into();
        self.screen.resize(whole)
    }

    fn draw(&mut self, paint: Paint) -> io::Result<()> {
        if IS_TAKEN.load(SeqCst) {
            self.screen.draw(|frame| {
                paint(frame.buffer_mut())
                    .into_iter()
                    .for_each(|caret| frame.set_cursor_position(caret));
            })?;
        }
        Ok(())
    }

    // Here and below, the terminal may have been closed, and that is no failure.
    fn send(&mut self, sequence: &str) {
        let _ = execute!(io::stdout(), style::Print(sequence));
    }

    fn leave(self, farewell: Option<String>) {
        drop(self);
        let _ = farewell.map(|words| writeln!(io::stdout(), "{words}"));
    }

    fn ask_to_suspend(&mut self) {
        messages::ask_to_suspend();
    }

    fn suspend(&mut self) -> io::Result<()> {
        give_back();
        messages::stop_until_continued()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        give_back();
    }
}

/// Crossterm believes that raw mode is still on, whatever has had the terminal since. Turning it off and on
/// again would leave a moment in which keys are echoed, and Backspace eats those before it.
#[cfg(unix)]
fn insist_on_raw_mode() -> io::Result<()> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    let mut modes = tcgetattr(io::stdin())?;
    modes.make_raw();
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

/// Each step is tried whatever became of the last, as the terminal may be half gone.
fn give_back() {
    if IS_TAKEN.swap(false, SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableMouseCapture);
        let _ =
            execute!(out, style::ResetColor, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
        let _ = out.flush();
        let _ = disable_raw_mode();
    }
}
