//! A file of games in any format, as it is read.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use same_file::Handle;
use tempfile::NamedTempFile;

use super::files::{located, open_file, sealed_text};
use super::writing::scratch_file;
use crate::games::{Checked, GameKind, Purpose, assume_game, check};
use crate::paths::expanded;
use crate::record::wthor::{Names, PLAYERS_FILE, TOURNAMENTS_FILE};
use crate::record::{Detail, Found, Place, Reader};
use crate::rules::{Refusal, refuse};
use crate::table::Origin;
use crate::text::{counted, printable};

/// The name that stands for standard input.
const STANDARD_INPUT: &str = "-";

#[derive(Clone)]
pub struct GameFile {
    path: PathBuf,
    /// What a pipe held, so that it can be read more than once.
    copy: Option<Arc<NamedTempFile>>,
    /// The game of any record that names none of ours.
    assumed: Option<&'static GameKind>,
    /// Guessed unless it is given.
    pub encoding: Option<&'static Encoding>,
}

/// The games of a file as they come, with what the file as a whole gives cause to say.
pub struct Games {
    reader: Reader<'static>,
    assumed: Option<&'static GameKind>,
    warning: Option<String>,
}

/// One game of a file, checked.
pub struct Fetched {
    pub game: Checked,
    pub origin: Option<Origin>,
    pub warnings: Vec<String>,
}

impl GameFile {
    /// As named on the command line, where `-` is standard input.
    pub fn new(path: &Path) -> GameFile {
        let path = if path == STANDARD_INPUT { path.to_owned() } else { located(path) };
        GameFile { path, copy: None, assumed: None, encoding: None }
    }

    /// As named in the middle of things, when waiting on a pipe or a device could be for ever.
    pub fn on_disk(path: &Path) -> Result<GameFile, Refusal> {
        let file = GameFile::new(&expanded(path));
        if file.is_stream() {
            refuse!("cannot open {}: it is not an ordinary file", path.display());
        }
        Ok(file)
    }

    pub fn assuming(self, assumed: Option<&'static GameKind>) -> GameFile {
        GameFile { assumed, ..self }
    }

    pub fn encoded_in(self, encoding: Option<&'static Encoding>) -> GameFile {
        GameFile { encoding, ..self }
    }

    /// The file on disk that is read, by whatever name or redirection.
    pub(super) fn handle(&self) -> Option<Handle> {
        match self.is_standard_input() {
            true => Handle::stdin().ok(),
            false => self.canonical().and_then(|path| Handle::from_path(path).ok()),
        }
    }

    /// Its one true name, unless it is a stream.
    pub fn canonical(&self) -> Option<PathBuf> {
        self.path.canonicalize().ok().filter(|it| it.is_file() && !self.is_standard_input())
    }

    pub fn path(&self) -> &Path {
        self.copy.as_ref().map_or(&self.path, |copy| copy.path())
    }

    /// All that decides which games it gives, besides its content.
    pub(super) fn reading(&self) -> String {
        let (game, encoding) =
            (self.assumed.map(|it| it.rulebook.name), self.encoding.map(Encoding::name));
        format!("{:?}", (self.canonical(), game, encoding))
    }

    /// Another file, read in the same way.
    pub fn sibling(&self, path: &Path) -> GameFile {
        GameFile { path: path.to_owned(), copy: None, ..*self }
    }

    pub fn is_standard_input(&self) -> bool {
        self.path == Path::new(STANDARD_INPUT)
    }

    fn is_stream(&self) -> bool {
        let is_special = self.path.exists() && !self.path.is_file() && !self.path.is_dir();
        self.copy.is_none() && (self.is_standard_input() || is_special)
    }

    pub fn is_sealed(&self) -> bool {
        !self.is_stream() && self.path().is_file() && !matches!(sealed_text(self.path()), Ok(None))
    }

