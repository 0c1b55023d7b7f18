//! One tag, such as `[White "Réti"]`.

use std::borrow::Cow;

use crate::record::encoding::{decode, is_space};
use crate::record::source::is_line_end;

/// The quotes that word processors put in, as UTF-8 and as Windows writes them.
const CURLY_QUOTES: [&[u8]; 14] = [
    "“".as_bytes(),
    "”".as_bytes(),
    "„".as_bytes(),
    "«".as_bytes(),
    "»".as_bytes(),
    "‘".as_bytes(),
    "’".as_bytes(),
    b"\x93",
    b"\x94",
    b"\x84",
    b"\xab",
    b"\xbb",
    b"\x91",
    b"\x92",
];

/// A tag's bytes, not yet decoded.
#[derive(Debug)]
pub struct RawTag<'t> {
    pub name: &'t [u8],
    value: &'t [u8],
    /// It ends as it should, and not where it does for want of a better place.
    pub is_closed: bool,
}

impl RawTag<'_> {
    pub fn value(&self) -> Cow<'_, str> {
        let value = decode(self.value);
        if !self.value.contains(&b'\\') {
            return value;
        }
        let (mut text, mut chars) = (String::new(), value.chars().peekable());
        while let Some(c) = chars.next() {
            text.push(chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c));
        }
        Cow::Owned(text)
    }
}

/// The tag at the start of `text`, and its length.
///
/// It ends at the first `]` that follows a closing quote, since many programs leave quotes inside
/// a value unescaped. As a last resort, a backslash before the line's last quote is only a backslash,
/// and a curly quote closes a straight one.
pub fn read(text: &[u8]) -> Option<(RawTag<'_>, usize)> {
    let inside = text.strip_prefix(b"[")?.trim_ascii_start();
    let name_length =
        inside.iter().position(|&it| it == b'"' || it == b']' || !it.is_ascii_graphic())?;
    let (name, rest) = inside.split_at(name_length);
    let rest = after_opening_quote(rest).filter(|_| !name.is_empty())?;
    let start = text.len() - rest.len();
    if text[..start].iter().copied().any(is_line_end) {
        return None;
    }
    let mut last_resort = None;
    for end in memchr::memchr3_iter(b']', b'\n', b'\r', rest).take_while(|&end| rest[end] == b']') {
        let quoted = rest[..end].trim_ascii_end();
        let Some(value) = before_closing_quote(quoted) else { continue };
        let is_escaped = value.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        let is_closed = !is_escaped && (quoted.ends_with(b"\"") || text[start - 1] != b'"');
        let found = Some((RawTag { name, value, is_closed }, start + end + 1));
        if is_closed {
            return found;
        }
        last_resort = found;
    }
    last_resort
}

pub fn starts_with_tag(text: &[u8]) -> bool {
    read(text).is_some()
}

fn after_opening_quote(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii_start();
    if let Some(rest) = text.strip_prefix(b"\"") {
        return Some(rest);
    }
    let is_gap = |length: &usize| decode(&text[..*length]).chars().all(is_space);
    let text = text[(0..=text.len().min(6)).rfind(is_gap)?..].trim_ascii_start();
    text.strip_prefix(b"\"").or_else(|| CURLY_QUOTES.iter().find_map(|it| text.strip_prefix(*it)))
}

fn before_closing_quote(text: &[u8]) -> Option<&[u8]> {
    text.strip_suffix(b"\"").or_else(|| CURLY_QUOTES.iter().find_map(|it| text.strip_suffix(*it)))
}
