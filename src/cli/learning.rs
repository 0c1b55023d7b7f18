//! The commands `puzzles`, `practise`, `drill` and `progress`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{FileArguments, Interface};
use super::start::games_that;
use super::{Failure, play, warn};
use crate::games::GameKind;
use crate::rules::{Refusal, Side};
use crate::session::{Connected, Launcher};
use crate::store::journal::Journal;
use crate::store::settings::SettingsFile;
use crate::store::{Consent, Destination, GameFile, Home};
use crate::study::puzzles::Selection;
use crate::study::standing::Standing;
use crate::ui::plain::learning::progress;

#[derive(Args)]
pub struct PuzzleArguments {
    /// The game
    #[arg(default_value = "chess", value_parser = games_that(|kind| !kind.rulebook.is_blind))]
    game: &'static GameKind,
    /// Lichess's puzzle export, EPD with bm or am, or PGN with a FEN; compressed or not
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Take the file's puzzles as they come, rather than by your rating
    #[arg(long, requires = "from")]
    in_order: bool,
    /// Only puzzles with this theme, such as endgame or long
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// Make the choice of puzzles repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    interface: Interface,
}

#[derive(Args)]
pub struct PracticeArguments {
    /// One game [default: all]
    #[arg(value_parser = games_that(|kind| !kind.rulebook.is_blind))]
    game: Option<&'static GameKind>,
    #[command(flatten)]
    interface: Interface,
}

#[derive(Args)]
pub struct DrillArguments {
    #[command(flatten)]
    file: FileArguments,
    /// The side that the repertoire is for
    #[arg(long, value_name = "white|black")]
    side: Side,
    /// Show where your games in this file left it [default: those that have been reviewed or played here]
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// Your name in those games [default: as you gave it before]
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,
    #[command(flatten)]
    interface: Interface,
}

#[derive(Args)]
pub struct ProgressArguments {
    /// One game [default: all that you have begun]
    #[arg(value_parser = games_that(|kind| !kind.rulebook.is_blind))]
    game: Option<&'static GameKind>,
    /// Write all that is kept to this file, as lines of JSON; - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "json"])]
    export: Option<PathBuf>,
    /// Replace that file if there is one
    #[arg(long, requires = "export")]
    force: bool,
    /// Set the name by which your side is found in a file of games
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    #[command(flatten)]
    interface: Interface,
}

fn train(
    interface: Interface,
    home: Home,
    open: impl FnOnce(&Launcher) -> Connected,
) -> Result<(), Failure> {
    let launcher = play::launcher(interface, home);
    play::run(open(&launcher)?, launcher, interface)
}

/// With a word about any damage.
pub fn journal(home: &Home) -> Result<Journal, Refusal> {
    Journal::open(home).inspect(|journal| journal.warning.iter().for_each(warn))
}

impl PuzzleArguments {
    pub fn run(self, plain: bool, home: Home) -> Result<(), Failure> {
        let (usual, file) =
            (Selection::usual(self.game), self.from.as_deref().map(GameFile::on_disk).transpose()?);
        let selection = Selection {
            file,
            is_in_order: self.in_order,
            theme: self.theme,
            seed: self.seed.unwrap_or(usual.seed),
            ..usual
        };
        train(self.interface.or_plain(plain), home, |it| it.puzzles(selection))
    }
}

impl PracticeArguments {
    pub fn run(self, plain: bool, home: Home) -> Result<(), Failure> {
        train(self.interface.or_plain(plain), home, |it| it.practice(self.game))
    }
}

impl DrillArguments {
    pub fn run(self, plain: bool, home: Home) -> Result<(), Failure> {
        let games = self.games.as_deref().map(GameFile::on_disk).transpose()?;
        let name = match (&games, self.player) {
            (Some(_), None) => journal(&home)?
                .name()?
                .ok_or(Refusal::new("give --player NAME, to find your side in those games"))?,
            (_, name) => name.unwrap_or_default(),
        };
        train(self.interface.or_plain(plain), home, |it| {
            it.drill(&self.file.file(), self.side, games.as_ref().map(|file| (file, &*name)))
        })
    }
}

impl ProgressArguments {
    pub fn run(self, home: &Home) -> Result<(), Failure> {
        let (journal, mut output) = (journal(home)?, io::stdout().lock());
        self.name.iter().try_for_each(|name| journal.set_name(name))?;
        match self.export.as_deref() {
            Some(path) if path == Path::new("-") => {
                return Ok(output.write_all(journal.export()?.as_bytes())?);
            }
            Some(path) => {
                let destination = Destination::new(path, Consent::by_flag(self.force), home)
                    .apart_from(&GameFile::new(&home.journal_file()?));
                return Ok(destination.write(
                    |_| Ok(Some("something already".to_owned())),
                    journal.export()?.as_bytes(),
                )?);
            }
            None => {}
        }
        let standings = self.game.map_or_else(
            || Standing::all(&journal),
            |kind| Ok(vec![Standing::of(&journal, kind)?]),
        )?;
        if self.interface.json {
            return super::print_json(standings);
        }
        let has_plots = SettingsFile::open(home.settings_file()).1.board;
        Ok(writeln!(output, "{}", progress(&standings, has_plots))?)
    }
}
