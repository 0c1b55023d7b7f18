//! Where the search looks less deep than it was asked to, or deeper.

use super::hash_table::Bound;
use super::node::{Candidate, Expect, Node, Window};
use super::worker::{Stopped, Worker};
use super::{Depth, Score, Searchable, Situation};

const REVERSE_FUTILITY_DEPTH: Depth = Depth::new(8);
const RAZORING_DEPTH: Depth = Depth::new(3);
const NULL_MOVE_DEPTH: Depth = Depth::new(3);
const PROB_CUT_DEPTH: Depth = Depth::new(6);
const MOVE_PRUNING_DEPTH: Depth = Depth::new(8);
const UNKNOWN_NODE_DEPTH: Depth = Depth::new(4);
const SINGULAR_DEPTH: Depth = Depth::new(7);
/// How much shallower than the node a stored move's search may have been to count as singular.
const SINGULAR_SLACK: i32 = 3;
/// With this lead over beta, a side looks out for a threat of mate before it trusts the evaluation.
const SACRIFICE: Score = Score::new(150);

/// Reductions are worked out in this fraction of a ply.
const PLY: i32 = 1024;
const BASE_REDUCTION: i32 = 3 * PLY / 4;
/// This much history earns or costs one ply.
const HISTORY_PER_PLY: i32 = 9_000;

/// Natural logarithms times 32, by way of powers: `ln` is not a constant function.
static LOGARITHMS: [i32; 64] = {
    const E_TO_A_32ND: f64 = 1.031_743_407_499_102_8;
    let (mut table, mut index, mut power, mut exponent) = ([0; 64], 1, 1.0, 0);
    while index < table.len() {
        while power < index as f64 {
            power *= E_TO_A_32ND;
            exponent += 1;
        }
        table[index] = exponent;
        index += 1;
    }
    table
};

pub enum Skip {
    ThisMove,
    /// This move and every quiet one after it.
    QuietMoves,
}

pub enum Extension {
    Plies(i32),
    /// The test for a singular move showed that several moves would cut the node off.
    CutOff(Score),
}

impl<P: Searchable> Worker<'_, P> {
    /// A score for the node without trying its moves, if it is far enough outside the window.
    #[inline]
    pub fn prune_node(&mut self, node: &Node<P>) -> Result<Option<Score>, Stopped> {
        let Node { position, depth, window, ply, .. } = *node;
        let Some(outlook) = node.outlook() else { return Ok(None) };
        if node.expect == Expect::Principal || node.excluded.is_some() || window.beta.is_proven() {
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
        match self.try_prob_cut(node, outlook)? {
            None => self.try_null_move(node, outlook),
            cut => Ok(cut),
        }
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
        let follows_null_move = node.after[0].is_none();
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
        self.frames[ply].arrival = None;
        let score = -self.below(node.key, |worker| {
            worker.search(&child, reduced, window.flipped(), ply + 1, node.expect.of_child())
        })?;
        // A win that rests on a pass is not proven.
        Ok((score >= window.beta).then_some(if score.is_proven() { window.beta } else { score }))
    }

    #[inline]
    pub fn extension(&mut self, node: &Node<P>, mv: P::Move) -> Result<Extension, Stopped> {
        // Extending stops at twice the nominal depth, or forcing lines would never end.
        if node.ply >= 2 * self.root_plies {
            return Ok(Extension::Plies(0));
        }
        let is_forcing = match node.situation {
            Situation::Check if P::TUNING.check_extension => true,
            Situation::Check | Situation::Forced => {
                P::TUNING.single_reply_extension && node.position.count_moves() == 1
            }
            Situation::Free | Situation::Over => false,
        };
        if is_forcing {
            Ok(Extension::Plies(1))
        } else if Some(mv) == node.tt_move {
            self.singular_extension(node, mv)
        } else {
            Ok(Extension::Plies(0))
        }
    }

    /// Extends the remembered move if a shallow search finds no other that comes close to it.
    fn singular_extension(&mut self, node: &Node<P>, mv: P::Move) -> Result<Extension, Stopped> {
        let Node { position, depth, ply, .. } = *node;
        let trusted = node.tt_entry.filter(|tt_entry| {
            depth >= SINGULAR_DEPTH
                && tt_entry.depth >= depth - SINGULAR_SLACK
                && tt_entry.bound != Bound::Upper
                && !tt_entry.score.is_proven()
        });
        let Some((tt_entry, margin)) = trusted.zip(P::TUNING.singular) else {
            return Ok(Extension::Plies(0));
        };
        let bar = tt_entry.score - margin * depth;
        let expect = if node.expect == Expect::Cut { Expect::Cut } else { Expect::All };
        self.frames[ply].excluded = Some(mv);
        let half = Depth::new((depth.plies() - 1) / 2);
        let others = self.search(position, half, Window::above(bar - Score::GRAIN), ply, expect);
        self.frames[ply].excluded = None;

        Ok(if others? < bar {
            Extension::Plies(1)
        } else if bar >= node.window.beta {
            Extension::CutOff(bar)
        } else {
            Extension::Plies(-i32::from(tt_entry.score >= node.window.beta))
        })
    }
}

impl<P: Searchable> Node<'_, P> {
    /// The evaluation, corrected by a stored score that is known to lie beyond it.
    #[inline]
    fn outlook(&self) -> Option<Score> {
        let evaluation = self.evaluation?.corrected;
        let better =
            self.tt_entry.filter(|it| !it.score.is_proven() && it.settles(evaluation, evaluation));
        Some(better.map_or(evaluation, |tt_entry| tt_entry.score))
    }

    /// A node that should have a good move but has none remembered has not mattered so far.
    #[inline]
    pub fn depth_worth_searching(&self) -> Depth {
        let is_unknown = P::TUNING.reduce_unknown
            && self.depth >= UNKNOWN_NODE_DEPTH
            && self.tt_move.is_none()
            && self.excluded.is_none()
            && self.expect != Expect::All;
        self.depth - i32::from(is_unknown)
    }

    /// Whether a move near the horizon is too unlikely to reach `alpha` to be searched at all.
    #[inline]
    pub fn skip(&self, candidate: &Candidate<P>, alpha: Score) -> Option<Skip> {
        let evaluation = self.evaluation.filter(|_| self.depth <= MOVE_PRUNING_DEPTH)?.corrected;
        if !candidate.is_noisy && !candidate.checks {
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

    /// The depth at which a late move is tried first, where `full` is what it would get.
    #[inline]
    pub fn reduced(&self, candidate: &Candidate<P>, full: Depth) -> Depth {
        let first_late = if self.expect == Expect::Principal { 2 } else { 1 };
        if P::TUNING.reductions == 0 || full <= Depth::ONE || candidate.index < first_late {
            return full;
        }
        let logarithm = |value: usize| LOGARITHMS[value.min(LOGARITHMS.len() - 1)];
        let lateness = logarithm(self.depth.plies() as usize) * logarithm(candidate.index + 1);
        let whole_plies = i32::from(self.expect == Expect::Cut)
            + i32::from(!self.improving && self.situation == Situation::Free)
            - i32::from(self.was_principal())
            - i32::from(candidate.is_noisy)
            - i32::from(candidate.checks);
        let reduction = BASE_REDUCTION + lateness * P::TUNING.reductions / 100 + whole_plies * PLY
            - candidate.history * PLY / HISTORY_PER_PLY;
        (full - reduction / PLY).clamp(Depth::ONE, full)
    }
}
