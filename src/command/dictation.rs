//! A move in the words in which it is read aloud, as notation.

const PIECES: [(&str, &str); 7] = [
    ("king", "K"),
    ("queen", "Q"),
    ("rook", "R"),
    ("bishop", "B"),
    ("knight", "N"),
    ("pawn", ""),
    ("disc", ""),
];

/// Nothing unless every word is accounted for.
pub fn dictated(line: &str) -> Option<String> {
    let line = line.to_lowercase();
    let words = Vec::from_iter(line.split([' ', ',', '.', '-']).filter(|it| !it.is_empty()));
    let ([words @ .., "check" | "mate" | "checkmate"] | words) = &words[..];
    let (words, promotion) = match words {
        ["castle" | "castles", "kingside" | "short"] => return Some("O-O".to_owned()),
        ["castle" | "castles", "queenside" | "long"] => return Some("O-O-O".to_owned()),
        [words @ .., "promoting", "to", piece] => (words, format!("={}", letter(piece)?)),
        words => (words, String::new()),
    };
    let (target, words) = words.split_last().filter(|(last, _)| is_square(last))?;
    let (words, capture) = match words {
        [words @ .., "takes"] => (words, "x"),
        [words @ .., "to" | "on"] => (words, ""),
        // Notation with a space or a dash in it is the game's to read.
        [piece] if letter(piece).is_some() => (words, ""),
        _ => return None,
    };
    let (piece, origin) = match *words {
        [origin] if is_square(origin) => ("", origin),
        [piece] => (letter(piece)?, ""),
        [origin, "pawn"] => ("", origin),
        [piece, "from" | "on", origin]
        | [piece, "from", "rank", origin]
        | [piece, "from", "the", origin, "file"] => (letter(piece)?, origin),
        _ => return None,
    };
    Some(format!("{piece}{origin}{capture}{target}{promotion}"))
}

fn letter(word: &str) -> Option<&'static str> {
    PIECES.iter().find(|(name, _)| *name == word).map(|it| it.1)
}

fn is_square(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8'])
}
