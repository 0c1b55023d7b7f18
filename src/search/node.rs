//! Principal variation search of one position.

use arrayvec::ArrayVec;

use super::extensions::Extension;
use super::hash_table::{Bound, TtEntry};
use super::histories::{Context, Slots, bonus_for};
use super::picker::Picker;
use super::pruning::Skip;
use super::worker::{Stopped, Worker, final_score};
use super::{Depth, MAX_PLY, Score, Searchable, Situation};
use crate::cpu;

/// Only this many failed moves are held against when another causes a cut-off.
const BLAMED_MOVES: usize = 32;

/// The scores between which a search has to be exact.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Window =
        Window { alpha: Score::new(-Score::INFINITE.value()), beta: Score::INFINITE };

    /// Asks only whether the score is above `alpha`.
    #[inline]
    pub fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + Score::GRAIN }
    }

    /// The same window for the opponent.
    #[inline]
    pub fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    #[inline]
    pub fn bound_of(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

/// What a node is expected to turn out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// On the principal variation, with an exact score.
    Principal,
    /// One good move will cut it off.
    Cut,
    /// Every move will fail low.
    All,
}

impl Expect {
    /// For the node after the first move.
    #[inline]
    pub fn of_child(self) -> Expect {
        match self {
            Expect::Principal => Expect::Principal,
            Expect::Cut => Expect::All,
            Expect::All => Expect::Cut,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Evaluation {
    /// As the game gives it, which is what the hash table keeps.
    pub plain: Score,
    pub corrected: Score,
    pub is_textbook: bool,
}

impl Evaluation {
    /// The corrected evaluation, or a stored score that is known to lie beyond it.
    #[inline(always)]
    pub fn outlook(self, tt_entry: Option<TtEntry>) -> Score {
        let better = tt_entry.filter(|it| {
            !self.is_textbook && !it.score.is_proven() && it.settles(self.corrected, self.corrected)
        });
        better.map_or(self.corrected, |tt_entry| tt_entry.score)
    }
}

/// What is known of a position before its moves are tried.
pub struct Node<'p, P: Searchable> {
    pub position: &'p P,
    pub key: u64,
    pub ply: usize,
    pub depth: Depth,
    pub window: Window,
    pub expect: Expect,
    pub situation: Situation,
    pub tt_entry: Option<TtEntry>,
    /// The best move in the hash table, if it is legal.
    pub tt_move: Option<P::Move>,
    pub excluded: Option<P::Move>,
    /// Only a free position has one.
    pub evaluation: Option<Evaluation>,
    /// The evaluation is better than at this side's last turn.
    pub improving: bool,
    pub context: Context,
}

impl<P: Searchable> Node<'_, P> {
    #[inline]
    pub fn was_principal(&self) -> bool {
        self.expect == Expect::Principal
            || self.tt_entry.is_some_and(|tt_entry| tt_entry.was_principal)
    }
}

/// A move about to be searched.
pub struct Candidate<P: Searchable> {
    pub mv: P::Move,
    /// How many moves came before it.
    pub index: usize,
    /// The best score among those.
    pub to_beat: Score,
    /// Several of them have been refuted.
    pub follows_cutoffs: bool,
    /// Nothing for a noisy move.
    pub quiet: Option<Slots>,
    pub checks: bool,
    pub history: i32,
}

impl<P: Searchable> Candidate<P> {
    #[inline(always)]
    pub fn is_noisy(&self) -> bool {
        self.quiet.is_none()
    }
}

impl<P: Searchable> Worker<'_, P> {
    pub fn search(
        &mut self,
        position: &P,
        depth: Depth,
        mut window: Window,
        ply: usize,
        expect: Expect,
    ) -> Result<Score, Stopped> {
        if depth <= Depth::HORIZON || ply >= MAX_PLY {
            return self.quiesce(position, window, ply, expect);
        }
        self.enter(ply)?;
        let key = position.key();
        if self.is_draw(position, key, ply) {
            return Ok(Score::DRAW);
        }

        // Nothing here can beat a win that is already nearer the root.
        window.alpha = window.alpha.max(-Score::win_in(ply));
        window.beta = window.beta.min(Score::win_in(ply));
        if window.alpha >= window.beta {
            return Ok(window.alpha);
        }

        let tablebases = self
            .tablebases
            .filter(|_| P::TABLEBASES.is_some() && self.frames[ply].excluded.is_none());
        let known =
            tablebases.and_then(|it| it.verdict(position)).map(|it| Score::of_tablebase(it, ply));
        // A known win is only a bound, as the search may find the mate.
        let bounds = match known {
            None => Window::FULL,
            Some(win) if win > Score::DRAW && win < window.beta => {
                Window { alpha: win, ..Window::FULL }
            }
            Some(loss) if loss < Score::DRAW && loss > window.alpha => {
                Window { beta: loss, ..Window::FULL }
            }
            Some(score) => return Ok(score),
        };
        let score = cpu::accelerated(
            #[inline(always)]
            || self.search_node(position, key, depth, window, ply, expect),
        )?;
        Ok(score.clamp(bounds.alpha, bounds.beta))
    }

