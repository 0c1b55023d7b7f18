//! How games with chessmen are written down away from a computer.

use compact_str::CompactString;

use super::spelling::{Spelling, readings};
use crate::games::records::{Language, ScoreSheets};

const ENGLISH: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];

pub const SCORE_SHEETS: ScoreSheets = ScoreSheets {
    languages: &[
        Language { name: "German", translate: |text| in_english(text, ['K', 'D', 'T', 'L', 'S']) },
        Language { name: "French", translate: |text| in_english(text, ['R', 'D', 'T', 'F', 'C']) },
        Language {
            name: "Spanish or Italian",
            translate: |text| in_english(text, ['R', 'D', 'T', 'A', 'C']),
        },
        Language { name: "Dutch", translate: |text| in_english(text, ['K', 'D', 'T', 'L', 'P']) },
    ],
    // A pawn in English, though hardly anyone writes it, and a knight in Dutch.
    is_doubtful: |plies| plies.iter().any(|ply| ply.text.starts_with('P')),
    signals_result,
};

/// Nothing if the move has a piece that this language does not.
fn in_english(text: &str, letters: [char; 5]) -> Option<CompactString> {
    let (Some(first), Some(last)) = (text.find(char::is_numeric), text.rfind(char::is_numeric))
    else {
        return Some(text.into());
    };
    // In `D4` and `C2C4` the capital is a file.
    let names_piece = first > 1 || text.contains(|c| matches!(c, 'a'..='h'));
    let translated = |(at, letter): (usize, char)| {
        if !letter.is_ascii_uppercase() || !(at > last || (at == 0 && names_piece)) {
            return Some(letter);
        }
        let known = letters.iter().position(|&it| it == letter).map(|piece| ENGLISH[piece]);
        known.or(Some(letter).filter(|it| !ENGLISH.contains(it) && *it != 'P'))
    };
    text.char_indices().map(translated).collect()
}

/// An electronic board is told the result by putting the kings on the four centre squares.
fn signals_result(text: &str) -> bool {
    use cozy_chess::Piece::King;
    use cozy_chess::Square::{D4, D5, E4, E5};
    matches!(
        readings(text)[..],
        [Spelling::Move(mv)] if mv.piece == Some(King) && [D4, D5, E4, E5].contains(&mv.target)
    )
}
