//! Someone else's game, and how it becomes the player's own once they play on in it.

use super::{Options, Seat, Table};
use crate::record::pgn::{self, Numbering};
use crate::record::save_format::termination;
use crate::record::{Record, Tags};
use crate::rules::{BySide, Side};
use crate::seal;

/// Older ones are forgotten, so that a save's tag stays short.
const MAX_ORIGINS: usize = 8;

#[derive(Clone)]
pub struct Import {
    /// The record has a result, so whatever is played here is another game.
    pub is_finished: bool,
    /// As the record has them.
    pub names: BySide<Option<String>>,
    /// Who was asked for. The other seats go by whose turn it is where the game is taken up.
    pub options: Options,
    pub today: String,
}

/// A game as a file has it, by which it can be found there again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{number}:{digest:032x}")]
pub struct Origin {
    /// Its place in the file, from 1.
    pub number: usize,
    pub digest: u128,
}

impl Origin {
    /// Of a record as it was read, before anything was mended.
    pub fn of(number: usize, record: &Record) -> Origin {
        let digest = seal::digest(pgn::write(record, Numbering::default()).as_bytes());
        Origin { number, digest: digest.first_chunk().map_or(0, |&half| u128::from_le_bytes(half)) }
    }

    pub(super) fn read(text: &str) -> Option<Origin> {
        let (number, digest) = text.split_once(':')?;
        Some(Origin {
            number: number.parse().ok()?,
            digest: u128::from_str_radix(digest, 16).ok()?,
        })
    }
}

impl Table {
    pub fn is_imported(&self) -> bool {
        self.import.is_some()
    }

    /// Whether it is someone else's, and nothing in it has been changed or saved.
    pub fn is_as_opened(&self) -> bool {
        let has_names = |import: &Import| {
            Side::BOTH.iter().all(|&side| import.names[side] == self.seat(side).name)
        };
        self.import.as_ref().is_some_and(has_names) && !self.has_edits() && !self.is_saved
    }

    /// The games that a save may take the place of, since all that differs was changed on purpose.
    pub fn origins(&self) -> &[Origin] {
        &self.origins
    }

    /// The game is now at `origin`, in place of whichever version it has `replaced`.
    pub fn add_origin(&mut self, origin: Origin, replaced: Option<Origin>) {
        self.origins
            .retain(|&it| it != origin && Some(it.digest) != replaced.map(|old| old.digest));
        self.origins.insert(0, origin);
        self.origins.truncate(MAX_ORIGINS);
        self.is_saved = true;
    }

    /// The reader of someone else's game has the side to move, wherever they take it up.
    pub(super) fn seat_reader(&mut self) {
        let Some(options) = self.import.as_ref().map(|it| it.options.clone()) else { return };
        let turn = self.turn();
        self.config.seats[turn].computer = false;
        self.config.seat_by_default(turn, &options);
        self.config.apply(&Options { players: options.players, ..Options::default() });
    }

    /// The seats without the names of someone else's players.
    pub(super) fn own_seats(&self) -> BySide<Seat> {
        let mut seats = self.config.seats.clone();
        for (import, side) in self.import.iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            seats[side].name.take_if(|name| import.names[side].as_ref() == Some(name));
        }
        seats
    }

    /// For when something is about to be played. An adjourned game goes on under its own names; any
    /// other is a new game, which only says where it came from.
    pub(super) fn take_over(&mut self) {
        // Finding the end takes as long as the game is.
        let is_new = (self.import.is_some() || !self.origins.is_empty())
            && (!self.cursor.is_at_end() || self.import.as_ref().is_some_and(|it| it.is_finished));
        if is_new {
            self.origins.clear();
            self.editor.has_edited &= self.import.is_none();
        }
        self.cursor.tree.tags_mut().take("Termination");
        let seats = self.import.is_some().then(|| self.own_seats());
        let Some((import, seats)) = self.import.take().zip(seats) else { return };
        if !is_new {
            return self.drop_derived_tags();
        }
        let first = self.rulebook().first_mover;
        let names = [first, !first].map(|side| import.names[side].as_deref());
        let players = (names != [None; 2]).then(|| names.map(|it| it.unwrap_or("?")).join(" - "));
        let details = ["Event", "Site", "Date"].map(|name| self.tree().tags().known(name));
        let source =
            Vec::from_iter([players.as_deref()].into_iter().chain(details).flatten()).join(", ");
        (self.config.seats, *self.cursor.tree.tags_mut()) = (seats, Tags::default());
        self.set_tag("Date", import.today);
        if !source.is_empty() {
            self.set_tag("Source", source);
        }
    }

    /// For a game of its own, the table writes these afresh at each save.
    pub(super) fn drop_derived_tags(&mut self) {
        let options = self.rulebook().options.iter().filter_map(|option| option.tag);
        let ending = self.outcome().map(|outcome| termination(outcome.reason));
        let tags = self.cursor.tree.tags_mut();
        for name in ["White", "Black", "Result", "Variant", "SetUp", "FEN", "PlyCount"]
            .into_iter()
            .chain(options)
        {
            tags.take(name);
        }
        if ending.is_some() && tags.get("Termination") == ending {
            tags.take("Termination");
        }
    }
}
