//! A seat at a table that is held elsewhere: commands go out over a [`Link`], and a table here is kept in step.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::autosave::Autosave;
use super::guest::Guest;
use super::room::Room;
use super::{Connection, Launcher, Line, State, Welcome};
use crate::command::Command;
use crate::rules::{Refusal, Side, refuse};
use crate::store::occasion;
use crate::table::{Actor, Event, Pairing, Report, Table};

/// How long a command that was taken waits for the report of what it did.
const ECHO: Duration = Duration::from_secs(2);

/// The way to the table that holds the game. It reconnects by itself, and stops when it is dropped.
pub trait Link: Send + Sync {
    /// Returns once the other end has taken or refused it. A move is in coordinates.
    fn send(&mut self, command: &Command) -> Result<(), Refusal>;

    /// The text of the automatic save, if there is to be one.
    fn save(&self, table: &Table) -> Result<Option<String>, Refusal>;

    /// For someone who leaves before the end.
    fn way_back(&self) -> String;
}

#[derive(serde::Serialize, serde::Deserialize)]
pub enum News {
    /// The game that the reports are of from now on. It may be the same one again.
    Paired(Pairing),
    Report(Box<Report>),
    Said {
        name: String,
        text: String,
    },
    Told(String),
    Warning(String),
    /// Nothing more will come, for this reason.
    Closed(String),
}

/// Where a link puts its news.
#[derive(Clone)]
pub struct Outbox(Sender<News>, Line);

pub struct Inbox(Receiver<News>, Line);

pub fn news_channel() -> (Outbox, Inbox) {
    let ((sender, receiver), line) = (unbounded(), Line::default());
    (Outbox(sender, line.clone()), Inbox(receiver, line))
}

impl Outbox {
    /// Says whether anyone is still listening.
    pub fn post(&self, news: News) -> bool {
        let is_heard = self.0.send(news).is_ok();
        self.1.ring();
        is_heard
    }
}

pub struct Mirror {
    room: Room,
    guest: usize,
    link: Box<dyn Link>,
    inbox: Inbox,
    pairing: Pairing,
    has_followed: bool,
    autosave: Autosave,
    /// The table's revision when it was last saved.
    saved: Option<u64>,
    /// How long the game was at the last report.
    plies: usize,
    has_agreed_takeback: bool,
}

impl Mirror {
    /// Waits for the link's first pairing and its first report. `earlier` is an automatic save of the same game, with its plies.
    pub fn open(
        launcher: &Launcher,
        link: Box<dyn Link>,
        inbox: Inbox,
        earlier: Option<(PathBuf, usize)>,
        welcome: Welcome,
    ) -> Result<Mirror, Refusal> {
        let pairing = loop {
            match inbox.next()? {
                News::Paired(pairing) => break pairing,
                News::Closed(reason) => refuse!("{reason}"),
                _ => {}
            }
        };
        let mut room = room_for(launcher, &pairing)?;
        let (line, welcome) = (inbox.1.clone(), Some(Arc::new(welcome)));
        let guest = room.admit(Guest { line, welcome, ..Guest::new(actor_in(&pairing)) });
        let mut autosave = Autosave::new(launcher.home.clone(), String::new(), &room.table);
        let plies = earlier.as_ref().map_or(0, |it| it.1);
        earlier.into_iter().for_each(|(path, _)| autosave.continue_from(path));
        let mut mirror = Mirror {
            room,
            guest,
            link,
            inbox,
            pairing,
            has_followed: false,
            autosave,
            saved: None,
            plies,
            has_agreed_takeback: false,
        };
        while !mirror.has_followed {
            match mirror.inbox.next()? {
                News::Closed(reason) => refuse!("{reason}"),
                news => mirror.take_in(news)?,
            }
        }
        Ok(mirror)
    }

