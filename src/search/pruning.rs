//! What the search leaves out: whole nodes, and moves near the horizon.

use super::node::{Candidate, Expect, Node, Window};
use super::picker::Picker;
use super::worker::{Stopped, Worker};
use super::{Depth, Score, Searchable};

const REVERSE_FUTILITY_DEPTH: Depth = Depth::new(8);
const RAZORING_DEPTH: Depth = Depth::new(3);
const NULL_MOVE_DEPTH: Depth = Depth::new(3);
/// From here a null move is verified in any position.
const VERIFIED_DEPTH: Depth = Depth::new(14);
const NOISY_PROB_CUT_DEPTH: Depth = Depth::new(5);
const PROB_CUT_DEPTH: Depth = Depth::new(6);
const MOVE_PRUNING_DEPTH: Depth = Depth::new(8);
/// With this lead over beta, a side looks out for a threat of mate before it trusts the evaluation.
const SACRIFICE: Score = Score::new(150);

pub enum Skip {
    ThisMove,
    /// This move and every quiet one after it.
    QuietMoves,
}

impl<P: Searchable> Worker<'_, P> {
    /// A score for the node without trying its moves, if it is far enough outside the window.
    #[inline]
    pub fn prune_node(&mut self, node: &Node<P>) -> Result<Option<Score>, Stopped> {
        let Node { position, depth, window, ply, .. } = *node;
        let Some(evaluation) = node.evaluation else { return Ok(None) };
        let outlook = evaluation.outlook(node.tt_entry);
        if node.expect == Expect::Principal || node.excluded.is_some() || window.beta.is_proven() {
            return Ok(None);
        }
        // A search that looks for zugzwang cannot take the evaluation's word either.
        if ply < self.first_pruned_ply {
            return Ok(None);
        }
        // A lead may be a sacrifice that has just been accepted.
        if depth > Depth::ONE
            && outlook >= window.beta + SACRIFICE
            && position.null_move().is_some_and(|it| it.can_mate())
        {
            return Ok(None);
        }
        if let Some(margin) = P::TUNING.reverse_futility
            && depth <= REVERSE_FUTILITY_DEPTH
            && outlook - margin * (depth - i32::from(node.improving)) >= window.beta
        {
            return Ok(Some(outlook.toward(window.beta)));
        }
        if let Some(margin) = P::TUNING.razoring
            && depth <= RAZORING_DEPTH
            && outlook + margin * depth < window.alpha
            && !position.can_mate()
        {
            let score = self.quiesce(position, window, ply, node.expect)?;
            if score <= window.alpha {
                return Ok(Some(score));
            }
        }
        if let cut @ Some(_) = self.try_prob_cut(node, outlook)? {
            return Ok(cut);
        }
        match self.try_null_move(node, outlook)? {
            None => self.try_noisy_prob_cut(node, evaluation.corrected),
            cut => Ok(cut),
        }
    }

    /// A capture that is far above beta in a shallow search will hold in a deep one.
    #[inline]
    fn try_noisy_prob_cut(
        &mut self,
        node: &Node<P>,
        evaluation: Score,
    ) -> Result<Option<Score>, Stopped> {
        let Node { position, depth, ply, .. } = *node;
        let Some(margin) = P::TUNING.noisy_prob_cut.filter(|_| depth >= NOISY_PROB_CUT_DEPTH)
        else {
            return Ok(None);
        };
        let (bar, shallow) =
            (Window::above(node.window.alpha + margin), depth - (NOISY_PROB_CUT_DEPTH.plies() - 1));
        if node.tt_entry.is_some_and(|it| it.depth > shallow && it.score < bar.beta) {
            return Ok(None);
        }
        let mut picker = Picker::new(node.tt_move, None, node.context);
        picker.skip_quiet_moves();
        while let Some(mv) =
            picker.next(position, self.histories).filter(|_| !picker.is_at_bad_noisy())
        {
            if !position.see_ge(mv, bar.beta - evaluation) {
                continue;
            }
            let child = self.make(position, mv, None, ply);
            let mut search = |depth| {
                self.below(node.key, |it| {
                    it.search(&child, depth, bar.flipped(), ply + 1, node.expect.of_child())
                })
            };
            if -search(Depth::HORIZON)? >= bar.beta
                && let score = -search(shallow)?
                && score >= bar.beta
            {
                return Ok(Some(if score.is_proven() { score } else { score - margin }));
            }
        }
        Ok(None)
    }

    /// A shallow search predicts a deep one well, so one far outside the window stands for it.
    #[inline]
    fn try_prob_cut(&mut self, node: &Node<P>, outlook: Score) -> Result<Option<Score>, Stopped> {
        let Node { position, depth, window, ply, expect, .. } = *node;
        let Some(margin) = P::TUNING.prob_cut.filter(|_| depth >= PROB_CUT_DEPTH) else {
            return Ok(None);
        };
        // Both searches end on the same side's move, or their scores would swing apart.
        let shallow = Depth::new(depth.plies() / 4 * 2 + depth.plies() % 2);
        if outlook >= window.beta {
            let bar = Window::above(window.alpha + margin);
            let score = self.search(position, shallow, bar, ply, expect)?;
            Ok((score >= bar.beta).then_some(window.beta))
        } else {
            let bar = Window::above(window.alpha - margin);
            let score = self.search(position, shallow, bar, ply, expect)?;
            Ok((score <= bar.alpha).then_some(window.alpha))
        }
    }

    /// If the side to move could pass and still be above beta, some real move surely is too.
    #[inline]
    fn try_null_move(&mut self, node: &Node<P>, outlook: Score) -> Result<Option<Score>, Stopped> {
        const LEAD_PER_PLY: i32 = 200;
        let Node { depth, window, ply, .. } = *node;
        let follows_null_move = node.context.precedents[0].is_none();
        if !P::TUNING.null_move
            || depth < NULL_MOVE_DEPTH
            || outlook < window.beta
            || follows_null_move
        {
            return Ok(None);
        }
        let Some(child) = node.position.null_move() else { return Ok(None) };
        let lead = ((outlook - window.beta).value() / LEAD_PER_PLY).min(3);
        let reduced = depth - (4 + depth.plies() / 4 + lead);
        (self.frames[ply].arrival, self.frames[ply].quiet) = (None, None);
        let score = -self.below(node.key, |worker| {
            worker.search(&child, reduced, window.flipped(), ply + 1, node.expect.of_child())
        })?;
        if score < window.beta || !self.verify_null_move(node, reduced)? {
            return Ok(None);
        }
        // A win that rests on a pass is not proven.
        Ok(Some(if score.is_proven() { window.beta } else { score }))
    }

    /// In zugzwang no real move does as well as the pass.
    fn verify_null_move(&mut self, node: &Node<P>, depth: Depth) -> Result<bool, Stopped> {
        let is_needed = node.depth >= VERIFIED_DEPTH || node.position.risks_zugzwang();
        if !is_needed {
            return Ok(true);
        }
        // It takes a move and its answer to show that the move does harm.
        let depth = depth.max(Depth::new(2));
        let floor = node.ply + 1 + 3 * depth.plies() as usize / 4;
        let outer = std::mem::replace(&mut self.first_pruned_ply, floor);
        let score = self.search(node.position, depth, node.window, node.ply, Expect::All);
        self.first_pruned_ply = outer;
        Ok(score? >= node.window.beta)
    }
}

