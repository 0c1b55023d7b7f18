//! A game by post with no referee, between its file and a table. The protocol itself is in `games/`.

mod audit;
mod dossier;
mod ledger;
mod tables;
#[cfg(test)]
mod tests;

pub use self::audit::{Audit, Finding};
use self::dossier::{Claim, Dossier, Signed};
use self::ledger::{Ledger, Standing};
use super::safe::{Holder, Safe};
use crate::games::unrefereed::{Deed, Diary, Party, Terms, Transcript};
use crate::garbling::Seed;
use crate::rules::{BySide, Reason, Refusal, Side, refuse};
use crate::seal::{self, Custody, Envelope, Label, Stage};
use crate::store::occasion;
use crate::table::{Actor, Event, Table};

pub struct Unrefereed {
    dossier: Dossier,
    /// Of the player who is let in.
    party: Option<Party>,
    accusation: Option<Signed>,
    /// It is due once both have disclosed their seeds, and gives way to its finding.
    pub audit: Option<Audit>,
    finding: Option<Finding>,
}

/// What is to become of the file once a player is let in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Unchanged,
    Changed,
    /// The file is a second one for its turn, and nobody is let in. The game is as the ledger has it.
    Refused,
}

impl Unrefereed {
    pub fn start(safe: &Safe, table: &Table) -> Unrefereed {
        let terms = Terms::new(safe.id, table.setup(), table.turn(), &occasion().date);
        let transcript = Transcript { terms, entries: Vec::new() };
        Unrefereed::of(Dossier { transcript, letter: Vec::new(), parts: BySide::default() }, safe)
    }

    /// Also gives a table that shows nothing yet.
    pub fn unpack(
        safe: &Safe,
        label: &Label,
        letter: &[u8],
    ) -> Result<(Unrefereed, Table), Refusal> {
        let game = Unrefereed::of(Dossier::read(label, letter)?, safe);
        let table = game.bare_table(&label.game, &label.names)?;
        Ok((game, table))
    }

    fn of(dossier: Dossier, safe: &Safe) -> Unrefereed {
        Unrefereed {
            audit: Audit::of(&dossier, safe),
            dossier,
            party: None,
            accusation: None,
            finding: None,
        }
    }

    pub fn stage(&self) -> Stage {
        self.dossier.stage()
    }

    pub fn finding(&self) -> Option<Finding> {
        self.finding.or(self.dossier.has_ended().then_some(Finding::Unverified))
    }

    /// Gives the table the player's half of the game, and writes whatever letter is not theirs to choose.
    pub fn admit(
        &mut self,
        safe: &Safe,
        holder: &Holder,
        superseded: Option<Envelope>,
        table: &mut Table,
    ) -> Result<Admission, Refusal> {
        let side = holder.side;
        let standing = self.consult_ledger(safe, holder, superseded)?;
        let diary = match self.dossier.claim(side) {
            Some(claim) => seal::from_bytes(&holder.key.unwrap(&claim.diary).unwrap_or_default())?,
            None => Diary::new(Seed(rand::random())),
        };
        let (stage, Dossier { transcript, letter, .. }) = (self.stage(), &mut self.dossier);
        let mut party = Party::resume(transcript, side, diary)?;
        if transcript.last().is_some_and(|(author, _)| author != side) {
            party.read(transcript, letter);
        }
        if standing == Standing::Rival {
            // The file that is kept takes its move number from the table.
            return self.show_half(&party, side, table).map(|()| Admission::Refused);
        }
        let duty = party.duty().filter(|_| stage == Stage::ToMove(side));
        if let Some(deed) = duty {
            *letter = party.write_deed(transcript, deed)?;
        }

        self.show_half(&party, side, table)?;
        let restored = (standing == Standing::Older).then(|| {
            "You have answered this turn before, so the game goes on from your answer.".to_owned()
        });
        restored
            .into_iter()
            .chain(tables::news(&party, side, duty))
            .for_each(|words| table.tell(Actor::Keyboard, Event::Told(words)));
        self.party = Some(party);

        let is_signing =
            duty.is_some() || [Stage::Join(side), Stage::ToAcknowledge(side)].contains(&stage);
        if is_signing {
            self.sign(safe, holder, table)?;
        }
        self.audit = Audit::of(&self.dossier, safe);
        Ok(if is_signing || standing == Standing::Older {
            Admission::Changed
        } else {
            Admission::Unchanged
        })
    }

