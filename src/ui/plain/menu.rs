//! What `boardroom` asks in plain mode when it is given no game.

use std::io;
use std::path::Path;

use super::{Console, exploring, learning};
use crate::client::refusal_sentence;
use crate::games::{REGISTRY, by_name};
use crate::rules::{Refusal, Setup};
use crate::search::Signals;
use crate::session::{Connection, Launcher, Options};
use crate::store::journal::Journal;
use crate::store::{Catalogue, GameFile};
use crate::study::explorer::Expedition;
use crate::study::mistakes::MOVE_TIME;
use crate::study::puzzles::Selection;
use crate::study::standing::Standing;
use crate::text::{first_word, listed};

const OTHERS: &str = "  open FILE, to open a file of games
  puzzles [GAME], or practise, for your own mistakes
  review FILE, to find the mistakes in all your games
  drill white|black FILE, for your repertoire
  explore FILE, for what was played in its games
  progress
  quit";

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
    console.say(OTHERS)?;
    while let Some(line) = console.ask() {
        let options = Options::default();
        let chosen = match first_word(&line) {
            ("", _) => continue,
            ("quit" | "exit", _) => break,
            ("continue", _) => launcher.continue_last(&options),
            (word @ ("open" | "load" | "review" | "explore"), "") => {
                Err(Refusal::new(format_args!("write it as: {word} FILE")))
            }
            ("puzzles", game) => {
                by_name(if game.is_empty() { REGISTRY[0].rulebook.name } else { game })
                    .and_then(|kind| launcher.puzzles(Selection::usual(kind)))
            }
            ("practise" | "practice", game) => (!game.is_empty())
                .then(|| by_name(game))
                .transpose()
                .and_then(|kind| launcher.practice(kind)),
            ("drill", rest) => match (first_word(rest).0.parse(), first_word(rest).1) {
                (Ok(side), file) if !file.is_empty() => GameFile::on_disk(Path::new(file))
                    .and_then(|it| launcher.drill(&it, side, None)),
                _ => Err(Refusal::new("write it as: drill white|black FILE")),
            },
            (word @ ("review" | "explore" | "progress"), file) => {
                match study(word, Path::new(file), launcher, console) {
                    Ok(result) => {
                        result?;
                        continue;
                    }
                    Err(refusal) => Err(refusal),
                }
            }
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

/// What is done at the menu itself, with no table.
fn study(
    word: &str,
    path: &Path,
    launcher: &Launcher,
    console: &mut dyn Console,
) -> Result<io::Result<()>, Refusal> {
    if word == "explore" {
        let expedition =
            Expedition::through(&[GameFile::on_disk(path)?], None, None, &launcher.home)?;
        return Ok(
            exploring::run(expedition, console).and_then(|()| console.say("Back at the menu."))
        );
    }
    let journal = Journal::open(&launcher.home)?;
    let warned = journal.warning.iter().try_for_each(|it| console.warn(&format!("Warning: {it}.")));
    let text = if word == "progress" {
        learning::progress(&Standing::all(&journal)?, !console.is_by_ear())
    } else {
        let file = GameFile::on_disk(path)?;
        let name = learning::ask_name(&journal, &file, console).map_err(Refusal::from_io)??;
        learning::review_all(
            &journal,
            &file,
            &name,
            (&launcher.equipment(), MOVE_TIME),
            &Signals::default(),
        )?
        .to_string()
    };
    Ok(warned.and_then(|()| console.say(&text)))
}
