//! What a save would cost the file that it is written over.

use std::path::{Path, PathBuf};

use super::files::{open_file, sealed_text};
use super::occasion;
use crate::games::table_from_record;
use crate::record::{Format, MAX_GAME_BYTES, Reader, envelope};
use crate::rules::Refusal;
use crate::table::{Options, Table, is_own_format};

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

/// Why a table should not be saved over what a file holds, unless the player insists.
///
/// `is_own` says that the file is as this very game was loaded from it or last saved to it.
pub fn objection(path: &Path, table: &Table, is_own: bool) -> Result<Option<String>, Refusal> {
    if !path.is_file() {
        return Ok(None);
    }
    if let Some(text) = sealed_text(path)? {
        envelope::require_known_format(&text)?;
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
