//! Going through a game without changing it.

use super::{Event, Origin, Table};
use crate::rules::{Refusal, refuse};
use crate::tree::{Navigation, NodeId};

/// Whether the game is a file's, which can be gone through also while it is not being edited.
#[derive(Clone)]
pub enum Browsing {
    Closed,
    InRecord,
    /// It has been played on from. This is the table as it was before.
    Left(Box<Table>),
}

impl Table {
    /// Marks the game as one of a file that is open.
    pub fn open_as_record(&mut self, origin: Option<Origin>) {
        self.browsing = Browsing::InRecord;
        self.origins = Vec::from_iter(origin);
    }

    /// Once a record has been played on from: its own table, at the last place that the two games
    /// have in common, and whether this one goes further.
    pub fn record_left(&self) -> Option<(Table, bool)> {
        let Browsing::Left(record) = &self.browsing else { return None };
        let mut record = Table::clone(record);
        let has_strayed = record.cursor.follow(&self.cursor);
        (record.now, record.events) = (std::time::Duration::ZERO, Vec::new());
        Some((record, has_strayed))
    }

    /// The node that the game stands at.
    pub fn place(&self) -> NodeId {
        self.cursor.at
    }

    pub(super) fn leave_record(&mut self) {
        if let Browsing::InRecord = self.browsing {
            self.browsing = Browsing::Left(Box::new(self.clone()));
        }
    }

    /// What has been played since the record was left is the record from now on.
    pub(super) fn adopt_as_record(&mut self) {
        if let Browsing::Left(_) = self.browsing {
            self.browsing = Browsing::InRecord;
        }
    }

    pub(super) fn navigate(&mut self, way: Navigation) -> Result<(), Refusal> {
        if !self.editor.is_on && matches!(self.browsing, Browsing::Closed) {
            refuse!("no file is open: type load FILE, or edit on to go through the game in hand");
        }
        self.cursor.navigate(way)?;
        // A move from here is to be answered, whatever held the computer at the last place.
        self.paused &= self.editor.is_on;
        self.announce(Event::Stepped(self.cursor.clone().into()));
        self.arrive();
        Ok(())
    }

    /// Takes the game up at the cursor, which has got there by some other way than play.
    pub(super) fn arrive(&mut self) {
        let left = self
            .steps
            .current()
            .copied()
            .zip(Some(self.turn_time.elapsed).filter(|it| !it.is_zero()));
        self.turn_time.parked = left.or(self.turn_time.parked);
        self.retrace_steps();
        self.begin_turn();
        self.turn_time.elapsed = self
            .turn_time
            .parked
            .take_if(|(id, _)| *id == self.cursor.at)
            .map_or(self.turn_time.elapsed, |(_, time)| time);
        self.draw_offer = None;
        self.seat_reader();
        self.hold_computer();
    }

    /// A computer that moved in the middle of a record would change its main line unasked.
    pub(super) fn hold_computer(&mut self) {
        if !self.editor.is_on && self.outcome().is_none() && self.seat(self.turn()).computer {
            self.pause();
        }
    }
}
