//! A table with the real time, a computer, its files, and the guests who are connected to it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;

use super::auditing::Auditing;
use super::autosave::{Autosave, Saving};
use super::guest::Guest;
use super::meeting::Meeting;
use super::searches::Searches;
use super::thinking::Thinker;
use super::vault::Vault;
use super::{Launcher, State};
use crate::command::Command;
use crate::engine::{Computer, Notify};
use crate::rules::{BySide, Refusal, Side, refuse};

use crate::store::overwriting::Stamp;
use crate::store::{Catalogue, occasion};
use crate::table::{Actor, Event, Table};
use crate::text::printable;

const REMATCH: &str = "Rematch, with the sides changed.";

pub struct Room {
    pub(super) table: Table,
    pub(super) vault: Vault,
    pub(super) launcher: Launcher,
    pub(super) autosave: Option<Autosave>,
    pub(super) saving: Saving,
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
    pub(super) thinker: Thinker,
    pub(super) auditing: Option<Auditing>,
    pub(super) has_audit_failed: bool,
    pub(super) guests: BTreeMap<usize, Guest>,
    /// Present if people come to it from elsewhere.
    pub(super) meeting: Option<Meeting>,
    /// Whom to send the last game by post to, who has yet to see how it ended.
    pub(super) unsent: Option<String>,
    /// The game's ending, if it has one, is in the journal or is none of its business.
    pub(super) is_journalled: bool,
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
            thinker: Thinker::new(table.kind(), launcher),
            is_journalled: table.outcome().is_some(),
            table,
            vault,
            launcher: launcher.clone(),
            file: None,
            own_files: Vec::new(),
            saved_by_hand: None,
            saving: Saving::AtOnce,
            heard_counts: BySide::default(),
            epoch: Instant::now(),
            lingers_until: Instant::now(),

