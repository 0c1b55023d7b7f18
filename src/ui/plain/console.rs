//! Where plain mode's lines come from and go to.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use crossbeam_channel::{Receiver, Sender, bounded};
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
        if editor.is_none() {
            std::thread::spawn(move || {
                while let Ok(Some(line)) = read_line(&mut io::stdin().lock())
                    && sender.send(Input::Line(line)).is_ok()
                {}
                if is_interactive {
                    let _ = sender.send(Input::Leave);
                }
            });
        }
        Console { input, speaker, editor, is_interactive, has_colour }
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
        rpassword::prompt_password(prompt).ok().map(Zeroizing::new)
    }

    /// Drops what was typed ahead and the lines that the arrow keys recall, so that neither is
    /// taken for the next person's.
    pub(super) fn forget_typing(&mut self) {
        self.editor.iter_mut().for_each(Editor::forget_lines);
    }

    /// Blanks the screen, and what has scrolled off it.
    pub(super) fn wipe(&mut self) -> io::Result<()> {
        write!(io::stdout(), "\x1b[H\x1b[2J\x1b[3J").and_then(|()| io::stdout().flush())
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
            None => writeln!(io::stdout(), "{text}"),
        }
    }

    pub(super) fn warn(&mut self, text: &str) -> io::Result<()> {
        match &mut self.editor {
            Some(editor) => editor.print(text),
            None => writeln!(io::stderr(), "{text}"),
        }
    }
}
