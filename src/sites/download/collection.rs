//! The file that downloaded games are added to.
//!
//! The file itself says which games it has, so none is added twice. A note in the Boardroom folder
//! only saves asking for them all again, and counts only while the file has the games that it had.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Bookmark, Tally};
use crate::record::{Detail, Format, Reader, Tags};
use crate::rules::Refusal;
use crate::seal::digest;
use crate::store::files::open_file;
use crate::store::writing::write_atomically;
use crate::store::{Archive, Destination, Home, require_name_for_pgn};

#[derive(Default, Serialize, Deserialize)]
struct Note {
    bookmark: Bookmark,
    /// How many games the file had, and the sum of their keys.
    games: (usize, u128),
    /// The last text that was to be added and where, in case a kill cut it short.
    addition: Option<(u64, String)>,
}

pub struct Collection {
    destination: Destination,
    /// Absent until there is a file, so that a failure leaves no empty one.
    archive: Option<Archive>,
    keys: HashSet<u128>,
    waiting: Vec<String>,
    note: Note,
    note_path: Option<PathBuf>,
    has_news: bool,
    _lock: Option<File>,
}

impl Collection {
    /// The `subject` says whose games these are.
    pub fn open(
        destination: Destination,
        subject: &str,
        home: &Home,
    ) -> Result<(Collection, Bookmark), Refusal> {
        let path = destination.path();
        destination.require_unprotected()?;
        require_name_for_pgn(path).map_err(|it| destination.refusal(it))?;
        let folder = home.downloads_folder().filter(|it| std::fs::create_dir_all(it).is_ok());
        let stem = format!("{:032x}", key_of(&full_name(path)));
        let lock = folder.as_ref().and_then(|it| File::create(it.join(&stem)).ok());
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return Err(destination.refusal("another download is adding to it"));
        }
        let note_path = folder.map(|it| it.join(format!("{stem}-{:032x}", key_of(subject))));
        let read = |path| serde_json::from_slice::<Note>(&std::fs::read(path).ok()?).ok();
        let mut note = note_path.as_ref().and_then(read).unwrap_or_default();
        if let Some((offset, text)) = note.addition.take().filter(|_| path.is_file()) {
            complete(path, offset, text.as_bytes())
                .map_err(|it| destination.refusal(Refusal::from_io(it)))?;
        }

        let archive =
            path.exists().then(|| Archive::open(destination.clone(), None)).transpose()?;
        let keys = match archive.as_ref().is_some_and(Archive::keeps_content) {
            true => keys_in(path).map_err(|it| destination.refusal(it))?,
            false => Vec::new(),
        };
        if keys.get(..note.games.0).map(sum_of) != Some(note.games.1) {
            note.bookmark = Bookmark::default();
        }
        note.games = (keys.len(), sum_of(&keys));
        let (bookmark, keys, waiting) =
            (note.bookmark.clone(), HashSet::from_iter(keys), Vec::new());
        let collection = Collection {
            destination,
            archive,
            keys,
            waiting,
            note,
            note_path,
            has_news: false,
            _lock: lock,
        };
        Ok((collection, bookmark))
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Has the game written, unless it is there already. Says whether the text is one game of PGN.
    pub fn take(&mut self, address: &str, pgn: &str) -> bool {
        let mut pgn = format!("{}\n", pgn.trim());
        if tags_of(&pgn).is_some_and(|tags| key_in(&tags).is_none()) {
            let link = format!("]\n[Link \"{}\"]\n", address.replace(['"', '\\', '\n'], ""));
            pgn = pgn.replacen("]\n", &link, 1);
        }
        let Some(key) = tags_of(&pgn).and_then(|tags| key_in(&tags)) else { return false };
        if self.keys.insert(key) {
            let (count, sum) = self.note.games;
            self.note.games = (count + 1, sum.wrapping_add(key));
            self.waiting.push(pgn);
        }
        true
    }

    /// Every game before the bookmark has been given to [`Collection::take`].
    pub fn mark(&mut self, bookmark: Bookmark) {
        (self.note.bookmark, self.has_news) = (bookmark, true);
    }

    pub fn write(&mut self, tally: &mut Tally) -> Result<(), Refusal> {
        tally.total = self.keys.len() - self.waiting.len();
        if !self.waiting.is_empty() {
            let archive = self.archive.take();
            let mut archive =
                archive.map_or_else(|| Archive::open(self.destination.clone(), None), Ok)?;
            let text = self.waiting.join("\n");
            archive.add_durably(&text, |offset, addition| {
                self.note.addition = Some((offset, addition.to_owned()));
                self.keep_note();
            })?;
            tally.added += std::mem::take(&mut self.waiting).len();
            tally.total = self.keys.len();
            (self.archive, self.note.addition, self.has_news) = (Some(archive), None, true);
        }
        if std::mem::take(&mut self.has_news) {
            self.keep_note();
        }
        Ok(())
    }

    /// Without it, the next download only takes longer.
    fn keep_note(&self) {
        if let (Some(path), Ok(text)) = (&self.note_path, serde_json::to_vec(&self.note)) {
            let _ = write_atomically(path, text);
        }
    }
}

/// Adds the rest of `text` if the file ends, from `offset` on, in a part of it.
fn complete(path: &Path, offset: u64, text: &[u8]) -> io::Result<()> {
    let (mut file, mut tail) = (File::options().read(true).append(true).open(path)?, Vec::new());
    file.seek(SeekFrom::Start(offset))?;
    (&file).take(text.len() as u64).read_to_end(&mut tail)?;
    let rest = text.strip_prefix(&tail[..]).filter(|_| !tail.is_empty());
    file.write_all(rest.unwrap_or_default())
}

/// The same however the file is named, and before it is there.
fn full_name(path: &Path) -> String {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
    let folder = path.parent().and_then(|it| it.canonicalize().ok()).unwrap_or_default();
    folder.join(path.file_name().unwrap_or_default()).to_string_lossy().into_owned()
}

fn keys_in(path: &Path) -> Result<Vec<u128>, Refusal> {
    let Ok(mut games) = Reader::of_file(open_file(path)?, None) else { return Ok(Vec::new()) };
    games.detail = Detail::Tags;
    Ok(games.filter_map(|found| key_in(&found.record.ok()?.tags)).collect())
}

/// Nothing unless the text is one whole game, and so safe for more to follow.
fn tags_of(pgn: &str) -> Option<Tags> {
    let mut games = Reader::of_stream(pgn.as_bytes(), Some(encoding_rs::UTF_8)).ok()?;
    games.detail = Detail::Tags;
    let record = games.next().filter(|it| it.format == Format::Pgn)?.record.ok()?;
    (games.next().is_none() && pgn.starts_with('[')).then_some(record.tags)
}

/// A game is known by its address. Chess.com has reordered the parts of those, and numbers
/// daily games apart from live ones.
fn key_in(tags: &Tags) -> Option<u128> {
    let mut addresses = ["Link", "Site"].into_iter().filter_map(|name| tags.get(name));
    let path = addresses.find_map(|it| Some(it.split_once("://")?.1.split_once('/')?.1))?;
    let id = path.rsplit('/').next().filter(|id| !id.is_empty())?;
    Some(key_of(&format!("{id} {}", path.contains("daily/"))))
}

fn key_of(text: &str) -> u128 {
    digest(text.as_bytes()).first_chunk().copied().map_or(0, u128::from_le_bytes)
}

fn sum_of(keys: &[u128]) -> u128 {
    keys.iter().fold(0, |sum, &key| sum.wrapping_add(key))
}
