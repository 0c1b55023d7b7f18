//! A game by post whose file holds the whole board, so that each try gets its verdict at once.
//!
//! Each player signs the game ([`signatures`]), and their folder remembers how far they have seen it ([`memory`]).

mod memory;
mod signatures;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::memory::Memory;
use self::signatures::Seal;
use super::safe::{Holder, Safe};
use crate::rules::{BySide, Refusal, Side};
use crate::seal::{self, Custody, Label, Stage};
use crate::store::occasion;
use crate::table::{Actor, Event, Table};

/// What an envelope holds that has the whole game in it.
#[derive(Serialize, Deserialize)]
pub struct Letter {
    pub pgn: String,
    seals: BySide<Option<Seal>>,
}

impl Letter {
    pub fn unsigned(table: &Table) -> Result<Vec<u8>, Refusal> {
        seal::to_bytes(&Letter { pgn: table.to_pgn(), seals: BySide::default() })
    }
}

#[derive(Default)]
pub struct Trusted {
    seals: BySide<Option<Seal>>,
    /// As the player who is let in last left it.
    memory: Option<Memory>,
}

impl Trusted {
    pub fn unpack(safe: &Safe, label: &Label, letter: &[u8]) -> Result<(Trusted, Table), Refusal> {
        let Letter { pgn, seals } = seal::from_bytes(letter)?;
        let mut table = Table::from_pgn(&pgn, &safe.options, &occasion())?;
        signatures::verify(label, &seals, &table)?;

        table.play_by_post();
        if label.stage == Stage::Over {
            table.acknowledge_for_both();
        }
        Ok((Trusted { seals, memory: None }, table))
    }

    /// Lets in the player who is due, and gives the stage that follows.
    pub fn admit(&mut self, side: Side, stage: Stage, table: &mut Table) -> Stage {
        self.memory = None;
        if self.returns(!side)
            > self.seals[side].as_ref().map_or(0, |seal| seal.claim.returns_heard)
        {
            let warning = format!(
                "{} has reopened an older copy of this game, and so may have made tries twice",
                !side
            );
            table.tell(Actor::Keyboard, Event::Warning(warning));
        }
        match stage {
            Stage::Join(Side::Black) => Stage::Join(Side::White),
            Stage::Join(Side::White) | Stage::ToMove(_) => Stage::ToMove(table.turn()),
            Stage::ToAcknowledge(_) | Stage::Over => {
                table.acknowledge_for_both();
                Stage::Over
            }
        }
    }

    /// Signs for whoever is let in. The folder is asked every time, since another copy may be open at once.
    pub fn seal(
        &mut self,
        safe: &Safe,
        holder: Option<&Holder>,
        stage: Stage,
        table: &mut Table,
    ) -> Result<String, Refusal> {
        if let Some(holder @ &Holder { side, ref key }) = holder {
            let (memory, is_older) =
                Memory::recall(safe, holder).meet(table, self.returns(side), self.memory.as_ref());
            if is_older {
                let warning = format!(
                    "this copy is older than one you have already opened; {} will be told",
                    !side
                );
                table.tell(Actor::Keyboard, Event::Warning(warning));
            }
            let mut claim = self.seals[side].take().map(|seal| seal.claim).unwrap_or_default();
            (claim.returns, claim.returns_heard) = (memory.returns, self.returns(!side));
            self.seals[side] =
                Some(signatures::sign(claim, side, key, safe.id, &safe.locks, table)?);
            self.memory = Some(memory);
        }
        let letter = seal::to_bytes(&Letter { pgn: table.to_pgn(), seals: self.seals.clone() })?;
        safe.seal(table, stage, Custody::Whole, &letter)
    }

    pub fn remember(&mut self, safe: &Safe, side: Side) {
        self.memory = self.memory.take().and_then(|memory| memory.keep(safe, side));
    }

    fn returns(&self, side: Side) -> u32 {
        self.seals[side].as_ref().map_or(0, |seal| seal.claim.returns)
    }
}
