//! Saving a game where the player asks, without losing what is there.

use std::path::Path;

use super::Session;
use crate::host::files::{expanded, sealed_in_place_of};
use crate::host::overwriting::{Stamp, objection};
use crate::host::writing::{exclusively, write_atomically};
use crate::rules::{Refusal, refuse};
use crate::table::Event;

impl Session {
    pub(super) fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), Refusal> {
        let is_sealed = self.table.is_secret() || self.gate().is_some();
        let path =
            if is_sealed && !expanded(path).is_dir() { &sealed_in_place_of(path) } else { path };
        let (file, name) = (expanded(path), path.display());
        let within = |fault: Refusal| fault.within(format_args!("cannot save to {name}"));
        exclusively(&file, || {
            let is_own = Stamp::of(&file).is_some_and(|stamp| self.own_files.contains(&stamp));
            if let Some(loss) = objection(&file, &self.table, is_own).map_err(within)?
                && !overwrite
            {
                refuse!("{name} holds {loss}; choose another name, or type: overwrite {name}");
            }
            let text = self.vault.text(&self.table);
            text.and_then(|text| write_atomically(&file, text)).map_err(within)?;
            self.own_files.extend(Stamp::of(&file));
            Ok::<(), Refusal>(())
        })?;
        self.saved_by_hand = Some(self.table.deeds());
        let name = name.to_string();
        self.events.push(Event::Told(format!("Saved to {}.", crate::text::printable(&name))));
        Ok(())
    }
}
