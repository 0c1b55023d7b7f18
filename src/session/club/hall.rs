//! Who is at the club, what they seek, and where they sit.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Listing, SeekRow, TableRow};
use crate::command::Seek;
use crate::rules::{Refusal, refuse};
use crate::session::meeting::SharedRoom;
use crate::session::{Identity, Line};
use crate::text::{is_control, quoted, same_name};

const MAX_NICKNAME_CHARS: usize = 24;

#[derive(Default)]
pub struct Hall {
    /// Of everyone who has played.
    pub names: HashMap<Identity, String>,
    pub visitors: HashMap<usize, Attendee>,
    pub seeks: BTreeMap<usize, OpenSeek>,
    pub tables: BTreeMap<usize, ClubTable>,
    /// Each player's table. A seat is booked before its table is there.
    pub seats: HashMap<Identity, usize>,
    pub last_visitor: usize,
    pub last_seek: usize,
    /// Absent once it is out of date.
    listing: Option<Arc<Listing>>,
    /// The lobby has not been told of a change.
    pub has_news: bool,
}

pub struct Attendee {
    pub identity: Identity,
    pub name: String,
    pub line: Line,
    pub is_in_lobby: bool,
}

pub struct OpenSeek {
    pub visitor: usize,
    pub seek: Seek,
}

pub struct ClubTable {
    pub room: SharedRoom,
    pub row: TableRow,
    /// Someone is playing the computer at it just now.
    pub uses_computer: bool,
}

impl Hall {
    pub fn listing(&mut self) -> Arc<Listing> {
        let seek = |(&number, open): (_, &OpenSeek)| {
            SeekRow::of(number, &self.visitors[&open.visitor].name, &open.seek)
        };
        Arc::clone(self.listing.get_or_insert_with(|| {
            let tables = self.tables.values().map(|table| table.row.clone()).collect();
            Arc::new(Listing { seeks: self.seeks.iter().map(seek).collect(), tables })
        }))
    }

    pub fn note_change(&mut self) {
        (self.listing, self.has_news) = (None, true);
    }

    /// Says whether there was one.
    pub fn withdraw_seek(&mut self, identity: Identity) -> bool {
        let count = self.seeks.len();
        self.seeks.retain(|_, open| self.visitors[&open.visitor].identity != identity);
        if count != self.seeks.len() {
            self.note_change();
        }
        count != self.seeks.len()
    }

    /// Nobody can pass for another player, or for the computer.
    pub fn require_free(&self, name: &str, identity: Identity) -> Result<(), Refusal> {
        let is_plain = |c: char| !is_control(c) && (c.is_alphanumeric() || "-_.".contains(c));
        if name.is_empty()
            || name.chars().count() > MAX_NICKNAME_CHARS
            || !name.chars().all(is_plain)
        {
            refuse!(
                "a nickname is one word of up to {MAX_NICKNAME_CHARS} letters, digits, dots and dashes"
            );
        }
        let letters = String::from_iter(name.to_lowercase().chars().filter(|c| c.is_alphabetic()));
        if ["computer", "level", "white", "black", "you"].contains(&letters.as_str()) {
            refuse!("{} cannot be a nickname", quoted(name));
        }
        let present = self.visitors.values().map(|it| (&it.identity, &it.name));
        let mut others =
            self.names.iter().chain(present).filter(|(_, other)| same_name(other, name));
        if others.any(|(owner, _)| *owner != identity) {
            refuse!("{} is someone else's nickname", quoted(name));
        }
        Ok(())
    }

    /// The one that they wish for if it is free, or else the one they had, or else one like it.
    pub fn nickname(&self, wish: Option<&str>, identity: Identity) -> String {
        let is_free = |name: &String| self.require_free(name, identity).is_ok();
        let stem = wish.unwrap_or_default().chars().filter(|c| c.is_alphanumeric());
        let stem =
            Some(String::from_iter(stem.take(MAX_NICKNAME_CHARS - 6))).filter(|it| !it.is_empty());
        let stem = stem.filter(|it| is_free(&format!("{it}-0"))).unwrap_or("guest".to_owned());
        let numbered =
            std::iter::repeat_with(|| format!("{stem}-{}", rand::random_range(100..100_000)));
        let own = wish.map(str::to_owned).into_iter().chain(self.names.get(&identity).cloned());
        own.chain(numbered).find(is_free).unwrap_or(stem)
    }
}
