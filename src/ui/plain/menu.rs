//! What `boardroom` asks in plain mode when it is given no game.

use std::io;
use std::path::Path;

use super::{Console, refusal_sentence};
use crate::games::{REGISTRY, by_name};
use crate::host::{GameFile, Home, Session, occasion};
use crate::rules::{Refusal, Setup};
use crate::table::{Options, Table};
use crate::text::{first_word, listed};

/// The session that the person picks, or nothing if they leave.
pub fn choose(console: &mut Console) -> io::Result<Option<Session>> {
    let games = listed(REGISTRY.iter().map(|entry| entry.rulebook.name), "or");
    console.say(&format!("Boardroom. Type one of:\n  {games}, to start a game"))?;
    if Home::locate().is_ok_and(|home| !home.saved_games().is_empty()) {
        console.say("  continue, to go on with the last game")?;
    }
    console.say("  open FILE, to open a file of games\n  quit")?;
    while let Some(line) = console.ask() {
        let options = Options::default();
        let chosen = match first_word(&line) {
            ("", _) => continue,
            ("quit" | "exit", _) => break,
            ("continue", _) => Session::continue_last(&options),
            ("open" | "load", "") => Err(Refusal::new("write it as: open FILE")),
            ("open" | "load", file) => GameFile::on_disk(Path::new(file))
                .and_then(|file| Session::introducing(file, None, &options)),
            ("play" | "new", game) | (game, _) => by_name(game)
                .and_then(|entry| {
                    Table::new(entry.rulebook, Setup::default(), &options, &occasion())
                })
                .and_then(Session::new),
        };
        match chosen {
            Ok(session) => return Ok(Some(session.saving_to(Home::locate()))),
            Err(refusal) => console.say(&refusal_sentence(&refusal))?,
        }
    }
    Ok(None)
}
