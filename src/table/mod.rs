//! One game in progress, as a pure state machine that knows who is speaking.
//!
//! [`Table::apply`] takes a command, its actor and the time. What comes out is a [`Snapshot`] for one
//! viewer, and events that each have an [`Audience`]. The table touches no file, thread or wall clock.
//! When the computer has to think it offers a [`Job`], and whoever runs the table brings back the
//! answer. Flags are checked before each command and each answer.

mod actions;
mod blind;
mod clock;
mod config;
mod describing;
mod distance;
mod editing;
mod event;
mod following;
mod guesses;
mod import;
mod jobs;
mod lag;
mod loading;
mod navigation;
mod offers;
mod outside;
mod overwriting;
mod permission;
mod queries;
mod retracing;
mod saving;
mod seat;
mod serious;
mod signed;
mod site;
mod snapshot;
mod status;
mod steps;
mod tags;
#[cfg(test)]
mod tests;
mod unrefereed;

use std::sync::Arc;
use std::time::Duration;

pub use self::config::{Occasion, Options};
pub use self::distance::{Company, Distance, Presence};
pub use self::event::{Edit, Event, Study, Subject};
pub use self::following::{Ending, Pairing, Report};
pub use self::import::Origin;
pub use self::jobs::{Answer, Courtesy, Job, JobId, Purpose};
pub use self::offers::{Offer, Offers};
pub use self::outside::OutsideEngine;
pub use self::permission::{Actor, Audience};
pub use self::seat::{Player, Seat};
pub use self::signed::{Author, SignedAction};
pub use self::snapshot::Snapshot;
pub use self::status::{PlayerStatus, Status};
pub use self::unrefereed::Lists;

use self::blind::Privacy;
use self::clock::Stopwatch;
use self::config::TableConfig;
use self::distance::Distant;
use self::editing::Editor;
use self::import::Import;
use self::navigation::Browsing;
use self::steps::TurnState;
use crate::command::Command;
use crate::games::GameKind;
use crate::history::History;
use crate::record::TimeControl;
use crate::rules::{BySide, Game, Outcome, Refusal, Rulebook, Setup, Side, hash_words};
use crate::text::printable;
use crate::tree::{Cursor, GameTree, Node, NodeId, ROOT};

#[derive(Clone)]
pub struct Table {
    config: TableConfig,
    /// The game in hand is the way to the cursor. What can be redone follows it in the tree.
    cursor: Cursor,
    /// For each node of the tree, by its id.
    turns: Vec<TurnState>,
    /// The nodes at which a step of play ends. The current one is the cursor's.
    steps: History<NodeId>,
    editor: Editor,
    browsing: Browsing,
    /// Present while the game is still someone else's.
    import: Option<Import>,
    /// The games in files that this one is a later version of.
    origins: Vec<Origin>,
    /// It has been written to a file of the user's since it was opened.
    is_saved: bool,
    /// The name of the file that it came from or went to, to be offered for the next save.
    pub file_name: Option<String>,
    /// The time of the latest call, on the caller's clock.
    now: Duration,
    turn_time: Stopwatch,
    paused: bool,
    /// Nothing has been taken back, hinted at or changed since the start.
    is_unaided: bool,
    draw_offer: Option<Side>,
    privacy: Privacy,
    /// Present if someone plays from elsewhere.
    distant: Option<Distant>,
    /// What the computer has been asked for, other than playing on.
    errand: Option<Purpose>,
    job: Option<Arc<Job>>,
    jobs_made: u64,
    events: Vec<(Audience, Event)>,
}

impl Table {
    pub fn new(
        kind: &'static GameKind,
        setup: Setup,
        options: &Options,
        occasion: &Occasion,
    ) -> Result<Table, Refusal> {
        let first = kind.rulebook.start(&setup)?.turn();
        let mended = (kind.rulebook.mend)(&setup);
        let mut config = TableConfig::new(kind, setup, occasion);
        config.seat_by_default(first, options);
        config.apply(options);
        let mut table = Table::opened(config, &occasion.date)?;
        mended.into_iter().for_each(|text| table.announce_first(Event::Warning(text)));
        Ok(table)
    }

    /// The table for another game with the same setup, players and clock.
    pub fn next_game(&self, occasion: &Occasion, changes_sides: bool) -> Result<Table, Refusal> {
        let (seats, times) = (self.own_seats(), self.config.times);
        let before = |side: Side| if changes_sides { !side } else { side };
        // A finished game's save shows its seed, from which the next game's hidden moves must not follow.
        let is_drawn_afresh = self.rulebook().is_blind && !self.config.is_seeded;
        let config = TableConfig {
            seed: if is_drawn_afresh { occasion.seed } else { hash_words([self.config.seed]) },
            seats: BySide::from_fn(|side| seats[before(side)].clone()),
            times: BySide::from_fn(|side| times[before(side)]),
            ..self.config.clone()
        };
        Table::opened(config, &occasion.date)
    }

    fn opened(config: TableConfig, date: &str) -> Result<Table, Refusal> {
        let (rulebook, times) = (config.kind.rulebook, config.times);
        let start = rulebook.start(&Setup { seed: config.seed, ..config.setup.clone() })?;
        let mut table = Table::seated(config, GameTree::new(rulebook, start));
        let clocks = table.clocks_mut();
        *clocks = BySide::from_fn(|side| times[side].unwrap_or(clocks[side]));
        table.set_tag("Date", date);
        table.is_unaided = true;
        table.settle_owners();
        table.tell_last_call();
        table.pass_if_forced();
        table.carry_on();
        Ok(table)
    }

