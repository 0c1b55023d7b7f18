//! Arguments to calls.

mod arguments;
mod play;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Subcommand};
use crate::rules::Refusal;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("cannot read or write: {0}")]
    Io(#[from] io::Error),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            let _ = writeln!(io::stderr(), "boardroom: {failure}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Subcommand>) -> Result<(), Failure> {
    match command {
        None => play::menu(),
        Some(Subcommand::Play { start, table }) => play::new_game(&start, &table),
        Some(Subcommand::Open { file, game, table }) => play::open(&file, game.get(), &table),
        Some(Subcommand::Continue { table }) => play::continue_last(&table),
        Some(Subcommand::Perft { start, depth }) => {
            let setup = start.setup()?;
            Ok(writeln!(io::stdout(), "{}", (start.game.perft)(&setup, depth)?)?)
        }
    }
}
