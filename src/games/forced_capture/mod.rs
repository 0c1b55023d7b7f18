//! Antichess and losers: one board with compulsory captures and teleports, whose king is royal in
//! losers only.

mod advice;
mod evaluation;
mod position;
mod teleports;

pub use position::{Antichess, Losers};

use super::{EngineOption, Entry};
use crate::rules::{GameOption, OpenGame, Rulebook, Side};

const TELEPORT: &str = "teleport";
const OPTIONS: &[GameOption] = &[GameOption {
    name: TELEPORT,
    suggestions: &["c4,f5", "e3,d6", "a3,h6"],
    tag: Some("Teleport"),
    variants: &[],
}];
const ENGINE_OPTIONS: &[EngineOption] =
    &[EngineOption { name: "Teleport", game_option: TELEPORT, is_switch: false }];

pub static ANTICHESS: Entry = Entry {
    variants: &["Losing Chess"],
    may_be_unnamed: false,
    engine_options: ENGINE_OPTIONS,
    ..Entry::open_game::<Antichess>(&ANTICHESS_RULEBOOK)
};

static ANTICHESS_RULEBOOK: Rulebook = Rulebook {
    name: "antichess",
    title: "Antichess",
    variant: "Antichess",
    first_mover: Side::White,
    primer: "Lose all your pieces, or be left without a move. You must capture if you can, and \
             the king is an ordinary piece. Type a move like e3, Nf3, exd5, e8=K or g1f3.",
    options: OPTIONS,
    begin: OpenGame::<Antichess>::start,
};

pub static LOSERS: Entry = Entry {
    variants: &["Losers Chess", "wild/17"],
    may_be_unnamed: false,
    engine_options: ENGINE_OPTIONS,
    ..Entry::open_game::<Losers>(&LOSERS_RULEBOOK)
};

static LOSERS_RULEBOOK: Rulebook = Rulebook {
    name: "losers",
    title: "Losers",
    variant: "Losers",
    first_mover: Side::White,
    primer: "Get checkmated or stalemated, or lose everything but your king. You must capture if \
             you can, and check works as in chess. Type a move like e3, Nf3, exd5, O-O or g1f3.",
    options: OPTIONS,
    begin: OpenGame::<Losers>::start,
};
