//! Threads with the stack that a search needs.

use std::thread::Builder;

use crate::rules::Refusal;

/// Room for [`super::MAX_PLY`] nested move lists. Unoptimised, each ply takes nearly 1 MiB.
const STACK_BYTES: usize = if cfg!(unoptimised) { 256 << 20 } else { 16 << 20 };

pub fn search_thread(name: &str) -> Builder {
    Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}

pub fn no_thread(error: std::io::Error) -> Refusal {
    Refusal::from_io(error).within("cannot start a thread")
}
