//! One person at a club, and what they can do in its lobby.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::hall::{Attendee, Hall, OpenSeek};
use super::{Club, Listing};
use crate::command::{LobbyCommand, Seek};
use crate::engine::Computer;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::session::connection::Local;
use crate::session::guest::Guest;
use crate::session::{Connection, Identity, Line, Welcome, locked};
use crate::store::club_file::Entry;
use crate::store::occasion;
use crate::table::{Actor, Options, Player, Table};

const NOTICE: &str = "The club's machine referees every game.";
/// The club's processor is everyone's.
const COMPUTER_MOVE_TIME: Duration = Duration::from_secs(1);

pub struct Visitor {
    club: Arc<Club>,
    number: usize,
    identity: Identity,
    pub line: Line,
    pub welcome: Arc<Welcome>,
    /// The place in a gallery that they have asked for.
    watching: Mutex<Option<Box<dyn Connection>>>,
}

impl Visitor {
    /// Someone with no key is known by a code for coming back.
    pub fn enter(
        club: &Arc<Club>,
        identity: Identity,
        rejoin: Option<String>,
        nickname: Option<&str>,
        line: Line,
    ) -> Visitor {
        let mut hall = club.hall();
        hall.last_visitor += 1;
        let (number, name) = (hall.last_visitor, hall.nickname(nickname, identity));
        hall.visitors
            .insert(number, Attendee { identity, name, line: line.clone(), is_in_lobby: true });
        let welcome = Arc::new(Welcome { notice: NOTICE.to_owned(), rejoin, invitation: None });
        Visitor {
            club: Arc::clone(club),
            number,
            identity,
            line,
            welcome,
            watching: Mutex::default(),
        }
    }

    pub fn name(&self) -> String {
        self.club.hall().visitors[&self.number].name.clone()
    }

    pub fn listing(&self) -> Arc<Listing> {
        self.club.hall().listing()
    }

    /// The number of their own.
    pub fn seek(&self) -> Option<usize> {
        self.club.hall().seeks.iter().find(|(_, open)| open.visitor == self.number).map(|it| *it.0)
    }

    /// Their own game if they have one, or else the one that they have asked to watch.
    pub fn take_table(&self) -> Option<Box<dyn Connection>> {
        let watching = locked(&self.watching).take();
        let table = self.own_table().or(watching)?;
        self.club.hall().visitors.entry(self.number).and_modify(|it| it.is_in_lobby = false);
        Some(table)
    }

    /// Blocks until their seek is accepted. Nothing if they have none, or have gone.
    pub fn await_table(&self) -> Option<Box<dyn Connection>> {
        let is_booked = || self.club.hall().seats.contains_key(&self.identity);
        while !self.line.is_cut() && (self.seek().is_some() || is_booked()) {
            if let Some(table) = self.take_table() {
                return Some(table);
            }
            let _ = self.line.bell().recv_timeout(Duration::from_secs(1));
        }
        None
    }

    fn own_table(&self) -> Option<Box<dyn Connection>> {
        let hall = self.club.hall();
        let shared = Arc::clone(&hall.tables.get(hall.seats.get(&self.identity)?)?.room);
        drop(hall);
        let guest = self.as_guest(Actor::Spectator);
        let mut room = locked(&shared);
        let actor = Actor::Player(room.meeting.as_ref()?.seat_of(self.identity)?);
        Some(Box::new(Local::at(&shared, room.admit(Guest { actor, ..guest }))))
    }

    fn as_guest(&self, actor: Actor) -> Guest {
        let (line, welcome) = (self.line.clone(), Some(Arc::clone(&self.welcome)));
        Guest { line, welcome, name: self.name(), ..Guest::new(actor) }
    }

    /// Takes them from a table that they have left for the lobby. Gives what they want to do there.
    pub fn come_back(&self, table: Box<dyn Connection>) -> Option<String> {
        let state = table.state();
        let (errand, mut hall) = (state.errand?, self.club.hall());
        hall.visitors.entry(self.number).and_modify(|it| it.is_in_lobby = true);
        if state.snapshot.you.is_some() {
            hall.seats.remove(&self.identity);
        }
        Some(errand)
    }

    /// The commands that only ask something are for the interface to answer.
    pub fn send(&self, command: &LobbyCommand) -> Result<(), Refusal> {
        match command {
            LobbyCommand::Seek(seek) => self.offer(seek)?,
            LobbyCommand::Cancel if !self.club.hall().withdraw_seek(self.identity) => {
                refuse!("you are not seeking a game")
            }
            LobbyCommand::Accept(number) => self.accept(*number)?,
            LobbyCommand::Watch(number) => self.watch(*number)?,
            LobbyCommand::Name(name) => self.rename(name)?,
            _ => {}
        }
        Ok(())
    }

