//! Gets a move from any kind of computer player.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::Equipment;
use crate::games::GameKind;
use crate::protocol::Client;
use crate::rules::{BySide, Refusal, Side, View, refuse};
use crate::search::{Engine, Level, Limits, Request, Resources, Signals, Timer};
use crate::table::{Answer, Job, OutsideEngine, Player};

/// A game that is left open does not keep the processor busy for ever.
const LONGEST_PONDER: Duration = Duration::from_secs(30);

/// Does the jobs of one game, on the calling thread.
pub struct Computer {
    kind: &'static GameKind,
    engine: Box<dyn Engine>,
    /// Nothing for the engine's defaults, which are the same on every machine.
    equipment: Option<Equipment>,
    /// What the engine has been given, once it has been.
    resources: Option<Resources>,
    /// Each side's outside engine keeps one process for the game.
    outside: BySide<Option<(OutsideEngine, Client)>>,
}

impl Computer {
    pub fn new(kind: &'static GameKind, equipment: Option<Equipment>) -> Computer {
        Computer {
            kind,
            engine: (kind.engine)(),
            equipment,
            resources: None,
            outside: BySide::default(),
        }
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

    /// Gives the engine enough for a search at full strength, and keeps what it has if that will do.
    fn equip(&mut self, limits: &Limits) -> Result<(), Refusal> {
        let Some(equipment) = &self.equipment else { return Ok(()) };
        let on_clock = limits.clock.map(|it| it.remaining / Timer::USUAL_MOVES + it.bonus);
        let wanted = equipment
            .resources_for(on_clock.into_iter().chain(limits.move_time).min().unwrap_or_default());
        if self.resources.is_none() {
            self.engine.use_tablebases(&equipment.syzygy)?;
        }
        if self.resources.is_none_or(|it| it.hash_mebibytes < wanted.hash_mebibytes) {
            self.engine.set_resources(wanted)?;
            self.resources = Some(wanted);
        }
        Ok(())
    }

    /// Searches while the opponent thinks. What it finds stays in the hash table, whatever they play.
    pub fn ponder(&mut self, view: &dyn View, signals: &Signals) {
        let limits = Limits { move_time: Some(LONGEST_PONDER), thrifty: true, ..Limits::default() };
        if self.resources.is_some() {
            let _ = self.engine.search(view, &Request::within(limits), signals, &mut |_| {});
        }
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
                let (began, mut limits) = (Instant::now(), job.limits);
                if level == Level::FULL {
                    self.equip(&limits)?;
                }
                limits
                    .clock
                    .iter_mut()
                    .for_each(|it| it.remaining = it.remaining.saturating_sub(began.elapsed()));
                let most_threads = if limits.nodes.is_some() { 1 } else { usize::MAX };
                let request =
                    Request { level, seed: job.seed, most_threads, ..Request::within(limits) };
                let report = self.engine.search(&*job.view, &request, signals, &mut |_| {})?;
                let line = report.lines.into_iter().next().map(|it| it.moves).unwrap_or_default();
                Answer { best: line.first().copied(), score: report.score, line }
            }
        })
    }
}
