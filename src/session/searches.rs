//! A limit on how many of a club's tables think at once. The others wait their turn.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

#[derive(Clone)]
pub struct Searches {
    pub limit: usize,
    running: Arc<AtomicUsize>,
}

pub struct SearchPermit(Arc<AtomicUsize>);

impl Searches {
    pub fn new(limit: usize) -> Searches {
        Searches { limit, running: Arc::default() }
    }

    pub fn permit(&self) -> Option<SearchPermit> {
        let counted = self
            .running
            .fetch_update(SeqCst, SeqCst, |count| (count < self.limit).then_some(count + 1));
        counted.ok().map(|_| SearchPermit(Arc::clone(&self.running)))
    }
}

impl Drop for SearchPermit {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}
