//! An index of the positions in files of games. It is made on a thread, and can be asked as it grows.

mod cache;
mod query;
mod segment;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

use tempfile::NamedTempFile;

pub use self::query::Query;
use self::query::{Visit, epilogue};
use self::segment::Draft;
pub use self::segment::Segment;
use super::checking::check_each;
use super::writing::scratch_file;
use super::{GameFile, Home, Summary};
use crate::engine::Notify;
use crate::games::{GameKind, Purpose, check};
use crate::paths::has_extension;
use crate::record::{Detail, Found, ReadError};
use crate::rules::{MoveCode, Refusal, Side, hash_words, refuse};
use crate::text::counted;

const MAX_WARNINGS: usize = 5;
const EXTENSIONS: [&str; 7] = ["pgn", "ggf", "wtb", "zst", "gz", "bz2", "zip"];

pub struct Index {
    shared: Arc<Shared>,
    builder: Option<JoinHandle<()>>,
}

struct Shared {
    files: Vec<GameFile>,
    stamp: cache::Stamp,
    store: Mutex<File>,
    indexing: Mutex<Indexing>,
    listener: Mutex<Option<Notify>>,
    is_unwanted: AtomicBool,
}

/// How far an index has got.
#[derive(Clone, Default)]
pub struct Indexing {
    pub segments: Vec<Arc<Segment>>,
    /// From 0 to 1. A compressed file counts only once it is done.
    pub share: f64,
    pub is_complete: bool,
    pub warnings: Vec<String>,
}

impl Indexing {
    pub fn games(&self) -> usize {
        self.segments.iter().map(|it| it.results.len()).sum()
    }
}

/// The file itself or, for a folder, every file of games in or under it.
pub fn games_under(file: &GameFile) -> Result<Vec<GameFile>, Refusal> {
    fn gather(folder: &Path, found: &mut Vec<PathBuf>) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type().is_ok_and(|it| it.is_dir()) {
                gather(&path, found);
            } else if path.is_file() && EXTENSIONS.iter().any(|it| has_extension(&path, it)) {
                found.push(path);
            }
        }
    }
    if !file.path().is_dir() {
        let file = file.clone().kept()?;
        if file.is_sealed() {
            return Err(file.refusal("it is a sealed game"));
        }
        return file.games().map(|_| vec![file.clone()]);
    }
    let mut paths = Vec::new();
    gather(file.path(), &mut paths);
    if paths.is_empty() {
        refuse!("there is no file of games in {file}");
    }
    paths.sort();
    Ok(paths.iter().map(|path| file.sibling(path)).collect())
}

/// Keeps apart the games that have the same positions.
fn salt(kind: &GameKind) -> u64 {
    kind.rulebook.name.bytes().fold(0, |hash, byte| hash_words([hash, byte.into()]))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Index {
    pub fn of(mut files: Vec<GameFile>, home: &Home) -> Result<Arc<Index>, Refusal> {
        let mut named = std::collections::HashSet::new();
        files.retain(|file| file.canonical().is_none_or(|path| named.insert(path)));
        let (stamp, place) = (cache::stamp(&files), cache::place(&files, home));
        let shared = |store, indexing| {
            let (store, indexing) = (Mutex::new(store), Mutex::new(indexing));
            Arc::new(Shared {
                files,
                stamp,
                store,
                indexing,
                listener: Mutex::default(),
                is_unwanted: false.into(),
            })
        };
        if let Some((store, segments, warnings)) =
            place.as_deref().and_then(|it| cache::open(it, stamp))
        {
            let segments = segments.into_iter().map(Arc::new).collect();
            let shared =
                shared(store, Indexing { segments, share: 1.0, is_complete: true, warnings });
            return Ok(Arc::new(Index { shared, builder: None }));
        }
        let no_room = |error| Refusal::from_io(error).within("the index cannot be written");
        let in_cache = place.as_deref().and_then(|it| scratch_file(it.parent()?).ok());
        let output =
            in_cache.map_or_else(|| scratch_file(&std::env::temp_dir()), Ok).map_err(no_room)?;
        let shared = shared(output.reopen().map_err(no_room)?, Indexing::default());
        let own = Arc::clone(&shared);
        let builder =
            Builder::new().name("index".to_owned()).spawn(move || own.build(output, place));
        Ok(Arc::new(Index { shared, builder: Some(builder.map_err(Refusal::from_io)?) }))
    }

    pub fn files(&self) -> &[GameFile] {
        &self.shared.files
    }

    pub fn is_current(&self) -> bool {
        cache::stamp(self.files()) == self.shared.stamp
    }

    pub fn indexing(&self) -> Indexing {
        locked(&self.shared.indexing).clone()
    }

    /// From now on it is called as the index grows.
    pub fn tell(&self, listener: Notify) {
        *locked(&self.shared.listener) = Some(listener);
    }

    /// Waits for the whole index, and shows `progress` each step.
    pub fn awaited(&self, mut progress: impl FnMut(&Indexing)) -> Indexing {
        let (sender, news) = crossbeam_channel::bounded(1);
        self.tell(Arc::new(move || _ = sender.try_send(())));
        loop {
            let indexing = self.indexing();
            if indexing.is_complete {
                return indexing;
            }
            progress(&indexing);
            let _ = news.recv();
        }
    }

    /// The games of a segment that reached a position, in order.
    pub fn visits(&self, segment: &Segment, query: &Query) -> Result<Vec<Visit>, Refusal> {
        query.visits(segment, &|offset, length| self.read(offset, length)).map_err(damage)
    }

    /// For some games of a segment, in order.
    pub fn summaries(
        &self,
        segment: &Segment,
        games: &[usize],
    ) -> Result<Vec<(&GameFile, Summary)>, Refusal> {
        let listed = segment
            .summaries(&|offset, length| self.read(offset, length), games)
            .map_err(damage)?;
        Ok(listed
            .into_iter()
            .filter_map(|(file, game)| Some((self.files().get(file as usize)?, game)))
            .collect())
    }

    fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let (mut store, mut bytes) = (locked(&self.shared.store), vec![0; length]);
        store.seek(SeekFrom::Start(offset))?;
        store.read_exact(&mut bytes).map(|()| bytes)
    }
}

