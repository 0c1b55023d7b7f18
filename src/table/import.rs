//! Someone else's game, and how it becomes the player's own once they play on in it.

use super::{Seat, Table};
use crate::record::Tags;
use crate::rules::{BySide, Side};

pub struct Import {
    /// The record has a result or more moves, so whatever is played here is another game.
    pub is_finished: bool,
    /// As the record has them.
    names: BySide<Option<String>>,
    today: String,
}

impl Table {
    pub fn is_imported(&self) -> bool {
        self.import.is_some()
    }

    /// Each move of someone else's open game is a step, so a save need not mark any.
    pub(super) fn steps_by_move(&self) -> bool {
        self.is_imported() && !self.rulebook().is_blind
    }

    pub(super) fn mark_imported(&mut self, is_finished: bool, today: &str) {
        let names = BySide::from_fn(|side| self.seat(side).name.clone());
        self.import = Some(Import { is_finished, names, today: today.to_owned() });
    }

    /// The seats without the names of someone else's players.
    pub(super) fn own_seats(&self) -> BySide<Seat> {
        let mut seats = self.arrangement.seats.clone();
        for (import, side) in self.import.iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            seats[side].name.take_if(|name| import.names[side].as_ref() == Some(name));
        }
        seats
    }

    /// For when something is about to be played. An adjourned game goes on under its own names; any
    /// other is a new game, which only says where it came from.
    pub(super) fn take_over(&mut self) {
        let seats = self.import.is_some().then(|| self.own_seats());
        let Some((import, seats)) = self.import.take().zip(seats) else { return };
        if !import.is_finished && self.moment().length == self.line.entries.len() {
            return;
        }
        let first = self.rulebook().first_mover;
        let names = [first, !first].map(|side| import.names[side].as_deref());
        let players = (names != [None; 2]).then(|| names.map(|it| it.unwrap_or("?")).join(" - "));
        let details = ["Event", "Site", "Date"].map(|name| self.tags.known(name));
        let source =
            Vec::from_iter([players.as_deref()].into_iter().chain(details).flatten()).join(", ");
        (self.arrangement.seats, self.tags) = (seats, Tags::default());
        self.tags.set("Date", import.today);
        if !source.is_empty() {
            self.tags.set("Source", source);
        }
    }
}
