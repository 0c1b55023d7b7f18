//! The explorer in plain lines.

use std::io;
use std::sync::Arc;

use indicatif::ProgressBar;

use super::{Console, diagram};
use crate::client::{LISTED_GAMES, games_in_words, refusal_sentence};
use crate::progress::progress_bar;
use crate::rules::Refusal;
use crate::store::Indexing;
use crate::study::explorer::{Expedition, Explorer};
use crate::text::{counted, first_word};
use crate::tree::Navigation;

const HELP: &str = "Type a move, back, start, board, games, search TEXT, player NAME, side white|black|both, or quit.";

pub fn indexing_bar() -> ProgressBar {
    progress_bar(100)
}

pub fn show_indexing(bar: &ProgressBar, indexing: &Indexing) {
    bar.set_position((100.0 * indexing.share) as u64);
    bar.set_message(format!("indexing: {}", counted(indexing.games(), "game")));
}

/// It answers from as much as is indexed, and says so.
pub fn run(mut expedition: Expedition, console: &mut dyn Console) -> io::Result<()> {
    let mut explorer = Explorer::new(Arc::clone(&expedition.index));
    console.say(HELP)?;
    let mut line = String::new();
    loop {
        let (word, rest) = first_word(&line);
        if matches!(word, "quit" | "exit") {
            return Ok(());
        }
        let answer = obey(&mut expedition, &mut explorer, word, rest);
        console.say(&answer.unwrap_or_else(|refusal| refusal_sentence(&refusal)))?;
        let Some(next) = console.ask() else { return Ok(()) };
        line = next;
    }
}

fn obey(
    expedition: &mut Expedition,
    explorer: &mut Explorer,
    word: &str,
    rest: &str,
) -> Result<String, Refusal> {
    match word {
        "help" | "?" => return Ok(HELP.to_owned()),
        "board" => return Ok(diagram(&expedition.view().scene())),
        "back" | "undo" | "u" => expedition.cursor.navigate(Navigation::Back(1))?,
        "start" => expedition.cursor.navigate(Navigation::Start)?,
        "" | "games" | "explore" => {}
        _ => expedition.obey(&format!("{word} {rest}"))?,
    }
    let indexing = expedition.index.indexing();
    let findings =
        explorer.look(expedition.kind, &*expedition.view(), &expedition.search(), LISTED_GAMES)?;
    let mut lines = Vec::from_iter(
        expedition.kind.opening_at(&expedition.cursor).map(|it| format!("Opening: {it}.")),
    );
    lines.extend(expedition.filter_in_words().map(|it| format!("Only games {it}.")));
    lines.push(if word == "games" {
        games_in_words(&findings, expedition.index.files().len() > 1)
    } else {
        findings.to_string()
    });
    lines.extend(
        (!indexing.is_complete)
            .then(|| format!("So far {} are indexed.", counted(indexing.games(), "game"))),
    );
    Ok(lines.join("\n"))
}
