//! The audit of a finished game, and what its record says of it.

use std::path::PathBuf;

use super::dossier::Dossier;

use crate::games::unrefereed::{Disclosure, Honest, Transcript, audit};
use crate::rules::{BySide, Refusal, Side};
use crate::seal::{from_bytes, to_bytes};
use crate::session::vault::safe::Safe;
use crate::store::writing::write_atomically;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Verified,
    /// A player has yet to disclose their seed.
    Unverified,
    Cheated {
        side: Side,
        move_number: u32,
        how: Cheat,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Cheat {
    #[display("the file is not what their own pieces and tries give")]
    FalseLetter,
    #[display("they sent two different files for one turn")]
    SecondLetter,
}

impl Finding {
    /// As JSON has it.
    pub fn word(self) -> String {
        match self {
            Finding::Cheated { side, .. } => format!("{side} cheated").to_lowercase(),
            _ => self.to_string(),
        }
    }
}

/// As a record has it.
impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Finding::Verified => f.write_str("verified"),
            Finding::Unverified => f.write_str("unverified"),
            Finding::Cheated { side, move_number, how } => {
                write!(f, "{side} cheated at move {move_number}: {how}")
            }
        }
    }
}

/// The work of an audit, which can be taken to another thread.
#[derive(Clone)]
pub struct Audit {
    pub(super) transcript: Transcript,
    pub(super) disclosures: BySide<Disclosure>,
    /// Where this Boardroom folder keeps the result, so that the game opens at once the next time.
    receipt: Option<PathBuf>,
}

impl Audit {
    pub(super) fn of(dossier: &Dossier, safe: &Safe) -> Option<Audit> {
        let [white, black] = Side::BOTH.map(|side| dossier.claim(side)?.disclosure.clone());
        let (transcript, disclosures) =
            (dossier.transcript.clone(), BySide { white: white?, black: black? });
        let receipt = to_bytes(&(&transcript, &disclosures))
            .and_then(|it| safe.in_post_folder(&it, "audit"))
            .ok();
        dossier.has_ended().then_some(Audit { transcript, disclosures, receipt })
    }

    pub fn letters(&self) -> usize {
        self.transcript.entries.len()
    }

    /// `goes_on` is told how many letters are done, and may call the audit off.
    pub fn run(&self, goes_on: impl FnMut(usize) -> bool) -> Result<Option<Honest>, Refusal> {
        if let Some(honest) =
            self.receipt.as_ref().and_then(|path| from_bytes(&std::fs::read(path).ok()?).ok())
        {
            return Ok(Some(honest));
        }
        let honest = audit(&self.transcript, &self.disclosures, goes_on)?;
        if let Some((path, honest)) = self.receipt.as_ref().zip(honest) {
            let _ = path.parent().map(std::fs::create_dir_all);
            let _ = write_atomically(path, to_bytes(&honest)?);
        }
        Ok(honest)
    }
}
