//! What a person has learnt, in one SQLite file that any number of running copies share.

mod cards;
mod games;
mod ratings;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::types::ValueRef;
use rusqlite::{
    Connection, ErrorCode, OpenFlags, OptionalExtension, Transaction, TransactionBehavior,
};

pub use self::cards::{Card, Deck, Workload};
pub use self::games::OwnGame;
pub use self::ratings::{Pool, Rating};
use super::Home;
use super::writing::exclusively;
use crate::rules::{Refusal, refuse};
use crate::text::printable;

/// Each takes the file from one version to the next, and none ever changes. Times are Unix seconds.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE profile (only INTEGER PRIMARY KEY CHECK (only = 1), name TEXT NOT NULL);
    CREATE TABLE ratings (
        game TEXT NOT NULL, pool TEXT NOT NULL, subject TEXT NOT NULL, at INTEGER NOT NULL,
        opponent REAL, score REAL NOT NULL, rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL,
        UNIQUE (game, pool, subject));
    CREATE TABLE cards (
        game TEXT NOT NULL, deck TEXT NOT NULL, id TEXT NOT NULL, content TEXT NOT NULL, weight REAL NOT NULL,
        due INTEGER NOT NULL, answered INTEGER, stability REAL NOT NULL DEFAULT 0, difficulty REAL NOT NULL DEFAULT 0,
        answers INTEGER NOT NULL DEFAULT 0, lapses INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, deck, id));
    CREATE TABLE games (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, side TEXT NOT NULL, at INTEGER NOT NULL, pgn TEXT NOT NULL,
        accuracy REAL, review TEXT);"];

const TABLES: [&str; 4] = ["profile", "ratings", "cards", "games"];
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Journal {
    path: PathBuf,
    database: Mutex<Connection>,
    /// Says where a damaged file has been put.
    pub warning: Option<String>,
    /// Stands for the present, if it is set.
    now: Option<i64>,
}

impl Journal {
    pub fn open(home: &Home) -> Result<Journal, Refusal> {
        Ok(Journal { now: made_up_time()?, ..Journal::at(&home.journal_file()?, &MIGRATIONS)? })
    }

