//! The program's own text, made fit to be read aloud.

use crate::text::counted;

/// Notation and clocks become words, and the rows of a graph are left out.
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
    Vec::from_iter(lines.map(sentence)).join("\n")
}

fn sentence(line: &str) -> String {
    // Examples have to be heard as they are typed.
    let examples =
        ["move like ", "moves like ", ", like "].iter().filter_map(|it| line.find(it)).min();
    let (line, examples) = line.split_at(examples.unwrap_or(line.len()));
    let (mut words, mut is_in_moves) = (Vec::new(), false);
    // A gap between two columns is a pause.
    let columns = line.split("  ").map(|it| Vec::from_iter(it.split_whitespace()));
    for column in columns.filter(|it| !it.is_empty()) {
        if let Some(last) = words
            .last_mut()
            .filter(|it: &&mut String| it.ends_with(|c: char| c.is_alphanumeric() || c == ']'))
        {
            last.push(':');
        }
        for (index, &text) in column.iter().enumerate() {
            let is_move = |text: &str| text == "?" || any_move(split_stop(text).0).is_some();
            let number = text.trim_end_matches('.');
            if number != text
                && number.parse::<u32>().is_ok()
                && column.get(index + 1).is_some_and(|it| is_move(it))
            {
                // One number is enough for a line of moves.
                words.extend(
                    (!std::mem::replace(&mut is_in_moves, true)).then(|| format!("move {number},")),
                );
                continue;
            }
            is_in_moves &= is_move(text);
            words.push(word(text, is_in_moves));
        }
    }
    let space =
        if line.ends_with(' ') && !words.is_empty() && !examples.is_empty() { " " } else { "" };
    let text = words.join(" ") + space + examples;
    match text.strip_suffix(',') {
        Some(start) if !line.ends_with(',') => format!("{start}."),
        _ => text,
    }
}

/// A word without its signs and stops, and the stops.
fn split_stop(text: &str) -> (&str, &str) {
    let core = text.trim_end_matches(['.', ',', ':', ';', '?', '!']);
    (core, text[core.len()..].trim_start_matches(['?', '!']))
}

fn word(text: &str, is_in_moves: bool) -> String {
    let (core, stop) = split_stop(text);
    if let Some(words) = any_move(core).filter(|words| is_in_moves || words != core) {
        return words + if stop.is_empty() { "," } else { stop };
    }
    match core {
        "" if is_in_moves => "hidden,".to_owned(),
        "1-0" | "0-1" => core.replace('-', " to ") + stop,
        "1/2-1/2" => format!("drawn{stop}"),
        "capture(s)" => format!("captures{stop}"),
        _ => clock(core).map_or(text.to_owned(), |words| words + stop),
    }
}

/// From `1:05:00`, `4:58` or `0:09.4`.
fn clock(text: &str) -> Option<String> {
    let parts = Vec::from_iter(text.split('.').next()?.rsplit(':'));
    let counts = parts.iter().map(|it| it.parse().ok()).collect::<Option<Vec<usize>>>()?;
    let named = counts.into_iter().zip(["second", "minute", "hour"]).rev();
    let words =
        Vec::from_iter(named.filter(|it| it.0 > 0).map(|(count, unit)| counted(count, unit)));
    let words = if words.is_empty() { "under a second".to_owned() } else { words.join(" ") };
    ((2..=3).contains(&parts.len()) && parts[0].len() == 2).then_some(words)
}

fn any_move(text: &str) -> Option<String> {
    let is_square = |text: &str| matches!(text.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    match text.split_at_checked(2) {
        _ if is_square(text) || text == "pass" => Some(text.to_owned()),
        Some((from, to)) if is_square(from) && is_square(to) => Some(format!("{from} to {to}")),
        _ => chess_move(text),
    }
}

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
    if let Some(side) = [("O-O", "kingside"), ("O-O-O", "queenside")].iter().find(|it| it.0 == body)
    {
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
    // A small a on its own would be read as the article.
    let subject = match origin.as_bytes() {
        [] => mover.to_owned(),
        [b'a'..=b'h'] if mover == "pawn" => format!("{}-pawn", origin.to_uppercase()),
        [b'a'..=b'h'] => format!("{mover} from the {}-file", origin.to_uppercase()),
        [_] => format!("{mover} from rank {origin}"),
        _ => format!("{mover} from {origin}"),
    };
    (matches!(square.as_bytes(), [b'a'..=b'h', b'1'..=b'8']) && is_origin)
        .then(|| format!("{subject} {verb} {square}{promotion}{ending}"))
}

#[cfg(test)]
mod tests {
    use super::spoken;
    use crate::command::Command;

    #[test]
    fn a_move_can_be_typed_as_it_is_heard() {
        let typed = |line: &str| match line.parse() {
            Ok(Command::Move(text)) => Some(text),
            _ => None,
        };
        for written in "Nf3 Nbxd7 R8h1 Qh4xe1 exd5 axb8=Q e8=N O-O O-O-O a7a5".split(' ') {
            assert_eq!(typed(&spoken(written)).as_deref(), Some(written));
        }
        assert_eq!(typed("Bishop from f1 to b5, check.").as_deref(), Some("Bf1b5"));
        assert_eq!(typed("knight f3").as_deref(), Some("Nf3"));
        assert_eq!(typed("e2-e4").as_deref(), Some("e2-e4"));
        assert_eq!(
            [typed("knight to"), typed("horse to f3"), typed("knight not to f3")],
            [const { None }; 3]
        );
    }

    #[test]
    fn notation_becomes_words_and_other_words_stay() {
        for (written, heard) in [
            ("15... Nbxd7?? is bad.", "move 15, knight from the B-file takes d7, is bad."),
            (
                "Better: 16. e4 O-O 17. axb8=Q+ R8h1#",
                "Better: move 16, e4, castles kingside, A-pawn takes b8 promoting to queen check, \
                 rook from rank 8 to h1 mate.",
            ),
            ("   even +--?-\nBob has 3. He is on a1 now.", "Bob has 3. He is on a1 now."),
            ("+0.13  3. c4 4. d3", "+0.13: move 3, c4, d3."),
            ("1. e4 ? 2. d4", "move 1, e4, hidden, d4."),
            ("Took back a7a5.", "Took back a7 to a5."),
            (
                "White has 5:01, Black has 0:09.4.",
                "White has 5 minutes 1 second, Black has 9 seconds.",
            ),
            ("  1. A - B, 1-0, x", "1. A - B, 1 to 0, x"),
            ("undo [N]     take back", "undo [N]: take back"),
            ("Type a move like Nf3 or g1f3.", "Type a move like Nf3 or g1f3."),
        ] {
            assert_eq!(spoken(written), heard);
        }
    }
}
