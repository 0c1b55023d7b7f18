//! The games of a file in any format. In a text, the format is told anew at the start of each game.

use std::borrow::Cow;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use super::encoding::{ascii_compatible, decode, plain, wide_encoding};
use super::pgn::{Draft, starts_with_tag};
use super::prose::{LOOKAHEAD_BYTES, is_prose, odd_indent, split_line};
use super::source::{Source, too_long};
use super::wthor::{self, Database, Names};
use super::{Fault, Format, MAX_GAME_BYTES, ReadError, Record, ggf, position, transcript};
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

const UNREAD: &str = ", and the rest of the file is not read";

/// Where a game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub number: usize,
    /// From 1, or 0 in a file that has no lines.
    pub line: u64,
    offset: u64,
}

impl Place {
    /// A fault with no line of its own gets the game's first.
    pub fn of(&self, fault: Fault) -> ReadError {
        let line = if fault.line == 0 { self.line } else { fault.line };
        ReadError { line, game: self.number, cause: fault.cause }
    }
}

/// One game of a file, whether or not it could be read.
pub struct Found {
    pub place: Place,
    pub format: Format,
    pub record: Result<Record, Fault>,
    /// What was wrong with it and did not stop it being read.
    pub remarks: Vec<Fault>,
}

/// How much of each game is wanted. Less is quicker, and games begin and end in the same places.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    Whole,
    /// After a first comment, those that hold nothing but a clock or a score may be left out.
    Play,
    /// The tags and the result, unless the game has no tags.
    Tags,
}

