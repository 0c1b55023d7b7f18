//! A position on a line of its own: FEN, EPD with its operations, or OBF with its scores.

use super::{Fault, Ply, Record, pgn, transcript};
use crate::text::first_word;

/// Nothing if the line is not meant as a position. Whether it is a valid one is for its game to say.
pub fn read(text: &str, line: u64) -> Option<Result<Record, Fault>> {
    let mut text = text.trim();
    while let (word, rest) = first_word(text)
        && ["position", "fen", "fen:"].iter().any(|label| word.eq_ignore_ascii_case(label))
    {
        text = rest;
    }
    let text = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(text);
    let (mut fields, rest) = rows(text).or_else(|| squares(text))?;
    let (mut record, rest) = (Record::default(), rest.trim());
    let moves = rest.strip_prefix("moves ").or(is_numbered(rest).then_some(rest));
    // Edax saves a game as its start, a semicolon and the squares.
    let squares = rest.strip_prefix(';').unwrap_or(rest).trim_start();
    let outcome = match moves {
        Some(moves) => add_moves(&mut record, moves, line),
        None if !text.contains('/') && transcript::is_only_moves(squares) => {
            transcript::add_line(&mut record, squares, line)
        }
        None => {
            add_operations(&mut record, &mut fields, rest);
            Ok(())
        }
    };
    record.tags.set_on_line("FEN", fields.join(" ").into(), line);
    Some(outcome.map(|()| record))
}

/// Whether the text starts like `12. Nf3`.
pub fn is_numbered(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.len() && rest.starts_with(['.', '…'])
}

/// Rows parted by `/`, and the fields after them.
fn rows(text: &str) -> Option<(Vec<String>, &str)> {
    /// Where a FEN of eight rows has its counters, EPD has its operations.
    const EPD_FIELDS: usize = 4;
    /// More than any game has, so that the game can say what is wrong with them.
    const MAX_FIELDS: usize = 16;
    let (head, _) = text.split_once(';').unwrap_or((text, ""));
    let (board, _) = first_word(head);
    let slashes = board.matches('/').count();
    if slashes < 5
        || board.contains([':', '.'])
        || !board.contains(|c: char| c.is_ascii_alphanumeric())
    {
        return None;
    }
    let (mut fields, mut rest) = (Vec::new(), head.trim_start());
    while let Some(word) = rest.split_whitespace().next()
        && fields.len() < MAX_FIELDS
        && (fields.len() < 2
            || (fields.len() < EPD_FIELDS && slashes >= 7 && word != "moves")
            || word.parse::<i64>().is_ok())
    {
        fields.push(word.to_owned());
        rest = rest[word.len()..].trim_start();
    }
    Some((fields, &text[head.len() - rest.len()..]))
}

/// Sixty-four squares, perhaps in rows, and the side to move.
fn squares(text: &str) -> Option<(Vec<String>, &str)> {
    /// With fewer it is not a position that has lost a few.
    const FEWEST: usize = 40;
    let mut rest = text.trim_start_matches(|c| "XxOo*-. \t".contains(c));
    let mut letters: String = text[..text.len() - rest.len()].split_whitespace().collect();
    let first = letters.chars().next()?;
    // One sign over and over is a ruler, unless it is a full board of one colour and that side.
    let is_ruler = letters.chars().all(|c| c == first)
        && !(letters.len() == 65 && first_word(text).0.len() == 64);
    if letters.len() < FEWEST || is_ruler || !letters.contains(['X', 'x', 'O', 'o']) {
        return None;
    }
    if letters.len() == 64 && rest.starts_with(['B', 'b', 'W', 'w']) {
        letters += &rest[..1];
        rest = &rest[1..];
    }
    let side = letters.split_off(letters.len().min(64));
    Some((vec![letters, side], rest))
}

fn add_moves(record: &mut Record, text: &str, line: u64) -> Result<(), Fault> {
    if let Some(game) = pgn::Reader::new(text.as_bytes()).next() {
        let game = game.map_err(|fault| Fault::new(line, fault.cause))?;
        (record.main_line, record.result) = (game.main_line, game.result);
        record.main_line.plies.iter_mut().for_each(|ply: &mut Ply| ply.line = line);
    }
    Ok(())
}

/// `id` names the position and two others hold its counters. The rest become a comment.
fn add_operations(record: &mut Record, fields: &mut Vec<String>, text: &str) {
    let mut is_quoted = false;
    let ends = |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    };
    let (mut others, mut counters) = (String::new(), [None; 2]);
    for operation in text.split(ends).map(str::trim).filter(|it| !it.is_empty()) {
        match first_word(operation) {
            ("id", name) => record.tags.set("Event", name.trim_matches('"')),
            ("hmvc", count) if fields.len() == 4 => counters[0] = Some(count),
            ("fmvn", count) if fields.len() == 4 => counters[1] = Some(count),
            _ => others.extend([if others.is_empty() { "" } else { "; " }, operation]),
        }
    }
    if counters != [None; 2] {
        fields.extend([counters[0].unwrap_or("0"), counters[1].unwrap_or("1")].map(str::to_owned));
    }
    record.main_line.comments.extend((!others.is_empty()).then_some(others));
}
