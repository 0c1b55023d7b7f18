//! Principal variation search of one position.

use arrayvec::ArrayVec;

use super::hash_table::{Bound, TtEntry};
use super::histories::{Precedents, bonus_for};
use super::picker::Picker;
use super::pruning::{Extension, Skip};
use super::worker::{Stopped, Worker, final_score};
use super::{Depth, MAX_PLY, Score, Searchable, Situation};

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
    pub after: Precedents,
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
    pub is_noisy: bool,
    pub checks: bool,
    pub history: i32,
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
            after: self.precedents(ply),
        };
        self.frames[ply + 1].killer = None;
        if let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }
        node.depth = node.depth_worth_searching();
        self.search_moves(&node)
    }

    fn search_moves(&mut self, node: &Node<P>) -> Result<Score, Stopped> {
        let Node { position, ply, .. } = *node;
        let mut picker = Picker::new(node.tt_move, self.frames[ply].killer, node.after).narrowed();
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
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.candidate(node, mv, count);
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
        // An evaluation is not meant to foresee a capture, so that is no fault of it.
        if let Some(Evaluation { corrected, .. }) = node.evaluation
            && P::TUNING.corrections
            && entry.settles(corrected, corrected)
            && best.is_none_or(|mv| !node.position.is_noisy(mv))
        {
            self.histories.corrections.learn(node.position, score - corrected, node.depth);
        }
    }

    /// The first move gets the whole window. A later one has to prove itself in a narrow and
    /// reduced search first.
    #[inline]
    pub fn search_move(
        &mut self,
        node: &Node<P>,
        candidate: &Candidate<P>,
        depth: Depth,
        window: Window,
    ) -> Result<Score, Stopped> {
        let child = node.position.after(candidate.mv);
        self.shared.table.prefetch(child.key());
        self.frames[node.ply].arrival = Some(node.position.arrival(candidate.mv));
        self.below(node.key, |worker| {
            let mut search = |depth, window: Window, expect| {
                Ok(-worker.search(&child, depth, window.flipped(), node.ply + 1, expect)?)
            };
            if candidate.index == 0 {
                return search(depth, window, node.expect.of_child());
            }
            let narrow = Window::above(window.alpha);
            let reduced = node.reduced(candidate, depth);
            let mut score = search(reduced, narrow, Expect::Cut)?;
            if score > window.alpha && reduced < depth {
                let expect = if node.expect == Expect::Cut { Expect::All } else { Expect::Cut };
                score = search(depth, narrow, expect)?;
            }
            if score > window.alpha && node.expect == Expect::Principal {
                score = search(depth, window, Expect::Principal)?;
            }
            Ok(score)
        })
    }

    #[inline]
    pub fn candidate(&self, node: &Node<P>, mv: P::Move, index: usize) -> Candidate<P> {
        let is_noisy = node.position.is_noisy(mv);
        let history = if is_noisy {
            self.histories.noisy(node.position, mv)
        } else {
            self.histories.quiet(node.position, mv, node.after)
        };
        Candidate { mv, index, is_noisy, checks: node.position.checks(mv), history }
    }

    /// The static evaluation of a free position, noted for the plies below.
    #[inline]
    pub fn evaluate(
        &mut self,
        position: &P,
        situation: Situation,
        tt_entry: Option<TtEntry>,
        ply: usize,
    ) -> Option<Evaluation> {
        let stored =
            tt_entry.filter(|_| P::TUNING.hash_cutoffs).and_then(|tt_entry| tt_entry.evaluation);
        let evaluation = (situation == Situation::Free)
            .then(|| stored.unwrap_or_else(|| position.evaluate(situation, &mut self.scratch)))
            .map(|plain| Evaluation {
                plain,
                corrected: self.histories.corrections.applied(position, plain),
            });
        self.frames[ply].evaluation = evaluation.map(|it| it.corrected);
        evaluation
    }

    fn learn_from_cutoff(&mut self, node: &Node<P>, cutter: &Candidate<P>, failed: &[P::Move]) {
        let bonus = bonus_for(node.depth);
        self.histories.credit(node.position, cutter.mv, node.after, bonus);
        // That a noisy move worked says nothing against the quiet ones.
        for &mv in failed.iter().filter(|&&mv| !cutter.is_noisy || node.position.is_noisy(mv)) {
            self.histories.credit(node.position, mv, node.after, -bonus);
        }
        if P::TUNING.killers && !cutter.is_noisy {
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
