//! What both players know of a game: its terms, and the kind and the hash of every letter.

use serde::{Deserialize, Serialize};

use crate::games::kriegspiel::RULES;
use crate::games::kriegspiel::referee::Referee;
use crate::garbling::Salt;
use crate::rules::{Game, Refusal, Setup, Side};
use crate::seal::digest;

/// What a letter does, besides giving the verdict on the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Tries,
    /// Every one of the opponent's tries has failed, so it is their turn again.
    Returns,
    /// The opponent's move has ended the game.
    Concludes,
    Resigns,
    AgreesToDraw,
    /// The opponent's letter does not decode.
    Protests,
}

impl Deed {
    pub fn is_final(self) -> bool {
        !matches!(self, Deed::Tries | Deed::Returns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub deed: Deed,
    /// Half of a SHA-256, since the file keeps one for every letter.
    pub digest: [u8; 16],
}

impl Entry {
    pub fn new(deed: Deed, letter: &[u8]) -> Entry {
        Entry { deed, digest: digest(letter).first_chunk().copied().unwrap_or_default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub id: [u8; 16],
    pub position: Option<String>,
    pub rules: Option<String>,
    pub first: Side,
    pub date: String,
}

impl Terms {
    pub fn new(id: [u8; 16], setup: &Setup, first: Side, date: &str) -> Terms {
        let rules = setup.option(RULES).map(str::to_owned);
        Terms { id, position: setup.position.clone(), rules, first, date: date.to_owned() }
    }

    pub fn setup(&self) -> Setup {
        let options = self.rules.iter().map(|rules| (RULES.to_owned(), rules.clone())).collect();
        Setup { position: self.position.clone(), options, ..Setup::default() }
    }

    pub(super) fn start(&self) -> Result<Referee, Refusal> {
        let start = Some(Referee::new(&self.setup())?)
            .filter(|it| it.turn() == self.first && it.outcome().is_none());
        start.ok_or(Refusal::new("its terms do not fit its start"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript {
    pub terms: Terms,
    /// The players write them in turn.
    pub entries: Vec<Entry>,
}

impl Transcript {
    pub fn author(&self, index: usize) -> Side {
        if index.is_multiple_of(2) { self.terms.first } else { !self.terms.first }
    }

    /// The author of the last letter, and what it did.
    pub fn last(&self) -> Option<(Side, Deed)> {
        Some((!self.author(self.entries.len()), self.entries.last()?.deed))
    }

    /// The hash of the terms and of so many entries.
    pub fn head(&self, length: usize) -> [u8; 32] {
        let terms = digest(&postcard::to_stdvec(&self.terms).unwrap_or_default());
        let link = |before: [u8; 32], it: &Entry| {
            digest(&[&before[..], &[it.deed as u8], &it.digest].concat())
        };
        self.entries.iter().take(length).fold(terms, link)
    }

    pub(super) fn salt(&self, index: usize) -> Salt {
        Salt(self.head(index).first_chunk().copied().unwrap_or_default())
    }
}
