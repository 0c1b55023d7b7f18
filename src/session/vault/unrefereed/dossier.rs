//! What the file of a game with no referee holds, and the signatures that keep either player from changing
//! the other's part of it.

use serde::{Deserialize, Serialize};

use crate::games::unrefereed::{Deed, Disclosure, Entry, Transcript};
use crate::record::MAX_PLIES;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::seal::{Label, Lock, Stage, digest, from_bytes, to_bytes};
use crate::session::vault::safe::Holder;

const MAX_LETTER_BYTES: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 4 * 200;

pub type Locks = BySide<Option<Lock>>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Dossier {
    pub transcript: Transcript,
    /// The last one. Those before it can be written again from what the players disclose.
    pub letter: Vec<u8>,
    /// Of each player who has joined.
    pub parts: BySide<Option<(Claim, Signed)>>,
}

/// What one player has put in the file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Claim {
    pub name: String,
    pub offers_draw: bool,
    /// The opponent had a lock by then, and it is part of what is signed.
    knows_opponent: bool,
    /// Wrapped for the player's own lock, so that the file and the password are all that they need.
    pub diary: Vec<u8>,
    /// Once the game is over.
    pub disclosure: Option<Disclosure>,
    /// The opponent's signature on a letter other than the one that the transcript has for that turn.
    pub accusation: Option<Signed>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Signed {
    statement: Statement,
    signature: Vec<u8>,
}

/// It names its last letter apart from those before, so that by itself it can prove a second one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Statement {
    side: Side,
    letters: usize,
    before: [u8; 32],
    last: Option<Entry>,
    /// The hash of the claim and the locks.
    rest: [u8; 32],
}

impl Statement {
    fn new(
        transcript: &Transcript,
        letters: usize,
        side: Side,
        claim: &Claim,
        locks: &Locks,
    ) -> Result<Statement, Refusal> {
        let rest = digest(&to_bytes(&(
            claim,
            &locks[side],
            locks[!side].as_ref().filter(|_| claim.knows_opponent),
        ))?);
        let last = letters.checked_sub(1).and_then(|index| transcript.entries.get(index)).copied();
        Ok(Statement {
            side,
            letters,
            before: transcript.head(letters.saturating_sub(1)),
            last,
            rest,
        })
    }

    fn message(&self) -> Result<Vec<u8>, Refusal> {
        to_bytes(&("boardroom turn 2", self))
    }
}

impl Signed {
    pub fn letters(&self) -> usize {
        self.statement.letters
    }

    fn is_by(&self, side: Side, locks: &Locks) -> bool {
        let signed = self.statement.message().ok().zip(locks[side].as_ref());
        self.statement.side == side
            && signed.is_some_and(|(message, lock)| lock.has_signed(&message, &self.signature))
    }
}

impl Dossier {
    pub fn read(label: &Label, bytes: &[u8]) -> Result<Dossier, Refusal> {
        let dossier: Dossier = from_bytes(bytes)?;
        let is_long = |claim: &Claim| claim.name.len() > MAX_NAME_BYTES;
        if dossier.letter.len() > MAX_LETTER_BYTES
            || Side::BOTH.iter().filter_map(|&side| dossier.claim(side)).any(is_long)
        {
            refuse!(
                "its letter is past the limit of 1 MiB, or a name is past that of 200 characters"
            );
        }
        let Transcript { terms, entries } = &dossier.transcript;
        let goes_on_after_end = entries.iter().rev().skip(1).any(|it| it.deed.is_final());
        let is_last = entries.last().is_none_or(|it| *it == Entry::new(it.deed, &dossier.letter));
        if terms.id != label.id || entries.len() > MAX_PLIES || goes_on_after_end || !is_last {
            refuse!("its letters are not those of one game");
        }
        Side::BOTH.into_iter().try_for_each(|side| dossier.verify(side, &label.locks))?;
        Ok(dossier)
    }

    fn verify(&self, side: Side, locks: &Locks) -> Result<(), Refusal> {
        let (transcript, length) = (&self.transcript, self.transcript.entries.len());
        let Some((claim, signed)) = &self.parts[side] else {
            return if locks[side].is_none() && length == 0 {
                Ok(())
            } else {
                refuse!("{side}'s signature is missing")
            };
        };
        let statement =
            Statement::new(transcript, signed.letters().min(length), side, claim, locks)?;
        if statement != signed.statement || !signed.is_by(side, locks) {
            refuse!("its past has been rewritten: it is not the game that {side} signed");
        }
        let is_agreed_alone =
            transcript.last() == Some((!side, Deed::AgreesToDraw)) && !claim.offers_draw;
        if is_agreed_alone
            || (signed.letters()..length).any(|index| transcript.author(index) == side)
        {
            refuse!("it holds a forged move: {side} never signed it");
        }
        // Else a player could have the other's seed for a false ending, and never be audited.
        if self.has_ended() && transcript.author(length - 1) == side && claim.disclosure.is_none() {
            refuse!("{side} ends the game in it, but withholds their seed");
        }
        Ok(())
    }

    pub fn claim(&self, side: Side) -> Option<&Claim> {
        self.parts[side].as_ref().map(|(claim, _)| claim)
    }

    pub fn sign(
        &mut self,
        mut claim: Claim,
        Holder { side, key }: &Holder,
        locks: &Locks,
    ) -> Result<(), Refusal> {
        claim.knows_opponent = locks[!*side].is_some();
        let statement =
            Statement::new(&self.transcript, self.transcript.entries.len(), *side, &claim, locks)?;
        self.parts[*side] =
            Some((claim, Signed { signature: key.sign(&statement.message()?), statement }));
        Ok(())
    }

    /// It follows from what is signed, whatever the label says.
    pub fn stage(&self) -> Stage {
        if let Some(side) =
            [Side::Black, Side::White].into_iter().find(|&side| self.parts[side].is_none())
        {
            return Stage::Join(side);
        }
        let next = self.transcript.author(self.transcript.entries.len());
        match self.has_ended() {
            true if self.claim(next).is_some_and(|it| it.disclosure.is_some()) => Stage::Over,
            true => Stage::ToAcknowledge(next),
            false => Stage::ToMove(next),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.transcript.last().is_some_and(|(_, deed)| deed.is_final())
    }

    /// The first turn for which a player is proven to have signed two letters.
    pub fn second_letter(&self, locks: &Locks) -> Option<usize> {
        let proven = |accuser: Side| {
            let signed =
                self.claim(accuser)?.accusation.as_ref().filter(|it| it.is_by(!accuser, locks))?;
            let (index, Statement { before, last, .. }) =
                (signed.letters().checked_sub(1)?, &signed.statement);
            let is_rival = *before == self.transcript.head(index)
                && (*last)? != *self.transcript.entries.get(index)?;
            (is_rival && self.transcript.author(index) != accuser).then_some(index)
        };
        Side::BOTH.into_iter().filter_map(proven).min()
    }
}
