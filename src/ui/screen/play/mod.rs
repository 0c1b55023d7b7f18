//! A game being played: the session, and what the screen knows besides.

mod doorway;
mod drawing;
mod gauge;
mod hand;
mod keys;
pub mod menus;
mod notes;
mod panel;
mod pointing;
mod sheet;
mod typing;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use self::doorway::Doorway;
use self::gauge::Gauge;
use self::hand::Hand;
pub use self::keys::KEYS;
use self::notes::{Notes, Tone};
use self::sheet::Sheet;
use self::typing::Typing;
use super::board::Geometry;
use super::dialogs::Dialog;
use super::layer::Action;
use super::surface::sentence;
use super::terminal::Message;
use crate::host::settings::Settings;
use crate::host::{Session, Wake};
use crate::rules::{Choice, Gesture, Refusal, Scene, Side, View};
use crate::table::{Command, Event, Request, Table};

/// An instant reply would hide what the person's own move did.
const REPLY_DELAY: Duration = Duration::from_millis(400);
/// An answer longer than this gets a popup of its own.
const MAX_NOTE_CHARS: usize = 120;

/// What is on the board, as the person at the keyboard may know it.
struct Shown {
    view: Arc<dyn View>,
    scene: Scene,
    /// Empty unless that person can move now.
    choices: Vec<Choice>,
}

impl Shown {
    fn at(table: &Table, looking_back: Option<usize>, eyes: Option<Side>) -> Shown {
        let is_present = looking_back.is_none() && eyes.is_none();
        let view = if is_present {
            table.view()
        } else {
            table.view_after(looking_back.unwrap_or(usize::MAX), eyes)
        };
        let is_theirs = table.person() == Some(table.turn());
        let can_move = is_theirs && table.outcome().is_none() && looking_back.is_none();
        let moves = if can_move { view.moves() } else { Vec::new() };
        let choices = moves.into_iter().map(|mv| view.describe(mv)).collect();
        Shown { scene: if is_present { table.scene() } else { view.scene() }, view, choices }
    }
}

pub struct Play {
    session: Session,
    shown: Shown,
    sheet: Sheet,
    flipped: bool,
    /// From the last frame.
    geometry: Option<Geometry>,
    hand: Hand,
    typing: Typing,
    hint: Option<Gesture>,
    notes: Notes,
    gauge: Gauge,
    doorway: Doorway,
    /// The side whose view of a blind game is shown in place of the whole.
    eyes: Option<Side>,
    /// It was paused because it is out of sight, not because anyone asked.
    is_held: bool,
}

impl Play {
    pub fn new(session: Session, messages: Sender<Message>) -> Play {
        let mut play = Play {
            shown: Shown::at(session.table(), None, None),
            session,
            sheet: Sheet::default(),
            flipped: false,
            geometry: None,
            hand: Hand::default(),
            typing: Typing::default(),
            hint: None,
            notes: Notes::default(),
            gauge: Gauge::new(messages),
            doorway: Doorway::default(),
            eyes: None,
            is_held: false,
        };
        play.begin();
        play
    }

    pub fn table(&self) -> &Table {
        self.session.table()
    }

    pub fn has_quit(&self) -> bool {
        self.session.has_quit()
    }

    /// Carries out a typed line. Its answer may need a popup.
    pub fn submit(&mut self, line: &str, settings: &Settings) -> Result<Option<Action>, Refusal> {
        self.notes.clear();
        let verdict =
            self.session.submit(line).or_else(|it| if it.is_ruling() { Ok(()) } else { Err(it) });
        let long_answer = self.catch_up(settings);
        verdict.map(|()| long_answer.map(|text| Action::Open(Dialog::Text(text))))
    }

    pub fn complain(&mut self, refusal: Refusal) {
        self.notes.add(sentence(refusal), Tone::Alert);
    }

    pub fn wait(&mut self, messages: &Receiver<Message>, settings: &Settings) -> Option<Message> {
        let next_tick = self.next_tick().map(|wait| Instant::now() + wait);
        let wake = self.session.wait_until(messages, next_tick);
        let was_over = self.table().outcome().is_some();
        self.session.refresh();
        if self.table().outcome().is_some() != was_over {
            // A flag has just fallen, and this saves that.
            let _ = self.session.request(&Request::Nothing);
        }
        self.catch_up(settings);
        if let Wake::Input(message) = wake { Some(message) } else { None }
    }

