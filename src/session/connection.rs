//! All that an interface knows of a game.

use std::sync::{Arc, MutexGuard};
use std::time::Instant;

use crossbeam_channel::{Receiver, at, never, select_biased};

use super::autosave::Saving;
use super::guest::Guest;
use super::meeting::SharedRoom;
use super::room::Room;
use super::{Finding, Gate, Training, Welcome, locked};
use crate::command::Command;
use crate::engine::Equipment;
use crate::rules::{Refusal, Side, require_short_for_guest};
use crate::seal::Stage;
use crate::store::Catalogue;
use crate::table::{Event, Pairing, Report, Snapshot};

/// One person's place at a table, wherever that is.
pub trait Connection: Send + Sync {
    fn send(&mut self, command: &Command) -> Result<(), Refusal>;

    /// With the clocks as they stood at the last command or poll.
    fn state(&self) -> State;

    /// What this person has been told since this was last called.
    fn take_events(&mut self) -> Vec<Event>;

    /// The referee's words to each side that this person speaks for, since this was last called.
    fn take_heard(&mut self) -> Vec<(Side, Vec<String>)>;

    /// A channel that rings when there is something to poll for, and the time at which there will be anyway.
    fn alarm(&mut self) -> (Receiver<()>, Option<Instant>);

    /// Takes in the time that has passed, and whatever has come meanwhile.
    fn poll(&mut self);

    /// Says that a frame has been drawn. From then on a change may be saved only at the next one.
    fn after_frame(&mut self) {}

    /// The game as `save` writes it, unless something in it is hidden.
    fn to_pgn(&self) -> Option<String>;

    /// What to tell someone who leaves: whom to send the file to, or how to go on.
    fn farewell(&self) -> Option<String>;

    /// What another machine needs to keep a table in step with this one, if this one holds the game.
    fn report(&self) -> Option<(Pairing, Report)> {
        None
    }
}

/// A snapshot of the table, and what the session adds to it.
#[derive(Clone, derive_more::Deref)]
pub struct State {
    #[deref]
    pub snapshot: Snapshot,
    /// What has to be asked before play can go on. The answer is a [`Command::Password`].
    pub gate: Option<Gate>,
    /// Whoever was let in is still at the board, and is to make way for the gate.
    pub is_leaving: bool,
    pub may_set_password: bool,
    /// Of a game by post.
    pub stage: Option<Stage>,
    /// Of a finished game with no referee.
    pub finding: Option<Finding>,
    /// While its audit runs: how many of its letters have been checked, of how many.
    pub audit_progress: Option<(usize, usize)>,
    /// The file that is open, and the game's place in it.
    pub file: Option<(Arc<Catalogue>, usize)>,
    /// The game has edits that only an automatic save holds.
    pub has_unsaved_edits: bool,
    /// The file that the game came from or was last saved to.
    pub file_name: Option<String>,
    pub equipment: Arc<Equipment>,
    pub has_quit: bool,
    /// The answer to `wait` has yet to come.
    pub is_waiting: bool,
    /// At a distant table.
    pub welcome: Option<Arc<Welcome>>,
    pub has_lobby: bool,
    /// They have only left for the lobby, to give this command there.
    pub errand: Option<String>,
    pub training: Option<Training>,
}

impl State {
    /// With nothing added.
    pub(super) fn of(snapshot: Snapshot, equipment: Arc<Equipment>) -> State {
        State {
            snapshot,
            gate: None,
            is_leaving: false,
            may_set_password: false,
            stage: None,
            finding: None,
            audit_progress: None,
            file: None,
            has_unsaved_edits: false,
            file_name: None,
            equipment,
            has_quit: false,
            is_waiting: false,
            welcome: None,
            has_lobby: false,
            errand: None,
            training: None,
        }
    }
}

/// Why a wait has ended.
pub enum Wake<T> {
    Input(T),
    InputClosed,
    /// Someone has moved, a flag fell or a wait ran out, so there may be events.
    Progress,
}

