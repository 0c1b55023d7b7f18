//! Tells a title, or other text around the games, from moves.

use super::pgn::{fence_length, is_result, moves_in, starts_with_tag};
use super::source::{Source, is_line_end};
use super::typography::{is_space, plain, text_of};

/// Enough to judge a line by, and to see what follows it.
pub const LOOKAHEAD_BYTES: usize = 4096;

/// The first line of `text`, and what follows its end.
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().copied().position(is_line_end).unwrap_or(text.len()))
}

/// Whether `text`, where a game could start, starts with a line that is no part of one in PGN.
pub fn is_prose(text: &[u8]) -> bool {
    let (line, rest) = split_line(text);
    match line.first() {
        None | Some(b'{' | b';') => false,
        // A tag that is spoilt has others straight after it, or quotes.
        Some(b'[') => {
            let gap = &rest[..rest.len() - rest.trim_ascii_start().len()];
            let stands_apart = gap.iter().filter(|&&byte| byte == b'\n').count() > 1;
            stands_apart
                && fence_length(line) == 0
                && !line.contains(&b'"')
                && !starts_with_tag(line)
        }
        Some(_) if is_result(plain(&text_of(line)).trim()) => false,
        Some(_) => {
            let words = moves_in(line);
            let moves = words.iter().filter(|&&is_move| is_move).count();
            let starts_with_move = words.first() == Some(&true);
            2 * moves <= words.len()
                && (!starts_with_move || starts_with_tag(rest.trim_ascii_start()))
        }
    }
}

/// Whether lines of prose come next, with nothing after them but another game's tags.
pub fn is_title_or_postscript(source: &mut Source) -> bool {
    /// This is asked at every paragraph, so a long text must not be read again each time.
    const MOST_LINES: usize = 12;
    let mut text = source.ahead(LOOKAHEAD_BYTES);
    let (is_last, mut has_words) = (text.len() < LOOKAHEAD_BYTES, false);
    for _ in 0..MOST_LINES {
        if !is_prose(text) {
            break;
        }
        let (line, rest) = split_line(text);
        has_words |= moves_in(line).contains(&false);
        text = rest.trim_ascii_start();
    }
    has_words && (starts_with_tag(text) || (is_last && text.is_empty()))
}

/// How many bytes at the start of a line are spaces of the kinds that ASCII does not have.
pub fn odd_indent(line: &[u8]) -> usize {
    let is_one_space = |&length: &usize| text_of(&line[..length]).chars().all(is_space);
    (1..=line.len().min(3)).rfind(is_one_space).unwrap_or(0)
}

/// The words that lead up to a forum's `[pgn]` on the same line.
pub fn before_fence(line: &[u8]) -> Option<&[u8]> {
    let mut brackets = memchr::memchr_iter(b'[', line);
    let words = &line[..brackets.find(|&at| fence_length(&line[at..]) > 0)?];
    (!words.starts_with(b"[") && is_prose(words)).then_some(words)
}
