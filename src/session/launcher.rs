//! The ways to a table: a new game, a game by post, an automatic save, or a game of a file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::bookmark::Bookmark;
use super::connection::Local;
use super::guest::Guest;
use super::remote::Ticket;
use super::room::Room;
use super::vault::Vault;
use super::{Address, Connection, Fixture, PATIENCE, Refereeing, SavedGame, Visitor};
use crate::engine::Equipment;
use crate::games::{GameKind, Purpose};
use crate::rules::{BySide, Refusal, Setup, Side, refuse};
use crate::store::files::sealed_name;
use crate::store::{Catalogue, GameFile, Home, occasion};
use crate::table::{Actor, Event, Options, Table};

/// Opens connections for one interface.
#[derive(Clone)]
pub struct Launcher {
    pub home: Home,
    /// Each game is saved after every change.
    pub autosaves: bool,
    /// Each player is let in without being asked, unless they have a password. For scripts, which play
    /// both sides and have no screen to hide.
    pub trusts_players: bool,
    /// A game starts paused if no person plays in it.
    pub holds_computers: bool,
    /// What the computer may draw on. With none it keeps to one thread, as where there are many games.
    pub equipment: Option<Arc<Equipment>>,
    /// Starts a server for a game, and seats its host. Absent where no server may be started.
    pub server: Option<fn(&Launcher, Fixture) -> Connected>,
    /// The interface is that of someone on another machine, who may touch nothing on this one.
    pub is_guest: bool,
    /// Their place in the club, if they have come to one.
    pub visitor: Option<Arc<Visitor>>,
}

pub type Connected = Result<Box<dyn Connection>, Refusal>;

impl Launcher {
    pub fn for_person(home: Home) -> Launcher {
        Launcher {
            home,
            autosaves: true,
            trusts_players: false,
            holds_computers: false,
            equipment: None,
            server: None,
            is_guest: false,
            visitor: None,
        }
    }

    pub fn for_guest(visitor: Option<Arc<Visitor>>) -> Launcher {
        Launcher {
            autosaves: false,
            is_guest: true,
            visitor,
            ..Launcher::for_person(Home::default())
        }
    }

    /// For studying a game.
    pub fn equipment(&self) -> Arc<Equipment> {
        let alone =
            || Equipment { threads: self.is_guest.then_some(1), ..Equipment::default() }.into();
        self.equipment.clone().unwrap_or_else(alone)
    }

    pub fn host(&self, fixture: Fixture) -> Connected {
        self.server.ok_or(Refusal::new("no game can be hosted from here"))?(self, fixture)
    }

    /// A new game, with a friend invited to the other seat.
    pub fn invite(
        &self,
        kind: &'static GameKind,
        setup: Setup,
        options: &Options,
        side: Option<Side>,
    ) -> Connected {
        self.host(Fixture::new(
            Table::new(kind, setup, options, &occasion())?,
            side,
            None,
            PATIENCE,
        )?)
    }

    /// Goes back to the table that an automatic save is of, if that is a distant one.
    fn return_to(&self, path: &Path, options: &Options) -> Option<Connected> {
        Some(Bookmark::in_file(path, &self.home).transpose()?.and_then(|bookmark| match bookmark {
            _ if options.clock.is_some() || options.players != BySide::default() => {
                refuse!("a game with a distant player keeps its own seats and clock")
            }
            Bookmark::Hosted(terms, minutes) => {
                self.host(Fixture::resumed(terms, minutes, path.to_owned())?)
            }
            Bookmark::Joined(ticket) => super::remote::join(self, ticket, Some(path.to_owned())),
        }))
    }

    /// An invitation whose seat has already been taken from here leads back to that seat.
    pub fn join(&self, invitation: &Address) -> Connected {
        let is_same = |path: &PathBuf| match Bookmark::in_file(path, &self.home) {
            Ok(Some(Bookmark::Joined(it))) if it.invited_by == invitation.code => Some(it),
            _ => None,
        };
        match self.home.saved_games().into_iter().find_map(|path| Some((is_same(&path)?, path))) {
            Some((earlier, path)) => {
                let address = Address { code: earlier.address.code, ..invitation.clone() };
                super::remote::join(self, Ticket { address, ..earlier }, Some(path))
            }
            None => super::remote::join(
                self,
                Ticket {
                    address: invitation.clone(),
                    invited_by: invitation.code.clone(),
                    plies: 0,
                },
                None,
            ),
        }
    }

    pub fn new_game(&self, kind: &'static GameKind, setup: Setup, options: &Options) -> Connected {
        self.seat(Table::new(kind, setup, options, &occasion())?)
    }

