//! Numeric annotation glyphs, as people write and read them.

/// The first for each number is the one that is shown.
pub const SYMBOLS: [(&str, u8); 24] = [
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
    ("∆", 140),
    ("⌓", 142),
    ("N", 146),
];

pub fn read(symbol: &str) -> Option<u8> {
    SYMBOLS.iter().find(|(known, _)| *known == symbol).map(|&(_, glyph)| glyph)
}

/// As [`read`], for a person, who may also give a glyph's number or any sign that is shown.
pub fn typed(text: &str) -> Option<u8> {
    let numbered = || text.strip_prefix('$')?.parse().ok().filter(|&glyph| glyph > 0);
    read(text).or_else(numbered).or_else(|| (1..=u8::MAX).find(|&glyph| sign(glyph) == Some(text)))
}

/// Whether a move can have only one of the two: both judge it, or both judge the position.
pub fn excludes(one: u8, other: u8) -> bool {
    one == other
        || [1..=6, 10..=21].iter().any(|class| class.contains(&one) && class.contains(&other))
}

/// A glyph as it follows its move: the sign that books print, or else what it means.
pub fn shown(glyph: u8) -> String {
    let known = SYMBOLS.iter().find(|&&(_, number)| number == glyph).map(|&(symbol, _)| symbol);
    match (glyph, known.or_else(|| sign(glyph))) {
        (0, _) => String::new(),
        (1..=6, Some(mark)) => mark.to_owned(),
        (_, Some(sign)) => format!(" {sign}"),
        (_, None) => format!(" ({})", meaning(glyph)),
    }
}

/// Spells out the signs in a text that [`shown`] has made, for a screen that has only ASCII.
pub fn in_ascii(text: &str) -> String {
    const SPELLINGS: [(&str, &str); 14] = [
        ("=/∞", "(compensation)"),
        ("∞", "(unclear)"),
        ("□", "(only move)"),
        ("∆", "(with the idea)"),
        ("∇", "(aimed against)"),
        ("⌓", "(better)"),
        ("≤", "(worse)"),
        ("⊙", "(zugzwang)"),
        ("○", "(space)"),
        ("⟳", "(development)"),
        ("↑", "(initiative)"),
        ("→", "(attack)"),
        ("⇆", "(counterplay)"),
        ("⊕", "(time trouble)"),
    ];
    SPELLINGS.iter().fold(text.to_owned(), |text, (sign, words)| text.replace(sign, words))
}

/// Signs that stand for several numbers, and so are shown but never read.
fn sign(glyph: u8) -> Option<&'static str> {
    Some(match glyph {
        8 => "□",
        9 => "??",
        11 | 12 | 144 => "=",
        20 => "+--",
        21 => "--+",
        22 | 23 => "⊙",
        24..=29 => "○",
        30..=35 => "⟳",
        36..=39 => "↑",
        40 | 41 => "→",
        44..=47 => "=/∞",
        130..=135 => "⇆",
        136..=139 => "⊕",
        141 => "∇",
        143 => "≤",
        145 => "RR",
        _ => return None,
    })
}

/// In the standard's list, even numbers are about White and odd ones about Black.
fn meaning(glyph: u8) -> String {
    const PAIRS: [&str; 41] = [
        "slightly more of the centre",
        "more of the centre",
        "control of the centre",
        "slightly better on the kingside",
        "better on the kingside",
        "control of the kingside",
        "slightly better on the queenside",
        "better on the queenside",
        "control of the queenside",
        "weak back rank",
        "safe back rank",
        "exposed king",
        "safe king",
        "badly placed king",
        "well placed king",
        "very weak pawns",
        "weak pawns",
        "strong pawns",
        "very strong pawns",
        "bad knight",
        "good knight",
        "bad bishop",
        "good bishop",
        "bad rook",
        "good rook",
        "badly placed queen",
        "well placed queen",
        "poor coordination",
        "good coordination",
        "very bad opening",
        "bad opening",
        "good opening",
        "very good opening",
        "very bad middlegame",
        "bad middlegame",
        "good middlegame",
        "very good middlegame",
        "very bad ending",
        "bad ending",
        "good ending",
        "very good ending",
    ];
    let side = if glyph.is_multiple_of(2) { "White" } else { "Black" };
    match glyph {
        42 | 43 => format!("{side}: too little for the material"),
        48..=129 => format!("{side}: {}", PAIRS[usize::from(glyph - 48) / 2]),
        201 | 220 | 221 => "diagram".to_owned(),
        _ => format!("mark {glyph}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_can_be_shown_in_ascii() {
        for glyph in 0..=u8::MAX {
            assert!(in_ascii(&shown(glyph)).is_ascii(), "{glyph}");
        }
    }
}
