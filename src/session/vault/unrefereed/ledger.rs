//! A player's own copy of the latest file of a game, kept in their Boardroom folder. By it, no turn is answered twice:
//! an opponent who had two answers would have had two sets of verdicts.

use std::io::ErrorKind;

use serde::{Deserialize, Serialize};

use super::dossier::{Dossier, Locks, Signed};
use crate::rules::{Refusal, Side, refuse};
use crate::seal::{from_bytes, to_bytes};
use crate::session::vault::safe::{Holder, Safe};

use crate::store::writing::write_atomically;

const EXTENSION: &str = "ledger";
/// The file's first byte.
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    pub dossier: Dossier,
    pub locks: Locks,
    /// To go into the player's next letter.
    pub accusation: Option<Signed>,
}

/// How a file stands to the ledger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Current,
    /// The player has answered it.
    Older,
    /// It has another letter of the opponent's than the one that was opened.
    Rival,
}

impl Ledger {
    pub fn read(safe: &Safe, holder: &Holder) -> Result<Option<Ledger>, Refusal> {
        let path = safe.note_path(holder.side, EXTENSION)?;
        let ledger = match std::fs::read(&path) {
            Ok(bytes) => Ledger::opened(&bytes, holder),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => Err(Refusal::from_io(error)),
        };
        ledger.map(Some).map_err(|it| it.within(format_args!("the ledger {}", path.display())))
    }

    fn opened(bytes: &[u8], holder: &Holder) -> Result<Ledger, Refusal> {
        match bytes {
            [VERSION, wrapped @ ..] if let Some(it) = holder.key.unwrap(wrapped) => from_bytes(&it),
            [later, ..] if *later > VERSION => refuse!("it was written by a later Boardroom"),
            _ => refuse!("it is damaged"),
        }
    }

    pub fn write(&self, safe: &Safe, side: Side) -> Result<(), Refusal> {
        let (path, Some(lock)) = (safe.note_path(side, EXTENSION)?, &safe.locks[side]) else {
            return Ok(());
        };
        let wrapped = lock.wrap(&to_bytes(self)?)?;
        write_atomically(&path, [&[VERSION], &wrapped[..]].concat()).map_err(|it| {
            Refusal::from(it).within(format_args!("cannot write the ledger {}", path.display()))
        })
    }

    /// The proof of a rival is kept.
    pub fn meet(&mut self, found: &Dossier, safe: &Safe, side: Side) -> Result<Standing, Refusal> {
        if self.locks[!side].is_some() && self.locks != safe.locks {
            refuse!(
                "{} has joined this game twice, and it goes on only from the file that you opened first",
                !side
            );
        }
        let (kept, new) = (&self.dossier.transcript, &found.transcript);
        let fork = kept.entries.iter().zip(&new.entries).position(|(kept, new)| kept != new);
        if fork.is_none_or(|index| kept.author(index) == side) {
            return Ok(if new.entries.len() < kept.entries.len() {
                Standing::Older
            } else {
                Standing::Current
            });
        }
        if self.accusation.is_none() && fork == Some(new.entries.len() - 1) {
            self.accusation = found.parts[!side].as_ref().map(|(_, signed)| signed.clone());
            self.write(safe, side)?;
        }
        Ok(Standing::Rival)
    }
}
