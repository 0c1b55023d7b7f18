//! The file that a command such as `convert` makes from another, and may make again.
//!
//! Running the same command again replaces its own earlier output, as long as nothing has touched
//! that. So each run leaves a receipt in the Boardroom folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::files::name_for;
use super::writing::{Replacement, exclusively, write_atomically};
use super::{Consent, Destination, GameFile, Home};
use crate::rules::Refusal;
use crate::seal::digest;

const FOREIGN: &str = "something that this command did not write";

pub struct Output {
    destination: Destination,
    home: Home,
    /// What is run, and on which file. What comes through a pipe is never the same twice.
    command: Option<String>,
    /// The file as it stood when it was judged.
    judged: Option<String>,
    replacement: Replacement,
    /// What the file holds and the new output has not repeated yet, while it is at stake.
    unmatched: Option<BufReader<File>>,
    has_diverged: bool,
}

impl Output {
    /// A file that is not this command's own is still replaced if the output starts with all of it.
    pub fn begin(
        path: &Path,
        force: bool,
        command: &str,
        input: &GameFile,
        home: &Home,
    ) -> Result<Output, Refusal> {
        let destination = Destination::new(path, Consent::by_flag(force), home).apart_from(input);
        destination.require_unprotected()?;
        let command = input.canonical().map(|origin| format!("{command} {}", origin.display()));
        let noted = receipt_file(path, home).and_then(|file| std::fs::read(file).ok());
        let is_own = noted.is_some() && noted == receipt(path, command.as_deref());
        let unmatched = (destination.is_at_stake() && !is_own).then(|| File::open(path));
        let unmatched =
            unmatched.transpose().map_err(|it| destination.refusal(Refusal::from_io(it)))?;
        Ok(Output {
            replacement: destination.replacement()?,
            destination,
            home: home.clone(),
            command,
            judged: version_of(path),
            unmatched: unmatched.map(BufReader::new),
            has_diverged: false,
        })
    }

    /// For output that is slow to make and never repeats itself: refuses now what would be refused then.
    pub fn require_free(&self) -> Result<(), Refusal> {
        if self.unmatched.is_some() { Err(self.destination.objection(FOREIGN)) } else { Ok(()) }
    }

    /// Why a write has failed.
    pub fn refusal(&self, error: io::Error) -> Refusal {
        match self.has_diverged {
            true => self.destination.objection(FOREIGN),
            false => self.destination.refusal(Refusal::from_io(error)),
        }
    }

    pub fn commit(mut self) -> Result<(), Refusal> {
        let is_matched = |old: &mut BufReader<File>| old.fill_buf().is_ok_and(<[u8]>::is_empty);
        self.unmatched.take_if(is_matched);
        self.require_free()?;
        let Output { destination, ref home, command, judged, replacement, .. } = self;
        let path = destination.path();
        exclusively(path, || {
            let has_changed = version_of(path) != judged;
            destination.require(|_| Ok(has_changed.then(|| "something newer".to_owned())))?;
            replacement.commit().map_err(|error| destination.refusal(Refusal::from_io(error)))
        })?;
        // Without a receipt, the next run only has to be forced.
        if let Some((file, receipt)) =
            receipt_file(path, home).zip(receipt(path, command.as_deref()))
        {
            let _ = file.parent().map(std::fs::create_dir_all);
            let _ = write_atomically(&file, receipt);
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let held =
            self.unmatched.as_mut().map(BufReader::fill_buf).transpose()?.unwrap_or_default();
        let bytes = if held.is_empty() { bytes } else { &bytes[..bytes.len().min(held.len())] };
        if !held.is_empty() && !held.starts_with(bytes) {
            self.has_diverged = true;
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let count = self.replacement.write(bytes)?;
        self.unmatched.iter_mut().for_each(|old| old.consume(count));
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.replacement.flush()
    }
}

/// Differs once anything has written to the file.
fn version_of(path: &Path) -> Option<String> {
    let file = path.metadata().ok()?;
    let age = file.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
    Some(format!("{} {}", file.len(), age.as_nanos()))
}

fn receipt(path: &Path, command: Option<&str>) -> Option<Vec<u8>> {
    Some(digest(format!("{} {}", version_of(path)?, command?).as_bytes()).to_vec())
}

fn receipt_file(path: &Path, home: &Home) -> Option<PathBuf> {
    Some(home.receipts_folder()?.join(name_for(path).ok()?))
}
