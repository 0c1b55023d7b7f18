//! A game by post: its stages, and the one file that goes back and forth.

use std::path::{Path, PathBuf};

use super::signatures::{self, Seal};
use super::{Vault, memory};
use crate::record::decoded;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::seal::{self, Key, Lock, Stage};
use crate::store::Home;
use crate::store::writing::{exclusively, write_atomically};
use crate::table::Table;

pub struct Post {
    path: PathBuf,
    /// The file as last read or written.
    text: Vec<u8>,
    pub stage: Stage,
    seals: BySide<Option<Seal>>,
    /// The player who is let in.
    key: Option<(Side, Key)>,
    /// The game as last written.
    fingerprint: String,
}

impl Post {
    pub fn new(path: &Path, text: Vec<u8>, stage: Stage) -> Post {
        Post {
            path: path.to_owned(),
            text,
            stage,
            seals: BySide::default(),
            key: None,
            fingerprint: String::new(),
        }
    }

    pub fn text(&self) -> String {
        decoded(&self.text)
    }

    pub fn forget_key(&mut self) {
        self.key = None;
    }

    pub fn take_in(&mut self, seals: BySide<Option<Seal>>, table: &mut Table) {
        self.seals = seals;
        table.play_by_post();
    }
}

impl Vault {
    /// Writes the file of a new game, for Black to join.
    pub fn start_by_post(path: &Path, table: &mut Table, home: Home) -> Result<Vault, Refusal> {
        if !table.has_door() {
            refuse!("only a blind game between two people is played by post");
        }
        if table.time_left(table.turn()).is_some() || table.outcome().is_some() {
            refuse!("a game by post has no clock, and starts with a move to make");
        }
        if path.symlink_metadata().is_ok() {
            refuse!(
                "{0} already exists; to take a turn in it, run: boardroom open {0}",
                path.display()
            );
        }
        table.play_by_post();
        let stage = Stage::Join(Side::Black);
        let mut vault =
            Vault { post: Some(Post::new(path, Vec::new(), stage)), ..Vault::new(table, home) };
        vault.send(table, stage, |_| {})?;
        Ok(vault)
    }

    /// Whom to send the file to, once there is nothing more to do in it here.
    pub fn dispatch(&self, table: &Table) -> Option<String> {
        let post = self.post.as_ref()?;
        let (side, file) = (post.stage.side()?, post.path.display());
        let name = Some(table.name(side)).filter(|name| *name != side.to_string());
        let player = name.map_or(side.to_string(), |name| format!("{name} ({side})"));
        let errand = match post.stage {
            Stage::Join(_) => "to choose a password",
            Stage::ToAcknowledge(_) => "to hear how the game ended",
            _ => "to move",
        };
        let is_let_in = post.key.as_ref().is_some_and(|(holder, _)| *holder == side);
        Some(
            crate::text::printable(&match is_let_in {
                true => format!("It is still your move. To go on, run: boardroom open {file}"),
                false => format!("Send {file} to {player}, who is {errand}."),
            })
            .into_owned(),
        )
    }

    pub(super) fn answer_by_post(
        &mut self,
        side: Side,
        password: &str,
        table: &mut Table,
        warn: &mut Vec<String>,
    ) -> Result<bool, Refusal> {
        if password.is_empty() {
            refuse!("a game by post needs a password");
        }
        let (stage, unopened) = (self.stage().unwrap_or(Stage::Over), self.unopened.clone());
        let key = if matches!(stage, Stage::Join(_)) {
            let (lock, key) = Lock::with_password(password)?;
            self.locks[side] = Some(lock);
            key
        } else {
            self.key(side, password)?
        };
        if let Some(envelope) = &unopened {
            *table = self.unpack(envelope, Some((side, &key)))?;
        }
        self.unlock_guesses(side, &key, table);

        let is_stale = memory::has_seen_later(&self.home, self.id, side, &key, table);
        let Some(post) = &mut self.post else { return Ok(false) };
        let their_returns = post.seals[!side].as_ref().map_or(0, |seal| seal.claim.returns);
        if their_returns > post.seals[side].as_ref().map_or(0, |seal| seal.claim.returns_heard) {
            warn.push(format!(
                "{} has reopened an older copy of this game, and so may have made tries twice",
                !side
            ));
        }
        if is_stale {
            warn.push(format!(
                "this copy is older than one you have already opened; {} will be told",
                !side
            ));
        }
        post.key = Some((side, key));

        let next = match stage {
            Stage::Join(Side::Black) => Stage::Join(Side::White),
            Stage::Join(Side::White) | Stage::ToMove(_) => Stage::ToMove(table.turn()),
            Stage::ToAcknowledge(_) | Stage::Over => Stage::Over,
        };
        self.send(table, next, |claim| {
            (claim.returns, claim.returns_heard) =
                (claim.returns.saturating_add(is_stale.into()), their_returns);
        })?;
        if matches!(next, Stage::Over) || next == Stage::ToMove(side) {
            table.admit(Some(side));
        } else {
            self.show_out(table);
        }
        Ok(unopened.is_some())
    }

