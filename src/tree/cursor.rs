//! A place in a game, and the ways of going from one to another.

use super::{Action, Annotation, GameTree, Node, NodeId, ROOT};
use crate::record::pgn::Numbering;
use crate::record::spoken;
use crate::rules::{MoveCode, Refusal, refuse};
use crate::text::counted;

#[derive(Clone)]
pub struct Cursor {
    pub tree: GameTree,
    pub at: NodeId,
}

/// A way through a game. It counts chosen moves, and stops only where there is a choice to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    Next(usize),
    Back(usize),
    /// In place of the next move, from 1.
    Variation(usize),
    Start,
    /// Of the main line.
    End,
    /// To the position after this move of the main line.
    Move(Numbering),
    Node(NodeId),
}

impl Cursor {
    pub fn at_end(tree: GameTree) -> Cursor {
        Cursor { at: tree.end_of_line(ROOT), tree }
    }

    pub fn node(&self) -> &Node {
        &self.tree[self.at]
    }

    /// The move that led here, which is what a comment here is about.
    pub fn last_move(&self) -> NodeId {
        self.tree.last_move(self.at)
    }

    pub fn is_in_variation(&self) -> bool {
        self.tree.fork(self.at).is_some()
    }

    pub fn is_at_end(&self) -> bool {
        self.node().children.is_empty() && !self.is_in_variation()
    }

    /// The next move of the line, and then the first of each variation in place of that.
    pub fn next_moves(&self) -> Vec<NodeId> {
        self.moves_after(self.at)
    }

    /// The last move, among those that the game has in its place.
    pub fn alternatives(&self) -> Vec<NodeId> {
        let last = self.last_move();
        if last == ROOT { Vec::new() } else { self.moves_after(self.tree[last].parent) }
    }

    /// What is said before and after the move that led here.
    pub fn comment(&self) -> String {
        let (tree, last) = (&self.tree, self.last_move());
        let lead =
            self.variation_before().into_iter().flat_map(|it| &tree[it].annotation.afterword);
        let Annotation { preface, comments, .. } = &tree[last].annotation;
        spoken(&Vec::from_iter(lead.chain(preface).chain(comments).cloned()))
    }

    /// Removes the comments that lead up to the last move.
    pub fn remove_lead(&mut self) {
        if let Some(before) = self.variation_before() {
            self.tree.annotation_mut(before).afterword.clear();
        }
        self.tree.annotation_mut(self.last_move()).preface.clear();
    }

    /// The variation that is printed just before the last move, so that the words after it lead up to that.
    fn variation_before(&self) -> Option<NodeId> {
        let (tree, last) = (&self.tree, self.last_move());
        let (parent, rivals) = (tree[last].parent, |id: NodeId| &tree[tree[id].parent].children);
        match tree.rank(last)? {
            0 if tree.rank(parent) == Some(0) => rivals(parent).last().copied(),
            rank @ 2.. => Some(rivals(last)[rank - 1]),
            _ => None,
        }
    }

    pub fn navigate(&mut self, way: Navigation) -> Result<(), Refusal> {
        let tree = &self.tree;
        let moves_from = |id| tree.line_after(id).filter(|&it| tree[it].is_chosen());
        let target = match way {
            Navigation::Start => ROOT,
            Navigation::End => tree.last_move(tree.end_of_line(ROOT)),
            Navigation::Node(id) => tree.last_move(id),
            Navigation::Next(steps) => match moves_from(self.at).take(steps).last() {
                Some(id) => id,
                None if self.is_in_variation() => refuse!("the variation ends here"),
                None => refuse!("the recorded game ends here"),
            },
            Navigation::Back(_) if self.last_move() == ROOT => {
                refuse!("this is the start of the recorded game")
            }
            Navigation::Back(steps) => {
                let mut moves = tree.path(self.at).into_iter().filter(|&it| tree[it].is_chosen());
                moves.nth_back(steps).unwrap_or(ROOT)
            }
            Navigation::Variation(number) => match &self.next_moves()[..] {
                moves if number < moves.len() => moves[number],
                [] | [_] => refuse!("no variation begins here"),
                [_, others @ ..] => {
                    refuse!("there is only a choice of {}", counted(others.len(), "variation"))
                }
            },
            Navigation::Move(number) => {
                let is_it = |&id: &NodeId| match tree[id].info().and_then(|it| it.ordinal) {
                    Some(ordinal) if !number.is_reply() => {
                        tree[id].is_chosen() && usize::from(ordinal) == number.plies() / 2 + 1
                    }
                    _ => tree[id].is_move() && tree[id].number == number,
                };
                let Some(id) = tree.line_after(ROOT).find(is_it) else {
                    refuse!("the main line has no move {}", number.label(true).unwrap_or_default());
                };
                id
            }
        };
        let is_automatic =
            |&id: &NodeId| tree[id].is_forced || matches!(tree[id].action, Action::Amend { .. });
        self.at = tree.line_after(target).take_while(is_automatic).last().unwrap_or(target);
        Ok(())
    }

    /// Goes on with a move, which is added unless the game has it here already, and with any pass that it forces.
    pub fn play(&mut self, mv: MoveCode) {
        self.at = self.child_for(mv).unwrap_or_else(|| self.tree.add_move(self.at, mv));
        if let Some(pass) = self.node().game.forced_pass() {
            self.play(pass);
        }
    }

    /// Where this move leads, if the game has it here.
    pub fn child_for(&self, mv: MoveCode) -> Option<NodeId> {
        self.node()
            .children
            .iter()
            .copied()
            .find(|&it| self.tree[it].info().is_some_and(|info| info.code == mv))
    }

    /// Goes to the last place that the present line has in common with the way to `other`. Says whether that goes further.
    pub fn follow(&mut self, other: &Cursor) -> bool {
        let (tree, theirs) = (&self.tree, other.tree.path(other.at));
        let ours = tree.path(self.at).into_iter().chain(tree.line_after(self.at));
        let shared = ours
            .zip(&theirs)
            .take_while(|&(id, &their)| tree[id].action == other.tree[their].action);
        self.at = shared.last().map_or(ROOT, |(id, _)| id);
        theirs[self.node().depth..].iter().any(|&it| other.tree[it].is_chosen())
    }

    fn moves_after(&self, id: NodeId) -> Vec<NodeId> {
        let first_move = |&child: &NodeId| {
            [child]
                .into_iter()
                .chain(self.tree.line_after(child))
                .find(|&it| self.tree[it].is_chosen())
        };
        self.tree[id].children.iter().filter_map(first_move).collect()
    }
}

impl PartialEq for Cursor {
    fn eq(&self, other: &Cursor) -> bool {
        (self.tree.revision(), self.at) == (other.tree.revision(), other.at)
    }
}
