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
use crate::client::{Shown, completed, masked, split_off_password};
use crate::interrupt::on_request_to_end;

const PROMPT: &str = "> ";
/// Nobody types a line this soon after its prompt.
const AT_ONCE: Duration = Duration::from_millis(100);

type Reader = rustyline::Editor<Helper, MemHistory>;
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
    helper: Helper,
    #[cfg(unix)]
    usual_mode: Option<rustix::termios::Termios>,
}

impl Editor {
    /// Nothing if the terminal cannot edit lines.
    pub fn start(input: Sender<Input>) -> Option<Editor> {
        let helper = Helper::default();
        let (mut reader, printer) = new_reader(&helper)?;
        let printer = Arc::new(Mutex::new(printer));
        let (turns, waiting) = unbounded();
        let is_reading = Arc::new(AtomicBool::new(false));

        let on_signal = input.clone();
        // Without the handler a signal still ends the program, only less tidily.
        let _ = on_request_to_end(move |_| drop(on_signal.send(Input::Leave)));
        let (reading, printing, helping) =
            (Arc::clone(&is_reading), Arc::clone(&printer), helper.clone());
        std::thread::spawn(move || {
            for Turn { forgets } in waiting {
                if forgets {
                    // A reader cannot be made to let go of what it has read ahead.
                    drop(reader);
                    let Some(fresh) = new_reader(&helping) else {
                        return drop(input.send(Input::Leave));
                    };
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
            helper,
            #[cfg(unix)]
            usual_mode: rustix::termios::tcgetattr(io::stdin()).ok(),
        })
    }

    pub fn prompt(&mut self) {
        self.is_reading.store(true, SeqCst);
        let _ = self.turns.send(Turn { forgets: std::mem::take(&mut self.forgets) });
    }

    pub fn offer(&self, shown: Shown) {
        *self.helper.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(shown);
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

fn new_reader(helper: &Helper) -> Option<(Reader, Printer)> {
    // The mask counts as colour.
    let config = Config::builder()
        .color_mode(ColorMode::Forced)
        .bracketed_paste(false)
        .completion_type(rustyline::CompletionType::List)
        .build();
    let mut reader = Reader::with_history(config, MemHistory::new()).ok()?;
    reader.set_helper(Some(helper.clone()));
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

/// Completes moves and commands, and shows stars in place of a password.
#[derive(Clone, Default)]
struct Helper(Arc<Mutex<Option<Shown>>>);

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _caret: usize) -> Cow<'l, str> {
        masked(line).into()
    }

    fn highlight_char(&self, line: &str, _caret: usize, _kind: CmdKind) -> bool {
        split_off_password(line).is_some()
    }
}

impl rustyline::completion::Completer for Helper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        caret: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (shown, typed) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), &line[..caret]);
        let whole = shown.iter().flat_map(|it| it.suggestions(typed)).map(|it| completed(&it));
        Ok((0, whole.filter(|it| it.len() >= typed.len()).collect()))
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}

impl rustyline::validate::Validator for Helper {}

impl rustyline::Helper for Helper {}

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
