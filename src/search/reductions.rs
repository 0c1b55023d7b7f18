//! Where the search looks less deep than it was asked to.

use super::node::{Candidate, Expect, Node};
use super::worker::Worker;
use super::{Depth, Score, Searchable, Situation};

const UNKNOWN_NODE_DEPTH: Depth = Depth::new(4);

/// Reductions are worked out in this fraction of a ply.
const PLY: i32 = 1024;
const BASE_REDUCTION: i32 = 3 * PLY / 4;
/// This much history earns or costs one ply.
const HISTORY_PER_PLY: i32 = 9_000;
const CORRECTION_PER_PLY: i32 = 100;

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

impl<P: Searchable> Node<'_, P> {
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
            - i32::from(candidate.is_noisy())
            - i32::from(candidate.checks);
        let is_outshone = || self.tt_move.is_some_and(|mv| self.position.is_noisy(mv));
        let half_plies = if P::TUNING.counts_cutoffs && !candidate.checks {
            2 * i32::from(candidate.follows_cutoffs) + 2 * i32::from(is_outshone()) - 1
        } else {
            0
        };
        // Where the evaluation needs much correcting, it is a poor guide to what can be left out.
        let doubt = self.evaluation.map_or(0, |it| (it.corrected - it.plain).value().abs());
        let reduction = BASE_REDUCTION
            + lateness * P::TUNING.reductions / 100
            + whole_plies * PLY
            + half_plies * PLY / 2
            - doubt * PLY / CORRECTION_PER_PLY
            - candidate.history * PLY / HISTORY_PER_PLY;
        (full - reduction / PLY).clamp(Depth::ONE, full)
    }
}

impl<P: Searchable> Candidate<P> {
    /// The depth for a second search, now that a reduced one has given `score`.
    #[inline]
    pub fn depth_earned(&self, score: Score, full: Depth) -> Depth {
        let Some(margin) = P::TUNING.deeper_research else { return full };
        let lead = (score - self.to_beat).value();
        full + i32::from(lead > margin.value() + 2 * full.plies())
            - i32::from(lead < margin.value() / 5)
    }
}

impl<P: Searchable> Worker<'_, P> {
    /// A move was reduced before its evaluation was known, which may show that to have been wrong.
    #[inline(always)]
    pub fn depth_in_hindsight(&self, node: &Node<P>) -> Depth {
        const HEAVY: i32 = 3;
        let (depth, ply, before) = (node.depth, node.ply, &self.frames[node.ply - 1]);
        let (Some(margin), Some(theirs), Some(ours), None) =
            (P::TUNING.hindsight, before.evaluation, self.frames[ply].evaluation, node.excluded)
        else {
            return depth;
        };
        let gain = ours + theirs;
        depth + i32::from(before.reduction >= HEAVY && gain < Score::DRAW)
            - i32::from(before.reduction > 0 && depth > Depth::ONE && gain > margin)
    }
}
