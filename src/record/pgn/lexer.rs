use std::borrow::Cow;

use super::tag::{self, Form, RawTag};
use super::{Numbering, braces, words};
use crate::record::source::{Source, is_line_end};
use crate::record::typography::text_of;
use crate::text::quoted;

/// No word is longer, not even a whole game of squares written without spaces.
const NEAR_BYTES: usize = 256;
/// Room for a move number and its dots.
const NUMBER_BYTES: usize = 24;

#[derive(Debug)]
pub enum Token<'t> {
    Tag(RawTag<'t>),
    Move(Cow<'t, str>),
    /// `1.`, which may be where a game without tags begins.
    FirstNumber,
    Glyph(u8),
    Comment(&'t [u8]),
    /// Words that end in a closing brace or bracket, which nothing has opened.
    UnopenedComment(&'t [u8]),
    /// Words in round brackets, where a variation would stand.
    Aside(&'t [u8]),
    UnclosedComment,
    /// With the number of its first move, if it gives one.
    VariationStart(Option<Numbering>),
    VariationEnd,
    /// A closing bracket of some kind, on its own.
    Stray(char),
    /// A forum's mark around a game, such as `[pgn]`.
    Fence,
    Result(String),
    /// Another move number, or something else that says nothing.
    Filler,
    /// Text that cannot be read, and why.
    Fault(String),
}

/// The token that starts with `first`, and its length. Nothing is consumed.
#[inline]
pub fn peek<'s>(source: &'s mut Source, first: u8, is_in_variation: bool) -> (Token<'s>, usize) {
    match first {
        b'(' if source.ahead(3) == b"(=)" => (Token::Comment(b"(=)"), 3),
        b'(' => {
            let text = source.ahead(NEAR_BYTES);
            let number = number_at(&text[1..text.len().min(NUMBER_BYTES)]);
            let other = if number.is_none() { in_brackets(text) } else { None };
            other.unwrap_or((Token::VariationStart(number), 1))
        }
        b')' if is_in_variation => (Token::VariationEnd, 1),
        b'[' => tag(source),
        b'{' => match braces::end_of_comment(source) {
            Ok(end) => (Token::Comment(&source.window()[1..end]), end + 1),
            Err(length) => (Token::UnclosedComment, length),
        },
        b';' => {
            let length = source.line_length();
            (Token::Comment(&source.window()[1..length]), length)
        }
        b'%' if source.is_at_line_start() => (Token::Filler, source.line_length()),
        b']' | b'}' | b')' => (Token::Stray(first.into()), 1),
        _ => {
            if let Some(length) = words::usual_move(source.ahead(NEAR_BYTES)) {
                return (Token::Move(text_of(&source.window()[..length])), length);
            }
            let end = words::is_word(source.ahead(NEAR_BYTES))
                .then(|| braces::end_of_stray_words(source, !is_in_variation));
            match end.flatten() {
                Some(end) => (Token::UnopenedComment(&source.window()[..end]), end + 1),
                None => words::read(source.ahead(NEAR_BYTES)),
            }
        }
    }
}

/// The move that [`peek`] would give, if it is a plain one and `window` is long enough to tell.
#[inline]
pub fn plain_move(window: &[u8]) -> Option<Cow<'_, str>> {
    let text = window.get(..NEAR_BYTES)?;
    words::usual_move(text).map(|length| text_of(&text[..length]))
}

/// What the round brackets at the start of `text` hold, if that is no variation: `(!)`, `(e.p.)`,
/// `(1-0)` or `(a fine move)`.
fn in_brackets(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let end = 1 + text[1..].iter().position(|byte| b"(){};[\r\n".contains(byte))?;
    let inside =
        Some(text[1..end].trim_ascii()).filter(|it| text[end] == b')' && !it.is_empty())?;
    let ends_line =
        text[end + 1..].iter().find(|&&it| it != b' ').is_none_or(|&it| is_line_end(it));
    let token = match words::read(inside) {
        _ if inside == b"e.p." => Token::Filler,
        (token @ Token::Glyph(_), length) if length == inside.len() => token,
        (token @ Token::Result(_), length) if length == inside.len() && ends_line => token,
        (Token::Move(word), _)
            if word.chars().all(char::is_alphabetic) && words::is_word(inside) =>
        {
            Token::Aside(inside)
        }
        _ => return None,
    };
    Some((token, end + 1))
}

/// Reads `12.`, `12...` or `12. ...`.
fn number_at(text: &[u8]) -> Option<Numbering> {
    let text = text.trim_ascii_start();
    let (digits, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_digit())?);
    let number = text_of(digits).parse().ok().filter(|&number| number > 0)?;
    let dots = rest.iter().take_while(|byte| b". \r\n".contains(byte));
    let is_reply = dots.clone().filter(|&&byte| byte == b'.').count() > 1
        || rest[dots.count()..].starts_with("…".as_bytes());
    (is_reply || rest.starts_with(b".")).then(|| Numbering::at(number, is_reply))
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
                // `2.5` is no move number.
                Some(run(digits, |&byte| byte == b'.')).filter(|&end| {
                    end > digits && rest.get(end).is_some_and(|it| !it.is_ascii_digit())
                })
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
            None if tag::read(near).is_some_and(|(tag, _)| tag.form == Form::Whole) => {
                break near.len();
            }
            None if (matches!(near[1], b'%' | b'#') && near.contains(&b']'))
                || tag::fence_length(near) > 0 =>
            {
                break near.len();
            }
            None => reach *= 2,
        }
    };
    let line = &source.window()[..length];
    if let Some((tag, length)) = tag::read(line) {
        return (Token::Tag(tag), length);
    }
    let end = memchr::memchr(b']', line).map(|at| at + 1);
    match (tag::fence_length(line), end, tag::read_spoilt(line)) {
        (fence @ 1.., ..) => (Token::Fence, fence),
        // A clock or a diagram's mark that has lost its braces.
        (_, Some(end), _) if matches!(line[1], b'%' | b'#') => (Token::Comment(&line[..end]), end),
        (.., Some((tag, length))) => (Token::Tag(tag), length),
        _ => {
            let text = quoted(&text_of(line));
            (Token::Fault(format!("{text} is not a tag like [Name \"value\"]")), length)
        }
    }
}
