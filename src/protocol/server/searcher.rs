//! The thread on which a protocol's searches run.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::games::Entry;
use crate::rules::Refusal;
use crate::search::{Engine, Signals, no_thread, search_thread};

/// An engine that does one piece of work at a time, in the background.
pub struct Searcher {
    engine: Arc<Mutex<Box<dyn Engine>>>,
    signals: Arc<Signals>,
    thread: Option<JoinHandle<()>>,
    /// The work goes on until it is stopped.
    is_endless: bool,
}

impl Searcher {
    pub fn new(entry: &Entry) -> Searcher {
        let engine = Arc::new(Mutex::new((entry.engine)()));
        Searcher { engine, signals: Arc::default(), thread: None, is_endless: false }
    }

    /// Starts `work` once the last piece is done.
    pub fn start(
        &mut self,
        signals: Signals,
        is_endless: bool,
        work: impl FnOnce(&mut dyn Engine, &Signals) + Send + 'static,
    ) -> Result<(), Refusal> {
        self.finish();
        (self.signals, self.is_endless) = (Arc::new(signals), is_endless);
        let (engine, signals) = (Arc::clone(&self.engine), Arc::clone(&self.signals));
        let thread = search_thread("search").spawn(move || {
            work(&mut **engine.lock().unwrap_or_else(PoisonError::into_inner), &signals);
        });
        self.thread = Some(thread.map_err(no_thread)?);
        Ok(())
    }

    /// Lends the engine once the last piece of work is done.
    pub fn with_engine<R>(&mut self, change: impl FnOnce(&mut dyn Engine) -> R) -> R {
        self.finish();
        change(&mut **self.engine.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn is_working(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    pub fn signals(&self) -> &Signals {
        &self.signals
    }

    pub fn stop(&mut self) {
        self.signals.stop();
        self.finish();
    }

    /// Waits for the work to end, and stops it if it would not end by itself.
    pub fn finish(&mut self) {
        if self.is_endless || self.signals.is_pondering() {
            self.signals.stop();
        }
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        self.stop();
    }
}
