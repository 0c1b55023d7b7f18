//! The commands that seat someone at a table.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::Failure;
use super::arguments::TableOptions;
use super::start::Start;
use crate::host::{Catalogue, GameFile, Home, Session, occasion};
use crate::rules::Side;
use crate::table::{Player, Table};
use crate::ui::plain::Console;
use crate::ui::{json, plain, screen};

pub fn menu(is_plain: bool) -> Result<(), Failure> {
    if !is_plain && has_screen() {
        return Ok(screen::run(None)?);
    }
    let mut console = Console::open();
    if let Some(session) = plain::menu::choose(&mut console)? {
        plain::run(session, console)?;
    }
    Ok(())
}

pub fn new_game(
    start: &Start,
    post: Option<&Path>,
    table_options: &TableOptions,
) -> Result<(), Failure> {
    let mut options = table_options.options();
    for side in Side::BOTH.into_iter().filter(|_| post.is_some()) {
        options.players[side].get_or_insert(Player::Human);
    }
    let table = Table::new(start.game.rulebook, start.setup()?, &options, &occasion())?;
    let session = match post {
        Some(path) => Session::by_post(path, table)?,
        None => Session::new(table)?,
    };
    run(session, table_options)
}

pub fn open(file: GameFile, game: Option<usize>, table: &TableOptions) -> Result<(), Failure> {
    if file.is_standard_input() && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        writeln!(io::stderr(), "Paste the games, and then press {end} on a line of its own.")?;
    }
    let file = file.kept()?;
    if file.is_standard_input() && !table.json && io::stdout().is_terminal() {
        listen_to_keyboard();
    }
    if table.json || table.plain || !has_screen() {
        return run(Session::introducing(file, game, &table.options())?, table);
    }
    let opening = screen::Opening::of(Catalogue::new(file, &table.options())?, game)?;
    Ok(screen::run(Some(opening))?)
}

/// Once a pipe has given the games, the terminal takes its place. If it cannot, input has ended.
fn listen_to_keyboard() {
    #[cfg(unix)]
    if let Ok(terminal) = std::fs::File::options().read(true).write(true).open("/dev/tty") {
        let _ = rustix::stdio::dup2_stdin(terminal);
    }
}

pub fn continue_last(options: &TableOptions) -> Result<(), Failure> {
    run(Session::continue_last(&options.options())?, options)
}

fn run(session: Session, options: &TableOptions) -> Result<(), Failure> {
    let session = session.saving_to(Home::locate());
    if options.json {
        json::run(session, io::stdin().lock(), io::stdout().lock())?;
    } else if options.plain || !has_screen() {
        plain::run(session, Console::open())?;
    } else {
        screen::run(Some(session.into()))?;
    }
    Ok(())
}

/// Whether a person is at a terminal that can be drawn on.
fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}
