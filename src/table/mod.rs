//! One game in progress, as a pure state machine: commands and the time go in, events come out.
//!
//! The table touches no file, thread or wall clock. When the computer has to think it offers a
//! [`Job`], and whoever runs the table brings back the answer. An answer to a job that is no longer
//! on offer is dropped. Flags are checked before each command and each answer.

mod actions;
mod arrangement;
mod blind;
mod browsing;
mod clock;
mod command;
mod course;
mod deeds;
mod event;
mod format;
mod guesses;
mod import;
mod jobs;
mod line;
mod loading;
mod outside;
mod overwriting;
mod password;
mod queries;
mod replay;
mod retracing;
mod saving;
mod seat;
mod sheet;
mod status;
mod steps;
#[cfg(test)]
mod tests;
mod time_text;
mod usage;

use std::sync::Arc;
use std::time::Duration;

pub use arrangement::{Occasion, Options};
pub use browsing::{Browse, Leap};
pub use clock::TimeControl;
pub use command::{Command, Query, Request};
pub use course::{Course, Step, Study};
pub use deeds::{Author, Deed};
pub use event::Event;
pub use format::{
    amendments_in, disarm_amendments, is_own_format, is_own_tag, overrules, read_result,
    recorded_reason, repetition_of, result_text, setup_from_tags, standardise_own_tags,
};
pub use jobs::{Answer, Job, JobId};
pub use outside::{OutsideEngine, Protocol};
pub use password::{masked, split_off_password};
pub use retracing::Retrace;
pub use seat::{Player, Seat};
pub use sheet::SheetEntry;
pub use status::{PlayerStatus, Status};
pub use time_text::{clock_face, read_duration};
pub use usage::{AMENDMENTS, every_command, usages};

use self::arrangement::Arrangement;
use self::blind::Privacy;
use self::clock::Stopwatch;
use self::import::Import;
use self::jobs::Purpose;
use self::line::{Line, Moment};
use crate::history::History;
use crate::record::Tags;
use crate::rules::{BySide, Outcome, Refusal, Rulebook, Setup, Side, View, hash_words};
use crate::text::printable;

pub struct Table {
    arrangement: Arrangement,
    /// The tags that the table does not write itself, such as the date.
    tags: Tags,
    /// Present while the game is still someone else's.
    import: Option<Import>,
    /// Everything that has happened, followed by what can be redone.
    line: Line,
    /// The moments of the line at which a step ends. It has always begun.
    history: History<Moment>,
    /// The time of the latest call, on the caller's clock.
    now: Duration,
    turn_time: Stopwatch,
    paused: bool,
    draw_offer: Option<Side>,
    privacy: Privacy,
    /// What the computer has been asked for, other than playing on.
    errand: Option<Purpose>,
    job: Option<Arc<Job>>,
    jobs_made: u64,
    events: Vec<Event>,
}

impl Table {
    pub fn new(
        rulebook: &'static Rulebook,
        setup: Setup,
        options: &Options,
        occasion: &Occasion,
    ) -> Result<Table, Refusal> {
        let first = rulebook.start(&setup)?.turn();
        let mended = (rulebook.mend)(&setup);
        let mut arrangement = Arrangement::new(rulebook, setup, occasion);
        arrangement.seat_by_default(first, options);
        arrangement.apply(options);
        let mut table = Table::opened(arrangement, &occasion.date)?;
        table.events.splice(..0, mended.map(Event::Warning));
        Ok(table)
    }

    /// The table for another game with the same setup, players and clock.
    pub fn next_game(&self, date: &str) -> Result<Table, Refusal> {
        Table::opened(self.next_arrangement(), date)
    }

    /// As [`Table::next_game`], with the players on the other sides.
    pub fn rematch(&self, date: &str) -> Result<Table, Refusal> {
        let next = self.next_arrangement();
        let seats = BySide::from_fn(|side| next.seats[!side].clone());
        let times = BySide::from_fn(|side| next.times[!side]);
        Table::opened(Arrangement { seats, times, ..next }, date)
    }

    fn next_arrangement(&self) -> Arrangement {
        let seed = hash_words([self.arrangement.seed]);
        Arrangement { seed, seats: self.own_seats(), ..self.arrangement.clone() }
    }

