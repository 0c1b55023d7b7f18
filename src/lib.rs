//! Classic strategy games in the terminal.
//!
//! The library offers three things: [`History`], which gives undo and redo to any game, [`Table`],
//! a game of Boardroom's driven by typed commands, and [`RecordReader`], which reads files of games.

// Each module uses only those listed above it; the blank lines keep rustfmt from sorting them.
mod cpu;
mod history;
mod interrupt;
mod pace;
mod paths;
mod progress;
mod text;

mod lines;

mod rules;

mod record;
mod search;

mod seal;

mod garbling;

mod tree;

mod games;

mod command;

mod table;

mod protocol;

mod engine;

mod store;

mod sites;

mod study;

mod arena;

mod session;

mod client;

mod ui;

mod serve;

mod api;
mod cli;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod record_reader;

pub use api::Table;
#[doc(hidden)]
pub use cli::main as run_program;
pub use games::Opening;
pub use history::{History, Keys, TextHistory};
pub use record::ReadError;
pub use record_reader::{GameRecord, RecordReader};
pub use rules::{Refusal, Side};
pub use table::{PlayerStatus, Status};
