//! A club's SQLite file: its code, its players' names, and every game.

use std::fs::File;
use std::path::Path;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use rusqlite::{Connection, params};

use crate::rules::{Refusal, refuse};

const FORMAT: i32 = 1;
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS club (only INTEGER PRIMARY KEY CHECK (only = 1), code TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS players (identity BLOB PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS games (
        number INTEGER PRIMARY KEY, is_open INTEGER NOT NULL, pgn TEXT NOT NULL, minutes TEXT NOT NULL
    );
    CREATE INDEX IF NOT EXISTS open_games ON games (is_open) WHERE is_open;";

#[derive(Clone)]
pub enum Entry {
    Player {
        identity: [u8; 32],
        name: String,
    },
    /// `minutes` are sealed, and `pgn` has nothing that is hidden.
    Game {
        number: usize,
        pgn: String,
        minutes: String,
    },
    /// The game's table has been cleared.
    Closed(usize),
}

/// What the file had when it was opened.
pub struct Contents {
    pub code: String,
    pub players: Vec<([u8; 32], String)>,
    /// The number and the minutes of each game that has a table.
    pub open_games: Vec<(usize, String)>,
    pub last_number: usize,
}

type Batch = (Vec<Entry>, Sender<Result<(), Refusal>>);

#[derive(Clone)]
pub struct ClubFile(Sender<Batch>);

impl ClubFile {
    /// `code` is for a file that is new.
    pub fn open(path: &Path, code: &str) -> Result<(ClubFile, Contents), Refusal> {
        let opened = claim(path).and_then(|claim| {
            let database = Connection::open(path).map_err(Refusal::new)?;
            let version =
                database.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0));
            if version.map_err(Refusal::new)? > FORMAT {
                refuse!("it was made by a later Boardroom");
            }
            let contents = read(&database, code).map_err(Refusal::new)?;
            let (batches, queue) = unbounded();
            let write = move || write_all(database, &queue, claim);
            std::thread::Builder::new()
                .name("club file".to_owned())
                .spawn(write)
                .map_err(Refusal::from_io)?;
            Ok((ClubFile(batches), contents))
        });
        opened.map_err(|fault| fault.within(path.display()))
    }

    /// Returns once all of them are on disk, or none is.
    pub fn write(&self, entries: Vec<Entry>) -> Result<(), Refusal> {
        let (sender, receipt) = bounded(1);
        let _ = self.0.send((entries, sender));
        receipt.recv().map_err(|_| Refusal::new("the club's file has been closed"))?
    }
}

/// Two servers on one file would each take the other's games for their own.
fn claim(path: &Path) -> Result<File, Refusal> {
    let lock = File::create(path.with_extension("lock")).map_err(Refusal::from_io)?;
    if lock.try_lock().is_err() {
        refuse!("another server is using it; give each its own BOARDROOM_HOME");
    }
    // It has the club's code. SQLite gives its other files the same permissions.
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map_err(Refusal::from_io)?;
    Ok(lock)
}

fn read(database: &Connection, code: &str) -> rusqlite::Result<Contents> {
    database.pragma_update(None, "journal_mode", "WAL")?;
    database.pragma_update(None, "synchronous", "FULL")?;
    database.execute_batch(SCHEMA)?;
    database.pragma_update(None, "user_version", FORMAT)?;
    database.execute("INSERT OR IGNORE INTO club VALUES (1, ?)", [code])?;
    let mut players = database.prepare("SELECT identity, name FROM players")?;
    let mut games = database.prepare("SELECT number, minutes FROM games WHERE is_open")?;
    let number = |row: &rusqlite::Row| row.get::<_, i64>(0).map(|it| it as usize);
    Ok(Contents {
        code: database.query_one("SELECT code FROM club", [], |row| row.get(0))?,
        players: players.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?,
        open_games: games
            .query_map([], |row| Ok((number(row)?, row.get(1)?)))?
            .collect::<Result<_, _>>()?,
        last_number: database.query_one(
            "SELECT coalesce(max(number), 0) FROM games",
            [],
            number,
        )?,
    })
}

/// All that is waiting shares one commit, so a busy club needs no more trips to the disk than a quiet one.
fn write_all(mut database: Connection, queue: &Receiver<Batch>, _claim: File) {
    for first in queue {
        let batches = Vec::from_iter([first].into_iter().chain(queue.try_iter()));
        let result =
            commit(&mut database, batches.iter().flat_map(|it| &it.0)).map_err(Refusal::new);
        batches.into_iter().for_each(|(_, receipt)| drop(receipt.send(result.clone())));
    }
}

fn commit<'e>(
    database: &mut Connection,
    entries: impl Iterator<Item = &'e Entry>,
) -> rusqlite::Result<()> {
    let transaction = database.transaction()?;
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
        transaction.prepare_cached(sql)?.execute(values)
    };
    for entry in entries {
        match entry {
            Entry::Player { identity, name } => {
                run("REPLACE INTO players VALUES (?, ?)", params![identity, name])
            }
            Entry::Game { number, pgn, minutes } => {
                run("REPLACE INTO games VALUES (?, 1, ?, ?)", params![*number as i64, pgn, minutes])
            }
            Entry::Closed(number) => {
                run("UPDATE games SET is_open = 0 WHERE number = ?", params![*number as i64])
            }
        }?;
    }
    transaction.commit()
}
