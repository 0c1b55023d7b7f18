//! The session's part in a blind game: letting people in and out, and what each has heard.

use std::path::Path;
use std::time::Instant;

use super::Session;
use crate::host::Home;
use crate::host::vault::{Asks, Gate, Vault};
use crate::record::envelope::Stage;
use crate::rules::{Refusal, Side, refuse};
use crate::table::{Event, Player, Request, Status, Table};

impl Session {
    /// A session on a new game by post, whose file is written at once.
    pub fn by_post(path: &Path, mut table: Table) -> Result<Session, Refusal> {
        let vault = Vault::start_by_post(
            &crate::host::files::sealed_name(path),
            &mut table,
            Home::locate(),
        )?;
        let mut session = Session::with_vault(table, vault)?;
        let advice = "Black chooses a password first, and White moves first. To play White, send the file as it is.";
        session.events.push(Event::Told(advice.to_owned()));
        Ok(session)
    }

    /// Lets each player in without asking, unless they have a password. For scripts, which play
    /// both sides and have no screen to hide.
    pub fn trust_players(&mut self) {
        self.trusts_players = true;
        self.admit_trusted();
    }

    /// What has to be asked before play can go on. The answer is a [`Request::Password`].
    pub fn gate(&self) -> Option<Gate> {
        self.vault.gate(&self.table)
    }

    /// By post a password is for good, and between turns one would be an answer to the gate.
    pub fn may_set_password(&self) -> bool {
        self.table.blind_viewer().is_some() && self.gate().is_none() && self.stage().is_none()
    }

    /// Whoever is at the board leaves it, so that the screen can be handed over.
    pub fn show_out(&mut self) {
        self.refresh();
        self.vault.show_out(&mut self.table);
    }

    /// The stage of a game by post.
    pub fn stage(&self) -> Option<Stage> {
        self.vault.stage()
    }

    /// What to tell someone who leaves: whom to send the file to, or how to go on.
    pub fn farewell(&self) -> Option<String> {
        let is_resumable = self.is_saved() && self.table.outcome().is_none();
        let seating = Side::BOTH.map(|side| match self.table.seat(side).player() {
            Player::Outside(engine) => {
                format!(" --{} {}", side.to_string().to_lowercase(), engine.as_argument())
            }
            _ => String::new(),
        });
        let resumption = is_resumable.then(|| {
            format!(
                "The game is saved. To go on with it, run: boardroom continue{}",
                seating.concat()
            )
        });
        // With nowhere to write, the screen is the last place for the moves. A blind game's stay hidden.
        let loss = self.is_at_risk().then(|| match self.table.is_secret() {
            true => "The game could not be saved.".to_owned(),
            false => format!(
                "The game could not be saved. To keep it, copy this into a file:\n\n{}",
                self.table.to_pgn()
            ),
        });
        self.vault.dispatch(&self.table).or(resumption).or(loss)
    }

    /// As [`Table::status`], and right also while the game waits for a password.
    pub fn status(&self) -> Status {
        let mut status = self.table.status();
        status.turn =
            self.vault.label().and_then(|label| label.stage.side()).unwrap_or(status.turn);
        status
    }

    /// The words that each person playing has been told since this was last called. It leaves out
    /// anyone who has a password and is not let in.
    pub fn take_heard(&mut self) -> Vec<(Side, Vec<String>)> {
        let is_audible = |&side: &Side| {
            !self.vault.guards(side)
                || self.table.admitted() == Some(side)
                || !self.table.has_door()
        };
        let listeners: Vec<Side> = self
            .table
            .owners()
            .into_iter()
            .filter(|_| self.vault.label().is_none())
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
    pub(super) fn require_unlocked(&self, request: &Request) -> Result<(), Refusal> {
        let is_joining = matches!(self.stage(), Some(Stage::Join(_)));
        let is_locked = self.vault.label().is_some()
            || (self.vault.is_by_post() && self.table.admitted().is_none());
        match (request, self.gate()) {
            (Request::New, Some(_)) if self.vault.label().is_some() => {
                refuse!(
                    "this game is locked, so its players are not known; start another with: boardroom play"
                )
            }
            (Request::Play(command), Some(gate))
                if is_locked && !command.needs_no_password(is_joining) =>
            {
                refuse!("{} has to be let in first: type password, then the password", gate.side)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn take_password(&mut self, password: &str) -> Result<(), Refusal> {
        let gate = self.gate();
        if let Some(dispatch) = self.vault.dispatch(&self.table).filter(|_| password.is_empty()) {
            self.events.push(Event::Told(dispatch));
            return Ok(());
        }
        let mut warnings = Vec::new();
        match self.vault.answer(password, &mut self.table, &mut warnings) {
            Ok(true) => {
                self.epoch = Instant::now();
                self.events.push(Event::Began("The game is unlocked.".to_owned()));
            }
            Ok(false) if gate.is_none() => {
                self.events.push(Event::Told("The password is set.".to_owned()));
            }
            Ok(false) => {}
            Err(refusal) => return Err(self.fall_back_to_disk(refusal)),
        }
        self.events.extend(warnings.into_iter().map(Event::Warning));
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
            self.events.push(Event::Admitted(None));
        }
        cause
    }

    pub(super) fn admit_trusted(&mut self) {
        while let Some(Gate { asks: Asks::Presence | Asks::NewPasswordOrNone, .. }) = self.gate()
            && self.trusts_players
            && self.vault.answer("", &mut self.table, &mut Vec::new()).is_ok()
        {}
    }
}
