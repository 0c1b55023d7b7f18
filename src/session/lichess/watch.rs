//! What has been heard of the game, and passing it on as news.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::rematch::Rematch;
use super::reports;
use crate::rules::{BySide, Refusal, Side};
use crate::session::locked;
use crate::session::mirror::{News, Outbox};
use crate::sites::lichess::Account;
use crate::sites::lichess::wire::{Chat, Game, GameLine};
use crate::sites::{Fault, Feed, Heard};
use crate::table::Presence;

/// How often a game that has not yet been reached is asked for.
const ATTEMPTS: u32 = 4;

pub type Shared = Arc<Mutex<Watch>>;

pub struct Watch {
    pub account: Account,
    outbox: Outbox,
    /// For the threads of its feeds, which end with it.
    own: Weak<Mutex<Watch>>,
    /// The id of the game that is wanted, and its stream until it is over.
    wanted: String,
    feed: Option<Feed>,
    /// Since the stream last gave the game.
    failures: u32,
    seat: Option<Seat>,
    pub rematch: Rematch,
}

struct Seat {
    game: Game,
    side: Side,
    /// When the clocks were as the game has them.
    heard_at: Instant,
    /// While the opponent is away: how long they had to come back.
    patience: Option<Duration>,
    chat: Vec<Chat>,
    /// What the player has said, and has not yet come back on the stream.
    echoes: Vec<String>,
}

impl Watch {
    pub fn new(account: Account, outbox: Outbox, own: Weak<Mutex<Watch>>) -> Watch {
        let (wanted, feed, failures, seat, rematch) = Default::default();
        Watch { account, outbox, own, wanted, feed, failures, seat, rematch }
    }

    pub fn turn_to(&mut self, id: &str) -> Result<(), Refusal> {
        (self.wanted, self.failures, self.rematch) = (id.to_owned(), 0, Rematch::default());
        let (pass_on, catch_up) = (self.listener(Watch::hear), self.listener(Watch::catch_up_on));
        let (account, game) = (self.account.clone(), id.to_owned());
        let hear = move |heard| {
            let is_whole = matches!(heard, Heard::Line(GameLine::GameFull(_)));
            pass_on(heard);
            // The stream does not repeat what was said while it was down.
            if is_whole && let Ok(lines) = account.chat(&game) {
                catch_up(lines);
            }
        };
        self.feed = Some(self.account.follow(id, hear)?);
        Ok(())
    }

    /// Has a feed's thread do this, for as long as the same game is wanted.
    pub fn listener<T>(&self, hear: fn(&mut Watch, T)) -> impl Fn(T) + Send + use<T> {
        let (own, game) = (self.own.clone(), self.wanted.clone());
        move |heard| {
            if let Some(watch) = own.upgrade()
                && let mut watch = locked(&watch)
                && watch.wanted == game
            {
                hear(&mut watch, heard);
            }
        }
    }

    /// The game, the player's side, and whether the opponent is away.
    pub fn standing(&self) -> Result<(Game, Side, bool), Refusal> {
        let seat = self.seat.as_ref().filter(|it| it.game.id == self.wanted);
        let seat = seat.ok_or(Refusal::new("the next game is about to begin"))?;
        Ok((seat.game.clone(), seat.side, seat.patience.is_some()))
    }

    pub fn post(&self, news: News) {
        self.outbox.post(news);
    }

    pub fn post_report(&self) {
        let Some(Seat { game, side, heard_at, patience, .. }) = &self.seat else { return };
        let mut report = reports::report(game);
        (report.turn_time, report.patience) = (heard_at.elapsed(), *patience);
        report.offers.rematch = BySide::from_fn(|it| self.rematch.is_offered(it == *side));
        if patience.is_some() {
            report.presence[!*side] = Presence::Away;
        }
        self.post(News::Report(report.into()));
    }

    pub fn expect_echo(&mut self, text: &str) {
        self.seat.iter_mut().for_each(|seat| seat.echoes.push(text.to_owned()));
    }

    /// The stream would too, but only while the game is on.
    pub fn tell_own_words(&mut self, text: &str) {
        self.tell_of(Chat { user: self.account.profile.username.clone(), text: text.to_owned() });
    }

