//! The bytes of a frame on their way to the terminal.

use std::io::{self, Write};

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};

/// Standard output, written a whole frame at a time so that no half-drawn board is seen.
#[derive(Default)]
pub struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let frame = with_basic_colours(&String::from_utf8_lossy(&self.0));
        self.0.clear();
        let mut out = io::stdout().lock();
        // A terminal that has gone is noticed by the input thread and by its hang-up signal.
        let _ = execute!(out, BeginSynchronizedUpdate, Print(frame), EndSynchronizedUpdate);
        Ok(())
    }
}

/// Crossterm writes even the first sixteen colours in the 256-colour form, which a terminal with
/// only sixteen does not know.
pub fn with_basic_colours(frame: &str) -> String {
    let mut pieces = frame.split("\x1b[");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        result += "\x1b[";
        let end = piece.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(piece.len());
        let (parameters, rest) = piece.split_at(end);
        match basic_form(parameters).filter(|_| rest.starts_with('m')) {
            Some(basic) => result += &basic,
            None => result += parameters,
        }
        result += rest;
    }
    result
}

/// Nothing unless every colour is one of the sixteen or the default.
fn basic_form(parameters: &str) -> Option<String> {
    let mut numbers = parameters.split(';').map(|number| number.parse::<u8>().ok());
    let mut codes = Vec::new();
    while let Some(number) = numbers.next() {
        let code = match number? {
            layer @ (38 | 48) => match (numbers.next()??, numbers.next()??) {
                (5, colour @ 0..8) => layer - 8 + colour,
                (5, colour @ 8..16) => layer + 44 + colour,
                _ => return None,
            },
            other => other,
        };
        codes.push(code.to_string());
    }
    Some(codes.join(";"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sixteen_colours_are_rewritten() {
        let rewritten = with_basic_colours("a\x1b[38;5;1;48;5;15m38;5;1m\x1b[39;48;5;8m");
        assert_eq!(rewritten, "a\x1b[31;107m38;5;1m\x1b[39;100m");
        let kept = "\x1b[38;5;16m\x1b[38;2;38;5;1m\x1b[38;5H\x1b[?25l\x1b[m";
        assert_eq!(with_basic_colours(kept), kept);
    }
}