    fn opened(arrangement: Arrangement, date: &str) -> Result<Table, Refusal> {
        let mut table = Table::seated(arrangement)?;
        let times = table.arrangement.times;
        table.revise(|start| {
            start.clocks = BySide::from_fn(|it| times[it].unwrap_or(start.clocks[it]));
        });
        table.tags.set("Date", date);
        table.settle_owners();
        table.tell_last_call();
        table.pass_if_forced();
        table.carry_on();
        Ok(table)
    }

    /// A table at the start of its game, with nothing yet set going.
    fn seated(arrangement: Arrangement) -> Result<Table, Refusal> {
        let setup = Setup { seed: arrangement.seed, ..arrangement.setup.clone() };
        let start = Moment::first(arrangement.rulebook.start(&setup)?, arrangement.control);
        let mut history = History::with_limit(arrangement.undo_limit);
        history.turn(&start);
        Ok(Table {
            arrangement,
            tags: Tags::default(),
            import: None,
            line: Line::starting_at(start),
            history,
            now: Duration::ZERO,
            turn_time: Stopwatch::default(),
            paused: false,
            draw_offer: None,
            privacy: Privacy::default(),
            errand: None,
            job: None,
            jobs_made: 0,
            events: Vec::new(),
        })
    }

    /// Carries out a command at the time `now`, which counts from when the table was made.
    ///
    /// A refused command changes nothing, though a flag may have fallen before it.
    pub fn execute(&mut self, command: &Command, now: Duration) -> Result<(), Refusal> {
        self.tick(now);
        let result = self.perform(command);
        self.carry_on();
        result
    }

    /// Lets time pass, so that a flag can fall.
    pub fn tick(&mut self, now: Duration) {
        self.turn_time.run_for(now.saturating_sub(self.now));
        self.now = self.now.max(now);
        if self.time_to_flag().is_some_and(|left| left.is_zero()) {
            self.drop_flag();
            self.carry_on();
        }
    }

    /// When [`Table::tick`] should next be called, if nothing else happens first.
    pub fn deadline(&self) -> Option<Duration> {
        self.time_to_flag().map(|left| self.now + left)
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Sets a tag of the record, such as `Event` or `Round`.
    pub fn set_tag(&mut self, name: &str, value: impl std::fmt::Display) {
        self.tags.set(name, value);
    }

    pub fn rulebook(&self) -> &'static Rulebook {
        self.arrangement.rulebook
    }

    /// The game's name, or that of the variant which an option makes of it.
    pub fn title(&self) -> &'static str {
        self.rulebook().variant_for(&self.public_view().setup()).unwrap_or(self.rulebook().title)
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.arrangement.seats[side]
    }

    pub fn name(&self, side: Side) -> String {
        let own = self.seat(side).name.clone();
        own.unwrap_or_else(|| seat::default_name(&self.arrangement.seats, side))
    }

    pub fn draw_offer(&self) -> Option<Side> {
        self.draw_offer
    }

    pub fn rename(&mut self, side: Side, name: &str) {
        self.arrangement.seats[side].name = Some(printable(name).into_owned());
    }

    pub fn turn(&self) -> Side {
        self.moment().game.turn()
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.moment().outcome.as_ref()
    }

    /// Whether its position is only there to be looked at.
    pub fn is_diagram(&self) -> bool {
        self.arrangement.setup.may_be_diagram
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn has_person(&self) -> bool {
        Side::BOTH.iter().any(|&side| !self.seat(side).computer)
    }

    /// The side of the person who plays against the computer, if that is how things are.
    pub fn lone_person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| !self.seat(side).computer && self.seat(!side).computer)
    }

    /// The person at the keyboard: the only one playing or, with two, the one to move.
    pub fn person(&self) -> Option<Side> {
        let is_at_board = |side| !self.is_secret() || self.blind_viewer() == Some(side);
        [self.turn(), !self.turn()]
            .into_iter()
            .find(|&side| !self.seat(side).computer && is_at_board(side))
    }

    /// What the person at the keyboard may know.
    pub fn view(&self) -> Arc<dyn View> {
        self.moment().view(self.viewer())
    }

    fn moment(&self) -> &Moment {
        self.history.current().unwrap_or(&self.line.start)
    }

    /// Brings the clock and the job into line with the state of play.
    fn carry_on(&mut self) {
        let awaits_help = matches!(self.errand, Some(Purpose::Hint | Purpose::DrawOffer));
        let is_held = self.paused || awaits_help || self.keeps_mover_out();
        self.turn_time.running = self.outcome().is_none() && !is_held;
        self.offer_job();
    }
}
