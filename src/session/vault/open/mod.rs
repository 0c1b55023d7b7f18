//! A game by post that hides nothing. Anyone may look, and each change is signed and in the file
//! before it is on the board.

mod commands;
mod kept;
mod letter;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use self::letter::Letter;
use super::mailbox::Mailbox;
use super::safe::{Holder, Safe};
use super::{Asks, Gate};
use crate::command::Command;
use crate::record::decoded;
use crate::rules::{Refusal, Side, refuse};
use crate::seal::{Envelope, Stage};
use crate::store::Home;
use crate::table::{Event, Options, Table};

pub struct OpenPost {
    mailbox: Mailbox,
    pub stage: Stage,
    letter: Letter,
    /// The last player to have given their password.
    holder: Option<Holder>,
    /// What a person has entered, until they give the password of the side that has to sign it.
    unsigned: Option<(Side, Command)>,
    /// The file was made in this run of the program.
    is_new: bool,
}

impl OpenPost {
    pub fn start(safe: &Safe, path: &Path, table: &mut Table) -> Result<OpenPost, Refusal> {
        table.play_by_post();
        let post = OpenPost::new(Mailbox::new(path)?, Stage::Join(Side::Black), Letter::new(table));
        let mut post = OpenPost { is_new: true, ..post };
        post.send(safe, table)?;
        Ok(post)
    }

    pub fn open(
        envelope: Envelope,
        text: Vec<u8>,
        path: &Path,
        home: Home,
        options: &Options,
    ) -> Result<(Safe, OpenPost, Table), Refusal> {
        if options.players.white.is_some() || options.players.black.is_some() {
            refuse!("the players of a game by post are the two who have joined it");
        }
        // A message is judged even if the game has gone on beside it, so that a changed move is told of.
        Letter::unpack(&envelope)?;
        kept::later_than(&envelope, &home)?;
        let (mailbox, envelope) = Mailbox::open(envelope, text, path);
        let later = kept::later_than(&envelope, &home)?;
        let older = "This copy is older than one that you have signed, so the game goes on from that. Your password brings the file up to date.";
        let news = later.as_ref().map(|_| older.to_owned()).or(mailbox.news());
        let envelope = later.unwrap_or(envelope);

        let (letter, mut table) = Letter::unpack(&envelope)?;
        let post = OpenPost::new(mailbox, envelope.label.stage, letter);
        news.into_iter().for_each(|news| table.announce_first(Event::Told(news)));
        if let Stage::ToMove(side) = post.stage {
            table.announce(Event::Told(format!("By post: a move takes {side}'s password.")));
        }
        let mut safe = Safe::holding(envelope, home, options);
        safe.unopened = None;
        Ok((safe, post, table))
    }

    fn new(mailbox: Mailbox, stage: Stage, letter: Letter) -> OpenPost {
        OpenPost { mailbox, stage, letter, holder: None, unsigned: None, is_new: false }
    }

    pub fn gate(&self, table: &Table) -> Option<Gate> {
        match (self.stage, &self.unsigned) {
            // Where Black moves first, that need not wait for the file to come back.
            (Stage::Join(_), _) if self.has_turn(table) => None,
            (Stage::Join(side), _) => Some(Gate { side, asks: Asks::NewPassword }),
            (_, unsigned) => Some(Gate { side: unsigned.as_ref()?.0, asks: Asks::Signature }),
        }
    }

    pub fn answer(
        &mut self,
        safe: &mut Safe,
        password: &str,
        table: &mut Table,
    ) -> Result<(), Refusal> {
        let (locks, turn) = (safe.locks.clone(), table.turn());
        let holder = match (self.stage, &self.unsigned) {
            (Stage::Join(side), _) => safe.set_password(side, password)?,
            (_, Some((side, _))) => safe.holder(&[*side], password)?,
            _ => safe.holder(&[turn, !turn], password)?,
        };
        let last = self.holder.replace(holder);
        let command = self.unsigned.take().map_or(Command::Nothing, |(_, command)| command);
        let result = self.act(safe, &command, table);
        if result.is_err() {
            (safe.locks, self.holder) = (locks, last);
        }
        result
    }

    pub fn dispatch(&self, table: &Table) -> Option<String> {
        let (side, errand) = match (self.stage, self.signer()) {
            _ if self.has_turn(table) => {
                return Some(self.mailbox.way_on("It is still your move."));
            }
            (Stage::Join(side), _) => (side, "to choose a password"),
            (Stage::ToMove(side), None) => {
                return Some(self.mailbox.way_on(&format!("It is {side}'s move.")));
            }
            (Stage::ToMove(side), _) => (side, "to move"),
            (_, signer) => (!signer?, "to hear how the game ended"),
        };
        Some(self.mailbox.dispatch(table, side, errand))
    }

    pub fn text(&self) -> String {
        decoded(&self.mailbox.text)
    }

    pub fn next_name(&self) -> PathBuf {
        self.mailbox.next_name()
    }

    fn signer(&self) -> Option<Side> {
        self.holder.as_ref().map(|it| it.side)
    }

    fn has_turn(&self, table: &Table) -> bool {
        self.signer() == Some(table.turn()) && table.outcome().is_none()
    }

    /// Signs for whoever is let in and replaces the file, or else changes nothing.
    fn send(&mut self, safe: &Safe, table: &Table) -> Result<(), Refusal> {
        let letter = self.letter.continued(safe, self.holder.as_ref(), table)?;
        let envelope = letter.pack(safe, table)?;
        let text = crate::seal::write(&envelope)?;
        safe.home.with_post_folder(|| {
            if !matches!(kept::later_than(&envelope, &safe.home), Ok(None)) {
                refuse!("you have taken this turn in another copy; open the file again");
            }
            self.mailbox.write(text.clone())?;
            self.signer().into_iter().for_each(|side| kept::keep(&text, safe, side));
            (self.stage, self.letter) = (envelope.label.stage, letter);
            Ok(())
        })
    }
}
