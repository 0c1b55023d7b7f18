//! A room that people come to from elsewhere: who has each seat, their chat, and the journal that outlasts a kill.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::guest::Guest;
use super::room::Room;
use super::searches::Searches;
use super::{Identity, Launcher};
use crate::command::Command;
use crate::pace::Pace;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::store::{Home, occasion};
use crate::table::{Actor, Distance, Event, Options, Presence, Table};

pub type SharedRoom = Arc<Mutex<Room>>;

pub const DISPLACED: &str = "You have taken this seat from another connection.";

/// How much of the chat is kept for a player who is away.
const MAX_UNHEARD: usize = 20;
const MAX_SPECTATORS: usize = 200;
/// Each remark redraws every screen at the table.
const REMARK_COST: Duration = Duration::from_millis(500);

/// All that it takes to set the table again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Minutes {
    record: String,
    guesses: BySide<Vec<u8>>,
    pub tenants: BySide<Option<Identity>>,
    pub keyboard: Option<Side>,
    /// How many rematches there have been.
    round: u32,
    /// The game is over, and both players have been at the table since.
    pub is_settled: bool,
}

pub trait Journal: Send + Sync {
    /// Returns once the game is on disk.
    fn keep(&mut self, table: &Table, minutes: Minutes) -> Result<(), Refusal>;

    /// What is kept from now on is another game.
    fn turn_page(&mut self);

    /// The table is not to be set again.
    fn close(&mut self) {}
}

pub struct Meeting {
    /// Who has each seat, other than the computer and the keyboard.
    pub tenants: BySide<Option<Identity>>,
    pub round: u32,
    /// Since when no player has been here.
    pub deserted_since: Option<Instant>,
    /// It has a lobby, which is where names are chosen.
    pub is_in_club: bool,
    journal: Box<dyn Journal>,
    /// The fingerprint of what the journal has.
    kept: String,
    is_settled: bool,
    /// Shared with the other tables of a club.
    pub searches: Option<Searches>,
    unheard: BySide<Vec<Event>>,
    /// For each player, and for the whole gallery.
    talk: [Pace; 3],
}

impl Minutes {
    pub fn table(&self) -> Result<Table, Refusal> {
        let mut table = Table::from_pgn(&self.record, &Options::default(), &occasion())?;
        Side::BOTH.into_iter().for_each(|side| table.restore_guesses(side, &self.guesses[side]));
        Ok(table)
    }
}

impl Meeting {
    pub fn new(tenants: BySide<Option<Identity>>, journal: impl Journal + 'static) -> Meeting {
        Meeting {
            tenants,
            round: 0,
            deserted_since: Some(Instant::now()),
            is_in_club: false,
            journal: Box::new(journal),
            kept: String::new(),
            is_settled: false,
            searches: None,
            unheard: BySide::default(),
            talk: std::array::from_fn(|_| Pace::with_credit(20 * REMARK_COST)),
        }
    }

    pub fn resumed(minutes: &Minutes, journal: impl Journal + 'static) -> Meeting {
        Meeting { round: minutes.round, ..Meeting::new(minutes.tenants, journal) }
    }

    pub fn in_club(self, searches: Searches) -> Meeting {
        Meeting { is_in_club: true, searches: Some(searches), ..self }
    }

    /// Refuses what would be said too soon after the last, or may not be said here.
    pub fn moderate(
        &mut self,
        actor: Actor,
        command: &Command,
        table: &Table,
    ) -> Result<(), Refusal> {
        let has_left =
            |side| self.is_in_club && self.tenants[side].is_none() && !table.seat(side).computer;
        if *command == Command::Rematch && Side::BOTH.into_iter().any(has_left) {
            refuse!("your opponent has gone back to the lobby");
        }
        let pace = &mut self.talk[if let Actor::Player(side) = actor { side as usize } else { 2 }];
        match command {
            Command::Name(_) if self.is_in_club => {
                refuse!("at a club, a nickname is changed in the lobby")
            }
            Command::Say(_) | Command::Name(_) | Command::Hints(_) if !pace.wait().is_zero() => {
                refuse!("that is too much talk at once; wait a moment")
            }
            Command::Say(_) | Command::Name(_) | Command::Hints(_) => pace.charge(REMARK_COST),
            _ => {}
        }
        Ok(())
    }

