//! What `boardroom` asks in plain mode when it is given no game.

use std::io;
use std::path::Path;

use super::Console;
use crate::client::refusal_sentence;
use crate::games::{REGISTRY, by_name};
use crate::rules::{Refusal, Setup};
use crate::session::{Connection, Launcher, Options};
use crate::store::{Catalogue, GameFile};
use crate::text::{first_word, listed};

/// The game that the person picks, or nothing if they leave.
pub fn choose(
    launcher: &Launcher,
    console: &mut dyn Console,
) -> io::Result<Option<Box<dyn Connection>>> {
    let games = listed(REGISTRY.iter().map(|kind| kind.rulebook.name), "or");
    console.say(&format!("Boardroom. Type one of:\n  {games}, to start a game"))?;
    if !launcher.home.saved_games().is_empty() {
        console.say("  continue, to go on with the last game")?;
    }
    console.say("  open FILE, to open a file of games\n  quit")?;
    while let Some(line) = console.ask() {
        let options = Options::default();
        let chosen = match first_word(&line) {
            ("", _) => continue,
            ("quit" | "exit", _) => break,
            ("continue", _) => launcher.continue_last(&options),
            ("open" | "load", "") => Err(Refusal::new("write it as: open FILE")),
            ("open" | "load", file) => GameFile::on_disk(Path::new(file))
                .and_then(|file| launcher.open(&Catalogue::new(file, &options)?, None)),
            ("play" | "new", game) | (game, _) => {
                by_name(game).and_then(|kind| launcher.new_game(kind, Setup::default(), &options))
            }
        };
        match chosen {
            Ok(connection) => return Ok(Some(connection)),
            Err(refusal) => console.say(&refusal_sentence(&refusal))?,
        }
    }
    Ok(None)
}
