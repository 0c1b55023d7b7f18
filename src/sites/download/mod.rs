//! Fetching a player's games, oldest first, into a file that may have some of them already.

mod chess_com;
mod collection;
mod lichess;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, Sender, bounded};
use serde::{Deserialize, Serialize};

use self::collection::Collection;
use super::lichess::token;
use super::web::require_word;
use super::{Fault, Site};
use crate::rules::{Refusal, refuse};
use crate::search::Signals;
use crate::store::{Destination, Home};

/// Games are written when so many have come, or so long has passed.
const BATCH: (usize, Duration) = (200, Duration::from_secs(1));
/// How often a request is made before a fault is given in to.
const ATTEMPTS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Lichess,
    ChessCom,
}

pub struct Download<'a> {
    pub source: Source,
    pub user: &'a str,
    /// How the site can reach whoever is downloading.
    pub contact: Option<&'a str>,
    pub destination: Destination,
    pub home: &'a Home,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub added: usize,
    /// The games in the file that have an address.
    pub total: usize,
    /// Those that the site has no PGN for.
    pub skipped: usize,
}

pub enum Progress {
    /// So many parts are done, of how many if that is known.
    Reached(u64, Option<u64>, Tally),
    Warning(String),
}

/// Where the next download takes up.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Bookmark {
    /// Every game before this is in the file: a time on Lichess, a month on Chess.com.
    since: u64,
    /// Of the months from then on.
    etags: BTreeMap<u64, String>,
}

/// What the thread that fetches tells the one that writes.
enum News {
    /// Its address, and its PGN if it has any.
    Game(String, Option<String>),
    Marked(Bookmark),
    /// Another part is done.
    Stepped,
    /// How many parts are to come.
    Sized(u64),
    Warning(String),
    Ended(Result<(), Refusal>),
}

struct Fetcher {
    site: Site,
    user: String,
    bookmark: Bookmark,
    news: Sender<News>,
}

impl Download<'_> {
    /// Whatever has come is in the file and the tally, however it ends.
    pub fn run(
        self,
        signals: &Signals,
        tally: &mut Tally,
        mut tell: impl FnMut(Progress),
    ) -> Result<(), Refusal> {
        require_word("user name", self.user)?;
        let (site, source, user) = (self.site()?, self.source, self.user.to_lowercase());
        let subject = format!("{} {user}", site.address);
        let (mut file, bookmark) = Collection::open(self.destination, &subject, self.home)?;
        let ((news, inbox), known) = (bounded(BATCH.0), file.len() as u64);
        let mut fetcher = Fetcher { site: site.clone(), user, bookmark, news };
        let fetch = move || {
            let ending = match source {
                Source::Lichess => fetcher.fetch_from_lichess(known),
                Source::ChessCom => fetcher.fetch_from_chess_com(),
            };
            fetcher.tell(News::Ended(ending));
        };
        std::thread::Builder::new().spawn(fetch).map_err(Refusal::from_io)?;

        let (mut done, mut size, mut written) = (0, None, Instant::now());
        let ending = loop {
            match inbox.recv_timeout(BATCH.1 / 10) {
                _ if signals.is_stopped() => break Err(Refusal::new("stopped")),
                Ok(News::Game(address, pgn)) => {
                    tally.skipped += usize::from(!pgn.is_some_and(|it| file.take(&address, &it)));
                }
                Ok(News::Marked(bookmark)) => file.mark(bookmark),
                Ok(News::Stepped) => done += 1,
                Ok(News::Sized(parts)) => size = Some(parts),
                Ok(News::Warning(text)) => tell(Progress::Warning(text)),
                Ok(News::Ended(ending)) => break ending,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => refuse!("its thread has stopped"),
            }
            if file.waiting() >= BATCH.0 || written.elapsed() >= BATCH.1 {
                file.write(tally)?;
                written = Instant::now();
            }
            tell(Progress::Reached(done, size, *tally));
        };
        site.hang_up();
        file.write(tally).and(ending)
    }

    fn site(&self) -> Result<Site, Refusal> {
        let is_plain = |text: &str| text.bytes().all(|it| (b' '..=b'~').contains(&it));
        let remark = match self.contact {
            Some(contact) if is_plain(contact) => format!("contact: {contact}"),
            Some(_) => refuse!("a contact is written in plain ASCII"),
            None => format!("username: {}", self.user),
        };
        Ok(match self.source {
            Source::Lichess => {
                let site = Site::lichess()?.signed(&remark);
                // It only makes the download quicker.
                let token = token::recall(&site, self.home).ok().flatten();
                site.with_token(token)
            }
            Source::ChessCom => Site::chess_com()?.signed(&remark),
        })
    }
}

impl Fetcher {
    /// Says whether anyone is still listening.
    fn tell(&self, news: News) -> bool {
        self.news.send(news).is_ok()
    }

    /// Tries again after a 429 or a broken link, for as long as the bookmark gets further.
    fn patiently<T>(
        &mut self,
        mut request: impl FnMut(&mut Fetcher) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut failures = 0;
        loop {
            let before = self.bookmark.since;
            let fault = match request(self) {
                Ok(answer) => return Ok(answer),
                Err(fault) => fault,
            };
            failures = if self.bookmark.since > before { 1 } else { failures + 1 };
            let wait = match fault {
                _ if failures == ATTEMPTS => return Err(fault),
                Fault::Busy(_, rest) => rest * failures,
                Fault::Broken(..) => Duration::from_millis(250 << failures),
                _ => return Err(fault),
            };
            if !self.tell(News::Warning(format!("{fault}; waiting to try again"))) {
                return Err(fault);
            }
            std::thread::sleep(wait);
        }
    }

    fn explained(&self, fault: Fault) -> Refusal {
        match fault.status() {
            Some(404 | 410) => {
                Refusal::new(format_args!("{} has no player called {}", self.site.name, self.user))
            }
            Some(403) => Refusal::new(format_args!("{fault}; it may want --contact EMAIL")),
            _ => fault.into(),
        }
    }
}
