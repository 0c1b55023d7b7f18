//! The games of a file in any format. In a text, the format is told anew at the start of each game.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek};

use encoding_rs::Encoding;

use super::opening::Opened;
use super::pgn::{Draft, fence_length, starts_with_tag};
use super::prose::{LOOKAHEAD_BYTES, before_fence, is_prose, odd_indent, split_line};
use super::source::{Input, Source, too_long};
use super::typography::{plain, text_of};
use super::wthor::{Database, Names};
use super::{Fault, Format, MAX_GAME_BYTES, ReadError, Record, ggf, position, transcript};
use crate::rules::Refusal;
use crate::text::quoted;

/// Between two games. Judging a line is slow, so a file of nothing else must not go on for long.
const MAX_SKIPPED_LINES: usize = 50_000;
/// The same for long lines, of which only the start is judged.
const MAX_SKIPPED_BYTES: usize = 2 << 20;
const UNREAD: &str = ", and the rest of the file is not read";

/// Where a game starts.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Place {
    /// From 1.
    pub number: usize,
    /// From 1, or 0 in a file that has no lines.
    pub line: u64,
    /// In the text as it is once unpacked and decoded.
    pub offset: u64,
    access: Access,
}

/// How to get back to a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum Access {
    /// The offset is the file's own, and all before it is ASCII.
    Seek,
    /// The same in a file that is known to be UTF-8.
    SeekInUtf8,
    ReadFromStart,
}

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        (self.number, self.line, self.offset) == (other.number, other.line, other.offset)
    }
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
    /// After the main line's first comment, those with only words, a clock or a score may be left out.
    Play,
    /// As `Tags`, but with the moves of a game whose opening no tag names.
    Heading,
    /// The tags and the result, unless the game has no tags.
    Tags,
}

