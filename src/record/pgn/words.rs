//! Reads a word of movetext, such as `12...Nf6!?`, one piece at a time.

use std::borrow::Cow;

use super::lexer::Token;
use super::result::{self, is_result};
use crate::record::glyph::{self, SYMBOLS};
use crate::record::is_null_move;
use crate::record::source::is_blank;
use crate::record::typography::{is_space, plain, text_of};
use crate::text::quoted;

/// Marks that say nothing that the moves do not. A lone backslash is what is left of `\$14`, from
/// text that was escaped for a template.
const IDLE_WORDS: [&str; 11] =
    ["+", "++", "#", "†", "‡", "ch", "mate", "ep", "\\", "```", "```pgn"];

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

/// The length of a plain move such as `Nbxd7+` at the start of `text`. They are most of any file.
#[inline(always)]
pub fn usual_move(text: &[u8]) -> Option<usize> {
    let letters = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let length = letters + usize::from(matches!(text.get(letters), Some(b'+' | b'#')));
    let ends = text.get(length).is_none_or(|&byte| ENDS_PIECE[usize::from(byte)]);
    let is_move = matches!(text[..letters], [b'A'..=b'Z' | b'a'..=b'z', .., b'0'..=b'9']);
    match text[length..] {
        // `e40.5-0.5` ends in a result.
        _ if !ends || !is_move || text[letters - 1] == b'0' => None,
        [b'(', b'A'..=b'Z', b')', ..] if matches!(text[length - 1], b'1' | b'8') => {
            Some(length + 3)
        }
        _ => Some(length),
    }
}

/// Whether the first piece of `text` is a word that could be no move.
#[inline]
pub fn is_word(text: &[u8]) -> bool {
    !text[0].is_ascii_digit()
        && !text.starts_with(b"O-O")
        && matches!(read(text).0, Token::Move(word) if !looks_like_move(&word) && !is_null_move(&word))
}

/// The first piece of `text`, which is not empty, and its length.
#[inline]
pub fn read(text: &[u8]) -> (Token<'_>, usize) {
    let run = |from: usize, wanted: fn(u8) -> bool| {
        from + text[from..].iter().take_while(|&&byte| wanted(byte)).count()
    };
    if let Some(length) = usual_move(text) {
        return (Token::Move(text_of(&text[..length])), length);
    }
    if matches!(text[0], b'0' | b'1' | b'.' | 0xc2)
        && let Some((result, length)) = result::at_start(text)
    {
        return (Token::Result(result.to_owned()), length);
    }
    let length = run(1, |byte| !ENDS_PIECE[usize::from(byte)]);
    let digits = run(0, |byte| byte.is_ascii_digit());
    match text {
        [b'.' | b',', ..] => (Token::Filler, 1),
        [b'!' | b'?', ..] => {
            let length = run(1, |byte| matches!(byte, b'!' | b'?'));
            // `!!!` says no more than `!!`.
            (
                glyph::read(&text_of(&text[..length.min(2)])).map_or(Token::Filler, Token::Glyph),
                length,
            )
        }
        [b'O', b'-', b'O', ..] if length == 3 => (Token::Move(Cow::Borrowed("O-O")), length),
        [b'e', b'.', b'p', ..] => (Token::Filler, 3),
        [b'0'..=b'9', ..] if is_fraction(&text[length..]) => {
            let length = run(1, |byte| !is_blank(byte));
            (Token::Fault(format!("{} is not a result", quoted(&text_of(&text[..length])))), length)
        }
        [b'0'..=b'9', ..] if digits == length && text.get(length) == Some(&b'.') => {
            let end = run(length, |byte| byte == b'.');
            let rest = text[end..].trim_ascii_start();
            let is_reply = rest.starts_with(b".") || rest.starts_with("…".as_bytes());
            (
                if &text[..end] == b"1." && !is_reply { Token::FirstNumber } else { Token::Filler },
                end,
            )
        }
        // A move number that has lost its dot.
        [b'1'..=b'9', ..] if is_move(&text_of(&text[digits..length])) => (Token::Filler, digits),
        _ => read_unusual(text, length),
    }
}

