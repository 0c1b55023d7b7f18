//! Matches between two players or among several, each opening played once with each colour.

mod adjudication;
mod entrant;
mod game;
mod resuming;
mod statistics;

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crossbeam_channel::Sender;
use rand::SeedableRng;
use rand::seq::SliceRandom;

pub use self::adjudication::{Adjudication, Threshold};
pub use self::entrant::{Allowance, Entrant, MatchClock};
pub use self::game::{Played, Verdict};
pub use self::statistics::{Sprt, Standings, Tally};
use crate::engine::{Computer, spawn_searcher};
use crate::games::GameKind;
use crate::protocol::{Client, Log};
use crate::rules::{BySide, Past, Refusal, Setup, Viewer, refuse};
use crate::search::Signals;
use crate::table::{Player, Snapshot, Table};

/// Says which run a game is of, so that the run can be resumed.
const RUN_TAG: &str = "BoardroomRun";

pub struct Match {
    pub kind: &'static GameKind,
    pub setup: Setup,
    pub entrants: Vec<Entrant>,
    /// The first entrant meets the others, who do not meet each other.
    pub is_gauntlet: bool,
    /// For each two that meet.
    pub games: usize,
    pub allowance: Allowance,
    pub adjudication: Adjudication,
    /// Without any, openings are random.
    pub openings: Vec<Past>,
    pub concurrency: usize,
    /// Of the first entrant.
    pub sprt: Option<Sprt>,
    pub seed: u64,
    /// The games that an earlier run has played.
    pub finished: Vec<Verdict>,
    pub log: Option<Log>,
    pub is_watched: bool,
}

