use std::cell::OnceCell;
use std::path::PathBuf;
use std::time::Duration;

use super::Home;
use super::game_file::open_game;
use crate::rules::Refusal;
use crate::table::{Options, Table};
use crate::text::counted;

/// An automatic save in a list, which is read only if it is looked at.
pub struct SavedGame {
    pub path: PathBuf,
    table: OnceCell<Result<Table, Refusal>>,
}

impl SavedGame {
    /// The latest first.
    pub fn all(home: &Result<Home, Refusal>) -> Vec<SavedGame> {
        let paths = home.as_ref().map(Home::saved_games).unwrap_or_default();
        paths.into_iter().map(|path| SavedGame { path, table: OnceCell::new() }).collect()
    }

    pub fn table(&self) -> Result<&Table, &Refusal> {
        self.table
            .get_or_init(|| open_game(&self.path, 1, &Options::default()).map(|(_, table)| table))
            .as_ref()
    }

    /// `3 hours ago`, if the file says.
    pub fn age(&self) -> Option<String> {
        let written = self.path.metadata().and_then(|file| file.modified()).ok()?;
        let minutes = written.elapsed().unwrap_or(Duration::ZERO).as_secs() as usize / 60;
        Some(match minutes {
            0 => "just now".to_owned(),
            1..60 => counted(minutes, "minute") + " ago",
            60..1440 => counted(minutes / 60, "hour") + " ago",
            _ => counted(minutes / 1440, "day") + " ago",
        })
    }
}
