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
mod placing;
mod records;
mod registry;
mod reversi;
#[cfg(test)]
mod tests;

pub use records::{
    Checked, Purpose, assume_game, assume_options, check, first_mover_in, table_from_record,
};
pub use registry::{EngineOption, Entry, Implied, by_name, entry_of};

pub static REGISTRY: &[&Entry] = &[
    &chess::ENTRY,
    &kriegspiel::ENTRY,
    &forced_capture::ANTICHESS,
    &forced_capture::LOSERS,
    &ataxx::ENTRY,
    &reversi::ENTRY,
];
