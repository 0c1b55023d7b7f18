//! A game by post: who is let in at each stage, and writing the file before anything is told.

use std::path::{Path, PathBuf};

use super::mailbox::Mailbox;
use super::safe::{Holder, Safe, stand_in};
use super::trusted::Trusted;
use super::unrefereed::{Admission, Unrefereed};
use super::{Asks, Gate};
use crate::games::unrefereed::Honest;
use crate::record::decoded;
use crate::rules::{Refusal, Side, refuse};
use crate::seal::{Envelope, Stage};
use crate::store::Home;
use crate::table::{Actor, Event, Options, Table};
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refereeing {
    /// The two machines compute the calls together, and neither has the board.
    Shared,
    /// The file holds the board, and each machine is trusted to referee its own player.
    Trusted,
}

enum Scheme {
    Unopened,
    Trusted(Box<Trusted>),
    Unrefereed(Box<Unrefereed>),
}

pub struct Post {
    mailbox: Mailbox,
    pub stage: Stage,
    scheme: Scheme,
    /// The player who is let in, or has just joined.
    holder: Option<Holder>,
    /// That player has only come to look.
    pub is_visited: bool,
    /// The file was made in this run of the program.
    is_new: bool,
    /// The game as last written or opened.
    fingerprint: String,
}

impl Post {
    pub fn start(
        safe: &Safe,
        path: &Path,
        table: &mut Table,
        refereeing: Refereeing,
    ) -> Result<Post, Refusal> {
        if !table.has_door() {
            refuse!("only a blind game between two people is played by post");
        }
        if table.time_left(table.turn()).is_some() || table.outcome().is_some() {
            refuse!("a game by post has no clock, and starts with a move to make");
        }
        table.play_by_post();
        let scheme = match refereeing {
            Refereeing::Shared => Scheme::Unrefereed(Unrefereed::start(safe, table).into()),
            Refereeing::Trusted => Scheme::Trusted(Box::default()),
        };
        let mut post = Post {
            is_new: true,
            ..Post::new(Mailbox::new(path)?, Stage::Join(Side::Black), scheme)
        };
        post.send(safe, table)?;
        Ok(post)
    }

    pub fn open(
        envelope: Envelope,
        text: Vec<u8>,
        path: &Path,
        home: Home,
        options: &Options,
    ) -> Result<(Safe, Post, Table), Refusal> {
        let (mailbox, envelope) = Mailbox::open(envelope, text, path);

        let (mut post, mut table) = (
            Post::new(mailbox, envelope.label.stage, Scheme::Unopened),
            stand_in(&envelope.label)?,
        );
        let (is_sealed, mut safe) = (envelope.is_sealed(), Safe::holding(envelope, home, options));
        if !is_sealed {
            post.unpack(&mut safe, None, &mut table)?;
        }
        if post.mailbox.superseded.is_some() {
            let news = format!(
                "You have opened this turn before, so the game goes on from {}.",
                post.mailbox.path.display()
            );
            table.announce_first(Event::Told(printable(&news).into_owned()));
        }
        post.fingerprint = safe.fingerprint(&table);
        Ok((safe, post, table))
    }

    fn new(mailbox: Mailbox, stage: Stage, scheme: Scheme) -> Post {
        Post {
            mailbox,
            stage,
            scheme,
            holder: None,
            is_visited: false,
            is_new: false,
            fingerprint: String::new(),
        }
    }

    pub fn gate(&self, table: &Table) -> Option<Gate> {
        match self.stage {
            Stage::Join(side) => Some(Gate { side, asks: Asks::NewPassword }),
            Stage::ToMove(side) if table.admitted() == Some(side) => None,
            stage => Some(Gate {
                side: stage.side().filter(|_| !self.is_visited)?,
                asks: Asks::Password,
            }),
        }
    }

