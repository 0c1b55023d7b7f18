//! Lichess's names for the openings, and Polyglot books.

use std::path::Path;

use esca::{Position, classic, openings, polyglot};

use crate::games::chess_family::START;
use crate::games::openings::{Book, NAMED_PLIES, Opening};
use crate::rules::{MoveCode, Refusal, Setup, View, refuse};

pub static BOOK: Book = Book::new(include_str!("book.txt"));

pub fn name(start: &Setup, moves: &mut dyn Iterator<Item = &str>) -> Option<Opening> {
    let fen = start.position.as_deref().unwrap_or(START);
    let mut position = Position::from_fen(fen).ok().filter(|_| start.options.is_empty())?;
    // The names are loaded at the first look, which the usual start does not need.
    let mut found = (fen != START).then(|| openings::lookup(&position)).flatten();
    let rules = classic();
    for text in moves.take(NAMED_PLIES) {
        let Ok(mv) = position.parse_uci(&*rules, text) else { break };
        position = position.play(&*rules, mv);
        found = openings::lookup(&position).or(found);
    }
    found.map(|it| Opening { code: Some(it.eco), name: it.name })
}

/// The moves that a Polyglot book has here, each with its weight.
pub fn polyglot_moves(path: &Path, view: &dyn View) -> Result<Vec<(MoveCode, f64)>, Refusal> {
    if !path.is_file() {
        refuse!("there is no book {}", path.display());
    }
    let book =
        polyglot::Book::open(path).map_err(|it| Refusal::from_io(it).within(path.display()))?;
    if !book.iter().take(1000).is_sorted_by_key(|entry| entry.key) {
        refuse!("{} is not a Polyglot book", path.display());
    }
    let position = view.setup().position.and_then(|fen| Position::from_fen(&fen).ok());
    let entries = position.into_iter().flat_map(|it| book.raw_entries(it.polyglot_key()));
    let weighed =
        |it: polyglot::Raw| Some((view.read_move(&it.uci()?).ok()?, f64::from(it.weight)));
    Ok(entries.filter(|it| it.weight > 0).filter_map(weighed).collect())
}
