//! The commands that seat someone at a table.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::Failure;
use super::arguments::{Start, TableOptions};
use crate::host::{GameFile, Home, Session, occasion};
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

pub fn open(file: GameFile, game: usize, options: &TableOptions) -> Result<(), Failure> {
    run(Session::from_file(&file, game, &options.options())?, options)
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
        screen::run(Some(session))?;
    }
    Ok(())
}

/// Whether a person is at a terminal that can be drawn on.
fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}
