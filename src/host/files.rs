//! Finding the file that a name means, and telling whether it is sealed.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::record::{MAX_GAME_BYTES, envelope};
use crate::rules::{Refusal, refuse};

/// The extension of a sealed game.
pub const SEALED: &str = "ksg";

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

/// The file that a name means: itself or, failing that, the sealed game that was saved in its place,
/// or else the PGN of that name.
pub fn located(path: &Path) -> PathBuf {
    let candidates = [path.to_owned(), sealed_in_place_of(path), path.with_added_extension("pgn")];
    candidates.into_iter().find(|it| it.is_file()).unwrap_or_else(|| path.to_owned())
}

pub fn open_file(path: &Path) -> Result<File, Refusal> {
    if path.is_dir() {
        refuse!("it is a folder");
    }
    File::open(path).map_err(Refusal::from_io)
}

/// A typed path, with a leading `~` read as a shell would.
pub fn expanded(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
