//! The bytes under every reader of games, and the limit on the size of one game.

use std::io::{self, ErrorKind, Read};

use super::encoding::Decoded;
use super::{Fault, MAX_GAME_BYTES};

const BUFFER_BYTES: usize = 64 << 10;

pub enum Input<'a> {
    Text(Box<Decoded<'a>>),
    Bytes(Box<dyn Read + 'a>),
}

/// A window on a stream of bytes, which counts lines whether they end in LF, CRLF or CR.
///
/// The window grows as far as someone looks ahead, but once one game has taken more than its limit
/// the stream seems to end.
pub struct Source<'a> {
    pub input: Input<'a>,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    /// Where in the stream the buffer starts.
    buffer_offset: u64,
    game_offset: u64,
    last_byte: u8,
    is_exhausted: bool,
    failure: Option<io::Error>,
    pub line: u64,
}

impl<'a> Source<'a> {
    pub fn new(text: Decoded<'a>) -> Source<'a> {
        Source::at(Input::Text(Box::new(text)), 0, 1)
    }

    /// For input that begins part of the way through a file.
    pub fn at(input: Input<'a>, offset: u64, line: u64) -> Source<'a> {
        Source {
            input,
            buffer: vec![0; BUFFER_BYTES],
            unread: 0..0,
            buffer_offset: offset,
            game_offset: offset,
            last_byte: b'\n',
            is_exhausted: false,
            failure: None,
            line,
        }
    }

    pub fn offset(&self) -> u64 {
        self.buffer_offset + self.unread.start as u64
    }

    /// Passes over all that comes before `offset`, where `line` starts or goes on.
    pub fn skip_to(&mut self, offset: u64, line: u64) {
        while self.offset() < offset && !self.ahead(1).is_empty() {
            self.consume_in_line((offset - self.offset()).min(self.unread.len() as u64) as usize);
            self.begin_game();
        }
        self.line = line;
    }

    /// Starts the count towards the limit afresh.
    pub fn begin_game(&mut self) {
        self.game_offset = self.offset();
    }

    pub fn is_past_limit(&self) -> bool {
        self.offset() - self.game_offset > MAX_GAME_BYTES as u64
    }

    /// Why the game that began on `first_line` was cut short, if it was.
    pub fn take_fault(&mut self, first_line: u64) -> Option<Fault> {
        if self.is_past_limit() {
            return Some(too_long(first_line));
        }
        let failure = self.failure.take_if(|_| self.unread.is_empty())?;
        Some(Fault::new(self.line, crate::rules::Refusal::from_io(failure)))
    }

    pub fn is_at_line_start(&self) -> bool {
        is_line_end(self.last_byte)
    }

    /// The bytes that have been looked at and not consumed.
    #[inline]
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// The next `count` bytes, or as many as there are.
    #[inline]
    pub fn ahead(&mut self, count: usize) -> &[u8] {
        while self.unread.len() < count && self.widen() {}
        &self.window()[..count.min(self.unread.len())]
    }

    /// Where in the window `search` first finds something from `start` on. It is shown each byte once.
    #[inline]
    pub fn find(
        &mut self,
        mut start: usize,
        mut search: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Option<usize> {
        loop {
            if let Some(index) = search(&self.window()[start..]) {
                return Some(start + index);
            }
            start = self.unread.len();
            if !self.widen() {
                return None;
            }
        }
    }

    /// The length of the rest of the line, without its end.
    pub fn line_length(&mut self) -> usize {
        self.find(0, |bytes| memchr::memchr2(b'\n', b'\r', bytes)).unwrap_or(self.unread.len())
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        let bytes = &self.buffer[self.unread.start..][..count];
        if bytes.iter().fold(false, |found, &byte| found | is_line_end(byte)) {
            for &byte in bytes {
                self.line += u64::from(starts_line_end(self.last_byte, byte));
                self.last_byte = byte;
            }
        }
        self.consume_in_line(count);
    }

    /// Consumes bytes that are known to hold no line end.
    #[inline]
    pub fn consume_in_line(&mut self, count: usize) {
        self.unread.start += count;
        if count > 0 {
            self.last_byte = self.buffer[self.unread.start - 1];
        }
    }

    /// Consumes white space, and gives the byte that follows it.
    #[inline]
    pub fn skip_blanks(&mut self) -> Option<u8> {
        loop {
            let byte = *self.ahead(1).first()?;
            if !is_blank(byte) {
                return Some(byte);
            }
            self.line += u64::from(starts_line_end(self.last_byte, byte));
            self.last_byte = byte;
            self.unread.start += 1;
        }
    }

    #[cold]
    fn widen(&mut self) -> bool {
        let seen = self.buffer_offset + self.unread.end as u64 - self.game_offset;
        if self.is_exhausted || seen > (MAX_GAME_BYTES + BUFFER_BYTES) as u64 {
            return false;
        }
        if self.unread.start > 0 && self.buffer.len() - self.unread.end < BUFFER_BYTES / 2 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.buffer_offset += self.unread.start as u64;
            self.unread = 0..self.unread.len();
        }
        if self.buffer.len() - self.unread.end < BUFFER_BYTES / 2 {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        let end = self.buffer.len().min(self.unread.end + BUFFER_BYTES);
        let count = loop {
            let room = &mut self.buffer[self.unread.end..end];
            let read = match &mut self.input {
                Input::Text(text) => text.read(room),
                Input::Bytes(bytes) => bytes.read(room),
            };
            match read {
                Ok(count) => break count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error);
                    break 0;
                }
            }
        };
        self.unread.end += count;
        self.is_exhausted = count == 0;
        count > 0
    }
}

pub fn too_long(first_line: u64) -> Fault {
    Fault::new(first_line, format!("the game is past the limit of {} MiB", MAX_GAME_BYTES >> 20))
}

/// White space, and the end-of-file mark that DOS programs write.
#[inline]
pub const fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

#[inline]
fn starts_line_end(previous: u8, byte: u8) -> bool {
    byte == b'\r' || (byte == b'\n' && previous != b'\r')
}
