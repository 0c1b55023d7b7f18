//! Lichess and Chess.com: their requests, their replies and their rules for a client.
//! Nothing here judges a move.

pub mod download;
pub mod lichess;
mod web;

pub use self::web::{Fault, Site};
