//! Reads a word of movetext, such as `12...Nf6!?`, one piece at a time.

use std::borrow::Cow;

use super::lexer::Token;
use crate::record::encoding::{decode, is_space, plain};
use crate::record::is_null_move;
use crate::record::source::{is_blank, is_line_end};
use crate::text::quoted;

/// Glyphs as people write them. The first for each number is the one that is shown.
const SYMBOLS: [(&str, u8); 22] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("⩲", 14),
    ("+/=", 14),
    ("=+", 15),
    ("⩱", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("N", 146),
];

const ENDS_PIECE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128 {
        table[byte as usize] = is_blank(byte)
            || matches!(byte, b'(' | b')' | b'{' | b'}' | b'[' | b']' | b';' | b'$')
            || matches!(byte, b'!' | b'?' | b'.' | b',');
        byte += 1;
    }
    table
};

/// The first piece of `text`, which is not empty, and its length.
#[inline]
pub fn read(text: &[u8]) -> (Token<'_>, usize) {
    let run = |from: usize, wanted: fn(u8) -> bool| {
        from + text[from..].iter().take_while(|&&byte| wanted(byte)).count()
    };
    let length = run(1, |byte| !ENDS_PIECE[usize::from(byte)]);
    match text[0] {
        b'.' | b',' => (Token::Filler, 1),
        b'!' | b'?' => {
            let length = run(1, |byte| matches!(byte, b'!' | b'?'));
            // `!!!` says no more than `!!`.
            (glyph_for(&decode(&text[..length.min(2)])).map_or(Token::Filler, Token::Glyph), length)
        }
        b'0'..=b'9'
            if text.get(length) == Some(&b'.') && run(1, |it| it.is_ascii_digit()) == length =>
        {
            let end = run(length, |byte| byte == b'.');
            (if &text[..end] == b"1." { Token::FirstNumber } else { Token::Filler }, end)
        }
        b'e' if text.starts_with(b"e.p") => (Token::Filler, 3),
        _ => match std::str::from_utf8(&text[..length]) {
            Ok(piece) if is_usual_move(piece) => (Token::Move(Cow::Borrowed(piece)), length),
            _ => read_unusual(text, length),
        },
    }
}

#[inline]
fn is_usual_move(piece: &str) -> bool {
    matches!(
        piece.as_bytes(),
        [b'A'..=b'Z' | b'a'..=b'z', ..] if piece.is_ascii()
    ) && matches!(piece.as_bytes(), [.., b'0'..=b'9' | b'O'] | [.., b'0'..=b'9', b'+' | b'#'])
}

fn read_unusual(text: &[u8], length: usize) -> (Token<'_>, usize) {
    if let Some(found) = spaced_result(text) {
        return found;
    }
    let word = decode(&text[..length]);
    let is_gap = |c: char| is_space(c) || c == '…';
    let cut = match word.find(is_gap) {
        Some(0) => word.len() - word.trim_start_matches(is_gap).len(),
        Some(gap) => gap,
        None if text[length..].starts_with(b".p") && word.len() > 1 && word.ends_with('e') => {
            word.len() - 1
        }
        None => word.len(),
    };
    let piece = without_joined_glyph(&word[..cut]);
    // What was not UTF-8 has one byte for each character.
    let length = if matches!(word, Cow::Borrowed(_)) { piece.len() } else { piece.chars().count() };
    let token = match piece {
        _ if piece.starts_with(is_gap) => Token::Filler,
        // What a word processor makes of two hyphens.
        "—" | "–" => Token::Move(Cow::Borrowed("--")),
        _ => classify(&plain(piece)),
    };
    (token, length)
}

/// `Nf3` for `Nf3±` or `Nf3+-`.
fn without_joined_glyph(piece: &str) -> &str {
    let mut moves = SYMBOLS.iter().filter(|(symbol, _)| symbol.len() > 1);
    let is_move = |rest: &&str| {
        !piece.starts_with('$') && rest.ends_with(|c: char| c.is_ascii_digit() || c == 'O')
    };
    moves.find_map(|(symbol, _)| piece.strip_suffix(symbol).filter(is_move)).unwrap_or(piece)
}

