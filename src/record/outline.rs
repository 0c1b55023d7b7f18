//! A game and its variations as a tree of moves, to find one's way about in.

use compact_str::CompactString;

use super::pgn::{Numbering, symbol_for};
use super::{NULL_MOVE, Notes, Ply, Variation, is_null_move, without_commands};
use crate::text::printable;

/// The node of the position before any move.
pub const START: usize = 0;

/// Nodes are numbered in the order in which PGN prints them. A forced pass has no node of its own.
pub struct Outline(Vec<Node>);

/// A move, and the position after it.
#[derive(Default)]
pub struct Node {
    pub text: CompactString,
    glyphs: Vec<u8>,
    /// The comments before the move, if it begins a variation.
    pub preface: Vec<String>,
    pub comments: Vec<String>,
    pub numbering: Numbering,
    pub parent: usize,
    /// The next move of its own line, and then the first of each variation in place of that.
    pub children: Vec<usize>,
    /// 0 in the main line.
    pub nesting: usize,
    pub begins_variation: bool,
    pub forces_pass: bool,
}

impl Node {
    /// `12... Nf6!?`. A reply has its number only where a line starts or resumes.
    pub fn label(&self, resumes: bool) -> String {
        let number = self.numbering.label(resumes).map(|number| number + " ");
        let glyph = |&glyph: &u8| {
            format!("{}{}", if (1..=6).contains(&glyph) { "" } else { " " }, symbol_for(glyph))
        };
        let glyphs = String::from_iter(self.glyphs.iter().map(glyph));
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
    pub fn new(mut main_line: Variation, numbering: Numbering) -> Outline {
        let comments = std::mem::take(&mut main_line.comments);
        let mut outline = Outline(vec![Node { comments, ..Node::default() }]);
        outline.add(main_line, START, numbering, 0);
        outline
    }

    /// Gives back the comments of a line that has no move to hold them.
    fn add(
        &mut self,
        line: Variation,
        mut last: usize,
        first: Numbering,
        nesting: usize,
    ) -> Vec<String> {
        let (Variation { comments: mut preface, plies }, branch) = (line, last);
        for (index, Ply { text, notes, .. }) in plies.into_iter().enumerate() {
            let (Notes { glyphs, comments, variations }, parent) = (notes, last);
            let numbering = first.after(index);
            if is_forced_pass(&text) {
                self.0[last].forces_pass = true;
                self.0[last].comments.extend(comments);
            } else {
                last = self.0.len();
                let begins_variation = nesting > 0 && parent == branch;
                let rivals = &mut self.0[parent].children;
                rivals.insert(if begins_variation { rivals.len() } else { 0 }, last);
                let preface = std::mem::take(&mut preface);
                let node = Node { text, glyphs, preface, comments, numbering, ..Node::default() };
                self.0.push(Node { parent, nesting, begins_variation, ..node });
            }
            for variation in variations {
                let aside = spoken(&self.add(variation, parent, numbering, nesting + 1));
                self.0[last].comments.extend((!aside.is_empty()).then(|| format!("({aside})")));
            }
        }
        preface
    }

    pub fn nodes(&self) -> &[Node] {
        &self.0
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

    /// The way to a node as a line with no variations, and with forced passes left out.
    pub fn line_to(&self, node: usize) -> Variation {
        let mut line = Variation { comments: self[START].comments.clone(), plies: Vec::new() };
        for node in self.path_to(node).into_iter().map(|it| &self[it]) {
            line.last_comments().extend(node.preface.iter().cloned());
            let (glyphs, comments) = (node.glyphs.clone(), node.comments.clone());
            let notes = Notes { glyphs, comments, variations: Vec::new() };
            line.plies.push(Ply { notes, ..Ply::new(node.text.clone(), 0) });
        }
        line
    }

    /// Whether there is more to it than bare moves.
    pub fn is_annotated(&self) -> bool {
        let has_words = |node: &Node| !spoken(&node.comments).is_empty();
        self.0.len() > 1 && self.0.iter().any(|node| node.nesting > 0 || has_words(node))
    }
}

impl std::ops::Index<usize> for Outline {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.0[node]
    }
}
