//! What a Boardroom folder remembers of a game by post: how far one of its players has seen it go.
//!
//! It is wrapped for the player's own lock, since even its length would tell of tries.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::signatures::chain;
use crate::rules::Side;
use crate::seal;
use crate::session::vault::safe::{Holder, Safe};
use crate::store::writing::write_atomically;
use crate::table::Table;

const EXTENSION: &str = "seen";

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The copy that was written last: how many actions it had, and their hash.
    #[serde(with = "postcard::fixint::le")]
    actions: u64,
    chain: [u8; 32],
    /// The most plies that any copy has had.
    #[serde(with = "postcard::fixint::le")]
    furthest: u64,
    /// How often the player has gone back. Kept here too, so that going back again cannot undo the count.
    #[serde(with = "postcard::fixint::le")]
    pub returns: u32,
}

impl Memory {
    pub fn recall(safe: &Safe, Holder { side, key }: &Holder) -> Memory {
        let read = || {
            let paths = [safe.note_path(*side, EXTENSION).ok(), format_1_path(safe, *side)];
            let note =
                paths.into_iter().find_map(|path| key.unwrap(&std::fs::read(path?).ok()?))?;
            // Format 1 has only the first two fields. Its actions are no fewer than its plies.
            seal::from_bytes(&[&note[..], note.get(..8)?, &[0; 4]].concat()).ok()
        };
        read().unwrap_or_default()
    }

    /// The memory once this copy has been seen, and whether it is an older one. It admits to so many `returns`,
    /// and left the memory as `left` if it is open already.
    pub fn meet(self, table: &Table, returns: u32, left: Option<&Memory>) -> (Memory, bool) {
        let (actions, plies) = (table.signed_actions(), table.plies() as u64);
        let goes_on =
            actions.get(..self.actions as usize).is_some_and(|it| chain(it) == self.chain);
        let is_older = left
            .map_or(!(goes_on && returns >= self.returns) && plies <= self.furthest, |left| {
                *left != self
            });
        let memory = Memory {
            actions: actions.len() as u64,
            chain: chain(&actions),
            furthest: self.furthest.max(plies),
            returns: self.returns.max(returns).saturating_add(is_older.into()),
        };
        (memory, is_older)
    }

    /// A folder that cannot be written to costs only the warning, so it does not stop play.
    pub fn keep(self, safe: &Safe, side: Side) -> Option<Memory> {
        let wrapped = safe.locks[side].as_ref()?.wrap(&seal::to_bytes(&self).ok()?).ok()?;
        write_atomically(&safe.note_path(side, EXTENSION).ok()?, wrapped).ok().map(|()| self)
    }
}

fn format_1_path(safe: &Safe, side: Side) -> Option<PathBuf> {
    Some(
        safe.home.post_folder().ok()?.join(format!("{:032x}-{side}", u128::from_le_bytes(safe.id))),
    )
}
