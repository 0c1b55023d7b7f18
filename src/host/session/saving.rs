//! Saving a game where the player asks, without losing what is there.

use std::path::Path;

use super::Session;
use crate::games::{Purpose, check};
use crate::host::files::{SEALED, require_name_for_pgn, sealed_in_place_of};
use crate::host::overwriting::{Stamp, loss};
use crate::host::{Consent, Destination};
use crate::paths::{expanded, has_extension};
use crate::record::{Format, Reader};
use crate::rules::{Refusal, refuse};
use crate::table::Event;
use crate::text::printable;

impl Session {
    pub(super) fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), Refusal> {
        let is_sealed = self.table.is_secret() || self.gate().is_some();
        let path =
            if is_sealed && !expanded(path).is_dir() { &sealed_in_place_of(path) } else { path };
        let (file, name) = (expanded(path), path.display().to_string());
        let consent = if overwrite {
            Consent::Given
        } else {
            Consent::Ask(format!("type: overwrite {name}"))
        };
        let destination = Destination::new(&file, consent).for_game(self.vault.id());
        destination.require_unprotected()?;
        let (format, text, warning) = self.text_for(&file).map_err(|it| destination.refusal(it))?;
        let judge = |file: &Path| {
            let is_own = Stamp::of(file).is_some_and(|stamp| self.own_files.contains(&stamp));
            loss(file, &self.table, format, is_own)
        };
        destination.write(judge, text.as_bytes())?;
        self.note_as_own(&file);
        self.saved_by_hand = Some(self.table.deeds());
        self.events.push(Event::Told(format!("Saved to {}.", printable(&name))));
        self.events.extend(warning.map(Event::Warning));
        Ok(())
    }

    /// Later saves may replace the file freely, unless its moves are someone else's.
    pub(super) fn note_as_own(&mut self, file: &Path) {
        self.own_files.extend(Stamp::of(file).filter(|_| !self.table.is_imported()));
    }

    /// The game in the format that the file's name calls for, and a warning of what that leaves out.
    fn text_for(&mut self, file: &Path) -> Result<(Format, String, Option<String>), Refusal> {
        let has_record = self.reading().is_some_and(|it| it.outline.nodes().len() > 1);
        if has_record && self.table.is_imported() && !self.table.has_play() {
            refuse!("this is the start, with none of the recorded moves; type goto end first");
        }
        let text = self.vault.text(&self.table)?;
        if !has_extension(file, "ggf") {
            if !(self.table.rulebook().is_blind && has_extension(file, SEALED)) {
                require_name_for_pgn(file)?;
            }
            return Ok((Format::Pgn, text, None));
        }
        let found = Reader::new(text.as_bytes())?.next().ok_or(Refusal::new("there is no game"))?;
        let game = check(found, Purpose::Rewrite).map_err(Refusal::new)?;
        if !game.entry.formats.contains(&Format::Ggf) {
            refuse!("{} cannot be written as GGF; end the name in .pgn", self.table.title());
        }
        let warning = game.has_notes_beyond_ggf().then(|| {
            "GGF cannot hold the game's comments and variations; a name in .pgn keeps them"
                .to_owned()
        });
        Ok((Format::Ggf, game.to_ggf().0, warning))
    }
}
