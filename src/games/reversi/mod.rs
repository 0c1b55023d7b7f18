//! Reversi by the Othello rules.

mod advice;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod evaluation;
mod lines;
mod notation;
mod position;
mod solver;
mod stability;

pub use position::Reversi;

use super::Entry;
use crate::record::Format;
use crate::rules::{OpenGame, Rulebook, Side};
use crate::table::Protocol;

pub static ENTRY: Entry = Entry {
    may_be_unnamed: true,
    aliases: &["othello"],
    formats: &[Format::Pgn, Format::Position, Format::Ggf, Format::Wthor, Format::Transcript],
    // No other game writes a position without slashes.
    signature: |record| {
        record.tags.known("FEN").filter(|it| it.len() > 40 && !it.contains('/')).map(|_| &[][..])
    },
    protocols: &[Protocol::Gtp, Protocol::NBoard],
    gtp_name: "Othello",
    #[cfg(feature = "train")]
    learning: Some(&evaluation::training::LEARNING),
    ..Entry::open_game::<Reversi>(&RULEBOOK)
};

static RULEBOOK: Rulebook = Rulebook {
    name: "reversi",
    title: "Reversi",
    variant: "Reversi",
    first_mover: Side::Black,
    is_blind: false,
    primer: "End with the most discs. Type a square, like f5, where your disc traps a line of \
             enemy discs against another of yours. The trapped discs turn.",
    guide: "Have more discs than your opponent when neither of you can move.\n\
            Put a disc on an empty square so that an unbroken line of enemy discs lies between it \
            and another of yours: across, down or diagonally. Every line so trapped turns to your \
            colour.\n\
            A move must turn at least one disc. If you have no such move, you pass.\n\
            A disc in a corner can never be turned, so corners are worth more than an early lead.",
    editing: Some(notation::EDITING),
    options: &[],
    begin: OpenGame::<Reversi>::start,
};
