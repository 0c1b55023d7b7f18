//! Runs a table in the real world: threads, time and files. Nothing here draws.

mod archive;
mod autosave;
mod computer;
mod files;
mod home;
mod session;
mod thinker;

pub use archive::Archive;
pub use computer::Computer;
pub use home::Home;
pub use session::{Session, Wake};

use crate::table::Occasion;

/// Today's date, and a fresh seed.
pub fn occasion() -> Occasion {
    Occasion {
        date: jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string(),
        seed: rand::random(),
    }
}