    pub fn answer(
        &mut self,
        safe: &mut Safe,
        password: &str,
        table: &mut Table,
    ) -> Result<(), Refusal> {
        let holder = match self.stage {
            Stage::Over => refuse!("the game is over, so it needs no password"),
            _ if password.is_empty() => refuse!("a game by post needs a password"),
            _ if self.gate(table).is_none() && !self.is_visited => {
                refuse!("you are already let in")
            }
            Stage::Join(side) => safe.set_password(side, password)?,
            Stage::ToMove(due) | Stage::ToAcknowledge(due) => {
                safe.holder(&[due, !due], password)?
            }
        };
        safe.home.clone().with_post_folder(|| self.let_in(safe, holder, table))
    }

    fn let_in(
        &mut self,
        safe: &mut Safe,
        holder: Holder,
        table: &mut Table,
    ) -> Result<(), Refusal> {
        table.admit(None);
        self.unpack(safe, Some(&holder), table)?;
        safe.unlock_guesses(&holder, table);
        let (side, is_joining) = (holder.side, matches!(self.stage, Stage::Join(_)));
        self.is_visited = self.stage.side() != Some(side);
        let has_changed = match &mut self.scheme {
            Scheme::Unopened => false,
            Scheme::Trusted(_) if self.is_visited => false,
            Scheme::Trusted(trusted) => {
                self.stage = trusted.admit(side, self.stage, table);
                true
            }
            Scheme::Unrefereed(game) => {
                match game.admit(safe, &holder, self.mailbox.superseded.take(), table)? {
                    Admission::Refused => {
                        let first = self.mailbox.put_beside(game.seal(safe, table)?)?;
                        refuse!(
                            "{} has sent two different files for one turn, and that is noted for the audit; the game goes on only from the first, as {} has it",
                            !side,
                            first.display()
                        );
                    }
                    admission => admission == Admission::Changed,
                }
            }
        };
        (self.holder, self.fingerprint) = (Some(holder), safe.fingerprint(table));
        if has_changed {
            self.send(safe, table)?;
        }
        if !is_joining || self.stage == Stage::ToMove(side) {
            table.admit(Some(side));
        }
        if let Some(dispatch) =
            self.dispatch(table).filter(|_| self.is_visited || self.stage == Stage::Over)
        {
            table.tell(Actor::Keyboard, Event::Told(dispatch));
        }
        Ok(())
    }

    pub fn show_out(&mut self) {
        // Someone who has just joined may still sign their name.
        self.holder.take_if(|_| !matches!(self.stage, Stage::Join(_) | Stage::Over));
        self.is_visited = false;
    }

    /// Writes the file if the game has changed.
    pub fn keep_up(&mut self, safe: &Safe, table: &mut Table) -> Result<(), Refusal> {
        let is_due = match (self.stage, &self.holder) {
            (Stage::Join(_), _) => true,
            (Stage::ToMove(side), Some(holder)) => holder.side == side,
            _ => false,
        };
        if !is_due || self.fingerprint == safe.fingerprint(table) {
            return Ok(());
        }
        safe.home.with_post_folder(|| self.take_change(safe, table))
    }

    fn take_change(&mut self, safe: &Safe, table: &mut Table) -> Result<(), Refusal> {
        match (&mut self.scheme, self.stage) {
            (Scheme::Unrefereed(game), _) => game.keep_up(safe, self.holder.as_ref(), table)?,
            (_, Stage::ToMove(side)) if table.outcome().is_some() => {
                self.stage = Stage::ToAcknowledge(!side);
            }
            (_, Stage::ToMove(_)) => self.stage = Stage::ToMove(table.turn()),
            _ => {}
        }
        self.send(safe, table)
    }

