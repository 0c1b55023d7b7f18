mod admission;
mod browsing;
mod saving;

use std::path::Path;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, at, never, select_biased};

use self::browsing::Browser;
use super::autosave::Autosave;
use super::game_file::open_game;
use super::overwriting::Stamp;
use super::thinker::{Reply, Thinker};
use super::vault::Vault;
use super::{Computer, Home, SavedGame, occasion};
use crate::games::entry_of;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::table::{Command, Deed, Event, Options, Request, Table};

/// Why [`Session::wait`] returned.
pub enum Wake<T> {
    Input(T),
    InputClosed,
    /// The computer answered, a flag fell or a wait ran out, so there may be events.
    Progress,
}

/// A table with a thread to think on, the real time, and its files. Every interface drives one.
pub struct Session {
    table: Table,
    thinker: Thinker,
    /// The table's time zero.
    epoch: Instant,
    /// No answer of the computer's is taken before this.
    lingers_until: Instant,
    autosave: Option<Autosave>,
    vault: Vault,
    trusts_players: bool,
    /// How many of the referee's calls have been handed on for each side.
    heard_counts: BySide<Option<usize>>,
    /// The files that this game was loaded from or saved to.
    own_files: Vec<Stamp>,
    /// What had happened when `save` last succeeded.
    saved_by_hand: Option<Vec<Deed>>,
    browser: Option<Browser>,
    /// Whether a game between two computers waits to be started.
    holds_computers: bool,
    has_quit: bool,
    events: Vec<Event>,
}

impl Session {
    /// A session that saves nothing by itself. Nothing thinks until it is first driven.
    pub fn new(table: Table) -> Result<Session, Refusal> {
        let vault = Vault::new(&table, Home::locate());
        Session::with_vault(table, vault)
    }

    fn with_vault(table: Table, mut vault: Vault) -> Result<Session, Refusal> {
        vault.mark_unchanged(&table);
        let entry = entry_of(&table)?;
        for side in Side::BOTH {
            Computer::check(entry, table.seat(side).player())?;
        }
        Ok(Session {
            thinker: Thinker::start(entry)?,
            table,
            epoch: Instant::now(),
            lingers_until: Instant::now(),
            autosave: None,
            vault,
            trusts_players: false,
            heard_counts: BySide::default(),
            own_files: Vec::new(),
            saved_by_hand: None,
            browser: None,
            holds_computers: false,
            has_quit: false,
            events: Vec::new(),
        })
    }

    /// A session that carries on from an automatic save, and takes its place.
    pub fn resume(path: &Path, options: &Options) -> Result<Session, Refusal> {
        let (vault, table) = open_game(path, 1, options)?;
        let mut session = Session::with_vault(table, vault)?.saving_to(Home::locate());
        session.note_as_own(path);
        session.autosave.iter_mut().for_each(|autosave| autosave.continue_from(path.to_owned()));
        Ok(session)
    }

    /// Resumes the game that was played last, of those that can be read.
    pub fn continue_last(options: &Options) -> Result<Session, Refusal> {
        let home = Home::locate()?;
        let saves = SavedGame::all(&Ok(home.clone()));
        let index = saves.iter().position(|save| save.table().is_ok()).unwrap_or(0);
        let Some(save) = saves.get(index) else {
            let by_post = "; a game by post goes on with: boardroom open FILE.ksg";
            let tip = if home.post_folder().is_dir() { by_post } else { "" };
            refuse!("there is no game to continue in {}{tip}", home.games_folder().display())
        };
        let mut session = Session::resume(&save.path, options)?;
        let faults = saves[..index].iter().filter_map(|later| later.table().err());
        session.events.extend(
            faults.map(|fault| Event::Warning(format!("{fault}; this is an earlier game"))),
        );
        Ok(session)
    }

    /// Saves after every change. A missing home is reported when it is first needed.
    pub fn saving_to(mut self, home: Result<Home, Refusal>) -> Session {
        self.autosave
            .get_or_insert_with(|| Autosave::new(home, self.vault.fingerprint(&self.table)));
        self
    }

