//! Where plain mode's lines come from and go to.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use crossbeam_channel::{Receiver, Sender, bounded, select, unbounded};
use crossterm::cursor::MoveTo;
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType};
use zeroize::Zeroizing;

use super::editor::Editor;
use crate::client::Shown;
use crate::lines::read_line;
use crate::store::Home;
use crate::store::settings::SettingsFile;

pub enum Input {
    Line(String),
    /// A line that was there before it was asked for, as all but the first of a paste are.
    EarlyLine(String),
    /// Work on another thread has got further.
    News,
    /// Ctrl-C, Ctrl-D or a signal to end.
    Leave,
}

/// A terminal or a pipe that takes and gives lines.
pub trait Console {
    fn input(&self) -> Receiver<Input>;

    /// A way to put something among the input, which there is only if a person is typing rather than a script.
    fn speaker(&self) -> Option<Sender<Input>>;

    /// Shows the prompt for the next line.
    fn listen(&mut self);

    fn stop_listening(&mut self);

    /// Gives it what a half-typed line could become.
    fn offer(&mut self, shown: Shown);

    /// Asks without echo. Nothing means that the person has left.
    fn ask_secret(&mut self, prompt: &str) -> Option<Zeroizing<String>>;

    /// Drops what was typed ahead and the lines that the arrow keys recall, so that neither is
    /// taken for the next person's.
    fn forget_typing(&mut self);

    /// Blanks the screen, and what has scrolled off it.
    fn wipe(&mut self) -> io::Result<()>;

    /// Writes text that may hold colour, above the line being typed.
    fn say(&mut self, text: &str) -> io::Result<()>;

    fn warn(&mut self, text: &str) -> io::Result<()>;

    /// Says whether there is a clipboard to put it on.
    fn copy(&mut self, text: &str) -> io::Result<bool>;

    /// Whether the person has asked for no board. That lasts from one game to the next.
    fn is_by_ear(&self) -> bool;

    fn set_by_ear(&mut self, is_by_ear: bool);

    fn is_interactive(&self) -> bool {
        self.speaker().is_some()
    }

    /// Waits for one line; nothing means that the person has left.
    fn ask(&mut self) -> Option<String> {
        self.listen();
        match self.input().recv() {
            Ok(Input::Line(line) | Input::EarlyLine(line)) => Some(line),
            Ok(Input::News | Input::Leave) | Err(_) => None,
        }
    }
}

/// Standard input and output, with line editing if both are a terminal.
pub struct Stdio {
    input: Receiver<Input>,
    /// Only for a person, since the end of a script is told by the channel closing.
    speaker: Option<Sender<Input>>,
    editor: Option<Editor>,
    /// For a person with no editor, each message has one line read.
    turns: Option<Sender<()>>,
    has_colour: bool,
    is_by_ear: bool,
}

impl Stdio {
    pub fn open() -> Stdio {
        let (sender, input) = bounded(0);
        let is_interactive = io::stdin().is_terminal();
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let can_edit = is_interactive && io::stdout().is_terminal();
        let editor = can_edit.then(|| Editor::start(sender.clone())).flatten();
        let speaker = is_interactive.then(|| sender.clone());
        let (turns, asked) = unbounded();
        if editor.is_none() {
            std::thread::spawn(move || {
                // A person's line is read only when it is asked for, or it might be a password.
                while (!is_interactive || asked.recv().is_ok())
                    && let Ok(Some(line)) = read_line(&mut io::stdin().lock())
                    && sender.send(Input::Line(line)).is_ok()
                {}
                if is_interactive {
                    let _ = sender.send(Input::Leave);
                }
            });
        }
        let turns = (is_interactive && editor.is_none()).then_some(turns);
        Stdio { input, speaker, editor, turns, has_colour, is_by_ear: false }
    }

    /// As the person's settings have it.
    pub fn at_home(home: &Home) -> Stdio {
        let mut console = Stdio::open();
        console.is_by_ear = !SettingsFile::open(home.settings_file()).1.board;
        console
    }
}

impl Console for Stdio {
    fn is_by_ear(&self) -> bool {
        self.is_by_ear
    }

    fn set_by_ear(&mut self, is_by_ear: bool) {
        self.is_by_ear = is_by_ear;
    }

    fn input(&self) -> Receiver<Input> {
        self.input.clone()
    }

    fn speaker(&self) -> Option<Sender<Input>> {
        self.speaker.clone()
    }

    fn listen(&mut self) {
        self.editor.iter_mut().for_each(Editor::prompt);
        let _ = self.turns.as_ref().map(|turns| turns.send(()));
    }

    fn stop_listening(&mut self) {
        self.editor = None;
    }

    fn offer(&mut self, shown: Shown) {
        if let Some(editor) = &self.editor {
            editor.offer(shown);
        }
    }

    fn ask_secret(&mut self, prompt: &str) -> Option<Zeroizing<String>> {
        let ((sender, secret), prompt) = (bounded(1), prompt.to_owned());
        std::thread::spawn(move || {
            sender.send(rpassword::prompt_password(prompt).map(Zeroizing::new))
        });
        loop {
            select! {
                recv(secret) -> typed => return typed.ok()?.ok(),
                recv(self.input) -> input => matches!(input, Ok(Input::News)).then_some(())?,
            }
        }
    }

    fn forget_typing(&mut self) {
        self.editor.iter_mut().for_each(Editor::forget_lines);
    }

    fn wipe(&mut self) -> io::Result<()> {
        execute!(io::stdout(), MoveTo(0, 0), Clear(ClearType::All), Clear(ClearType::Purge))
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        let text = if self.has_colour {
            text.to_owned()
        } else {
            anstream::adapter::strip_str(text).to_string()
        };
        match &mut self.editor {
            Some(editor) => editor.print(&text),
            None => writeln!(anstream::stdout(), "{text}"),
        }
    }

    fn warn(&mut self, text: &str) -> io::Result<()> {
        match &mut self.editor {
            Some(editor) => editor.print(text),
            None => writeln!(io::stderr(), "{text}"),
        }
    }

    fn copy(&mut self, text: &str) -> io::Result<bool> {
        let has_clipboard = io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        if has_clipboard {
            execute!(io::stdout(), crossterm::style::Print(crate::ui::clipboard::sequence(text)))?;
        }
        Ok(has_clipboard)
    }
}
