//! Where an index is kept, and whether it still tells the truth.
//!
//! The file ends with its table of contents and that table's length. It gets its name only once it is whole.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::Segment;
use crate::paths::has_extension;
use crate::store::{GameFile, Home};

/// Goes up with any change to the layout, to a position's key or to a move's code.
const FORMAT: u32 = 2;
const EXTENSION: &str = "index";
const UNUSED_LIFE: Duration = Duration::from_hours(60 * 24);

pub type Stamp = [u8; 32];

/// Changes when any of the files does, or the program.
pub fn stamp(files: &[GameFile]) -> Stamp {
    let state = |file: &GameFile| {
        let found = file.path().metadata().ok()?;
        // A copy can keep its date, but not the time at which it was made.
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (found.ctime(), found.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = found.created().ok();
        Some((found.len(), found.modified().ok(), changed))
    };
    let states = Vec::from_iter(files.iter().map(|file| (file.reading(), state(file))));
    Sha256::digest(format!("{:?}", (FORMAT, env!("CARGO_PKG_VERSION"), states))).into()
}

/// Nothing for what came through a pipe. Files that share a folder share a place, so that a growing folder has one index.
pub fn place(files: &[GameFile], home: &Home) -> Option<PathBuf> {
    let paths = files.iter().map(GameFile::canonical).collect::<Option<Vec<_>>>()?;
    let common =
        paths.first()?.ancestors().find(|folder| paths.iter().all(|it| it.starts_with(folder)))?;
    let digest = Sha256::digest(common.as_os_str().as_encoded_bytes());
    let name = String::from_iter(digest[..12].iter().map(|byte| format!("{byte:02x}")));
    Some(home.cache_folder().ok()?.join(name).with_extension(EXTENSION))
}

pub fn open(path: &Path, stamp: Stamp) -> Option<(File, Vec<Segment>, Vec<String>)> {
    let (mut file, mut length, mut contents) = (File::open(path).ok()?, [0; 4], Vec::new());
    file.seek(SeekFrom::End(-4)).and_then(|_| file.read_exact(&mut length)).ok()?;
    file.seek(SeekFrom::End(-4 - i64::from(u32::from_le_bytes(length)))).ok()?;
    file.read_to_end(&mut contents).ok()?;
    let (own, segments, warnings): (Stamp, _, _) = postcard::from_bytes(&contents).ok()?;
    let _ = file.set_modified(SystemTime::now());
    (own == stamp).then_some((file, segments, warnings))
}

pub fn keep(
    mut file: NamedTempFile,
    path: &Path,
    contents: (Stamp, Vec<&Segment>, &[String]),
) -> io::Result<()> {
    let bytes = postcard::to_stdvec(&contents).map_err(io::Error::other)?;
    file.write_all(&[&bytes[..], &(bytes.len() as u32).to_le_bytes()].concat())?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    for other in path.parent().into_iter().flat_map(Path::read_dir).flatten().flatten() {
        let age =
            other.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
        if age > Some(UNUSED_LIFE) && has_extension(&other.path(), EXTENSION) {
            let _ = std::fs::remove_file(other.path());
        }
    }
    Ok(())
}
