//! Taking the terminal over, and always giving it back.

mod messages;
mod output;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossbeam_channel::Sender;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute, style};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

pub use self::messages::{Message, ask_to_suspend, redrawing};
use self::output::Output;

/// Shared with the panic hook, which may run on any thread.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal(ratatui::Terminal<CrosstermBackend<Output>>);

impl Terminal {
    /// From now on keys, clicks and signals arrive as messages.
    pub fn take(messages: &Sender<Message>) -> io::Result<Terminal> {
        messages::forward_signals(messages.clone())?;
        // The settings have the last word on NO_COLOR, which crossterm would apply again.
        style::force_color_output(true);
        let (usual_hook, on_panic) = (std::panic::take_hook(), messages.clone());
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            usual_hook(panic);
            let _ = on_panic.send(Message::Failed(io::Error::other("a thread has stopped")));
        }));
        let mut terminal =
            Terminal(ratatui::Terminal::new(CrosstermBackend::new(Output::default()))?);
        terminal.take_again()?;
        messages::forward_events(messages.clone())?;
        Ok(terminal)
    }

    /// Puts the modes and the picture right, after anything else may have had the terminal.
    pub fn take_again(&mut self) -> io::Result<()> {
        // Otherwise raw mode would be believed to be on still.
        give_back();
        IS_TAKEN.store(true, SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
        // The old Windows console has no such thing, and pasting works without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        self.repaint()
    }

    /// Has the next frame drawn in full.
    pub fn repaint(&mut self) -> io::Result<()> {
        let whole = self.0.size()?.into();
        self.0.resize(whole)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        if IS_TAKEN.load(SeqCst) {
            self.0.draw(paint)?;
        }
        Ok(())
    }
}

/// Returns once the program is woken. A message then says whether that is to go on or to end.
pub fn suspend() -> io::Result<()> {
    give_back();
    messages::stop_until_continued()
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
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
