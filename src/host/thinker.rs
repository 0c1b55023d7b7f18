//! The thread on which the computer thinks.

use std::sync::Arc;
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::computer::Computer;
use crate::games::Entry;
use crate::rules::Refusal;
use crate::search::{Signals, no_thread, search_thread};
use crate::table::{Answer, Job, JobId};

type Order = (Arc<Job>, Arc<Signals>);
pub type Reply = (JobId, Result<Answer, Refusal>);

/// A thread that does one game's jobs, so that the interface never waits for one.
pub struct Thinker {
    /// Taken when the thinker is dropped, which ends the thread.
    link: Option<(Sender<Order>, JoinHandle<()>)>,
    pub replies: Receiver<Reply>,
    current: Option<(JobId, Arc<Signals>)>,
}

impl Thinker {
    pub fn start(entry: &'static Entry) -> Result<Thinker, Refusal> {
        let (orders, inbox) = unbounded::<Order>();
        let (outbox, replies) = unbounded();
        let work = move || {
            let mut computer = Computer::new(entry);
            for (job, signals) in inbox.iter().filter(|(_, signals)| !signals.is_stopped()) {
                let _ = outbox.send((job.id, computer.work(&job, &signals)));
            }
        };
        let thread = search_thread("thinker").spawn(work);
        let thread = thread.map_err(no_thread)?;
        Ok(Thinker { link: Some((orders, thread)), replies, current: None })
    }

    /// Works on `wanted` from now on, and stops any other job.
    pub fn follow(&mut self, wanted: Option<&Arc<Job>>) {
        if self.current.as_ref().map(|(id, _)| *id) == wanted.map(|job| job.id) {
            return;
        }
        if let Some((_, signals)) = self.current.take() {
            signals.stop();
        }
        if let Some((job, (orders, _))) = wanted.zip(self.link.as_ref()) {
            let signals = Arc::new(Signals::default());
            self.current = Some((job.id, Arc::clone(&signals)));
            // If the thread is gone, the closed channel of replies says so.
            let _ = orders.send((Arc::clone(job), signals));
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.follow(None);
        if let Some((orders, thread)) = self.link.take() {
            drop(orders);
            let _ = thread.join();
        }
    }
}