/// Whether digits before `rest` were a score such as `2.5`, and not a move number.
fn is_fraction(rest: &[u8]) -> bool {
    match rest {
        [b'.' | b',', b'5', b'.', ..] => false,
        [b'.' | b',', b'5', after @ ..] => {
            after.first().is_none_or(|it| !it.is_ascii_alphanumeric())
        }
        _ => false,
    }
}

fn read_unusual(text: &[u8], length: usize) -> (Token<'_>, usize) {
    // The window may end in the middle of a character.
    let whole = text[..length].utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if whole.is_empty() {
        return (Token::Filler, 1);
    }
    let is_gap = |c: char| is_space(c) || c == '…';
    let cut = match whole.find(is_gap) {
        Some(0) => return (Token::Filler, whole.len() - whole.trim_start_matches(is_gap).len()),
        Some(gap) => gap,
        None if text[length..].starts_with(b".p") && length > 1 && whole.ends_with('e') => {
            length - 1
        }
        None => whole.len(),
    };
    let piece = without_joined_glyph(&whole[..cut]);
    let piece = before_joined_word(piece, text).unwrap_or(piece);
    let token = match piece {
        // What a word processor makes of two or three hyphens.
        "—" | "–" => Token::Move(Cow::Borrowed("--")),
        _ => classify(&plain(piece)),
    };
    (token, piece.len())
}

/// `Qh4#` for `Qh4#0-1`, `Qh4#Ke2` or `Qh4#3.`, and `e5` for `e51-0` or `e5*`.
fn before_joined_word<'w>(word: &'w str, text: &[u8]) -> Option<&'w str> {
    const LONGEST_MOVE: usize = 12;
    let cuts = word.char_indices().skip(2).take(LONGEST_MOVE).map(|(at, _)| word.split_at(at));
    let mut joins = cuts.filter(|(head, tail)| {
        *tail == "*"
            || result::at_start(&text[head.len()..]).is_some()
            || (head.ends_with(['+', '#']) && tail.starts_with(char::is_alphanumeric))
    });
    joins.find(|(head, _)| is_move(head)).map(|(head, _)| head)
}

/// `Nf3` for `Nf3±` or `Nf3+-`.
fn without_joined_glyph(piece: &str) -> &str {
    let mut moves = SYMBOLS.iter().filter(|(symbol, _)| symbol.len() > 1);
    let ends_move = |rest: &&str| {
        !piece.starts_with('$')
            && rest.ends_with(|c: char| c.is_ascii_digit() || "OQRBN".contains(c))
    };
    moves.find_map(|(symbol, _)| piece.strip_suffix(symbol).filter(ends_move)).unwrap_or(piece)
}

fn classify(piece: &str) -> Token<'static> {
    if let Some(number) = piece.strip_prefix('$') {
        let fault = |_| Token::Fault(format!("{} is not a glyph from $0 to $255", quoted(piece)));
        return number.parse().map_or_else(fault, Token::Glyph);
    }
    // `0000` is a pass, and no move has the number zero.
    let is_number = piece.bytes().all(|byte| byte.is_ascii_digit()) && !piece.starts_with('0');
    match piece {
        _ if is_number || IDLE_WORDS.contains(&piece) => Token::Filler,
        "1/2" | "=-=" => Token::Result("1/2-1/2".to_owned()),
        _ if is_result(piece) => Token::Result(piece.to_owned()),
        _ => glyph::read(piece).map_or_else(|| Token::Move(piece.to_owned().into()), Token::Glyph),
    }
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
    is_move(word) || (is_null_move(word) && !word.starts_with('-'))
}

/// By its shape, in any language.
fn is_move(word: &str) -> bool {
    let word = word.trim_end_matches(['+', '#', '†', '‡', ':']);
    let square = word.trim_end_matches(|c| "=/QRBNKqrbnkDTLSCFAP♕♖♗♘♛♜♝♞".contains(c));
    let is_castling = matches!(&*word.replace(['0', 'o'], "O"), "O-O" | "O-O-O");
    let is_short = square.chars().count() <= 6
        && square.chars().skip(1).all(|c| {
            "abcdefghx×12345678-:".contains(c.to_ascii_lowercase()) || square.ends_with(c)
        });
    let ends_in_square = matches!(square.as_bytes(), [.., b'a'..=b'z' | b'A'..=b'H', b'0'..=b'9']);
    is_castling || (is_short && ends_in_square)
}
