//! What the envelope of an open game holds: the start, the actions, and each player's signature.
//!
//! It is not PGN, so that it has no room for anything unsigned.

use serde::{Deserialize, Serialize};

use crate::command::Command;
use crate::record::MAX_PLIES;
use crate::rules::{BySide, Refusal, Setup, Side, refuse};
use crate::seal::{self, Custody, Envelope, Label, Stage};
use crate::session::vault::safe::{Holder, Safe, table_for_two};
use crate::session::vault::signatures::{self, Seal};
use crate::store::{Home, occasion};
use crate::table::{Actor, Options, Table};
use crate::text::printable;

#[derive(Clone, Serialize, Deserialize)]
pub struct Letter {
    date: String,
    position: Option<String>,
    pub actions: Vec<String>,
    seals: BySide<Option<Seal>>,
}

impl Letter {
    pub fn new(table: &Table) -> Letter {
        let position = table.first_setup().position;
        Letter { date: occasion().date, position, actions: Vec::new(), seals: BySide::default() }
    }

    /// As it is written, with nothing checked.
    pub fn in_envelope(envelope: &Envelope) -> Result<Letter, Refusal> {
        seal::from_bytes(&envelope.open(&[])?)
    }

    /// Plays the game again, and checks it against the signatures and the label.
    /// The table is left to tell of the last action, and of any offer.
    pub fn unpack(envelope: &Envelope) -> Result<(Letter, Table), Refusal> {
        let (letter, label) = (Letter::in_envelope(envelope)?, &envelope.label);
        let options = label.options.iter().cloned().collect();
        let setup = Setup { position: letter.position.clone(), options, ..Setup::default() };
        let mut table = table_for_two(&label.game, setup, &label.names)?;
        if table.rulebook().is_blind || letter.actions.len() > MAX_PLIES {
            refuse!("its contents are not what Boardroom writes");
        }
        table.set_tag("Date", printable(&letter.date));
        table.play_by_post();
        for action in &letter.actions {
            table.take_events();
            table
                .enact(action)
                .map_err(|fault| fault.within("it holds a move that cannot be made"))?;
        }
        signatures::verify(label, |side| letter.id(label, side), &letter.seals, &table)?;
        let safe = Safe::holding(envelope.clone(), Home::default(), &Options::default());
        if actions_of(&table) != letter.actions || letter.label(&safe, &table) != *label {
            refuse!("it has been altered since it was signed");
        }
        if let Some(side) = signatures::standing_offer(&letter.seals, &table) {
            table.apply(Actor::Player(side), &Command::Draw, std::time::Duration::ZERO)?;
        }
        Ok((letter, table))
    }

    /// The letter for the game as it now stands, signed by the `holder`.
    pub fn continued(
        &self,
        safe: &Safe,
        holder: Option<&Holder>,
        table: &Table,
    ) -> Result<Letter, Refusal> {
        let mut letter = Letter { actions: actions_of(table), ..self.clone() };
        if let Some(&Holder { side, ref key }) = holder {
            let id = letter.id(&letter.label(safe, table), side);
            let seal = signatures::sign(Default::default(), side, key, id, &safe.locks, table)?;
            letter.seals[side] = Some(seal);
        }
        Ok(letter)
    }

    pub fn pack(&self, safe: &Safe, table: &Table) -> Result<Envelope, Refusal> {
        Envelope::seal(self.label(safe, table), &seal::to_bytes(self)?, BySide::default())
    }

    fn label(&self, safe: &Safe, table: &Table) -> Label {
        let absent = [Side::Black, Side::White].into_iter().filter(|&it| safe.locks[it].is_none());
        let stage = match absent.clone().next() {
            Some(side) => Stage::Join(side),
            None if table.outcome().is_some() => Stage::Over,
            None => Stage::ToMove(table.turn()),
        };
        let steps = (Side::BOTH.len() - absent.count() + self.actions.len()) as u32;
        safe.label(table, stage, Custody::Public { steps })
    }

    /// No cipher binds an open label, so each player signs what its actions do not settle.
    fn id(&self, label: &Label, side: Side) -> [u8; 16] {
        let subject = seal::to_bytes(&(label.id, &label.game, &self.date, &label.names[side]));
        let digest = seal::digest(&subject.unwrap_or_default());
        std::array::from_fn(|at| digest[at])
    }
}

fn actions_of(table: &Table) -> Vec<String> {
    table.signed_actions().into_iter().skip(1).map(|action| action.text).collect()
}
