//! A blind game at one keyboard: against the computer, or between two people who take turns at the board.

use std::io::Write;

use super::safe::{Holder, Safe, stand_in};
use super::trusted::Letter;
use super::{Asks, Gate};
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::seal::{self, Custody, Lock, Stage};
use crate::store::occasion;
use crate::table::{Actor, Event, Table};

#[derive(Default)]
pub struct Keyboard {
    /// The sides that have not yet been asked whether they want a password.
    unasked: BySide<bool>,
    /// The keys given so far to a save that takes both.
    holders: Vec<Holder>,
    /// There is a save from which it could be played again once its board has been shown.
    has_copy: bool,
    was_in_play: bool,
}

impl Keyboard {
    pub fn new(table: &Table) -> Keyboard {
        Keyboard { unasked: BySide::from_fn(|_| table.has_door()), ..Keyboard::default() }
    }

    pub fn open(safe: &mut Safe) -> Result<(Keyboard, Table), Refusal> {
        let keyless = Side::BOTH
            .into_iter()
            .filter(|&side| safe.locks[side].is_some() && !safe.has_password(side));
        let holders = keyless.map(|side| safe.stored_holder(side)).collect::<Result<_, _>>()?;
        let mut keyboard = Keyboard { holders, has_copy: true, ..Keyboard::default() };
        let table = match (keyboard.missing_keys(safe).is_empty(), &safe.unopened) {
            (false, Some(envelope)) => stand_in(&envelope.label)?,
            _ => keyboard.unpack(safe)?,
        };
        Ok((keyboard, table))
    }

    pub fn gate(&self, safe: &Safe, table: &Table) -> Option<Gate> {
        let (gate, turn) = (|side, asks| Some(Gate { side, asks }), table.turn());
        if let Some(&side) = self.missing_keys(safe).first() {
            return gate(side, Asks::Password);
        }
        if table.outcome().is_some() {
            return gate(table.yet_to_acknowledge()?, Asks::Password);
        }
        match [Side::Black, Side::White].into_iter().find(|&side| self.unasked[side]) {
            _ if !table.has_door() => None,
            Some(side) => gate(side, Asks::NewPasswordOrNone),
            None if table
                .admitted()
                .is_some_and(|side| side == turn || table.seat(turn).computer) =>
            {
                None
            }
            None if safe.has_password(turn) => gate(turn, Asks::Password),
            None => gate(turn, Asks::Presence),
        }
    }

    pub fn answer(
        &mut self,
        safe: &mut Safe,
        password: &str,
        table: &mut Table,
        is_script: bool,
    ) -> Result<(), Refusal> {
        let Some(Gate { mut side, asks }) = self.gate(safe, table) else {
            return choose_password(safe, password, table);
        };
        match asks {
            Asks::Presence => {}
            Asks::Password if safe.unopened.is_some() => {
                // A person is asked for each by name, so that the last one is at the keyboard.
                let missing = self.missing_keys(safe);
                self.holders
                    .push(safe.holder(if is_script { &missing } else { &missing[..1] }, password)?);
                if let [other] = self.missing_keys(safe)[..] {
                    table.tell(
                        Actor::Keyboard,
                        Event::Told(format!("This save takes {other}'s password too.")),
                    );
                    return Ok(());
                }
                *table = self.unpack(safe)?;
                side =
                    if is_script && safe.has_password(table.turn()) { table.turn() } else { side };
            }
            Asks::Password => safe.unlock_guesses(&safe.holder(&[side], password)?, table),
            Asks::NewPassword | Asks::NewPasswordOrNone => {
                if !password.is_empty() {
                    safe.set_password(side, password)?;
                    table.await_acknowledgement(side);
                }
                self.unasked[side] = false;
            }
        }
        if table.outcome().is_some() || (side == table.turn() && self.unasked == BySide::default())
        {
            table.admit(Some(side));
        }
        Ok(())
    }

    pub fn seal(&mut self, safe: &mut Safe, table: &Table) -> Result<String, Refusal> {
        let keepers = table.keepers();
        for &side in &keepers {
            if safe.locks[side].is_none() {
                safe.locks[side] = Some(Lock::with_secret(&safe.home.secret_to_seal_with()?)?.0);
            }
        }
        let opener = if keepers.contains(&table.turn()) { table.turn() } else { !table.turn() };
        // With one key, a player could open a copy and make tries in it.
        let custody = if table.has_door() { Custody::Joint } else { Custody::Whole };
        self.has_copy = true;
        safe.seal(table, Stage::ToMove(opener), custody, &Letter::unsigned(table)?)
    }

    /// Notes in the Boardroom folder when the board is shown, and in the record if it has been before.
    /// A folder that cannot be written to costs only the tag.
    pub fn watch(&mut self, safe: &Safe, table: &mut Table) {
        let Some(path) =
            safe.home.shown_file().filter(|_| self.has_copy && !table.owners().is_empty())
        else {
            return;
        };
        let (id, is_in_play) =
            (format!("{:032x}\n", u128::from_le_bytes(safe.id)), table.outcome().is_none());
        let was_shown = std::fs::read_to_string(&path).is_ok_and(|ids| ids.contains(&id));
        if was_shown && (self.was_in_play || is_in_play) {
            table.note_board_as_seen();
        }
        self.was_in_play = is_in_play;
        if !table.is_secret() {
            self.has_copy = false;
            let file = std::fs::File::options().create(true).append(true).open(path);
            let _ = file.and_then(|mut file| file.write_all(id.as_bytes()));
        }
    }

    /// The sides whose passwords a save is still waiting for. Whoever is to move comes last.
    fn missing_keys(&self, safe: &Safe) -> Vec<Side> {
        let Some(envelope) = safe.unopened.as_ref().filter(|it| it.is_sealed()) else {
            return Vec::new();
        };
        let opener = envelope.label.stage.side().unwrap_or(Side::White);
        match envelope.label.custody {
            Custody::Joint => [!opener, opener]
                .into_iter()
                .filter(|&side| self.holders.iter().all(|it| it.side != side))
                .collect(),
            _ => self.holders.is_empty().then_some(opener).into_iter().collect(),
        }
    }

    fn unpack(&mut self, safe: &mut Safe) -> Result<Table, Refusal> {
        let (holders, Some(envelope)) = (std::mem::take(&mut self.holders), &safe.unopened) else {
            refuse!("it is open already")
        };
        let letter = envelope.open(&Vec::from_iter(holders.iter().map(|it| (it.side, &it.key))))?;
        let mut table =
            Table::from_pgn(&seal::from_bytes::<Letter>(&letter)?.pgn, &safe.options, &occasion())?;
        holders.iter().for_each(|holder| safe.unlock_guesses(holder, &mut table));
        // Unlocking a save is not hearing that its game has ended.
        Side::BOTH
            .into_iter()
            .filter(|&side| safe.has_password(side))
            .for_each(|side| table.await_acknowledgement(side));
        safe.unopened = None;
        Ok(table)
    }
}

fn choose_password(safe: &mut Safe, password: &str, table: &mut Table) -> Result<(), Refusal> {
    match table.blind_viewer() {
        Some(side) if !password.is_empty() => {
            safe.set_password(side, password)?;
            table.await_acknowledgement(side);
            table.tell(Actor::Keyboard, Event::Told("The password is set.".to_owned()));
            Ok(())
        }
        Some(_) => refuse!("write it as: password TEXT"),
        None => refuse!("nothing in this game is hidden, so it needs no password"),
    }
}
