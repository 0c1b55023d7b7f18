//! The full screen, as a person meets it: the real program in a pseudo-terminal.

#![cfg(unix)]

mod annotating;
mod getting_in;
mod kriegspiel;
mod learning;
mod lichess;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../program/lichess_site.rs"]
mod lichess_site;
mod looks;
mod manners;
mod opening;
mod pictures;
mod plain;
mod playing;
mod post;
mod speed;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../program/stand_in.rs"]
mod stand_in;
mod studying;
mod terminal;
