//! Line editing at a terminal, on a thread of its own so that the computer can speak meanwhile.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Sender, unbounded};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::MemHistory;
use rustyline::{ColorMode, Config, ExternalPrinter};

use super::console::Input;
use crate::interrupt::on_request_to_end;
use crate::table::{masked, split_off_password};

const PROMPT: &str = "> ";
/// Nobody types a line this soon after its prompt.
const AT_ONCE: Duration = Duration::from_millis(100);

type Reader = rustyline::Editor<Mask, MemHistory>;
type Printer = Box<dyn ExternalPrinter + Send>;

struct Turn {
    /// The earlier lines were someone else's, and may be neither recalled nor carried out.
    forgets: bool,
}

pub struct Editor {
    /// Each message has the thread read one line. Between lines the terminal is in its usual mode.
    turns: Sender<Turn>,
    forgets: bool,
    is_reading: Arc<AtomicBool>,
    printer: Arc<Mutex<Printer>>,
    #[cfg(unix)]
    usual_mode: Option<rustix::termios::Termios>,
}

impl Editor {
    /// Nothing if the terminal cannot edit lines.
    pub fn start(input: Sender<Input>) -> Option<Editor> {
        let (mut reader, printer) = new_reader()?;
        let printer = Arc::new(Mutex::new(printer));
        let (turns, waiting) = unbounded();
        let is_reading = Arc::new(AtomicBool::new(false));

        let on_signal = input.clone();
        // Without the handler a signal still ends the program, only less tidily.
        let _ = on_request_to_end(move |_| drop(on_signal.send(Input::Leave)));
        let (reading, printing) = (Arc::clone(&is_reading), Arc::clone(&printer));
        std::thread::spawn(move || {
            for Turn { forgets } in waiting {
                if forgets {
                    // A reader cannot be made to let go of what it has read ahead.
                    drop(reader);
                    let Some(fresh) = new_reader() else { return drop(input.send(Input::Leave)) };
                    (reader, *printing.lock().unwrap_or_else(PoisonError::into_inner)) = fresh;
                }
                let typed = read(&mut reader);
                reading.store(false, SeqCst);
                if input.send(typed).is_err() {
                    break;
                }
            }
        });
        Some(Editor {
            turns,
            forgets: false,
            is_reading,
            printer,
            #[cfg(unix)]
            usual_mode: rustix::termios::tcgetattr(io::stdin()).ok(),
        })
    }

    pub fn prompt(&mut self) {
        self.is_reading.store(true, SeqCst);
        let _ = self.turns.send(Turn { forgets: std::mem::take(&mut self.forgets) });
    }

    pub fn forget_lines(&mut self) {
        self.forgets = true;
        #[cfg(unix)]
        let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
        #[cfg(not(unix))]
        while crossterm::event::poll(Duration::ZERO).is_ok_and(|is_there| is_there)
            && crossterm::event::read().is_ok()
        {}
    }

    pub fn print(&mut self, text: &str) -> io::Result<()> {
        if self.is_reading.load(SeqCst) {
            let mut printer = self.printer.lock().unwrap_or_else(PoisonError::into_inner);
            printer.print(format!("{text}\n")).map_err(io::Error::other)
        } else {
            writeln!(anstream::stdout(), "{text}")
        }
    }
}

fn new_reader() -> Option<(Reader, Printer)> {
    // The mask counts as colour.
    let config = Config::builder().color_mode(ColorMode::Forced).bracketed_paste(false).build();
    let mut reader = Reader::with_history(config, MemHistory::new()).ok()?;
    reader.set_helper(Some(Mask));
    let printer = Box::new(reader.create_external_printer().ok()?);
    Some((reader, printer))
}

fn read(reader: &mut Reader) -> Input {
    let asked = Instant::now();
    let Ok(line) = reader.readline(PROMPT) else { return Input::Leave };
    if split_off_password(&line).is_none() {
        let _ = reader.add_history_entry(&line);
    }
    if asked.elapsed() < AT_ONCE { Input::EarlyLine(line) } else { Input::Line(line) }
}

/// Shows stars in place of a password.
struct Mask;

impl Highlighter for Mask {
    fn highlight<'l>(&self, line: &'l str, _caret: usize) -> Cow<'l, str> {
        masked(line).into()
    }

    fn highlight_char(&self, line: &str, _caret: usize, _kind: CmdKind) -> bool {
        split_off_password(line).is_some()
    }
}

impl rustyline::completion::Completer for Mask {
    type Candidate = String;
}

impl rustyline::hint::Hinter for Mask {
    type Hint = String;
}

impl rustyline::validate::Validator for Mask {}

impl rustyline::Helper for Mask {}

/// A read cannot be cancelled, of a line or of a password, so the terminal is put right from here.
impl Drop for Editor {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(mode) = &self.usual_mode {
            let _ = rustix::termios::tcsetattr(
                io::stdin(),
                rustix::termios::OptionalActions::Now,
                mode,
            );
        }
        if self.is_reading.load(SeqCst) {
            let _ = writeln!(io::stdout());
        }
    }
}