    /// The text of the sealed game that it holds, if it holds one.
    pub fn sealed_text(&self) -> Result<Option<Vec<u8>>, Refusal> {
        let text = if self.is_stream() { Ok(None) } else { sealed_text(self.path()) };
        match text.map_err(|it| self.refusal(it))? {
            Some(_) if self.copy.is_some() => {
                Err(self.refusal("a sealed game cannot come through a pipe"))
            }
            text => Ok(text),
        }
    }

    /// A file of the same name that holds this text instead.
    pub fn holding(self, text: &str) -> Result<GameFile, Refusal> {
        let write = |mut copy: NamedTempFile| copy.write_all(text.as_bytes()).map(|()| copy);
        let copy = scratch_file(&std::env::temp_dir())
            .and_then(write)
            .map_err(|it| self.refusal(Refusal::from_io(it)))?;
        Ok(GameFile { copy: Some(Arc::new(copy)), encoding: None, ..self })
    }

    /// The same games, in a form that can be read again and again.
    pub fn kept(mut self) -> Result<GameFile, Refusal> {
        if self.is_stream() {
            let mut copy = scratch_file(&std::env::temp_dir())
                .map_err(|error| self.refusal(Refusal::from_io(error)))?;
            // Reading it as games, rather than copying it blindly, keeps the limits in force.
            let input = self.input().map_err(|fault| self.refusal(fault))?;
            let mut tee = Tee { input, copy: &mut copy, failure: None };
            let read = Reader::of_stream(&mut tee, self.encoding).map(|mut reader| {
                reader.detail = Detail::Tags;
                reader.for_each(drop);
            });
            let cannot_keep =
                |error| Refusal::from_io(error).within("no temporary copy can be kept");
            tee.failure.map(cannot_keep).map_or(read, Err).map_err(|fault| self.refusal(fault))?;
            self.copy = Some(Arc::new(copy));
        }
        Ok(self)
    }

    fn input(&self) -> Result<Box<dyn Read>, Refusal> {
        Ok(if self.is_standard_input() && self.copy.is_none() {
            Box::new(io::stdin())
        } else {
            Box::new(open_file(self.path())?)
        })
    }

    pub fn games(&self) -> Result<Games, Refusal> {
        let reader = match self.is_stream() {
            true => self.input().and_then(|input| Reader::of_stream(input, self.encoding)),
            false => open_file(self.path()).and_then(|file| Reader::of_file(file, self.encoding)),
        };
        Ok(self.games_of(reader.map_err(|fault| self.refusal(fault))?))
    }

    /// Game `number`, counted from 1, and the warnings that go with it.
    pub fn game(&self, number: usize, purpose: Purpose) -> Result<Fetched, Refusal> {
        let mut games = self.games()?.in_detail(Detail::Tags);
        let passed = games.by_ref().take(number.saturating_sub(1)).count();
        games.reader.take_skipped();
        games.reader.detail = Detail::Whole;
        let found = games.reader.next();
        let warnings = games.take_warnings();
        let Some(found) = found else {
            return Err(match passed {
                0 => self.holds_no_game(&warnings),
                _ => self.refusal(format_args!("it holds only {}", counted(passed, "game"))),
            });
        };
        self.checked(found, purpose, warnings)
    }

    fn checked(
        &self,
        mut found: Found,
        purpose: Purpose,
        mut warnings: Vec<String>,
    ) -> Result<Fetched, Refusal> {
        let origin =
            found.record.as_ref().ok().map(|record| Origin::of(found.place.number, record));
        assume(self.assumed, &mut found);
        let game = check(found, purpose).map_err(|fault| self.refusal(fault))?;
        warnings.extend(game.warnings.iter().map(ToString::to_string));
        // Saved in its place, such a game would no longer have its moves for anyone to mend.
        let origin = origin.filter(|_| !game.is_cut);
        Ok(Fetched {
            game,
            origin,
            warnings: warnings.into_iter().map(|it| format!("{self}: {it}")).collect(),
        })
    }