pub enum News<'a> {
    /// The first game, or the first after a break, is about to start.
    Began,
    Finished(&'a Played),
    /// In the game that is being watched.
    Moved(&'a Snapshot),
}

enum Message {
    Finished(Result<Option<Played>, Refusal>),
    Moved(Box<Snapshot>),
}

impl Match {
    /// From random openings, with no limits.
    pub fn new(kind: &'static GameKind, entrants: Vec<Entrant>, games: usize) -> Match {
        Match {
            kind,
            setup: Setup::default(),
            entrants,
            is_gauntlet: false,
            games,
            allowance: Allowance::default(),
            adjudication: Adjudication::default(),
            openings: Vec::new(),
            concurrency: 1,
            sprt: None,
            seed: rand::random(),
            finished: Vec::new(),
            log: None,
            is_watched: false,
        }
    }

    /// Plays until the games are done, the test is decided or `signals` says stop. Games that are
    /// cut short do not count.
    pub fn play<E: From<Refusal>>(
        &self,
        signals: &Signals,
        mut tell: impl FnMut(News, &Standings) -> Result<(), E>,
    ) -> Result<Standings, E> {
        let mut book = self.openings.clone();
        book.shuffle(&mut rand_pcg::Pcg64::seed_from_u64(self.seed));
        self.check_players(&book, signals)?;
        let mut standings = Standings::new(self.entrants.len());
        self.finished.iter().for_each(|game| standings.add(self.seats(game.index), game));
        let is_decided =
            |it: &Standings| self.sprt.is_some_and(|test| test.verdict(&it.overall[0]).is_some());
        if is_decided(&standings) {
            return Ok(standings);
        }
        tell(News::Began, &standings)?;
        let done = HashSet::<usize>::from_iter(self.finished.iter().map(|it| it.index));
        let (queue, boards) =
            (Mutex::new(self.indices().filter(|it| !done.contains(it))), AtomicUsize::new(0));
        let (sender, messages) = crossbeam_channel::unbounded();
        let play_games = |sender: Sender<Message>| {
            let number = boards.fetch_add(1, Relaxed);
            let watch = |table: &Table| {
                if self.is_watched && number == 0 && sender.is_empty() {
                    let _ = sender.send(Message::Moved(table.snapshot(Viewer::Omniscient).into()));
                }
            };
            let mut board = game::Board::new(self, &book, number);
            while let Some(index) =
                queue.lock().ok().and_then(|mut it| it.next()).filter(|_| !signals.is_stopped())
            {
                let played = board
                    .as_mut()
                    .map_err(|it| it.clone())
                    .and_then(|it| it.play(index, signals, &watch));
                let _ = sender.send(Message::Finished(played));
            }
        };
        std::thread::scope(|scope| {
            let collect = || {
                for sender in std::iter::repeat_n(sender, self.concurrency.min(self.game_count())) {
                    spawn_searcher(scope, || play_games(sender))?;
                }
                for message in messages {
                    match message {
                        Message::Moved(snapshot) => tell(News::Moved(&snapshot), &standings)?,
                        Message::Finished(played) => {
                            let Some(played) = played? else { continue };
                            standings.add(self.seats(played.verdict.index), &played.verdict);
                            tell(News::Finished(&played), &standings)?;
                        }
                    }
                    if is_decided(&standings) {
                        break;
                    }
                }
                Ok(standings)
            };
            let result = collect();
            signals.stop();
            result
        })
    }

    /// What the entrants are called, made different where they would be the same.
    pub fn names(&self) -> Vec<String> {
        let names = Vec::from_iter(
            self.entrants.iter().map(|it| it.name.clone().unwrap_or(it.player.to_string())),
        );
        let distinct =
            |(index, name): (usize, &String)| match names.iter().filter(|it| *it == name).count() {
                1 => name.clone(),
                _ => format!("{name} ({})", index + 1),
            };
        names.iter().enumerate().map(distinct).collect()
    }

    pub fn game_count(&self) -> usize {
        self.games.saturating_mul(self.pairings().len())
    }

    /// Which entrant has each side in a game.
    pub fn seats(&self, index: usize) -> BySide<usize> {
        let pairings = self.pairings();
        let pairing = pairings[index / 2 % pairings.len()];
        BySide::from_fn(|side| {
            pairing[(index + usize::from(side != self.kind.rulebook.first_mover)) % 2]
        })
    }

    fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.entrants.len();
        let firsts = 0..if self.is_gauntlet { 1 } else { count };
        firsts.flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    /// In a round, every pairing plays the same opening with each colour.
    fn round(&self, index: usize) -> usize {
        index / 2 / self.pairings().len()
    }

    fn indices(&self) -> impl Iterator<Item = usize> + Send {
        let in_round = 2 * self.pairings().len();
        let (games, all) = (self.games, 0..self.games.div_ceil(2).saturating_mul(in_round));
        all.filter(move |index| 2 * (index / in_round) + index % 2 < games)
    }

    fn allowance_of(&self, entrant: usize) -> Allowance {
        Some(self.entrants[entrant].allowance)
            .filter(|it| *it != Allowance::default())
            .unwrap_or(self.allowance)
    }

    /// A player that cannot even begin would forfeit every game, which measures nothing.
    fn check_players(&self, book: &[Past], signals: &Signals) -> Result<(), Refusal> {
        let start = match book.first() {
            Some(opening) => opening.start.clone(),
            None => self.kind.rulebook.start(&self.setup)?.view(Viewer::Omniscient).setup(),
        };
        for (index, Entrant { player, .. }) in self.entrants.iter().enumerate() {
            Computer::check(self.kind, player)?;
            let Allowance { nodes, depth, .. } = self.allowance_of(index);
            match player {
                Player::Human => {
                    refuse!("a match is between computers; to play yourself, use boardroom play")
                }
                Player::Outside(engine) => {
                    if (nodes.is_some() || depth.is_some())
                        && !engine.protocol.takes_search_limits()
                    {
                        refuse!(
                            "{engine}: {} has no limit on nodes or depth; use the engine's own setting",
                            engine.protocol.keyword()
                        );
                    }
                    Client::start(engine, self.kind, signals)?.set_up(&start, signals)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
