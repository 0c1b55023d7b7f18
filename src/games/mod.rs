//! The games, and the registry through which everything else reaches them.
//!
//! To add a game, give it a folder here and a line in [`REGISTRY`].

mod ataxx;
mod bitboard;
mod chess;
mod chess_family;
mod forced_capture;
mod grid;
mod kriegspiel;
mod openings;
pub mod pasted;
mod placing;
mod records;
mod registry;
mod reversi;
#[cfg(test)]
mod tests;

pub use kriegspiel::unrefereed;
pub use openings::{NAMED_PLIES, Opening};
pub use records::{
    Checked, Purpose, assume_game, assume_options, check, check_pgn, first_mover_in,
};
pub use registry::{EngineOption, GameKind, Implied, Protocol, by_name};

pub static REGISTRY: &[&GameKind] = &[
    &chess::KIND,
    &kriegspiel::KIND,
    &forced_capture::ANTICHESS,
    &forced_capture::LOSERS,
    &ataxx::KIND,
    &reversi::KIND,
];
