//! The locks of a blind game: who may be let in, and how it is written so that nobody can peek.
//!
//! A game at one keyboard and a game by post use the same envelope. By post there are also
//! signatures ([`signatures`]), a memory of the latest copy seen ([`memory`]), and a file that is written
//! before anything is told ([`post`]).

mod memory;
mod post;
mod signatures;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::post::Post;
use self::signatures::Seal;
use crate::games::by_name;
use crate::rules::{BySide, Refusal, Setup, Side, refuse};
use crate::seal::{self, Envelope, Key, Label, Lock, Stage};
use crate::store::files::sealed_in_place_of;
use crate::store::{Home, occasion};
use crate::table::{Options, Player, Table};

/// What has to be asked before play can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub side: Side,
    pub asks: Asks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asks {
    /// Only that the right person is looking.
    Presence,
    Password,
    NewPassword,
    NewPasswordOrNone,
}

#[derive(Serialize, Deserialize)]
struct Letter {
    pgn: String,
    seals: BySide<Option<Seal>>,
}

pub struct Vault {
    home: Home,
    id: [u8; 16],
    locks: BySide<Option<Lock>>,
    /// The guess boards that their owners have not yet unlocked.
    locked_guesses: BySide<Option<Vec<u8>>>,
    /// The game itself, while it waits for a password. The table is then a stand-in.
    unopened: Option<Envelope>,
    /// The sides at one keyboard that have not yet been asked whether they want a password.
    unasked: BySide<bool>,
    post: Option<Post>,
    /// What the game is to be opened with.
    options: Options,
}

impl Vault {
    /// For a game that has not been sealed before.
    pub fn new(table: &Table, home: Home) -> Vault {
        Vault {
            home,
            id: rand::random(),
            locks: BySide::default(),
            locked_guesses: BySide::default(),
            unopened: None,
            unasked: BySide::from_fn(|_| table.has_door()),
            post: None,
            options: Options::default(),
        }
    }

    /// Opens as much of a sealed game as can be without a password.
    pub fn open(
        text: Vec<u8>,
        path: &std::path::Path,
        home: Home,
        options: &Options,
    ) -> Result<(Vault, Table), Refusal> {
        let envelope = seal::read(&text)?;
        let Label { id, by_post, stage, ref locks, .. } = envelope.label;
        // A message is not ours to write over, so the turn goes in a sealed file beside it.
        let is_message = !seal::is_alone_in(&envelope, &text);
        let path = if is_message { &sealed_in_place_of(path) } else { path };
        let mut vault = Vault {
            home,
            id,
            locks: locks.clone(),
            locked_guesses: envelope.notes.clone(),
            unopened: None,
            unasked: BySide::default(),
            options: options.clone(),
            post: by_post.then(|| Post::new(path, text, stage)),
        };
        let keyless = Side::BOTH.into_iter().find(|&side| !by_post && vault.has_stored_key(side));
        let table = match keyless {
            _ if !envelope.is_sealed() => vault.unpack(&envelope, None)?,
            Some(side) => vault.unpack(&envelope, Some((side, &vault.stored_key(side)?)))?,
            None => {
                let table = stand_in(&envelope.label)?;
                vault.unopened = Some(envelope);
                table
            }
        };
        Ok((vault, table))
    }

    pub fn id(&self) -> [u8; 16] {
        self.id
    }

    pub fn is_by_post(&self) -> bool {
        self.post.is_some()
    }

    /// The stage of a game by post.
    pub fn stage(&self) -> Option<Stage> {
        self.post.as_ref().map(|post| post.stage)
    }

    /// What is known of the game while it waits for a password.
    pub fn label(&self) -> Option<&Label> {
        self.unopened.as_ref().map(|envelope| &envelope.label)
    }

