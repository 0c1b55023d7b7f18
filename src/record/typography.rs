//! Text as word processors leave it.

use std::borrow::Cow;

/// A piece of the decoded stream. It may have been cut in the middle of a character.
#[inline]
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    if bytes.is_ascii() {
        // SAFETY: ASCII is UTF-8. This check is much the quicker on short pieces.
        return Cow::Borrowed(unsafe { std::str::from_utf8_unchecked(bytes) });
    }
    String::from_utf8_lossy(bytes)
}

/// Any space, including those that take no room, such as a byte-order mark.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\x1a')
}

/// Notation with its typographic dashes, quotes, spaces and halves as they were typed.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let typed = |c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '“' | '”' | '„' => '"',
        c if is_space(c) => ' ',
        c => c,
    };
    Cow::Owned(text.chars().map(typed).collect::<String>().replace('½', "1/2"))
}
