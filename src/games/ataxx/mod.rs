//! Ataxx on a 7x7 board with optional gaps.

mod evaluation;
mod layouts;
mod lookahead;
mod notation;
mod policy;
mod position;
mod searchable;
mod squares;

pub use position::Ataxx;

use super::GameKind;
use super::openings::Book;
use crate::games::Protocol;
use crate::rules::{GameOption, OpenGame, Rulebook, Side};
use crate::search::Depth;

const LAYOUT: &str = "layout";

static BOOK: Book = Book::new(include_str!("book.txt"));

pub static KIND: GameKind = GameKind {
    may_be_unnamed: true,
    book: Some(&BOOK),
    puzzles: include_str!("puzzles.csv"),
    signature: |record| record.tags.known("FEN").filter(|it| has_stones_only(it)).map(|_| &[][..]),
    protocols: &[Protocol::Uai],
    bench_depth: Depth::new(8),
    #[cfg(feature = "train")]
    learning: Some(&evaluation::training::LEARNING),
    ..GameKind::open_game::<Ataxx>(&RULEBOOK)
};

fn has_stones_only(position: &str) -> bool {
    let (rows, _) = crate::text::first_word(position);
    rows.contains('/') && !rows.contains('8') && rows.chars().all(|c| "xoXO-/1234567".contains(c))
}

static RULEBOOK: Rulebook = Rulebook {
    name: "ataxx",
    title: "Ataxx",
    variant: "Ataxx",
    first_mover: Side::Black,
    is_blind: false,
    primer: "End with the most stones. Type an empty square next to one of yours, like g2, to \
             clone onto it, or jump two squares, like a7c5. Enemy stones beside it turn.",
    guide: "Have more stones than your opponent when the game ends.\n\
            Clone a stone onto an empty square next to it, diagonals included, and you have one \
            more. Or jump a stone two squares, over anything, leaving its old square empty.\n\
            Either way, every enemy stone next to the square you arrive on turns to your colour.\n\
            If you have no move, you pass. The game ends when a side has no stones or neither can \
            move. It is a draw after fifty moves each without a clone.",
    editing: Some(notation::EDITING),
    options: &[GameOption {
        name: LAYOUT,
        title: "Gaps",
        form: "NAME",
        about: "Holes in the board, on which no stone can stand.",
        unset: None,
        suggestions: &layouts::NAMES,
        tag: None,
        variants: &[],
    }],
    begin: OpenGame::<Ataxx>::start,
    illustrate: None,
    mend: |_| None,
};
