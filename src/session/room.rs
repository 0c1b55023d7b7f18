//! A table with the real time, a computer, its files, and the guests who are connected to it.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};

use super::auditing::Auditing;
use super::autosave::Autosave;
use super::vault::Vault;
use super::{Launcher, State};
use crate::command::Command;
use crate::engine::{Computer, Notify, Task};
use crate::rules::{BySide, Refusal, Side};
use crate::search::Signals;
use crate::store::overwriting::Stamp;
use crate::store::{Catalogue, occasion};
use crate::table::{Actor, Answer, Event, JobId, Table};
use crate::text::printable;

pub struct Room {
    pub(super) table: Table,
    pub(super) vault: Vault,
    pub(super) launcher: Launcher,
    pub(super) autosave: Option<Autosave>,
    /// The file that is open, and the game's place in it.
    pub(super) file: Option<(Arc<Catalogue>, usize)>,
    /// The files that this game was loaded from or saved to.
    pub(super) own_files: Vec<Stamp>,
    /// The tree's revision when `save` last succeeded.
    pub(super) saved_by_hand: Option<u64>,
    /// How many of the referee's calls have been handed on for each side.
    pub(super) heard_counts: BySide<Option<usize>>,
    /// The table's time zero.
    pub(super) epoch: Instant,
    /// No answer of the computer's is taken before this.
    lingers_until: Instant,
    computer: Arc<Mutex<Computer>>,
    thinking: Option<Thinking>,
    pub(super) auditing: Option<Auditing>,
    pub(super) has_audit_failed: bool,
    guests: Vec<Guest>,
}

struct Thinking {
    job: JobId,
    task: Result<Task<Result<Answer, Refusal>>, Refusal>,
}

struct Guest {
    actor: Actor,
    events: Vec<Event>,
    bell: (Sender<()>, Receiver<()>),
    has_quit: bool,
}

impl Room {
    /// For a game that has never been sealed.
    pub fn new(launcher: &Launcher, table: Table) -> Result<Room, Refusal> {
        Room::with_vault(launcher, Vault::new(&table, launcher.home.clone()), table)
    }

    /// Nothing thinks until it is first waited for.
    pub fn with_vault(launcher: &Launcher, vault: Vault, table: Table) -> Result<Room, Refusal> {
        for side in Side::BOTH {
            Computer::check(table.kind(), table.seat(side).player())?;
        }

        let mut room = Room {
            autosave: launcher
                .autosaves
                .then(|| Autosave::new(launcher.home.clone(), vault.fingerprint(&table), &table)),
            computer: Arc::new(Mutex::new(Computer::new(table.kind()))),
            table,
            vault,
            launcher: launcher.clone(),
            file: None,
            own_files: Vec::new(),
            saved_by_hand: None,
            heard_counts: BySide::default(),
            epoch: Instant::now(),
            lingers_until: Instant::now(),
            thinking: None,
            auditing: None,
            has_audit_failed: false,
            guests: Vec::new(),
        };
        if launcher.holds_computers && !room.table.has_person() && room.table.outcome().is_none() {
            room.table.apply(Actor::Keyboard, &Command::Pause, Duration::ZERO)?;
        }
        room.admit_trusted();
        room.post()?;
        Ok(room)
    }

    /// Gives the guest's number. It is for the caller to know that they are who the `actor` says.
    pub fn admit(&mut self, actor: Actor) -> usize {
        // Work in hand would not ring the new guest's bell.
        (self.thinking, self.auditing) = (None, None);
        self.guests.push(Guest { actor, events: Vec::new(), bell: bounded(1), has_quit: false });
        self.guests.len() - 1
    }

    pub fn is_host(&self, guest: usize) -> bool {
        self.guests[guest].actor == Actor::Keyboard
    }

