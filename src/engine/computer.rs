//! Gets a move from any kind of computer player.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::GameKind;
use crate::protocol::Client;
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::search::{Engine, Level, Request, Resources, Signals};
use crate::table::{Answer, Job, OutsideEngine, Player};

/// Does the jobs of one game, on the calling thread.
pub struct Computer {
    kind: &'static GameKind,
    engine: Box<dyn Engine>,
    /// Each side's outside engine keeps one process for the game.
    outside: BySide<Option<(OutsideEngine, Client)>>,
}

impl Computer {
    pub fn new(kind: &'static GameKind) -> Computer {
        Computer { kind, engine: (kind.engine)(), outside: BySide::default() }
    }

    /// Refuses a player that could never play this game.
    pub fn check(kind: &GameKind, player: &Player) -> Result<(), Refusal> {
        match player {
            Player::Outside(engine) => Client::check(engine, kind),
            Player::Baseline if kind.baseline.is_none() => {
                refuse!("{} has no baseline player", kind.rulebook.title)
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
            || Ok::<_, Refusal>((engine.clone(), Client::start(engine, self.kind, signals)?));
        Ok(&mut self.outside[side].insert(running.map_or_else(start, Ok)?).1)
    }

    /// Ends the outside engines.
    pub fn dismiss(&mut self) {
        self.outside = BySide::default();
    }

    pub fn work(&mut self, job: &Job, signals: &Signals) -> Result<Answer, Refusal> {
        let unscored = |best| Answer { best, ..Answer::default() };
        Ok(match &job.player {
            Player::Human => refuse!("a person has this seat"),
            Player::Random => {
                let mut rng = rand_pcg::Pcg64::seed_from_u64(job.seed);
                unscored(job.view.moves().choose(&mut rng).copied())
            }
            Player::Baseline => {
                unscored(self.kind.baseline.and_then(|player| player(&*job.view, job.seed)))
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
                let line = report.lines.into_iter().next().map(|it| it.moves).unwrap_or_default();
                Answer { best: line.first().copied(), score: report.score, line }
            }
        })
    }
}
