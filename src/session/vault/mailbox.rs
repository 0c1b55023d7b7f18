//! The one file that goes back and forth in a game by post.

use std::path::{Path, PathBuf};

use crate::rules::{Refusal, Side, refuse};
use crate::seal::{self, Envelope};
use crate::store::files::{SEALED, sealed_in_place_of};
use crate::store::writing::{exclusively, write_atomically};
use crate::table::Table;
use crate::text::printable;

pub struct Mailbox {
    pub path: PathBuf,
    /// The file as last read or written.
    pub text: Vec<u8>,
    /// What a message held, if its turn had been taken to the file before.
    pub superseded: Option<Envelope>,
}

impl Mailbox {
    pub fn new(path: &Path) -> Result<Mailbox, Refusal> {
        if path.symlink_metadata().is_ok() {
            refuse!(
                "{0} already exists; to take a turn in it, run: boardroom open {0}",
                path.display()
            );
        }
        Ok(Mailbox { path: path.to_owned(), text: Vec::new(), superseded: None })
    }

    /// A message is not ours to write over, so its turn goes in a sealed file beside it. Also gives the envelope
    /// to go on from, which is that file's if it is no older.
    pub fn open(envelope: Envelope, text: Vec<u8>, path: &Path) -> (Mailbox, Envelope) {
        let is_message = sealed_in_place_of(path) != path && !seal::is_alone_in(&envelope, &text);
        let path = if is_message { sealed_in_place_of(path) } else { path.to_owned() };
        if is_message
            && let Ok(beside) = std::fs::read(&path)
            && let Some(later) =
                seal::read(&beside).ok().filter(|it| it.label.id == envelope.label.id)
            && !seal::precedes(&beside, &text)
        {
            return (Mailbox { path, text: beside, superseded: Some(envelope) }, later);
        }
        (Mailbox { path, text, superseded: None }, envelope)
    }

    /// What to tell someone whose message is not what the game goes on from.
    pub fn news(&self) -> Option<String> {
        let file = self.superseded.as_ref().map(|_| self.name())?;
        Some(format!("You have opened this turn before, so the game goes on from {file}."))
    }

    /// Tells a player to send the file to the `side` that has an `errand` in it.
    pub fn dispatch(&self, table: &Table, side: Side, errand: &str) -> String {
        let name = table.seat(side).name.as_ref();
        let name = name.map_or(side.to_string(), |name| format!("{name} ({side})"));
        match self.path.exists() {
            true => format!("Send {} to {name}, who is {errand}.", self.name()),
            false => format!("This turn is for {name}, who is {errand}."),
        }
    }

    pub fn way_on(&self, state: &str) -> String {
        format!("{state} To go on, run: boardroom open {}", self.name())
    }

    fn name(&self) -> String {
        printable(&self.path.to_string_lossy()).into_owned()
    }

    /// Puts a newly sealed envelope in the place of the one that was opened.
    pub fn write(&mut self, sealed: String) -> Result<(), Refusal> {
        let write = || {
            let text = match std::fs::read(&self.path) {
                Ok(found) if found == self.text || seal::precedes(&found, &self.text) => {
                    seal::replaced_in(&found, &sealed)
                }
                Ok(_) => refuse!(
                    "it no longer holds the turn that was opened, but a later one or something else"
                ),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => sealed,
                Err(error) => return Err(Refusal::from_io(error)),
            };
            write_atomically(&self.path, &text)?;
            Ok(text)
        };
        let text = exclusively(&self.path, write)
            .map_err(|it| it.within(format_args!("cannot write {}", self.path.display())))?;
        self.text = text.into();
        Ok(())
    }

    /// Writes another file of the same game, under a name that is free.
    pub fn put_beside(&self, sealed: String) -> Result<PathBuf, Refusal> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut beside = Mailbox::new(&self.first_free(&format!("{stem}-kept"), 1))?;
        beside.write(sealed).map(|()| beside.path)
    }

    /// `Don-2.ksg` after `Don.ksg`, or the first after that which is free.
    pub fn next_name(&self) -> PathBuf {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = stem
            .rsplit_once('-')
            .and_then(|(name, number)| Some((name, number.parse::<u8>().ok()?)));
        let (name, last) = numbered.unwrap_or((&stem, 1));
        self.first_free(name, usize::from(last) + 1)
    }

    fn first_free(&self, name: &str, from: usize) -> PathBuf {
        let mut names =
            (from..).map(|number| self.path.with_file_name(format!("{name}-{number}.{SEALED}")));
        names.find(|it| it.symlink_metadata().is_err()).unwrap_or_default()
    }
}
