//! A club: many tables on one machine, with a lobby in which games are sought and accepted.
//!
//! The hall is never locked while a room is, since a room may be waiting for the disk.

mod hall;
mod listing;
mod visitor;

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use self::hall::{ClubTable, Hall};
pub use self::listing::{Listing, SeekRow, TableRow};
pub use self::visitor::Visitor;
use super::meeting::{Journal, Meeting, Minutes, SharedRoom};
use super::room::Room;
use super::searches::Searches;
use super::{Identity, locked, new_code, new_private_code};
use crate::rules::{BySide, Refusal, Side};
use crate::seal::Cipher;
use crate::store::Home;
use crate::store::club_file::{ClubFile, Entry};
use crate::table::{Distance, Table};

/// How long a table stands with neither player at it: once its game is over, and before.
const FINISHED_STANDS: Duration = Duration::from_mins(10);
const UNFINISHED_STANDS: Duration = Duration::from_hours(7 * 24);

/// 60 bits, against guesses that are limited to ten a minute.
const CHECK_LETTERS: usize = 12;

/// Who has each seat, with their nickname, unless the computer does.
type Players = BySide<Option<(Identity, String)>>;

pub struct Club {
    pub code: String,
    hall: Mutex<Hall>,
    archive: Archive,
    patience: Duration,
    max_tables: usize,
    /// It is also the limit on games against the computer.
    searches: Searches,
}

#[derive(Clone)]
struct Archive {
    file: ClubFile,
    cipher: Cipher,
    last_number: Arc<AtomicUsize>,
}

impl Club {
    /// With the reason for each game that could not be set up again. Those stay in the file.
    pub fn open(
        home: &Home,
        patience: Duration,
        max_tables: usize,
        max_computers: usize,
    ) -> Result<(Arc<Club>, Vec<Refusal>), Refusal> {
        let cipher = Cipher::new(home.secret_to_seal_with()?);
        let (file, contents) = ClubFile::open(&home.club_file()?, &new_code())?;
        let archive = Archive { file, cipher, last_number: Arc::new(contents.last_number.into()) };
        let club = Club {
            code: contents.code,
            hall: Mutex::default(),
            archive,
            patience,
            max_tables,
            searches: Searches::new(max_computers),
        };
        club.hall().names =
            contents.players.into_iter().map(|(key, name)| (Identity(key), name)).collect();
        let resume = |(number, sealed): &(usize, String)| {
            club.resume(*number, sealed).map_err(|it| it.within(format!("game {number}"))).err()
        };
        let faults = contents.open_games.iter().filter_map(resume).collect();
        Ok((Arc::new(club), faults))
    }

    fn resume(&self, number: usize, sealed: &str) -> Result<(), Refusal> {
        let minutes: Minutes = self.archive.cipher.open(sealed)?;
        let room = self.room(
            minutes.table()?,
            Meeting::resumed(&minutes, self.archive.page(number, Vec::new())),
        )?;
        let mut hall = self.hall();
        for tenant in Side::BOTH.into_iter().filter_map(|side| minutes.tenants[side]) {
            // Their unfinished game comes before any that is over.
            let has_game = hall
                .seats
                .get(&tenant)
                .and_then(|it| hall.tables.get(it))
                .is_some_and(|it| !it.row.is_over);
            if !has_game {
                hall.seats.insert(tenant, number);
            }
        }
        hall.tables.insert(number, ClubTable::of(number, room, false));
        Ok(())
    }

