//! Reading and writing the files of games.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::vault::Vault;
use super::{GameFile, occasion};
use crate::games::table_from_record;
use crate::record::{Format, MAX_GAME_BYTES, Reader, envelope};
use crate::rules::{Refusal, refuse};
use crate::table::{Options, Table, is_own_format};

/// The extension of a sealed game.
pub const SEALED: &str = "ksg";

/// Opens game `number` of a file, counted from 1, as far as it opens without a password.
pub fn open_game(path: &Path, number: usize, options: &Options) -> Result<(Vault, Table), Refusal> {
    GameFile::new(path).table(number, options).map(|(vault, table, _)| (vault, table))
}

/// The file's text if it holds a sealed game. A letter's greeting is allowed for, but not a book.
pub fn sealed_text(path: &Path) -> Result<Option<Vec<u8>>, Refusal> {
    const GREETING_BYTES: u64 = 256 << 10;
    if !path.is_file() {
        return Ok(None);
    }
    let (mut file, mut text) = (open_file(path)?, Vec::new());
    (&mut file).take(GREETING_BYTES).read_to_end(&mut text).map_err(Refusal::from_io)?;
    if !envelope::is_armoured(&text) {
        return Ok(None);
    }
    file.take(MAX_GAME_BYTES as u64).read_to_end(&mut text).map_err(Refusal::from_io)?;
    if text.len() > MAX_GAME_BYTES {
        refuse!("it is past the limit of {} MiB", MAX_GAME_BYTES >> 20);
    }
    Ok(Some(text))
}

/// `Don.ksg` for `Don`, unless there is a file of that very name.
pub fn sealed_name(path: &Path) -> PathBuf {
    let is_bare = path.extension().is_none() && !path.is_file();
    if is_bare { path.with_extension(SEALED) } else { path.to_owned() }
}

/// Where a sealed game goes that was to be saved as `path`.
pub fn sealed_in_place_of(path: &Path) -> PathBuf {
    match path.extension() {
        Some(extension) if extension == SEALED || extension == "pgn" => path.with_extension(SEALED),
        _ => path.with_added_extension(SEALED),
    }
}

/// A file as it stands now, which no longer matches once anything has changed it.
#[derive(PartialEq, Eq)]
pub struct Stamp(PathBuf, [u8; 32]);

impl Stamp {
    /// Nothing for what is too large to be one game, or is no ordinary file.
    pub fn of(path: &Path) -> Option<Stamp> {
        path.metadata()
            .ok()
            .filter(|file| file.is_file() && file.len() <= MAX_GAME_BYTES as u64)?;
        Some(Stamp(path.canonicalize().ok()?, envelope::digest(&std::fs::read(path).ok()?)))
    }
}

/// The file that a name means: itself or, failing that, the sealed game that was saved in its place.
pub fn located(path: &Path) -> PathBuf {
    let sealed = sealed_in_place_of(path);
    if !path.is_file() && sealed.is_file() { sealed } else { path.to_owned() }
}

pub fn open_file(path: &Path) -> Result<File, Refusal> {
    if path.is_dir() {
        refuse!("it is a folder");
    }
    File::open(path).map_err(Refusal::from_io)
}

/// Why a table should not be saved over what a file holds, unless the player insists.
///
/// `is_own` says that the file is as this very game was loaded from it or last saved to it.
pub fn objection(path: &Path, table: &Table, is_own: bool) -> Result<Option<String>, Refusal> {
    if !path.is_file() {
        return Ok(None);
    }
    if let Some(text) = sealed_text(path)? {
        envelope::read(&text)?;
        return Ok((!is_own).then(|| "a sealed game".to_owned()));
    }
    let not_a_game = || Ok(Some("something that is not a game".to_owned()));
    let Ok(mut games) = Reader::new(open_file(path)?) else { return not_a_game() };
    let Some(first) = games.next() else {
        return if path.metadata().is_ok_and(|it| it.len() == 0) { Ok(None) } else { not_a_game() };
    };
    if let Ok(record) = &first.record {
        is_own_format(&record.tags)?;
    }
    if games.next().is_some() {
        return Ok(Some("several games".to_owned()));
    }
    if first.format != Format::Pgn {
        return Ok(Some(first.format.to_string()));
    }
    if games.take_skipped().is_some() {
        return Ok(Some("text that would be lost".to_owned()));
    }
    let held = first
        .record
        .ok()
        .and_then(|it| table_from_record(it, &Options::default(), &occasion()).ok());
    let loss = match held {
        None => "something that is not a game",
        // Whether two games share their moves would tell of hidden ones.
        Some(_) if table.is_secret() => "another game",
        Some(held) if !is_own && !table.continues(&held) => "another game",
        Some(held) if !table.has_notes_of(&held) => "annotations that would be lost",
        Some(_) => return Ok(None),
    };
    Ok(Some(loss.to_owned()))
}

/// Replaces a file whole or not at all.
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Refusal> {
    let mut file = replacement_for(path)?;
    file.write_all(content.as_ref()).and_then(|()| file.commit()).map_err(Refusal::from_io)
}

/// A file that takes the place of `path` once it is committed.
pub fn replacement_for(path: &Path) -> Result<AtomicWriteFile, Refusal> {
    // Replacing a link, a device or a protected file would succeed, and is never what is meant.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    match target.metadata() {
        Ok(found) if found.is_dir() => refuse!("it is a folder"),
        Ok(found) if !found.is_file() => refuse!("it is not an ordinary file"),
        Ok(found) if found.permissions().readonly() => refuse!("it is read-only"),
        _ => {}
    }
    AtomicWriteFile::open(&target).map_err(Refusal::from_io)
}

/// A typed path, with a leading `~` read as a shell would.
pub fn expanded(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
