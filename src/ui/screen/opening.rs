//! What the screen shows first of a file: its list, a game to go through, or a game to play.

use std::sync::Arc;

use crate::host::{Catalogue, Reading, Session};
use crate::record::outline::START;
use crate::rules::Refusal;
use crate::table::Event;

pub enum Opening {
    List(Arc<Catalogue>),
    /// With the warnings about it.
    Record(Arc<Catalogue>, Reading, Vec<String>),
    Table(Box<Session>),
}

impl Opening {
    pub fn of(catalogue: Arc<Catalogue>, number: Option<usize>) -> Result<Opening, Refusal> {
        if number.is_none() && catalogue.file.holds_several() {
            return Ok(Opening::List(catalogue));
        }
        Opening::game(catalogue, number, Reading::is_for_reading)
    }

    /// A game that is picked from the list is always gone through, so that Esc leads back there.
    pub(super) fn picked(catalogue: Arc<Catalogue>, number: usize) -> Result<Opening, Refusal> {
        Opening::game(catalogue, Some(number), |_| true)
    }

    fn game(
        catalogue: Arc<Catalogue>,
        number: Option<usize>,
        is_read: fn(&Reading) -> bool,
    ) -> Result<Opening, Refusal> {
        let mut session = Session::on(&catalogue, number)?;
        let Some(mut reading) = session.reading().filter(is_read) else {
            return Ok(session.into());
        };
        reading.at = START;
        let text = |event| if let Event::Warning(text) = event { Some(text) } else { None };
        let warnings = session.take_events().into_iter().filter_map(text).collect();
        Ok(Opening::Record(catalogue, reading, warnings))
    }
}

impl From<Session> for Opening {
    fn from(session: Session) -> Opening {
        Opening::Table(Box::new(session))
    }
}
