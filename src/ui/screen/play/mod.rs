//! A game being played: the connection, and what the screen knows besides.

mod blind;
mod company;
mod drawing;
mod handover;
mod keys;
mod list;
mod log;
pub mod menus;
mod notes;
mod panel;
mod waiting;

use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;

use self::company::Chat;
use self::handover::HandoverScreen;
pub use self::keys::KEYS;
use self::list::DraftList;
use self::notes::{Notes, Tone};
use super::dialogs::Dialog;
use super::gauge::Gauge;
use super::layer::{Action, Obeyed};
use super::move_list::MoveList;
use super::moving::{Hand, MoveEntry};
use super::popups::Item;
use super::study::StudyBoard;
use super::terminal::Message;
use super::words::sentence;
use crate::client::{PasswordDialogue, Shown, primer, question_before, welcome};
use crate::command::Command;
use crate::engine::Notify;
use crate::rules::{Gesture, Inference, Refusal, Side, Viewer, refuse};
use crate::session::{Connection, Event, Launcher, State, Study, Wake};
use crate::store::settings::Settings;
use crate::tree::ROOT;

/// An instant reply would hide what the person's own move did.
const REPLY_DELAY: Duration = Duration::from_millis(400);

pub struct Play {
    connection: Box<dyn Connection>,
    /// As of the last thing that happened.
    state: State,
    entry: MoveEntry,
    sheet: MoveList,
    flipped: bool,
    hint: Option<Gesture>,
    notes: Notes,
    gauge: Gauge,
    handover: HandoverScreen,
    draft: DraftList,
    /// What the side whose view is replayed could know at that moment.
    known: Option<Inference>,
    notify: Notify,
    /// The side whose view of a blind game is shown in place of the whole.
    eyes: Option<Side>,
    /// It was paused because it is out of sight, not because anyone asked.
    is_held: bool,
    chat: Chat,
    has_seen_invitation: bool,
    premove: Option<String>,
    /// Whether it was their turn and whether their time was low, when the bell last asked.
    urgency: Option<[bool; 2]>,
}

impl Play {
    pub fn new(connection: Box<dyn Connection>, notify: Notify) -> Play {
        let state = connection.state();
        let mut play = Play {
            entry: MoveEntry::new(Shown::of(&state)),
            gauge: Gauge::new(&state, &notify),
            connection,
            state,
            sheet: MoveList::default(),
            flipped: false,
            hint: None,
            notes: Notes::default(),
            handover: HandoverScreen::default(),
            draft: DraftList::default(),
            known: None,
            notify,
            eyes: None,
            is_held: false,
            chat: Chat::default(),
            has_seen_invitation: false,
            premove: None,
            urgency: None,
        };
        play.begin();
        if play.state.welcome.as_ref().is_some_and(|it| it.invitation.is_none()) {
            welcome(&play.state).into_iter().for_each(|words| play.notes.add(words, Tone::Plain));
        }
        play
    }

