//! A position as people have it: also with EPD's operations or OBF's scores, or as the moves to it.

use std::sync::Arc;

use super::GameKind;
use crate::games::{Purpose, assume_options, check};
use crate::record::{Format, Reader};
use crate::rules::{Game, Refusal, Setup, refuse};
use crate::text::first_word;
use crate::tree::ROOT;

/// The game at the end of whatever `setup` has for a position.
pub fn position(kind: &'static GameKind, setup: &Setup) -> Result<Arc<dyn Game>, Refusal> {
    let rulebook = kind.rulebook;
    let (fault, text) = match (rulebook.start(setup), &setup.position) {
        (Err(fault), Some(text)) if !rulebook.is_blind => (fault, text),
        (game, _) => return game,
    };
    let Ok(mut games) = Reader::new(text.as_bytes()) else { return Err(fault) };
    let Some(mut found) = games.next() else { return Err(fault) };
    // A diagram that has lost some rows is no list of moves.
    let is_fragment = found.format != Format::Position && first_word(text).0.contains('/');
    let Some(record) = found.record.as_mut().ok().filter(|_| !is_fragment) else {
        return Err(fault);
    };
    assume_options(kind, &Setup { position: None, ..setup.clone() }, &mut record.tags)
        .map_err(|_| fault.clone())?;
    let game = check(found, Purpose::Check).map_err(|fault| Refusal::new(fault.cause))?;
    if game.start.may_be_diagram {
        return Err(fault);
    }
    if games.next().is_some() {
        refuse!("that is more than one position or game");
    }
    if game.kind.rulebook.name != rulebook.name {
        refuse!("that is a game of {}, not of {}", game.kind.rulebook.title, rulebook.title);
    }
    let tree = game.into_tree()?;
    Ok(Arc::clone(&tree[tree.end_of_line(ROOT)].game))
}
