//! Chess and Chess960.

mod endings;
mod evaluation;
mod exchange;
mod illustration;
mod king_and_pawn;
mod material;
mod openings;
mod position;
mod searchable;
mod setup;
mod syzygy;
mod unwinnable;

pub use position::Chess;

use self::illustration::Illustration;
use self::setup::AS_GIVEN;
use super::chess_family::{EDITING, SCORE_SHEETS, dropped_rights};
use super::{EngineOption, GameKind};
use crate::rules::{GameOption, OpenGame, Rulebook, Side};

const CHESS960: &str = "chess960";

pub static KIND: GameKind = GameKind {
    may_be_unnamed: true,
    opening: openings::name,
    book: Some(&openings::BOOK),
    polyglot: Some(openings::polyglot_moves),
    puzzles: include_str!("puzzles.csv"),
    draw_rate: 0.5,
    score_sheets: SCORE_SHEETS,
    variants: &["Normal", "From Position", "Classical"],
    nicknames: &[
        ("Standard Chess", "Standard"),
        ("Orthodox", "Standard"),
        ("Regular", "Standard"),
        ("Blitz", "Standard"),
        ("Bullet", "Standard"),
        ("Lightning", "Standard"),
        ("Rapid", "Standard"),
        ("Untimed", "Standard"),
        ("960", "Chess960"),
        ("FRC", "Chess960"),
        ("DFRC", "Chess960"),
        ("Fischer Random Chess", "Chess960"),
        ("Freestyle", "Chess960"),
        ("Freestyle Chess", "Chess960"),
        ("wild/fr", "Chess960"),
        ("wild/22", "Chess960"),
    ],
    engine_options: &[EngineOption {
        name: "UCI_Chess960",
        game_option: CHESS960,
        is_switch: true,
    }],
    #[cfg(feature = "train")]
    learning: Some(&evaluation::training::LEARNING),
    ..GameKind::open_game::<Chess>(&RULEBOOK)
};

static RULEBOOK: Rulebook = Rulebook {
    name: "chess",
    title: "Chess",
    variant: "Standard",
    first_mover: Side::White,
    is_blind: false,
    primer: "Checkmate the enemy king. Type a move like e4, Nf3, exd5, O-O, e8=Q or g1f3.",
    guide: "Attack the enemy king so that it cannot escape: that is checkmate, and wins. You may \
            never leave your own king under attack.\n\
            Rooks move along ranks and files, bishops along diagonals, and the queen both ways. \
            The king goes one square. A knight leaps two squares one way and one across.\n\
            A pawn steps forward, two squares from home, and captures diagonally. On the last \
            rank it becomes a piece of your choice. Straight after a double step it can be taken \
            as if it had gone one square: en passant.\n\
            To castle, move the king onto its rook. Neither may have moved, the way must be \
            clear, and the king may not start in, cross or end in check.\n\
            It is a draw when the side to move has no move and is not in check, a position stands \
            three times, fifty moves pass without a capture or pawn move, or neither side can mate.",
    editing: Some(EDITING),
    options: &[GameOption {
        name: CHESS960,
        title: "Chess960",
        form: "N|random",
        about: "Shuffles the back ranks. Type a number from 0 to 959 for one arrangement.",
        unset: Some("off"),
        suggestions: &["random"],
        tag: None,
        variants: &[
            ("Chess960", AS_GIVEN),
            ("Fischerandom", AS_GIVEN),
            ("Fischer Random", AS_GIVEN),
        ],
    }],
    begin: OpenGame::<Chess>::start,
    illustrate: Some(OpenGame::<Illustration>::start),
    mend: |setup| dropped_rights(setup, setup.option(CHESS960).is_some()),
};
