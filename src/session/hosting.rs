//! One game to which a friend is invited: its codes, and who gets which seat by them.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::autosave::Autosave;
use super::bookmark::Bookmark;
use super::connection::Local;
use super::guest::Guest;
use super::meeting::{Journal, Meeting, Minutes, SharedRoom};
use super::room::Room;
use super::{
    Connection, Identity, Invitation, Launcher, Line, Welcome, locked, new_code, new_private_code,
};
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::seal::Cipher;
use crate::store::Home;
use crate::table::{Actor, Distance, Table};

/// How long a player may be away before the game can be claimed, unless the host says otherwise.
pub const PATIENCE: Duration = Duration::from_mins(2);

const NOTICE: &str = "The host's machine referees this game.";

const RETURNING: &str = " This seat was taken earlier: if that was not you, someone else can sit in it, so ask for a new game.";

#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub address: SocketAddr,
    patience: Duration,
    seat_code: String,
    watch_code: String,
}

/// A game that is to be hosted, before there is a server for it.
pub struct Fixture {
    /// Where to listen. If this is left open, the server chooses.
    pub address: Option<SocketAddr>,
    table: Table,
    side: Side,
    patience: Duration,
    /// What an automatic save had, and its path.
    earlier: Option<(Terms, Minutes, PathBuf)>,
}

impl Fixture {
    pub fn new(
        table: Table,
        side: Option<Side>,
        address: Option<SocketAddr>,
        patience: Duration,
    ) -> Result<Fixture, Refusal> {
        if Side::BOTH.into_iter().any(|side| table.seat(side).computer) {
            refuse!("both players of a hosted game are people");
        }
        Ok(Fixture {
            address,
            table,
            side: side.unwrap_or_else(Side::drawn_by_lot),
            patience,
            earlier: None,
        })
    }

    pub fn is_resumed(&self) -> bool {
        self.earlier.is_some()
    }

    pub(super) fn resumed(
        terms: Terms,
        minutes: Minutes,
        path: PathBuf,
    ) -> Result<Fixture, Refusal> {
        let (mut table, side) = (minutes.table()?, minutes.keyboard.unwrap_or(Side::White));
        if minutes.tenants[!side].is_some() {
            table.hold_for(!side);
        }
        let (address, patience) = (Some(terms.address), terms.patience);
        Ok(Fixture { address, table, side, patience, earlier: Some((terms, minutes, path)) })
    }
}

#[derive(Clone)]
pub struct Hosting {
    room: SharedRoom,
    terms: Terms,
}

enum Pass {
    FreeSeat(Side),
    OwnSeat(Side),
    Gallery,
}

impl Hosting {
    /// With the host's own connection. The game is on disk before any code is shown.
    pub fn open(
        launcher: &Launcher,
        Fixture { table, side, patience, earlier, .. }: Fixture,
        address: SocketAddr,
        fingerprint: &str,
    ) -> Result<(Hosting, Local), Refusal> {
        let terms = match &earlier {
            Some((terms, ..)) => Terms { address, ..terms.clone() },
            None => Terms { address, patience, seat_code: new_code(), watch_code: new_code() },
        };
        let mut journal = SaveJournal::new(&launcher.home, terms.clone(), &table)?;
        let meeting = match earlier {
            Some((_, minutes, path)) => {
                journal.autosave.continue_from(path);
                Meeting::resumed(&minutes, journal)
            }
            None => Meeting::new(BySide::default(), journal),
        };
        let distance =
            Distance { keyboard: Some(side), lends_engine: true, patience, is_mirror: false };
        let mut room = Room::for_meeting(table, distance, meeting)?;
        room.launcher.home = launcher.home.clone();
        room.keep_minutes()?;

        let invitation = Invitation::new(address, &terms.seat_code, &terms.watch_code, fingerprint);
        let welcome = Welcome { invitation: Some(invitation), ..Welcome::default() };
        let host = Guest { welcome: Some(welcome.into()), ..Guest::new(Actor::Player(side)) };
        let room = Arc::new(Mutex::new(room));
        Ok((Hosting { room: Arc::clone(&room), terms }, Local::join(&room, host)))
    }

    pub fn knows(&self, code: &str) -> bool {
        self.pass(&locked(&self.room), code).is_some()
    }

    fn pass(&self, room: &Room, code: &str) -> Option<Pass> {
        let (meeting, given) = (room.meeting.as_ref()?, Identity::of_code(code));
        let free =
            Some(!room.table.distance()?.keyboard?).filter(|&side| meeting.tenants[side].is_none());
        let passes = [
            free.filter(|_| given == Identity::of_code(&self.terms.seat_code)).map(Pass::FreeSeat),
            meeting.seat_of(given).map(Pass::OwnSeat),
            (given == Identity::of_code(&self.terms.watch_code)).then_some(Pass::Gallery),
        ];
        passes.into_iter().flatten().next()
    }

    pub fn admit(&self, code: &str, line: Line) -> Result<Box<dyn Connection>, Refusal> {
        let mut room = locked(&self.room);
        let (actor, rejoin) = match self.pass(&room, code) {
            None => refuse!("the seat has been taken"),
            Some(Pass::Gallery) => {
                room.require_room_to_watch().map(|()| (Actor::Spectator, None))?
            }
            Some(Pass::OwnSeat(side)) => (Actor::Player(side), Some(code.to_owned())),
            Some(Pass::FreeSeat(side)) => {
                let rejoin = new_private_code();
                let let_seat = |room: &mut Room, tenant| {
                    room.meeting.iter_mut().for_each(|it| it.tenants[side] = tenant);
                };
                let_seat(&mut room, Some(Identity::of_code(&rejoin)));
                if room.keep_minutes().is_err() {
                    let_seat(&mut room, None);
                    refuse!("the host's machine cannot save the game");
                }
                (Actor::Player(side), Some(rejoin))
            }
        };
        // Else a host could take the seat, keep its private code, and send that as the invitation.
        let is_back = rejoin.as_deref() == Some(code);
        let notice = format!("{NOTICE}{}", if is_back { RETURNING } else { "" });
        let welcome = Welcome { notice, rejoin, invitation: None };
        let guest = room.admit(Guest { line, welcome: Some(welcome.into()), ..Guest::new(actor) });
        Ok(Box::new(Local::at(&self.room, guest)))
    }

    /// Lets a flag fall though nobody is waiting for it.
    pub fn sweep(&self) {
        locked(&self.room).poll();
    }
}

/// Keeps a hosted game as an automatic save.
struct SaveJournal {
    autosave: Autosave,
    cipher: Cipher,
    terms: Terms,
}

impl SaveJournal {
    fn new(home: &Home, terms: Terms, table: &Table) -> Result<SaveJournal, Refusal> {
        let cipher = Cipher::new(home.secret_to_seal_with()?);
        Ok(SaveJournal {
            autosave: Autosave::new(home.clone(), String::new(), table),
            cipher,
            terms,
        })
    }
}

impl Journal for SaveJournal {
    fn keep(&mut self, table: &Table, minutes: Minutes) -> Result<(), Refusal> {
        let text = Bookmark::Hosted(self.terms.clone(), minutes).with_game(table, &self.cipher)?;
        self.autosave.keep(table, &text)
    }

    fn turn_page(&mut self) {
        self.autosave.begin_another();
    }
}
