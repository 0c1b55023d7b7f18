//! Helpers for text that people read.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_truncate::UnicodeTruncateStr;

/// The longest typed or protocol line, in bytes.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The same, at a distant table or a club.
pub const MAX_GUEST_LINE_BYTES: usize = 4 << 10;

/// Replaces whatever a terminal would act on rather than show.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    Cow::Owned(text.chars().map(replace).collect())
}

/// Control characters, and the marks that reorder the text around them.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Someone's input, made safe and short enough to quote in a message.
pub fn quoted(text: &str) -> String {
    const MAX_COLUMNS: usize = 40;
    // Some characters take no room, so their number has a limit too.
    let start = printable(&text[..text.floor_char_boundary(8 * MAX_COLUMNS)]);
    let (kept, _) = start.unicode_truncate(MAX_COLUMNS);
    let is_whole = kept.len() == start.len() && text.len() <= 8 * MAX_COLUMNS;
    format!("\"{kept}{}\"", if is_whole { "" } else { "..." })
}

/// `a`, `a or b`, `a, b or c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// The name that `typed` is most likely a slip for, if any is near.
pub fn meant<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MIN_LIKENESS: f64 = 0.6;
    let typed: String = typed.chars().take(20).collect();
    let rated = |name| (name, strsim::normalized_damerau_levenshtein(name, &typed));
    let (name, likeness) = names.into_iter().map(rated).max_by(|a, b| a.1.total_cmp(&b.1))?;
    (likeness >= MIN_LIKENESS).then_some(name)
}

/// The system's own words for an error, as a phrase and without its number.
pub fn system_words(error: &std::io::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(" (os error").unwrap_or(text.len()));
    text.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    text
}

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// With a full stop, unless it needs none. One after a command to type would be typed with it.
pub fn closed(sentence: String) -> String {
    let is_closed = sentence.ends_with(['?', '.']) || sentence.contains("type: ");
    sentence + if is_closed { "" } else { "." }
}

/// The first word of a line and the rest, both trimmed.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// Whether two names differ only in case, spaces and punctuation.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ligature_that_is_narrower_than_its_letters_can_be_quoted() {
        assert_eq!(quoted("لا"), "\"لا\"");
    }

    #[test]
    fn escape_codes_never_survive() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}\tc\u{202e}"), "a\u{fffd}[2Jb\u{fffd} c\u{fffd}");
        assert_eq!(printable("Réti ♘"), "Réti ♘");
    }

    #[test]
    fn long_input_is_cut_between_characters() {
        assert_eq!(quoted(&"é".repeat(100)), format!("\"{}...\"", "é".repeat(40)));
    }

    #[test]
    fn lists_read_as_english() {
        assert_eq!(listed(["a"], "or"), "a");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
    }
}