    pub fn seat(&self, table: Table) -> Connected {
        Room::new(self, table).map(connect)
    }

    /// A new game by post, whose file is written at once.
    pub fn by_post(
        &self,
        path: &Path,
        refereeing: Refereeing,
        kind: &'static GameKind,
        setup: Setup,
        options: &Options,
    ) -> Connected {
        self.room_by_post(
            &sealed_name(path),
            Table::new(kind, setup, options, &occasion())?,
            refereeing,
        )
        .map(connect)
    }

    pub(super) fn room_by_post(
        &self,
        path: &Path,
        mut table: Table,
        refereeing: Refereeing,
    ) -> Result<Room, Refusal> {
        let vault = Vault::start_by_post(path, &mut table, self.home.clone(), refereeing)?;
        let first = table.turn();
        table.announce(Event::Told(format!(
            "Black chooses a password first, and {first} moves first. To play White, send the file as it is."
        )));
        Room::with_vault(self, vault, table)
    }

    /// Carries on from an automatic save, and takes its place.
    pub fn resume(&self, path: &Path, options: &Options) -> Connected {
        self.return_to(path, options).unwrap_or_else(|| self.resumed(path, options).map(connect))
    }

    /// Resumes the game that was played last, of those that can be read.
    pub fn continue_last(&self, options: &Options) -> Connected {
        let saves = SavedGame::all(&self.home);
        let index = saves.iter().position(|save| save.snapshot().is_ok()).unwrap_or(0);
        let Some(save) = saves.get(index) else {
            let by_post = "; a game by post goes on with: boardroom open FILE.ksg";
            let tip =
                if self.home.post_folder().is_ok_and(|it| it.is_dir()) { by_post } else { "" };
            refuse!("there is no game to continue in {}{tip}", self.home.games_folder()?.display())
        };
        if let Some(connected) = self.return_to(&save.path, options) {
            return connected;
        }
        let mut room = self.resumed(&save.path, options)?;
        for fault in saves[..index].iter().filter_map(|later| later.snapshot().err()) {
            room.tell_host(Event::Warning(format!("{fault}; this is an earlier game")));
        }
        Ok(connect(room))
    }

    /// A game of a file, which is never written to unless `save` names it. Without a number it is the first
    /// that can be read, and the others are listed.
    pub fn open(&self, catalogue: &Arc<Catalogue>, number: Option<usize>) -> Connected {
        let mut room = Room::on(self, catalogue, number)?;
        room.introduce_file(number.is_none());
        Ok(connect(room))
    }

    fn resumed(&self, path: &Path, options: &Options) -> Result<Room, Refusal> {
        let (vault, table) = open_first(&GameFile::new(path), &self.home, options)?;
        let mut room = Room::with_vault(self, vault, table)?;
        room.note_as_own(path);
        room.autosave.iter_mut().for_each(|autosave| autosave.continue_from(path.to_owned()));
        Ok(room)
    }
}

fn connect(room: Room) -> Box<dyn Connection> {
    Box::new(Local::join(&Arc::new(Mutex::new(room)), Guest::new(Actor::Keyboard)))
}

/// The first game of a file, as far as it opens without a password.
pub(super) fn open_first(
    file: &GameFile,
    home: &Home,
    options: &Options,
) -> Result<(Vault, Table), Refusal> {
    let opened = match file.sealed_text()? {
        Some(_) if options.clock.is_some() => {
            Err(Refusal::new("a sealed game keeps its own clock"))
        }
        Some(text) => Vault::open(text, file.path(), home.clone(), options),
        None => Table::from_game(file.game(1, Purpose::Check)?.game, options, &occasion())
            .map(|table| (Vault::new(&table, home.clone()), table)),
    };
    opened.map_err(|it| file.refusal(it))
}

/// The file itself or, if it is a sealed game that is over, that game in the clear. Any audit tells
/// its `progress`: how many letters are done, of how many.
pub fn unsealed(
    file: GameFile,
    home: &Home,
    mut progress: impl FnMut(usize, usize),
) -> Result<GameFile, Refusal> {
    if !file.is_sealed() {
        return Ok(file);
    }
    let (mut vault, mut table) = open_first(&file, home, &Options::default())?;
    if let Some(audit) = vault.audit() {
        let honest = audit.run(|done| {
            progress(done, audit.letters());
            true
        });
        honest
            .and_then(|it| it.map_or(Ok(()), |it| vault.conclude(it, &mut table)))
            .map_err(|it| file.refusal(it))?;
    }
    if table.is_secret() || vault.gate(&table).is_some() {
        return Err(file.refusal("it is a sealed game that is not over"));
    }
    file.holding(&table.to_pgn())
}
