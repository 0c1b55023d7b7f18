//! One tag, such as `[White "Réti"]`.

use std::borrow::Cow;

use crate::record::source::is_line_end;
use crate::record::typography::{is_space, text_of};

/// The quotes that word processors put in.
const CURLY_QUOTES: [&str; 7] = ["“", "”", "„", "«", "»", "‘", "’"];
/// These make a tag of `[White Smith]`, where `[Club night]` is a title.
const USUAL_NAMES: &str = "Event Site Date Round White Black Result WhiteElo BlackElo ECO Opening \
    Variant Variation FEN SetUp Annotator TimeControl Termination EventDate PlyCount";
const FENCES: [&str; 4] = ["pgn", "fen", "code", "quote"];
/// A spoilt tag is looked for no further along its line.
const MAX_SPOILT_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Whole,
    /// It ends where it does for want of a better place.
    Unsure,
    /// It lacks a quote or its closing bracket.
    Spoilt,
}

#[derive(Debug)]
pub struct RawTag<'t> {
    pub name: &'t [u8],
    value: &'t [u8],
    pub form: Form,
    /// It would be a tag wherever it stood, and not only among others.
    pub is_unmistakable: bool,
}

impl RawTag<'_> {
    /// Other programs know `FEN`, but not `fen`.
    pub fn usual_name(&self) -> Cow<'_, str> {
        let is_same = |usual: &&str| usual.as_bytes().eq_ignore_ascii_case(self.name);
        let is_odd = self.name[0].is_ascii_lowercase() || self.name == b"Fen";
        let usual = is_odd.then(|| USUAL_NAMES.split(' ').find(is_same)).flatten();
        usual.map_or_else(|| text_of(self.name), Cow::Borrowed)
    }

    pub fn value(&self) -> Cow<'_, str> {
        let value = text_of(self.value);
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
    let name = name.strip_suffix(b":").or(name.strip_suffix(b"=")).unwrap_or(name);
    let rest = after_opening_quote(rest).filter(|_| !name.is_empty())?;
    let start = text.len() - rest.len();
    if text[..start].iter().copied().any(is_line_end) {
        return None;
    }
    let mut last_resort = None;
    for end in memchr::memchr3_iter(b']', b'\n', b'\r', rest).take_while(|&end| rest[end] == b']') {
        let quoted = rest[..end].trim_ascii_end();
        // `[White "Ann] [Black "Bo"]` is two tags.
        if has_lost_quote(&rest[..end], &rest[end + 1..]) {
            return None;
        }
        let Some(value) = before_closing_quote(quoted) else { continue };
        let is_escaped = value.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        let is_closed = !is_escaped && (quoted.ends_with(b"\"") || text[start - 1] != b'"');
        let form = if is_closed { Form::Whole } else { Form::Unsure };
        let found = Some((RawTag { name, value, form, is_unmistakable: true }, start + end + 1));
        if is_closed {
            return found;
        }
        last_resort = found;
    }
    last_resort
}

fn has_lost_quote(value: &[u8], after: &[u8]) -> bool {
    let Some(next) = after.trim_ascii_start().strip_prefix(b"[") else { return false };
    let (name, rest) = split_name(next);
    is_usual(name)
        && rest.starts_with(b" \"")
        && !value.contains(&b'"')
        && before_closing_quote(value.trim_ascii_end()).is_none()
}

/// A tag that [`read`] does not take, such as `[White Smith]` or `[White "Smith]`.
pub fn read_spoilt(text: &[u8]) -> Option<(RawTag<'_>, usize)> {
    let near = &text[..text.len().min(MAX_SPOILT_BYTES)];
    let line = &near[..near.iter().copied().position(is_line_end).unwrap_or(near.len())];
    let (name, rest) = split_name(line.strip_prefix(b"[")?.trim_ascii_start());
    let end = memchr::memchr(b']', rest);
    let written = rest[..end.unwrap_or(rest.len())].trim_ascii();
    let written = written.strip_prefix(b":").or(written.strip_prefix(b"=")).unwrap_or(written);
    let opened = after_opening_quote(written);
    let closed = before_closing_quote(opened.unwrap_or(written));
    let value = closed.or(opened).unwrap_or(written).trim_ascii();
    let value = value.strip_prefix(b"'").and_then(|it| it.strip_suffix(b"'")).unwrap_or(value);
    let has_quote = opened.is_some() || closed.is_some();
    let is_tag = name.first().is_some_and(u8::is_ascii_alphabetic)
        && rest.first().is_some_and(|byte| b" \t\"':=]".contains(byte))
        && (end.is_some() || ((has_quote || is_usual(name)) && line.len() < MAX_SPOILT_BYTES));
    let is_unmistakable = has_quote || is_usual(name);
    let length = line.len() - rest.len() + end.map_or(rest.len(), |end| end + 1);
    is_tag.then_some((RawTag { name, value, form: Form::Spoilt, is_unmistakable }, length))
}

fn split_name(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|&&it| it.is_ascii_alphanumeric() || it == b'_').count())
}

fn is_usual(name: &[u8]) -> bool {
    USUAL_NAMES.split(' ').any(|usual| usual.as_bytes() == name)
}

pub fn starts_with_tag(text: &[u8]) -> bool {
    read(text).is_some()
        || (fence_length(text) == 0
            && read_spoilt(text).is_some_and(|(tag, _)| tag.is_unmistakable))
}

/// The length of a forum's `[pgn]`, `[pgn height=400]` or `[/pgn]` at the start of `text`, or 0.
pub fn fence_length(text: &[u8]) -> usize {
    const LONGEST: usize = 200;
    let Some(inside) = text.strip_prefix(b"[") else { return 0 };
    let (name, rest) = split_name(inside.strip_prefix(b"/").unwrap_or(inside));
    if !FENCES.iter().any(|fence| name.eq_ignore_ascii_case(fence.as_bytes())) {
        return 0;
    }
    let end =
        rest.iter().take(LONGEST).take_while(|&&it| !is_line_end(it)).position(|&it| it == b']');
    let is_fence = |&end: &usize| end == 0 || rest[..end].contains(&b'=');
    end.filter(is_fence).map_or(0, |end| text.len() - rest.len() + end + 1)
}

fn after_opening_quote(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii_start();
    if let Some(rest) = text.strip_prefix(b"\"") {
        return Some(rest);
    }
    let is_gap = |length: &usize| text_of(&text[..*length]).chars().all(is_space);
    let text = text[(0..=text.len().min(6)).rfind(is_gap)?..].trim_ascii_start();
    text.strip_prefix(b"\"")
        .or_else(|| CURLY_QUOTES.iter().find_map(|it| text.strip_prefix(it.as_bytes())))
}

fn before_closing_quote(text: &[u8]) -> Option<&[u8]> {
    text.strip_suffix(b"\"")
        .or_else(|| CURLY_QUOTES.iter().find_map(|it| text.strip_suffix(it.as_bytes())))
}
