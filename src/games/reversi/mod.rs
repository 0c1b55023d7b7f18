//! Reversi by the Othello rules.

mod advice;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod evaluation;
mod lines;
mod notation;
mod position;

pub use position::Reversi;

use super::Entry;
use crate::rules::{OpenGame, Rulebook, Side};
use crate::table::Protocol;

pub static ENTRY: Entry = Entry {
    aliases: &["othello"],
    protocols: &[Protocol::Gtp, Protocol::NBoard],
    ..Entry::open_game::<Reversi>(&RULEBOOK)
};

static RULEBOOK: Rulebook = Rulebook {
    name: "reversi",
    title: "Reversi",
    variant: "Reversi",
    first_mover: Side::Black,
    primer: "End with the most discs. Type a square, like f5, where your disc traps a line of \
             enemy discs against another of yours. The trapped discs turn.",
    options: &[],
    begin: OpenGame::<Reversi>::start,
};
