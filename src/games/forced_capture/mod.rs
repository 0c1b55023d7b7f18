//! Antichess and losers: one board with compulsory captures and teleports, whose king is royal in
//! losers only.

mod evaluation;
mod position;
mod rule_sets;
mod searchable;
mod teleports;

pub use position::{Antichess, Losers};

use self::rule_sets::RuleSet;
use super::chess_family::{self, SCORE_SHEETS, dropped_rights};
use super::openings::Book;
use super::{EngineOption, GameKind};
use crate::rules::{Editing, GameOption, OpenGame, Rulebook, Side};
use crate::search::Depth;

const TELEPORT: &str = "teleport";
const RULES: &str = "rules";
const TELEPORTS: GameOption = GameOption {
    name: TELEPORT,
    title: "Teleports",
    form: "A,B",
    about: "Two squares on ranks 3 to 6. A piece that ends its move on one is carried to the \
            other, and an enemy piece on either is taken by a move onto either.",
    unset: Some("off"),
    suggestions: &["c4,f5", "e3,d6", "a3,h6"],
    tag: Some("Teleport"),
    variants: &[],
};
const RULE_SETS: GameOption = GameOption {
    name: RULES,
    title: "Rule set",
    form: "NAME",
    about: "In suicide, the side with fewer pieces wins when there is no move. Giveaway has castling.",
    unset: None,
    suggestions: <RuleSet as strum::VariantNames>::VARIANTS,
    tag: None,
    variants: &[
        ("Suicide", "suicide"),
        ("Giveaway", "giveaway"),
        ("wild/26", "giveaway"),
        ("w26", "giveaway"),
    ],
};
const ENGINE_OPTIONS: &[EngineOption] =
    &[EngineOption { name: "Teleport", game_option: TELEPORT, is_switch: false }];
const EDITING: Editing = Editing { teleport_option: Some(TELEPORT), ..chess_family::EDITING };

static ANTICHESS_BOOK: Book = Book::new(include_str!("antichess-book.txt"));
static LOSERS_BOOK: Book = Book::new(include_str!("losers-book.txt"));

pub static ANTICHESS: GameKind = GameKind {
    book: Some(&ANTICHESS_BOOK),
    puzzles: include_str!("antichess-puzzles.csv"),
    score_sheets: SCORE_SHEETS,
    nicknames: &[
        ("Losing Chess", "Antichess"),
        ("Giveaway Chess", "Giveaway"),
        ("Suicide Chess", "Suicide"),
        ("Anti", "Antichess"),
    ],
    engine_options: ENGINE_OPTIONS,
    bench_depth: Depth::new(8),
    #[cfg(feature = "train")]
    learning: Some(&evaluation::training::ANTICHESS),
    ..GameKind::open_game::<Antichess>(&ANTICHESS_RULEBOOK)
};

static ANTICHESS_RULEBOOK: Rulebook = Rulebook {
    name: "antichess",
    title: "Antichess",
    variant: "Antichess",
    first_mover: Side::White,
    is_blind: false,
    primer: "Lose all your pieces, or be left without a move. You must capture if you can, and \
             the king is an ordinary piece. Type a move like e3, Nf3, exd5, e8=K or g1f3.",
    guide: "You win by losing all your pieces, or by having no move.\n\
            The pieces move as in chess, but if you can capture, you must. With several captures \
            to choose from, the choice is yours.\n\
            The king is an ordinary piece. There is no check and no castling, it can be taken, \
            and a pawn may become a king.\n\
            It is a draw when a position stands three times, fifty moves pass without a capture \
            or pawn move, or only bishops and blocked pawns are left that can never meet.",
    editing: Some(Editing { privilege: None, ..EDITING }),
    options: &[TELEPORTS, RULE_SETS],
    begin: OpenGame::<Antichess>::start,
    illustrate: None,
    mend: position::dropped_in_antichess,
};

pub static LOSERS: GameKind = GameKind {
    book: Some(&LOSERS_BOOK),
    puzzles: include_str!("losers-puzzles.csv"),
    variants: &["Losers Chess", "wild/17", "w17"],
    score_sheets: SCORE_SHEETS,
    engine_options: ENGINE_OPTIONS,
    #[cfg(feature = "train")]
    learning: Some(&evaluation::training::LOSERS),
    ..GameKind::open_game::<Losers>(&LOSERS_RULEBOOK)
};

static LOSERS_RULEBOOK: Rulebook = Rulebook {
    name: "losers",
    title: "Losers",
    variant: "Losers",
    first_mover: Side::White,
    is_blind: false,
    primer: "Get checkmated or stalemated, or lose everything but your king. You must capture if \
             you can, and check works as in chess. Type a move like e3, Nf3, exd5, O-O or g1f3.",
    guide: "You win by being checkmated, by having no move, or by losing everything but your \
            king.\n\
            The pieces move as in chess, with check, castling and promotion. If any legal move \
            captures, you must capture, but getting out of check comes first.\n\
            It is a draw when a position stands three times, or fifty moves pass without a \
            capture or pawn move.",
    editing: Some(EDITING),
    options: &[TELEPORTS],
    begin: OpenGame::<Losers>::start,
    illustrate: None,
    mend: |setup| dropped_rights(setup, false),
};
