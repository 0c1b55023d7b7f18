//! Saving a game where the player asks, without losing what is there, and saying what became of it.

use std::path::Path;

use super::autosave::{Autosave, Saving};
use super::room::Room;
use crate::games::{Purpose, check};
use crate::paths::{expanded, has_extension};
use crate::record::{Format, Reader};
use crate::rules::{Refusal, Side, refuse};
use crate::store::files::{SEALED, sealed_in_place_of};
use crate::store::overwriting::{Stamp, loss};
use crate::store::{Consent, Destination, replace_game, require_name_for_pgn};
use crate::table::{Event, Origin, Player};
use crate::text::printable;

impl Room {
    pub(super) fn save_automatically(&mut self) {
        if let Some(Err(fault)) =
            self.autosave.as_mut().map(|it| it.update(&self.table, &mut self.vault))
        {
            self.tell_host(Event::Warning(format!(
                "the game is not being saved automatically: {fault}; use save FILE"
            )));
        }
    }

    pub(super) fn save_if_due(&mut self) {
        if self.saving == Saving::Due {
            self.saving = Saving::AfterFrame;
            self.save_automatically();
            self.deliver();
        }
    }

    pub(super) fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), Refusal> {
        let record = self
            .vault
            .unverified_record(&self.table)
            .filter(|_| has_extension(path, "pgn"))
            .transpose()?;
        let is_sealed = record.is_none() && (self.table.is_secret() || self.gate().is_some());
        let path =
            if is_sealed && !expanded(path).is_dir() { &sealed_in_place_of(path) } else { path };
        let (file, name) = (expanded(path), path.display().to_string());
        let consent = if overwrite {
            Consent::Given
        } else {
            Consent::Ask(format!("type: overwrite {name}"))
        };
        let destination =
            Destination::new(&file, consent, &self.launcher.home).for_game(self.vault.id());
        destination.require_unprotected()?;
        let open = self.file.clone().map(|(catalogue, _)| catalogue);
        let open = open.filter(|it| {
            it.file.canonical().is_some_and(|path| file.canonicalize().is_ok_and(|it| it == path))
        });

        let may_splice = !is_sealed
            && !overwrite
            && !has_extension(&file, "ggf")
            && !self.table.origins().is_empty();
        // A game that has not changed is not written again, so even its faults stay as they were.
        let has_changed = may_splice && !self.table.is_as_opened();
        let mut text = has_changed.then(|| {
            if self.table.is_imported() { self.table.export() } else { self.table.to_pgn() }
        });
        let (origins, encoding) = (
            if may_splice { self.table.origins() } else { &[] },
            open.as_ref().and_then(|it| it.file.encoding),
        );
        let (replaced, mut warning) =
            (replace_game(&destination, origins, encoding, text.as_deref())?, None);
        let number = replaced.map(|it| it.number);
        if number.is_none() {
            let (format, whole, left_out) =
                self.text_for(&file, record).map_err(|it| destination.refusal(it))?;
            let is_own =
                |file: &Path| Stamp::of(file).is_some_and(|stamp| self.own_files.contains(&stamp));
            destination
                .write(|file| loss(file, &self.table, format, is_own(file)), whole.as_bytes())?;
            (text, warning) = (Some(whole), left_out);
        }

        let saved = text
            .filter(|_| !is_sealed)
            .and_then(|it| Reader::new(it.as_bytes()).ok()?.next()?.record.ok());
        saved.iter().for_each(|record| {
            self.table.add_origin(Origin::of(number.unwrap_or(1), record), replaced);
        });
        open.iter().for_each(|catalogue| catalogue.forget_list());
        self.note_as_own(&file);
        self.table.file_name = file.canonicalize().ok().map(|it| it.display().to_string());
        self.saved_by_hand = Some(self.table.revision());
        let place = number
            .filter(|&it| it > 1)
            .map(|number| format!(", as game {number}"))
            .unwrap_or_default();
        self.tell_host(Event::Told(format!("Saved to {}{place}.", printable(&name))));
        warning.into_iter().for_each(|text| self.tell_host(Event::Warning(text)));
        Ok(())
    }

    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.table.has_edits() && self.saved_by_hand != Some(self.table.revision())
    }

    pub fn farewell(&self) -> Option<String> {
        let seating = Side::BOTH.map(|side| match self.table.seat(side).player() {
            Player::Outside(engine) => {
                format!(" --{} {}", side.to_string().to_lowercase(), engine.as_argument())
            }
            _ => String::new(),
        });
        let again = format!("run: boardroom continue{}", seating.concat());
        let autosave = self.autosave.as_ref();
        let fate = match autosave.is_some_and(Autosave::has_game) || self.meeting.is_some() {
            true if self.has_unsaved_edits() => Some(format!(
                "Your edits are kept, though in no file of yours yet. To go on with them, {again}"
            )),
            true if self.table.outcome().is_none()
                && !(self.table.is_imported() && self.table.has_edits()) =>
            {
                Some(format!("The game is saved. To go on with it, {again}"))
            }
            _ if !autosave.is_some_and(Autosave::is_failing)
                || self.saved_by_hand == Some(self.table.revision()) =>
            {
                None
            }
            // With nowhere to write, the screen is the last place for the moves. A blind game's stay hidden.
            _ if self.table.is_secret() => Some("The game could not be saved.".to_owned()),
            _ => Some(format!(
                "The game could not be saved. To keep it, copy this into a file:\n\n{}",
                self.table.to_pgn()
            )),
        };
        let words = self.vault.dispatch(&self.table).or(fate);
        self.unsent.iter().cloned().chain(words).reduce(|first, next| format!("{first} {next}"))
    }

    /// Later saves may replace the file freely, unless its moves are someone else's.
    pub(super) fn note_as_own(&mut self, file: &Path) {
        self.own_files.extend(Stamp::of(file).filter(|_| !self.table.is_imported()));
    }

    /// The game in the format that the file's name calls for, and a warning of what that leaves out.
    fn text_for(
        &mut self,
        file: &Path,
        record: Option<String>,
    ) -> Result<(Format, String, Option<String>), Refusal> {
        let text = record.map_or_else(|| self.vault.text(&self.table), Ok)?;
        if !has_extension(file, "ggf") {
            if !(self.table.rulebook().is_blind && has_extension(file, SEALED)) {
                require_name_for_pgn(file)?;
            }
            return Ok((Format::Pgn, text, None));
        }
        let found = Reader::new(text.as_bytes())?.next().ok_or(Refusal::new("there is no game"))?;
        let game = check(found, Purpose::Rewrite).map_err(Refusal::new)?;
        if !game.kind.formats.contains(&Format::Ggf) {
            refuse!(
                "{} cannot be written as GGF; end the name in .pgn",
                self.table.rulebook().title
            );
        }
        let warning = game.has_notes_beyond_ggf().then(|| {
            "GGF cannot hold the game's comments and variations; a name in .pgn keeps them"
                .to_owned()
        });
        Ok((Format::Ggf, game.to_ggf().0, warning))
    }
}
