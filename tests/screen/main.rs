//! The full screen, as a person meets it: the real program in a pseudo-terminal.

#![cfg(unix)]

mod annotating;
mod getting_in;
mod kriegspiel;
mod looks;
mod manners;
mod opening;
mod plain;
mod playing;
mod speed;
mod studying;
mod terminal;