    /// Writes the file if the game has changed. After a failure the table is ahead of the file, and
    /// must be given up for [`Vault::as_on_disk`].
    pub fn keep_up(&mut self, table: &Table) -> Result<(), Refusal> {
        let Some(post) = self.post.as_ref().filter(|_| self.unopened.is_none()) else {
            return Ok(());
        };
        let stage = match (&post.key, post.stage) {
            _ if post.fingerprint == self.fingerprint(table) => return Ok(()),
            (Some((side, _)), Stage::ToMove(_)) if table.outcome().is_some() => {
                Stage::ToAcknowledge(!*side)
            }
            (Some(_), Stage::ToMove(_)) => Stage::ToMove(table.turn()),
            (_, Stage::Join(side)) if !post.fingerprint.is_empty() => Stage::Join(side),
            _ => return Ok(()),
        };
        self.send(table, stage, |_| {})
    }

    /// Notes the game as it was opened, so that only a change is written.
    pub fn mark_unchanged(&mut self, table: &Table) {
        let fingerprint = self.fingerprint(table);
        self.post.iter_mut().for_each(|post| post.fingerprint.clone_from(&fingerprint));
    }

    /// The game as its file last had it, locked again.
    pub fn as_on_disk(&self) -> Option<Result<(Vault, Table), Refusal>> {
        self.post.as_ref().map(|post| {
            Vault::open(post.text.clone(), &post.path, self.home.clone(), &self.options)
        })
    }

    /// Signs for whoever is let in, and replaces the file.
    fn send(
        &mut self,
        table: &Table,
        stage: Stage,
        amend: impl FnOnce(&mut signatures::Claim),
    ) -> Result<(), Refusal> {
        let Some(post) = &self.post else { return Ok(()) };
        let mut seals = post.seals.clone();
        if let Some((side, key)) = &post.key {
            let mut claim = seals[*side].take().map(|seal| seal.claim).unwrap_or_default();
            amend(&mut claim);
            seals[*side] = Some(signatures::sign(claim, *side, key, self.id, &self.locks, table)?);
        }
        let text = self.pack(table, stage, seals.clone())?;
        let write = || {
            let text = match std::fs::read(&post.path) {
                Ok(found) if found == post.text || seal::precedes(&found, &post.text) => {
                    seal::replaced_in(&found, &text)
                }
                Ok(_) => refuse!(
                    "it no longer holds the turn that was opened, but a later one or something else"
                ),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => text,
                Err(error) => return Err(Refusal::from_io(error)),
            };
            write_atomically(&post.path, &text)?;
            Ok(text)
        };
        let text = exclusively(&post.path, write)
            .map_err(|fault| fault.within(format_args!("cannot write {}", post.path.display())))?;
        if let Some((side, _)) = &post.key {
            memory::note(&self.home, self.id, *side, self.locks[*side].as_ref(), table);
        }
        self.mark_unchanged(table);
        self.post.iter_mut().for_each(|post| {
            (post.text, post.stage, post.seals) = (text.clone().into(), stage, seals.clone());
        });
        Ok(())
    }
}
