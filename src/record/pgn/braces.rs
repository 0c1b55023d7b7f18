//! Where a comment ends, when its braces are not as the standard has them.

use super::tag::starts_with_tag;
use crate::record::source::{Source, is_blank, is_line_end};

/// How far the brace that mends a comment is looked for.
const REACH: usize = 4096;
/// With more left open than this, the braces were never meant to pair up.
const MAX_DEPTH: usize = 8;

/// The index of the brace that closes the comment at the start of `source`, or else the length of
/// what is left open.
///
/// A comment that is left open must not swallow the games after it. It shows by a line of tags
/// that is followed by another opening brace, or by no brace at all.
#[inline]
pub fn end_of_comment(source: &mut Source) -> Result<usize, usize> {
    let (mut start, mut inner) = (1, 0);
    loop {
        let brace = source.find(start, |bytes| memchr::memchr2(b'}', b'{', bytes));
        let end = brace.unwrap_or(source.window().len());
        if brace.is_some() && source.window()[end] == b'}' {
            return Ok(match inner {
                1..=MAX_DEPTH => balanced(source.ahead(end + REACH), end, inner).unwrap_or(end),
                _ => end,
            });
        }
        match (line_of_tags(&source.window()[..end], start), brace) {
            (Some(tags), _) => return Err(tags),
            (None, None) => return Err(end),
            (None, Some(_)) => (start, inner) = (end + 1, inner + 1),
        }
    }
}

/// By the standard a comment ends at its `first` closing brace. If that would leave others that
/// close nothing, its `open` inner braces were meant to nest.
fn balanced(text: &[u8], first: usize, mut open: usize) -> Option<usize> {
    for at in memchr::memchr2_iter(b'{', b'}', &text[first + 1..]).map(|at| first + 1 + at) {
        open = if text[at] == b'{' { open + 1 } else { open - 1 };
        match open {
            0 => return is_open_text(&text[first..at]).then_some(at),
            1..=MAX_DEPTH => {}
            _ => break,
        }
    }
    None
}

/// The index of a `closer` that ends these words although nothing has opened them.
pub fn end_of_stray_words(source: &mut Source, may_be_bracket: bool) -> Option<usize> {
    let text = source.ahead(REACH / 8);
    let brace = memchr::memchr2(b'{', b'}', text).unwrap_or(text.len());
    let bracket = memchr::memchr2(b'(', b')', &text[..brace]).filter(|_| may_be_bracket);
    let closes = |at: &usize| matches!(text.get(*at), Some(b'}' | b')'));
    let end = Some(brace).filter(closes).or(bracket.filter(closes))?;
    is_open_text(&text[..end]).then_some(end)
}

/// Whether it runs into neither the next game nor a comment after `;`, which may hold any brace.
fn is_open_text(text: &[u8]) -> bool {
    let starts_comment = |at: usize| at > 0 && (is_blank(text[at - 1]) || text[at - 1] == b'(');
    line_of_tags(text, 1).is_none() && !memchr::memchr_iter(b';', text).any(starts_comment)
}

fn line_of_tags(text: &[u8], start: usize) -> Option<usize> {
    let mut brackets = memchr::memchr_iter(b'[', &text[start..]).map(|index| start + index);
    brackets.find(|&at| is_line_end(text[at - 1]) && starts_with_tag(&text[at..]))
}