    #[inline(always)]
    fn search_node(
        &mut self,
        position: &P,
        key: u64,
        depth: Depth,
        window: Window,
        ply: usize,
        expect: Expect,
    ) -> Result<Score, Stopped> {
        let excluded = self.frames[ply].excluded;
        let tt_entry = self.shared.table.probe(key, ply).filter(|_| excluded.is_none());
        if let Some(score) = settled_by_table::<P>(tt_entry, depth, window, expect) {
            return Ok(score);
        }
        let situation = position.situation();
        if situation == Situation::Over {
            return Ok(final_score(position, ply));
        }

        let evaluation = self.evaluate(position, situation, tt_entry, ply);
        let earlier = |back| self.frames[ply.checked_sub(back)?].evaluation;
        let mut node = Node {
            position,
            key,
            ply,
            depth,
            window,
            expect,
            situation,
            tt_entry,
            tt_move: legal_tt_move(position, tt_entry),
            excluded,
            evaluation,
            improving: self.frames[ply].evaluation > earlier(2).or(earlier(4)),
            context: self.context(ply, 0),
        };
        (self.frames[ply + 1].killer, self.frames[ply + 2].cutoffs) = (None, 0);
        node.depth = self.depth_in_hindsight(&node);
        if let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }
        (node.depth, node.context.threats) = (node.depth_worth_searching(), position.threats());
        self.search_moves(&node)
    }

    #[inline(always)]
    fn search_moves(&mut self, node: &Node<P>) -> Result<Score, Stopped> {
        let Node { position, ply, .. } = *node;
        let mut picker =
            Picker::new(node.tt_move, self.frames[ply].killer, node.context).narrowed();
        let mut failed = ArrayVec::<P::Move, BLAMED_MOVES>::new();
        let (mut best, mut best_score) = (None, -Score::INFINITE);
        let (mut window, mut count) = (node.window, 0);

        loop {
            // Until some move avoids a loss, every move has to be looked at.
            let Some(mv) = picker.next(position, self.histories) else {
                if best_score.is_loss() && picker.widen(position) {
                    continue;
                }
                break;
            };
            if Some(mv) == node.excluded || (!best_score.is_loss() && self.overlooks(position, mv))
            {
                continue;
            }
            let candidate = self.candidate(node, mv, count, best_score);
            count += 1;
            match node.skip(&candidate, window.alpha).filter(|_| !best_score.is_loss()) {
                Some(Skip::ThisMove) => continue,
                Some(Skip::QuietMoves) => {
                    picker.skip_quiet_moves();
                    continue;
                }
                None => {}
            }
            let plies = match self.extension(node, mv)? {
                Extension::Plies(plies) => plies,
                Extension::CutOff(score) => return Ok(score),
            };
            let score = self.search_move(node, &candidate, node.depth - 1 + plies, window)?;

            best_score = best_score.max(score);
            if score > window.alpha {
                (best, window.alpha) = (Some(mv), score);
                if node.expect == Expect::Principal {
                    self.extend_variation(ply, mv);
                }
                if score >= window.beta {
                    self.learn_from_cutoff(node, &candidate, &failed);
                    self.frames[ply].cutoffs += 1;
                    break;
                }
            }
            let _ = failed.try_push(mv);
        }

        if count == 0 {
            return Ok(if node.excluded.is_some() {
                window.alpha
            } else {
                final_score(position, ply)
            });
        }
        if node.excluded.is_none() {
            self.conclude(node, best, best_score);
        }
        Ok(best_score)
    }

    #[inline]
    fn conclude(&mut self, node: &Node<P>, best: Option<P::Move>, score: Score) {
        let entry = TtEntry {
            best: best.map(Into::into),
            score,
            evaluation: node.evaluation.map(|it| it.plain),
            depth: node.depth,
            bound: node.window.bound_of(score),
            was_principal: node.was_principal(),
        };
        self.shared.table.store(node.key, node.ply, entry);
        if let Some(slots) = self.frames[node.ply - 1]
            .quiet
            .filter(|_| P::TUNING.credits_fail_low && best.is_none() && node.expect != Expect::All)
        {
            self.histories.credit_quiet(slots, bonus_for(node.depth));
        }
        // An evaluation is not meant to foresee a capture, so that is no fault of it.
        if let Some(Evaluation { corrected, is_textbook: false, .. }) = node.evaluation
            && P::TUNING.corrections
            && entry.settles(corrected, corrected)
            && best.is_none_or(|mv| !node.position.is_noisy(mv))
        {
            self.histories.corrections.learn(
                node.position,
                &node.context,
                score - corrected,
                node.depth,
            );
        }
    }

    /// The first move gets the whole window. A later one has to prove itself in a narrow and
    /// reduced search first.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        node: &Node<P>,
        candidate: &Candidate<P>,
        depth: Depth,
        window: Window,
    ) -> Result<Score, Stopped> {
        let child = self.make(node.position, candidate.mv, candidate.quiet, node.ply);
        self.below(node.key, |worker| {
            let mut search = |searched: Depth, window: Window, expect| {
                worker.frames[node.ply].reduction = depth.plies() - searched.plies();
                let score = worker.search(&child, searched, window.flipped(), node.ply + 1, expect);
                worker.frames[node.ply].reduction = 0;
                Ok(-score?)
            };
            if candidate.index == 0 {
                return search(depth, window, node.expect.of_child());
            }
            let narrow = Window::above(window.alpha);
            let (reduced, mut depth) = (node.reduced(candidate, depth), depth);
            let mut score = search(reduced, narrow, Expect::Cut)?;
            if score > window.alpha && reduced < depth {
                depth = candidate.depth_earned(score, depth);
                let expect = if node.expect == Expect::Cut { Expect::All } else { Expect::Cut };
                if reduced < depth {
                    score = search(depth, narrow, expect)?;
                }
            }
            if score > window.alpha && node.expect == Expect::Principal {
                score = search(depth, window, Expect::Principal)?;
            }
            Ok(score)
        })
    }

    #[inline(always)]
    pub fn candidate(
        &self,
        node: &Node<P>,
        mv: P::Move,
        index: usize,
        to_beat: Score,
    ) -> Candidate<P> {
        const SEVERAL: u32 = 3;
        let Node { position, ply, .. } = *node;
        let quiet = (!position.is_noisy(mv)).then(|| Slots::of(position, mv, &node.context));
        let history = match quiet {
            Some(slots) => self.histories.quiet(slots),
            None => self.histories.noisy(position, mv),
        };
        let follows_cutoffs = self.frames[ply + 1].cutoffs >= SEVERAL;
        Candidate {
            mv,
            index,
            to_beat,
            follows_cutoffs,
            quiet,
            checks: position.checks(mv),
            history,
        }
    }

    /// The static evaluation of a free position, noted for the plies below.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        position: &P,
        situation: Situation,
        tt_entry: Option<TtEntry>,
        ply: usize,
    ) -> Option<Evaluation> {
        let stored =
            tt_entry.filter(|_| P::TUNING.hash_cutoffs).and_then(|tt_entry| tt_entry.evaluation);
        self.frames[ply].evaluation = None;
        if situation != Situation::Free {
            return None;
        }
        let plain = match stored {
            Some(stored) => stored,
            None => position.evaluate(situation, &mut self.scratch),
        };
        let (is_textbook, mut corrected) = (position.is_textbook(), plain);
        if !is_textbook {
            corrected = self.histories.corrections.applied(position, &self.context(ply, 0), plain);
        }
        self.frames[ply].evaluation = Some(corrected);
        Some(Evaluation { plain, corrected, is_textbook })
    }

    fn learn_from_cutoff(&mut self, node: &Node<P>, cutter: &Candidate<P>, failed: &[P::Move]) {
        let bonus = bonus_for(node.depth);
        self.histories.credit(node.position, cutter.mv, &node.context, bonus);
        // That a noisy move worked says nothing against the quiet ones.
        for &mv in failed.iter().filter(|&&mv| !cutter.is_noisy() || node.position.is_noisy(mv)) {
            self.histories.credit(node.position, mv, &node.context, -bonus);
        }
        if P::TUNING.killers && !cutter.is_noisy() {
            self.frames[node.ply].killer = Some(cutter.mv);
        }
    }
}

/// The stored score, if it answers this search. The principal variation is always searched, so
/// that its line is known.
#[inline]
pub fn settled_by_table<P: Searchable>(
    tt_entry: Option<TtEntry>,
    depth: Depth,
    window: Window,
    expect: Expect,
) -> Option<Score> {
    let tt_entry = tt_entry.filter(|_| P::TUNING.hash_cutoffs && expect != Expect::Principal)?;
    (tt_entry.depth >= depth && tt_entry.settles(window.alpha, window.beta))
        .then_some(tt_entry.score)
}

#[inline]
pub fn legal_tt_move<P: Searchable>(position: &P, tt_entry: Option<TtEntry>) -> Option<P::Move> {
    tt_entry?.best.map(Into::into).filter(|&mv| position.is_legal(mv))
}