    fn hear(&mut self, heard: Heard<GameLine>) {
        match (heard, self.seat.as_mut().filter(|it| it.game.id == self.wanted)) {
            (Heard::Line(GameLine::GameFull(game)), _) => {
                if let Err(fault) = self.sit_at(*game) {
                    self.close(format!("{fault}"));
                }
            }
            (Heard::Line(GameLine::GameState(state)), Some(seat)) => {
                (seat.game.state, seat.heard_at) = (state, Instant::now());
                self.post_report();
                self.take_ending();
            }
            (
                Heard::Line(GameLine::OpponentGone { gone, claim_win_in_seconds: left }),
                Some(seat),
            ) => {
                // Later lines only count the same time down.
                seat.patience =
                    gone.then(|| seat.patience.unwrap_or(Duration::from_secs(left.unwrap_or(0))));
                self.post_report();
            }
            // Spectators may be discussing the position, which would be help.
            (Heard::Line(GameLine::ChatLine { room, username, text }), Some(seat))
                if room == "player" =>
            {
                let is_own = username.eq_ignore_ascii_case(&self.account.profile.username);
                match seat.echoes.iter().position(|it| is_own && *it == text) {
                    Some(index) => drop(seat.echoes.remove(index)),
                    None => self.tell_of(Chat { user: username, text }),
                }
            }
            (Heard::Lost(fault), seat) => {
                let is_seated = seat.is_some();
                self.lose_link(&fault, is_seated);
            }
            (Heard::Ended(Some(fault)), None) if fault.status() == Some(404) => {
                self.close(format!("you have no game or challenge called {}", self.wanted));
            }
            (Heard::Ended(Some(fault)), _) => self.close(fault.to_string()),
            _ => {}
        }
    }

    fn lose_link(&mut self, fault: &Fault, is_seated: bool) {
        self.failures += 1;
        match self.failures {
            _ if self.feed.is_none() => {}
            1 if is_seated => self
                .post(News::Warning(format!("{fault}; connecting again, while any clock runs on"))),
            failures if !is_seated && (failures == ATTEMPTS || fault.is_answer()) => {
                self.close(format!(
                    "{fault}; to try again, run: boardroom lichess play {}",
                    self.wanted
                ));
            }
            _ => {}
        }
    }

    fn sit_at(&mut self, game: Game) -> Result<(), Refusal> {
        let was_lost = std::mem::take(&mut self.failures) > 0;
        if let Some(seat) = self.seat.as_mut().filter(|it| it.game.id == game.id) {
            (seat.game, seat.heard_at, seat.patience) = (game, Instant::now(), None);
            was_lost.then(|| self.post(News::Told("Connected again.".to_owned())));
            self.post_report();
        } else {
            let unknown =
                || Refusal::new(format_args!("Boardroom does not play {}", game.variant.key));
            let variant = game.variant.variant().ok_or_else(unknown)?;
            let side =
                Side::BOTH.into_iter().find(|&it| game.player(it).id == self.account.profile.id);
            let side = side
                .filter(|_| game.id == self.wanted)
                .ok_or(Refusal::new("that game is not yours"))?;
            let address = self.account.address_of(&game.id);
            let introduction = reports::introduction(&game, side, &address);
            self.post(News::Paired(reports::pairing(&game, variant, side, address)));
            self.post(News::Told(introduction));
            let (patience, chat, echoes) = Default::default();
            self.seat = Some(Seat { game, side, heard_at: Instant::now(), patience, chat, echoes });
            self.post_report();
        }
        self.take_ending();
        Ok(())
    }

    fn take_ending(&mut self) {
        let Some(seat) = self.seat.as_mut().filter(|it| it.game.state.is_over()) else { return };
        seat.patience = None;
        if reports::is_aborted(&seat.game.state) {
            self.close("The game was aborted, and has no result.".to_owned());
        } else if self.feed.take().is_some() {
            self.listen_for_rematch();
        }
    }

    fn close(&mut self, reason: String) {
        self.feed = None;
        self.post(News::Closed(reason));
    }

    fn catch_up_on(&mut self, lines: Vec<Chat>) {
        let mut told = self.seat.as_ref().map(|it| it.chat.clone()).unwrap_or_default();
        for line in lines {
            match told.iter().position(|it| *it == line) {
                Some(index) => drop(told.remove(index)),
                None => self.tell_of(line),
            }
        }
    }

    fn tell_of(&mut self, line: Chat) {
        self.post(News::Said { name: line.user.clone(), text: line.text.clone() });
        self.seat.iter_mut().for_each(|seat| seat.chat.push(line.clone()));
    }
}
