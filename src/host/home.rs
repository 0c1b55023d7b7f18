use std::io::Write;
use std::path::{Path, PathBuf};

use etcetera::{BaseStrategy, choose_base_strategy};
use zeroize::Zeroizing;

use super::files::SEALED;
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

    /// Where it is noted how far each game by post has been seen.
    pub fn post_folder(&self) -> PathBuf {
        self.0.join("post")
    }

    /// The random key that seals games without a password. It is made if need be and `may_make`.
    pub fn secret(&self, may_make: bool) -> Result<Zeroizing<Vec<u8>>, Refusal> {
        let path = self.0.join("key");
        let make = || {
            std::fs::create_dir_all(&self.0)?;
            // A temporary file is its owner's alone. If another copy is first, its key stands.
            let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
            file.write_all(&rand::random::<[u8; 32]>())?;
            file.as_file().sync_all()?;
            file.persist_noclobber(&path)
                .map(drop)
                .or_else(|it| if path.exists() { Ok(()) } else { Err(it.error) })
        };
        let made = if may_make && !path.exists() { make() } else { Ok(()) };
        let within =
            |error| Refusal::from_io(error).within(format_args!("the key {}", path.display()));
        made.and_then(|()| std::fs::read(&path)).map(Zeroizing::new).map_err(within)
    }

    pub fn games_folder(&self) -> PathBuf {
        self.0.join("games")
    }

    /// The automatic saves, the latest first.
    pub fn saved_games(&self) -> Vec<PathBuf> {
        let listing = std::fs::read_dir(self.games_folder()).into_iter().flatten().flatten();
        let is_game = |path: &Path| {
            path.extension().is_some_and(|extension| extension == "pgn" || extension == SEALED)
        };
        let mut games: Vec<_> = listing
            .filter(|entry| is_game(&entry.path()))
            .map(|entry| (entry.metadata().and_then(|it| it.modified()).ok(), entry.path()))
            .collect();
        games.sort();
        games.into_iter().rev().map(|(_, path)| path).collect()
    }
}
