//! The one form of a game: a tree of what was played and what might have been, with its annotations.
//!
//! A copy shares all its nodes with the original, so a snapshot or an undo step costs a pointer.
//! Nothing here knows of seats or clocks.

mod annotation;
mod comparing;
mod cursor;
mod node;
mod reading;
mod score_sheet;
#[cfg(test)]
mod tests;
mod writing;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rpds::VectorSync;

pub use self::annotation::{Annotation, Colour, Mark, eval_command};
pub use self::cursor::{Cursor, Navigation};
pub use self::node::{Action, Node, NodeId, ROOT};
pub use self::reading::Instruction;
pub use self::score_sheet::{ScoreSheet, SheetEntry};
pub use self::writing::{line_text, variation_of};
use crate::record::Tags;
use crate::record::pgn::Numbering;
use crate::rules::{Game, MoveCode, Outcome, Refusal, Rulebook};

#[derive(Clone)]
pub struct GameTree {
    pub rulebook: &'static Rulebook,
    tags: Tags,
    /// A node that is removed is only unlinked, so that the others keep their ids.
    nodes: VectorSync<Node>,
    revision: u64,
}

impl GameTree {
    pub fn new(rulebook: &'static Rulebook, start: Arc<dyn Game>) -> GameTree {
        let number = Numbering::default().after(rulebook.plies_before(&*start.mover_view()));
        let nodes = VectorSync::new_sync().push_back(Node::root(start, number));
        GameTree { rulebook, tags: Tags::default(), nodes, revision: next_revision() }
    }

    /// Two trees with the same revision are the same.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Every id that has been given out, each parent before its children.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    pub fn tags_mut(&mut self) -> &mut Tags {
        self.revision = next_revision();
        &mut self.tags
    }

    pub fn annotation_mut(&mut self, id: NodeId) -> &mut Annotation {
        &mut self.node_mut(id).annotation
    }

    /// Adds a move, or a try that the referee turns down, after whatever else follows `parent`.
    pub fn add_move(&mut self, parent: NodeId, mv: MoveCode) -> NodeId {
        self.add(parent, self[parent].after_move(mv, self.rulebook.is_blind))
    }

    /// Gives back `parent` unless a pass is forced there.
    pub fn add_forced_pass(&mut self, parent: NodeId) -> NodeId {
        self[parent].game.forced_pass().map_or(parent, |pass| self.add_move(parent, pass))
    }

    /// Nothing if the option has that value already.
    pub fn add_amendment(
        &mut self,
        parent: NodeId,
        option: &str,
        value: &str,
    ) -> Result<Option<NodeId>, Refusal> {
        self.rulebook.require_option(option)?;
        let (before, after) = (&self[parent].game, self[parent].game.amend(option, value)?);
        let [old, new] = [before, &after].map(|it| it.mover_view().setup().options.remove(option));
        Ok((new != old).then(|| {
            let (option, value) = (option.to_owned(), new.unwrap_or_else(|| "off".to_owned()));
            self.add(parent, self[parent].then(Action::Amend { option, value }, after))
        }))
    }

    pub fn add_ending(&mut self, parent: NodeId, outcome: Outcome) -> NodeId {
        self.add(parent, self[parent].then(Action::End(outcome), Arc::clone(&self[parent].game)))
    }

    /// Makes the way to a node the main line. What it displaces becomes the first variation.
    pub fn promote(&mut self, id: NodeId) {
        for id in self.path(id) {
            let parent = self[id].parent;
            if let Some(rank @ 1..) = self.rank(id) {
                let main = self[parent].children[0];
                self.node_mut(parent).children[..=rank].rotate_right(1);
                // The words after a variation stay after one.
                let afterword = std::mem::take(&mut self.annotation_mut(id).afterword);
                self.annotation_mut(id).afterword =
                    std::mem::replace(&mut self.annotation_mut(main).afterword, afterword);
            }
        }
    }

    /// Removes a node and all that follows it, but not the words after its variation.
    pub fn remove(&mut self, id: NodeId) {
        let (parent, afterword) = (self[id].parent, self[id].annotation.afterword.clone());
        self.node_mut(parent).children.retain(|&child| child != id);
        match self[parent].children.first() {
            _ if afterword.is_empty() => {}
            Some(&main) => self.annotation_mut(main).afterword.extend(afterword),
            None => self.annotation_mut(self.last_move(parent)).comments.extend(afterword),
        }
    }

    /// The nodes that lead from the start to this one, itself included.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path = Vec::from_iter(self.ancestry(id).take_while(|&it| it != ROOT));
        path.reverse();
        path
    }

    /// The nodes that follow this one in its own line.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&it| self[it].children.first().copied()).skip(1)
    }

    pub fn end_of_line(&self, id: NodeId) -> NodeId {
        self.line_after(id).last().unwrap_or(id)
    }

    /// The latest move that was chosen on the way to a node, or else the start.
    pub fn last_move(&self, id: NodeId) -> NodeId {
        self.ancestry(id).find(|&it| self[it].is_chosen()).unwrap_or(ROOT)
    }

    /// A node's place among its parent's children: 0 goes on with the line, and the rest are variations.
    pub fn rank(&self, id: NodeId) -> Option<usize> {
        self[self[id].parent].children.iter().position(|&child| child == id)
    }

    /// The first node of the innermost variation that this one is in, if any.
    pub fn fork(&self, id: NodeId) -> Option<NodeId> {
        self.ancestry(id).find(|&it| self.rank(it) > Some(0))
    }

    /// All that follows a node in the order in which PGN prints it, each with how deeply it is nested.
    pub fn walk(&self, from: NodeId) -> impl Iterator<Item = (NodeId, usize)> {
        enum Next {
            Visit,
            Descend,
        }
        let mut stack = vec![(Next::Descend, from, 0)];
        std::iter::from_fn(move || {
            loop {
                let (next, id, nesting) = stack.pop()?;
                if let Next::Visit = next {
                    return Some((id, nesting));
                }
                let Some((&main, variations)) = self[id].children.split_first() else { continue };
                stack.push((Next::Descend, main, nesting));
                for &first in variations.iter().rev() {
                    stack.extend([
                        (Next::Descend, first, nesting + 1),
                        (Next::Visit, first, nesting + 1),
                    ]);
                }
                return Some((main, nesting));
            }
        })
    }

    /// Whether there is more than bare moves at a node or after it.
    pub fn is_annotated(&self, id: NodeId) -> bool {
        [(id, 0)]
            .into_iter()
            .chain(self.walk(id))
            .any(|(id, nesting)| nesting > 0 || self[id].annotation.has_remarks())
    }

    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&it| (it != ROOT).then(|| self[it].parent))
    }

    fn add(&mut self, parent: NodeId, mut node: Node) -> NodeId {
        let id = NodeId(self.nodes.len());
        node.parent = parent;
        self.nodes.push_back_mut(node);
        self.node_mut(parent).children.push(id);
        id
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        self.revision = next_revision();
        &mut self.nodes[id.0]
    }
}

impl std::ops::Index<NodeId> for GameTree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

fn next_revision() -> u64 {
    static LATEST: AtomicU64 = AtomicU64::new(0);
    LATEST.fetch_add(1, Relaxed)
}