    pub fn has_quit(&self) -> bool {
        self.state.has_quit
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The connection, and whether the board is turned round.
    pub fn into_parts(mut self) -> (Box<dyn Connection>, bool) {
        self.set_covered(false);
        (self.connection, self.flipped)
    }

    /// The file's own game, at the last place that it has in common with this one.
    pub fn record(&self, launcher: &Launcher) -> Result<StudyBoard, Refusal> {
        let Some((catalogue, number)) = &self.state.file else { refuse!("no file is open") };
        StudyBoard::of_record(launcher.open(catalogue, Some(*number))?, self.state.cursor.as_ref())
    }

    /// Carries out a typed line. Its answer may need a popup.
    pub fn submit(&mut self, line: &str, settings: &Settings) -> Obeyed {
        self.notes.clear();
        if let Some(dialogue) = PasswordDialogue::for_line(line, &self.state) {
            self.handover = HandoverScreen::asking(dialogue);
            return Ok(None);
        }
        match line.parse()? {
            Command::Move(text) if self.is_ranking() => self.add_tries(&text).map(|()| None),
            Command::Move(text) if Shown::of(&self.state).waiting.is_some() => {
                self.set_premove(text);
                Ok(None)
            }
            Command::Any if self.is_ranking() => self.add_tries("any").map(|()| None),
            command => match question_before(&command, &self.state) {
                Some(question) => {
                    let answers = vec![
                        Item::new("No, play on", Action::Back),
                        Item::new("Yes", Action::Send(command)),
                    ];
                    Ok(Some(Action::Open(Dialog::Menu(question, answers))))
                }
                None => self.send(&command, settings),
            },
        }
    }

    pub fn send(&mut self, command: &Command, settings: &Settings) -> Obeyed {
        let verdict = self
            .connection
            .send(command)
            .or_else(|it| if it.is_ruling() { Ok(()) } else { Err(it) });
        let answer = self.catch_up(settings);
        verdict.map(|()| answer)
    }

    pub fn complain(&mut self, refusal: Refusal) {
        let tone = if refusal.is_untimely() { Tone::Passing } else { Tone::Alert };
        self.notes.add(sentence(refusal), tone);
    }

    pub fn wait(&mut self, messages: &Receiver<Message>, settings: &Settings) -> Option<Message> {
        let wake =
            self.connection.wait(messages, self.next_tick().map(|wait| Instant::now() + wait));
        if let Wake::Input(_) = wake {
            self.connection.poll();
        }
        self.catch_up(settings);
        self.play_premove(settings);
        if let Wake::Input(message) = wake { Some(message) } else { None }
    }

    pub fn after_frame(&mut self) {
        self.connection.after_frame();
    }

    /// How long until the running clock, or the time left to an absent player, reads differently.
    fn next_tick(&self) -> Option<Duration> {
        let countdown =
            self.state.company.and_then(|it| it.time_to_claim).filter(|it| !it.is_zero());
        self.next_clock_tick()
            .into_iter()
            .chain(countdown.map(|it| it.min(Duration::from_secs(1))))
            .min()
    }

    fn next_clock_tick(&self) -> Option<Duration> {
        let left = self.state.clocks[self.state.turn].filter(|it| !it.is_zero())?;
        let delay = self.state.time_to_flag?.saturating_sub(left);
        let grain = if left < panel::LOW_TIME { 100 } else { 1000 };
        Some(delay + Duration::from_millis(left.as_millis() as u64 % grain + 1))
    }

    /// Nobody loses on time, or misses a move, while the board is out of sight.
    pub fn set_covered(&mut self, is_covered: bool) {
        let is_running = self.state.time_to_flag.is_some() || self.state.is_thinking;
        let command = match is_covered {
            true if is_running && !self.state.is_paused => Command::Pause,
            false if self.is_held => Command::Unpause,
            _ => return,
        };
        self.is_held = self.connection.send(&command).is_ok() && is_covered;
        self.state = self.connection.state();
        for event in self.connection.take_events() {
            if !matches!(event, Event::Paused | Event::Unpaused) {
                self.absorb(&event);
            }
        }
    }

    /// Saves the clocks as they stand. Returns what to tell someone who is leaving.
    pub fn close(self) -> Option<String> {
        let unsent = self
            .shown_list()
            .filter(|_| self.has_draft())
            .map(|list| format!("Your tries were not sent: {list}. "));
        let (mut connection, _) = self.into_parts();
        connection.quit();
        connection.farewell().map(|words| unsent.unwrap_or_default() + &words)
    }

    /// Takes in what has happened. Returns whatever is more than a note.
    fn catch_up(&mut self, settings: &Settings) -> Option<Action> {
        let (events, mut action) = (self.connection.take_events(), None);
        self.state = self.connection.state();
        for mut event in events {
            if let (Event::Study(subject), Some(entries)) = (&mut event, self.sheet.looking_back)
                && subject.study == Study::Analysis
            {
                subject.cursor.at = subject.cursor.listed(Viewer::Omniscient)[..entries]
                    .last()
                    .copied()
                    .unwrap_or(ROOT);
            }
            if let Some(dialog) = Dialog::for_event(&event, &self.state, self.flipped) {
                action = Some(Action::Open(dialog));
                continue;
            }
            let longest = if self.state.has_person() { REPLY_DELAY } else { Duration::MAX };
            match &event {
                Event::Moved { .. } if self.state.is_thinking => {
                    self.linger(settings.pace.min(longest));
                }
                Event::Editing(true) => action = Some(Action::Annotate),
                Event::Copied(_, text) => action = Some(Action::Copy(text.clone())),
                _ => {}
            }
            self.absorb(&event);
        }
        action
    }

    fn linger(&mut self, time: Duration) {
        let _ = self.connection.send(&Command::Linger(time));
    }

    fn absorb(&mut self, event: &Event) {
        // A premove answers the very next move, and nothing else.
        self.premove.take_if(|_| {
            matches!(event, Event::Seated { .. })
                || (event.shows_board() && !matches!(event, Event::Moved { .. } | Event::Board))
        });
        match *event {
            Event::Began(_) => self.begin(),
            Event::Said { ref name, ref text } => return self.chat.add(name, text),
            Event::Hint(ref info) => self.hint = Some(info.gesture),
            Event::Paused | Event::Undone { .. } => self.linger(Duration::ZERO),
            Event::Admitted(side) => {
                self.draft = DraftList::default();
                self.flipped = side.map_or(self.flipped, |side| side == Side::Black);
            }
            Event::Replayed { entries, eyes } => return self.replay_through(eyes, Some(entries)),
            _ => {}
        }
        if event.shows_board()
            || matches!(event, Event::Called(_) | Event::Seated { .. } | Event::Edited(..))
        {
            // Someone who is looking back is not dragged forward by the computer's move.
            let is_news = matches!(
                event,
                Event::Moved { .. } | Event::Called(_) | Event::Passed(_) | Event::Ended(_)
            );
            self.look_through(self.eyes, self.sheet.looking_back.filter(|_| is_news));
        }
        self.notes.tell(event, &self.state);
    }

    fn begin(&mut self) {
        let state = &self.state;
        let by_post = state.stage.and(state.you).filter(|_| state.gate.is_none());
        let side = state.lone_person().or(state.blind_viewer()).or(by_post);
        self.flipped = side == Some(Side::Black) && state.scene.has_home_edges;
        self.notes = Notes::default();
        if state.has_person()
            && state.outcome.is_none()
            && (state.company.is_none() || state.you.is_some())
        {
            self.notes.add(primer(state), Tone::Plain);
        }
        (self.entry.hand, self.gauge) = (Hand::default(), Gauge::new(state, &self.notify));
        self.look_through(None, None);
    }

    /// As [`Play::look_at`], in the score sheet as it is now and as these eyes saw it.
    fn look_through(&mut self, eyes: Option<Side>, entries: Option<usize>) {
        self.eyes = eyes;
        self.sheet.update(self.state.sheet_as(eyes).entries);
        self.look_at(entries);
    }

    /// Shows the game after so many entries of the score sheet, or else as it stands.
    fn look_at(&mut self, entries: Option<usize>) {
        let entries = entries.filter(|&count| count < self.sheet.len());
        let now = Shown::of(&self.state);
        let past = || {
            Shown::new(
                self.state.sheet_as(self.eyes).view_after(entries.unwrap_or(usize::MAX)),
                false,
            )
        };
        self.entry.show(if entries.is_some() || self.eyes.is_some() {
            Shown { commands: now.commands, ..past() }
        } else {
            now
        });
        self.known = self.eyes.and_then(|_| self.entry.shown.view.inferences(1).pop());
        (self.sheet.looking_back, self.hint, self.gauge.is_stale) = (entries, None, true);
    }
}
