//! A game being played: the session, and what the screen knows besides.

mod blind;
mod doorway;
mod drawing;
mod keys;
mod log;
pub mod menus;
mod notes;
mod panel;

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use self::doorway::Doorway;
pub use self::keys::KEYS;
use self::notes::{Notes, Tone};
use super::dialogs::Dialog;
use super::gauge::Gauge;
use super::layer::Action;
use super::moving::{Hand, Shown, Typing};
use super::sheet::Sheet;
use super::terminal::Message;
use super::words::sentence;
use crate::host::settings::Settings;
use crate::host::{Session, Wake};
use crate::rules::{Choice, Gesture, Refusal, Side};
use crate::table::{Command, Event, Request, Table, split_off_password};

/// An instant reply would hide what the person's own move did.
const REPLY_DELAY: Duration = Duration::from_millis(400);
/// An answer longer than this gets a popup of its own.
const MAX_NOTE_CHARS: usize = 120;

fn shown_at(table: &Table, looking_back: Option<usize>, eyes: Option<Side>) -> Shown {
    if looking_back.is_some() || eyes.is_some() {
        return Shown::new(table.view_after(looking_back.unwrap_or(usize::MAX), eyes), false);
    }
    let can_move = table.person() == Some(table.turn()) && table.outcome().is_none();
    Shown { scene: table.scene(), ..Shown::new(table.view(), can_move) }
}

pub struct Play {
    session: Session,
    shown: Shown,
    sheet: Sheet,
    flipped: bool,
    hand: Hand,
    typing: Typing,
    hint: Option<Gesture>,
    /// The tries that the referee has turned down this turn.
    refused: Vec<Choice>,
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
            shown: shown_at(session.table(), None, None),
            session,
            sheet: Sheet::default(),
            flipped: false,
            hand: Hand::default(),
            typing: Typing::default(),
            hint: None,
            refused: Vec::new(),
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

    /// How many moves lead to the position on the board, and whether that is turned round.
    pub fn vantage(&self) -> (usize, bool) {
        (self.sheet.moves_shown(), self.flipped)
    }

    pub fn has_quit(&self) -> bool {
        self.session.has_quit()
    }

    /// Carries out a typed line. Its answer may need a popup.
    pub fn submit(&mut self, line: &str, settings: &Settings) -> Result<Option<Action>, Refusal> {
        self.notes.clear();
        if let Some((_, password)) =
            split_off_password(line).filter(|_| self.session.may_set_password())
        {
            self.choose_password(password.trim());
            return Ok(None);
        }
        let verdict =
            self.session.submit(line).or_else(|it| if it.is_ruling() { Ok(()) } else { Err(it) });
        let answer = self.catch_up(settings);
        verdict.map(|()| answer.map(Action::Open))
    }

    pub fn complain(&mut self, refusal: Refusal) {
        let tone = if refusal.is_untimely() { Tone::Passing } else { Tone::Alert };
        self.notes.add(sentence(refusal), tone);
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
    fn catch_up(&mut self, settings: &Settings) -> Option<Dialog> {
        let mut long_answer = None;
        for event in self.session.take_events() {
            match event {
                Event::Told(text) if text.len() > MAX_NOTE_CHARS => {
                    long_answer = Some(Dialog::Text(text));
                }
                Event::Listed(words) => {
                    long_answer =
                        self.session.catalogue().map(|it| Dialog::Games(it.clone(), words));
                }
                Event::Study(study) => long_answer = Some(Dialog::Study(study)),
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
            Event::Replayed { entries, eyes, .. } => {
                return self.replay_through(*eyes, Some(*entries));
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
            self.look_through(self.eyes, self.sheet.looking_back.filter(|_| is_news));
        }
        self.notes.tell(&event, tone);
    }

    fn begin(&mut self) {
        let table = self.session.table();
        self.flipped =
            table.lone_person() == Some(Side::Black) && table.view().scene().has_home_edges;
        self.notes = Notes::default();
        if table.has_person() && table.outcome().is_none() {
            self.notes.add(table.rulebook().primer, Tone::Plain);
        }
        self.hand = Hand::default();
        self.gauge.forget();
        self.look_through(None, None);
    }

    /// As [`Play::look_at`], in the score sheet as it is now and as these eyes saw it.
    fn look_through(&mut self, eyes: Option<Side>, entries: Option<usize>) {
        self.eyes = eyes;
        self.sheet.update(self.session.table().score_sheet_as(eyes));
        self.refused = self.session.table().refused_tries();
        self.look_at(entries);
    }

    /// Shows the game after so many entries of the score sheet, or else as it stands.
    fn look_at(&mut self, entries: Option<usize>) {
        self.sheet.looking_back = entries.filter(|&count| count < self.sheet.len());
        self.shown = shown_at(self.session.table(), self.sheet.looking_back, self.eyes);
        self.hand.let_go();
        self.hint = None;
        self.gauge.is_stale = true;
    }
}
