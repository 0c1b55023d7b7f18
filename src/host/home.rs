use std::path::{Path, PathBuf};

use etcetera::{BaseStrategy, choose_base_strategy};

use crate::rules::{Refusal, refuse};

/// The folder of the user's settings and saved games.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `BOARDROOM_HOME`, or else the platform's place for a program's data.
    pub fn locate() -> Result<Home, Refusal> {
        if let Some(folder) = std::env::var_os("BOARDROOM_HOME").filter(|it| !it.is_empty()) {
            return Ok(Home(folder.into()));
        }
        match choose_base_strategy() {
            Ok(folders) => Ok(Home(folders.data_dir().join("boardroom"))),
            Err(_) => refuse!("there is no home folder; set BOARDROOM_HOME"),
        }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn games_folder(&self) -> PathBuf {
        self.0.join("games")
    }

    /// The automatic saves, the latest first.
    pub fn saved_games(&self) -> Vec<PathBuf> {
        let listing = std::fs::read_dir(self.games_folder()).into_iter().flatten().flatten();
        let is_game = |path: &Path| path.extension().is_some_and(|extension| extension == "pgn");
        let mut games: Vec<_> = listing
            .filter(|entry| is_game(&entry.path()))
            .map(|entry| (entry.metadata().and_then(|it| it.modified()).ok(), entry.path()))
            .collect();
        games.sort();
        games.into_iter().rev().map(|(_, path)| path).collect()
    }
}
