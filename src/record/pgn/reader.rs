//! A text that is known to be PGN and nothing else, such as our own.

use std::io::Read;

use super::Draft;
use crate::record::encoding::Decoded;
use crate::record::source::Source;
use crate::record::{Fault, ReadError, Record};

/// Streams the games one by one.
pub struct Reader<'a> {
    source: Source<'a>,
    games_read: usize,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: impl Read + 'a) -> Reader<'a> {
        let text = Decoded::new(input, None);
        Reader { source: Source::new(text), games_read: 0, is_finished: false }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        self.source.begin_game();
        let (line, mut draft) = (self.source.line, Draft::default());
        draft.read(&mut self.source);
        let fatal = self.source.take_fault(line);
        self.is_finished = fatal.is_some() || draft.is_overgrown();
        self.games_read += 1;
        match fatal.or(draft.fault.take()) {
            Some(Fault { line, cause }) => {
                Some(Err(ReadError { line, game: self.games_read, cause }))
            }
            None => draft.is_game().then_some(Ok(draft.record)),
        }
    }
}