    /// Has this game, and each later one, start paused if no person plays in it.
    pub fn hold_computers(&mut self) {
        self.holds_computers = true;
        if !self.table.has_person() && self.table.outcome().is_none() {
            let _ = self.table.execute(&Command::Pause, Duration::ZERO);
        }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Whether an automatic save holds the game as it stands.
    pub fn is_saved(&self) -> bool {
        self.autosave.as_ref().is_some_and(Autosave::has_game)
    }

    /// Whether leaving now would lose moves, as the automatic save fails and no file of the player's has them.
    pub fn is_at_risk(&self) -> bool {
        self.autosave.as_ref().is_some_and(Autosave::is_failing)
            && self.saved_by_hand.as_ref() != Some(&self.table.deeds())
    }

    /// Whether the computer has something to do.
    pub fn is_busy(&self) -> bool {
        self.table.job().is_some()
    }

    /// Whether the computer's work will end by itself, with the turn or the word back to a person.
    pub fn is_awaited(&self) -> bool {
        self.table.has_person() || self.table.is_paused()
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.extend(self.table.take_events());
        std::mem::take(&mut self.events)
    }

    /// Carries out a typed line.
    pub fn submit(&mut self, line: &str) -> Result<(), Refusal> {
        self.request(&line.parse()?)
    }

    pub fn request(&mut self, request: &Request) -> Result<(), Refusal> {
        self.refresh();
        self.require_unlocked(request)?;
        let result = match request {
            Request::Password(text) => self.take_password(text),
            Request::Nothing => Ok(()),
            Request::Play(command) => self.table.execute(command, self.epoch.elapsed()),
            Request::New => self.start_again(),
            Request::Save { path, overwrite } => self.save(path, *overwrite),
            Request::Load(path) => self.load(path),
            Request::Browse(request) => self.browse(request),
            Request::Quit => {
                self.has_quit = true;
                self.table.stop_clocks();
                Ok(())
            }
        };
        let result = self.post().and(result);
        self.follow_up();
        result
    }

    /// Stops the computer, and saves the clocks as they stand.
    pub fn quit(&mut self) {
        let _ = self.request(&Request::Quit);
    }

    /// Brings the clocks up to now.
    pub fn refresh(&mut self) {
        self.table.tick(self.epoch.elapsed());
    }

    /// Blocks until there is input, the computer answers, or a flag falls. Input comes first.
    pub fn wait<T>(&mut self, input: &Receiver<T>) -> Wake<T> {
        self.wait_until(input, None)
    }

    /// As [`Session::wait`], but no later than `limit`.
    pub fn wait_until<T>(&mut self, input: &Receiver<T>, limit: Option<Instant>) -> Wake<T> {
        self.thinker.follow(self.table.job());
        let lingering = Some(self.lingers_until).filter(|&end| end > Instant::now());
        let alarm = limit.into_iter().chain(lingering).min().map_or_else(never, at);
        let flag = self.table.deadline().map_or_else(never, |time| at(self.epoch + time));
        let listens = self.is_busy() && lingering.is_none();
        let replies = if listens { self.thinker.replies.clone() } else { never() };
        select_biased! {
            recv(input) -> item => return item.map_or(Wake::InputClosed, Wake::Input),
            recv(replies) -> reply => self.take_reply(reply.ok()),
            recv(flag) -> _ => self.refresh(),
            recv(alarm) -> _ => return Wake::Progress,
        }
        self.follow_up();
        Wake::Progress
    }

    /// Holds the computer's next answer back so that a move can be seen, at no cost to its clock.
    pub fn linger(&mut self, time: Duration) {
        let now = Instant::now();
        // The table's time never runs backwards, so a later zero stops it for that long.
        self.epoch = self.epoch + time - self.lingers_until.saturating_duration_since(now);
        self.lingers_until = now + time;
    }

    /// Starts another game with the players on the other sides.
    pub fn rematch(&mut self) -> Result<(), Refusal> {
        let table = self.table.rematch(&occasion().date)?;
        self.replace_table(
            Vault::new(&table, Home::locate()),
            table,
            Event::Began("Rematch, with the sides changed.".to_owned()),
        )
    }

    /// Waits until the computer has nothing more to do.
    pub fn settle(&mut self) {
        while self.is_busy() && !self.has_quit {
            self.wait(&never::<()>());
        }
        self.refresh();
    }

    fn take_reply(&mut self, reply: Option<Reply>) {
        let lost =
            self.table.job().map(|job| (job.id, Err(Refusal::new("its thread has stopped"))));
        if let Some((id, answer)) = reply.or(lost) {
            self.table.answer(id, answer, self.epoch.elapsed());
        }
    }

    /// Sets the computer going before saving, so that it does not wait for the disk.
    fn follow_up(&mut self) {
        self.admit_trusted();
        self.thinker.follow(self.table.job().filter(|_| !self.has_quit));
        self.events.extend(self.table.take_events());
        if let Some(Err(fault)) =
            self.autosave.as_mut().map(|it| it.update(&self.table, &mut self.vault))
        {
            let warning =
                format!("the game is not being saved automatically: {fault}; use save FILE");
            self.events.push(Event::Warning(warning));
        }
    }

    fn start_again(&mut self) -> Result<(), Refusal> {
        let table = self.table.next_game(&occasion().date)?;
        self.replace_table(
            Vault::new(&table, Home::locate()),
            table,
            Event::Began("New game.".to_owned()),
        )
    }

    fn replace_table(
        &mut self,
        mut vault: Vault,
        table: Table,
        announcement: Event,
    ) -> Result<(), Refusal> {
        let thinker = Thinker::start(entry_of(&table)?)?;
        self.follow_up();
        vault.mark_unchanged(&table);
        self.autosave = self.autosave.as_ref().map(|it| it.succeeded_by(vault.fingerprint(&table)));
        (self.vault, self.heard_counts) = (vault, BySide::default());
        (self.table, self.thinker, self.epoch) = (table, thinker, Instant::now());
        self.lingers_until = self.epoch;
        self.own_files.clear();
        self.events.push(announcement);
        if self.holds_computers {
            self.hold_computers();
        }
        Ok(())
    }
}
