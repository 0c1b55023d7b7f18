//! The search past the horizon, which goes on until the position is calm enough to evaluate.

use super::hash_table::TtEntry;
use super::node::{Expect, Window, legal_tt_move, settled_by_table};
use super::picker::Picker;
use super::worker::{Stopped, Worker, final_score};
use super::{Depth, MAX_PLY, Score, Searchable, Situation};
use crate::cpu;

/// An exchange that wins nothing seldom moves the evaluation further than this.
const EVEN_EXCHANGE_SWING: Score = Score::new(120);

impl<P: Searchable> Worker<'_, P> {
    /// A free side may stand on its evaluation or play a noisy move. Any other has to move.
    pub fn quiesce(
        &mut self,
        position: &P,
        window: Window,
        ply: usize,
        expect: Expect,
    ) -> Result<Score, Stopped> {
        self.calm(position, window, ply, expect, P::TUNING.forced_choices)
    }

    /// Forced positions with several moves branch without limit, so only `choices` more of them
    /// are followed along a line.
    fn calm(
        &mut self,
        position: &P,
        window: Window,
        ply: usize,
        expect: Expect,
        choices: usize,
    ) -> Result<Score, Stopped> {
        cpu::accelerated(
            #[inline(always)]
            || self.calm_node(position, window, ply, expect, choices),
        )
    }

    #[inline(always)]
    fn calm_node(
        &mut self,
        position: &P,
        window: Window,
        ply: usize,
        expect: Expect,
        choices: usize,
    ) -> Result<Score, Stopped> {
        self.enter(ply)?;
        let key = position.key();
        if self.is_draw(position, key, ply) {
            return Ok(Score::DRAW);
        }
        let situation = position.situation();
        if situation == Situation::Over {
            return Ok(final_score(position, ply));
        }
        if ply >= MAX_PLY || (situation == Situation::Free && !P::HAS_NOISY_MOVES) {
            return Ok(position.evaluate(situation, &mut self.scratch));
        }
        let is_choice = situation == Situation::Forced && position.count_moves() > 1;
        let Some(choices) = choices.checked_sub(usize::from(is_choice)) else {
            return Ok(position.evaluate(situation, &mut self.scratch));
        };
        let tt_entry = self.shared.table.probe(key, ply);
        if let Some(score) = settled_by_table::<P>(tt_entry, Depth::HORIZON, window, expect) {
            return Ok(score);
        }

        let evaluation = self.evaluate(position, situation, tt_entry, ply);
        let standing = evaluation
            .map_or(-Score::INFINITE, |it| it.outlook(tt_entry.filter(|_| P::TUNING.hash_cutoffs)));
        let (mut best, mut best_score) = (None, standing);
        let mut picker = Picker::new(legal_tt_move(position, tt_entry), None, self.context(ply, 0));
        let prunes_exchanges = P::TUNING.exchange_pruning.is_some();
        while best_score < window.beta {
            // One way out of a check is enough to show that it is not mate.
            let has_escaped =
                prunes_exchanges && situation == Situation::Check && !best_score.is_loss();
            if situation == Situation::Free || has_escaped {
                picker.skip_quiet_moves();
            }
            let Some(mv) = picker.next(position, self.histories) else { break };
            if prunes_exchanges && picker.is_at_bad_noisy() && !best_score.is_loss() {
                break;
            }
            if !best_score.is_loss() && self.overlooks(position, mv) {
                continue;
            }
            if prunes_exchanges
                && situation == Situation::Free
                && standing + EVEN_EXCHANGE_SWING <= window.alpha
                && !position.checks(mv)
                && !position.see_ge(mv, Score::GRAIN)
            {
                best_score = best_score.max(standing + EVEN_EXCHANGE_SWING);
                continue;
            }
            let child = self.make(position, mv, None, ply);
            let rest = Window { alpha: window.alpha.max(best_score), ..window }.flipped();
            let score =
                -self.below(key, |worker| worker.calm(&child, rest, ply + 1, expect, choices))?;
            if score > best_score.max(window.alpha) {
                best = Some(mv);
                if expect == Expect::Principal {
                    self.extend_variation(ply, mv);
                }
            }
            best_score = best_score.max(score);
        }

        if best_score == -Score::INFINITE {
            return Ok(final_score(position, ply));
        }
        let entry = TtEntry {
            best: best.map(Into::into),
            score: best_score,
            evaluation: evaluation.map(|it| it.plain),
            depth: Depth::HORIZON,
            bound: window.bound_of(best_score),
            was_principal: tt_entry.is_some_and(|tt_entry| tt_entry.was_principal),
        };
        self.shared.table.store(key, ply, entry);
        Ok(best_score)
    }
}
