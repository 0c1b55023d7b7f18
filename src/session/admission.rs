//! The room's part in a blind game: letting people in and out, and what each has heard.

use std::time::Instant;

use super::room::Room;
use super::{Asks, Gate};
use crate::command::Command;
use crate::rules::{Refusal, Side, refuse};
use crate::seal::Stage;
use crate::table::Event;

impl Room {
    pub(super) fn gate(&self) -> Option<Gate> {
        self.vault.gate(&self.table)
    }

    /// The words that each person playing has been told since this was last called. It leaves out
    /// anyone who has a password and is not let in.
    pub fn take_heard(&mut self, guest: usize) -> Vec<(Side, Vec<String>)> {
        let is_audible = |&side: &Side| {
            !self.vault.guards(side)
                || self.table.admitted() == Some(side)
                || !self.table.has_door()
        };
        let listeners: Vec<Side> = self
            .table
            .owners_here()
            .into_iter()
            .filter(|_| self.is_host(guest) && self.vault.label().is_none())
            .filter(is_audible)
            .collect();
        let hear = |side| {
            let view = self.table.player_view(side);
            let calls = match self.heard_counts[side].replace(view.call_count()) {
                Some(count) => view.calls(view.call_count().saturating_sub(count)),
                None => self.table.calls_since_turn(side),
            };
            (side, calls.into_iter().flat_map(|call| call.words).collect())
        };
        listeners.into_iter().map(hear).collect()
    }

    /// Refuses what cannot be done to a game that is still locked.
    pub(super) fn require_unlocked(&self, command: &Command) -> Result<(), Refusal> {
        let is_joining = matches!(self.vault.stage(), Some(Stage::Join(_)));
        let is_locked = self.vault.label().is_some()
            || (self.vault.is_by_post() && self.table.admitted().is_none());
        let is_free = match command {
            Command::Name(_) => is_joining,
            Command::Help
            | Command::Board
            | Command::Nothing
            | Command::Quit
            | Command::Linger(_)
            | Command::HandOver
            | Command::Password(_) => true,
            Command::New
            | Command::Save(_)
            | Command::Overwrite(_)
            | Command::Load(_)
            | Command::Games(_)
            | Command::Game(_) => true,
            _ => false,
        };
        match (command, self.gate()) {
            (Command::New | Command::Rematch, Some(_)) if self.vault.label().is_some() => {
                refuse!(
                    "this game is locked, so its players are not known; start another with: boardroom play"
                )
            }
            (_, Some(gate)) if is_locked && !is_free => {
                refuse!("{} has to be let in first: type password, then the password", gate.side)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn take_password(&mut self, password: &str) -> Result<(), Refusal> {
        let gate = self.gate();
        if let Some(dispatch) = self.vault.dispatch(&self.table).filter(|_| password.is_empty()) {
            self.tell_host(Event::Told(dispatch));
            return Ok(());
        }
        let mut warnings = Vec::new();
        match self.vault.answer(password, &mut self.table, &mut warnings) {
            Ok(true) => {
                self.epoch = Instant::now();
                self.table.announce_first(Event::Began("The game is unlocked.".to_owned()));
            }
            Ok(false) if gate.is_none() => {
                self.tell_host(Event::Told("The password is set.".to_owned()));
            }
            Ok(false) => {}
            Err(refusal) => return Err(self.fall_back_to_disk(refusal)),
        }
        warnings.into_iter().for_each(|text| self.tell_host(Event::Warning(text)));
        if let Some(Gate { side, asks: Asks::Password | Asks::NewPassword }) = gate {
            self.heard_counts[side] = None;
        }
        Ok(())
    }

    /// A try is on disk before its verdict is told. If it cannot be, there is no verdict.
    pub(super) fn post(&mut self) -> Result<(), Refusal> {
        self.vault.keep_up(&self.table).map_err(|fault| self.fall_back_to_disk(fault))
    }

    fn fall_back_to_disk(&mut self, cause: Refusal) -> Refusal {
        if let Some(Ok((vault, table))) = self.vault.as_on_disk() {
            (self.vault, self.table) = (vault, table);
            self.vault.mark_unchanged(&self.table);
            self.tell_host(Event::Admitted(None));
        }
        cause
    }

    pub(super) fn admit_trusted(&mut self) {
        while let Some(Gate { asks: Asks::Presence | Asks::NewPasswordOrNone, .. }) = self.gate()
            && self.launcher.trusts_players
            && self.vault.answer("", &mut self.table, &mut Vec::new()).is_ok()
        {}
    }
}
