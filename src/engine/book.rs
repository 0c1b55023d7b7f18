//! Opening from a book.

use std::path::Path;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::GameKind;
use crate::rules::{MoveCode, Refusal, View};
use crate::search::Elo;

/// A move from a Polyglot book, if one is given and the game has such, and otherwise from our own.
pub fn book_move(
    kind: &GameKind,
    polyglot: Option<&Path>,
    view: &dyn View,
    elo: Elo,
    seed: u64,
) -> Result<Option<MoveCode>, Refusal> {
    let moves = match kind.polyglot.zip(polyglot) {
        Some((read, path)) => read(path, view)?,
        None => kind.book.map(|book| book.moves(kind.rulebook, view, elo)).unwrap_or_default(),
    };
    let chosen = moves.choose_weighted(&mut rand_pcg::Pcg64::seed_from_u64(seed), |it| it.1);
    Ok(chosen.ok().map(|it| it.0))
}

/// Refuses a file that is no Polyglot book.
pub fn check_book(path: &Path) -> Result<(), Refusal> {
    crate::games::REGISTRY.iter().filter(|kind| kind.polyglot.is_some()).try_for_each(|kind| {
        let view = kind.rulebook.start(&Default::default())?.mover_view();
        book_move(kind, Some(path), &*view, Elo::LEAST, 0).map(drop)
    })
}
