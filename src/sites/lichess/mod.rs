//! An account on Lichess, and what the Board API lets it do.

pub mod token;