fn damage(error: io::Error) -> Refusal {
    Refusal::from_io(error)
        .within("the index cannot be read; remove cache/ from the Boardroom folder")
}

impl Shared {
    fn build(&self, mut output: NamedTempFile, place: Option<PathBuf>) {
        let filled = self.fill(&mut output);
        let Indexing { segments, warnings, .. } = locked(&self.indexing).clone();
        if let Some(path) = place.filter(|_| filled.is_ok()) {
            // Without a cache it is only made again.
            let _ = cache::keep(
                output,
                &path,
                (self.stamp, segments.iter().map(|it| &**it).collect(), &warnings),
            );
        }
        self.update(|indexing| {
            (indexing.is_complete, indexing.share) = (true, 1.0);
            indexing.warnings.extend(
                filled
                    .err()
                    .map(|it| format!("the index lacks some games: {}", Refusal::from_io(it))),
            );
        });
    }

    fn update(&self, change: impl FnOnce(&mut Indexing)) {
        change(&mut locked(&self.indexing));
        locked(&self.listener).iter().for_each(|listener| listener());
    }

    fn fill(&self, output: &mut NamedTempFile) -> io::Result<()> {
        let size = |file: &GameFile| file.path().metadata().map_or(0, |it| it.len());
        let total = self.files.iter().map(size).sum::<u64>().max(1) as f64;
        let (mut draft, mut offset, mut done) = (Draft::default(), 0, 0);
        let (mut warnings, mut left_out) = (Vec::new(), 0);
        let mut flush = |draft: &mut Draft, bytes: u64| {
            let segment = std::mem::take(draft).write(output, offset)?;
            offset = segment.end();
            self.update(|indexing| {
                indexing.share = bytes as f64 / total;
                indexing.segments.push(segment.into());
            });
            io::Result::Ok(())
        };
        for (file, number) in self.files.iter().zip(0..) {
            let mut warn =
                |text: String| warnings.extend((warnings.len() < MAX_WARNINGS).then_some(text));
            let Ok(games) = file.games().map_err(|fault| warn(fault.to_string())) else { continue };
            let (is_packed, mut games) = (games.is_packed(), games.in_detail(Detail::Play));
            check_each(&mut games, entry_of, |(notes, entry)| {
                notes.into_iter().for_each(|note| warn(format!("{file}: {note}")));
                match entry {
                    _ if self.is_unwanted.load(Relaxed) => {
                        return Err(io::ErrorKind::Interrupted.into());
                    }
                    Ok((summary, result, visits)) => {
                        if draft.is_full() {
                            flush(
                                &mut draft,
                                done + if is_packed {
                                    0
                                } else {
                                    summary.place.offset.min(size(file))
                                },
                            )?;
                        }
                        draft.add((number, summary), result, &visits);
                    }
                    Err(fault) => {
                        left_out += 1;
                        warn(format!("{file}: {fault}"));
                    }
                }
                Ok(())
            })?;
            done += size(file);
        }
        if !draft.is_empty() {
            flush(&mut draft, done)?;
        }
        warnings.extend(
            (left_out > 0)
                .then(|| format!("{} that cannot be read left out", counted(left_out, "game"))),
        );
        self.update(|it| it.warnings = warnings);
        Ok(())
    }
}

type Entry = (Summary, Option<Option<Side>>, Vec<(u64, MoveCode)>);

fn entry_of(found: Found) -> Result<Entry, ReadError> {
    let place = found.place;
    let game = check(found, Purpose::Index)?;
    Ok((Summary::of_checked(place, &game), game.winner, visits_of(game.kind, &game.visits)))
}

/// The first visit to each position, and an epilogue to each of those that has no move.
fn visits_of(kind: &GameKind, all: &[(u64, MoveCode)]) -> Vec<(u64, MoveCode)> {
    let (salt, mut visits) = (salt(kind), Vec::<(u64, MoveCode)>::with_capacity(all.len() + 1));
    // A bit for each kind of key that has been seen spares nearly all the looking back.
    let mut seen = [0u64; 64];
    for &(key, mv) in all {
        let (word, bit) = (&mut seen[key as usize % 64], 1 << (key >> 58));
        if *word & bit == 0 || visits.iter().all(|it| it.0 != key ^ salt) {
            visits.push((key ^ salt, mv));
            visits.extend((mv == MoveCode::NULL).then(|| (epilogue(key ^ salt), mv)));
        }
        *word |= bit;
    }
    visits
}

/// The thread is waited for, so that it leaves no temporary file.
impl Drop for Index {
    fn drop(&mut self) {
        self.shared.is_unwanted.store(true, Relaxed);
        let _ = self.builder.take().map(JoinHandle::join);
    }
}
