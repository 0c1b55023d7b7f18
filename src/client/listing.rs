//! The games of the open file, as rows or as pages of sentences.

use std::time::Duration;

use super::words_for;
use crate::rules::Refusal;
use crate::session::{Event, State};
use crate::store::{Catalogue, Row, Search};
use crate::text::{counted, printable};

/// How many games are listed at a time in sentences.
const PAGE: usize = 20;
/// Someone who has not asked for the list does not wait long for it.
const FIRST_LOOK: Duration = Duration::from_secs(2);

/// Every game that has these words.
pub fn search(state: &State, words: &str) -> Result<Vec<Row>, Refusal> {
    let (search, contents) = (Search::new(words), catalogue(state)?.awaited(Duration::MAX)?);
    search.check()?;
    Ok(contents.games.iter().filter(|game| search.finds(game)).map(|game| game.row()).collect())
}

#[derive(Default)]
pub struct Pager {
    /// The file and the words of the last search, and how many of its games have been listed.
    listed: Option<(String, usize)>,
}

impl Pager {
    /// A page of the games that have the words that were asked for, or the next page if all is as last time.
    pub fn page(&mut self, state: &State, asked: Option<&str>) -> Result<String, Refusal> {
        let (catalogue, words) = (catalogue(state)?, asked.unwrap_or_default());
        let (contents, search) =
            (catalogue.awaited(asked.map_or(FIRST_LOOK, |_| Duration::MAX))?, Search::new(words));
        search.check()?;
        let found = Vec::from_iter(contents.games.iter().filter(|game| search.finds(game)));
        let (file, all) = (&catalogue.file, counted(contents.games.len(), "game"));
        let key = format!("{file}\n{words}");
        let first = self
            .listed
            .take()
            .filter(|(last, count)| *last == key && *count < found.len())
            .map_or(0, |(_, count)| count);
        let end = found.len().min(first + PAGE);
        self.listed = Some((key, end));
        let mut lines = vec![match words {
            _ if !contents.is_complete => format!("{file} has {all} so far:"),
            "" => format!("{file} has {all}:"),
            _ if found.is_empty() => return Ok(format!("None of the {all} has those words.")),
            _ => format!("Found {} of {all}:", found.len()),
        }];
        lines.extend(found[first..end].iter().map(|game| format!("  {}", game.row())));
        let warnings = contents.warnings.iter().filter(|_| first == 0 && words.is_empty());
        lines.extend(warnings.filter_map(|it| words_for(&Event::Warning(it.clone()), state)));
        let more = match format!("games {}", printable(words)).trim_end() {
            _ if end == found.len() => String::new(),
            again => format!(" For more, type: {again}"),
        };
        lines.push(format!("Type game N to open one, or games TEXT to search.{more}"));
        Ok(lines.join("\n"))
    }
}

fn catalogue(state: &State) -> Result<&Catalogue, Refusal> {
    state
        .file
        .as_ref()
        .map(|(catalogue, _)| &**catalogue)
        .ok_or_else(|| Refusal::new("no file is open"))
}
