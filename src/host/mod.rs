//! Runs a table in the real world: threads, time and files. Nothing here draws.

mod archive;
mod assessor;
mod autosave;
mod catalogue;
mod computer;
mod destination;
mod files;
mod game_file;
mod home;
mod output;
mod overwriting;
mod reading;
mod saved_game;
mod session;
pub mod settings;
mod summary;
mod thinker;
mod vault;
mod writing;

pub use archive::Archive;
pub use assessor::{Assessor, Reports};
pub use catalogue::Catalogue;
pub use computer::Computer;
pub use destination::{Consent, Destination, require_apart_from_output};
pub use files::{require_name_for, require_name_for_pgn};
pub use game_file::{GameFile, Games};
pub use home::Home;
pub use output::Output;
pub use reading::Reading;
pub use saved_game::SavedGame;
pub use session::{Session, Wake};
pub use summary::{Row, Search};
#[cfg(any(test, fuzzing))]
pub use vault::Vault;
pub use vault::{Asks, Gate};
#[cfg(feature = "train")]
pub use writing::write_atomically;

use crate::table::Occasion;

/// Today's date, and a fresh seed.
pub fn occasion() -> Occasion {
    Occasion {
        date: jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string(),
        seed: rand::random(),
    }
}