    /// A table at the start of its game, with nothing yet set going.
    fn seated(config: TableConfig, tree: GameTree) -> Table {
        let mut steps = History::with_limit(config.undo_limit);
        steps.turn(&ROOT);
        Table {
            turns: vec![TurnState::first(config.control)],
            config,
            cursor: Cursor { tree, at: ROOT },
            steps,
            editor: Editor::default(),
            browsing: Browsing::Closed,
            import: None,
            origins: Vec::new(),
            is_saved: false,
            file_name: None,
            now: Duration::ZERO,
            turn_time: Stopwatch::default(),
            paused: false,
            is_unaided: false,
            draw_offer: None,
            privacy: Privacy::default(),
            distant: None,
            errand: None,
            job: None,
            jobs_made: 0,
            events: Vec::new(),
        }
    }

    /// Carries out a command at the time `now`, which counts from when the table was made.
    ///
    /// A refused command changes nothing, though a flag may have fallen before it. One that needs a file
    /// or another table is only checked for permission, and left to the caller.
    pub fn apply(&mut self, actor: Actor, command: &Command, now: Duration) -> Result<(), Refusal> {
        self.tick(now);
        self.authorise(actor, command)?;
        let result = self.perform(actor, command);
        self.is_unaided &= result.is_err() || !serious::is_aid(command);
        self.carry_on();
        result
    }

    /// Lets time pass, so that a flag can fall.
    pub fn tick(&mut self, now: Duration) {
        self.turn_time.run_for(now.saturating_sub(self.now));
        self.now = self.now.max(now);
        if self.deadline() == Some(self.now) {
            self.drop_flag();
            self.carry_on();
        }
    }

    /// When [`Table::tick`] should next be called, if nothing else happens first.
    pub fn deadline(&self) -> Option<Duration> {
        self.time_to_flag().filter(|_| !self.is_mirror()).map(|left| self.now + left)
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<(Audience, Event)> {
        std::mem::take(&mut self.events)
    }

    pub fn announce(&mut self, event: Event) {
        self.events.push((Audience::All, event));
    }

    /// Before all that the table has yet to tell.
    pub fn announce_first(&mut self, event: Event) {
        self.events.insert(0, (Audience::All, event));
    }

    pub fn tell(&mut self, actor: Actor, event: Event) {
        self.events.push((Audience::Only(actor), event));
    }

    pub fn tell_keyboard(&mut self, event: Event) {
        self.keyboard().into_iter().for_each(|actor| self.tell(actor, event.clone()));
    }

    /// Sets a tag of the record, such as `Event` or `Round`.
    pub fn set_tag(&mut self, name: &str, value: impl std::fmt::Display) {
        self.cursor.tree.tags_mut().set(name, value);
    }

    /// Changes whenever the moves, the annotations or the tags do.
    pub fn revision(&self) -> u64 {
        self.tree().revision()
    }

    pub fn kind(&self) -> &'static GameKind {
        self.config.kind
    }

    pub fn rulebook(&self) -> &'static Rulebook {
        self.kind().rulebook
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.config.seats[side]
    }

    pub fn name(&self, side: Side) -> String {
        let own = self.seat(side).name.clone();
        own.unwrap_or_else(|| seat::default_name(&self.config.seats, side))
    }

    pub fn draw_offer(&self) -> Option<Side> {
        self.draw_offer
    }

    pub fn set_draw_offer(&mut self, offerer: Option<Side>) {
        self.draw_offer = offerer;
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.config.control
    }

    pub fn setup(&self) -> &Setup {
        &self.config.setup
    }

    /// An ending counts as one.
    pub fn plies(&self) -> usize {
        self.node().plies()
    }

    pub fn rename(&mut self, side: Side, name: &str) {
        self.config.seats[side].name = Some(printable(name).into_owned());
    }

    /// For whoever runs the table. No interface may be given that of a blind game.
    pub fn game(&self) -> &Arc<dyn Game> {
        &self.node().game
    }

    pub fn turn(&self) -> Side {
        self.node().game.turn()
    }

    /// An annotator, or a game on a site, may go on past a draw that nobody claimed.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.node().outcome().filter(|_| {
            !(self.editor.is_on || self.awaits_site())
                || self.node().game.mover_view().moves().is_empty()
        })
    }

    pub fn has_person(&self) -> bool {
        Side::BOTH.iter().any(|&side| !self.seat(side).computer)
    }

    /// Whether its position is only there to be looked at.
    fn is_diagram(&self) -> bool {
        self.config.setup.may_be_diagram
    }

    fn tree(&self) -> &GameTree {
        &self.cursor.tree
    }

    fn node(&self) -> &Node {
        self.cursor.node()
    }

    /// Brings the clock and the job into line with the state of play.
    fn carry_on(&mut self) {
        self.take_acknowledgement();
        let awaits_help =
            self.distant.is_none() && self.errand.is_some_and(|errand| errand != Purpose::Move);
        // Nobody is on the clock at a place that is only being looked at.
        let is_looking = self.editor.is_on || self.cursor.at != self.saved_end();
        let is_held = self.paused
            || is_looking
            || awaits_help
            || self.keeps_mover_out()
            || self.awaits_player();
        self.turn_time.running = self.outcome().is_none() && !is_held;
        self.offer_job();
    }
}
