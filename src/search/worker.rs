//! The state of one searching thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::hash_table::HashTable;
use super::histories::{Context, HistoryTables, Slots};
use super::limits::Timer;
use super::node::legal_tt_move;
use super::solving::Claims;
use super::{Handicap, MAX_PLY, Score, Searchable, Tablebases};
use crate::rules::OpenGame;

/// How many nodes pass between looks at the clock and the signals.
const POLL_INTERVAL: u64 = 512;

/// The search ran out of time or nodes, or was told to stop. Its unfinished scores mean nothing.
#[derive(Debug)]
pub struct Stopped;

/// What the threads of one search share.
pub struct Shared<'a> {
    pub table: &'a HashTable,
    pub timer: Timer<'a>,
    pub node_limit: u64,
    pub nodes: AtomicU64,
    /// The main thread is done, so the helpers should be too.
    pub finished: AtomicBool,
    /// Only where several threads may run a solver.
    pub claims: Option<Claims>,
}

impl Shared<'_> {
    /// Adds a thread's latest nodes, and gives those of all threads.
    pub fn count(&self, fresh: u64) -> u64 {
        self.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    pub fn must_stop(&self) -> bool {
        self.finished.load(Relaxed) || self.timer.must_stop()
    }
}

pub type Variation<M> = ArrayVec<M, MAX_PLY>;

/// What is known of one ply of the line being searched.
pub struct Frame<M> {
    pub evaluation: Option<Score>,
    /// The [`Searchable::arrival`] of the move being searched from here; none for a null move.
    pub arrival: Option<usize>,
    /// Where that move is counted, if it is quiet, and by how many plies it is reduced.
    pub quiet: Option<Slots>,
    pub reduction: i32,
    /// How many nodes at this ply have been cut off, below the node two plies up.
    pub cutoffs: u32,
    pub killer: Option<M>,
    /// A move to leave out, while testing whether it is the only good one.
    pub excluded: Option<M>,
    pub variation: Variation<M>,
}

pub struct Worker<'a, P: Searchable> {
    pub shared: &'a Shared<'a>,
    pub histories: &'a mut HistoryTables,
    pub scratch: P::Scratch,
    pub tablebases: Option<&'a dyn Tablebases<P>>,
    pub frames: Vec<Frame<P::Move>>,
    /// The keys of the positions before the current one, from the game's past and the search.
    pub path: Vec<u64>,
    pub nodes: u64,
    pub deepest_ply: usize,
    pub root_plies: usize,
    /// While a null move is verified, no node is pruned before this ply.
    pub first_pruned_ply: usize,
    /// The first iteration may pass the node limit, so that there is a move worth playing.
    pub may_run_out: bool,
    /// The handicap and the seed of a player who overlooks moves.
    pub blindness: Option<(Handicap, u64)>,
    next_poll: u64,
    shared_nodes: u64,
}

impl<'a, P: Searchable> Worker<'a, P> {
    /// Whether a player who errs as people do fails to think of this move.
    #[inline]
    pub fn overlooks(&self, position: &P, mv: P::Move) -> bool {
        self.blindness.is_some_and(|(handicap, seed)| {
            handicap.overlooks(seed, mv.into(), position.salience(mv, None))
        })
    }

    pub fn new(
        game: &OpenGame<P>,
        shared: &'a Shared<'a>,
        histories: &'a mut HistoryTables,
        tablebases: Option<&'a dyn Tablebases<P>>,
    ) -> Self {
        let mut path: Vec<u64> = game.repeatable_keys().collect();
        path.reverse();
        path.reserve(MAX_PLY + 1);
        let frame = |_| Frame {
            evaluation: None,
            arrival: None,
            quiet: None,
            reduction: 0,
            cutoffs: 0,
            killer: None,
            excluded: None,
            variation: Variation::new(),
        };
        Worker {
            shared,
            histories,
            scratch: P::Scratch::default(),
            frames: (0..MAX_PLY + 2).map(frame).collect(),
            path,
            nodes: 0,
            deepest_ply: 0,
            root_plies: 0,
            first_pruned_ply: 0,
            tablebases,
            may_run_out: false,
            blindness: None,
            next_poll: shared.node_limit.min(POLL_INTERVAL),
            shared_nodes: 0,
        }
    }

