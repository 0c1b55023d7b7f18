//! What this machine remembers of a game by post: how far each of its players has seen it go.
//!
//! The note is wrapped for the player's own lock, since even its length would tell of tries.

use std::path::PathBuf;

use super::signatures::chain;
use crate::rules::Side;
use crate::seal::{Key, Lock};
use crate::store::Home;
use crate::store::writing::write_atomically;
use crate::table::Table;

/// Whether this player has seen the game in a state that `table` does not continue.
pub fn has_seen_later(home: &Home, id: [u8; 16], side: Side, key: &Key, table: &Table) -> bool {
    let seen = || {
        let note = key.unwrap(&std::fs::read(path(home, id, side)?).ok()?)?;
        let (count, end) = note.split_first_chunk()?;
        Some((u64::from_le_bytes(*count) as usize, end.to_vec()))
    };
    seen().is_some_and(|(count, end)| {
        table.signed_actions().get(..count).is_none_or(|actions| chain(actions) != end[..])
    })
}

/// A home that cannot be written to costs only the warning, so it does not stop play.
pub fn note(home: &Home, id: [u8; 16], side: Side, lock: Option<&Lock>, table: &Table) {
    let actions = table.signed_actions();
    let note = [&(actions.len() as u64).to_le_bytes()[..], &chain(&actions)].concat();
    if let Some((path, Ok(wrapped))) = path(home, id, side).zip(lock.map(|lock| lock.wrap(&note))) {
        let _ = path.parent().map(std::fs::create_dir_all);
        let _ = write_atomically(&path, wrapped);
    }
}

fn path(home: &Home, id: [u8; 16], side: Side) -> Option<PathBuf> {
    Some(home.post_folder()?.join(format!("{:032x}-{side}", u128::from_le_bytes(id))))
}
