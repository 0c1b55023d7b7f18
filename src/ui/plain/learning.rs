//! A review of all one's games, and one's progress, in plain lines.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::Console;
use crate::engine::Equipment;
use crate::progress::progress_bar;
use crate::rules::Refusal;
use crate::search::Signals;
use crate::store::GameFile;
use crate::store::journal::Journal;
use crate::study::mistakes::{Report, Tutor, count_games, known_player, players_in};
use crate::study::standing::{NO_PROGRESS, Standing};

/// The person's name in a file, which is asked only if the one that is known does not play in it.
pub fn ask_name(
    journal: &Journal,
    file: &GameFile,
    console: &mut dyn Console,
) -> io::Result<Result<String, Refusal>> {
    let likeliest =
        match known_player(journal, file).and_then(|known| Ok((known, players_in(file)?))) {
            Ok((Some(name), _)) => return Ok(Ok(name)),
            Ok((None, players)) => players.into_iter().next().unwrap_or_default(),
            Err(fault) => return Ok(Err(fault)),
        };
    console.say(&format!("What is your name in these games? Press Enter for {likeliest}."))?;
    let answer = console.ask().ok_or(Refusal::new("no name was given"));
    Ok(answer.and_then(|name| {
        let name = if name.trim().is_empty() { &likeliest } else { name.trim() };
        count_games(file, name).and_then(|_| journal.set_name(name)).map(|()| name.to_owned())
    }))
}

/// With a progress bar.
pub fn review_all(
    journal: &Journal,
    file: &GameFile,
    name: &str,
    (equipment, move_time): (&Arc<Equipment>, Duration),
    signals: &Signals,
) -> Result<Report, Refusal> {
    let bar = progress_bar(count_games(file, name)? as u64).with_message("reviewing games");
    bar.tick();
    let report = Tutor { journal, equipment, move_time, signals }
        .survey(file, name, |done| bar.set_position(done as u64));
    bar.finish_and_clear();
    report
}

pub fn progress(standings: &[Standing], has_plots: bool) -> String {
    if standings.is_empty() {
        NO_PROGRESS.to_owned()
    } else {
        Vec::from_iter(standings.iter().map(|it| it.report(has_plots))).join("\n\n")
    }
}
