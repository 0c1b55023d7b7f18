//! Classic strategy games in the terminal.
//!
//! The library offers two things: [`History`], which gives undo and redo to any game, and
//! [`Table`], a game of Boardroom's driven by typed commands.

// Each module uses only those listed above it; the blank lines keep rustfmt from sorting them.
mod cpu;
mod history;
mod text;

mod lines;

mod rules;

mod record;
mod search;

mod table;

mod games;

mod protocol;

mod host;

mod tools;

mod ui;

mod api;
mod cli;

pub use api::Table;
#[doc(hidden)]
pub use cli::main as run_program;
pub use history::{History, Keys, TextHistory};
pub use rules::{Refusal, Side};
pub use table::{PlayerStatus, Status};
