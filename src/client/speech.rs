//! The program's own text, made fit to be read aloud.

/// Algebraic notation becomes words, and the rows of a graph are left out.
pub fn spoken(text: &str) -> String {
    let is_drawing = |line: &&str| {
        let line = line.trim_start();
        line.contains(" |")
            || line.starts_with(['|', '*'])
            || line.starts_with("even +")
            || line.starts_with("move  ")
            || line.contains("by move, with ?")
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !is_drawing(line));
    Vec::from_iter(lines.map(|line| Vec::from_iter(line.split_whitespace().map(word)).join(" ")))
        .join("\n")
}

fn word(text: &str) -> String {
    if text.strip_suffix("...").is_some_and(|it| it.parse::<u32>().is_ok()) {
        return format!("move {},", text.trim_end_matches('.'));
    }
    let core = text.trim_end_matches(['.', ',', ':', ';', '?', '!']);
    let stop = text[core.len()..].trim_start_matches(['?', '!']);
    chess_move(core)
        .map_or(text.to_owned(), |words| words + if stop.is_empty() { "," } else { stop })
}

/// Nothing for a bare square, which speaks well as it is.
fn chess_move(text: &str) -> Option<String> {
    let piece = |letter: char| {
        ["king", "queen", "rook", "bishop", "knight"].get("KQRBN".find(letter)?).copied()
    };
    let body = text.trim_end_matches(['+', '#']);
    let ending = match &text[body.len()..] {
        "+" => " check",
        "#" => " mate",
        _ => "",
    };
    if let Some(side) = [("O-O", "short"), ("O-O-O", "long")].iter().find(|it| it.0 == body) {
        return Some(format!("castles {}{ending}", side.1));
    }
    let (body, promotion) = body.split_once('=').unwrap_or((body, ""));
    let promotion = promotion
        .chars()
        .next()
        .and_then(piece)
        .map(|it| format!(" promoting to {it}"))
        .unwrap_or_default();
    let (start, square) = body.split_at_checked(body.len().checked_sub(2)?)?;
    let (mover, start) =
        start.chars().next().and_then(piece).map_or(("pawn", start), |it| (it, &start[1..]));
    let (origin, verb) = start.strip_suffix('x').map_or((start, "to"), |it| (it, "takes"));
    let is_origin =
        origin.len() <= 2 && origin.bytes().all(|it| matches!(it, b'a'..=b'h' | b'1'..=b'8'));
    let is_bare = mover == "pawn" && verb == "to" && promotion.is_empty() && ending.is_empty();
    (matches!(square.as_bytes(), [b'a'..=b'h', b'1'..=b'8']) && is_origin && !is_bare).then(|| {
        let origin = if origin.is_empty() { String::new() } else { format!(" from {origin}") };
        format!("{mover}{origin} {verb} {square}{promotion}{ending}")
    })
}

#[cfg(test)]
mod tests {
    use super::spoken;

    #[test]
    fn moves_become_words_and_other_words_stay() {
        assert_eq!(
            spoken(
                "15... Nbxd7?? is bad. Better: 16. e4 O-O exf8=Q+ Rh1#.\n   even +--?-\nBob has 3."
            ),
            "move 15, knight from b takes d7, is bad. Better: 16. e4 castles short, \
             pawn from e takes f8 promoting to queen check, rook to h1 mate.\nBob has 3."
        );
    }
}
