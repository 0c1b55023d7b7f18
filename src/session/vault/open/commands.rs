//! Which commands only look, which have to be signed, and which a game by post does not have.

use std::time::Duration;

use super::OpenPost;
use crate::command::{Command, Permit};
use crate::paths::expanded;
use crate::rules::{Refusal, Side, refuse};
use crate::seal::Stage;
use crate::session::vault::safe::Safe;
use crate::store::WriteError;
use crate::store::files::sealed_text;
use crate::table::{Actor, Event, Table};

impl OpenPost {
    /// Nothing if the command leaves the game as it is. A script is not asked for a password.
    pub fn intercept(
        &mut self,
        safe: &mut Safe,
        command: &Command,
        table: &mut Table,
        is_script: bool,
    ) -> Option<Result<(), Refusal>> {
        Some(match command {
            Command::Password(text) if !text.is_empty() => self.answer(safe, text, table),
            Command::Password(_) if is_script || self.signer().is_some() => {
                self.tell_dispatch(table);
                Ok(())
            }
            Command::Password(_) => self.ask(table.turn(), &Command::Nothing, is_script),
            Command::HandOver => {
                self.unsigned.take()?;
                table.announce(Event::Told("Nothing was signed.".to_owned()));
                Ok(())
            }
            Command::Move(_) | Command::Draw | Command::Resign | Command::Name(_) => {
                self.take(safe, command, table, is_script)
            }
            // What is saved is PGN, which must not take the place of the signatures.
            Command::Save(path) | Command::Overwrite(path)
                if self.gate(table).is_none()
                    && matches!(sealed_text(&expanded(path)), Ok(Some(_))) =>
            {
                Err(Refusal::from(WriteError::Sealed)
                    .within(format_args!("cannot save to {}", path.display())))
            }
            Command::Save(_)
            | Command::Overwrite(_)
            | Command::Load(_)
            | Command::Games(_)
            | Command::Game(_)
            | Command::New
            | Command::Rematch
            | Command::Hint
            | Command::Review
            | Command::Analyse
            | Command::Linger(_) => return None,
            _ if command.spec().permit == Permit::Anyone => return None,
            _ => Err(Refusal::new(format_args!(
                "a game by post has only signed turns, and so no {}; a copy from save FILE.pgn is yours to change",
                Some(command.spec().name()).filter(|it| !it.is_empty()).unwrap_or("edits")
            ))),
        })
    }

    fn take(
        &mut self,
        safe: &Safe,
        command: &Command,
        table: &mut Table,
        is_script: bool,
    ) -> Result<(), Refusal> {
        let side = match (command, self.signer()) {
            (Command::Name((side, _)), _) if safe.locks[*side].is_none() => {
                if !self.is_new && table.seat(*side).name.is_some() {
                    refuse!("only {side} can change {side}'s name, once let in");
                }
                return self.act(safe, command, table);
            }
            (Command::Name((side, _)), _) => *side,
            // It is the custom to offer a draw just after one's move.
            (Command::Draw, Some(signer)) if table.draw_offer() != Some(signer) => signer,
            _ => table.turn(),
        };
        if self.signer() == Some(side) {
            return self.act(safe, command, table);
        }
        // Nobody types a password for what would then be refused.
        table.clone().apply(Actor::Player(side), command, Duration::ZERO)?;
        self.ask(side, command, is_script)
    }

    fn ask(&mut self, side: Side, command: &Command, is_script: bool) -> Result<(), Refusal> {
        match self.stage {
            Stage::Join(due) => {
                refuse!("{due} has to join first: type password, then a new password")
            }
            _ if is_script => {
                refuse!("{side} has to be let in first: type password, then the password")
            }
            _ => self.unsigned = Some((side, command.clone())),
        }
        Ok(())
    }

    /// Carries out a command that whoever is let in may give.
    pub(super) fn act(
        &mut self,
        safe: &Safe,
        command: &Command,
        table: &mut Table,
    ) -> Result<(), Refusal> {
        let actor = self.signer().filter(|_| !matches!(command, Command::Name(_)));
        let (mut after, had_turn) = (table.clone(), self.has_turn(table));
        after.apply(actor.map_or(Actor::Keyboard, Actor::Player), command, Duration::ZERO)?;
        self.send(safe, &after)?;
        *table = after;
        match command {
            Command::Nothing if had_turn => {
                table.announce(Event::Told(format!("{} is let in, and is to move.", table.turn())));
            }
            Command::Name(_) => {}
            _ if self.has_turn(table) => {}
            _ => self.tell_dispatch(table),
        }
        Ok(())
    }

    fn tell_dispatch(&self, table: &mut Table) {
        self.dispatch(table).into_iter().for_each(|words| table.announce(Event::Told(words)));
    }
}
