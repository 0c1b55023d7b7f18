//! The threads on which searches run, and the one way to start, hear from and cancel a search.
//!
//! A search never waits for a thread, since a clock may be running: the pool grows instead. Its
//! threads last as long as the process, because an outside engine ends with the thread that started it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::thread::{Scope, ScopedJoinHandle};

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::rules::Refusal;
use crate::search::{Signals, no_thread, search_thread};

type Work = Box<dyn FnOnce() + Send>;

/// Called on the search's thread whenever there is news, and once more at the end.
pub type Notify = Arc<dyn Fn() + Send + Sync>;

/// For an owner that waits for the news itself.
pub fn quietly() -> Notify {
    Arc::new(|| {})
}

/// The way to each thread that has nothing to do.
static IDLE: Mutex<Vec<Sender<Work>>> = Mutex::new(Vec::new());

static GIVES_WAY: AtomicBool = AtomicBool::new(false);

/// From now on searches yield the processor to whatever answers a person's keys.
pub fn give_way() {
    GIVES_WAY.store(true, SeqCst);
}

/// Work in the pool. Dropping it cancels the work, and no late news can reach anyone.
pub struct Task<T> {
    signals: Arc<Signals>,
    /// It closes when the work has ended.
    pub news: Receiver<T>,
}

impl<T: Send + 'static> Task<T> {
    /// Runs each piece of work on a thread of its own. Each is given a way to send news.
    pub fn start<W>(
        signals: Signals,
        notify: &Notify,
        pieces: impl IntoIterator<Item = W>,
    ) -> Result<Task<T>, Refusal>
    where
        W: FnOnce(&Signals, &dyn Fn(T)) + Send + 'static,
    {
        let (sender, news) = unbounded();
        let task = Task { signals: Arc::new(signals), news };
        for piece in pieces {
            let (signals, sender, notify) =
                (Arc::clone(&task.signals), sender.clone(), Arc::clone(notify));
            run(Box::new(move || {
                let send = |item| {
                    if sender.send(item).is_ok() {
                        notify();
                    }
                };
                // The panic has been reported, and the channel's closing tells the owner.
                let _ = catch_unwind(AssertUnwindSafe(|| piece(&signals, &send)));
                drop(sender);
                notify();
            }))?;
        }
        Ok(task)
    }

    /// Work that needs an engine to itself, and so begins once any that was cancelled has let go of it.
    pub fn on<E: ?Sized + Send + 'static>(
        engine: &Arc<Mutex<E>>,
        signals: Signals,
        notify: &Notify,
        work: impl FnOnce(&mut E, &Signals, &dyn Fn(T)) + Send + 'static,
    ) -> Result<Task<T>, Refusal> {
        let engine = Arc::clone(engine);
        Task::start(
            signals,
            notify,
            [move |signals: &Signals, send: &dyn Fn(T)| {
                work(&mut engine.lock().unwrap_or_else(PoisonError::into_inner), signals, send);
            }],
        )
    }
}

impl<T> Task<T> {
    pub fn signals(&self) -> &Signals {
        &self.signals
    }

    /// Waits for the work to end, and gives its last news.
    pub fn finish(self) -> Option<T> {
        self.news.iter().last()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.signals.stop();
    }
}

fn run(work: Work) -> Result<(), Refusal> {
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let waiting = idle().pop();
    let thread = match waiting {
        Some(thread) => thread,
        None => {
            let (thread, inbox) = unbounded::<Work>();
            let own = thread.clone();
            let serve = move || {
                let lowered = Once::new();
                for work in inbox {
                    if GIVES_WAY.load(SeqCst) {
                        lowered.call_once(lower_priority);
                    }

                    work();
                    idle().push(own.clone());
                }
            };
            search_thread("search").spawn(serve).map_err(no_thread)?;
            thread
        }
    };
    thread.send(work).map_err(|_| Refusal::new("a search thread has stopped"))
}

/// Only on Linux is niceness a thread's own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// For a command's own searches, which borrow from it and so cannot outlast it.
pub fn spawn_searcher<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>, Refusal> {
    search_thread("search").spawn_scoped(scope, work).map_err(no_thread)
}

/// Runs `work` on such a thread, and waits for it.
pub fn with_search_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Refusal> {
    std::thread::scope(|scope| {
        Ok(spawn_searcher(scope, work)?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_task_stops_it_and_frees_its_engine() {
        let engine = Arc::new(Mutex::new(0));
        let endless = Task::on(&engine, Signals::default(), &quietly(), |count, signals, send| {
            send(());
            while !signals.is_stopped() {
                std::thread::yield_now();
            }
            *count += 1;
        })
        .unwrap();
        endless.news.recv().unwrap();
        let next = Task::on(&engine, Signals::default(), &quietly(), |count, _, send| send(*count));
        drop(endless);
        assert_eq!(next.unwrap().finish(), Some(1));
    }

    #[test]
    fn no_piece_waits_for_another() {
        let barrier = Arc::new(std::sync::Barrier::new(5));
        let piece = |_| {
            let barrier = Arc::clone(&barrier);
            move |_: &Signals, send: &dyn Fn(bool)| send(barrier.wait().is_leader())
        };
        let task = Task::start(Signals::default(), &quietly(), (0..5).map(piece)).unwrap();
        assert_eq!(task.news.iter().count(), 5);
    }
}