    pub fn gate(&self, table: &Table) -> Option<Gate> {
        let gate = |side, asks| Some(Gate { side, asks });
        match self.stage().or(self.label().map(|label| label.stage)) {
            Some(Stage::Join(side)) => return gate(side, Asks::NewPassword),
            Some(Stage::ToMove(side))
                if self.unopened.is_none() && table.admitted() == Some(side) =>
            {
                return None;
            }
            Some(stage) => return gate(stage.side()?, Asks::Password),
            None => {}
        }
        let (turn, waits) = (table.turn(), table.has_door() && table.outcome().is_none());
        match [Side::Black, Side::White].into_iter().find(|&side| self.unasked[side]) {
            _ if !waits => None,
            Some(side) => gate(side, Asks::NewPasswordOrNone),
            None if table
                .admitted()
                .is_some_and(|side| side == turn || table.seat(turn).computer) =>
            {
                None
            }
            None if self.has_password(turn) => gate(turn, Asks::Password),
            None => gate(turn, Asks::Presence),
        }
    }

    /// Answers the gate or, if there is none, sets the password of whoever is at the board.
    ///
    /// Says whether the table was replaced, by the game that it stood in for. Warnings go to `warn`.
    pub fn answer(
        &mut self,
        password: &str,
        table: &mut Table,
        warn: &mut Vec<String>,
    ) -> Result<bool, Refusal> {
        let Some(Gate { side, asks }) = self.gate(table) else {
            return self.choose_password(password, table).map(|()| false);
        };
        if self.is_by_post() {
            return self.answer_by_post(side, password, table, warn);
        }
        let was_unopened = self.unopened.is_some();
        match asks {
            Asks::Presence => {}
            Asks::Password => {
                let key = self.key(side, password)?;
                if let Some(envelope) = self.unopened.clone() {
                    *table = self.unpack(&envelope, Some((side, &key)))?;
                }
                self.unlock_guesses(side, &key, table);
            }
            Asks::NewPassword | Asks::NewPasswordOrNone => {
                self.locks[side] = (!password.is_empty())
                    .then(|| Lock::with_password(password))
                    .transpose()?
                    .map(|it| it.0);
                self.unasked[side] = false;
            }
        }
        if side == table.turn() && self.unasked == BySide::default() {
            table.admit(Some(side));
        }
        Ok(was_unopened)
    }

    fn choose_password(&mut self, password: &str, table: &Table) -> Result<(), Refusal> {
        match table.blind_viewer() {
            Some(_) if self.is_by_post() => refuse!("you are already let in"),
            Some(side) if !password.is_empty() => {
                self.locks[side] = Some(Lock::with_password(password)?.0);
            }
            Some(_) => refuse!("write it as: password TEXT"),
            None => refuse!("nothing in this game is hidden, so it needs no password"),
        }
        Ok(())
    }

    /// Whoever was at the board leaves it.
    pub fn show_out(&mut self, table: &mut Table) {
        table.admit(None);
        self.post.iter_mut().for_each(Post::forget_key);
    }

    /// The game as a file: sealed while anything in it is hidden.
    pub fn text(&mut self, table: &Table) -> Result<String, Refusal> {
        if let Some(text) =
            self.post.as_ref().filter(|post| post.stage != Stage::Over).map(Post::text)
        {
            return Ok(text);
        }
        if let Some(envelope) = &self.unopened {
            return seal::write(envelope);
        }
        if !table.is_secret() {
            return Ok(table.to_pgn());
        }
        let keepers = table.keepers();
        for &side in &keepers {
            if self.locks[side].is_none() {
                self.locks[side] = Some(Lock::with_secret(&self.home.secret_to_seal_with()?)?.0);
            }
        }
        let opener = if keepers.contains(&table.turn()) { table.turn() } else { !table.turn() };
        self.pack(table, Stage::ToMove(opener), BySide::default())
    }

