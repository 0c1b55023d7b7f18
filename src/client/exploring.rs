//! The explorer, for the interfaces that answer in lines.

use crate::rules::Refusal;
use crate::session::State;
use crate::store::{Indexing, Search};
use crate::study::explorer::{Explorer, Findings};
use crate::text::counted;

/// How many games are listed in sentences.
pub const LISTED_GAMES: usize = 20;

/// What the open file has at the position on the board, once it is all indexed. With the warnings about the file.
pub fn explore(
    state: &State,
    words: &str,
    most_games: usize,
    progress: impl FnMut(&Indexing),
) -> Result<(Findings, Vec<String>), Refusal> {
    let index = state
        .file
        .as_ref()
        .and_then(|it| it.0.last_index())
        .ok_or(Refusal::new("no file is open"))?;
    let warnings = index.awaited(progress).warnings;
    Ok((
        Explorer::new(index).look(state.kind, &*state.view, &Search::new(words), most_games)?,
        warnings,
    ))
}

/// The first of the games that reached a position. `names_files` is for a collection of several.
pub fn games_in_words(findings: &Findings, names_files: bool) -> String {
    let (total, shown) = (findings.total.games, findings.games.len());
    let extent = if (1..total).contains(&shown) { ", beginning with" } else { "" };
    let heading = format!(
        "{} reached this position{extent}{}",
        counted(total, "game"),
        if shown == 0 { "." } else { ":" }
    );
    let rows = findings.games.iter().map(|(file, game)| match names_files {
        true => format!("\n  {file}, {}", game.row()),
        false => format!("\n  {}", game.row()),
    });
    heading + &String::from_iter(rows)
}