    pub fn state(&self, guest: usize) -> State {
        let (is_host, Guest { actor, has_quit, .. }) = (self.is_host(guest), &self.guests[guest]);
        let (mut snapshot, gate) =
            (self.table.snapshot(self.table.viewer_of(*actor)), self.gate().filter(|_| is_host));
        // The table is only a stand-in while the game waits for a password.
        snapshot.turn =
            self.vault.label().and_then(|label| label.stage.side()).unwrap_or(snapshot.turn);
        let audit_progress = self.audit_progress();
        snapshot.is_thinking |= audit_progress.is_some();
        State {
            audit_progress,
            finding: self.vault.finding(),
            // By post a password is for good, and between turns one would be an answer to the gate.
            may_set_password: is_host
                && snapshot.blind_viewer().is_some()
                && gate.is_none()
                && !self.vault.is_by_post(),
            is_leaving: gate.is_some() && self.table.admitted().is_some(),
            snapshot,
            gate,
            stage: self.vault.stage(),
            file: self.file.clone().filter(|_| is_host),
            has_unsaved_edits: self.has_unsaved_edits(),
            file_name: self.table.file_name.clone().filter(|_| is_host),
            has_quit: *has_quit,
        }
    }

    pub fn take_events(&mut self, guest: usize) -> Vec<Event> {
        self.deliver();
        std::mem::take(&mut self.guests[guest].events)
    }

    pub fn request(&mut self, guest: usize, command: &Command) -> Result<(), Refusal> {
        let (actor, before) = (self.guests[guest].actor, self.table.revision());
        self.require_unlocked(command)?;
        let result = match self.return_to_record(actor, command) {
            Some(result) => result,
            None => self
                .table
                .apply(actor, command, self.epoch.elapsed())
                .and_then(|()| self.handle(guest, command)),
        };
        // Looking through a game is no change that is worth a file.
        let is_looking = command.navigation().is_some()
            || matches!(command, Command::Edit(true) | Command::Move(_))
            || (*command == Command::Edit(false) && !self.table.has_edits());
        if is_looking
            && self.table.revision() == before
            && let Some(autosave) = &mut self.autosave
        {
            autosave.pass_over(self.vault.fingerprint(&self.table));
        }
        let result = self.post().and(result);
        self.follow_up();
        result
    }

