//! The commands that seat someone at a table.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::arguments::{Interface, TableOptions};
use super::equipment::from_settings;
use super::start::Start;
use crate::engine::Equipment;
use crate::lines::read_line;
use crate::rules::{Side, refuse};
use crate::session::{Connection, Launcher, Refereeing};
use crate::store::{Catalogue, GameFile, Home};
use crate::table::Player;
use crate::ui::plain::{Console, Stdio};
use crate::ui::screen::{Opening, Tty};
use crate::ui::{json, plain, screen};

pub fn menu(is_plain: bool, home: Home) -> Result<(), Failure> {
    if !is_plain && has_screen() {
        return Ok(screen::run(Tty::take()?, for_person(home, false), None)?);
    }
    let mut console = Stdio::at_home(&home);
    let launcher = Launcher { trusts_players: !console.is_interactive(), ..for_person(home, true) };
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
    let (launcher, setup) = (launcher(table_options.interface, home), start.setup()?);
    let connection = match post {
        Some((path, refereeing)) => {
            launcher.by_post(path, refereeing, start.game, setup, &options)?
        }
        None => launcher.new_game(start.game, setup, &options)?,
    };
    run(connection, launcher, table_options.interface)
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
    if file.is_standard_input() && !table.interface.json && io::stdout().is_terminal() {
        listen_to_keyboard();
    }
    let (catalogue, launcher) =
        (Catalogue::new(file, &table.options())?, launcher(table.interface, home));
    if table.interface.json || table.interface.plain || !has_screen() {
        return run(launcher.open(&catalogue, game)?, launcher, table.interface);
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

pub fn go_on(save: Option<&Path>, table: &TableOptions, home: Home) -> Result<(), Failure> {
    let (launcher, options) = (launcher(table.interface, home), table.options());
    let is_named = |it: &PathBuf| save.is_some_and(|save| it.file_name() == save.file_name());
    let connection = match (save, launcher.home.saved_games().into_iter().find(is_named)) {
        (None, _) => launcher.continue_last(&options)?,
        (_, Some(path)) => launcher.resume(&path, &options)?,
        (Some(path), None) => {
            refuse!("{} is not an automatic save; use boardroom open", path.display())
        }
    };
    run(connection, launcher, table.interface)
}

fn for_person(home: Home, is_in_lines: bool) -> Launcher {
    let equipment = Equipment { has_manners: !is_in_lines, ..from_settings(&home, is_in_lines) };
    let equipment = Some(equipment.into());
    Launcher {
        equipment,
        server: Some(super::network::host_from_menu),
        ..Launcher::for_person(home)
    }
}

pub fn launcher(options: Interface, home: Home) -> Launcher {
    let trusts_players = options.json || !io::stdin().is_terminal();
    let is_in_lines = options.json || options.plain || !has_screen();
    Launcher { trusts_players, holds_computers: options.json, ..for_person(home, is_in_lines) }
}

pub fn run(
    mut connection: Box<dyn Connection>,
    launcher: Launcher,
    options: Interface,
) -> Result<(), Failure> {
    if options.json {
        let lines = std::iter::from_fn(|| read_line(&mut io::stdin().lock()).transpose());
        json::run(&mut *connection, lines, io::stdout().lock(), io::stderr())?;
    } else if options.plain || !has_screen() {
        plain::run(&mut *connection, &mut Stdio::at_home(&launcher.home))?;
    } else {
        let opening =
            if connection.state().is_training { Opening::Exercise } else { Opening::Table };
        screen::run(Tty::take()?, launcher, Some(opening(connection)))?;
    }
    Ok(())
}

/// Whether a person is at a terminal that can be drawn on.
pub fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}
