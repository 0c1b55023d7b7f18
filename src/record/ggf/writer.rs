use std::fmt::Write;

use super::{
    ENDINGS, MARGIN_TAG, MOVE_COMMANDS, OTHER_PREFIX, TAGS, TIME_TAG, TYPE_TAG, move_text,
};
use crate::record::{Record, Tags, commands_in, is_unknown};
use crate::rules::Side;
use crate::text::printable;

/// A record whose moves are coordinates with every pass in place, and what playing it showed.
pub struct Game<'g> {
    pub record: &'g Record,
    pub start: &'g str,
    /// The last position, if the game was played to its end.
    pub end: Option<&'g str>,
    pub winner: Option<Option<Side>>,
    /// Why it ended, if that was not on the board.
    pub reason: Option<crate::rules::Reason>,
}

/// A game for an engine, from a position of `X`, `O` and `-`.
pub fn write(position: &str, moves: &[(Side, String)]) -> String {
    let property = |(side, coordinates): &(Side, String)| {
        format!("{}[{}]", letter(*side), move_text(coordinates))
    };
    let (board, moves) =
        (position.replace('X', "*"), String::from_iter(moves.iter().map(property)));
    format!("(;GM[Othello]PC[Boardroom]PB[Black]PW[White]RE[?]TI[0]TY[8]BO[8 {board}]{moves};)")
}

/// One line, and the names of the tags that it does not hold as they were.
pub fn write_game(game: &Game) -> (String, Vec<String>) {
    let (mut text, mut tags, mut lost) =
        ("(;GM[Othello]".to_owned(), game.record.tags.clone(), Vec::new());
    if let Some(date) = tags.known("Date").map(str::to_owned)
        && let Some(time) = tags.take(TIME_TAG)
    {
        tags.set("Date", format!("{date}_{time}"));
    }
    let kind = tags.take(TYPE_TAG).unwrap_or_else(|| "8".to_owned());
    let result = result(game, &mut tags);
    let mut add = |property: &str, tag: &str, value: &str| {
        // The format has no way to escape a bracket.
        let safe = printable(value).replace('[', "(").replace(']', ")");
        lost.extend((safe != value).then(|| tag.to_owned()));
        let _ = write!(text, "{property}[{safe}]");
    };
    for (property, tag) in TAGS {
        tags.take(tag)
            .into_iter()
            .filter(|it| !is_unknown(it))
            .for_each(|value| add(property, tag, &value));
    }
    let mut unheld = Vec::new();
    for (tag, value) in tags.iter() {
        let is_property =
            |name: &&str| name.len() > 1 && name.bytes().all(|it| it.is_ascii_uppercase());
        match tag.strip_prefix(OTHER_PREFIX).filter(is_property) {
            Some(property) => add(property, tag, value),
            None if is_unknown(value) || ["Variant", "SetUp", "FEN", "Result"].contains(&tag) => {}
            None => unheld.push(tag.to_owned()),
        }
    }
    add("TY", TYPE_TAG, &kind);
    add("RE", MARGIN_TAG, &result);
    lost.extend(unheld);
    (text + &board_and_moves(game) + ";)\n", lost)
}

fn board_and_moves(game: &Game) -> String {
    let letters: Vec<char> = game.start.replace('X', "*").chars().filter(|&c| c != ' ').collect();
    let rows: Vec<String> = letters.chunks(8).map(String::from_iter).collect();
    let mut text = format!("BO[8 {}]", rows.join(" "));
    let mut side = if game.start.ends_with('O') { Side::White } else { Side::Black };
    for ply in &game.record.main_line.plies {
        let figure = |name| commands_in(&ply.notes.comments, name).next().unwrap_or_default();
        let [score, time] =
            MOVE_COMMANDS.map(|name| printable(figure(name)).replace(['/', '['], " "));
        let value = format!("{}/{score}/{time}", move_text(&ply.text));
        let _ = write!(text, "{}[{}]", letter(side), value.trim_end_matches('/'));
        side = !side;
    }
    text
}

/// Takes the tags that go into the result. A win with no count is by all the discs.
fn result(game: &Game, tags: &mut Tags) -> String {
    let count = game.record.result.as_deref().and_then(|result| result.split_once('-'));
    let count = count.and_then(|(a, b)| Some((a.parse::<i32>().ok()?, b.parse::<i32>().ok()?)));
    let stated = tags.take(MARGIN_TAG);
    let Some(winner) = game.winner else { return "?".to_owned() };
    let sign = winner.map_or(0, |side| if side == Side::Black { 1 } else { -1 });
    let agrees = |text: &String| {
        text.parse().is_ok_and(|it: f64| it.partial_cmp(&0.0) == Some(sign.cmp(&0)))
    };
    let leads = [
        game.end.map(final_lead),
        count.filter(|(black, white)| black + white > 1).map(|(black, white)| black - white),
    ];
    let lead = leads.into_iter().flatten().find(|lead| lead.signum() == sign);
    let margin =
        stated.filter(agrees).unwrap_or_else(|| format!("{:+}", lead.unwrap_or(64 * sign)));
    let ending = ENDINGS.iter().find(|(.., reason)| game.reason == Some(*reason));
    if ending.is_some()
        || tags.get("Termination").is_some_and(|it| it.eq_ignore_ascii_case("normal"))
    {
        tags.take("Termination");
    }
    match ending {
        Some((letter, ..)) => format!("{margin}:{letter}"),
        None => margin,
    }
}

/// Black's lead, with the empty squares counted for the winner.
fn final_lead(position: &str) -> i32 {
    let count = |letter| position.chars().take(64).filter(|&c| c == letter).count() as i32;
    let lead = count('X') - count('O');
    lead + lead.signum() * count('-')
}

fn letter(side: Side) -> char {
    if side == Side::Black { 'B' } else { 'W' }
}
