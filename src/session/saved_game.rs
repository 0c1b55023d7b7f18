use std::cell::OnceCell;
use std::path::PathBuf;
use std::time::Duration;

use super::launcher::open_first;
use crate::rules::Refusal;
use crate::store::{GameFile, Home};
use crate::table::{Options, Snapshot};
use crate::text::counted;

/// An automatic save in a list, which is read only if it is looked at.
pub struct SavedGame {
    pub path: PathBuf,
    home: Home,
    snapshot: OnceCell<Result<Snapshot, Refusal>>,
}

impl SavedGame {
    /// The latest first.
    pub fn all(home: &Home) -> Vec<SavedGame> {
        home.saved_games()
            .into_iter()
            .map(|path| SavedGame { path, home: home.clone(), snapshot: OnceCell::new() })
            .collect()
    }

    /// As it would be seen at the keyboard.
    pub fn snapshot(&self) -> Result<&Snapshot, &Refusal> {
        let open = || open_first(&GameFile::new(&self.path), &self.home, &Options::default());
        self.snapshot.get_or_init(|| open().map(|(_, table)| table.at_keyboard())).as_ref()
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