/// Streams games. One that cannot be read is an error of its own, and the others still follow.
pub struct Reader<'a> {
    source: Source<'a>,
    database: Option<Database>,
    games_read: usize,
    pub detail: Detail,
    /// The first and last line of the text that has been passed over, and how it starts.
    skipped: Option<(u64, u64, String)>,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    /// Refuses what is plainly no file of games, and says what it is.
    pub fn new(mut input: impl Read + 'a) -> Result<Reader<'a>, Refusal> {
        let (head, database) = read_head(&mut input)?;
        if database.is_some() {
            let source = Source::at(Ok(Box::new(input)), wthor::HEADER_BYTES as u64, 0);
            return Ok(Reader::over(source, database, 0));
        }
        let text = ascii_compatible(Cursor::new(head).chain(input)).map_err(Refusal::from_io)?;
        let mut source = Source::new(Ok(text));
        require_text(source.ahead(wthor::HEADER_BYTES))?;
        Ok(Reader::over(source, None, 0))
    }

    /// A reader whose first game is the one that an earlier reader of the file found at `place`.
    pub fn resume(mut file: impl Read + Seek + 'a, place: Place) -> Result<Reader<'a>, Refusal> {
        let (head, database) = read_head(&mut file)?;
        let rest = || -> io::Result<Box<dyn Read + 'a>> {
            if database.is_some() || wide_encoding(&head).is_none() {
                file.seek(SeekFrom::Start(place.offset))?;
                return Ok(Box::new(file));
            }
            file.rewind()?;
            let mut text = ascii_compatible(file)?;
            io::copy(&mut text.by_ref().take(place.offset), &mut io::sink())?;
            Ok(text)
        };
        Ok(Reader::over(Source::at(rest(), place.offset, place.line), database, place.number - 1))
    }

    fn over(source: Source<'a>, database: Option<Database>, games_read: usize) -> Reader<'a> {
        Reader {
            source,
            database,
            games_read,
            detail: Detail::Whole,
            skipped: None,
            is_finished: false,
        }
    }

    /// The place for the names of players and tournaments, if the file has only their numbers.
    pub fn names(&mut self) -> Option<&mut Names> {
        self.database.as_mut().map(|database| &mut database.names)
    }

    /// Tells of the text that was no game, if any has been passed over since this was last called.
    pub fn take_skipped(&mut self) -> Option<Fault> {
        let (first, last, text) = self.skipped.take()?;
        let extent = if last > first { format!(", up to line {last}") } else { String::new() };
        Some(Fault::new(first, format!("skipped text that is no game{extent}: {text}")))
    }

    pub fn bytes_read(&self) -> u64 {
        self.source.offset()
    }

    fn place(&self) -> Place {
        let line = if self.database.is_some() { 0 } else { self.source.line };
        Place { number: self.games_read + 1, line, offset: self.source.offset() }
    }

    fn found(&self, place: Place, format: Format, record: Result<Record, Fault>) -> Option<Found> {
        Some(Found { place, format, record, remarks: Vec::new() })
    }

    fn next_in_text(&mut self) -> Option<Found> {
        while let Some(first) = self.source.skip_blanks() {
            let (place, text) = (self.place(), self.source.ahead(LOOKAHEAD_BYTES));
            let line = split_line(text).0;
            if first == b'[' && starts_with_tag(line) {
                return self.read_pgn(place, Record::default());
            }
            if let indent @ 1.. = odd_indent(line) {
                self.source.consume_in_line(indent);
            } else if let Some(start) = ggf::start_of_game(line) {
                self.source.consume_in_line(start);
                return self.read_ggf(place);
            } else if matches!(first, b'#' | b'%') {
                self.take_line();
            } else if position::read(&plain(&decode(line)), place.line).is_some() {
                return self.read_position(place);
            } else if transcript::is_transcript(&plain(&decode(line))) {
                return self.read_transcript(place);
            } else if is_prose(text) {
                let text = quoted(&self.take_line());
                self.skipped.get_or_insert((place.line, 0, text)).1 = place.line;
            } else if let Some(found) = self.read_pgn(place, Record::default()) {
                return Some(found);
            }
        }
        None
    }

    fn take_line(&mut self) -> String {
        let length = self.source.line_length();
        let text = self.text_ahead(length).into_owned();
        self.source.consume_in_line(length);
        text
    }

    /// Nothing of what is past the limit, as that is refused whatever it holds.
    fn text_ahead(&self, length: usize) -> Cow<'_, str> {
        decode(if length > MAX_GAME_BYTES { &[] } else { &self.source.window()[..length] })
    }

    /// The start of the next line that is not blank.
    fn coming_line(&mut self) -> String {
        self.source.skip_blanks();
        plain(&decode(split_line(self.source.ahead(LOOKAHEAD_BYTES)).0)).into_owned()
    }

    fn read_pgn(&mut self, place: Place, start: Record) -> Option<Found> {
        let mut draft = Draft::default();
        (draft.record, draft.detail) = (start, self.detail);
        draft.read(&mut self.source);
        if !draft.is_game() && draft.fault.is_none() {
            self.skipped.get_or_insert((place.line, place.line, "a comment".to_owned()));
            return None;
        }
        if draft.is_overgrown() {
            self.is_finished = !self.find_another_game();
            if self.source.offset() - place.offset > MAX_GAME_BYTES as u64 {
                draft.fault = Some(too_long(place.line));
            }
            draft.fault.iter_mut().filter(|_| self.is_finished).for_each(|it| it.cause += UNREAD);
        }
        let record = draft.fault.map_or(Ok(draft.record), Err);
        Some(Found { place, format: Format::Pgn, record, remarks: draft.remarks })
    }

    fn read_ggf(&mut self, place: Place) -> Option<Found> {
        let length = ggf::game_length(&mut self.source);
        let record = ggf::read(&self.text_ahead(length), place.line);
        self.source.consume(length);
        self.found(place, Format::Ggf, record)
    }

    /// Numbered moves under a position are played from it.
    fn read_position(&mut self, place: Place) -> Option<Found> {
        let record = position::read(&plain(&self.take_line()), place.line);
        let record =
            record.unwrap_or_else(|| Err(Fault::new(place.line, "this is not a position")));
        let next = self.coming_line();
        let has_moves = position::is_numbered(&next) && !is_prose(next.as_bytes());
        match record {
            Ok(start) if has_moves && start.main_line.plies.is_empty() => {
                self.read_pgn(place, start)
            }
            record => self.found(place, Format::Position, record),
        }
    }

    fn read_transcript(&mut self, place: Place) -> Option<Found> {
        let mut record = Record::default();
        let outcome = loop {
            let line = self.source.line;
            let outcome = transcript::add_line(
                &mut record,
                &plain(&self.take_line().replace('—', "--")),
                line,
            );
            let next = self.coming_line();
            if outcome.is_err()
                || self.source.line > line + 1
                || !transcript::continues(&record, &next)
            {
                break outcome;
            }
        };
        self.found(place, Format::Transcript, outcome.map(|()| record))
    }

    /// Looks for a game after one that is past the limit, but not for ever.
    fn find_another_game(&mut self) -> bool {
        const STARTS: [(&[u8], usize); 4] =
            [(b"\n[Event ", 1), (b"\n\n[", 2), (b"\n\r\n[", 3), (b"(;GM[", 0)];
        const STRIDE: usize = 64 << 10;
        const OVERLAP: usize = 8;
        self.source.begin_game();
        if starts_with_tag(self.source.ahead(LOOKAHEAD_BYTES)) {
            return true;
        }
        for _ in 0..16 * MAX_GAME_BYTES / STRIDE {
            self.source.begin_game();
            let text = self.source.ahead(STRIDE);
            let find =
                |&(start, gap): &(&[u8], usize)| Some(memchr::memmem::find(text, start)? + gap);
            match STARTS
                .iter()
                .filter_map(find)
                .min()
                .or((text.len() < STRIDE).then_some(text.len()))
            {
                Some(start) => {
                    self.source.consume(start);
                    return true;
                }
                None => self.source.consume(STRIDE - OVERLAP),
            }
        }
        false
    }
}

