//! Runs a table in the real world: threads, time and files. Nothing here draws.

mod archive;
mod assessor;
mod autosave;
mod catalogue;
mod computer;
mod files;
mod game_file;
mod home;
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
pub use files::expanded;
pub use game_file::{GameFile, Games};
pub use home::Home;
pub use reading::Reading;
pub use saved_game::SavedGame;
pub use session::{Session, Wake};
pub use summary::{Row, Search};
#[cfg(any(test, fuzzing))]
pub use vault::Vault;
pub use vault::{Asks, Gate};
pub use writing::{replacement_for, write_atomically};

use crate::table::Occasion;

/// Today's date, and a fresh seed.
pub fn occasion() -> Occasion {
    Occasion {
        date: jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string(),
        seed: rand::random(),
    }
}
