//! Gets a move from any kind of computer player.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::Entry;
use crate::protocol::Client;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::search::{Engine, Level, Request, Resources, Signals};
use crate::table::{Answer, Job, OutsideEngine, Player};

/// Does the jobs of one game, on the calling thread.
pub struct Computer {
    entry: &'static Entry,
    engine: Box<dyn Engine>,
    /// Each side's outside engine keeps one process for the game.
    outside: BySide<Option<(OutsideEngine, Client)>>,
}

impl Computer {
    pub fn new(entry: &'static Entry) -> Computer {
        Computer { entry, engine: (entry.engine)(), outside: BySide::default() }
    }

    /// Refuses a player that could never play this game.
    pub fn check(entry: &Entry, player: &Player) -> Result<(), Refusal> {
        match player {
            Player::Outside(engine) => Client::check(engine, entry),
            Player::Baseline if entry.baseline.is_none() => {
                refuse!("{} has no baseline player", entry.rulebook.title)
            }
            _ => Ok(()),
        }
    }

    /// Does beforehand what a player's first move would otherwise have to wait for.
    pub fn prepare(
        &mut self,
        side: Side,
        player: &Player,
        signals: &Signals,
    ) -> Result<(), Refusal> {
        match player {
            Player::Outside(engine) => self.client(side, engine, signals).map(drop),
            Player::Level(Level::FULL) => self.engine.set_resources(Resources::default()),
            _ => Ok(()),
        }
    }

    fn client(
        &mut self,
        side: Side,
        engine: &OutsideEngine,
        signals: &Signals,
    ) -> Result<&mut Client, Refusal> {
        let running = self.outside[side].take().filter(|(seated, _)| seated == engine);
        let start =
            || Ok::<_, Refusal>((engine.clone(), Client::start(engine, self.entry, signals)?));
        Ok(&mut self.outside[side].insert(running.map_or_else(start, Ok)?).1)
    }

    pub fn work(&mut self, job: &Job, signals: &Signals) -> Result<Answer, Refusal> {
        let unscored = |best| Answer { best, score: None };
        Ok(match &job.player {
            Player::Human => refuse!("a person has this seat"),
            Player::Random => {
                let mut rng = rand_pcg::Pcg64::seed_from_u64(job.seed);
                unscored(job.view.moves().choose(&mut rng).copied())
            }
            Player::Baseline => {
                unscored(self.entry.baseline.and_then(|player| player(&*job.view, job.seed)))
            }
            Player::Outside(engine) => {
                let client = self.client(job.side, engine, signals)?;
                let answer = client.think(&*job.view, &job.limits, signals);
                if answer.is_err() && !signals.is_stopped() {
                    // The next job gets a fresh process.
                    self.outside[job.side] = None;
                }
                answer?
            }
            &Player::Level(level) => {
                let request = Request { level, seed: job.seed, ..Request::within(job.limits) };
                let report = self.engine.search(&*job.view, &request, signals, &mut |_| {})?;
                Answer { best: report.lines.first().map(|line| line.moves[0]), score: report.score }
            }
        })
    }
}
