//! Gets a move from any kind of computer player.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::Equipment;
use super::book::book_move;
use super::manners::{Manners, thinking_time};
use crate::games::GameKind;
use crate::protocol::{Client, Log};
use crate::rules::{BySide, Refusal, Side, View, refuse};
use crate::search::{Elo, Engine, Level, Limits, Request, Resources, Signals, Timer};
use crate::table::{Answer, Job, OutsideEngine, Player, Purpose};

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
    manners: Manners,
    /// Where all that is said to and by an outside engine goes.
    pub log: Option<Log>,
}

impl Computer {
    pub fn new(kind: &'static GameKind, equipment: Option<Equipment>) -> Computer {
        Computer {
            kind,
            engine: (kind.engine)(),
            equipment,
            resources: None,
            outside: BySide::default(),
            manners: Manners::default(),
            log: None,
        }
    }

    /// Refuses a player that could never play this game.
    pub fn check(kind: &GameKind, player: &Player) -> Result<(), Refusal> {
        match player {
            Player::Outside(engine) => Client::check(engine, kind),
            Player::Rated(_) if kind.ladder.is_none() => {
                refuse!(
                    "{} has no rated opponents: choose a level from 1 to 5",
                    kind.rulebook.title
                )
            }
            Player::Baseline if kind.baseline.is_none() => {
                refuse!("{} has no baseline player", kind.rulebook.title)
            }
            _ => Ok(()),
        }
    }

    /// Begins a new game, and does beforehand what a player's first move would otherwise have to wait for.
    pub fn prepare(
        &mut self,
        side: Side,
        player: &Player,
        signals: &Signals,
    ) -> Result<(), Refusal> {
        match player {
            Player::Outside(engine) => {
                // A process that has played before goes on, with either colour, if it can be told to start afresh.
                let used = self.outside[side].take().or(self.outside[!side].take());
                self.outside[side] = used.and_then(|(seated, mut client)| {
                    (client.can_restart() && client.new_game(signals).is_ok())
                        .then_some((seated, client))
                });
                self.client(side, engine, signals).map(drop)
            }
            _ if player.is_full_strength(self.kind) => {
                self.engine.set_resources(Resources::default())
            }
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
        let start = || {
            Ok::<_, Refusal>((
                engine.clone(),
                Client::logged(engine, self.kind, self.log.clone(), signals)?,
            ))
        };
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
            Player::Level(_) => self.choose(job, signals)?.0,
            &Player::Rated(elo)
                if job.is_social && self.equipment.as_ref().is_some_and(|it| it.has_manners) =>
            {
                self.choose_like_a_person(job, elo, signals)?
            }
            Player::Rated(_) => self.choose(job, signals)?.0,
        })
    }

    /// Our own engine's move, and whether it is from the book. A level has a book only at a person's table.
    fn choose(&mut self, job: &Job, signals: &Signals) -> Result<(Answer, bool), Refusal> {
        let (began, mut limits) = (Instant::now(), job.limits);
        let (level, elo) = match job.player {
            Player::Rated(elo) => (Level::FULL, Some(elo)),
            Player::Level(level) => (level, None),
            _ => (Level::FULL, None),
        };
        let has_book = job.purpose == Purpose::Move && (elo.is_some() || self.equipment.is_some());
        let polyglot = self.equipment.as_ref().and_then(|it| it.book.as_deref());
        if let Some(rating) = job.player.rating(self.kind).filter(|_| has_book)
            && let best @ Some(_) = book_move(self.kind, polyglot, &*job.view, rating, job.seed)?
        {
            return Ok((Answer { best, ..Answer::default() }, true));
        }
        if job.player.is_full_strength(self.kind) {
            self.equip(&limits)?;
        }
        limits
            .clock
            .iter_mut()
            .for_each(|it| it.remaining = it.remaining.saturating_sub(began.elapsed()));
        let most_threads = if limits.nodes.is_some() { 1 } else { usize::MAX };
        let request =
            Request { level, elo, seed: job.seed, most_threads, ..Request::within(limits) };
        let report = self.engine.search(&*job.view, &request, signals, &mut |_| {})?;
        let line = report.lines.into_iter().next().map(|it| it.moves).unwrap_or_default();
        let (best, depth) = (line.first().copied(), Some(report.depth));
        Ok((Answer { best, score: report.score, line, depth, courtesy: None }, false))
    }

    fn choose_like_a_person(
        &mut self,
        job: &Job,
        elo: Elo,
        signals: &Signals,
    ) -> Result<Answer, Refusal> {
        const GLANCE: Duration = Duration::from_millis(10);
        let began = Instant::now();
        let (mut answer, is_book) = self.choose(job, signals)?;
        let (scene, ply) = (job.view.scene(), job.view.past().moves.len());
        // A game that fills its board is never dead.
        let is_calm = scene.has_home_edges && scene.is_ending();
        answer.courtesy =
            answer.score.and_then(|it| self.manners.courtesy(self.kind, elo, ply, it, is_calm));
        let target = answer.best.and_then(|mv| job.view.describe(mv).gesture.to);
        let is_recapture =
            target.is_some_and(|it| scene.cell(it).moved && scene.cell(it).figure.is_some());
        let is_routine = is_book || is_recapture || job.view.moves().len() == 1;
        let time = thinking_time(&job.limits, ply, is_routine, job.seed);
        while !job.is_quick && !signals.is_stopped() && began.elapsed() < time {
            std::thread::sleep(time.saturating_sub(began.elapsed()).min(GLANCE));
        }
        Ok(answer)
    }
}
