//! The file that a match adds its games to.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use crate::rules::Refusal;

/// A PGN file that games are added to. What it held before stays.
pub struct Archive {
    file: File,
    path: PathBuf,
}

impl Archive {
    pub fn open(path: PathBuf) -> Result<Archive, Refusal> {
        match File::options().append(true).create(true).open(&path) {
            Ok(file) => Ok(Archive { file, path }),
            Err(error) => Err(cannot_write(&path, error)),
        }
    }

    /// Adds the whole game or none of it.
    pub fn add(&mut self, pgn: &str) -> Result<(), Refusal> {
        let length = self.file.metadata().map_err(|error| cannot_write(&self.path, error))?.len();
        let text = if length == 0 { pgn.to_owned() } else { format!("\n{pgn}") };
        self.file.write_all(text.as_bytes()).map_err(|error| {
            // Windows does not let a handle that appends shorten the file.
            let _ =
                File::options().write(true).open(&self.path).and_then(|file| file.set_len(length));
            cannot_write(&self.path, error)
        })
    }
}

fn cannot_write(path: &std::path::Path, error: std::io::Error) -> Refusal {
    Refusal::from_io(error).within(format_args!("cannot write to {}", path.display()))
}