    /// Differs whenever the file would, which the file itself cannot show: it is never the same twice.
    pub fn fingerprint(&self, table: &Table) -> String {
        let guesses = Side::BOTH.map(|side| table.guesses(side));
        let passwords =
            Side::BOTH.map(|side| self.locks[side].as_ref().filter(|it| it.has_password()));
        format!("{} {guesses:?} {passwords:?}", table.fingerprint())
    }

    fn pack(
        &self,
        table: &Table,
        stage: Stage,
        seals: BySide<Option<Seal>>,
    ) -> Result<String, Refusal> {
        let public = table.public_view();
        let label = Label {
            id: self.id,
            game: table.rulebook().title.to_owned(),
            options: public.setup().options.into_iter().collect(),
            by_post: self.is_by_post(),
            names: BySide::from_fn(|side| table.name(side)),
            stage,
            move_number: public.move_number().unwrap_or(1),
            locks: self.locks.clone(),
        };
        let mut notes = self.locked_guesses.clone();
        for side in Side::BOTH.into_iter().filter(|&side| self.locked_guesses[side].is_none()) {
            notes[side] = self.locks[side]
                .as_ref()
                .map(|lock| lock.wrap(&table.guesses(side)))
                .transpose()?;
        }
        let letter = seal::to_bytes(&Letter { pgn: table.to_pgn(), seals })?;
        seal::write(&Envelope::seal(label, &letter, notes)?)
    }

    fn unpack(&mut self, envelope: &Envelope, key: Option<(Side, &Key)>) -> Result<Table, Refusal> {
        let Letter { pgn, seals } = seal::from_bytes(&envelope.open(key)?)?;
        let mut table = Table::from_pgn(&pgn, &self.options, &occasion())?;
        if let Some(post) = &mut self.post {
            signatures::verify(&envelope.label, &seals, &table)?;
            post.take_in(seals, &mut table);
        }
        for side in Side::BOTH {
            if self.has_stored_key(side) {
                self.unlock_guesses(side, &self.stored_key(side)?, &mut table);
            }
        }
        self.unopened = None;
        Ok(table)
    }

    fn unlock_guesses(&mut self, side: Side, key: &Key, table: &mut Table) {
        if let Some(guesses) =
            self.locked_guesses[side].take().and_then(|wrapped| key.unwrap(&wrapped))
        {
            table.restore_guesses(side, &guesses);
        }
    }

    /// Whether what a side has heard is for someone with its password alone.
    pub fn guards(&self, side: Side) -> bool {
        self.is_by_post() || self.has_password(side)
    }

    fn has_password(&self, side: Side) -> bool {
        self.locks[side].as_ref().is_some_and(Lock::has_password)
    }

    fn has_stored_key(&self, side: Side) -> bool {
        self.locks[side].is_some() && !self.has_password(side)
    }

    fn key(&self, side: Side, password: &str) -> Result<Key, Refusal> {
        let key =
            self.locks[side].as_ref().map(|lock| lock.open(password.as_bytes())).transpose()?;
        key.flatten().ok_or(Refusal::new(format_args!("that is not {side}'s password")))
    }

    fn stored_key(&self, side: Side) -> Result<Key, Refusal> {
        let secret = self.home.secret()?;
        let key = self.locks[side].as_ref().map(|lock| lock.open(&secret)).transpose()?;
        key.flatten().ok_or(Refusal::new("it was sealed with the key of another Boardroom folder, or one that has since been lost"))
    }
}

/// An empty table with the names and the rules on the label.
fn stand_in(label: &Label) -> Result<Table, Refusal> {
    let setup = Setup { options: label.options.iter().cloned().collect(), ..Setup::default() };
    let people =
        Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() };
    let mut table = Table::new(by_name(&label.game)?, setup, &people, &occasion())?;
    if !table.has_door() {
        refuse!("{} has nothing to hide, and is never sealed", table.rulebook().title);
    }
    Side::BOTH.into_iter().for_each(|side| table.rename(side, &label.names[side]));
    Ok(table)
}
