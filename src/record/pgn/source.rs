use std::io::{self, ErrorKind, Read};

use crate::record::MAX_GAME_BYTES;

const BUFFER_BYTES: usize = 64 << 10;

/// A stream of bytes that counts lines, whether they end in LF, CRLF or CR.
pub struct Source<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Box<[u8]>,
    unread: std::ops::Range<usize>,
    last_byte: u8,
    pub line: u64,
    /// The bytes consumed since the count was last reset. Past the limit, the stream seems to end.
    pub consumed: usize,
    /// The failure that ended the stream early.
    pub failure: Option<io::Error>,
}

impl<'a> Source<'a> {
    pub fn new(input: io::Result<Box<dyn Read + 'a>>) -> Source<'a> {
        let (input, failure): (Box<dyn Read>, _) = match input {
            Ok(input) => (input, None),
            Err(failure) => (Box::new(io::empty()), Some(failure)),
        };
        let buffer = vec![0; BUFFER_BYTES].into_boxed_slice();
        Source { input, buffer, unread: 0..0, last_byte: b'\n', line: 1, consumed: 0, failure }
    }

    pub fn is_past_limit(&self) -> bool {
        self.consumed > MAX_GAME_BYTES
    }

    pub fn is_at_line_start(&self) -> bool {
        matches!(self.last_byte, b'\n' | b'\r')
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        if self.unread.is_empty() && !self.refill() {
            return None;
        }
        Some(self.buffer[self.unread.start])
    }

    /// Consumes the byte that was just peeked at.
    #[inline]
    pub fn advance(&mut self, byte: u8) {
        self.line += u64::from(byte == b'\r' || (byte == b'\n' && self.last_byte != b'\r'));
        self.last_byte = byte;
        self.unread.start += 1;
        self.consumed += 1;
    }

    /// Consumes bytes while `wanted` says so, and gives the first one that it does not want.
    #[inline]
    pub fn skip_while(&mut self, mut wanted: impl FnMut(u8) -> bool) -> Option<u8> {
        loop {
            let byte = self.peek()?;
            if !wanted(byte) {
                return Some(byte);
            }
            self.advance(byte);
        }
    }

    /// As [`Source::skip_while`], adding the bytes to `text`.
    #[inline]
    pub fn take_while(&mut self, text: &mut Vec<u8>, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.skip_while(|byte| {
            let is_wanted = wanted(byte);
            if is_wanted {
                text.push(byte);
            }
            is_wanted
        })
    }

    #[cold]
    fn refill(&mut self) -> bool {
        while !self.is_past_limit() {
            match self.input.read(&mut self.buffer) {
                Ok(count) => {
                    self.unread = 0..count;
                    return count > 0;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    (self.input, self.failure) = (Box::new(io::empty()), Some(error));
                }
            }
        }
        false
    }
}
