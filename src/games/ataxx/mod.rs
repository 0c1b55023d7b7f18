//! Ataxx on a 7x7 board with optional gaps.

mod advice;
mod layouts;
mod notation;
mod position;
mod squares;

pub use position::Ataxx;

use super::Entry;
use crate::rules::{GameOption, OpenGame, Rulebook, Side};
use crate::search::Depth;
use crate::table::Protocol;

const LAYOUT: &str = "layout";

pub static ENTRY: Entry = Entry {
    protocols: &[Protocol::Uai],
    bench_depth: Depth::new(8),
    ..Entry::open_game::<Ataxx>(&RULEBOOK)
};

static RULEBOOK: Rulebook = Rulebook {
    name: "ataxx",
    title: "Ataxx",
    variant: "Ataxx",
    first_mover: Side::Black,
    primer: "End with the most stones. Type an empty square next to one of yours, like g2, to \
             clone onto it, or jump two squares, like a7c5. Enemy stones beside it turn.",
    options: &[GameOption { name: LAYOUT, suggestions: &layouts::NAMES, tag: None, variants: &[] }],
    begin: OpenGame::<Ataxx>::start,
};