impl dyn Connection + '_ {
    /// Carries out a typed line.
    pub fn submit(&mut self, line: &str) -> Result<(), Refusal> {
        require_short_for_guest(line)
            .or_else(|it| self.state().company.map_or(Ok(()), |_| Err(it)))?;
        self.send(&line.parse()?)
    }

    /// Stops the computer, and saves the clocks as they stand.
    pub fn quit(&mut self) {
        let _ = self.send(&Command::Quit);
    }

    /// Blocks until there is input, something happens at the table, or `limit` comes. Input comes first.
    pub fn wait<T>(&mut self, input: &Receiver<T>, limit: Option<Instant>) -> Wake<T> {
        let (bell, due) = self.alarm();
        select_biased! {
            recv(input) -> item => return item.map_or(Wake::InputClosed, Wake::Input),
            recv(bell) -> _ => {}
            recv(due.into_iter().chain(limit).min().map_or_else(never, at)) -> _ => {}
        }
        self.poll();
        Wake::Progress
    }

    /// Waits until the computer has nothing more to do, and any `wait` has its answer.
    pub fn settle(&mut self) {
        while let state = self.state()
            && (state.is_thinking || state.is_waiting)
            && !state.has_quit
        {
            self.wait(&never::<()>(), None);
        }
        self.poll();
    }
}

/// A connection to a table in this process.
pub struct Local {
    room: SharedRoom,
    guest: usize,
    /// What lasts for as long as they stay, as a host's server does.
    retinue: Option<Box<dyn Send + Sync>>,
}

impl Local {
    pub(super) fn join(room: &SharedRoom, guest: Guest) -> Local {
        let number = locked(room).admit(guest);
        Local::at(room, number)
    }

    /// For a guest who has been admitted.
    pub(super) fn at(room: &SharedRoom, guest: usize) -> Local {
        Local { room: Arc::clone(room), guest, retinue: None }
    }

    pub fn attended_by(mut self, retinue: impl Send + Sync + 'static) -> Local {
        self.retinue = Some(Box::new(retinue));
        self
    }

    fn room(&self) -> MutexGuard<'_, Room> {
        locked(&self.room)
    }
}

impl Drop for Local {
    fn drop(&mut self) {
        self.retinue = None;
        self.room().dismiss(self.guest);
    }
}

impl Connection for Local {
    fn send(&mut self, command: &Command) -> Result<(), Refusal> {
        self.room().request(self.guest, command)
    }

    fn state(&self) -> State {
        self.room().state(self.guest)
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.room().take_events(self.guest)
    }

    fn take_heard(&mut self) -> Vec<(Side, Vec<String>)> {
        self.room().take_heard(self.guest)
    }

    fn alarm(&mut self) -> (Receiver<()>, Option<Instant>) {
        self.room().alarm(self.guest)
    }

    fn poll(&mut self) {
        self.room().poll();
    }

    fn after_frame(&mut self) {
        let mut room = self.room();
        room.save_if_due();
        room.saving = Saving::AfterFrame;
    }

    fn to_pgn(&self) -> Option<String> {
        let room = self.room();
        (!room.table.is_secret()).then(|| room.table.to_pgn())
    }

    fn farewell(&self) -> Option<String> {
        let room = self.room();
        let Guest { line, welcome, errand, .. } = &room.guests[&self.guest];
        let is_on = room.table.outcome().is_none() && errand.is_none();
        match welcome.as_ref().and_then(|it| it.rejoin.as_ref()) {
            _ if room.is_host(self.guest) => room.farewell(),
            _ if line.is_cut() => line.last_words(),
            code => code.filter(|_| is_on).map(|code| {
                format!("To come back, connect with this code as the user name: {code}")
            }),
        }
    }

    fn report(&self) -> Option<(Pairing, Report)> {
        let room = self.room();
        let (actor, round) = (room.guests[&self.guest].actor, room.meeting.as_ref()?.round);
        Some((room.table.pairing(round.to_string(), actor), room.table.report(actor)))
    }
}
