//! Writing a file so that a crash, a full disk or another copy of the program cannot spoil it.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;

use crate::rules::{Refusal, refuse};

/// Replaces a file whole or not at all.
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Refusal> {
    let mut file = replacement_for(path)?;
    file.write_all(content.as_ref()).and_then(|()| file.commit()).map_err(Refusal::from_io)
}

/// Keeps other copies of the program from changing a file between a look at it and a write.
///
/// The folder is what is locked, since each write makes a new file. Where that cannot be done, as
/// on Windows, or something holds on to the lock, the work goes ahead without it.
pub fn exclusively<R>(path: &Path, work: impl FnOnce() -> R) -> R {
    const PATIENCE: Duration = Duration::from_secs(2);
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
    let folder = target.parent().filter(|it| it.is_dir()).and_then(|it| File::open(it).ok());
    let is_held = |folder: &File| matches!(folder.try_lock(), Err(TryLockError::WouldBlock));
    let since = Instant::now();
    while folder.as_ref().is_some_and(is_held) && since.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(1));
    }
    work()
}

/// A file that takes the place of `path` once it is committed.
pub fn replacement_for(path: &Path) -> Result<AtomicWriteFile, Refusal> {
    // Replacing a link, a device or a protected file would succeed, and is never what is meant.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    match target.metadata() {
        Err(_) if target.is_symlink() => refuse!("it is a link to nothing"),
        Ok(found) if found.is_dir() => refuse!("it is a folder"),
        Ok(found) if !found.is_file() => refuse!("it is not an ordinary file"),
        Ok(found) if found.permissions().readonly() => refuse!("it is read-only"),
        _ => {}
    }
    AtomicWriteFile::open(&target).map_err(Refusal::from_io)
}
