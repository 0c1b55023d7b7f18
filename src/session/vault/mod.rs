//! The locks of a blind game: who may be let in, and how it is written so that nobody can peek.
//!
//! Every way of playing keeps its locks in a [`Safe`]. A game is at one [`Keyboard`] or by [`Post`], and by
//! post either each machine is [`trusted`] with the board, or the game is [`unrefereed`].

mod keyboard;
mod mailbox;
mod post;
mod safe;
mod trusted;
mod unrefereed;

use std::path::{Path, PathBuf};

use self::keyboard::Keyboard;
use self::post::Post;
pub use self::post::Refereeing;
use self::safe::Safe;
pub use self::unrefereed::{Audit, Finding};
use crate::games::unrefereed::Honest;
use crate::rules::{Refusal, Side};
use crate::seal::{self, Label, Stage};
use crate::store::Home;
use crate::table::{Options, Table};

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

pub struct Vault {
    safe: Safe,
    way: Way,
}

enum Way {
    Keyboard(Box<Keyboard>),
    Post(Box<Post>),
}

impl Vault {
    /// For a game that has not been sealed before.
    pub fn new(table: &Table, home: Home) -> Vault {
        Vault { safe: Safe::new(home), way: Way::Keyboard(Keyboard::new(table).into()) }
    }

    /// Writes the file of a new game, for Black to join.
    pub fn start_by_post(
        path: &Path,
        table: &mut Table,
        home: Home,
        refereeing: Refereeing,
    ) -> Result<Vault, Refusal> {
        let safe = Safe::new(home);
        Ok(Vault { way: Way::Post(Post::start(&safe, path, table, refereeing)?.into()), safe })
    }

    /// Opens as much of a sealed game as can be without a password.
    pub fn open(
        text: Vec<u8>,
        path: &Path,
        home: Home,
        options: &Options,
    ) -> Result<(Vault, Table), Refusal> {
        let envelope = seal::read(&text)?;
        if envelope.label.by_post {
            let (safe, post, table) = Post::open(envelope, text, path, home, options)?;
            return Ok((Vault { safe, way: Way::Post(post.into()) }, table));
        }
        let mut safe = Safe::holding(envelope, home, options);
        let (keyboard, table) = Keyboard::open(&mut safe)?;
        Ok((Vault { safe, way: Way::Keyboard(keyboard.into()) }, table))
    }

    pub fn id(&self) -> [u8; 16] {
        self.safe.id
    }

    /// What is known of the game while it waits for a password.
    pub fn label(&self) -> Option<&Label> {
        self.safe.unopened.as_ref().map(|envelope| &envelope.label)
    }

    pub fn gate(&self, table: &Table) -> Option<Gate> {
        match &self.way {
            Way::Keyboard(keyboard) => keyboard.gate(&self.safe, table),
            Way::Post(post) => post.gate(table),
        }
    }

    /// Answers the gate or, if there is none, sets the password of whoever is at the board.
    /// A script plays both sides, and has nobody to hide the board from.
    pub fn answer(
        &mut self,
        password: &str,
        table: &mut Table,
        is_script: bool,
    ) -> Result<(), Refusal> {
        match &mut self.way {
            Way::Keyboard(keyboard) => keyboard.answer(&mut self.safe, password, table, is_script),
            Way::Post(post) => post.answer(&mut self.safe, password, table),
        }
    }

    /// Whoever was at the board leaves it.
    pub fn show_out(&mut self, table: &mut Table) {
        table.admit(None);
        if let Way::Post(post) = &mut self.way {
            post.show_out();
        }
    }

    /// Records whatever has changed that others must be able to rely on. After a failure the table is ahead of
    /// the file of a game by post, and must be given up for [`Vault::as_on_disk`].
    pub fn keep_up(&mut self, table: &mut Table) -> Result<(), Refusal> {
        match &mut self.way {
            _ if self.safe.unopened.is_some() => Ok(()),
            Way::Keyboard(keyboard) => {
                keyboard.watch(&self.safe, table);
                Ok(())
            }
            Way::Post(post) => post.keep_up(&self.safe, table),
        }
    }

    /// The game as a file: sealed while anything in it is hidden.
    pub fn text(&mut self, table: &Table) -> Result<String, Refusal> {
        match (&mut self.way, &self.safe.unopened) {
            (Way::Post(post), _) if post.stage != Stage::Over || table.is_secret() => {
                Ok(post.text())
            }
            (_, Some(envelope)) => seal::write(envelope),
            (Way::Keyboard(keyboard), _) if table.is_secret() => {
                keyboard.seal(&mut self.safe, table)
            }
            _ => Ok(table.to_pgn()),
        }
    }

    pub fn fingerprint(&self, table: &Table) -> String {
        self.safe.fingerprint(table)
    }

    /// Whether what a side has heard is for someone with its password alone.
    pub fn guards(&self, side: Side) -> bool {
        self.is_by_post() || self.safe.has_password(side)
    }
}

/// What only a game by post has.
impl Vault {
    fn post(&self) -> Option<&Post> {
        if let Way::Post(post) = &self.way { Some(post) } else { None }
    }

    pub fn is_by_post(&self) -> bool {
        self.post().is_some()
    }

    pub fn stage(&self) -> Option<Stage> {
        self.post().map(|post| post.stage)
    }

    /// Whoever is let in has only come to look, as it is the other player's turn.
    pub fn is_visited(&self) -> bool {
        self.post().is_some_and(|post| post.is_visited)
    }

    pub fn require_may_name(&self, side: Side, table: &Table) -> Result<(), Refusal> {
        self.post().map_or(Ok(()), |post| post.require_may_name(&self.safe, side, table))
    }

    /// Whom to send the file to, once there is nothing more to do in it here.
    pub fn dispatch(&self, table: &Table) -> Option<String> {
        self.post()?.dispatch(table)
    }

    /// Where the next game between the same two goes, and how it is played.
    pub fn sequel(&self) -> Option<(PathBuf, Refereeing)> {
        self.post().map(Post::sequel)
    }

    /// The game as its file last had it, locked again.
    pub fn as_on_disk(&self) -> Option<Result<(Vault, Table), Refusal>> {
        let (text, path) = self.post()?.file();
        Some(Vault::open(text.to_vec(), path, self.safe.home.clone(), &self.safe.options))
    }

    /// Of a finished game with no referee.
    pub fn finding(&self) -> Option<Finding> {
        match self.label() {
            Some(label) => (label.is_split() && matches!(label.stage, Stage::ToAcknowledge(_)))
                .then_some(Finding::Unverified),
            None => self.post()?.unrefereed()?.finding(),
        }
    }

    /// What a player has of a finished game whose other half has not been disclosed.
    pub fn unverified_record(&self, table: &Table) -> Option<Result<String, Refusal>> {
        let is_at_hand =
            self.finding() == Some(Finding::Unverified) && table.blind_viewer().is_some();
        Some(self.post()?.unrefereed().filter(|_| is_at_hand)?.unverified_record(table))
    }

    /// The audit that has to be done before the board is shown.
    pub fn audit(&self) -> Option<&Audit> {
        self.post()?.unrefereed()?.audit.as_ref()
    }

    /// Gives the table the whole game, once the audit is done.
    pub fn conclude(&mut self, honest: Honest, table: &mut Table) -> Result<(), Refusal> {
        match &mut self.way {
            Way::Post(post) => post.conclude(&self.safe, honest, table),
            Way::Keyboard(_) => Ok(()),
        }
    }
}
