//! A game's moves with its comments and variations, set as a book would set them.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::record::outline::{Outline, START, spoken};
use crate::ui::screen::look::Look;
use crate::ui::screen::surface::{Hit, Surface};
use crate::ui::screen::words::width;

/// Deeper variations are indented no further.
const MAX_INDENT: u16 = 4;

#[derive(Default)]
pub struct Movetext {
    columns: u16,
    is_ascii: bool,
    rows: Vec<Row>,
    /// The row that each node's move is on.
    places: Vec<usize>,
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
    node: Option<usize>,
}

impl Movetext {
    /// A click on a move is [`Hit::Item`] with its node.
    pub fn draw(&mut self, surface: &mut Surface, area: Rect, outline: &Outline, at: usize) {
        let setting = (area.width, surface.look.is_ascii());
        if (self.columns, self.is_ascii) != setting || self.places.is_empty() {
            *self = Movetext::set(outline, area.width, surface.look);
        }
        let (look, room, current) = (surface.look, usize::from(area.height), self.places[at]);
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
                node.iter().for_each(|&node| surface.clickable(cell, Hit::Item(node)));
            }
        }
    }

    fn set(outline: &Outline, columns: u16, look: &Look) -> Movetext {
        let mut page = Movetext {
            columns,
            is_ascii: look.is_ascii(),
            places: vec![START],
            ..Movetext::default()
        };
        page.begin_row(0);
        page.add_comment(&spoken(&outline[START].comments));
        let mut resumes = true;
        for (index, node) in outline.nodes().iter().enumerate().skip(1) {
            if node.begins_variation || node.nesting != outline[index - 1].nesting {
                page.begin_row((node.nesting as u16).min(MAX_INDENT));
                resumes = true;
            }
            page.add_comment(&spoken(&node.preface));
            page.add(look.annotated(node.label(resumes)), Some(index));
            page.places.push(page.rows.len() - 1);
            let comment = spoken(&node.comments);
            page.add_comment(if node.forces_pass { "pass" } else { "" });
            page.add_comment(&comment);
            resumes = node.forces_pass || !comment.is_empty();
        }
        page
    }

    fn begin_row(&mut self, indent: u16) {
        self.rows.push(Row { indent, end: indent, words: Vec::new() });
    }

    fn add_comment(&mut self, comment: &str) {
        let longest = usize::from(self.columns.saturating_sub(MAX_INDENT + 1).max(1));
        for piece in comment.split_whitespace().flat_map(|word| textwrap::wrap(word, longest)) {
            self.add(piece.into_owned(), None);
        }
    }

    fn add(&mut self, text: String, node: Option<usize>) {
        let is_full =
            |row: &&Row| !row.words.is_empty() && row.end + 1 + width(&text) > self.columns;
        if let Some(row) = self.rows.last().filter(is_full) {
            self.begin_row(row.indent);
        }
        let Some(row) = self.rows.last_mut() else { return };
        let column = row.end + u16::from(row.end > 0);
        row.end = column + width(&text);
        row.words.push(Word { column, text, node });
    }
}