    /// An empty seat may be given a name, and after that only its player changes it.
    pub fn require_may_name(&self, safe: &Safe, side: Side, table: &Table) -> Result<(), Refusal> {
        let is_own = self.holder.as_ref().is_some_and(|it| it.side == side);
        match self.stage {
            Stage::Join(_)
                if safe.locks[side].is_none()
                    && (self.is_new || table.seat(side).name.is_none()) =>
            {
                Ok(())
            }
            Stage::Join(_) if is_own => Ok(()),
            Stage::ToMove(due) if is_own && due == side => Ok(()),
            _ => refuse!("only {side} can change {side}'s name, once let in for a turn"),
        }
    }

    pub fn dispatch(&self, table: &Table) -> Option<String> {
        let (file, holder) = (self.mailbox.path.display(), self.holder.as_ref().map(|it| it.side));
        let (side, errand) = match self.stage {
            Stage::Join(side) => (side, "to choose a password"),
            Stage::ToMove(side) => (side, "to move"),
            Stage::ToAcknowledge(side) => (side, "to hear how the game ended"),
            Stage::Over => (!holder?, "yet to see the board"),
        };
        let name = table
            .seat(side)
            .name
            .as_ref()
            .map_or(side.to_string(), |name| format!("{name} ({side})"));
        let words = match holder == Some(side) {
            true => format!("It is still your move. To go on, run: boardroom open {file}"),
            false => format!("Send {file} to {name}, who is {errand}."),
        };
        Some(printable(&words).into_owned())
    }

    pub fn file(&self) -> (&[u8], &Path) {
        (&self.mailbox.text, &self.mailbox.path)
    }

    pub fn text(&self) -> String {
        decoded(&self.mailbox.text)
    }

    pub fn sequel(&self) -> (PathBuf, Refereeing) {
        (
            self.mailbox.next_name(),
            self.unrefereed().map_or(Refereeing::Trusted, |_| Refereeing::Shared),
        )
    }

    pub fn unrefereed(&self) -> Option<&Unrefereed> {
        if let Scheme::Unrefereed(game) = &self.scheme { Some(game) } else { None }
    }

    pub fn conclude(
        &mut self,
        safe: &Safe,
        honest: Honest,
        table: &mut Table,
    ) -> Result<(), Refusal> {
        if let Scheme::Unrefereed(game) = &mut self.scheme {
            game.conclude(safe, honest, table)
        } else {
            Ok(())
        }
    }

    fn unpack(
        &mut self,
        safe: &mut Safe,
        holder: Option<&Holder>,
        table: &mut Table,
    ) -> Result<(), Refusal> {
        let Some(envelope) = &safe.unopened else { return Ok(()) };
        let letter = envelope.open(holder.map(|it| (it.side, &it.key)).as_slice())?;
        if envelope.label.is_split() {
            let (game, bare) = Unrefereed::unpack(safe, &envelope.label, &letter)?;
            (self.stage, *table, self.scheme) =
                (game.stage(), bare, Scheme::Unrefereed(game.into()));
        } else {
            let (trusted, whole) = Trusted::unpack(safe, &envelope.label, &letter)?;
            (*table, self.scheme) = (whole, Scheme::Trusted(trusted.into()));
        }
        safe.unopened = None;
        Ok(())
    }

    /// Replaces the file, and has the Boardroom folder remember it.
    fn send(&mut self, safe: &Safe, table: &mut Table) -> Result<(), Refusal> {
        let holder = self.holder.as_ref();
        match &mut self.scheme {
            Scheme::Unopened => {}
            Scheme::Trusted(trusted) => {
                self.mailbox.write(trusted.seal(safe, holder, self.stage, table)?)?;
                holder.into_iter().for_each(|holder| trusted.remember(safe, holder.side));
            }
            Scheme::Unrefereed(game) => {
                self.stage = game.stage();
                // If the file then cannot be written, the ledger gives the same answer next time.
                holder.map_or(Ok(()), |holder| game.remember(safe, holder.side))?;
                self.mailbox.write(game.seal(safe, table)?)?;
            }
        }
        self.fingerprint = safe.fingerprint(table);
        Ok(())
    }
}