    /// The game that an earlier reading found at `place`, without reading those before it.
    pub fn game_at(&self, place: Place) -> Result<Fetched, Refusal> {
        let afresh = |file| Reader::of_file(file, self.encoding);
        let reader = open_file(self.path()).and_then(|file| Reader::resume(file, place, afresh));
        let mut games = self.games_of(reader.map_err(|fault| self.refusal(fault))?);
        match games.reader.next().filter(|found| found.place == place) {
            Some(found) => self.checked(found, Purpose::Show, Vec::new()),
            None => Err(self.refusal("it has changed since it was opened")),
        }
    }

    /// No for a pipe, which cannot be read again to find out.
    pub fn holds_several(&self) -> bool {
        !self.is_stream()
            && !self.is_sealed()
            && self.games().is_ok_and(|it| it.in_detail(Detail::Tags).nth(1).is_some())
    }

    pub fn holds_no_game(&self, warnings: &[String]) -> Refusal {
        let reasons = warnings.iter().map(|warning| format!("; {warning}"));
        self.refusal(format_args!("it holds no game{}", String::from_iter(reasons)))
    }

    pub fn refusal(&self, cause: impl std::fmt::Display) -> Refusal {
        Refusal::new(format_args!("cannot open {self}: {cause}"))
    }

    fn games_of(&self, mut reader: Reader<'static>) -> Games {
        let warning = reader.names().and_then(|names| {
            *names = Names::new(&self.neighbour(PLAYERS_FILE), &self.neighbour(TOURNAMENTS_FILE), self.encoding);
            (!names.is_complete()).then(|| {
                format!("without {PLAYERS_FILE} and {TOURNAMENTS_FILE} in its folder, numbers stand for names")
            })
        });
        Games { reader, assumed: self.assumed, warning }
    }

    /// What a file in the same folder holds, whatever the case of its name.
    fn neighbour(&self, name: &str) -> Vec<u8> {
        /// Numbers of two bytes reach no further into a list of names.
        const MOST_BYTES: u64 = 2 << 20;
        let folder =
            self.path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        let found =
            entries.find(|it| it.file_name().eq_ignore_ascii_case(name) && it.path().is_file());
        let mut bytes = Vec::new();
        // A list that cannot be read gets the same warning as one that is missing.
        let _ = found.map(|it| File::open(it.path())?.take(MOST_BYTES).read_to_end(&mut bytes));
        bytes
    }
}

impl std::fmt::Display for GameFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.is_standard_input() {
            true => f.write_str("standard input"),
            false => f.write_str(&printable(&self.path.to_string_lossy())),
        }
    }
}

impl Games {
    pub fn in_detail(mut self, detail: Detail) -> Games {
        self.reader.detail = detail;
        self
    }

    /// For a list of openings, whose lines may have neither numbers nor results.
    pub fn one_to_a_line(mut self) -> Games {
        self.reader.has_game_per_line = true;
        self
    }

    pub fn is_packed(&self) -> bool {
        self.reader.is_packed()
    }

    pub fn bytes_read(&self) -> u64 {
        self.reader.bytes_read()
    }

    /// What there is to say, apart from any one game, since this was last called.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let skipped = self.reader.take_skipped().map(|fault| fault.to_string());
        self.warning.take().into_iter().chain(self.reader.take_warning()).chain(skipped).collect()
    }
}

impl Iterator for Games {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        let mut found = self.reader.next()?;
        assume(self.assumed, &mut found);
        Some(found)
    }
}

fn assume(game: Option<&'static GameKind>, found: &mut Found) {
    if let (Some(kind), Ok(record)) = (game, &mut found.record) {
        assume_game(kind, &mut record.tags);
    }
}

/// Writes whatever is read through it. Its input seems to end if that fails.
struct Tee<R, W> {
    input: R,
    copy: W,
    failure: Option<io::Error>,
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.failure = self.failure.take().or_else(|| self.copy.write_all(&buffer[..count]).err());
        Ok(if self.failure.is_some() { 0 } else { count })
    }
}