fn classify(piece: &str) -> Token<'static> {
    if let Some(number) = piece.strip_prefix('$') {
        let fault = |_| Token::Fault(format!("{} is not a glyph from $0 to $255", quoted(piece)));
        return number.parse().map_or_else(fault, Token::Glyph);
    }
    // `0000` is a pass, and no move has the number zero.
    let is_number = piece.bytes().all(|byte| byte.is_ascii_digit()) && !piece.starts_with('0');
    match piece {
        // A lone backslash is what is left of `\$14`, from text that was escaped for a template.
        _ if is_number || piece == "\\" || piece == "ep" || piece == "```" => Token::Filler,
        "1/2" => Token::Result("1/2-1/2".to_owned()),
        _ if is_result(piece) => Token::Result(piece.to_owned()),
        _ => glyph_for(piece).map_or_else(|| Token::Move(piece.to_owned().into()), Token::Glyph),
    }
}

/// `1 - 0` or `½ – ½`, at the end of a line.
fn spaced_result(text: &[u8]) -> Option<(Token<'static>, usize)> {
    const LONGEST: usize = 16;
    let length = text.iter().take(LONGEST).position(|&byte| is_line_end(byte));
    let length = length.or((text.len() < LONGEST).then_some(text.len()))?;
    let result = plain(&decode(&text[..length])).replace(' ', "").replace(':', "-");
    matches!(&*result, "1-0" | "0-1" | "1/2-1/2").then_some((Token::Result(result), length))
}

/// `*`, `1-0`, `1/2-1/2`, or a count such as `47-17`; but `0-0` is castling.
pub fn is_result(word: &str) -> bool {
    let is_count =
        |text: &str| matches!(text.len(), 1 | 2) && text.bytes().all(|it| it.is_ascii_digit());
    matches!(word, "*" | "1/2-1/2")
        || word != "0-0" && word.split_once('-').is_some_and(|(a, b)| is_count(a) && is_count(b))
}

/// For each word of a line up to its first comment, whether it looks like a move of any game.
/// Numbers, glyphs and results are passed over.
pub fn moves_in(mut line: &[u8]) -> Vec<bool> {
    let mut verdicts = Vec::new();
    while let Some(&first) = line.first().filter(|first| !b"{;".contains(first)) {
        let is_mark = is_blank(first) || b"()[]}".contains(&first);
        let (token, length) = if is_mark { (Token::Filler, 1) } else { read(line) };
        if let Token::Move(text) = token {
            verdicts.push(looks_like_move(&text));
        }
        line = &line[length..];
    }
    verdicts
}

fn looks_like_move(word: &str) -> bool {
    let word = word.trim_end_matches(['+', '#']);
    let square = word.trim_end_matches(|c| "=QRBNKqrbnk".contains(c));
    let is_castling = matches!(&*word.replace(['0', 'o'], "O"), "O-O" | "O-O-O");
    let is_short = square.chars().count() <= 6
        && square
            .chars()
            .skip(1)
            .all(|c| "abcdefghx12345678-:".contains(c.to_ascii_lowercase()) || square.ends_with(c));
    let ends_in_square = matches!(square.as_bytes(), [.., b'a'..=b'z' | b'A'..=b'H', b'0'..=b'9']);
    is_castling || (is_null_move(word) && word != "--") || (is_short && ends_in_square)
}

fn glyph_for(symbol: &str) -> Option<u8> {
    SYMBOLS.iter().find(|(known, _)| *known == symbol).map(|&(_, glyph)| glyph)
}

/// How a glyph is printed in a book, or else its number.
pub fn symbol_for(glyph: u8) -> String {
    let known = SYMBOLS.iter().find(|&&(_, number)| number == glyph);
    known.map_or_else(|| format!("${glyph}"), |&(symbol, _)| symbol.to_owned())
}
