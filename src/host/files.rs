//! Reading and writing the files of games.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::occasion;
use crate::games::table_from_record;
use crate::record::pgn;
use crate::rules::{Refusal, refuse};
use crate::table::{Options, Table, is_own_format};
use crate::text::counted;

/// Opens game `number` of a file, counted from 1.
pub fn open_game(path: &Path, number: usize, options: &Options) -> Result<Table, Refusal> {
    let read = || {
        let mut games = pgn::Reader::new(open_file(path)?);
        let skipped = games.by_ref().take(number.saturating_sub(1)).count();
        let record = match games.next() {
            Some(record) => record.map_err(Refusal::new)?,
            None if skipped == 0 => refuse!("it holds no game"),
            None => refuse!("it holds only {}", counted(skipped, "game")),
        };
        table_from_record(record, options, &occasion())
    };
    read().map_err(|fault| fault.within(format_args!("cannot open {}", path.display())))
}

fn open_file(path: &Path) -> Result<File, Refusal> {
    if path.is_dir() {
        refuse!("it is a folder");
    }
    File::open(path).map_err(Refusal::from_io)
}

/// Why a table should not be saved over what a file holds, unless the player insists.
///
/// `is_own` says that the file is where this very game was loaded from or last saved.
pub fn objection(path: &Path, table: &Table, is_own: bool) -> Result<Option<String>, Refusal> {
    if !path.is_file() {
        return Ok(None);
    }
    let mut games = pgn::Reader::new(open_file(path)?);
    let Some(first) = games.next() else { return Ok(None) };
    if let Ok(record) = &first {
        is_own_format(&record.tags)?;
    }
    if games.next().is_some() {
        return Ok(Some("several games".to_owned()));
    }
    let held =
        first.ok().and_then(|it| table_from_record(it, &Options::default(), &occasion()).ok());
    let loss = match held {
        None => "something that is not a game",
        Some(held) if !is_own && !table.has_moves_of(&held) => "another game",
        Some(held) if !table.has_notes_of(&held) => "annotations that would be lost",
        Some(_) => return Ok(None),
    };
    Ok(Some(loss.to_owned()))
}

/// Replaces a file whole or not at all.
pub fn write_atomically(path: &Path, text: &str) -> Result<(), Refusal> {
    // Replacing a link, a device or a protected file would succeed, and is never what is meant.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    match target.metadata() {
        Ok(found) if found.is_dir() => refuse!("it is a folder"),
        Ok(found) if !found.is_file() => refuse!("it is not an ordinary file"),
        Ok(found) if found.permissions().readonly() => refuse!("it is read-only"),
        _ => {}
    }
    let write = || {
        let mut file = AtomicWriteFile::open(&target)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().map_err(Refusal::from_io)
}

/// A typed path, with a leading `~` read as a shell would.
pub fn expanded(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
