//! A protocol's `go` and `stop`: one search at a time, each of which is answered.

use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::TryRecvError;

use crate::engine::{Task, quietly};
use crate::games::GameKind;
use crate::rules::Refusal;
use crate::search::{Engine, Signals};

pub struct Search {
    engine: Arc<Mutex<Box<dyn Engine>>>,
    task: Option<Task<()>>,
    /// The work goes on until it is stopped.
    is_endless: bool,
}

impl Search {
    pub fn new(kind: &GameKind) -> Search {
        Search { engine: Arc::new(Mutex::new((kind.engine)())), task: None, is_endless: false }
    }

    /// Starts `work` once the last piece is done.
    pub fn start(
        &mut self,
        signals: Signals,
        is_endless: bool,
        work: impl FnOnce(&mut dyn Engine, &Signals) + Send + 'static,
    ) -> Result<(), Refusal> {
        self.finish();

        let task = Task::on(&self.engine, signals, &quietly(), |engine, signals, _| {
            work(&mut **engine, signals);
        })?;
        (self.task, self.is_endless) = (Some(task), is_endless);
        Ok(())
    }

    /// Lends the engine once the last piece of work is done.
    pub fn with_engine<R>(&mut self, change: impl FnOnce(&mut dyn Engine) -> R) -> R {
        self.finish();
        change(&mut **self.engine.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn is_working(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.news.try_recv() == Err(TryRecvError::Empty))
    }

    pub fn end_pondering(&self) {
        self.task.iter().for_each(|task| task.signals().end_pondering());
    }

    pub fn stop(&mut self) {
        self.is_endless = true;
        self.finish();
    }

    /// Waits for the work to end, and stops it if it would not end by itself.
    pub fn finish(&mut self) {
        let Some(task) = self.task.take() else { return };
        if self.is_endless || task.signals().is_pondering() {
            task.signals().stop();
        }
        task.finish();
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
    }
}
