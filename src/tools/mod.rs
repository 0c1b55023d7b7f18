//! Work done with the engine away from the table: analysis, review, matches, benchmarks and self-play.

pub mod analysis;
pub mod bench;
pub mod convert;
pub mod matches;
pub mod openings;
pub mod pasted;
pub mod review;
#[cfg(feature = "train")]
pub mod selfplay;
pub mod solving;
pub mod study;
#[cfg(feature = "train")]
pub mod training;

use crate::rules::Refusal;
use crate::search::{no_thread, search_thread};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Starts a thread with the stack that a search needs.
fn spawn_searcher<'scope, T: Send + 'scope>(
    scope: &'scope std::thread::Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<std::thread::ScopedJoinHandle<'scope, T>, Refusal> {
    let thread = search_thread("search").spawn_scoped(scope, work);
    thread.map_err(no_thread)
}

/// Runs `work` on such a thread, and waits for it.
pub fn with_search_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Refusal> {
    std::thread::scope(|scope| {
        Ok(spawn_searcher(scope, work)?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
