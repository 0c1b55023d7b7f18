//! Files: the user's folder, settings, files of games and their lists, and the one rule for replacing
//! a file. Nothing here judges a move.

mod archive;
mod catalogue;
mod checking;
pub mod club_file;
pub mod convert;
mod database;
mod destination;
mod error;
pub mod files;
mod game_file;
mod home;
mod index;
pub mod journal;
mod output;
pub mod overwriting;
pub mod puzzle_file;
mod search;
pub mod settings;
mod summary;
pub mod writing;

pub use self::archive::Archive;
pub use self::catalogue::Catalogue;
pub use self::checking::check_each;
pub use self::database::replace_game;
pub use self::destination::{Consent, Destination, require_apart_from_output};
pub use self::error::WriteError;
pub use self::files::{require_name_for, require_name_for_pgn};
pub use self::game_file::{Fetched, GameFile, Games};
pub use self::home::Home;
pub use self::index::{Index, Indexing, Query, Segment, games_under};
pub use self::output::Output;
pub use self::search::{Search, is_called};
pub use self::summary::{Row, Summary};
use crate::table::Occasion;

/// Today's date, and a fresh seed.
pub fn occasion() -> Occasion {
    Occasion {
        date: jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string(),
        seed: rand::random(),
    }
}