    fn hall(&self) -> MutexGuard<'_, Hall> {
        locked(&self.hall)
    }

    fn room(&self, table: Table, meeting: Meeting) -> Result<Room, Refusal> {
        let distance = Distance {
            keyboard: None,
            lends_engine: false,
            patience: self.patience,
            is_mirror: false,
        };
        Room::for_meeting(table, distance, meeting.in_club(self.searches.clone()))
    }

    /// Sets a table for seats that have been booked under this number, and calls its players.
    fn set_table(&self, number: usize, mut table: Table, players: Players) -> Result<(), Refusal> {
        let (mut entries, tenants) =
            (Vec::new(), BySide::from_fn(|side| Some(players[side].as_ref()?.0)));
        for side in Side::BOTH {
            if let Some((Identity(identity), name)) = players[side].clone() {
                table.rename(side, &name);
                entries.push(Entry::Player { identity, name });
            }
        }
        let uses_computer = entries.len() < 2;
        let room = self.room(table, Meeting::new(tenants, self.archive.page(number, entries)));
        let room = room.and_then(|mut room| room.keep_minutes().map(|()| room));
        let mut hall = self.hall();
        let Ok(room) = room else {
            hall.seats.retain(|_, booked| *booked != number);
            return Err(Refusal::new("the server cannot save a new game"));
        };
        hall.tables.insert(number, ClubTable::of(number, room, uses_computer));
        hall.names.extend([players.white, players.black].into_iter().flatten());
        hall.note_change();
        let is_called = |identity| Side::BOTH.iter().any(|&side| tenants[side] == Some(identity));
        hall.visitors.values().filter(|it| is_called(it.identity)).for_each(|it| it.line.ring());
        Ok(())
    }

    /// For someone with no key to come back by. It ends in a digest that takes the club's code to make.
    pub fn new_private_code(&self) -> String {
        let code = new_private_code();
        format!("{code}{}", self.check_letters(&code))
    }

    pub fn has_issued(&self, code: &str) -> bool {
        let parts = code.split_at_checked(code.len().saturating_sub(CHECK_LETTERS));
        parts.is_some_and(|(body, _)| {
            Identity::of_code(code)
                == Identity::of_code(&format!("{body}{}", self.check_letters(body)))
        })
    }

    fn check_letters(&self, code: &str) -> String {
        Identity::of_code(&format!("{} {code}", self.code)).letters(CHECK_LETTERS)
    }

    /// To be called about once a second. It lets flags fall at tables where nobody is waiting, clears those that
    /// are deserted, and tells the lobby what has changed, so that a flood of seeks costs it one frame.
    pub fn sweep(&self) {
        let rooms = Vec::from_iter(
            self.hall().tables.iter().map(|(&number, it)| (number, Arc::clone(&it.room))),
        );
        let (mut deserted, mut computers_left) = (Vec::new(), self.searches.limit);
        for (number, room) in &rooms {
            deserted.extend(
                self.inspect(*number, room, &mut computers_left)
                    .map(|worth| (worth, *number, room)),
            );
        }
        let is_full = rooms.len() >= self.max_tables;
        if let Some((_, number, room)) =
            deserted.into_iter().min_by_key(|it| it.0).filter(|_| is_full)
        {
            self.clear(number, room);
        }
        let mut hall = self.hall();
        if std::mem::take(&mut hall.has_news) {
            hall.visitors.values().filter(|it| it.is_in_lobby).for_each(|it| it.line.ring());
        }
    }

    /// If the table is deserted and may make room in a full club, says what would be lost: nothing once the game is over, and else its moves.
    fn inspect(
        &self,
        number: usize,
        shared: &SharedRoom,
        computers_left: &mut usize,
    ) -> Option<usize> {
        let mut room = locked(shared);
        room.poll();
        room.think();
        let Meeting { deserted_since, tenants, .. } = room.meeting.as_ref()?;
        let (deserted, row) =
            (deserted_since.map(|since| since.elapsed()), TableRow::of(number, &room.table));
        let is_left = *tenants == BySide::default() && room.guests.is_empty();
        let has_computer = Side::BOTH.into_iter().any(|side| room.table.seat(side).computer);
        let uses_computer = has_computer && deserted.is_none() && !row.is_over;
        match computers_left.checked_sub(1).filter(|_| uses_computer) {
            Some(left) => *computers_left = left,
            None => room.thinker.rest(),
        }
        let worth = if row.is_over { 0 } else { 1 + room.table.plies() };
        drop(room);
        if is_left || deserted > Some(if row.is_over { FINISHED_STANDS } else { UNFINISHED_STANDS })
        {
            self.clear(number, shared);
            return None;
        }
        let mut hall = self.hall();
        let table = hall.tables.get_mut(&number)?;
        table.uses_computer = uses_computer;
        if std::mem::replace(&mut table.row, row) != table.row {
            hall.note_change();
        }
        (deserted? > self.patience || worth == 0).then_some(worth)
    }

    fn clear(&self, number: usize, room: &SharedRoom) {
        let mut hall = self.hall();
        hall.tables.remove(&number);
        hall.seats.retain(|_, seat| *seat != number);
        hall.note_change();
        drop(hall);
        locked(room).close_meeting();
    }
}

impl ClubTable {
    fn of(number: usize, room: Room, uses_computer: bool) -> ClubTable {
        ClubTable {
            row: TableRow::of(number, &room.table),
            room: Arc::new(Mutex::new(room)),
            uses_computer,
        }
    }
}

impl Archive {
    fn next_number(&self) -> usize {
        self.last_number.fetch_add(1, SeqCst) + 1
    }

    fn page(&self, number: usize, due: Vec<Entry>) -> Page {
        Page { archive: self.clone(), number, due }
    }
}

/// One table's place in the club's file.
struct Page {
    archive: Archive,
    number: usize,
    /// To be written with the game.
    due: Vec<Entry>,
}

impl Journal for Page {
    fn keep(&mut self, table: &Table, minutes: Minutes) -> Result<(), Refusal> {
        let pgn = if table.is_secret() { table.to_blank_pgn() } else { table.export() };
        let game =
            Entry::Game { number: self.number, pgn, minutes: self.archive.cipher.seal(&minutes)? };
        self.archive.file.write(self.due.iter().cloned().chain([game]).collect())?;
        self.due.clear();
        Ok(())
    }

    fn turn_page(&mut self) {
        self.due.push(Entry::Closed(self.number));
        self.number = self.archive.next_number();
    }

    fn close(&mut self) {
        // If this fails, the table is set once more at the next start, and cleared again.
        let _ = self.archive.file.write(vec![Entry::Closed(self.number)]);
    }
}
