//! Where plain mode's lines come from and go to.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use crossbeam_channel::{Receiver, Sender, bounded, select, unbounded};
use crossterm::cursor::MoveTo;
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType};
use zeroize::Zeroizing;

use super::editor::Editor;
use crate::lines::read_line;

pub enum Input {
    Line(String),
    /// A line that was there before it was asked for, as all but the first of a paste are.
    EarlyLine(String),
    /// Something to be said, from another thread.
    Remark(String),
    /// Ctrl-C, Ctrl-D or a signal to end.
    Leave,
}

pub struct Console {
    input: Receiver<Input>,
    /// Only for a person, since the end of a script is told by the channel closing.
    speaker: Option<Sender<Input>>,
    editor: Option<Editor>,
    /// For a person with no editor, each message has one line read.
    turns: Option<Sender<()>>,
    is_interactive: bool,
    has_colour: bool,
}

impl Console {
    /// Standard input and output, with line editing if both are a terminal.
    pub fn open() -> Console {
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
        Console { input, speaker, editor, turns, is_interactive, has_colour }
    }

    /// Whether a person is typing, rather than a script.
    pub fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    pub(super) fn input(&self) -> Receiver<Input> {
        self.input.clone()
    }

    pub(super) fn speaker(&self) -> Option<Sender<Input>> {
        self.speaker.clone()
    }

    /// Shows the prompt for the next line.
    pub(super) fn listen(&mut self) {
        self.editor.iter_mut().for_each(Editor::prompt);
        let _ = self.turns.as_ref().map(|turns| turns.send(()));
    }

    pub(super) fn stop_listening(&mut self) {
        self.editor = None;
    }

    /// Waits for one line; nothing means that the person has left.
    pub fn ask(&mut self) -> Option<String> {
        self.listen();
        match self.input.recv() {
            Ok(Input::Line(line) | Input::EarlyLine(line)) => Some(line),
            Ok(Input::Remark(_) | Input::Leave) | Err(_) => None,
        }
    }

    /// Asks at the terminal without echo. Nothing means that the person has left.
    pub(super) fn ask_secret(&mut self, prompt: &str) -> Option<Zeroizing<String>> {
        let ((sender, secret), prompt) = (bounded(1), prompt.to_owned());
        std::thread::spawn(move || {
            sender.send(rpassword::prompt_password(prompt).map(Zeroizing::new))
        });
        loop {
            select! {
                recv(secret) -> typed => return typed.ok()?.ok(),
                recv(self.input()) -> input => match input {
                    Ok(Input::Remark(text)) => self.say(&text).ok()?,
                    _ => return None,
                },
            }
        }
    }

    /// Drops what was typed ahead and the lines that the arrow keys recall, so that neither is
    /// taken for the next person's.
    pub(super) fn forget_typing(&mut self) {
        self.editor.iter_mut().for_each(Editor::forget_lines);
    }

    /// Blanks the screen, and what has scrolled off it.
    pub(super) fn wipe(&mut self) -> io::Result<()> {
        execute!(io::stdout(), MoveTo(0, 0), Clear(ClearType::All), Clear(ClearType::Purge))
    }

    /// Writes text that may hold colour, above the line being typed.
    pub fn say(&mut self, text: &str) -> io::Result<()> {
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

    pub(super) fn warn(&mut self, text: &str) -> io::Result<()> {
        match &mut self.editor {
            Some(editor) => editor.print(text),
            None => writeln!(io::stderr(), "{text}"),
        }
    }
}