    /// The handlers of the commands that need more than a table. It has given its permission.
    fn handle(&mut self, guest: usize, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::New => self.start_again(false, "New game.")?,
            Command::Rematch => self.start_again(true, "Rematch, with the sides changed.")?,
            Command::Save(path) => self.save(path, false)?,
            Command::Overwrite(path) => self.save(path, true)?,
            Command::Load(path) => self.load(path)?,
            Command::Games(words) => self.list_games(words)?,
            Command::Game(number) => self.pick_game(*number)?,
            Command::Password(text) => self.take_password(text)?,
            Command::HandOver => self.vault.show_out(&mut self.table),
            Command::Linger(time) => self.linger(*time),
            Command::Quit => {
                self.guests[guest].has_quit = true;
                if self.is_closed() {
                    self.table.stop_clocks();
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn alarm(&mut self, guest: usize) -> (Receiver<()>, Option<Instant>) {
        self.think();
        self.deliver();
        let is_answered =
            |it: &Thinking| it.task.as_ref().map_or(true, |task| !task.news.is_empty());
        let is_due = |it: &Thinking| is_answered(it) || self.lingers_until > Instant::now();
        let answer = self.thinking.as_ref().is_some_and(is_due).then_some(self.lingers_until);
        let flag = self.table.deadline().map(|time| self.epoch + time);
        (self.guests[guest].bell.1.clone(), answer.into_iter().chain(flag).min())
    }

    pub fn poll(&mut self) {
        self.hear_of_audit();
        let before = self.table.revision();
        self.table.tick(self.epoch.elapsed());
        let answer = self
            .thinking
            .as_ref()
            .filter(|_| Instant::now() >= self.lingers_until)
            .and_then(Thinking::answer);
        let is_answered = answer.is_some();
        if let Some((answer, Thinking { job, .. })) =
            answer.and_then(|it| Some((it, self.thinking.take()?)))
        {
            self.table.answer(job, answer, self.epoch.elapsed());
        }
        if is_answered || self.table.revision() != before {
            // Only a game at one keyboard changes by itself, and its notes cannot fail.
            let _ = self.post();
            self.follow_up();
        }
    }

    /// Holds the computer's next answer back so that a move can be seen, at no cost to its clock.
    fn linger(&mut self, time: Duration) {
        let now = Instant::now();
        // The table's time never runs backwards, so a later zero stops it for that long.
        self.epoch = self.epoch + time - self.lingers_until.saturating_duration_since(now);
        self.lingers_until = now + time;
    }

    fn is_closed(&self) -> bool {
        !self.guests.is_empty() && self.guests.iter().all(|guest| guest.has_quit)
    }

    /// Works on the job that the table has on offer, and cancels any other.
    fn think(&mut self) {
        self.start_audit();
        let wanted = self.table.job().filter(|_| !self.is_closed()).cloned();
        if self.thinking.as_ref().map(|it| it.job) == wanted.as_ref().map(|job| job.id) {
            return;
        }
        self.thinking = None;
        let notify = self.bells();
        self.thinking = wanted.map(|job| Thinking {
            job: job.id,
            task: Task::on(
                &self.computer,
                Signals::default(),
                &notify,
                move |computer, signals, send| {
                    if !signals.is_stopped() {
                        send(computer.work(&job, signals));
                    }
                },
            ),
        });
    }

    /// Wakes every guest.
    pub(super) fn bells(&self) -> Notify {
        let bells = Vec::from_iter(self.guests.iter().map(|guest| guest.bell.0.clone()));
        Arc::new(move || bells.iter().for_each(|bell| _ = bell.try_send(())))
    }

    /// Sets the computer going before saving, so that it does not wait for the disk.
    pub(super) fn follow_up(&mut self) {
        self.admit_trusted();
        self.think();
        if let Some(Err(fault)) =
            self.autosave.as_mut().map(|it| it.update(&self.table, &mut self.vault))
        {
            self.tell_host(Event::Warning(format!(
                "the game is not being saved automatically: {fault}; use save FILE"
            )));
        }
        self.deliver();
    }

    pub(super) fn tell_host(&mut self, event: Event) {
        self.table.tell(Actor::Keyboard, event);
    }

    /// Gives each guest the events that are for them.
    pub(super) fn deliver(&mut self) {
        for (audience, event) in self.table.take_events() {
            for guest in self.guests.iter_mut().filter(|guest| audience.includes(guest.actor)) {
                guest.events.push(event.clone());
                let _ = guest.bell.0.try_send(());
            }
        }
    }

    fn start_again(&mut self, changes_sides: bool, announcement: &str) -> Result<(), Refusal> {
        let table = self.table.next_game(&occasion(), changes_sides)?;
        let room = match self.vault.sequel() {
            Some((path, refereeing)) => self.launcher.room_by_post(&path, table, refereeing)?,
            None => Room::new(&self.launcher, table)?,
        };
        let file = self.file.take();
        self.change_to(room, Some(announcement.to_owned()));
        self.file = file;
        Ok(())
    }

    /// Takes the guests to another game.
    pub(super) fn change_to(&mut self, mut room: Room, announcement: Option<String>) {
        self.follow_up();
        let kept = self
            .autosave
            .as_ref()
            .and_then(Autosave::path)
            .filter(|_| announcement.is_some() && self.has_unsaved_edits());
        if let Some(path) = kept {
            room.tell_host(Event::Warning(format!(
                "the last game's edits were not saved, and are kept in {}",
                printable(&path.to_string_lossy())
            )));
        }
        room.guests = std::mem::take(&mut self.guests);
        announcement.into_iter().for_each(|text| room.table.announce_first(Event::Began(text)));
        *self = room;
    }
}

impl Thinking {
    fn answer(&self) -> Option<Result<Answer, Refusal>> {
        match self.task.as_ref().map(|task| task.news.try_recv()) {
            Ok(Ok(answer)) => Some(answer),
            Ok(Err(TryRecvError::Empty)) => None,
            Ok(Err(TryRecvError::Disconnected)) => {
                Some(Err(Refusal::new("its thread has stopped")))
            }
            Err(fault) => Some(Err(fault.clone())),
        }
    }
}

/// An outside engine is ended before the program is.
impl Drop for Room {
    fn drop(&mut self) {
        self.thinking = None;
        self.computer.lock().unwrap_or_else(PoisonError::into_inner).dismiss();
    }
}
