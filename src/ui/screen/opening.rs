//! What the screen shows first of a file: its list, a game to go through, or a game to play.

use std::sync::Arc;

use crate::rules::Refusal;
use crate::session::{Connection, Launcher};
use crate::store::Catalogue;
use crate::study::explorer::Expedition;

pub enum Opening {
    List(Arc<Catalogue>),
    Record(Box<dyn Connection>),
    Table(Box<dyn Connection>),
    Exercise(Box<dyn Connection>),
    Explorer(Box<Expedition>),
}

impl Opening {
    pub fn of(
        launcher: &Launcher,
        catalogue: Arc<Catalogue>,
        number: Option<usize>,
    ) -> Result<Opening, Refusal> {
        if number.is_none() && catalogue.file.holds_several() {
            return Ok(Opening::List(catalogue));
        }
        let connection = launcher.open(&catalogue, number)?;
        Ok(if connection.state().is_for_reading() {
            Opening::Record(connection)
        } else {
            Opening::Table(connection)
        })
    }

    /// A game that is picked from the list is gone through if it can be, so that Esc leads back there.
    pub(super) fn picked(
        launcher: &Launcher,
        catalogue: &Arc<Catalogue>,
        number: usize,
    ) -> Result<Opening, Refusal> {
        let connection = launcher.open(catalogue, Some(number))?;
        Ok(if connection.state().rulebook().is_blind {
            Opening::Table(connection)
        } else {
            Opening::Record(connection)
        })
    }
}