    /// How long until the running clock reads differently.
    fn next_tick(&self) -> Option<Duration> {
        let left = self.table().time_left(self.table().turn())?;
        let delay = self.table().time_to_flag()?.saturating_sub(left);
        let grain = if left < panel::LOW_TIME { 100 } else { 1000 };
        Some(delay + Duration::from_millis(left.as_millis() as u64 % grain + 1))
    }

    /// Nobody loses on time, or misses a move, while the board is out of sight.
    pub fn set_covered(&mut self, is_covered: bool) {
        let table = self.table();
        let is_running = table.deadline().is_some() || self.session.is_busy();
        let command = match is_covered {
            true if is_running && !table.is_paused() => Command::Pause,
            false if self.is_held => Command::Unpause,
            _ => return,
        };
        self.is_held = is_covered;
        let _ = self.session.request(&Request::Play(command));
        for event in self.session.take_events() {
            if !matches!(event, Event::Paused | Event::Unpaused) {
                self.absorb(event);
            }
        }
    }

    /// Saves the clocks as they stand. Returns what to tell someone who is leaving.
    pub fn close(mut self) -> Option<String> {
        self.set_covered(false);
        self.session.quit();
        self.session.farewell()
    }

    /// Takes in what has happened. Returns an answer that is too long for the notes.
    fn catch_up(&mut self, settings: &Settings) -> Option<String> {
        let mut long_answer = None;
        for event in self.session.take_events() {
            match event {
                Event::Told(text) if text.len() > MAX_NOTE_CHARS => long_answer = Some(text),
                Event::Moved { .. } => {
                    let longest =
                        if self.table().has_person() { REPLY_DELAY } else { Duration::MAX };
                    if self.session.is_busy() {
                        self.session.linger(settings.pace.min(longest));
                    }
                    self.absorb(event);
                }
                event => self.absorb(event),
            }
        }
        long_answer
    }

    fn absorb(&mut self, event: Event) {
        let tone = match &event {
            Event::Began(_) => {
                self.begin();
                Tone::Plain
            }
            Event::Hint(choice) => {
                self.hint = Some(choice.gesture);
                Tone::Plain
            }
            Event::Paused | Event::Undone { .. } => {
                self.session.linger(Duration::ZERO);
                Tone::Plain
            }
            Event::Admitted(Some(side)) => {
                self.flipped = *side == Side::Black;
                Tone::Plain
            }
            Event::Warning(_) | Event::Failed { .. } => Tone::Alert,
            _ => Tone::Plain,
        };
        if event.shows_board() || matches!(event, Event::Called(_) | Event::Seated { .. }) {
            // Someone who is looking back is not dragged forward by the computer's move.
            let is_news = matches!(
                event,
                Event::Moved { .. } | Event::Called(_) | Event::Passed(_) | Event::Ended(_)
            );
            self.sheet.update(self.session.table().score_sheet());
            self.look_at(self.sheet.looking_back.filter(|_| is_news));
        }
        self.notes.tell(&event, tone);
    }

    fn begin(&mut self) {
        let table = self.session.table();
        self.sheet.update(table.score_sheet());
        let plays_black_alone =
            !table.seat(Side::Black).computer && table.seat(Side::White).computer;
        self.flipped = plays_black_alone && table.view().scene().has_home_edges;
        self.notes = Notes::default();
        if table.has_person() && table.outcome().is_none() {
            self.notes.add(table.rulebook().primer, Tone::Plain);
        }
        (self.hand, self.geometry, self.eyes) = (Hand::default(), None, None);
        self.gauge.forget();
        self.look_at(None);
    }

    /// Shows the game after so many entries of the score sheet, or else as it stands.
    fn look_at(&mut self, entries: Option<usize>) {
        self.sheet.looking_back = entries.filter(|&count| count < self.sheet.len());
        self.shown = Shown::at(self.session.table(), self.sheet.looking_back, self.eyes);
        self.hand.let_go();
        self.hint = None;
        self.gauge.is_stale = true;
    }
}
