//! A table in the real world, and the [`Connection`] through which an interface sits at it.
//!
//! Commands go in, and one viewer's state and events come out. Nothing here draws.

mod admission;
mod auditing;
mod autosave;
mod bookmark;
mod browsing;
mod club;
mod connection;
mod guest;
mod hosting;
mod identity;
mod invitation;
mod launcher;
mod learning;
mod lichess;
mod line;
mod meeting;
mod mirror;
mod remote;
mod room;
mod saved_game;
mod saving;
mod searches;
mod thinking;
mod trainer;
mod vault;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::club::{Club, Listing, SeekRow, TableRow, Visitor};
pub use self::connection::{Connection, State, Wake};
pub use self::hosting::{Fixture, Hosting, PATIENCE};
pub use self::identity::{Identity, is_private_code};
use self::identity::{new_code, new_private_code};
pub use self::invitation::{Address, Invitation, Welcome, addresses_of};
pub use self::launcher::{Connected, Launcher, unsealed};
pub use self::line::Line;
pub use self::remote::feed;
pub use self::saved_game::SavedGame;
pub use self::trainer::{Attempt, PuzzleState, Training};
#[cfg(any(test, fuzzing))]
pub use self::vault::Vault;
pub use self::vault::{Asks, Finding, Gate, Refereeing};
// What a connection speaks in.
pub use crate::table::{
    Edit, Event, Offer, Options, Player, Presence, Snapshot, Status, Study, Subject,
};

/// A panic on one guest's thread must not lock the others out.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