    /// Counts a node, and now and then looks whether to stop.
    #[inline]
    pub fn enter(&mut self, ply: usize) -> Result<(), Stopped> {
        self.nodes += 1;
        self.deepest_ply = self.deepest_ply.max(ply);
        self.frames[ply].variation.clear();
        if self.nodes < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let nodes_left = self.shared.node_limit.saturating_sub(self.total_nodes());
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);
        let must_stop = (self.may_run_out && nodes_left == 0) || self.shared.must_stop();
        if must_stop { Err(Stopped) } else { Ok(()) }
    }

    /// The nodes of all threads, after adding this one's latest.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.shared_nodes, self.nodes);
        self.shared.count(fresh)
    }

    /// Whether a rule draws the game here. A mate on the board outranks any such rule.
    #[inline]
    pub fn is_draw(&self, position: &P, key: u64, ply: usize) -> bool {
        (position.is_drawn() && position.count_moves() > 0) || self.repeats(position, key, ply)
    }

    /// A return to a position of the search is a draw already, as whoever allowed it once would
    /// again. One from the game's past has to be there twice.
    #[inline]
    fn repeats(&self, position: &P, key: u64, ply: usize) -> bool {
        let reach = position.repeatable_plies().min(self.path.len());
        let mut has_stood = false;
        for back in (2..reach + 1).step_by(2) {
            if self.path[self.path.len() - back] == key {
                if back < ply || has_stood {
                    let line = &self.frames[ply.saturating_sub(back)..ply];
                    let has_null_move = line.iter().any(|frame| frame.arrival.is_none());
                    return !has_null_move;
                }
                has_stood = true;
            }
        }
        false
    }

    #[inline(always)]
    pub fn context(&self, ply: usize, threats: u64) -> Context {
        let precedents =
            std::array::from_fn(|back| self.frames[ply.checked_sub(back + 1)?].arrival);
        Context { precedents, threats }
    }

    /// The position after a move, which is noted for the plies below.
    #[inline(always)]
    pub fn make(&mut self, position: &P, mv: P::Move, quiet: Option<Slots>, ply: usize) -> P {
        let child = position.after(mv);
        self.shared.table.prefetch(child.key());
        let frame = &mut self.frames[ply];
        (frame.arrival, frame.quiet) = (Some(position.arrival(mv)), quiet);
        child
    }

    /// Runs `search` with the position whose key is `key` added to the path.
    #[inline]
    pub fn below<R>(&mut self, key: u64, search: impl FnOnce(&mut Self) -> R) -> R {
        self.path.push(key);
        let result = search(self);
        self.path.pop();
        result
    }

    /// Makes `mv` and the line found after it the principal variation from `ply`.
    #[inline]
    pub fn extend_variation(&mut self, ply: usize, mv: P::Move) {
        if let [frame, next, ..] = &mut self.frames[ply..] {
            frame.variation.clear();
            frame.variation.push(mv);
            frame.variation.extend(next.variation.iter().copied());
        }
    }

    /// Goes on with a line from the root by the hash table's moves. `position` is `ply` moves into it.
    pub fn lengthen(&mut self, position: &P, ply: usize, line: &mut Variation<P::Move>) {
        let key = position.key();
        if ply >= self.root_plies || (ply > 0 && self.is_draw(position, key, ply)) {
            return;
        }
        if ply == line.len() {
            line.extend(legal_tt_move(position, self.shared.table.probe(key, ply)));
        }
        if let Some(&mv) = line.get(ply) {
            let child = self.make(position, mv, None, ply);
            self.below(key, |worker| worker.lengthen(&child, ply + 1, line));
        }
    }
}

#[inline]
pub fn final_score<P: Searchable>(position: &P, ply: usize) -> Score {
    Score::of_ending(position.final_verdict(), position.final_margin(), ply)
}
