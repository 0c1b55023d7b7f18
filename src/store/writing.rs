//! Writing a file so that a crash, a full disk or another copy of the program cannot spoil it.

use std::collections::BTreeSet;
use std::fs::{File, Metadata, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use tempfile::NamedTempFile;

use super::WriteError;
use super::files::name_for;

/// In the name of every temporary file, so that one which a kill has left can be found.
const TEMPORARY: &str = ".boardroom-temporary-";

/// Replaces a file of the program's own whole or not at all. One that a user names is written
/// through [`super::Destination`].
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<(), WriteError> {
    // A key waits for this, and a `Replacement` would wait for the disk twice as often.
    let swap = Swap::with(path)?;
    let mut file = File::create_new(&swap.temporary)?;
    swap.prepare(&file);
    let written = file.write_all(content.as_ref()).and_then(|()| file.sync_all());
    Ok(swap.finish(written)?)
}

/// Keeps other copies of the program from changing a file between a look at it and a write.
///
/// The folder is what is locked, since each write makes a new file. Where the file system has no
/// locks, or something holds on to this one, the work goes ahead without it.
pub fn exclusively<R>(path: &Path, work: impl FnOnce() -> R) -> R {
    const PATIENCE: Duration = Duration::from_secs(2);
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
    let folder = target.parent().filter(|it| it.is_dir()).and_then(|it| lock_for(it).ok());
    let is_held = |folder: &File| matches!(folder.try_lock(), Err(TryLockError::WouldBlock));
    let since = Instant::now();
    while folder.as_ref().is_some_and(is_held) && since.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(1));
    }
    work()
}

/// Windows cannot lock a folder, so there an empty file stands for it.
fn lock_for(folder: &Path) -> io::Result<File> {
    if !cfg!(windows) {
        return File::open(folder);
    }
    let locks = std::env::temp_dir().join("boardroom-locks");
    std::fs::create_dir_all(&locks)?;
    File::create(locks.join(name_for(folder)?))
}

/// A temporary file's way into the place of another.
struct Swap {
    /// Its name is short whatever the target's, which may be as long as a name can be.
    temporary: PathBuf,
    target: PathBuf,
    old: Option<Metadata>,
}

impl Swap {
    fn with(path: &Path) -> Result<Swap, WriteError> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        // Replacing a link, a device or a protected file would succeed, and is never what is meant.
        let old = match target.metadata() {
            Err(_) if target.is_symlink() => return Err(WriteError::BrokenLink),
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => {
                return Err(error.into());
            }
            Ok(found) if found.is_dir() => return Err(WriteError::Folder),
            Ok(found) if !found.is_file() => return Err(WriteError::Special),
            Ok(found) if found.permissions().readonly() => return Err(WriteError::ReadOnly),
            old => old.ok(),
        };
        target.parent().into_iter().for_each(sweep);
        let temporary = target.with_file_name(format!("{TEMPORARY}{:016x}", rand::random::<u64>()));
        Ok(Swap { temporary, target, old })
    }

    /// Marks the new file as in use, and gives it the old one's owner and permissions.
    fn prepare(&self, file: &File) {
        let _ = file.try_lock();
        if let Some(old) = &self.old {
            // Some file systems have neither owners nor permissions.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(file, Some(old.uid()), Some(old.gid()));
            }
            let _ = file.set_permissions(old.permissions());
        }
    }

    fn finish(self, written: io::Result<()>) -> io::Result<()> {
        written
            .and_then(|()| std::fs::rename(&self.temporary, &self.target))
            .inspect_err(|_| drop(std::fs::remove_file(&self.temporary)))?;
        // Not every system can do this for a folder.
        let _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// A file that takes the place of another once it is committed. Until then it has no name where the
/// system allows, so that a long run leaves nothing if it is killed.
pub struct Replacement {
    file: AtomicWriteFile,
    swap: Swap,
}

impl Replacement {
    pub fn of(path: &Path) -> Result<Replacement, WriteError> {
        let swap = Swap::with(path)?;
        let file = AtomicWriteFile::open(&swap.temporary)?;
        swap.prepare(file.as_file());
        Ok(Replacement { file, swap })
    }

    pub fn commit(self) -> io::Result<()> {
        let _lock = self.file.as_file().try_clone()?;
        self.swap.finish(self.file.commit())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A file for its owner alone, which is removed when it is dropped.
pub fn scratch_file(folder: &Path) -> io::Result<NamedTempFile> {
    sweep(folder);
    let file = tempfile::Builder::new().prefix(TEMPORARY).tempfile_in(folder)?;
    // On Windows a lock would keep even this program from reading it by name.
    #[cfg(unix)]
    let _ = file.as_file().try_lock();
    Ok(file)
}

/// Removes the temporary files that killed copies of the program have left. One in use is locked
/// from before its first byte.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    const SURELY_LOCKED: Duration = Duration::from_secs(60);
    const SURELY_DONE: Duration = Duration::from_hours(7 * 24);
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    let is_abandoned = |path: &Path| {
        let found = path.symlink_metadata().ok().filter(|it| it.is_file())?;
        let age = found.modified().ok()?.elapsed().unwrap_or_default();
        let is_old =
            if cfg!(unix) { found.len() > 0 || age > SURELY_LOCKED } else { age > SURELY_DONE };
        Some(is_old && File::open(path).ok()?.try_lock().is_ok())
    };
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_ours = name.to_string_lossy().trim_start_matches('.').starts_with(&TEMPORARY[1..]);
        if is_ours
            && name.as_encoded_bytes().starts_with(b".")
            && is_abandoned(&entry.path()) == Some(true)
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