/// Streams games. One that cannot be read is an error of its own, and the others still follow.
pub struct Reader<'a> {
    source: Source<'a>,
    database: Option<Database>,
    games_read: usize,
    pub detail: Detail,
    /// Moves with no tags and no numbers are a game to a line, as in a list of openings.
    pub has_game_per_line: bool,
    is_packed: bool,
    has_passed_limit: bool,
    warning: Option<String>,
    /// The first and last line of the text that has been passed over, and how it starts.
    skipped: Option<(u64, u64, String)>,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    /// Refuses what is plainly no file of games, and says what it is.
    pub fn new(input: impl Read + 'a) -> Result<Reader<'a>, Refusal> {
        Reader::of_stream(input, None)
    }

    /// The encoding is guessed unless it is given.
    pub fn of_stream(
        input: impl Read + 'a,
        encoding: Option<&'static Encoding>,
    ) -> Result<Reader<'a>, Refusal> {
        Opened::stream(input, encoding).map(Reader::over)
    }

    pub fn of_file(file: File, encoding: Option<&'static Encoding>) -> Result<Reader<'a>, Refusal> {
        Opened::file(file, encoding).map(Reader::over)
    }

    /// A reader whose first game is the one that an earlier reader of the file found at `place`.
    /// `afresh` makes one like it, for a file that cannot be entered in the middle.
    pub fn resume<F: Read + Seek + 'a>(
        file: F,
        place: Place,
        afresh: impl FnOnce(F) -> Result<Reader<'a>, Refusal>,
    ) -> Result<Reader<'a>, Refusal> {
        let Place { number, line, offset, access } = place;
        let mut reader = if access == Access::ReadFromStart {
            afresh(file)?
        } else {
            let encoding = (access == Access::SeekInUtf8).then_some(encoding_rs::UTF_8);
            Reader::over(Opened::part_way(file, (offset, line), encoding)?)
        };
        reader.source.skip_to(offset, line);
        Ok(Reader { games_read: number - 1, ..reader })
    }

    fn over(Opened { source, database, is_packed, warning }: Opened<'a>) -> Reader<'a> {
        Reader {
            source,
            database,
            games_read: 0,
            detail: Detail::Whole,
            has_game_per_line: false,
            is_packed,
            has_passed_limit: false,
            warning,
            skipped: None,
            is_finished: false,
        }
    }

    pub fn is_packed(&self) -> bool {
        self.is_packed
    }

    /// Whether the file's own bytes, as far as they have been read, are text in UTF-8.
    pub fn is_utf8(&self) -> bool {
        !self.is_packed && matches!(&self.source.input, Input::Text(text) if text.is_verbatim())
    }

    /// Nothing as long as all that has been read is ASCII.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        if let Input::Text(text) = &self.source.input { text.encoding() } else { None }
    }

    /// What there is to say of the file as a whole, if that has not been said yet.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take().or_else(|| match &mut self.source.input {
            Input::Text(text) => text.take_doubt(),
            Input::Bytes(_) => None,
        })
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
        let access = match &self.source.input {
            _ if self.is_packed => Access::ReadFromStart,
            Input::Text(text) if !text.is_verbatim() => Access::ReadFromStart,
            Input::Text(text) if text.encoding().is_some() => Access::SeekInUtf8,
            _ => Access::Seek,
        };
        Place { number: self.games_read + 1, line, offset: self.source.offset(), access }
    }

    fn found(&self, place: Place, format: Format, record: Result<Record, Fault>) -> Option<Found> {
        Some(Found { place, format, record, remarks: Vec::new() })
    }

    fn next_in_text(&mut self) -> Option<Found> {
        let (start, mut lines, mut judged) = (self.place(), 0, 0);
        while lines < MAX_SKIPPED_LINES && judged < MAX_SKIPPED_BYTES {
            let first = self.source.skip_blanks()?;
            let (place, text) = (self.place(), self.source.ahead(LOOKAHEAD_BYTES));
            let line = split_line(text).0;
            (lines, judged) = (lines + 1, judged + line.len());
            if first == b'[' && starts_with_tag(line) {
                return self.read_pgn(place, Record::default());
            }
            if let idle @ 1.. = odd_indent(line).max(fence_length(line)) {
                self.source.consume_in_line(idle);
            } else if let Some(words) = before_fence(line) {
                let (length, text) = (words.len(), quoted(&text_of(words)));
                self.skipped.get_or_insert((place.line, 0, text)).1 = place.line;
                self.source.consume_in_line(length);
            } else if let Some(start) = ggf::start_of_game(line) {
                self.source.consume_in_line(start);
                return self.read_ggf(place);
            } else if matches!(first, b'#' | b'%') {
                self.take_line();
            } else if position::read(&plain(&text_of(line)), place.line).is_some() {
                return self.read_position(place);
            } else if transcript::is_transcript(&plain(&text_of(line))) {
                return self.read_transcript(place);
            } else if is_prose(text) {
                let text = quoted(&self.take_line());
                self.skipped.get_or_insert((place.line, 0, text)).1 = place.line;
            } else if let Some(found) = self.read_pgn(place, Record::default()) {
                return Some(found);
            }
        }
        self.is_finished = !self.go_on_after_limit();
        let cause = format!(
            "the text between games is past the limit of {MAX_SKIPPED_LINES} lines or {} MiB{}",
            MAX_SKIPPED_BYTES >> 20,
            if self.is_finished { UNREAD } else { "" }
        );
        self.found(start, Format::Pgn, Err(Fault::new(start.line, cause)))
    }

    fn take_line(&mut self) -> String {
        let length = self.source.line_length();
        let text = self.text_ahead(length).into_owned();
        self.source.consume_in_line(length);
        text
    }

    /// Nothing of what is past the limit, as that is refused whatever it holds.
    fn text_ahead(&self, length: usize) -> Cow<'_, str> {
        text_of(if length > MAX_GAME_BYTES { &[] } else { &self.source.window()[..length] })
    }

    /// The start of the next line that is not blank.
    fn coming_line(&mut self) -> String {
        self.source.skip_blanks();
        plain(&text_of(split_line(self.source.ahead(LOOKAHEAD_BYTES)).0)).into_owned()
    }

    fn read_pgn(&mut self, place: Place, start: Record) -> Option<Found> {
        let mut draft = Draft::default();
        (draft.record, draft.detail) = (start, self.detail);
        draft.may_end_with_line = self.has_game_per_line;
        draft.read(&mut self.source);
        if !draft.is_game() && draft.fault.is_none() {
            self.skipped.get_or_insert((place.line, place.line, "a comment".to_owned()));
            return None;
        }
        if draft.is_overgrown() {
            // A tag that comes next is still this game's.
            self.is_finished = !(self.may_go_on() && self.find_another_game());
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

    /// A small file can unpack to any number of games that are past a limit, so one is let off.
    fn may_go_on(&mut self) -> bool {
        !(std::mem::replace(&mut self.has_passed_limit, true) && self.is_packed)
    }

    fn go_on_after_limit(&mut self) -> bool {
        self.source.begin_game();
        self.may_go_on()
            && (starts_with_tag(self.source.ahead(LOOKAHEAD_BYTES)) || self.find_another_game())
    }

    /// Looks for a game after one that is past the limit, but not for ever.
    fn find_another_game(&mut self) -> bool {
        const STARTS: [(&[u8], usize); 4] =
            [(b"\n[Event ", 1), (b"\n\n[", 2), (b"\n\r\n[", 3), (b"(;GM[", 0)];
        const STRIDE: usize = 64 << 10;
        const OVERLAP: usize = 8;
        // Unpacking is slow, and a small file can unpack to no end.
        let reach = if self.is_packed { MAX_GAME_BYTES } else { 16 * MAX_GAME_BYTES };
        for _ in 0..reach / STRIDE {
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
            if self.source.is_past_limit() && !self.go_on_after_limit() {
                fault.cause += UNREAD;
                self.is_finished = true;
            }
            found = self.found(place, found.map_or(Format::Pgn, |it| it.format), Err(fault));
        }
        self.games_read += usize::from(found.is_some());
        found
    }
}