    /// For a glance that is not worth making a file for, or an error. A damaged file is left for [`Journal::open`] to tell of.
    pub fn peek(home: &Home) -> Option<Journal> {
        let path = home.journal_file().ok().filter(|it| it.is_file())?;
        let database = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY).ok()?;
        Some(Journal {
            path,
            database: Mutex::new(database),
            warning: None,
            now: made_up_time().ok()?,
        })
    }

    fn at(path: &Path, migrations: &[&str]) -> Result<Journal, Refusal> {
        // If it cannot be made, opening the file says why.
        let _ = path.parent().map(std::fs::create_dir_all);
        let opened = || {
            if let Some(database) = connect(path, migrations)? {
                return Ok((database, None));
            }
            let aside = set_aside(path).map_err(Refusal::from_io)?;
            let database =
                connect(path, migrations)?.ok_or(Refusal::new("a new one is damaged too"))?;
            let aside = printable(&aside.to_string_lossy()).into_owned();
            Ok((
                database,
                Some(format!(
                    "your progress file was damaged, and is kept as {aside}; a new one is begun"
                )),
            ))
        };
        let (database, warning) =
            exclusively(path, opened).map_err(|fault: Refusal| fault.within(path.display()))?;
        Ok(Journal { path: path.to_owned(), database: Mutex::new(database), warning, now: None })
    }

    pub fn now(&self) -> i64 {
        self.now.unwrap_or_else(|| jiff::Timestamp::now().as_second())
    }

    /// The last second of the local day.
    pub fn end_of_today(&self) -> i64 {
        noon_of(&day_of(self.now())).map_or(self.now(), |noon| noon + 12 * 3600 - 1)
    }

    pub fn name(&self) -> Result<Option<String>, Refusal> {
        self.read(|it| it.query_one("SELECT name FROM profile", [], |row| row.get(0)).optional())
    }

    pub fn set_name(&self, name: &str) -> Result<(), Refusal> {
        self.write(|it| {
            it.execute("REPLACE INTO profile VALUES (1, ?)", [printable(name.trim())]).map(drop)
        })
    }

    /// Every row as a line of JSON, after one with the version.
    pub fn export(&self) -> Result<String, Refusal> {
        self.read(|database| {
            let mut text =
                format!("{}\n", serde_json::json!({"boardroom_progress": MIGRATIONS.len()}));
            for table in TABLES {
                let mut query =
                    database.prepare(&format!("SELECT '{table}' AS 'table', * FROM {table}"))?;
                let names = Vec::from_iter(query.column_names().map(str::to_owned));
                let object = |row: &rusqlite::Row| {
                    let field = |(at, name): (usize, &String)| {
                        Ok((name.clone(), json_of(row.get_ref(at)?)))
                    };
                    names
                        .iter()
                        .enumerate()
                        .map(field)
                        .collect::<rusqlite::Result<serde_json::Map<_, _>>>()
                };
                for object in query.query_map([], object)? {
                    text += &format!("{}\n", serde_json::Value::from(object?));
                }
            }
            Ok(text)
        })
    }

    fn read<T>(
        &self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, Refusal> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// No other copy writes in between, and all of it is on disk before this returns.
    fn write<T>(
        &self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, Refusal> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(
        &self,
        behaviour: TransactionBehavior,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, Refusal> {
        let mut database = self.database.lock().unwrap_or_else(PoisonError::into_inner);
        let done = database.transaction_with_behavior(behaviour).and_then(|transaction| {
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        });
        done.map_err(|error| Refusal::new(error).within(self.path.display()))
    }
}

fn made_up_time() -> Result<Option<i64>, Refusal> {
    let day = std::env::var("BOARDROOM_TODAY").ok().filter(|it| !it.is_empty());
    day.map(|it| {
        noon_of(&it).ok_or(Refusal::new("BOARDROOM_TODAY should be a date like 2030-01-31"))
    })
    .transpose()
}

/// Nothing if the file is damaged.
fn connect(path: &Path, migrations: &[&str]) -> Result<Option<Connection>, Refusal> {
    let version = |it: &Connection| {
        it.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))
            .map(|it| it as usize)
    };
    let opened = Connection::open(path).and_then(|mut database| {
        database.busy_timeout(PATIENCE)?;
        if database.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
            return Ok(None);
        }
        if version(&database)? < migrations.len() {
            let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            migrations
                .iter()
                .skip(version(&transaction)?)
                .try_for_each(|it| transaction.execute_batch(it))?;
            transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
            transaction.commit()?;
        }
        Ok(Some((version(&database)?, database)))
    });
    match opened {
        Ok(Some((version, _))) if version > migrations.len() => {
            refuse!("it was made by a later Boardroom")
        }
        Ok(found) => Ok(found.map(|it| it.1)),
        Err(error) => match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Ok(None),
            _ => Err(Refusal::new(error)),
        },
    }
}

fn set_aside(path: &Path) -> std::io::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let aside = path.with_extension(format!("damaged-{number}.sqlite"));
        match File::create_new(&aside) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
            claimed => {
                return claimed
                    .map(drop)
                    .and_then(|()| std::fs::rename(path, &aside))
                    .map(|()| aside);
            }
        }
    }
}

fn json_of(value: ValueRef) -> serde_json::Value {
    match value {
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
        ValueRef::Null | ValueRef::Blob(_) => serde_json::Value::Null,
    }
}

/// The local date, like `2030-01-31`.
pub fn day_of(time: i64) -> String {
    let moment = jiff::Timestamp::from_second(time).unwrap_or_default();
    moment.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d").to_string()
}

pub fn noon_of(day: &str) -> Option<i64> {
    let date = day.parse::<jiff::civil::Date>().ok()?;
    Some(
        date.at(12, 0, 0, 0)
            .to_zoned_datetime(jiff::tz::TimeZone::system())
            .ok()?
            .timestamp()
            .as_second(),
    )
}