impl Iterator for Reader<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        if self.is_finished {
            return None;
        }
        self.source.begin_game();
        let place = self.place();
        let mut found = match &self.database {
            Some(database) => {
                database.read(&mut self.source, place.number).and_then(|(record, goes_on)| {
                    self.is_finished = !goes_on;
                    self.found(place, Format::Wthor, record)
                })
            }
            None => self.next_in_text(),
        };
        let place = found.as_ref().map_or(place, |found| found.place);
        if let Some(mut fault) = self.source.take_fault(place.line) {
            if self.source.is_past_limit() && !self.find_another_game() {
                fault.cause += UNREAD;
                self.is_finished = true;
            }
            found = self.found(place, found.map_or(Format::Pgn, |it| it.format), Err(fault));
        }
        self.games_read += usize::from(found.is_some());
        found
    }
}

/// A database is told by its bytes before any decoding, as a header's zeros can look like UTF-16.
fn read_head(input: impl Read) -> Result<(Vec<u8>, Option<Database>), Refusal> {
    let mut head = Vec::new();
    input.take(wthor::HEADER_BYTES as u64).read_to_end(&mut head).map_err(Refusal::from_io)?;
    let database = wthor::is_header(&head).then(|| Database::new(&head)).transpose()?;
    Ok((head, database))
}

fn require_text(head: &[u8]) -> Result<(), Refusal> {
    let packer = match head {
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50, 0x2a, 0x4d, 0x18, ..] => "zstd",
        [0x1f, 0x8b, ..] => "gzip",
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..] => "bzip2",
        [0xfd, b'7', b'z', ..] => "xz",
        [b'P', b'K', 3, 4, ..] => "zip",
        [b'7', b'z', 0xbc, ..] => "7-Zip",
        _ if head.contains(&0) || head.starts_with(b"%PDF") => {
            refuse!("it is neither text nor a WTHOR database: export the games as PGN")
        }
        _ if head.starts_with(b"{\\rtf") => refuse!("it is rich text: save it as plain text"),
        _ => return Ok(()),
    };
    refuse!("it is compressed with {packer}: unpack it, or pipe it in and give - as the file")
}
