//! Chess and Chess960.

mod advice;
mod evaluation;
mod exchange;
mod material;
mod position;
mod setup;

pub use position::Chess;

use super::{EngineOption, Entry};
use crate::rules::{GameOption, OpenGame, Rulebook, Side};

const CHESS960: &str = "chess960";

pub static ENTRY: Entry = Entry {
    variants: &["Normal", "From Position"],
    engine_options: &[EngineOption {
        name: "UCI_Chess960",
        game_option: CHESS960,
        is_switch: true,
    }],
    ..Entry::open_game::<Chess>(&RULEBOOK)
};

static RULEBOOK: Rulebook = Rulebook {
    name: "chess",
    title: "Chess",
    variant: "Standard",
    first_mover: Side::White,
    primer: "Checkmate the enemy king. Type a move like e4, Nf3, exd5, O-O, e8=Q or g1f3.",
    options: &[GameOption {
        name: CHESS960,
        suggestions: &["random"],
        tag: None,
        variants: &["Chess960", "Fischerandom", "Fischer Random"],
    }],
    begin: OpenGame::<Chess>::start,
};
