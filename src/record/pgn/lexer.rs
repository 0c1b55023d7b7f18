use std::borrow::Cow;

use super::tag::{self, RawTag};
use super::words;
use crate::record::encoding::decode;
use crate::record::source::{Source, is_line_end};
use crate::text::quoted;

/// No word is longer, not even a whole game of squares written without spaces.
const NEAR_BYTES: usize = 256;

#[derive(Debug)]
pub enum Token<'t> {
    Tag(RawTag<'t>),
    Move(Cow<'t, str>),
    /// `1.`, which may be where a game without tags begins.
    FirstNumber,
    Glyph(u8),
    Comment(&'t [u8]),
    UnclosedComment,
    VariationStart,
    VariationEnd,
    Result(String),
    /// Another move number, or something else that says nothing.
    Filler,
    /// Text that cannot be read, and why.
    Fault(String),
}

/// The token that starts with `first`, and its length. Nothing is consumed.
#[inline]
pub fn peek<'s>(source: &'s mut Source, first: u8) -> (Token<'s>, usize) {
    match first {
        b'(' if source.ahead(3) == b"(=)" => (Token::Comment(b"(=)"), 3),
        b'(' => (Token::VariationStart, 1),
        b')' => (Token::VariationEnd, 1),
        b'[' => tag(source),
        b'{' => comment(source),
        b';' => {
            let length = source.line_length();
            (Token::Comment(&source.window()[1..length]), length)
        }
        b'%' if source.is_at_line_start() => (Token::Filler, source.line_length()),
        b']' | b'}' => (Token::Fault(format!("{} closes nothing", char::from(first))), 1),
        _ => words::read(source.ahead(NEAR_BYTES)),
    }
}

/// How many bytes at the start of movetext say nothing, all on one line: spaces, move numbers that
/// cannot begin a game and, if they are not wanted, clocks and scores. They are most of a database.
#[inline]
pub fn idle_length(text: &[u8], skips_figures: bool) -> usize {
    let mut rest = text;
    loop {
        let run = |from: usize, wanted: fn(&u8) -> bool| {
            from + rest[from..].iter().take_while(|&it| wanted(it)).count()
        };
        let length = match rest {
            [b' ', ..] => Some(1),
            [b'1', b'.', ..] => None,
            [b'1'..=b'9', ..] => {
                let digits = run(1, u8::is_ascii_digit);
                Some(run(digits, |&byte| byte == b'.')).filter(|&end| end > digits)
            }
            [b'{', ..] if skips_figures => figures_length(rest),
            _ => None,
        };
        match length {
            Some(length) => rest = &rest[length..],
            None => return text.len() - rest.len(),
        }
    }
}

/// The length of a comment like `{ [%eval 0.17] [%clk 0:05:00] }`.
#[inline]
fn figures_length(comment: &[u8]) -> Option<usize> {
    let mut rest = &comment[1..];
    loop {
        let value = match rest {
            [b'}', ..] => return Some(comment.len() - rest.len() + 1),
            [b' ', after @ ..] => {
                rest = after;
                continue;
            }
            _ => rest.strip_prefix(b"[%clk ").or_else(|| rest.strip_prefix(b"[%eval "))?,
        };
        let length = value.iter().position(|byte| !matches!(byte, b'#'..=b':'))?;
        rest = value[length..].strip_prefix(b"]")?;
    }
}

fn tag<'s>(source: &'s mut Source) -> (Token<'s>, usize) {
    // A whole file may be one line, so its end is looked for only if the tag is not found sooner.
    let mut reach = NEAR_BYTES;
    let length = loop {
        let near = source.ahead(reach);
        match memchr::memchr2(b'\n', b'\r', near) {
            Some(length) => break length,
            None if near.len() < reach => break near.len(),
            None if tag::read(near).is_some_and(|(tag, _)| tag.is_closed) => break near.len(),
            None => reach *= 2,
        }
    };
    let line = &source.window()[..length];
    match tag::read(line) {
        Some((tag, length)) => (Token::Tag(tag), length),
        None => {
            let text = quoted(&decode(line));
            (Token::Fault(format!("{text} is not a tag like [Name \"value\"]")), length)
        }
    }
}

/// A comment that is left open must not swallow the games after it. It shows by a line of tags
/// that is followed by another opening brace, or by no brace at all.
#[inline]
fn comment<'s>(source: &'s mut Source) -> (Token<'s>, usize) {
    let mut start = 1;
    loop {
        let brace = source.find(start, |bytes| memchr::memchr2(b'}', b'{', bytes));
        let end = brace.unwrap_or(source.window().len());
        if brace.is_some() && source.window()[end] == b'}' {
            return (Token::Comment(&source.window()[1..end]), end + 1);
        }
        let text = &source.window()[..end];
        let mut brackets = memchr::memchr_iter(b'[', &text[start..]).map(|index| start + index);
        let tags =
            brackets.find(|&at| is_line_end(text[at - 1]) && tag::starts_with_tag(&text[at..]));
        if tags.is_some() || brace.is_none() {
            return (Token::UnclosedComment, tags.unwrap_or(end));
        }
        start = end + 1;
    }
}
