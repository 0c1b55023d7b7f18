//! The room's part in a blind game: letting people in and out, and what each has heard.

use std::time::Instant;

use super::room::Room;
use super::{Asks, Gate};
use crate::command::{Command, Permit};
use crate::rules::{Refusal, Side, refuse};

use crate::table::{Actor, Event};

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
        let sides = match self.guests[&guest].actor {
            Actor::Keyboard if self.vault.label().is_none() => self.table.owners_here(),
            Actor::Player(side) => vec![side],
            _ => Vec::new(),
        };
        let listeners = Vec::from_iter(sides.into_iter().filter(is_audible));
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
        let is_locked = self.vault.label().is_some()
            || (self.vault.is_by_post() && self.table.admitted().is_none());
        match (command, self.gate()) {
            (Command::Save(_) | Command::Overwrite(_), _)
                if self.table.distance().is_some() && self.table.is_secret() =>
            {
                refuse!(
                    "a blind game with a distant player can be saved once its board is shown; until then it is kept for you"
                )
            }
            (
                Command::Help
                | Command::Nothing
                | Command::Quit
                | Command::Linger(_)
                | Command::Wait
                | Command::HandOver
                | Command::Load(_),
                _,
            ) => Ok(()),
            _ if self.vault.is_open_by_post() => Ok(()),
            _ if self.vault.audit().is_some() => refuse!("the audit is not done yet"),
            (Command::New | Command::Rematch, _) if self.vault.label().is_some() => {
                refuse!(
                    "this game is locked, so its players are not known; start another with: boardroom play"
                )
            }
            (Command::Name((side, _)), _) if self.vault.is_by_post() => {
                self.vault.require_may_name(*side, &self.table)
            }
            (Command::Name((side, _)), _)
                if self.table.is_secret()
                    && self.table.has_door()
                    && self.vault.guards(*side)
                    && self.table.admitted() != Some(*side) =>
            {
                refuse!("only {side} can change {side}'s name, once let in")
            }
            (
                Command::Board(_)
                | Command::Password(_)
                | Command::New
                | Command::Rematch
                | Command::Save(_)
                | Command::Overwrite(_)
                | Command::Games(_)
                | Command::Game(_),
                _,
            ) => Ok(()),
            (_, Some(gate)) if is_locked => {
                refuse!("{} has to be let in first: type password, then the password", gate.side)
            }
            // What is changed now would never reach the file.
            (_, gate)
                if self.vault.is_by_post()
                    && (gate.is_some() || self.vault.is_visited())
                    && command.spec().permit != Permit::Anyone =>
            {
                refuse!("until the file comes back, you can only look")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn take_password(&mut self, password: &str) -> Result<(), Refusal> {
        if let Some(dispatch) = self.vault.dispatch(&self.table).filter(|_| password.is_empty()) {
            self.tell_host(Event::Told(dispatch));
            return Ok(());
        }
        let (was_locked, was_asked) = (
            self.vault.label().is_some(),
            self.vault.is_visited()
                || self
                    .gate()
                    .is_some_and(|it| matches!(it.asks, Asks::Password | Asks::NewPassword)),
        );
        if let Err(refusal) =
            self.vault.answer(password, &mut self.table, self.launcher.trusts_players)
        {
            return Err(if was_asked { self.fall_back_to_disk(refusal) } else { refusal });
        }
        if was_locked && self.vault.label().is_none() {
            self.epoch = Instant::now();
            self.table.announce_first(Event::Began("The game is unlocked.".to_owned()));
        }
        if let Some(side) =
            self.table.admitted().or(self.table.blind_viewer()).filter(|_| was_asked)
        {
            self.heard_counts[side] = None;
        }
        Ok(())
    }

    /// A try is on disk before its verdict is told. If it cannot be, there is no verdict.
    pub(super) fn post(&mut self) -> Result<(), Refusal> {
        self.vault.keep_up(&mut self.table).map_err(|fault| self.fall_back_to_disk(fault))
    }

    fn fall_back_to_disk(&mut self, cause: Refusal) -> Refusal {
        if let Some(Ok((vault, table))) = self.vault.as_on_disk() {
            (self.vault, self.table) = (vault, table);

            self.tell_host(Event::Admitted(None));
        }
        cause
    }

    pub(super) fn admit_trusted(&mut self) {
        while let Some(Gate { asks: Asks::Presence | Asks::NewPasswordOrNone, .. }) = self.gate()
            && self.launcher.trusts_players
            && self.vault.answer("", &mut self.table, true).is_ok()
        {}
    }
}
