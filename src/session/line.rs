//! One guest's line to a room, which outlasts any one table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::locked;

#[derive(Clone)]
pub struct Line(Arc<Shared>);

struct Shared {
    bell: (Sender<()>, Receiver<()>),
    is_cut: AtomicBool,
    last_words: Mutex<Option<String>>,
    round_trip_micros: AtomicU64,
}

impl Default for Line {
    fn default() -> Line {
        let (is_cut, last_words, round_trip_micros) = Default::default();
        Line(Arc::new(Shared { bell: bounded(1), is_cut, last_words, round_trip_micros }))
    }
}

impl Line {
    pub fn bell(&self) -> Receiver<()> {
        self.0.bell.1.clone()
    }

    pub fn ring(&self) {
        let _ = self.0.bell.0.try_send(());
    }

    /// Makes the guest leave, wherever they are waiting. The first reason that is given stands.
    pub fn cut(&self, reason: &str) {
        locked(&self.0.last_words).get_or_insert_with(|| reason.to_owned());
        self.0.is_cut.store(true, SeqCst);
        self.ring();
    }

    pub fn is_cut(&self) -> bool {
        self.0.is_cut.load(SeqCst)
    }

    pub fn last_words(&self) -> Option<String> {
        locked(&self.0.last_words).clone()
    }

    pub fn round_trip(&self) -> Duration {
        Duration::from_micros(self.0.round_trip_micros.load(SeqCst))
    }

    pub fn set_round_trip(&self, time: Duration) {
        self.0.round_trip_micros.store(time.as_micros() as u64, SeqCst);
    }
}
