//! The file that a match or a download adds its games to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::files::{open_file, require_name_for_pgn};
use super::writing::exclusively;
use super::{Destination, GameFile};
use crate::games::{Purpose, check};
use crate::record::{Detail, Format, MAX_GAME_BYTES, Reader};
use crate::rules::Refusal;

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// A PGN file that games are added to. What it held before stays.
pub struct Archive {
    destination: Destination,
    /// Absent until the first game has taken the place of something that is not PGN.
    file: Option<File>,
}

impl Archive {
    pub fn open(destination: Destination, openings: Option<&GameFile>) -> Result<Archive, Refusal> {
        let destination = openings.into_iter().fold(destination, Destination::apart_from);
        let mut obstacle = None;
        destination.require(|path| {
            obstacle = obstacle_in(path)?;
            Ok(obstacle.clone())
        })?;
        require_name_for_pgn(destination.path()).map_err(|it| destination.refusal(it))?;
        let file = obstacle.is_none().then(|| appending_to(&destination)).transpose()?;
        Ok(Archive { destination, file })
    }

    /// Removes a last game that a kill has cut short, if it starts as the writer's own do.
    pub fn drop_torn_game(path: &Path, start: &str) -> io::Result<()> {
        let (mut file, mut tail) = (File::options().read(true).write(true).open(path)?, Vec::new());
        let offset = file.metadata()?.len().saturating_sub(MAX_GAME_BYTES as u64);
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_to_end(&mut tail))?;
        let at = memchr::memmem::rfind(&tail, b"\n\n[").map_or(0, |at| at + 2);
        let game = String::from_utf8_lossy(&tail[at..]);
        let is_whole = game.split_whitespace().next_back().is_some_and(|it| RESULTS.contains(&it));
        if !is_whole && (game.starts_with(start) || start.starts_with(&*game)) {
            file.set_len(offset + at.saturating_sub(1) as u64)?;
        }
        Ok(())
    }

    /// Adds the whole game or none of it.
    pub fn add(&mut self, pgn: &str) -> Result<(), Refusal> {
        let Some(file) = &mut self.file else {
            self.destination.write(|_| Ok(None), pgn.as_bytes())?;
            self.file = Some(appending_to(&self.destination)?);
            return Ok(());
        };
        let failure = |error| self.destination.refusal(Refusal::from_io(error));
        let length = file.metadata().map_err(failure)?.len();
        let text = following(length, pgn);
        file.write_all(text.as_bytes()).map_err(|error| {
            // Windows does not let a handle that appends shorten the file.
            let whole = File::options().write(true).open(self.destination.path());
            let _ = whole.and_then(|file| file.set_len(length));
            failure(error)
        })
    }

    /// Whether what the file holds will stay.
    pub fn keeps_content(&self) -> bool {
        self.file.is_some()
    }

    /// As [`Archive::add`], to the file that has the name by now, and onto the disk.
    /// `announce` is first told where in the file which text is to go.
    pub fn add_durably(
        &mut self,
        pgn: &str,
        announce: impl FnOnce(u64, &str),
    ) -> Result<(), Refusal> {
        if !self.keeps_content() {
            return self.add(pgn);
        }
        let destination = self.destination.clone();
        let failure = |error| destination.refusal(Refusal::from_io(error));
        exclusively(destination.path(), || {
            let file = self.file.insert(appending_to(&destination)?);
            let length = file.metadata().map_err(failure)?.len();
            announce(length, &following(length, pgn));
            self.add(pgn)?;
            self.file.iter().try_for_each(File::sync_data).map_err(failure)
        })
    }
}

fn following(length: u64, pgn: &str) -> String {
    if length == 0 { pgn.to_owned() } else { format!("\n{pgn}") }
}

fn appending_to(destination: &Destination) -> Result<File, Refusal> {
    let file = File::options().append(true).create(true).open(destination.path());
    file.map_err(|error| destination.refusal(Refusal::from_io(error)))
}

/// What the file holds, unless that is PGN in UTF-8 which more can follow.
fn obstacle_in(path: &Path) -> Result<Option<String>, Refusal> {
    let obstacle =
        |what: &str| Ok(Some(format!("{what}, and games are added only to PGN in UTF-8")));
    let Ok(mut games) = Reader::of_file(open_file(path)?, None) else {
        return obstacle("no games");
    };
    games.detail = Detail::Tags;
    let (mut has_text, mut has_game, mut is_cut_short) = (false, false, false);
    for found in games.by_ref() {
        if found.format != Format::Pgn {
            return obstacle(&found.format.to_string());
        }
        (has_text, is_cut_short) = (true, found.record.is_err());
        has_game = has_game
            || found.record.as_ref().is_ok_and(|it| !it.tags.is_empty())
            || check(found, Purpose::Check).is_ok();
    }
    match has_text || games.take_skipped().is_some() {
        _ if !games.is_utf8() => obstacle("compressed data or another encoding"),
        true if !has_game => obstacle("no games"),
        _ if is_cut_short => obstacle("a last game that cannot be read"),
        _ => Ok(None),
    }
}