impl<P: Searchable> Node<'_, P> {
    /// Whether a move near the horizon is too unlikely to reach `alpha` to be searched at all.
    #[inline]
    pub fn skip(&self, candidate: &Candidate<P>, alpha: Score) -> Option<Skip> {
        let evaluation = self.evaluation.filter(|_| self.depth <= MOVE_PRUNING_DEPTH)?.corrected;
        if !candidate.is_noisy() && !candidate.checks {
            let patience = |base| {
                (base + self.depth.plies().pow(2) as usize) / (2 - usize::from(self.improving))
            };
            if P::TUNING.late_move_pruning.is_some_and(|base| candidate.index >= patience(base)) {
                return Some(Skip::QuietMoves);
            }
            let searched = self.reduced(candidate, self.depth - 1);
            if P::TUNING
                .futility
                .is_some_and(|margin| evaluation + margin * (searched + 1) <= alpha)
            {
                return Some(Skip::QuietMoves);
            }
            let is_shunned = |margin: i32| candidate.history < -margin * self.depth.plies();
            if P::TUNING.history_pruning.is_some_and(is_shunned) {
                return Some(Skip::ThisMove);
            }
        }
        // A sacrifice with check is worth a look nearer the horizon than any other.
        let plies = self.depth + if candidate.checks { self.depth.plies() } else { 0 };
        let tolerance = P::TUNING.exchange_pruning? * plies;
        (!self.position.see_ge(candidate.mv, -tolerance)).then_some(Skip::ThisMove)
    }
}
