//! Splits a word of movetext, such as `12...Nf6!?`, into what it holds.

use super::lexer::Token;
use crate::text::quoted;

/// Glyphs as people write them. The first six may be joined to a move.
const SYMBOLS: [(&str, u8); 20] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("N", 146),
];

pub fn read(word: &str, mut emit: impl FnMut(Token)) {
    if word.is_ascii() {
        return read_plain(word, &mut emit);
    }
    let plain = word
        .replace(['\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}'], "-")
        .replace('…', "...")
        .replace('½', "1/2")
        .replace(['\u{feff}', '\u{200b}'], " ");
    for word in plain.split_whitespace() {
        read_plain(word, &mut emit);
    }
}

fn read_plain(word: &str, emit: &mut impl FnMut(Token)) {
    if let Some(number) = word.strip_prefix('$') {
        let fault = |_| Token::Fault(format!("{} is not a glyph from $0 to $255", quoted(word)));
        return emit(number.parse().map_or_else(fault, Token::Glyph));
    }
    if word.starts_with("1.") && !word.starts_with("1..") {
        emit(Token::FirstNumber);
    }
    let word = without_move_number(word);
    // A lone backslash is what is left of `\$14`, from text that was escaped for a template.
    if matches!(word, "" | "e.p." | "\\") {
        return;
    }
    if is_result(word) {
        return emit(Token::Result(if word == "1/2" { "1/2-1/2" } else { word }.to_owned()));
    }
    if !word.ends_with(|c: char| c.is_ascii_digit())
        && let Some(glyph) = glyph_for(word)
    {
        return emit(Token::Glyph(glyph));
    }
    let (text, marks) = word.split_at(word.trim_end_matches(['!', '?']).len());
    if !text.is_empty() {
        emit(Token::Move(text.into()));
    }
    if !marks.is_empty() {
        // `!!!` says no more than `!!`.
        glyph_for(&marks[..marks.len().min(2)]).map(Token::Glyph).into_iter().for_each(emit);
    }
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    // `0000` is a pass, and no move has the number zero.
    let is_bare_number = rest.is_empty() && !word.starts_with('0');
    if is_bare_number || rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// `*`, `1-0`, `1/2-1/2`, or a count such as `47-17`; but `0-0` is castling.
fn is_result(word: &str) -> bool {
    let is_count = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    matches!(word, "*" | "1/2" | "1/2-1/2")
        || (word.starts_with(|c: char| c.is_ascii_digit()) && word != "0-0")
            && word
                .split_once('-')
                .is_some_and(|(first, second)| is_count(first) && is_count(second))
}

fn glyph_for(symbol: &str) -> Option<u8> {
    SYMBOLS.iter().find(|(known, _)| *known == symbol).map(|&(_, glyph)| glyph)
}