            auditing: None,
            has_audit_failed: false,
            guests: BTreeMap::new(),
            meeting: None,
            unsent: None,
        };
        if launcher.holds_computers && !room.table.has_person() && room.table.outcome().is_none() {
            room.table.apply(Actor::Keyboard, &Command::Pause, Duration::ZERO)?;
        }
        room.admit_trusted();
        room.post()?;
        Ok(room)
    }

    /// Gives the guest's number.
    pub fn admit(&mut self, mut guest: Guest) -> usize {
        // Work in hand would not ring the new guest's bell. The gallery can wait for the event.
        if guest.actor != Actor::Spectator {
            self.thinker.cancel();
            self.auditing = None;
        }
        if self.meeting.is_some() {
            self.deliver();
            self.greet(&mut guest);
            self.deliver();
        }
        let number = self.guests.last_key_value().map_or(0, |(last, _)| last + 1);
        self.guests.insert(number, guest);
        number
    }

    pub fn dismiss(&mut self, guest: usize) {
        self.save_if_due();
        self.guests.remove(&guest);
        self.take_attendance();
        self.deliver();
    }

    pub fn is_host(&self, guest: usize) -> bool {
        self.table.keyboard() == Some(self.guests[&guest].actor)
    }

    pub fn state(&self, guest: usize) -> State {
        let (is_host, guest) = (self.is_host(guest), &self.guests[&guest]);
        let (mut snapshot, gate) = (
            self.table.snapshot(self.table.viewer_of(guest.actor)),
            self.gate().filter(|_| is_host),
        );
        // The table is only a stand-in while the game waits for a password.
        snapshot.turn =
            self.vault.label().and_then(|label| label.stage.side()).unwrap_or(snapshot.turn);
        let audit_progress = self.audit_progress();
        snapshot.is_thinking |= audit_progress.is_some();
        State {
            audit_progress,
            finding: self.vault.finding(),
            // By post a password is for good, and between turns one would be an answer to the gate.
            may_set_password: guest.actor == Actor::Keyboard
                && snapshot.blind_viewer().is_some()
                && gate.is_none()
                && !self.vault.is_by_post(),
            is_leaving: gate.is_some() && self.table.admitted().is_some(),
            is_waiting: guest.is_waiting
                && !snapshot.can_move()
                && snapshot.outcome.is_none()
                && snapshot.company.is_none_or(|it| it.time_to_claim != Some(Duration::ZERO)),
            welcome: guest.welcome.clone(),
            has_lobby: self.meeting.as_ref().is_some_and(|it| it.is_in_club),
            errand: guest.errand.clone(),
            training: None,
            snapshot,
            gate,
            stage: self.vault.stage(),
            file: self.file.clone().filter(|_| is_host),
            has_unsaved_edits: self.has_unsaved_edits(),
            file_name: self.table.file_name.clone().filter(|_| is_host),
            has_quit: guest.is_gone(),
            equipment: if is_host || self.meeting.is_none() {
                self.launcher.equipment()
            } else {
                Launcher::for_guest(None).equipment()
            },
        }
    }

    pub fn take_events(&mut self, guest: usize) -> Vec<Event> {
        self.deliver();
        self.guests.get_mut(&guest).into_iter().flat_map(|it| it.events.drain(..)).collect()
    }

    pub fn request(&mut self, guest: usize, command: &Command) -> Result<(), Refusal> {
        // A screen lingers between a move and its frame, and that changes nothing.
        if !matches!(command, Command::Linger(_)) {
            self.save_if_due();
        }
        let (Guest { actor, line, errand, .. }, before) =
            (&self.guests[&guest], self.table.revision());
        let (actor, fallback) = (*actor, self.meeting.is_some().then(|| self.table.clone()));
        if (line.is_cut() || errand.is_some()) && *command != Command::Quit {
            refuse!("you are no longer at the table. {}", line.last_words().unwrap_or_default());
        }
        if let Actor::Player(side) = actor {
            self.table.measure_lag(side, line.round_trip());
        }
        if let Some(result) =
            self.vault.intercept(command, &mut self.table, self.launcher.trusts_players)
        {
            self.deliver();
            return result;
        }
        self.require_unlocked(command)?;
        self.meeting.as_mut().map_or(Ok(()), |it| it.moderate(actor, command, &self.table))?;
        self.guests.entry(guest).and_modify(|it| it.is_waiting = false);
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
        let fallback =
            fallback.filter(|it| *command != Command::Rematch && !self.hides_from_host(actor, it));
        let result = fallback.map_or(Ok(()), |it| self.commit(it)).and(result);
        self.follow_up();
        result
    }

    /// The handlers of the commands that need more than a table. It has given its permission.
    fn handle(&mut self, guest: usize, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::New => self.start_again(false, "New game.")?,
            Command::Rematch if !self.table.is_rematch_agreed() => {}
            Command::Rematch if self.meeting.is_some() => self.begin_rematch(REMATCH)?,
            Command::Rematch => self.start_again(true, REMATCH)?,
            Command::Say(text) => self.chat(guest, text),
            Command::Lobby(errand) => self.leave_for_lobby(guest, errand)?,
            Command::Invitation => {
                let is_free = self.state(guest).has_free_seat();
                self.guests.entry(guest).and_modify(|guest| {
                    guest
                        .hear(Event::Told(guest.welcome.clone().unwrap_or_default().text(is_free)));
                });
            }
            // At one keyboard, the computer is waited for anyway.
            Command::Wait if self.table.distance().is_some() => {
                self.guests.entry(guest).and_modify(|it| it.is_waiting = true);
            }
            Command::Save(path) => self.save(path, false)?,
            Command::Overwrite(path) => self.save(path, true)?,
            Command::Load(path) => self.load(path)?,
            Command::Games(words) => self.list_games(words)?,
            Command::Explore(words) => self.explore(words, false)?,
            Command::Game(number) => self.pick_game(*number)?,
            Command::Password(text) => self.take_password(text)?,
            Command::Review | Command::Analyse => self.thinker.stop_pondering(),
            Command::HandOver => self.vault.show_out(&mut self.table),
            Command::Linger(time) => self.linger(*time),
            Command::Quit => {
                self.saving = Saving::AtOnce;
                self.guests.entry(guest).and_modify(|it| it.has_quit = true);
                if self.is_host(guest) {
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
        let is_held = self.thinker.job().is_some() && self.lingers_until > Instant::now();
        let answer = (self.thinker.is_answered() || is_held).then_some(self.lingers_until);
        let flag = self.table.deadline().map(|time| self.epoch + time);
        let Guest { actor, line, is_waiting, .. } = &self.guests[&guest];
        let claim = match *actor {
            Actor::Player(side) if *is_waiting => {
                self.table.time_to_claim(!side).filter(|it| !it.is_zero())
            }
            _ => None,
        };
        (
            line.bell(),
            answer.into_iter().chain(flag).chain(claim.map(|it| Instant::now() + it)).min(),
        )
    }

    pub fn poll(&mut self) {
        self.save_if_due();
        self.hear_of_audit();
        let before = self.table.revision();
        self.table.tick(self.epoch.elapsed());
        let answer =
            (Instant::now() >= self.lingers_until).then(|| self.thinker.take_answer()).flatten();
        let is_answered = answer.is_some();
        if let Some((job, answer)) = answer {
            self.table.answer(job, answer, self.epoch.elapsed());
        }
        if is_answered || self.table.revision() != before {
            // Only a game at one keyboard changes by itself, and its notes cannot fail.
            let _ = self.post();
            // Nobody is waiting to have this confirmed, and the next move is refused if the disk is still failing.
            let _ = self.keep_minutes();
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
        self.guests.keys().any(|&guest| self.is_host(guest) && self.guests[&guest].has_quit)
    }

    /// Works on the job that the table has on offer, and cancels any other.
    pub(super) fn think(&mut self) {
        self.start_audit();
        let is_open = !self.is_closed();
        let wanted = self.table.job().filter(|_| is_open).cloned();
        self.thinker.ponder(self.table.game_to_ponder().filter(|_| is_open && wanted.is_none()));
        if self.thinker.job() == wanted.as_ref().map(|job| job.id) {
            return;
        }
        self.thinker.cancel();
        let permit =
            self.meeting.as_ref().and_then(|it| it.searches.as_ref()).map(Searches::permit);
        if let Some(job) = wanted.filter(|_| !matches!(permit, Some(None))) {
            self.thinker.start(job, permit.flatten(), &self.bells());
        }
    }

    /// Wakes every guest.
    pub(super) fn bells(&self) -> Notify {
        let lines = Vec::from_iter(self.guests.values().map(|guest| guest.line.clone()));
        Arc::new(move || lines.iter().for_each(super::Line::ring))
    }

    /// Sets the computer going before saving, so that it does not wait for the disk.
    pub(super) fn follow_up(&mut self) {
        self.admit_trusted();
        self.think();
        self.keep_in_journal();
        // What a blind game shows must not be taken back by a kill.
        if self.saving == Saving::AtOnce || self.table.rulebook().is_blind {
            self.save_automatically();
        } else {
            self.saving = Saving::Due;
        }
        self.deliver();
    }

    pub(super) fn tell_host(&mut self, event: Event) {
        self.table.tell_keyboard(event);
    }

    /// Gives each guest the events that are for them.
    pub(super) fn deliver(&mut self) {
        for (audience, event) in self.table.take_events() {
            for guest in self.guests.values_mut().filter(|guest| audience.includes(guest.actor)) {
                guest.hear(event.clone());
            }
        }
    }

    fn start_again(&mut self, changes_sides: bool, announcement: &str) -> Result<(), Refusal> {
        let table = self.table.next_game(&occasion(), changes_sides)?;
        let room = match self.vault.sequel() {
            Some((path, refereeing)) => self.launcher.room_by_post(&path, table, refereeing)?,
            None => Room::new(&self.launcher, table)?,
        };
        let is_ended = self.table.outcome().is_some();
        let unsent = self.vault.dispatch(&self.table).filter(|_| is_ended);
        let file = self.file.take();
        self.change_to(room, Some(announcement.to_owned()));
        self.unsent = unsent;
        self.file = file;
        Ok(())
    }

    /// Takes the guests to another game.
    pub(super) fn change_to(&mut self, mut room: Room, announcement: Option<String>) {
        self.follow_up();
        self.save_if_due();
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
