//! Engines against each other and against the clock: matches, the benchmark, self-play and training.

pub mod bench;
pub mod matches;
#[cfg(feature = "train")]
pub mod mining;
pub mod openings;
#[cfg(feature = "train")]
pub mod selfplay;
#[cfg(feature = "train")]
pub mod sparring;
#[cfg(feature = "train")]
pub mod training;
