//! Line editing at a terminal, on a thread of its own so that the computer can speak meanwhile.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossbeam_channel::{Sender, unbounded};
use rustyline::{Config, DefaultEditor, ExternalPrinter};

use super::console::Input;

const PROMPT: &str = "> ";

struct Turn {
    /// The earlier lines were someone else's, and may not be recalled.
    forgets: bool,
}

pub struct Editor {
    /// Each message has the thread read one line. Between lines the terminal is in its usual mode.
    turns: Sender<Turn>,
    forgets: bool,
    is_reading: Arc<AtomicBool>,
    printer: Box<dyn ExternalPrinter>,
    #[cfg(unix)]
    usual_mode: Option<rustix::termios::Termios>,
}

impl Editor {
    /// Nothing if the terminal cannot edit lines.
    pub fn start(input: Sender<Input>) -> Option<Editor> {
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let mut editor = DefaultEditor::with_config(config).ok()?;
        let printer = Box::new(editor.create_external_printer().ok()?);
        let (turns, waiting) = unbounded();
        let is_reading = Arc::new(AtomicBool::new(false));

        let on_signal = input.clone();
        // Without the handler a signal still ends the program, only less tidily.
        let _ = ctrlc::set_handler(move || drop(on_signal.send(Input::Leave)));
        let reading = Arc::clone(&is_reading);
        std::thread::spawn(move || {
            for Turn { forgets } in waiting {
                if forgets {
                    let _ = editor.clear_history();
                }
                let typed = editor.readline(PROMPT).map_or(Input::Leave, Input::Line);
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
    }

    pub fn print(&mut self, text: &str) -> io::Result<()> {
        if self.is_reading.load(SeqCst) {
            self.printer.print(format!("{text}\n")).map_err(io::Error::other)
        } else {
            writeln!(io::stdout(), "{text}")
        }
    }
}

/// A read cannot be cancelled, so if one is under way the terminal is put right from here.
impl Drop for Editor {
    fn drop(&mut self) {
        if self.is_reading.load(SeqCst) {
            #[cfg(unix)]
            if let Some(mode) = &self.usual_mode {
                let _ = rustix::termios::tcsetattr(
                    io::stdin(),
                    rustix::termios::OptionalActions::Now,
                    mode,
                );
            }
            let _ = writeln!(io::stdout());
        }
    }
}
