//! The one rule for replacing a file that a user has named.
//!
//! The key, a sealed game and the input are never replaced. Anything else is replaced only if
//! nothing in it would be lost, or the user insists. What counts as a loss is each writer's to say.

use std::fmt::Display;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::files::sealed_text;
use super::writing::{Replacement, exclusively, write_atomically};
use super::{GameFile, Home, WriteError};
use crate::rules::{Refusal, refuse};
use crate::seal;

/// Whether the user has said to replace the file whatever it holds, or else how they could.
#[derive(Clone)]
pub enum Consent {
    Given,
    Ask(String),
}

impl Consent {
    pub fn by_flag(force: bool) -> Consent {
        if force { Consent::Given } else { Consent::Ask("give --force to replace it".to_owned()) }
    }
}

#[derive(Clone)]
pub struct Destination {
    path: PathBuf,
    consent: Consent,
    is_key: bool,
    inputs: Vec<Arc<Handle>>,
    /// The sealed game that is being saved, which may take the place of its own earlier copy.
    own_game: Option<[u8; 16]>,
}

impl Destination {
    pub fn new(path: &Path, consent: Consent, home: &Home) -> Destination {
        Destination {
            path: path.to_owned(),
            consent,
            is_key: home.is_key(path),
            inputs: Vec::new(),
            own_game: None,
        }
    }

    pub fn apart_from(mut self, input: &GameFile) -> Destination {
        self.inputs.extend(input.handle().map(Arc::new));
        self
    }

    pub fn for_game(self, id: [u8; 16]) -> Destination {
        Destination { own_game: Some(id), ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses what is never written to, whatever the user says.
    pub fn require_unprotected(&self) -> Result<(), Refusal> {
        if self.is_key {
            return Err(self.refusal(WriteError::Key));
        }
        if !self.path.is_file() {
            return Ok(());
        }
        if Handle::from_path(&self.path).is_ok_and(|it| self.inputs.contains(&Arc::new(it))) {
            return Err(self.refusal(WriteError::Input));
        }
        let Some(text) = sealed_text(&self.path).map_err(|it| self.refusal(it))? else {
            return Ok(());
        };
        seal::require_known_format(&text).map_err(|it| self.refusal(it))?;
        // A copy that can no longer be opened may be this very game's.
        let is_own = |id| seal::read(&text).map_or(true, |held| held.label.id == id);
        match self.own_game.is_some_and(is_own) {
            true => Ok(()),
            false => Err(self.refusal(WriteError::Sealed)),
        }
    }

    /// Whether the file has something in it that the user has not agreed to lose.
    pub fn is_at_stake(&self) -> bool {
        let has_content = self.path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        has_content && matches!(self.consent, Consent::Ask(_))
    }

    /// Applies the rule. `loss` names what the file holds, if that would be lost.
    pub fn require(
        &self,
        loss: impl FnOnce(&Path) -> Result<Option<String>, Refusal>,
    ) -> Result<(), Refusal> {
        self.require_unprotected()?;
        if !self.path.is_file() {
            return Ok(());
        }
        match loss(&self.path).map_err(|it| self.refusal(it))? {
            Some(held) if self.is_at_stake() => Err(self.objection(held)),
            _ => Ok(()),
        }
    }

    /// Applies the rule and writes the file, with no other copy of the program in between.
    pub fn write(
        &self,
        loss: impl FnOnce(&Path) -> Result<Option<String>, Refusal>,
        content: &[u8],
    ) -> Result<(), Refusal> {
        exclusively(&self.path, || {
            self.require(loss)?;
            write_atomically(&self.path, content).map_err(|error| self.refusal(error))
        })
    }

    pub(super) fn replacement(&self) -> Result<Replacement, Refusal> {
        Replacement::of(&self.path).map_err(|it| self.refusal(it))
    }

    pub(super) fn objection(&self, held: impl Display) -> Refusal {
        let way = if let Consent::Ask(way) = &self.consent { way.as_str() } else { "" };
        let or = if way.is_empty() { "" } else { ", or " };
        Refusal::new(format_args!(
            "{} holds {held}; choose another name{or}{way}",
            self.path.display()
        ))
    }

    pub fn refusal(&self, cause: impl Display) -> Refusal {
        let verb = if self.own_game.is_some() { "save" } else { "write" };
        Refusal::new(format_args!("cannot {verb} to {}: {cause}", self.path.display()))
    }
}

/// Refuses to print into the very file that is being read, as `>>` would have it.
pub fn require_apart_from_output(input: &GameFile) -> Result<(), Refusal> {
    let output =
        Handle::stdout().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
    if output.is_some() && output == input.handle() {
        refuse!("cannot write to standard output: it is the file being read");
    }
    Ok(())
}