    fn offer(&self, seek: &Seek) -> Result<(), Refusal> {
        let side = seek.side.unwrap_or_else(Side::drawn_by_lot);
        let (table, mut hall) = (table_for(seek, side)?, self.club.hall());
        if table.outcome().is_some() {
            refuse!("in that position the game is already over");
        }
        self.require_unseated(&hall)?;
        if seek.level.is_some() {
            if hall.tables.values().filter(|it| it.uses_computer).count()
                >= self.club.searches.limit
            {
                refuse!("the club's computer has all the games that it can play just now");
            }
            let (number, players) = self.book(&mut hall, side, self.number, None)?;
            drop(hall);
            return self.club.set_table(number, table, players);
        }
        hall.withdraw_seek(self.identity);
        hall.last_seek += 1;
        let number = hall.last_seek;
        hall.seeks.insert(number, OpenSeek { visitor: self.number, seek: seek.clone() });
        hall.note_change();
        Ok(())
    }

    fn accept(&self, seek_number: usize) -> Result<(), Refusal> {
        let mut hall = self.club.hall();
        self.require_unseated(&hall)?;
        let Some(OpenSeek { visitor, seek }) = hall.seeks.get(&seek_number) else {
            refuse!("seek {seek_number} is not on offer; type seeks for those that are")
        };
        if hall.visitors[visitor].identity == self.identity {
            refuse!("that seek is your own");
        }
        let (seeker, side) = (*visitor, seek.side.unwrap_or_else(Side::drawn_by_lot));
        let table = table_for(seek, side)?;
        let (number, players) = self.book(&mut hall, side, seeker, Some(self.number))?;
        drop(hall);
        self.club.set_table(number, table, players)
    }

    fn require_unseated(&self, hall: &Hall) -> Result<(), Refusal> {
        if hall.seats.contains_key(&self.identity) {
            refuse!("you already have a game");
        }
        Ok(())
    }

    /// Books `side` for one visitor and the other side for another, under the number of a new table.
    fn book(
        &self,
        hall: &mut Hall,
        side: Side,
        visitor: usize,
        other: Option<usize>,
    ) -> Result<(usize, super::Players), Refusal> {
        if hall.tables.len() >= self.club.max_tables {
            refuse!("every one of the club's {} tables is taken", self.club.max_tables);
        }
        let number = self.club.archive.next_number();
        let players = BySide::from_fn(|seat| {
            let Attendee { identity, name, .. } =
                &hall.visitors[&if seat == side { visitor } else { other? }];
            let player = (*identity, name.clone());
            hall.withdraw_seek(player.0);
            hall.seats.insert(player.0, number);
            Some(player)
        });
        Ok((number, players))
    }

    fn watch(&self, number: usize) -> Result<(), Refusal> {
        let mut hall = self.club.hall();
        self.require_unseated(&hall)?;
        let Some(shared) = hall.tables.get(&number).map(|it| Arc::clone(&it.room)) else {
            refuse!("there is no table {number}; type tables for those that there are")
        };
        // They could not be called from the gallery to a game of their own.
        hall.withdraw_seek(self.identity);
        drop(hall);
        locked(&shared).require_room_to_watch()?;
        *locked(&self.watching) =
            Some(Box::new(Local::join(&shared, self.as_guest(Actor::Spectator))));
        Ok(())
    }

    fn rename(&self, name: &str) -> Result<(), Refusal> {
        let mut hall = self.club.hall();
        hall.require_free(name, self.identity)?;
        let has_played =
            hall.names.get_mut(&self.identity).map(|it| *it = name.to_owned()).is_some();
        hall.visitors.entry(self.number).and_modify(|it| it.name = name.to_owned());
        hall.note_change();
        drop(hall);
        if !has_played {
            return Ok(());
        }
        let entry = Entry::Player { identity: self.identity.0, name: name.to_owned() };
        self.club
            .archive
            .file
            .write(vec![entry])
            .map_err(|_| Refusal::new("the server cannot save the name"))
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        let is_seeking = self.seek().is_some();
        let mut hall = self.club.hall();
        if is_seeking {
            hall.withdraw_seek(self.identity);
        }
        hall.visitors.remove(&self.number);
    }
}

/// With the seeker on this side.
fn table_for(seek: &Seek, side: Side) -> Result<Table, Refusal> {
    let opponent = seek.level.map_or(Player::Human, Player::from);
    Computer::check(seek.kind, &opponent)?;
    let options = Options {
        players: BySide::from_fn(|seat| {
            Some(if seat == side { Player::Human } else { opponent.clone() })
        }),
        clock: seek.clock,
        move_time: seek.level.map(|_| COMPUTER_MOVE_TIME),
        is_quick: true,
        ..Options::default()
    };
    Table::new(seek.kind, seek.setup.clone(), &options, &occasion())
}