    fn take_in(&mut self, news: News) -> Result<(), Refusal> {
        let (table, clean) =
            (&mut self.room.table, |text: &str| crate::text::printable(text).into_owned());
        match news {
            News::Paired(pairing) if pairing.id == self.pairing.id => {}
            News::Paired(pairing) => {
                let room = room_for(&self.room.launcher, &pairing)?;
                self.room.deliver();
                self.room.guests.values_mut().for_each(|guest| guest.actor = actor_in(&pairing));
                self.room.change_to(room, Some("Another game begins.".to_owned()));
                self.autosave.begin_another();
                (self.pairing, self.has_followed, self.saved, self.plies) =
                    (pairing, false, None, 0);
            }
            News::Report(report) => {
                let is_first = !std::mem::replace(&mut self.has_followed, true);
                let followed = table.follow(&report, is_first, self.room.epoch.elapsed());
                followed.map_err(|fault| fault.within("the game cannot be followed"))?;
                self.notice_loss();
                self.save();
            }
            News::Said { name, text } => {
                table.announce(Event::Said { name: clean(&name), text: clean(&text) });
            }
            News::Told(text) => table.announce(Event::Told(clean(&text))),
            News::Warning(text) => table.announce(Event::Warning(clean(&text))),
            News::Closed(reason) => self.inbox.1.cut(&clean(&reason)),
        }
        self.room.deliver();
        Ok(())
    }

    /// A host can put an older save back. Then the copy that has the lost moves is kept.
    fn notice_loss(&mut self) {
        let plies = self.room.table.plies();
        if std::mem::replace(&mut self.plies, plies) > plies
            && !std::mem::take(&mut self.has_agreed_takeback)
            && self.state().company.is_some_and(|it| !it.is_on_site)
        {
            self.autosave.begin_another();
            let words = "the host's game has lost moves that you did not take back; your earlier copy is kept";
            self.room.tell_host(Event::Warning(words.to_owned()));
        }
    }

    /// Says whether it was a report.
    fn hear(&mut self, news: News) -> bool {
        let is_report = matches!(news, News::Report(_));
        if let Err(fault) = self.take_in(news) {
            self.inbox.1.cut(&format!("Leaving, as {fault}."));
        }
        is_report
    }

    fn save(&mut self) {
        let table = &self.room.table;
        if self.pairing.side.is_none()
            || self.saved.replace(table.revision()) == Some(table.revision())
        {
            return;
        }
        let was_failing = self.autosave.is_failing();
        let saved = self
            .link
            .save(table)
            .and_then(|text| text.map_or(Ok(()), |text| self.autosave.keep(table, &text)));
        if let (Err(fault), false) = (saved, was_failing) {
            self.room.tell_host(Event::Warning(format!(
                "your copy of the game is not being saved: {fault}"
            )));
        }
    }
}

impl Inbox {
    fn next(&self) -> Result<News, Refusal> {
        self.0.recv().map_err(|_| Refusal::new("the link has closed"))
    }
}

fn actor_in(pairing: &Pairing) -> Actor {
    pairing.side.map_or(Actor::Spectator, Actor::Player)
}

fn room_for(launcher: &Launcher, pairing: &Pairing) -> Result<Room, Refusal> {
    let launcher = Launcher { autosaves: false, holds_computers: false, ..launcher.clone() };
    Room::new(&launcher, Table::mirror(pairing, &occasion())?)
}

impl Connection for Mirror {
    fn send(&mut self, command: &Command) -> Result<(), Refusal> {
        self.poll();
        let Some(command) = self.room.table.to_forward(actor_in(&self.pairing), command)? else {
            return self.room.request(self.guest, command);
        };
        self.room.guests.values_mut().for_each(|guest| guest.is_waiting = false);
        self.has_agreed_takeback |= command == Command::Takeback;
        let verdict = self.link.send(&command);
        let limit = Instant::now() + ECHO;
        while verdict.is_ok()
            && !matches!(command, Command::Say(_))
            && let Ok(news) = self.inbox.0.recv_deadline(limit)
            && !self.hear(news)
        {}
        self.poll();
        verdict
    }

    fn state(&self) -> State {
        self.room.state(self.guest)
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.room.take_events(self.guest)
    }

    fn take_heard(&mut self) -> Vec<(Side, Vec<String>)> {
        self.room.take_heard(self.guest)
    }

    fn alarm(&mut self) -> (Receiver<()>, Option<Instant>) {
        self.room.alarm(self.guest)
    }

    fn poll(&mut self) {
        while let Ok(news) = self.inbox.0.try_recv() {
            self.hear(news);
        }
        self.room.poll();
    }

    fn to_pgn(&self) -> Option<String> {
        (!self.room.table.is_secret()).then(|| self.room.table.to_pgn())
    }

    fn farewell(&self) -> Option<String> {
        let is_playing = self.room.table.outcome().is_none() && self.pairing.side.is_some();
        let words =
            self.inbox.1.last_words().into_iter().chain(is_playing.then(|| self.link.way_back()));
        Some(Vec::from_iter(words).join(" ")).filter(|it| !it.is_empty())
    }
}
