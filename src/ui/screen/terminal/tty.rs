//! The process's own terminal: taking it over, and always giving it back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};
use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute, style};

use ratatui::layout::{Rect, Size};

use super::frames::Frames;
use super::graphics::{Answers, Protocol, QUESTIONS, REMOVE_ALL};
use super::{Message, Paint, Terminal, messages};
use crate::store::settings::Colours;
use crate::ui::screen::look::{Abilities, Canvas};

/// How long the first frame waits for the terminal's answers. Later ones still count.
const PATIENCE: Duration = Duration::from_millis(50);
/// Any other size of cell is a mistake, and a large one would take much memory.
const CELL_PIXELS: std::ops::RangeInclusive<u16> = 4..=128;

/// These are shared with the panic hook, which may run on any thread.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static KEEPS_PICTURES: AtomicBool = AtomicBool::new(false);

pub struct Tty {
    frames: Frames,
    abilities: Abilities,
    answers: Answers,
    replies: Receiver<String>,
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
        let (reply, replies) = unbounded();
        let (frames, answers) = Default::default();
        let mut tty =
            Tty { frames, abilities, answers, replies, messages: (messages.clone(), inbox) };
        tty.restore()?;
        messages::forward_events(messages, reply)?;
        // One that would not tell its colours is not asked more.
        if cfg!(unix) && abilities.is_light.is_some() {
            tty.send(QUESTIONS);
            tty.hear(PATIENCE);
        }
        Ok(tty)
    }

    fn hear(&mut self, patience: Duration) {
        let Ok(reply) = self.replies.recv_timeout(patience) else { return };
        self.answers = Answers::read(&reply);
        KEEPS_PICTURES.store(self.answers.protocol == Some(Protocol::Kitty), SeqCst);
        if self.answers.has_true_colour && self.abilities.colours != Colours::None {
            self.abilities.colours = Colours::True;
        }
        self.heed_focus();
    }

    /// xterm can repaint only its latest pictures, so all are sent again when its window comes to the front.
    fn heed_focus(&self) {
        if self.answers.protocol == Some(Protocol::Sixel) {
            let _ = execute!(io::stdout(), EnableFocusChange);
        }
    }

    fn cell(&self) -> Option<Size> {
        let protocol = self.answers.protocol?;
        // Only sixels cannot be scaled to fit.
        let guess = (protocol != Protocol::Sixel).then_some(Size::new(16, 32));
        measured_cell().or(self.answers.cell.filter(is_likely)).or(guess)
    }
}

impl Terminal for Tty {
    fn abilities(&mut self) -> Abilities {
        self.hear(Duration::ZERO);
        let rows_out_of_reach = self.answers.protocol.map_or(0, Protocol::rows_out_of_reach);
        Abilities {
            canvas: self.cell().map(|cell| Canvas { cell, rows_out_of_reach }),
            ..self.abilities
        }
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
        self.heed_focus();
        // The font may have changed, and sixels have to fit it.
        if self.answers.protocol == Some(Protocol::Sixel) && measured_cell().is_none() {
            self.send(QUESTIONS);
        }
        self.repaint();
        Ok(())
    }

    fn repaint(&mut self) {
        self.frames.forget();
    }

    fn draw(&mut self, paint: Paint) -> io::Result<()> {
        if IS_TAKEN.load(SeqCst) {
            let (columns, rows) = crossterm::terminal::size()?;
            let bytes =
                self.frames.next(Rect::new(0, 0, columns, rows), self.answers.protocol, paint)?;
            self.send(&String::from_utf8_lossy(&bytes));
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

/// Not every terminal gives its pixels with its size.
fn measured_cell() -> Option<Size> {
    let window = crossterm::terminal::window_size().ok()?;
    let width = window.width.checked_div(window.columns)?;
    Some(Size::new(width, window.height.checked_div(window.rows)?)).filter(is_likely)
}

fn is_likely(cell: &Size) -> bool {
    CELL_PIXELS.contains(&cell.width) && CELL_PIXELS.contains(&cell.height)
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
        if KEEPS_PICTURES.load(SeqCst) {
            let _ = execute!(out, style::Print(REMOVE_ALL));
        }
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableFocusChange);
        let _ = execute!(out, DisableMouseCapture);
        let _ =
            execute!(out, style::ResetColor, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
        let _ = out.flush();
        let _ = disable_raw_mode();
    }
}
