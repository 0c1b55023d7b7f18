//! What a typed move says, before any position is consulted. Every character has to be accounted
//! for: a piece's letter in another language must not pass for a pawn's file.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, File, Piece, Rank, Square};

/// `Ng1-xf3` and `Pe7xd8(Q)` are as long as a move gets once its marks are gone.
const MAX_LETTERS: usize = 9;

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
    if let Some(short) = castling(&lower) {
        readings.push(Spelling::Castle { short });
        return readings;
    }
    let Some((&first, rest)) = lower.split_first() else { return readings };

    let named = piece(first).and_then(|piece| pattern(Some(piece), rest));
    // Beside a small file a capital is a piece, and no language has an E, which phones put in.
    let case_is_telling = letters[1..].iter().any(|letter| matches!(letter, b'a'..=b'h'));
    let is_piece = case_is_telling && matches!(letters[0], b'A'..=b'D' | b'F'..=b'H');
    let unnamed = pattern(None, &lower).filter(|_| !is_piece);
    let ordered = match letters[0] {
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
        [origin @ b'a'..=b'h', b'x'] if origin != target_file => {
            (Piece::Pawn, file(origin)?.bitboard())
        }
        [capital] | [capital, b'x'] if matches!(capital, b'N' | b'B' | b'R' | b'Q' | b'K') => {
            (piece(capital.to_ascii_lowercase())?, BitBoard::FULL)
        }
        _ => return None,
    };
    Some(Pattern { piece: Some(moving), origins, target, promotion: None })
}

/// The text without check marks, glyphs and spaces, and with signs and figurines in ASCII.
fn essential_letters(text: &str) -> Option<ArrayVec<u8, MAX_LETTERS>> {
    let is_mark = |c: char| matches!(c, '+' | '#' | '!' | '?' | ' ' | '†' | '‡');
    let text = text.trim_end_matches(is_mark);
    let passing = ["e.p.", "e.p", "ep"].iter().find_map(|end| text.strip_suffix(end));
    let text = passing
        .map(|it| it.trim_end_matches(is_mark))
        .filter(|it| it.ends_with(['3', '6']))
        .unwrap_or(text);
    let mut letters = ArrayVec::new();
    for c in text.chars() {
        let letter = match c {
            ' ' | '\u{fe0e}' | '\u{fe0f}' => continue,
            'X' | '×' | ':' => b'x',
            '\u{2010}'..='\u{2015}' | '\u{2212}' => b'-',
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

/// Whether it is short, if it is castling.
fn castling(letters: &[u8]) -> Option<bool> {
    match letters {
        [b'o' | b'0', b'o' | b'0'] | [b'o' | b'0', b'-', b'o' | b'0'] => Some(true),
        [b'o' | b'0', b'o' | b'0', b'o' | b'0']
        | [b'o' | b'0', b'-', b'o' | b'0', b'-', b'o' | b'0'] => Some(false),
        _ => None,
    }
}

/// Reads `[file][rank][x or -]square[promotion]`. German books put the capture's sign last.
fn pattern(named: Option<Piece>, letters: &[u8]) -> Option<Pattern> {
    let (letters, promotion) = match letters {
        [rest @ .., b'(', last, b')'] | [rest @ .., b'=' | b'/', last] => (rest, Some(last)),
        [rest @ .., last] if !last.is_ascii_digit() && *last != b'x' => (rest, Some(last)),
        _ => (letters, None),
    };
    let promotion = match promotion {
        Some(&letter) => Some(piece(letter).filter(|&piece| piece != Piece::Pawn)?),
        None => None,
    };
    let (letters, is_marked_last) =
        letters.strip_suffix(b"x").map_or((letters, false), |it| (it, true));
    let (origin, &[target_file, target_rank]) = letters.split_last_chunk()?;
    let target = Square::new(file(target_file)?, rank(target_rank)?);
    let (origin, captures) = match origin {
        [origin @ .., b'x'] if !is_marked_last => (origin, true),
        [origin @ .., b'-'] if named.is_some() || origin.len() == 2 => (origin, is_marked_last),
        origin => (origin, is_marked_last),
    };
    let moving = named.unwrap_or(Piece::Pawn);
    let (piece, origins) = match *origin {
        [f, r] => (named, Square::new(file(f)?, rank(r)?).bitboard()),
        [] if moving != Piece::Pawn => (Some(moving), BitBoard::FULL),
        [one] if moving != Piece::Pawn => {
            (Some(moving), file(one).map(File::bitboard).or(rank(one).map(Rank::bitboard))?)
        }
        [] if captures => (Some(moving), !target.file().bitboard()),
        [] => (Some(moving), target.file().bitboard()),
        [one] if one != target_file => (Some(moving), file(one)?.bitboard()),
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
    fn a_character_that_has_no_meaning_spoils_a_move() {
        let spoilt = "Cc3 Cxd5 Dxe4 Fb5 Axb5 cc3 2e4 N=f3 e/4 e-4 (e4) N-f-3 Nxxf3 e8=Q) Nf3=x e4ep O-O: o--o";
        for text in spoilt.split(' ') {
            assert_eq!(readings(text)[..], [], "{text}");
        }
        let sound =
            "Exd5 EXD5 ed5 e4xd5 Nf3: N:f3 N-f3 Ng1-f3 e8(Q) e8/Q e8q exd6e.p. ♘xf3† Pe4 0-0-0+";
        for text in sound.split(' ') {
            assert_eq!(readings(text).len(), 1, "{text}");
        }
    }

    #[test]
    fn the_shortcut_gives_the_likeliest_reading() {
        for head in ["", "ax", "bx", "hx", "N", "B", "R", "Q", "K", "Nx", "Bx", "Kx"] {
            for text in Square::ALL.map(|square| format!("{head}{square}+")) {
                let shortcut = commonest_pattern(&text).map(Spelling::Move);
                assert!(
                    shortcut == readings(&text).first().copied() || text.starts_with("bxb"),
                    "{text}"
                );
            }
        }
    }
}
