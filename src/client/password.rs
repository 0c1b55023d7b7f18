//! Letting the right person to the board of a blind game, and choosing a password.

use zeroize::Zeroizing;

use super::split_off_password;
use crate::command::Command;
use crate::rules::Refusal;
use crate::session::{Asks, Connection, Gate, State};

pub struct PasswordDialogue {
    pub gate: Gate,
    /// The player at the board has asked to set their password, and may think better of it.
    pub is_voluntary: bool,
    /// A new password that has yet to be typed again, since a slip could never be repeated.
    unconfirmed: Option<Zeroizing<String>>,
}

/// What an answer came to.
pub enum Turn {
    /// There is more to ask.
    Again,
    Mismatched,
    Refused(Refusal),
    /// The person has given no password where one is needed.
    Left,
    Done,
}

impl PasswordDialogue {
    pub fn at(gate: Gate) -> PasswordDialogue {
        PasswordDialogue { gate, is_voluntary: false, unconfirmed: None }
    }

    /// If this is the command that sets a password, and one can be set. One that it gives is asked for again.
    pub fn for_line(line: &str, state: &State) -> Option<PasswordDialogue> {
        let (typed, side) = (
            split_off_password(line)?.1.trim(),
            state.blind_viewer().filter(|_| state.may_set_password)?,
        );
        let unconfirmed = (!typed.is_empty()).then(|| typed.to_owned().into());
        Some(PasswordDialogue {
            gate: Gate { side, asks: Asks::NewPassword },
            is_voluntary: true,
            unconfirmed,
        })
    }

    pub fn is_confirming(&self) -> bool {
        self.unconfirmed.is_some()
    }

    /// Whether an empty answer ends the dialogue.
    pub fn needs_answer(&self) -> bool {
        !self.is_confirming() && matches!(self.gate.asks, Asks::Password | Asks::NewPassword)
    }

    pub fn request(&self) -> &'static str {
        match self.gate.asks {
            _ if self.is_confirming() => "type it again",
            Asks::Presence => "press Enter when only you can see the screen",
            Asks::Password => "type your password",
            Asks::NewPassword if self.is_voluntary => "choose a password",
            Asks::NewPassword => "choose a password that your opponent cannot guess",
            Asks::NewPasswordOrNone => "choose a password, or press Enter for none",
        }
    }

    pub fn answer(&mut self, typed: &str, connection: &mut dyn Connection) -> Turn {
        let (password, is_new) =
            (typed.trim(), matches!(self.gate.asks, Asks::NewPassword | Asks::NewPasswordOrNone));
        if password.is_empty() && self.needs_answer() {
            return Turn::Left;
        }
        match self.unconfirmed.take() {
            None if is_new && !password.is_empty() => {
                self.unconfirmed = Some(password.to_owned().into());
                Turn::Again
            }
            Some(first) if *first != password => Turn::Mismatched,
            _ => connection
                .send(&Command::Password(password.to_owned()))
                .map_or_else(Turn::Refused, |()| Turn::Done),
        }
    }
}

impl Turn {
    pub fn complaint(&self) -> Option<Refusal> {
        match self {
            Turn::Mismatched => Some(Refusal::new("the two were not the same")),
            Turn::Refused(refusal) => Some(refusal.clone()),
            _ => None,
        }
    }
}
