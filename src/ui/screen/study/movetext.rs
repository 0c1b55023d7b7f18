//! A game's moves with its comments and variations, set as a book would set them.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::record::spoken;
use crate::tree::{Annotation, Cursor, GameTree, NodeId, ROOT};
use crate::ui::screen::look::Look;
use crate::ui::screen::surface::{Hit, Surface};
use crate::ui::screen::words::width;

/// Deeper variations are indented no further.
const MAX_INDENT: u16 = 4;
/// Only the stretch of this many moves that the cursor is in is set, and those on each side of it.
const STRETCH: usize = 1000;

#[derive(Default)]
pub struct Movetext {
    /// Of the tree that `order` is for.
    revision: Option<u64>,
    /// Each node as PGN prints them, with its nesting.
    order: Vec<(NodeId, usize)>,
    /// The stretch and the width that the rows are set for.
    stretch: Option<usize>,
    columns: u16,
    is_ascii: bool,
    rows: Vec<Row>,
    first_shown: usize,
}

struct Row {
    indent: u16,
    end: u16,
    words: Vec<Word>,
}

struct Word {
    column: u16,
    text: String,
    /// Nothing for a word of a comment.
    node: Option<NodeId>,
}

impl Movetext {
    /// A click on a move is [`Hit::Item`] with its node.
    pub fn draw(&mut self, surface: &mut Surface, area: Rect, cursor: &Cursor) {
        let (tree, at) = (&cursor.tree, cursor.last_move());
        if self.revision.replace(tree.revision()) != self.revision {
            (self.order, self.stretch) =
                ([(ROOT, 0)].into_iter().chain(tree.walk(ROOT)).collect(), None);
        }
        let stretch = self.order.iter().position(|&(id, _)| id == at).unwrap_or(0) / STRETCH;
        let setting = (Some(stretch), area.width, surface.look.is_ascii());
        if (self.stretch, self.columns, self.is_ascii) != setting {
            (self.stretch, self.columns, self.is_ascii) = setting;
            self.set(tree, stretch, surface.look);
        }
        let current = self
            .rows
            .iter()
            .position(|row| row.words.iter().any(|word| word.node == Some(at)))
            .unwrap_or(0);
        let (look, room) = (surface.look, usize::from(area.height));
        // What is said of a move comes after it, so the move is kept in the upper half.
        let first = self.first_shown.clamp(
            current.saturating_sub(room / 2),
            current.max(1) - usize::from(room > 1 || current == 0),
        );
        self.first_shown = first.min(self.rows.len().saturating_sub(room));
        for (row, place) in self.rows[self.first_shown..].iter().zip(area.rows()) {
            surface.text(place, Span::styled("│".repeat(row.indent.into()), look.rule()));
            for Word { column, text, node } in &row.words {
                let style = match *node {
                    None => look.faint(),
                    Some(node) if node == at => look.chosen(),
                    Some(_) if row.indent == 0 => Style::new().bold(),
                    Some(_) => Style::new(),
                };
                let cell =
                    Rect { x: place.x + column, width: width(text), ..place }.intersection(place);
                surface.text(cell, Span::styled(text, style));
                node.iter().for_each(|&node| surface.clickable(cell, Hit::Item(node.0)));
            }
        }
    }

    fn set(&mut self, tree: &GameTree, stretch: usize, look: &Look) {
        let order = self
            .order
            .iter()
            .copied()
            .take((stretch + 2) * STRETCH)
            .skip(stretch.saturating_sub(1) * STRETCH);
        // The variations that have begun and not ended, each with its nesting.
        let (mut open, mut last_nesting, mut resumes) = (Vec::<(NodeId, usize)>::new(), None, true);
        self.rows.clear();
        for (id, nesting) in Vec::from_iter(order.chain([(ROOT, 0)])) {
            let node = &tree[id];
            let begins = id != ROOT && tree[node.parent].children[0] != id;
            while let Some((first, inner)) =
                open.pop_if(|(_, inner)| *inner + usize::from(begins) > nesting)
            {
                let afterword = spoken(&tree[first].annotation.afterword);
                if !afterword.is_empty() {
                    self.begin_row(inner - 1);
                    self.add_comment(&afterword);
                    last_nesting = Some(inner - 1);
                    resumes = true;
                }
            }
            if id == ROOT && !self.rows.is_empty() {
                break;
            }
            open.extend(begins.then_some((id, nesting)));
            if last_nesting.replace(nesting) != Some(nesting) || begins {
                self.begin_row(nesting);
                resumes = true;
            }
            let Annotation { preface, comments, afterword, .. } = &node.annotation;
            let (before, after) = (
                spoken(preface),
                spoken(&[&comments[..], if begins { &[] } else { afterword }].concat()),
            );
            self.add_comment(&before);
            if node.is_chosen() {
                self.add(look.annotated(node.label(resumes || !before.is_empty())), Some(id));
                resumes = false;
            }
            self.add_comment(if node.is_forced { "pass" } else { "" });
            self.add_comment(&after);
            resumes |= node.is_forced || !after.is_empty();
        }
    }

    fn begin_row(&mut self, nesting: usize) {
        let indent = nesting.min(MAX_INDENT.into()) as u16;
        self.rows.push(Row { indent, end: indent, words: Vec::new() });
    }

    fn add_comment(&mut self, comment: &str) {
        let longest = usize::from(self.columns.saturating_sub(MAX_INDENT + 1).max(1));
        for piece in comment.split_whitespace().flat_map(|word| textwrap::wrap(word, longest)) {
            self.add(piece.into_owned(), None);
        }
    }

    fn add(&mut self, text: String, node: Option<NodeId>) {
        let is_full =
            |row: &&Row| !row.words.is_empty() && row.end + 1 + width(&text) > self.columns;
        if let Some(row) = self.rows.last().filter(is_full) {
            self.begin_row(row.indent.into());
        }
        let Some(row) = self.rows.last_mut() else { return };
        let column = row.end + u16::from(row.end > 0);
        row.end = column + width(&text);
        row.words.push(Word { column, text, node });
    }
}
