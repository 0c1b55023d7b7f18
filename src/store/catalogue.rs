//! The list of a file's games. It is made on a thread, and can be shown and searched as it grows.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use super::summary::Summary;
use super::{Fetched, GameFile, Home, Index};
use crate::engine::{Notify, quietly};
use crate::games::Purpose;
use crate::record::{Detail, Place};
use crate::rules::Refusal;
use crate::table::Options;

/// How often a list that is growing is worth drawing again.
const NEWS_INTERVAL: Duration = Duration::from_millis(100);
const MAX_WARNINGS: usize = 5;

/// A file that is open, and the options with which its games are seated. The file is not read
/// through until someone wants the list.
pub struct Catalogue {
    pub file: GameFile,
    pub options: Options,
    shared: Arc<Shared>,
    scanner: Mutex<Option<JoinHandle<()>>>,
    index: Mutex<Option<Arc<Index>>>,
    /// Where one game is known to be without the list.
    landmark: Option<Place>,
}

#[derive(Default)]
struct Shared {
    contents: Mutex<Contents>,
    completion: Condvar,
    is_unwanted: AtomicBool,
}

#[derive(Default)]
pub struct Contents {
    pub games: Vec<Summary>,
    /// The first few things that there are to say about the file as a whole.
    pub warnings: Vec<String>,
    pub is_complete: bool,
    /// Goes up when the list is begun afresh.
    pub edition: usize,
}

impl Catalogue {
    pub fn new(file: GameFile, options: &Options) -> Result<Arc<Catalogue>, Refusal> {
        Ok(Catalogue::knowing(file.kept()?, options, None))
    }

    pub fn knowing(file: GameFile, options: &Options, landmark: Option<Place>) -> Arc<Catalogue> {
        let (options, shared) = (options.clone(), Arc::default());
        Arc::new(Catalogue {
            file,
            options,
            shared,
            scanner: Mutex::default(),
            index: Mutex::default(),
            landmark,
        })
    }

    /// The index of its positions, which is begun if there is none or the file has changed.
    pub fn index(&self, home: &Home) -> Result<Arc<Index>, Refusal> {
        let mut index = self.index.lock().unwrap_or_else(PoisonError::into_inner);
        let current = index.take().filter(|it| it.is_current());
        Ok(index
            .insert(current.map_or_else(|| Index::of(vec![self.file.clone()], home), Ok)?)
            .clone())
    }

    /// The one that [`Catalogue::index`] gave last.
    pub fn last_index(&self) -> Option<Arc<Index>> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Starts on the list, unless that has been done. `on_news` is called as it grows.
    pub fn scan(&self, on_news: Notify) -> Result<(), Refusal> {
        let mut scanner = self.scanner.lock().unwrap_or_else(PoisonError::into_inner);
        if scanner.is_none() {
            let (file, shared) = (self.file.clone(), Arc::clone(&self.shared));
            let work = move || {
                let failure = shared.fill(&file, &*on_news).err();
                let mut contents = shared.contents();
                contents.warnings.extend(failure.map(|it| it.to_string()));
                contents.is_complete = true;
                drop(contents);
                shared.completion.notify_all();
                on_news();
            };
            let thread = Builder::new().name("list".to_owned()).spawn(work);
            *scanner = Some(thread.map_err(Refusal::from_io)?);
        }
        Ok(())
    }

    /// Drops the list, for when the file has been written to.
    pub fn forget_list(&self) {
        self.stop_scanning();
        let mut contents = self.contents();
        *contents = Contents { edition: contents.edition + 1, ..Contents::default() };
    }

    fn stop_scanning(&self) {
        let mut scanner = self.scanner.lock().unwrap_or_else(PoisonError::into_inner);
        self.shared.is_unwanted.store(true, Relaxed);
        let _ = scanner.take().map(JoinHandle::join);
        self.shared.is_unwanted.store(false, Relaxed);
    }

    /// As much of the list as there is.
    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.shared.contents()
    }

    /// The whole list, or as much as there is after waiting for `patience`.
    pub fn awaited(&self, patience: Duration) -> Result<MutexGuard<'_, Contents>, Refusal> {
        self.scan(quietly())?;
        let Shared { completion, .. } = &*self.shared;
        let waited = completion.wait_timeout_while(self.contents(), patience, |it| !it.is_complete);
        Ok(waited.unwrap_or_else(PoisonError::into_inner).0)
    }

    /// Game `number`, counted from 1, in standard notation, and the warnings that go with it.
    pub fn game(&self, number: usize) -> Result<Fetched, Refusal> {
        let place = self.contents().games.get(number - 1).map(|game| game.place);
        match place.or(self.landmark.filter(|it| it.number == number)) {
            // The file may have been saved to since the landmark was noted.
            Some(place) if self.landmark.is_some() => {
                self.file.game_at(place).or_else(|_| self.file.game(number, Purpose::Show))
            }
            Some(place) => self.file.game_at(place),
            None => self.file.game(number, Purpose::Show),
        }
    }
}

impl Shared {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fill(&self, file: &GameFile, on_news: &dyn Fn()) -> Result<(), Refusal> {
        const BATCH: usize = 256;
        let (mut games, mut next_news) = (file.games()?.in_detail(Detail::Heading), Instant::now());
        while !self.is_unwanted.load(Relaxed) {
            let batch = Vec::from_iter(games.by_ref().take(BATCH).map(Summary::of));
            let (mut contents, is_last) = (self.contents(), batch.len() < BATCH);
            contents.games.extend(batch);
            contents.warnings.extend(games.take_warnings());
            contents.warnings.truncate(MAX_WARNINGS);
            drop(contents);
            if is_last {
                break;
            }
            if Instant::now() >= next_news {
                next_news = Instant::now() + NEWS_INTERVAL;
                on_news();
            }
        }
        Ok(())
    }
}

/// The thread is waited for, since it holds on to any temporary copy of the file.
impl Drop for Catalogue {
    fn drop(&mut self) {
        self.stop_scanning();
    }
}
