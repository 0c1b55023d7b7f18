//! Kriegspiel by post with no referee: each machine has only its own player's pieces, and the two compute the
//! referee's calls together. `docs/no-referee.md` has the protocol.
//!
//! The players write letters in turn. Each gives the verdict on the list of tries in the letter before, and
//! most hold a garbled circuit for a list of their own.

mod audit;
mod circuit;
mod half;
mod hearsay;
mod party;
#[cfg(test)]
mod tests;
mod transcript;

use std::sync::Arc;

pub use self::audit::{Honest, audit, whole_game};
pub use self::party::{Diary, Disclosure, Party};
pub use self::transcript::{Deed, Entry, Terms, Transcript};
use super::try_list::TryList;
use crate::record::MAX_PLIES;
use crate::rules::{Game, MoveCode, Ranking, Refusal, refuse};

/// A party as a table and a file need it.
impl Party {
    /// Writes the letter for a list of tries as it is typed.
    pub fn write_tries(
        &mut self,
        transcript: &mut Transcript,
        tries: &str,
    ) -> Result<Vec<u8>, Refusal> {
        if transcript.entries.len() + 2 >= MAX_PLIES {
            refuse!("the game has reached the limit of {MAX_PLIES} files");
        }
        let list = TryList::read(tries, self.half.view())?;
        self.write(transcript, Deed::Tries, Some(&list))
    }

    pub fn write_deed(
        &mut self,
        transcript: &mut Transcript,
        deed: Deed,
    ) -> Result<Vec<u8>, Refusal> {
        self.write(transcript, deed, None)
    }

    /// The game as this player has heard it, and what to play in it to reach the present.
    pub fn game(&self) -> (Arc<dyn Game>, Vec<MoveCode>) {
        self.half.as_game()
    }

    /// The player's last list, as they saw it when they made it.
    pub fn last_list(&self) -> Option<Ranking> {
        Some(
            self.diary
                .disclosure
                .lists
                .last()?
                .describe(self.half.view_after(self.calls_before_list)),
        )
    }
}