    pub fn seat_of(&self, identity: Identity) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.tenants[side] == Some(identity))
    }
}

impl Room {
    /// Nobody is in it yet, and nothing has been written.
    pub fn for_meeting(
        mut table: Table,
        distance: Distance,
        meeting: Meeting,
    ) -> Result<Room, Refusal> {
        let presence = |side| match meeting.tenants[side] {
            _ if distance.keyboard == Some(side) => Presence::Here,
            Some(_) => Presence::Awaited,
            None if table.outcome().is_some() && meeting.is_in_club => Presence::Away,
            None => Presence::Invited,
        };
        let presence = BySide::from_fn(presence);
        table.seat_apart(distance, presence);
        let launcher = Launcher { autosaves: false, ..Launcher::for_person(Home::default()) };
        let mut room = Room::new(&launcher, table)?;
        room.meeting = Some(meeting);
        Ok(room)
    }

    /// Writes the game down if it has changed. Nobody hears of a change before that.
    pub(super) fn keep_minutes(&mut self) -> Result<(), Refusal> {
        let Some(meeting) = &mut self.meeting else { return Ok(()) };
        let (table, tenants) = (&self.table, meeting.tenants);
        let has_heard = |side| matches!(table.presence(side), Presence::Here | Presence::Invited);
        meeting.is_settled |= table.outcome().is_some() && Side::BOTH.into_iter().all(has_heard);
        let fingerprint =
            format!("{} {tenants:?} {}", self.vault.fingerprint(table), meeting.is_settled);
        if fingerprint != meeting.kept {
            let minutes = Minutes {
                record: table.to_pgn(),
                guesses: BySide::from_fn(|side| table.guesses(side)),
                tenants,
                keyboard: table.distance().and_then(|it| it.keyboard),
                round: meeting.round,
                is_settled: meeting.is_settled,
            };
            meeting.journal.keep(table, minutes)?;
            meeting.kept = fingerprint;
        }
        Ok(())
    }

    /// As [`Room::keep_minutes`], but if that fails the table is put back as it was.
    pub(super) fn commit(&mut self, before: Table) -> Result<(), Refusal> {
        let Err(fault) = self.keep_minutes() else { return Ok(()) };
        if self.table.revision() == before.revision() {
            return Ok(());
        }
        self.table = before;
        self.table.tell_keyboard(Event::Warning(format!("the game cannot be saved: {fault}")));
        refuse!("the server cannot save the game, so that has not been done")
    }

    /// Even the date of the host's save must not tell of a try that the host does not hear of. It is written with the next change.
    pub(super) fn hides_from_host(&self, actor: Actor, before: &Table) -> bool {
        self.table.keyboard().filter(|&host| host != actor && self.table.is_secret()).is_some_and(
            |host| self.table.report(host).timeless() == before.report(host).timeless(),
        )
    }

    pub(super) fn require_room_to_watch(&self) -> Result<(), Refusal> {
        if self.guests.values().filter(|it| it.actor == Actor::Spectator).count() >= MAX_SPECTATORS
        {
            refuse!("the gallery is full, with {MAX_SPECTATORS} watching");
        }
        Ok(())
    }

    /// A player who comes again takes the seat from their earlier connection, which may be dead and not yet know it.
    pub(super) fn greet(&mut self, guest: &mut Guest) {
        let Some(meeting) = &mut self.meeting else { return };
        let view = self.table.snapshot(self.table.viewer_of(guest.actor)).view;
        guest.events.extend(view.calls(1).into_iter().map(Event::Called));
        let Actor::Player(side) = guest.actor else { return };
        for earlier in self.guests.values_mut().filter(|it| it.actor == guest.actor) {
            earlier.line.cut(DISPLACED);
        }
        guest.events.extend(std::mem::take(&mut meeting.unheard[side]));
        let offers = self.table.snapshot(self.table.viewer_of(guest.actor)).offers_by(!side);
        guest.events.extend(offers.into_iter().map(|offer| Event::Offered(!side, offer)));
        (meeting.deserted_since, self.heard_counts[side]) = (None, None);
        self.table.set_presence(side, Presence::Here, self.epoch.elapsed());
        // Their coming may end a hold on the board. The next change is refused if the disk is still failing.
        let _ = self.keep_minutes();
    }

