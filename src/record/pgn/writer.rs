use std::fmt::Write;

use crate::record::{Record, Variation};
use crate::text::{is_control, printable};

const LINE_WIDTH: usize = 79;

/// Where a line of play starts, as the number of plies before it on a score sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Numbering(usize);

impl Numbering {
    pub fn at(move_number: u32, second_half: bool) -> Numbering {
        Numbering(2 * move_number.saturating_sub(1) as usize + usize::from(second_half))
    }

    pub fn after(self, plies: usize) -> Numbering {
        Numbering(self.0 + plies)
    }

    pub fn is_reply(self) -> bool {
        self.0 % 2 == 1
    }

    /// `12.` or `12...`; the second only where a line starts or resumes.
    pub fn label(self, resumes: bool) -> Option<String> {
        let (number, is_first_half) = (self.0 / 2 + 1, !self.is_reply());
        (is_first_half || resumes)
            .then(|| format!("{number}{}", if is_first_half { "." } else { "..." }))
    }
}

pub fn write(record: &Record, numbering: Numbering) -> String {
    let mut text = String::new();
    for (name, value) in record.tags.iter() {
        let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
        let _ = writeln!(text, "[{} \"{value}\"]", printable(name));
    }
    text.push('\n');
    let mut page = Page { text, column: 0, width: LINE_WIDTH, joins_next: false };
    page.variation(&record.main_line, numbering);
    page.word(record.result.as_deref().unwrap_or("*"));
    page.text + "\n"
}

/// The moves alone, unwrapped.
pub fn movetext(variation: &Variation, numbering: Numbering) -> String {
    let mut page = Page { text: String::new(), column: 0, width: usize::MAX, joins_next: false };
    page.variation(variation, numbering);
    page.text
}

struct Page {
    text: String,
    column: usize,
    width: usize,
    /// The last word was an opening bracket, which takes no space after it.
    joins_next: bool,
}

impl Page {
    fn variation(&mut self, variation: &Variation, numbering: Numbering) {
        variation.comments.iter().for_each(|comment| self.comment(comment));
        let mut resumes = true;
        for (index, ply) in variation.plies.iter().enumerate() {
            let (numbering, text) = (numbering.after(index), printable(&ply.text));
            match numbering.label(resumes) {
                Some(label) => self.word(&format!("{label} {text}")),
                None => self.word(&text),
            }
            ply.notes.glyphs.iter().for_each(|glyph| self.word(&format!("${glyph}")));
            ply.notes.comments.iter().for_each(|comment| self.comment(comment));
            for alternative in &ply.notes.variations {
                self.word("(");
                self.joins_next = true;
                self.variation(alternative, numbering);
                self.joins_next = true;
                self.word(")");
            }
            resumes = !ply.notes.comments.is_empty() || !ply.notes.variations.is_empty();
        }
    }

    fn comment(&mut self, comment: &str) {
        if comment.contains('}') {
            // Braces cannot be escaped, but a comment to the end of the line may hold them.
            self.word(&format!("; {}\n", printable(comment)));
            self.column = 0;
        } else {
            let safe = comment.replace(|c| is_control(c) && c != '\n' && c != '\t', "\u{fffd}");
            self.word(&format!("{{{safe}}}"));
        }
    }

    fn word(&mut self, word: &str) {
        let is_joined = std::mem::take(&mut self.joins_next);
        if self.column > 0 && !is_joined {
            let fits = self.column + 1 + word.len() <= self.width;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text += word;
        self.column += word.len();
    }
}