    /// Writes the letter for what the player has done at the table, if they have done anything.
    pub fn keep_up(
        &mut self,
        safe: &Safe,
        holder: Option<&Holder>,
        table: &Table,
    ) -> Result<(), Refusal> {
        let Some(holder) = holder else { return Ok(()) };
        // Another copy of the program may have answered since this one was opened.
        if self.consult_ledger(safe, holder, None)? != Standing::Current {
            refuse!("you have answered this turn meanwhile, in another copy of the file");
        }
        let (Some(party), Dossier { transcript, letter, .. }) =
            (&mut self.party, &mut self.dossier)
        else {
            return Ok(());
        };
        match (table.sent_list(), table.outcome().map(|it| it.reason)) {
            (Some(list), _) => *letter = party.write_tries(transcript, &list.in_coordinates())?,
            (_, Some(Reason::Agreement)) => {
                *letter = party.write_deed(transcript, Deed::AgreesToDraw)?;
            }
            (_, Some(Reason::Resignation)) => {
                *letter = party.write_deed(transcript, Deed::Resigns)?;
            }
            _ => {}
        }
        self.sign(safe, holder, table)
    }

    pub fn seal(&self, safe: &Safe, table: &Table) -> Result<String, Refusal> {
        let custody = Custody::Split { letters: self.dossier.transcript.entries.len() as u32 };
        safe.seal(table, self.stage(), custody, &seal::to_bytes(&self.dossier)?)
    }

    pub fn remember(&self, safe: &Safe, side: Side) -> Result<(), Refusal> {
        self.as_ledger(safe).write(safe, side)
    }

    fn as_ledger(&self, safe: &Safe) -> Ledger {
        Ledger {
            dossier: self.dossier.clone(),
            locks: safe.locks.clone(),
            accusation: self.accusation.clone(),
        }
    }

    /// Enters a current file in the ledger before its letter is read. Any other gives way to the ledger's.
    fn consult_ledger(
        &mut self,
        safe: &Safe,
        holder: &Holder,
        superseded: Option<Envelope>,
    ) -> Result<Standing, Refusal> {
        let side = holder.side;
        let mut ledger = Ledger::read(safe, holder)?.unwrap_or_else(|| self.as_ledger(safe));
        if let Some(envelope) =
            superseded.filter(|it| it.is_sealed() && it.label.locks == safe.locks)
        {
            let found = Dossier::read(&envelope.label, &envelope.open(&[(side, &holder.key)])?)?;
            if ledger.meet(&found, safe, side)? == Standing::Rival {
                self.dossier = ledger.dossier;
                return Ok(Standing::Rival);
            }
        }
        if self.stage().side() != Some(side) {
            return Ok(Standing::Current);
        }
        let standing = ledger.meet(&self.dossier, safe, side)?;
        self.accusation = ledger.accusation;
        match standing {
            Standing::Current if matches!(self.stage(), Stage::Join(_)) => {}
            Standing::Current => self.remember(safe, side)?,
            Standing::Older | Standing::Rival => self.dossier = ledger.dossier,
        }
        Ok(standing)
    }

    fn sign(&mut self, safe: &Safe, holder: &Holder, table: &Table) -> Result<(), Refusal> {
        let side = holder.side;
        let (Some(party), Some(lock)) = (&self.party, &safe.locks[side]) else {
            refuse!("{side} is not let in")
        };
        let mut claim: Claim = self.dossier.claim(side).cloned().unwrap_or_default();
        claim.name = table.name(side);
        claim.accusation = claim.accusation.or(self.accusation.clone());
        // The diary stays as it was until the letter that has been read is answered.
        if self.dossier.transcript.last().is_none_or(|(author, _)| author == side) {
            claim.diary = lock.wrap(&seal::to_bytes(&party.diary)?)?;
        }
        if self.dossier.has_ended() {
            claim.disclosure = Some(party.diary.disclosure.clone());
        } else {
            claim.offers_draw = table.draw_offer() == Some(side);
        }
        self.dossier.sign(claim, holder, &safe.locks)
    }
}
