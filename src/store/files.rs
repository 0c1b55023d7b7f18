//! Finding the file that a name means, and telling whether it is sealed.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::paths::has_extension;
use crate::record::MAX_GAME_BYTES;
use crate::rules::{Refusal, refuse};
use crate::seal;

/// The extension of a sealed game.
pub const SEALED: &str = "ksg";

/// The file's text if it holds a sealed game. Under another name, a letter's greeting is allowed
/// for, but not a book.
pub fn sealed_text(path: &Path) -> Result<Option<Vec<u8>>, Refusal> {
    const GREETING_BYTES: u64 = 256 << 10;
    if !path.is_file() {
        return Ok(None);
    }
    let is_named_so = has_extension(path, SEALED);
    let is_too_long = path.metadata().is_ok_and(|file| file.len() > MAX_GAME_BYTES as u64);
    let (mut file, mut text) = (open_file(path)?.take(MAX_GAME_BYTES as u64), Vec::new());
    if !(is_named_so && is_too_long) {
        let reach = if is_named_so { u64::MAX } else { GREETING_BYTES };
        (&mut file).take(reach).read_to_end(&mut text).map_err(Refusal::from_io)?;
        if !seal::has_marker(&text) {
            return Ok(None);
        }
        file.read_to_end(&mut text).map_err(Refusal::from_io)?;
        if !seal::is_armoured(&text) {
            return Ok(None);
        }
    }
    if is_too_long {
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

/// Refuses to write PGN under a name that promises another format.
pub fn require_name_for_pgn(path: &Path) -> Result<(), Refusal> {
    require_name_for(path, "PGN", "pgn")
}

/// The same for any format, whose names usually end in `usual`.
pub fn require_name_for(path: &Path, format: &str, usual: &str) -> Result<(), Refusal> {
    const TELLING: &str = "pgn ggf wtb ksg fen epd obf sgf json gz zst bz2 xz zip";
    match TELLING.split(' ').find(|&it| it != usual && has_extension(path, it)) {
        Some(extension) => {
            refuse!("it would hold {format}, which .{extension} does not; end it in .{usual}")
        }
        None => Ok(()),
    }
}

/// A name for a file that stands for this one in some other folder.
pub fn name_for(path: &Path) -> std::io::Result<String> {
    let key = seal::digest(path.canonicalize()?.as_os_str().as_encoded_bytes());
    Ok(format!("{:032x}", u128::from_le_bytes(std::array::from_fn(|at| key[at]))))
}
