//! A table in the real world, and the [`Connection`] through which an interface sits at it.
//!
//! Commands go in, and one viewer's state and events come out. Nothing here draws.

mod admission;
mod auditing;
mod autosave;
mod browsing;
mod connection;
mod launcher;
mod room;
mod saved_game;
mod saving;
mod vault;

pub use self::connection::{Connection, State, Wake};
pub use self::launcher::{Launcher, unsealed};
pub use self::saved_game::SavedGame;
#[cfg(any(test, fuzzing))]
pub use self::vault::Vault;
pub use self::vault::{Asks, Finding, Gate, Refereeing};
// What a connection speaks in.
pub use crate::table::{Edit, Event, Options, Player, Snapshot, Status, Study, Subject};
