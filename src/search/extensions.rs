//! Where the search looks deeper than it was asked to.

use super::hash_table::Bound;
use super::node::{Expect, Node, Window};
use super::worker::{Stopped, Worker};
use super::{Depth, Score, Searchable, Situation};

const SINGULAR_DEPTH: Depth = Depth::new(7);
/// How much shallower than the node a stored move's search may have been to count as singular.
const SINGULAR_SLACK: i32 = 3;
/// A quiet move that leads by this much beyond a double extension gets a third ply.
const TRIPLE_MARGIN: Score = Score::new(70);

pub enum Extension {
    Plies(i32),
    /// The test for a singular move showed that several moves would cut the node off.
    CutOff(Score),
}

impl<P: Searchable> Worker<'_, P> {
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

        let (others, is_principal) = (others?, node.expect == Expect::Principal);
        Ok(if others < bar {
            let is_short_by = |margin| !is_principal && others < bar - margin;
            let further = P::TUNING.double_extension.map_or(0, |margin| {
                i32::from(is_short_by(margin))
                    + i32::from(!position.is_noisy(mv) && is_short_by(margin + TRIPLE_MARGIN))
            });
            Extension::Plies(1 + further)
        } else if bar >= node.window.beta {
            Extension::CutOff(bar)
        } else {
            let holds = tt_entry.score >= node.window.beta;
            let is_doubled =
                P::TUNING.double_extension.is_some() && (holds || node.expect == Expect::Cut);
            Extension::Plies(if is_doubled { -2 } else { -i32::from(holds) })
        })
    }
}
