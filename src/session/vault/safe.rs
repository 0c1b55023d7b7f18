//! The locks of one game, and putting a letter into an envelope that they open.

use std::path::PathBuf;

use crate::games::by_name;
use crate::rules::{BySide, Refusal, Setup, Side, refuse};
use crate::seal::{self, Custody, Envelope, Key, Label, Lock, Stage};
use crate::store::{Home, occasion};
use crate::table::{Options, Player, Table};

pub struct Safe {
    pub home: Home,
    pub id: [u8; 16],
    pub locks: BySide<Option<Lock>>,
    /// The guess boards that their owners have not yet unlocked.
    locked_guesses: BySide<Option<Vec<u8>>>,
    /// The game itself, while it waits for a password. The table is then a stand-in.
    pub unopened: Option<Envelope>,
    /// What the game is to be opened with.
    pub options: Options,
}

/// A player who has given their password.
pub struct Holder {
    pub side: Side,
    pub key: Key,
}

impl Safe {
    pub fn new(home: Home) -> Safe {
        let (locks, locked_guesses, options) = Default::default();
        Safe { home, id: rand::random(), locks, locked_guesses, unopened: None, options }
    }

    pub fn holding(envelope: Envelope, home: Home, options: &Options) -> Safe {
        let (id, locks, locked_guesses) =
            (envelope.label.id, envelope.label.locks.clone(), envelope.notes.clone());
        Safe { home, id, locks, locked_guesses, unopened: Some(envelope), options: options.clone() }
    }

    pub fn has_password(&self, side: Side) -> bool {
        self.locks[side].as_ref().is_some_and(Lock::has_password)
    }

    pub fn set_password(&mut self, side: Side, password: &str) -> Result<Holder, Refusal> {
        let (lock, key) = Lock::with_password(password)?;
        self.locks[side] = Some(lock);
        Ok(Holder { side, key })
    }

    /// The first of these sides whose password it is.
    pub fn holder(&self, sides: &[Side], password: &str) -> Result<Holder, Refusal> {
        for &side in sides {
            if let Some(key) = self.key(side, password.as_bytes())? {
                return Ok(Holder { side, key });
            }
        }
        refuse!("that is not {}'s password", sides[0])
    }

    /// For a side that is locked with no password.
    pub fn stored_holder(&self, side: Side) -> Result<Holder, Refusal> {
        match self.key(side, &self.home.secret()?)? {
            Some(key) => Ok(Holder { side, key }),
            None => refuse!(
                "it was sealed with the key of another Boardroom folder, or one that has since been lost"
            ),
        }
    }

    fn key(&self, side: Side, secret: &[u8]) -> Result<Option<Key>, Refusal> {
        Ok(self.locks[side].as_ref().map(|lock| lock.open(secret)).transpose()?.flatten())
    }

    /// Where the Boardroom folder keeps a note on one player's game by post. The lock is part of the name,
    /// so that joining again, or another game with the same id, cannot take its place.
    pub fn note_path(&self, side: Side, extension: &str) -> Result<PathBuf, Refusal> {
        self.in_post_folder(&seal::to_bytes(&(self.id, side, &self.locks[side]))?, extension)
    }

    pub fn in_post_folder(&self, subject: &[u8], extension: &str) -> Result<PathBuf, Refusal> {
        let name =
            String::from_iter(seal::digest(subject).iter().map(|byte| format!("{byte:02x}")));
        Ok(self.home.post_folder()?.join(name).with_extension(extension))
    }

    pub fn unlock_guesses(&mut self, Holder { side, key }: &Holder, table: &mut Table) {
        if let Some(guesses) =
            self.locked_guesses[*side].take().and_then(|wrapped| key.unwrap(&wrapped))
        {
            table.restore_guesses(*side, &guesses);
        }
    }

    /// Differs whenever the file would, which the file itself cannot show: it is never the same twice.
    pub fn fingerprint(&self, table: &Table) -> String {
        let guesses = Side::BOTH.map(|side| table.guesses(side));
        let passwords =
            Side::BOTH.map(|side| self.locks[side].as_ref().filter(|it| it.has_password()));
        format!("{} {guesses:?} {passwords:?} {:?}", table.fingerprint(), table.sent_list())
    }

    pub fn seal(
        &self,
        table: &Table,
        stage: Stage,
        custody: Custody,
        letter: &[u8],
    ) -> Result<String, Refusal> {
        let public = table.public_view();
        let label = Label {
            id: self.id,
            game: table.rulebook().title.to_owned(),
            options: public.setup().options.into_iter().collect(),
            by_post: table.is_by_post(),
            names: BySide::from_fn(|side| table.name(side)),
            stage,
            move_number: public.move_number().unwrap_or(1),
            locks: self.locks.clone(),
            custody,
        };
        let mut notes = self.locked_guesses.clone();
        for side in Side::BOTH.into_iter().filter(|&side| self.locked_guesses[side].is_none()) {
            notes[side] = self.locks[side]
                .as_ref()
                .map(|lock| lock.wrap(&table.guesses(side)))
                .transpose()?;
        }
        seal::write(&Envelope::seal(label, letter, notes)?)
    }
}

/// An empty table with the names and the rules on the label.
pub fn stand_in(label: &Label) -> Result<Table, Refusal> {
    table_for(
        &label.game,
        Setup { options: label.options.iter().cloned().collect(), ..Setup::default() },
        &label.names,
    )
}

pub fn table_for(game: &str, setup: Setup, names: &BySide<String>) -> Result<Table, Refusal> {
    let people =
        Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() };
    let mut table = Table::new(by_name(game)?, setup, &people, &occasion())?;
    if !table.has_door() {
        refuse!("{} has nothing to hide, and is never sealed", table.rulebook().title);
    }
    for side in Side::BOTH.into_iter().filter(|&side| names[side] != side.to_string()) {
        table.rename(side, &names[side]);
    }
    Ok(table)
}
