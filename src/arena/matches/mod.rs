//! Matches between two players, each opening played once with each colour.

mod game;
mod statistics;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::SeedableRng;
use rand::seq::SliceRandom;

pub use game::Played;
pub use statistics::{Sprt, Tally};

use crate::engine::{Computer, spawn_searcher};
use crate::games::GameKind;
use crate::protocol::Client;
use crate::rules::{Past, Refusal, Setup, Viewer, refuse};
use crate::search::Signals;
use crate::table::{Options, Player};

pub struct Match {
    pub kind: &'static GameKind,
    pub setup: Setup,
    pub players: [Player; 2],
    pub games: usize,
    /// The clock and the move time.
    pub timing: Options,
    /// Without any, openings are random.
    pub openings: Vec<Past>,
    pub concurrency: usize,
    pub sprt: Option<Sprt>,
    pub seed: u64,
}

impl Match {
    /// Plays until the games are done, the test is decided or `signals` says stop. Games that are
    /// cut short do not count.
    pub fn play<E: From<Refusal>>(
        &self,
        signals: &Signals,
        mut on_game: impl FnMut(&Played, &Tally) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let mut book = self.openings.clone();
        book.shuffle(&mut rand_pcg::Pcg64::seed_from_u64(self.seed));
        self.check_players(&book, signals)?;
        let (next_game, mut tally) = (AtomicUsize::new(0), Tally::default());
        let (sender, results) = crossbeam_channel::unbounded();
        let play_games = |sender: crossbeam_channel::Sender<_>| {
            let indices = std::iter::repeat_with(|| next_game.fetch_add(1, Relaxed));
            for index in indices.take_while(|&index| index < self.games && !signals.is_stopped()) {
                let _ = sender.send(game::play(self, &book, index, signals));
            }
        };
        std::thread::scope(|scope| {
            let collect = || {
                for sender in std::iter::repeat_n(sender, self.concurrency.min(self.games)) {
                    spawn_searcher(scope, || play_games(sender))?;
                }
                for result in results {
                    let Some(played) = result? else { continue };
                    tally.add(&played);
                    on_game(&played, &tally)?;
                    if self.sprt.is_some_and(|test| test.verdict(&tally).is_some()) {
                        break;
                    }
                }
                Ok(tally)
            };
            let result = collect();
            signals.stop();
            result
        })
    }

    /// What the two are called, made different if they would be the same.
    pub fn names(&self) -> [String; 2] {
        let [first, second] = self.players.each_ref().map(Player::to_string);
        if first == second { [first + " (1)", second + " (2)"] } else { [first, second] }
    }

    /// A player that cannot even begin would forfeit every game, which measures nothing.
    fn check_players(&self, book: &[Past], signals: &Signals) -> Result<(), Refusal> {
        if self.players.contains(&Player::Human) {
            refuse!("a match is between computers; to play yourself, use boardroom play");
        }
        let start = match book.first() {
            Some(opening) => opening.start.clone(),
            None => self.kind.rulebook.start(&self.setup)?.view(Viewer::Omniscient).setup(),
        };
        for player in &self.players {
            Computer::check(self.kind, player)?;
            if let Player::Outside(engine) = player {
                Client::start(engine, self.kind, signals)?.set_up(&start, signals)?;
            }
        }
        Ok(())
    }
}
