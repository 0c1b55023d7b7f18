//! A guest who types lines: cutting their bytes into lines, and plain mode's console for them.

use std::io::{self, Write};

use crossbeam_channel::{Receiver, Sender};
use zeroize::Zeroizing;

use super::output::{Outlet, Output};
use crate::client::Shown;
use crate::text::MAX_GUEST_LINE_BYTES;
use crate::ui::plain::{Console, Input};

const INTERRUPT: u8 = 3;
const END_OF_FILE: u8 = 4;
const KILL_LINE: u8 = 21;
const ERASE: [u8; 2] = [8, 127];

pub struct LineReader {
    lines: Sender<Input>,
    line: Vec<u8>,
    previous: u8,
    /// Present if the guest's terminal is raw, so that echo and erasing are for this end to do.
    echo: Option<Outlet>,
}

impl LineReader {
    pub fn new(lines: Sender<Input>, echo: Option<Outlet>) -> LineReader {
        LineReader { lines, line: Vec::new(), previous: 0, echo }
    }

    pub fn type_in(&mut self, bytes: &[u8]) {
        let (is_raw, mut echo) = (self.echo.is_some(), Vec::new());
        for &byte in bytes {
            match (byte, std::mem::replace(&mut self.previous, byte)) {
                (b'\n', b'\r') => {}
                (b'\n' | b'\r', _) => {
                    echo.push(b'\n');
                    self.end_line();
                }
                (INTERRUPT | END_OF_FILE, _) if is_raw => drop(self.lines.send(Input::Leave)),
                (KILL_LINE, _) if is_raw => while self.erase(&mut echo) {},
                _ if is_raw && ERASE.contains(&byte) => drop(self.erase(&mut echo)),
                _ if is_raw && byte.is_ascii_control() => {}
                // One byte too many is kept, so that the line is refused.
                _ if self.line.len() > MAX_GUEST_LINE_BYTES => {}
                _ => [&mut self.line, &mut echo].into_iter().for_each(|it| it.push(byte)),
            }
        }
        let _ = self.echo.as_ref().map(|outlet| outlet.send(&echo));
    }

    fn erase(&mut self, echo: &mut Vec<u8>) -> bool {
        let start = self.line.iter().rposition(|byte| byte & 0xc0 != 0x80);
        self.line.truncate(start.unwrap_or(0));
        echo.extend(start.iter().flat_map(|_| b"\x08 \x08"));
        start.is_some()
    }

    fn end_line(&mut self) {
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
        let _ = self.lines.send(Input::Line(line));
    }

    /// At the end of input, as opposed to a link that is lost in mid-line.
    pub fn finish(&mut self) {
        if !self.line.is_empty() {
            self.end_line();
        }
    }

    pub fn backlog(&self) -> usize {
        self.lines.len()
    }
}

/// A person's console holds a sender too, so the channel's closing would not tell it.
impl Drop for LineReader {
    fn drop(&mut self) {
        if self.echo.is_some() {
            let _ = self.lines.send(Input::Leave);
        }
    }
}

pub struct GuestConsole {
    pub input: Receiver<Input>,
    /// Present if the guest has a terminal.
    pub speaker: Option<Sender<Input>>,
    pub output: Output,
    pub is_by_ear: bool,
}

impl Console for GuestConsole {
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
        let _ = self.output.flush();
    }

    fn stop_listening(&mut self) {}

    fn offer(&mut self, _: Shown) {}

    /// No game with a guest has a password.
    fn ask_secret(&mut self, _: &str) -> Option<Zeroizing<String>> {
        None
    }

    fn forget_typing(&mut self) {}

    fn wipe(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        self.output.send(format!("{}\n", anstream::adapter::strip_str(text)).as_bytes())
    }

    fn warn(&mut self, text: &str) -> io::Result<()> {
        self.say(text)
    }

    fn copy(&mut self, _: &str) -> io::Result<bool> {
        Ok(false)
    }
}
