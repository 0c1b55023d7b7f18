//! A game and its variations as a tree of moves, to find one's way about in.

use compact_str::CompactString;

use super::pgn::Numbering;
use super::{NULL_MOVE, Notes, Ply, Variation, glyph, is_null_move, without_commands};
use crate::text::printable;

/// The node of the position before any move.
pub const START: usize = 0;

/// Nodes are numbered in the order in which PGN prints them. A forced pass has no node of its own.
pub struct Outline {
    nodes: Vec<Node>,
    main_line: Variation,
    forks: Vec<Fork>,
}

/// Where a variation is attached.
#[derive(Clone, Copy)]
struct Fork {
    /// The variation that it branches from, unless that is the main line.
    outer: Option<usize>,
    number: Numbering,
    /// Among the variations of that move.
    index: usize,
}

/// A move, and the position after it.
#[derive(Default)]
pub struct Node {
    pub text: CompactString,
    glyphs: Vec<u8>,
    /// The comments that lead up to the move: at the start of a variation, or after one.
    pub preface: Vec<String>,
    pub comments: Vec<String>,
    pub numbering: Numbering,
    pub parent: usize,
    /// The next move of its own line, and then the first of each variation in place of that.
    pub children: Vec<usize>,
    /// 0 in the main line.
    pub nesting: usize,
    pub begins_variation: bool,
    /// Of the variation that it is in.
    fork: Option<usize>,
    pub forces_pass: bool,
}

impl Node {
    /// `12... Nf6!?`. A reply has its number only where a line starts or resumes.
    pub fn label(&self, resumes: bool) -> String {
        let number = self.numbering.label(resumes).map(|number| number + " ");
        let glyphs = String::from_iter(self.glyphs.iter().map(|&it| glyph::shown(it)));
        format!("{}{}{glyphs}", number.unwrap_or_default(), self.text)
    }
}

/// What comments say to a person, on one line that is safe to show.
pub fn spoken(comments: &[String]) -> String {
    printable(&without_commands(&comments.join(" "))).into_owned()
}

/// For moves in their game's standard notation.
pub fn is_forced_pass(text: &str) -> bool {
    text != NULL_MOVE && is_null_move(text)
}

impl Outline {
    /// Of a checked line in standard notation.
    pub fn new(main_line: Variation, numbering: Numbering) -> Outline {
        let start = Node { comments: main_line.comments.clone(), numbering, ..Node::default() };
        let mut outline =
            Outline { nodes: vec![start], main_line: Variation::default(), forks: Vec::new() };
        let last_words = outline.add(&main_line.plies, Vec::new(), START, None, 0);
        outline.nodes[START].comments.extend(last_words);
        Outline { main_line, ..outline }
    }

    /// Gives back the `preface` of a line that has no move to hold it.
    fn add(
        &mut self,
        plies: &[Ply],
        mut preface: Vec<String>,
        branch: usize,
        fork: Option<usize>,
        nesting: usize,
    ) -> Vec<String> {
        let first = fork.map_or(self[START].numbering, |fork| self.forks[fork].number);
        let mut last = branch;
        for (index, Ply { text, notes, .. }) in plies.iter().enumerate() {
            let (Notes { glyphs, comments, variations }, parent) = (notes, last);
            let numbering = first.after(index);
            if is_forced_pass(text) {
                self.nodes[last].forces_pass = true;
                self.nodes[last].comments.extend_from_slice(comments);
            } else {
                last = self.nodes.len();
                let begins_variation = nesting > 0 && parent == branch;
                let rivals = &mut self.nodes[parent].children;
                rivals.insert(if begins_variation { rivals.len() } else { 0 }, last);
                let (text, glyphs, comments) = (text.clone(), glyphs.clone(), comments.clone());
                let preface = std::mem::take(&mut preface);
                let node = Node { text, glyphs, preface, comments, numbering, ..Node::default() };
                self.nodes.push(Node { parent, nesting, begins_variation, fork, ..node });
            }
            for (index, line) in variations.iter().enumerate() {
                let lead = [std::mem::take(&mut preface), line.comments.clone()].concat();
                self.forks.push(Fork { outer: fork, number: numbering, index });
                let inner = Some(self.forks.len() - 1);
                let aside = self.add(&line.plies, lead, parent, inner, nesting + 1);
                let aside = spoken(&aside);
                self.nodes[last].comments.extend((!aside.is_empty()).then(|| format!("({aside})")));
                preface.clone_from(&line.afterword);
            }
        }
        if last != branch {
            self.nodes[last].comments.append(&mut preface);
        }
        preface
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The moves that lead to a node, itself included.
    pub fn path_to(&self, node: usize) -> Vec<usize> {
        let ancestors = std::iter::successors(Some(node), |&it| Some(self[it].parent));
        let mut path = Vec::from_iter(ancestors.take_while(|&it| it != START));
        path.reverse();
        path
    }

    /// The moves that follow a node in its own line.
    pub fn after(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&it| self[it].children.first().copied()).skip(1)
    }

    /// The whole game with the way to a node as its main line, and how many plies of it lead there.
    pub fn line_through(&self, node: usize) -> (Variation, usize) {
        let mut line = self.main_line.clone();
        let index_of = |number: Numbering| number.since(self[START].numbering).unwrap_or(0);
        let forks = std::iter::successors(self[node].fork, |&it| self.forks[it].outer);
        let (mut last_ply, mut rivals) = (None, 0);
        for fork in Vec::from_iter(forks).into_iter().rev().map(|it| self.forks[it]) {
            // Promoting puts a move's rivals before the variations that it already had.
            let ply = index_of(fork.number);
            let shift = if last_ply.replace(ply) == Some(ply) { rivals } else { 0 };
            rivals = line.plies[ply].notes.variations.len();
            line.promote(ply, fork.index + shift);
        }
        let reached = if node == START { 0 } else { index_of(self[node].numbering) + 1 };
        let passes = line.plies.get(reached).is_some_and(|next| is_forced_pass(&next.text));
        (line, reached + usize::from(passes))
    }

    /// Whether there is more to it than bare moves.
    pub fn is_annotated(&self) -> bool {
        let has_words = |node: &Node| !spoken(&node.comments).is_empty();
        self.nodes.len() > 1 && self.nodes.iter().any(|node| node.nesting > 0 || has_words(node))
    }
}

impl std::ops::Index<usize> for Outline {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.nodes[node]
    }
}
