use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use etcetera::{BaseStrategy, choose_base_strategy};
use zeroize::Zeroizing;

use super::files::SEALED;
use super::writing::{exclusively, scratch_file};
use crate::paths::has_extension;
use crate::rules::{Refusal, Side, refuse};
use crate::seal;
use crate::text::counted;

const KEY: &str = "key";
const HOST_KEY: &str = "host-key";
const KEY_BYTES: usize = 32;

/// The folder of the user's settings and saved games.
/// That there is none is told only when it is needed.
#[derive(Clone, Debug, Default)]
pub struct Home(Option<PathBuf>);

impl Home {
    /// `BOARDROOM_HOME`, or else the platform's place for a program's data.
    pub fn locate() -> Home {
        let given =
            std::env::var_os("BOARDROOM_HOME").filter(|it| !it.is_empty()).map(PathBuf::from);
        Home(given.or_else(|| Some(choose_base_strategy().ok()?.data_dir().join("boardroom"))))
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Home {
        Home(Some(folder.to_owned()))
    }

    fn folder(&self) -> Result<&Path, Refusal> {
        self.0.as_deref().ok_or_else(|| Refusal::new("there is no home folder; set BOARDROOM_HOME"))
    }

    pub fn settings_file(&self) -> Result<PathBuf, Refusal> {
        Ok(self.folder()?.join("settings.toml"))
    }

    /// For the games of a tournament on these terms.
    pub fn tournament_file(&self, terms: &str) -> Result<PathBuf, Refusal> {
        Ok(self.made_folder("tournaments")?.join(format!("{terms}.pgn")))
    }

    pub fn journal_file(&self) -> Result<PathBuf, Refusal> {
        Ok(self.folder()?.join("progress.sqlite"))
    }

    /// For what can be made again.
    pub fn cache_folder(&self) -> Result<PathBuf, Refusal> {
        self.made_folder("cache")
    }

    fn made_folder(&self, name: &str) -> Result<PathBuf, Refusal> {
        let folder = self.folder()?.join(name);
        std::fs::create_dir_all(&folder)
            .map_err(|it| Refusal::from_io(it).within(folder.display()))?;
        Ok(folder)
    }

    pub fn club_file(&self) -> Result<PathBuf, Refusal> {
        Ok(self.folder()?.join("club.sqlite"))
    }

    /// The seed of the key by which guests know this machine. It is made when it is first needed.
    pub fn host_key(&self) -> Result<Zeroizing<Vec<u8>>, Refusal> {
        let path = self.folder()?.join(HOST_KEY);
        if !path.exists() {
            self.make_key(&path)?;
        }
        read_key(&path)
    }

    /// Where it is noted how far each game by post has been seen.
    pub fn post_folder(&self) -> Result<PathBuf, Refusal> {
        Ok(self.folder()?.join("post"))
    }

    /// Keeps other copies of the program out of that folder, so that no two take one turn at once.
    pub fn with_post_folder<R>(&self, work: impl FnOnce() -> R) -> R {
        match self.post_folder().ok().filter(|folder| std::fs::create_dir_all(folder).is_ok()) {
            Some(folder) => exclusively(&folder.join("any"), work),
            None => work(),
        }
    }

    /// The list of the blind games whose boards have been shown here.
    pub fn shown_file(&self) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join("shown"))
    }

    /// Where it is noted which command wrote which file.
    pub fn receipts_folder(&self) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join("receipts"))
    }

    /// Where it is noted how far each download has got.
    pub fn downloads_folder(&self) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join("downloads"))
    }

    pub fn token_file(&self) -> Result<PathBuf, Refusal> {
        Ok(self.folder()?.join("lichess-token"))
    }

    /// Whether this is, or would be, the key of this Boardroom folder, or is that of another.
    pub fn is_key(&self, path: &Path) -> bool {
        let own = self.0.as_ref().is_some_and(|home| {
            let folder =
                std::path::absolute(path).ok().and_then(|it| Some(it.parent()?.to_owned()));
            same_file::is_same_file(path, home.join(KEY)).unwrap_or(false)
                || (path.ends_with(KEY)
                    && folder.is_some_and(|it| same_file::is_same_file(it, home).unwrap_or(false)))
        });
        let target = path.canonicalize().unwrap_or_default();
        own || (target.ends_with(KEY)
            && target.metadata().is_ok_and(|it| it.len() == KEY_BYTES as u64))
    }

    /// The random key that seals games without a password.
    pub fn secret(&self) -> Result<Zeroizing<Vec<u8>>, Refusal> {
        read_key(&self.folder()?.join(KEY))
    }

    /// As [`Home::secret`], but one is made if there is none and no save has been sealed with one.
    pub fn secret_to_seal_with(&self) -> Result<Zeroizing<Vec<u8>>, Refusal> {
        let path = self.folder()?.join(KEY);
        if path.exists() {
            return self.secret();
        }
        let needy = self.saved_games().into_iter().filter(|path| needs_key(path)).count();
        if needy > 0 {
            refuse!(
                "the key {} is missing, and is needed by {} in {}: put it back, or move them away to start a new key",
                path.display(),
                counted(needy, "sealed game"),
                self.games_folder()?.display()
            );
        }
        self.make_key(&path)?;
        self.secret()
    }

    fn make_key(&self, path: &Path) -> Result<(), Refusal> {
        let folder = self.folder()?;
        let make = || {
            std::fs::create_dir_all(folder)?;
            let mut file = scratch_file(folder)?;
            file.write_all(&rand::random::<[u8; KEY_BYTES]>())?;
            file.as_file().sync_all()?;
            // If another copy is first, its key stands.
            file.persist_noclobber(path)
                .map(drop)
                .or_else(|it| if path.exists() { Ok(()) } else { Err(it.error) })
        };
        make().map_err(|it| Refusal::from_io(it).within(format_args!("the key {}", path.display())))
    }

    pub fn games_folder(&self) -> Result<PathBuf, Refusal> {
        Ok(self.folder()?.join("games"))
    }

    /// The automatic saves, the latest first.
    pub fn saved_games(&self) -> Vec<PathBuf> {
        let listing =
            self.games_folder().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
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

fn read_key(path: &Path) -> Result<Zeroizing<Vec<u8>>, Refusal> {
    std::fs::read(path).map(Zeroizing::new).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Refusal::new(format_args!("the key {} is missing", path.display())),
        _ => Refusal::from_io(error).within(format_args!("the key {}", path.display())),
    })
}

fn needs_key(save: &Path) -> bool {
    let text = has_extension(save, SEALED).then(|| std::fs::read(save).ok()).flatten();
    text.and_then(|text| seal::read(&text).ok()).is_some_and(|sealed| {
        Side::BOTH.iter().flat_map(|&side| &sealed.label.locks[side]).any(|it| !it.has_password())
    })
}
