//! What a save would cost the file that it is written over.

use std::path::{Path, PathBuf};

use super::files::{open_file, sealed_text};
use super::occasion;
use crate::games::{Purpose, check};
use crate::record::save_format::is_own_format;
use crate::record::{Format, MAX_GAME_BYTES, Reader};
use crate::rules::Refusal;
use crate::seal;
use crate::table::{Options, Table};

/// A file as it stands now, which no longer matches once anything has changed it.
#[derive(PartialEq, Eq)]
pub struct Stamp(PathBuf, [u8; 32]);

impl Stamp {
    /// Nothing for what is too large to be one game, or is no ordinary file.
    pub fn of(path: &Path) -> Option<Stamp> {
        path.metadata()
            .ok()
            .filter(|file| file.is_file() && file.len() <= MAX_GAME_BYTES as u64)?;
        Some(Stamp(path.canonicalize().ok()?, seal::digest(&std::fs::read(path).ok()?)))
    }
}

/// What saving a table in this `format` would cost the file, if anything.
///
/// `is_own` says that the file is as this very game was last saved to it or loaded from it, and
/// holds no moves of anyone else's.
pub fn loss(
    path: &Path,
    table: &Table,
    format: Format,
    is_own: bool,
) -> Result<Option<String>, Refusal> {
    if let Some(text) = sealed_text(path)? {
        let has_words = seal::read(&text).is_ok_and(|it| !seal::is_alone_in(&it, &text));
        let loss = if is_own {
            has_words.then_some("words around its sealed game")
        } else {
            Some("a sealed game")
        };
        return Ok(loss.map(str::to_owned));
    }
    let not_a_game = || Ok(Some("something that is not a game".to_owned()));
    let Ok(mut games) = Reader::of_file(open_file(path)?, None) else { return not_a_game() };
    let Some(first) = games.next() else { return not_a_game() };
    if let Ok(record) = &first.record {
        is_own_format(&record.tags)?;
    }
    if games.next().is_some() {
        return Ok(Some("several games, all of which would be lost, since this one cannot be put in its place among them".to_owned()));
    }
    if first.format != format {
        return Ok(Some(first.format.to_string()));
    }
    if games.take_skipped().is_some() {
        return Ok(Some("text that would be lost".to_owned()));
    }
    if games.is_packed() {
        return Ok(Some("compressed data".to_owned()));
    }
    let checked = check(first, Purpose::Check).ok();
    let held = checked.and_then(|it| Table::from_game(it, &Options::default(), &occasion()).ok());
    let loss = match held {
        None => "something that is not a game, or a game that cannot be read whole",
        // Whether two games share their moves would tell of hidden ones.
        Some(_) if table.is_secret() => "another game",
        Some(held) if !is_own && !table.continues(&held, false) => "another game",
        Some(held) if !is_own && !table.continues(&held, true) => "annotations that would be lost",
        Some(_) => return Ok(None),
    };
    Ok(Some(loss.to_owned()))
}
