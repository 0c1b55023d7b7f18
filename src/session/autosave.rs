use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::vault::Vault;
use crate::rules::Refusal;
use crate::store::files::SEALED;
use crate::store::writing::write_atomically;
use crate::store::{Home, WriteError};
use crate::table::Table;

/// When a change is saved. A screen draws it first, so that no key waits for the disk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Saving {
    AtOnce,
    AfterFrame,
    /// After the frame, or before the next change if that comes first.
    Due,
}

/// Keeps one game in a file that nothing else writes to.
pub struct Autosave {
    home: Home,
    /// Chosen at the first write.
    path: Option<PathBuf>,
    /// The fingerprint of the game as last saved or as it was opened. While it stands so, nothing is written.
    saved: String,
    /// The automatic save that this game was continued from, and what it held then.
    predecessor: Option<(PathBuf, Vec<u8>)>,
    /// The date of the latest save that is known of. Absent until the first write.
    latest: Option<SystemTime>,
    is_failing: bool,
    /// Its file holds edits that can still go back into the file that they are of.
    has_edits: bool,
}

impl Autosave {
    pub fn new(home: Home, saved: String, table: &Table) -> Autosave {
        Autosave {
            home,
            path: None,
            saved,
            predecessor: None,
            latest: None,
            is_failing: false,
            has_edits: holds_edits(table),
        }
    }

    /// Takes the game as it now stands for saved, unless an earlier state of it is not.
    pub fn pass_over(&mut self, fingerprint: String) {
        if !self.is_failing {
            self.saved = fingerprint;
        }
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.path.as_ref().or(self.predecessor.as_ref().map(|(path, _)| path))
    }

    /// Has this game take the place of an earlier automatic save, so that it is listed once.
    pub fn continue_from(&mut self, path: PathBuf) {
        self.predecessor = std::fs::read(&path).ok().map(|content| (path, content));
    }

    /// Whether a file of its own holds the game as it stands.
    pub fn has_game(&self) -> bool {
        self.path().is_some() && !self.is_failing
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Saves the game if it has changed. Only the first of a run of failures is reported.
    pub fn update(&mut self, table: &Table, vault: &mut Vault) -> Result<(), Refusal> {
        let fingerprint = vault.fingerprint(table);
        if fingerprint == self.saved || !table.has_play() || vault.is_by_post() {
            return Ok(());
        }
        // A game that is played on from an edited record is another game, and the edits keep their file.

        if std::mem::replace(&mut self.has_edits, holds_edits(table)) && table.origins().is_empty()
        {
            self.begin_another();
        }
        let result = if table.is_secret() { vault.text(table) } else { Ok(table.to_autosave()) };
        let extension = if table.is_secret() { SEALED } else { "pgn" };
        let result = result.and_then(|text| self.write(table, &text, extension));
        let was_failing = std::mem::replace(&mut self.is_failing, result.is_err());
        if result.is_ok() {
            self.saved = fingerprint;
            self.retire_predecessor();
        }
        if was_failing { Ok(()) } else { result }
    }

    /// Writes PGN that someone else has made of the game, and reports every failure.
    pub fn keep(&mut self, table: &Table, text: &str) -> Result<(), Refusal> {
        let result = self.write(table, text, "pgn");
        self.is_failing = result.is_err();
        result.map(|()| self.retire_predecessor())
    }

    /// What is saved from now on goes to a new file.
    pub fn begin_another(&mut self) {
        (self.path, self.predecessor) = (None, None);
    }

    fn write(&mut self, table: &Table, text: &str, extension: &str) -> Result<(), Refusal> {
        let folder = self.home.games_folder()?;
        let newest = || self.home.saved_games().first().and_then(|path| date_of(path));
        let latest = self.latest.or_else(newest).unwrap_or(SystemTime::UNIX_EPOCH);
        if let Some(sealed) =
            self.path.take_if(|path| path.extension().is_some_and(|it| it != extension))
        {
            self.continue_from(sealed);
        }
        let path = self.path.get_or_insert_with(|| {
            // The random part keeps apart two copies that start in the same second.
            let time = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S");
            folder.join(format!(
                "{time}-{}-{:08x}.{extension}",
                table.rulebook().name,
                rand::random::<u32>()
            ))
        });
        std::fs::create_dir_all(&folder)
            .map_err(WriteError::Io)
            .and_then(|()| write_atomically(path, text))
            .map_err(|fault| Refusal::from(fault).within(folder.display()))?;
        self.latest = date_after(path, latest);
        Ok(())
    }

    /// If another running copy has written to it since, it is that copy's game and stays.
    fn retire_predecessor(&mut self) {
        if let Some((path, content)) = self.predecessor.take()
            && std::fs::read(&path).is_ok_and(|now| now == content)
        {
            // Failing leaves the game listed twice, which loses nothing.
            let _ = std::fs::remove_file(path);
        }
    }
}

fn holds_edits(table: &Table) -> bool {
    table.has_edits() && !table.origins().is_empty()
}

fn date_of(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// Saves are ordered by date, so a clock that has gone back must not date one before an earlier one.
fn date_after(path: &Path, earlier: SystemTime) -> Option<SystemTime> {
    /// The finest date that most file systems keep.
    const TICK: Duration = Duration::from_micros(1);
    if date_of(path)? <= earlier {
        File::options()
            .write(true)
            .open(path)
            .ok()?
            .set_modified(earlier.checked_add(TICK)?)
            .ok()?;
    }
    date_of(path)
}
