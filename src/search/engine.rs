//! The search as the rest of the program sees it: a view in, a report out.

use std::any::Any;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::deepening::Root;
use super::hash_table::HashTable;
use super::histories::HistoryTables;
use super::limits::Timer;
use super::solving::Claims;
use super::worker::{Shared, Worker};
use super::{
    Depth, Elo, Handicap, Level, Limits, Probe, Score, Searchable, Signals, Tablebases,
    search_thread,
};
use crate::rules::{MoveCode, OpenGame, Refusal, View, refuse};

/// A computer player for one game.
pub trait Engine: Send {
    /// Searches until a limit is reached, calling `progress` after each iteration.
    ///
    /// The calling thread has to be a [`super::search_thread`].
    fn search(
        &mut self,
        view: &dyn View,
        request: &Request,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal>;

    /// Takes effect at once, so that no search pays for it.
    fn set_resources(&mut self, resources: Resources) -> Result<(), Refusal>;

    /// From now on full-strength searches probe the tablebases in these folders, or none if the text
    /// is empty. A game that has no tablebases passes over this.
    fn use_tablebases(&mut self, _folders: &str) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether a search with no limit ends by itself once the game's solver is in reach.
    fn solves(&self) -> bool {
        false
    }

    /// Forgets what earlier searches found.
    fn forget(&mut self);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    pub hash_mebibytes: usize,
    pub threads: usize,
}

impl Default for Resources {
    fn default() -> Resources {
        Resources { hash_mebibytes: 16, threads: 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub limits: Limits,
    pub level: Level,
    /// Takes the place of the level.
    pub elo: Option<Elo>,
    /// Decides the choices of a player below full strength.
    pub seed: u64,
    /// How many of the best moves get an exact score and a line.
    pub lines: usize,
    /// If not empty, the only first moves to consider.
    pub only: Vec<MoveCode>,
    /// One thread makes a search to a count of nodes repeatable.
    pub most_threads: usize,
}

impl Request {
    /// The best line at full strength.
    pub fn within(limits: Limits) -> Request {
        Request {
            limits,
            level: Level::FULL,
            elo: None,
            seed: 0,
            lines: 1,
            only: Vec::new(),
            most_threads: usize::MAX,
        }
    }

    /// Nothing at full strength.
    pub(super) fn handicap<P: Searchable>(&self) -> Option<Handicap> {
        match self.elo {
            Some(elo) => P::LADDER.handicap(elo, P::HANDICAPS),
            None => self.level.handicap(P::HANDICAPS),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Best first. Empty only if there is no move.
    pub lines: Vec<Line>,
    /// For the side to move. A blind player has one even when it is not their turn.
    pub score: Option<Score>,
    /// The result of every move, best first, if a tablebase has them all.
    pub probes: Vec<(MoveCode, Probe)>,
    pub depth: Depth,
    pub deepest_ply: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    /// In thousandths.
    pub table_fullness: usize,
}

/// A line of play, never empty, and its score.
#[derive(Clone, Debug)]
pub struct Line {
    pub score: Score,
    pub moves: Vec<MoveCode>,
    /// What a tablebase says of the first move.
    pub probe: Option<Probe>,
}

impl Line {
    pub fn new(score: Score, moves: Vec<MoveCode>) -> Line {
        Line { score, moves, probe: None }
    }
}

/// What full-strength searches carry from one move to the next.
struct Knowledge {
    table: HashTable,
    /// One for each thread.
    histories: Vec<HistoryTables>,
}

impl Knowledge {
    fn new<P: Searchable>(kibibytes: usize, threads: usize) -> Result<Knowledge, Refusal> {
        let histories = (0..threads.max(1)).map(|_| HistoryTables::new::<P>()).collect();
        Ok(Knowledge { table: HashTable::new(kibibytes)?, histories })
    }
}

/// The [`Engine`] of an open game.
pub struct AlphaBeta<P: Searchable> {
    /// Made when first needed, so that a game against a low level never pays for it.
    knowledge: Option<Knowledge>,
    tablebases: Option<Box<dyn Tablebases<P>>>,
}

impl<P: Searchable> Default for AlphaBeta<P> {
    fn default() -> Self {
        AlphaBeta { knowledge: None, tablebases: None }
    }
}

impl<P: Searchable> AlphaBeta<P> {
    pub fn boxed() -> Box<dyn Engine> {
        Box::new(AlphaBeta::<P>::default())
    }

    pub fn moves_to_solve(view: &dyn View) -> Option<Depth> {
        let game: &OpenGame<P> = (view as &dyn Any).downcast_ref()?;
        Some((P::SOLVER?.moves_left)(game.position()))
    }

    /// [`Engine::search`], for a caller that knows the game.
    pub fn run(
        &mut self,
        game: &OpenGame<P>,
        request: &Request,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal> {
        let timer = Timer::planning(&request.limits, signals, game.position().moves_to_plan_for());
        let node_limit = request.limits.nodes.unwrap_or(u64::MAX);
        let mut search = Search { game, request, timer, node_limit, tablebases: None };
        if let Some(handicap) = request.handicap::<P>() {
            // Starting from nothing, on one thread, makes the move depend on the seed alone.
            const NODES_PER_KIBIBYTE: u64 = 128;
            let mut fresh =
                Knowledge::new::<P>((16 + handicap.nodes / NODES_PER_KIBIBYTE) as usize, 1)?;
            search.node_limit = node_limit.min(handicap.nodes);
            return Ok(search.run(&mut fresh, progress));
        }
        let Resources { hash_mebibytes, threads } = Resources::default();
        let knowledge = match &mut self.knowledge {
            Some(knowledge) => knowledge,
            none => none.insert(Knowledge::new::<P>(hash_mebibytes * 1024, threads)?),
        };
        search.tablebases = self.tablebases.as_deref();
        Ok(search.run(knowledge, progress))
    }
}

impl<P: Searchable> Engine for AlphaBeta<P> {
    fn search(
        &mut self,
        view: &dyn View,
        request: &Request,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal> {
        match (view as &dyn Any).downcast_ref() {
            Some(game) => self.run(game, request, signals, progress),
            None => refuse!("this engine plays a different game"),
        }
    }

    fn set_resources(&mut self, resources: Resources) -> Result<(), Refusal> {
        self.knowledge = None;
        let kibibytes = resources.hash_mebibytes.saturating_mul(1024);
        self.knowledge = Some(Knowledge::new::<P>(kibibytes, resources.threads)?);
        Ok(())
    }

    fn use_tablebases(&mut self, folders: &str) -> Result<(), Refusal> {
        self.tablebases =
            P::TABLEBASES.filter(|_| !folders.is_empty()).map(|open| open(folders)).transpose()?;
        Ok(())
    }

    fn solves(&self) -> bool {
        P::SOLVER.is_some()
    }

    fn forget(&mut self) {
        if let Some(Knowledge { table, histories }) = &mut self.knowledge {
            table.clear();
            histories.fill_with(HistoryTables::new::<P>);
        }
    }
}

struct Search<'a, P: Searchable> {
    game: &'a OpenGame<P>,
    request: &'a Request,
    timer: Timer<'a>,
    node_limit: u64,
    tablebases: Option<&'a dyn Tablebases<P>>,
}

impl<P: Searchable> Search<'_, P> {
    /// Lazy SMP: the helpers search the same root, and help only through the shared hash table.
    fn run(self, knowledge: &mut Knowledge, progress: &mut dyn FnMut(&Report)) -> Report {
        let Search { game, request, timer, node_limit, tablebases } = self;
        knowledge.table.begin_search();
        let threads = request.most_threads.clamp(1, knowledge.histories.len());
        let (nodes, finished) = (AtomicU64::new(0), AtomicBool::new(false));
        let claims = (threads > 1 && P::SOLVER.is_some()).then(Claims::default);
        let shared = Shared { table: &knowledge.table, timer, node_limit, nodes, finished, claims };
        let deepen = |histories: &mut HistoryTables, progress: Option<&mut dyn FnMut(&Report)>| {
            let mut worker = Worker::new(game, &shared, histories, tablebases);
            Root::new(game, request, &mut worker).deepen(&mut worker, progress)
        };
        let (own, helpers) = knowledge.histories[..threads].split_at_mut(1);
        let report = std::thread::scope(|scope| {
            for histories in helpers {
                // If the system refuses a thread, the search is only slower.
                let builder = search_thread("search");
                let _ = builder.spawn_scoped(scope, || deepen(histories, None));
            }
            let report = deepen(&mut own[0], Some(progress));
            shared.finished.store(true, Relaxed);
            report
        });
        Report { nodes: shared.nodes.load(Relaxed), ..report }
    }
}
