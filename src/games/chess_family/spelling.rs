//! What a typed move says, before any position is consulted.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, File, Piece, Rank, Square};

/// `Ng1f3` and `e7e8q` are as long as a move gets once its marks are gone.
const MAX_LETTERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Castle { short: bool },
    Move(Pattern),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Absent when the origin is given in full, as in `g1f3`.
    pub piece: Option<Piece>,
    /// The squares that the move may start from.
    pub origins: BitBoard,
    pub target: Square,
    pub promotion: Option<Piece>,
}

/// The ways to read `text`, likeliest first. There are two when a `b` may be a file or a bishop.
pub fn readings(text: &str) -> ArrayVec<Spelling, 2> {
    let mut readings = ArrayVec::new();
    let Some(letters) = essential_letters(text) else { return readings };
    let mut lower = letters.clone();
    lower.make_ascii_lowercase();
    if matches!(lower.len(), 2 | 3) && lower.iter().all(|letter| matches!(letter, b'o' | b'0')) {
        readings.push(Spelling::Castle { short: lower.len() == 2 });
        return readings;
    }
    let Some((&first, rest)) = lower.split_first() else { return readings };

    let captures = text.contains(['x', 'X', ':', '×']);
    let named = piece(first).and_then(|piece| pattern(Some(piece), rest, captures));
    let unnamed = pattern(None, &lower, captures);
    let case_is_telling = letters[1..].iter().any(u8::is_ascii_lowercase);
    let is_surely_bishop = letters[0] == b'B' && case_is_telling && named.is_some();
    let ordered = match letters[0] {
        _ if is_surely_bishop => [named, None],
        b'B' if unnamed.is_none_or(|pattern| pattern.piece.is_some()) => [named, unnamed],
        _ => [unnamed, named],
    };
    readings.extend(ordered.into_iter().flatten().map(Spelling::Move));
    readings
}

/// The first of [`readings`] for `e4`, `exd5`, `Nf3` and `Nxf3+`, which are most of any database.
#[inline(always)]
pub fn commonest_pattern(text: &str) -> Option<Pattern> {
    let ([letters @ .., b'+' | b'#'] | letters) = text.as_bytes();
    let (head, &[target_file, target_rank]) = letters.split_last_chunk()?;
    let target = Square::new(file(target_file)?, rank(target_rank)?);
    let (moving, origins) = match *head {
        [] => (Piece::Pawn, target.file().bitboard()),
        [origin @ b'a'..=b'h', b'x'] => (Piece::Pawn, file(origin)?.bitboard()),
        [capital] | [capital, b'x'] if matches!(capital, b'N' | b'B' | b'R' | b'Q' | b'K') => {
            (piece(capital.to_ascii_lowercase())?, BitBoard::FULL)
        }
        _ => return None,
    };
    Some(Pattern { piece: Some(moving), origins, target, promotion: None })
}

/// The text without capture signs, dashes, check marks and glyphs, with figurines as letters.
fn essential_letters(text: &str) -> Option<ArrayVec<u8, MAX_LETTERS>> {
    let is_mark = |c: char| matches!(c, '+' | '#' | '!' | '?' | ' ' | '†' | '‡');
    let text = text.trim_end_matches(is_mark);
    let text = ["e.p.", "e.p", "ep"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    let mut letters = ArrayVec::new();
    for c in text.trim_end_matches(is_mark).chars() {
        let letter = match c {
            'x' | 'X' | '×' | ':' | '=' | '(' | ')' | '/' | ' ' | '-' => continue,
            '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe0e}' | '\u{fe0f}' => continue,
            '♔' | '♚' => b'K',
            '♕' | '♛' => b'Q',
            '♖' | '♜' => b'R',
            '♗' | '♝' => b'B',
            '♘' | '♞' => b'N',
            '♙' | '♟' => b'P',
            c => u8::try_from(c).ok()?,
        };
        letters.try_push(letter).ok()?;
    }
    Some(letters)
}

/// Reads `[file][rank]square[promotion]`.
fn pattern(named: Option<Piece>, letters: &[u8], captures: bool) -> Option<Pattern> {
    let (promotion, letters) = match letters.split_last()? {
        (last, rest) if !last.is_ascii_digit() => {
            (Some(piece(*last).filter(|&piece| piece != Piece::Pawn)?), rest)
        }
        _ => (None, letters),
    };
    let (origin, &[target_file, target_rank]) = letters.split_last_chunk()?;
    let target = Square::new(file(target_file)?, rank(target_rank)?);
    let moving = named.unwrap_or(Piece::Pawn);
    let (piece, origins) = match *origin {
        [] if moving != Piece::Pawn => (Some(moving), BitBoard::FULL),
        [] if captures => (Some(moving), !target.file().bitboard()),
        [] => (Some(moving), target.file().bitboard()),
        [one] => (Some(moving), file(one).map(File::bitboard).or(rank(one).map(Rank::bitboard))?),
        [f, r] => (named, Square::new(file(f)?, rank(r)?).bitboard()),
        _ => return None,
    };
    Some(Pattern { piece, origins, target, promotion })
}

fn piece(letter: u8) -> Option<Piece> {
    char::from(letter).try_into().ok()
}

fn file(letter: u8) -> Option<File> {
    char::from(letter).try_into().ok()
}

fn rank(letter: u8) -> Option<Rank> {
    char::from(letter).try_into().ok()
}

pub fn is_spelt_as_move(text: &str) -> bool {
    !readings(text).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_gives_the_likeliest_reading() {
        for head in ["", "ax", "bx", "hx", "N", "B", "R", "Q", "K", "Nx", "Bx", "Kx"] {
            for text in Square::ALL.map(|square| format!("{head}{square}+")) {
                let shortcut = commonest_pattern(&text).map(Spelling::Move);
                assert_eq!(shortcut, Some(readings(&text)[0]), "{text}");
            }
        }
    }
}
