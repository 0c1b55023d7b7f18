use compact_str::{CompactString, ToCompactString};

use crate::record::typography::is_space;
use crate::record::{Ply, Record, Variation};
use crate::text::{is_control, printable};

const LINE_WIDTH: usize = 79;
/// The Seven Tag Roster, which comes first, and what each holds if it is not known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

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

    /// The plies from `earlier` to this one, if it is no earlier itself.
    pub fn since(self, earlier: Numbering) -> Option<usize> {
        self.0.checked_sub(earlier.0)
    }

    pub fn plies(self) -> usize {
        self.0
    }

    pub fn is_reply(self) -> bool {
        self.0 % 2 == 1
    }

    /// `12.` or `12...`; the second only where a line starts or resumes.
    pub fn label(self, resumes: bool) -> Option<String> {
        self.number_and_dots(resumes).map(|(number, dots)| [&number, dots].concat())
    }

    fn number_and_dots(self, resumes: bool) -> Option<(CompactString, &'static str)> {
        let dots = if self.is_reply() { "..." } else { "." };
        (!self.is_reply() || resumes).then(|| ((self.0 / 2 + 1).to_compact_string(), dots))
    }
}

/// In the standard's export form, except that tags beyond the roster keep their order.
pub fn write(record: &Record, numbering: Numbering) -> String {
    let mut text = String::with_capacity(2048);
    let roster = ROSTER.map(|(name, unknown)| match record.tags.get(name) {
        None if name == "Result" => (name, record.result.as_deref().unwrap_or(unknown)),
        value => (name, value.unwrap_or(unknown)),
    });
    let is_other =
        |(name, _): &(&str, &str)| !ROSTER.iter().any(|it| it.0.eq_ignore_ascii_case(name));
    for (name, value) in roster.into_iter().chain(record.tags.iter().filter(is_other)) {
        text.extend(["[", &printable(name), " \""]);
        for c in printable(value).chars() {
            text.extend(matches!(c, '\\' | '"').then_some('\\').into_iter().chain([c]));
        }
        text += "\"]\n";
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

/// Moves that cannot be played, with all their notes, as text that fits in one comment.
pub fn as_comment(plies: Vec<Ply>, numbering: Numbering) -> Option<String> {
    let text = movetext(&Variation::of(plies), numbering).replace('{', "(").replace('}', ")");
    // A comment is read back without its outer spaces, such as the line end after a `;` in it.
    Some(text.trim_matches(is_space).to_owned()).filter(|text| !text.is_empty())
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
            match numbering.number_and_dots(resumes) {
                Some((number, dots)) => self.word_of([&number, dots, " ", &text]),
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
                alternative.afterword.iter().for_each(|comment| self.comment(comment));
            }
            resumes = !ply.notes.comments.is_empty() || !ply.notes.variations.is_empty();
        }
    }

    fn comment(&mut self, comment: &str) {
        // From a space to the last character before the closing brace.
        let is_plain = |all, byte| all & matches!(byte, b' '..=b'|');
        if self.column + comment.len() + 2 < self.width && comment.bytes().fold(true, is_plain) {
            self.word_of(["{", comment, "}"]);
        } else if comment.contains('}') {
            // Braces cannot be escaped, but a comment to the end of the line may hold them.
            self.word(&format!("; {}\n", printable(comment)));
            self.column = 0;
        } else {
            let safe = comment.replace(|c| is_control(c) && c != '\n' && c != '\t', "\u{fffd}");
            self.wrap(&format!("{{{safe}}}"));
        }
    }

    /// Keeps the line ends that the text has, and adds others where a line would be too long.
    fn wrap(&mut self, text: &str) {
        for (index, mut rest) in text.split('\n').enumerate() {
            if index > 0 {
                self.text.push('\n');
                self.column = 0;
            }
            while self.column + rest.len() >= self.width
                && let Some(gap) = first_gap(rest)
            {
                self.word(&rest[..gap]);
                rest = &rest[gap + 1..];
            }
            self.word(rest);
        }
    }

    fn word(&mut self, word: &str) {
        self.word_of([word]);
    }

    #[inline]
    fn word_of<const N: usize>(&mut self, pieces: [&str; N]) {
        let length: usize = pieces.iter().map(|piece| piece.len()).sum();
        let is_joined = std::mem::take(&mut self.joins_next);
        if self.column > 0 && !is_joined {
            let fits = self.column + 1 + length <= self.width;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.extend(pieces);
        self.column += length;
    }
}

/// The first space at which a comment may be broken. A line that starts with `[` or `%` would be
/// taken for a tag or an escape, and programs look for a command's value on its own line.
fn first_gap(text: &str) -> Option<usize> {
    let (mut word, mut gaps) = (0, memchr::memchr_iter(b' ', text.as_bytes()));
    gaps.find(|&gap| {
        let (before, after) = (&text[std::mem::replace(&mut word, gap + 1)..gap], &text[gap + 1..]);
        let names_command = before.contains("[%") && !before.ends_with(']');
        !before.is_empty()
            && !names_command
            && !after.starts_with(['[', '%', ' '])
            && !after.is_empty()
    })
}
