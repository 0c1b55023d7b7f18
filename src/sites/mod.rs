//! Lichess and Chess.com: their requests, their replies and their rules for a client.
//! Nothing here judges a move.

pub mod download;
mod feed;
pub mod lichess;
mod web;

pub use self::feed::{Feed, Heard};
pub use self::web::{Fault, Site};
