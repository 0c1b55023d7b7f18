//! A game of discs as its squares and nothing else: `f5d6c3d3c4`, one game a line.

use compact_str::CompactString;

use super::pgn::is_result;
use super::{Fault, MAX_PLIES, Ply, Record};
use crate::text::quoted;

const FIRST_MOVES: [&str; 4] = ["d3", "c4", "f5", "e6"];
/// A line with fewer moves was not wrapped, and with spaces in it could be another game's.
const LONG_LINE: usize = 10;

/// The squares and passes at the start of `text`, and the rest. It stops once past the limit.
fn split(mut text: &str) -> (Vec<&str>, &str) {
    let mut moves = Vec::new();
    while moves.len() <= MAX_PLIES {
        let next = text.trim_start_matches([' ', '\t', ',']);
        let begins =
            |pass: &&str| next.get(..pass.len()).is_some_and(|it| it.eq_ignore_ascii_case(pass));
        let length = match next.as_bytes() {
            [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..] => 2,
            _ => match ["pass", "pa", "ps", "--"].into_iter().find(begins) {
                Some(pass) => pass.len(),
                None => break,
            },
        };
        moves.push(&next[..length]);
        text = &next[length..];
    }
    (moves, text)
}

/// The moves of a word that joins more squares than any one move has.
#[inline]
pub(super) fn joined_moves(word: &str) -> Option<Vec<&str>> {
    let (moves, rest) = (word.len() >= 6).then(|| split(word))?;
    (rest.is_empty() && moves.len() > 2).then_some(moves)
}

fn is_square(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit())
}

/// No square is played twice in one game.
fn repeats<'m>(moves: impl Iterator<Item = &'m str>) -> bool {
    let mut seen = std::collections::HashSet::new();
    moves.filter(|it| is_square(it)).any(|square| !seen.insert(square.to_ascii_lowercase()))
}

pub(super) fn is_transcript(line: &str) -> bool {
    let (moves, rest) = split(line);
    let opens = moves.first().is_some_and(|it| FIRST_MOVES.contains(&&*it.to_ascii_lowercase()));
    let first_word = line.split([' ', '\t', ',']).next().unwrap_or_default();
    match split(first_word).0.len() {
        0 => false,
        1 => {
            let ends = rest.trim().is_empty() || is_result(rest.trim());
            opens && ends && moves.len() >= LONG_LINE && !repeats(moves.into_iter())
        }
        2 => opens,
        _ => is_square(moves[0]),
    }
}

/// Whether a line is more of a game that was wrapped, rather than the next game.
pub(super) fn continues(record: &Record, line: &str) -> bool {
    let (earlier, (moves, _)) = (&record.main_line.plies, split(line));
    let is_open = record.result.is_none() && earlier.last().is_some_and(|it| it.notes.is_empty());
    is_open
        && earlier.len() >= LONG_LINE
        && moves.iter().any(|it| is_square(it))
        && !repeats(earlier.iter().map(|ply| ply.text.as_str()).chain(moves))
}

/// Adds a line's moves. A count after them is the result, and anything else a comment.
pub(super) fn add_line(record: &mut Record, text: &str, line: u64) -> Result<(), Fault> {
    let (moves, rest) = split(text);
    let plies = &mut record.main_line.plies;
    if plies.len() + moves.len() > MAX_PLIES {
        return Err(Fault::new(line, format!("the game is past the limit of {MAX_PLIES} plies")));
    }
    plies.extend(moves.into_iter().map(|text| Ply::new(text, line)));
    let note = rest.trim_start_matches([' ', '\t', ',', ';', '#', '%']).trim_end();
    let hides_moves = note
        .split_whitespace()
        .any(|word| (0..4).any(|skip| word.get(skip..).and_then(joined_moves).is_some()));
    if !note.is_empty() && (note.len() == rest.trim_end().len() || hides_moves) {
        let cause = format!("{} is not a square from a1 to h8, or a pass", quoted(note));
        return Err(Fault::new(line, cause));
    }
    match plies.last_mut() {
        _ if is_result(note) => record.result = Some(note.to_owned()),
        Some(last) if !note.is_empty() => last.notes.comments.push(note.to_owned()),
        _ => {}
    }
    Ok(())
}

pub(super) fn is_only_moves(text: &str) -> bool {
    let (moves, rest) = split(text);
    !moves.is_empty() && (rest.trim().is_empty() || moves.len() > MAX_PLIES)
}

/// One line, with the passes left out. `start` goes before the moves.
pub fn write(start: Option<&str>, moves: &[CompactString]) -> String {
    let squares: String =
        moves.iter().map(CompactString::as_str).filter(|it| is_square(it)).collect();
    match start {
        Some(start) => format!("{start} {squares}").trim_end().to_owned() + "\n",
        None => squares + "\n",
    }
}