    /// Notes who has gone.
    pub(super) fn take_attendance(&mut self) {
        let Some(meeting) = &mut self.meeting else { return };
        let is_here = BySide::from_fn(|side| {
            self.guests.values().any(|it| it.actor == Actor::Player(side) && !it.is_gone())
        });
        for side in Side::BOTH {
            if !is_here[side]
                && self.table.presence(side) == Presence::Here
                && !self.table.seat(side).computer
            {
                self.table.set_presence(side, Presence::Away, self.epoch.elapsed());
            }
        }
        if is_here == BySide::default() {
            meeting.deserted_since.get_or_insert_with(Instant::now);
        }
    }

    /// Until the game is over, the players do not hear the gallery.
    pub(super) fn chat(&mut self, guest: usize, text: &str) {
        let Guest { actor, name, .. } = &self.guests[&guest];
        let name = match *actor {
            Actor::Player(side) if self.table.seat(side).name.is_none() => side.to_string(),
            // With the side, since a name may be anything.
            Actor::Player(side) => format!("{} ({side})", self.table.name(side)),
            _ => format!("{name} (watching)"),
        };
        let event = Event::Said { name, text: text.to_owned() };
        if *actor == Actor::Spectator && self.table.outcome().is_none() {
            return self.table.tell(Actor::Spectator, event);
        }
        for side in
            Side::BOTH.into_iter().filter(|&side| self.table.presence(side) != Presence::Here)
        {
            let unheard = self.meeting.iter_mut().map(|it| &mut it.unheard[side]);
            unheard.filter(|it| it.len() < MAX_UNHEARD).for_each(|it| it.push(event.clone()));
        }
        self.table.announce(event);
    }

    /// Everyone stays, and the players change seats.
    pub(super) fn begin_rematch(&mut self, announcement: &str) -> Result<(), Refusal> {
        let (mut table, distance) =
            (self.table.next_game(&occasion(), true)?, self.table.distance());
        let Some((meeting, distance)) = self.meeting.as_mut().zip(distance) else { return Ok(()) };
        let distance = Distance { keyboard: distance.keyboard.map(|side| !side), ..distance };
        table.seat_apart(distance, BySide::from_fn(|side| self.table.presence(!side)));
        let mut room = Room::new(&self.launcher, table)?;
        meeting.tenants = BySide::from_fn(|side| meeting.tenants[!side]);
        meeting.unheard = BySide::from_fn(|side| std::mem::take(&mut meeting.unheard[!side]));
        (meeting.round, meeting.is_settled) = (meeting.round + 1, false);
        meeting.journal.turn_page();
        room.meeting = self.meeting.take();
        self.deliver();
        for guest in self.guests.values_mut() {
            if let Actor::Player(side) = &mut guest.actor {
                *side = !*side;
            }
        }
        self.change_to(room, Some(announcement.to_owned()));
        // There is no move to lose yet, and the first is refused if the disk is still failing.
        let _ = self.keep_minutes();
        Ok(())
    }

    /// Sends whoever is left to the lobby.
    pub(super) fn close_meeting(&mut self) {
        self.meeting.take().into_iter().for_each(|mut it| it.journal.close());
        for guest in self.guests.values_mut() {
            (guest.errand, guest.has_quit) = (Some(String::new()), true);
            guest.line.ring();
        }
    }

    pub(super) fn leave_for_lobby(&mut self, guest: usize, errand: &str) -> Result<(), Refusal> {
        if !self.meeting.as_ref().is_some_and(|it| it.is_in_club) {
            refuse!("there is no lobby here");
        }
        let guest = self.guests.get_mut(&guest).ok_or(Refusal::new("you have left"))?;
        if guest.actor != Actor::Spectator && self.table.outcome().is_none() {
            refuse!("finish this game first, or resign");
        }
        (guest.errand, guest.has_quit) = (Some(errand.to_owned()), true);
        // Else the other player could begin a game at a table that this one has left for good.
        if let Actor::Player(side) = guest.actor {
            self.table.withdraw_rematch(side);
            self.meeting.iter_mut().for_each(|it| it.tenants[side] = None);
        }
        Ok(())
    }
}
