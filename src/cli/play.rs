//! The commands that seat someone at a table.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::Failure;
use super::arguments::TableOptions;
use super::start::Start;
use crate::rules::Side;
use crate::session::{Connection, Launcher, Refereeing};
use crate::store::{Catalogue, GameFile, Home};
use crate::table::Player;
use crate::ui::plain::{Console, Stdio};
use crate::ui::screen::{Opening, Tty};
use crate::ui::{json, plain, screen};

pub fn menu(is_plain: bool, home: Home) -> Result<(), Failure> {
    if !is_plain && has_screen() {
        return Ok(screen::run(Tty::take()?, Launcher::for_person(home), None)?);
    }
    let mut console = Stdio::open();
    let launcher =
        Launcher { trusts_players: !console.is_interactive(), ..Launcher::for_person(home) };
    if let Some(mut connection) = plain::menu::choose(&launcher, &mut console)? {
        plain::run(&mut *connection, &mut console)?;
    }
    Ok(())
}

pub fn new_game(
    start: &Start,
    post: Option<(&Path, Refereeing)>,
    table_options: &TableOptions,
    home: Home,
) -> Result<(), Failure> {
    let mut options = table_options.options();
    for side in Side::BOTH.into_iter().filter(|_| post.is_some()) {
        options.players[side].get_or_insert(Player::Human);
    }
    let (launcher, setup) = (launcher(table_options, home), start.setup()?);
    let connection = match post {
        Some((path, refereeing)) => {
            launcher.by_post(path, refereeing, start.game, setup, &options)?
        }
        None => launcher.new_game(start.game, setup, &options)?,
    };
    run(connection, launcher, table_options)
}

pub fn open(
    file: GameFile,
    game: Option<usize>,
    table: &TableOptions,
    home: Home,
) -> Result<(), Failure> {
    if file.is_standard_input() && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        writeln!(io::stderr(), "Paste the games, and then press {end} on a line of its own.")?;
    }
    let file = file.kept()?;
    if file.is_standard_input() && !table.json && io::stdout().is_terminal() {
        listen_to_keyboard();
    }
    let (catalogue, launcher) = (Catalogue::new(file, &table.options())?, launcher(table, home));
    if table.json || table.plain || !has_screen() {
        return run(launcher.open(&catalogue, game)?, launcher, table);
    }
    let opening = Opening::of(&launcher, catalogue, game)?;
    Ok(screen::run(Tty::take()?, launcher, Some(opening))?)
}

/// Once a pipe has given the games, the terminal takes its place. If it cannot, input has ended.
fn listen_to_keyboard() {
    #[cfg(unix)]
    if let Ok(terminal) = std::fs::File::options().read(true).write(true).open("/dev/tty") {
        let _ = rustix::stdio::dup2_stdin(terminal);
    }
}

pub fn continue_last(options: &TableOptions, home: Home) -> Result<(), Failure> {
    let launcher = launcher(options, home);
    run(launcher.continue_last(&options.options())?, launcher, options)
}

fn launcher(options: &TableOptions, home: Home) -> Launcher {
    let trusts_players = options.json || !io::stdin().is_terminal();
    Launcher { trusts_players, holds_computers: options.json, ..Launcher::for_person(home) }
}

fn run(
    mut connection: Box<dyn Connection>,
    launcher: Launcher,
    options: &TableOptions,
) -> Result<(), Failure> {
    if options.json {
        json::run(&mut *connection, io::stdin().lock(), io::stdout().lock(), io::stderr())?;
    } else if options.plain || !has_screen() {
        plain::run(&mut *connection, &mut Stdio::open())?;
    } else {
        screen::run(Tty::take()?, launcher, Some(Opening::Table(connection)))?;
    }
    Ok(())
}

/// Whether a person is at a terminal that can be drawn on.
fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}
