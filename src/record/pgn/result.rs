//! The result that ends a game's moves, in the ways that people write it.

const DASHES: [&str; 7] = ["-", ":", "‐", "‑", "–", "—", "−"];
/// Each in half points, and before any that it starts with.
const SCORES: [(&str, u8); 11] = [
    ("1/2", 1),
    ("½", 1),
    ("0.5", 1),
    ("0,5", 1),
    (".5", 1),
    ("1.0", 2),
    ("1,0", 2),
    ("0.0", 0),
    ("0,0", 0),
    ("1", 2),
    ("0", 0),
];

/// The standard form of a result such as `0.5-0.5` or `1 : 0` at the start of `text`, and its length.
pub fn at_start(text: &[u8]) -> Option<(&'static str, usize)> {
    let (first, rest) = score(text)?;
    let rest = DASHES.iter().find_map(|dash| unspaced(rest).strip_prefix(dash.as_bytes()))?;
    let (second, rest) = score(unspaced(rest))?;
    let goes_on = match rest {
        [b'.' | b',' | b'-' | b'/', next, ..] => next.is_ascii_alphanumeric(),
        [next, ..] => next.is_ascii_alphanumeric(),
        [] => false,
    };
    let result = match (first, second) {
        (2, 0) => "1-0",
        (0, 2) => "0-1",
        (1, 1) => "1/2-1/2",
        _ => return None,
    };
    // `1.0-0` is a first move, in Chess960 or from a position.
    let castles = text.starts_with(b"1.0-0") && !text.starts_with(b"1.0-0.0");
    (!goes_on && !castles).then_some((result, text.len() - rest.len()))
}

fn score(text: &[u8]) -> Option<(u8, &[u8])> {
    SCORES.iter().find_map(|(form, halves)| Some((*halves, text.strip_prefix(form.as_bytes())?)))
}

fn unspaced(text: &[u8]) -> &[u8] {
    text.strip_prefix(b" ").or_else(|| text.strip_prefix("\u{a0}".as_bytes())).unwrap_or(text)
}

/// `*`, `1-0`, `1/2-1/2`, or a count such as `47-17`; but `0-0` is castling.
pub fn is_result(word: &str) -> bool {
    let is_count =
        |text: &str| matches!(text.len(), 1 | 2) && text.bytes().all(|it| it.is_ascii_digit());
    word == "*"
        || at_start(word.as_bytes()).is_some_and(|(_, length)| length == word.len())
        || word != "0-0" && word.split_once('-').is_some_and(|(a, b)| is_count(a) && is_count(b))
}
