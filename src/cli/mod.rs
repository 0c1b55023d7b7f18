//! Arguments to calls.

mod arguments;
mod completions;
mod convert;
mod download;
mod engine_work;
mod equipment;
mod examples;
mod explore;
mod learning;
mod lichess;
mod manual;
mod matches;
#[cfg(feature = "train")]
mod mining;
mod network;
mod overview;
mod play;
mod review;
mod solve;
#[cfg(feature = "train")]
mod sparring;
mod standings;
mod start;
mod tips;
#[cfg(feature = "train")]
mod training;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use clap::{CommandFactory, FromArgMatches};
use indicatif::ProgressBar;

use self::arguments::{Arguments, Subcommand};
use crate::engine;
use crate::interrupt::on_request_to_end;
use crate::progress::progress_bar;
use crate::rules::{Refusal, refuse};
use crate::search::Signals;
use crate::session::{self, Refereeing};
use crate::store::GameFile;
use crate::store::Home;

/// The number of the signal that cut the work short, or 0.
static INTERRUPTION: AtomicI32 = AtomicI32::new(0);

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("cannot read or write: {0}")]
    Io(#[from] io::Error),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let matches = program().try_get_matches().unwrap_or_else(|error| tips::added_to(error).exit());
    let ran = run(Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()));
    let status = match ran {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            let _ = writeln!(io::stderr(), "boardroom: {failure}");
            ExitCode::FAILURE
        }
    };
    match INTERRUPTION.load(SeqCst) {
        0 => status,
        // As a shell reports a program that the signal ended.
        signal => ExitCode::from(128 + signal as u8),
    }
}

fn warn(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "boardroom: warning: {text}");
}

/// One object to a line.
fn print_json(rows: impl IntoIterator<Item = impl serde::Serialize>) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    Ok(rows.into_iter().try_for_each(|row| writeln!(output, "{}", serde_json::to_string(&row)?))?)
}

fn program() -> clap::Command {
    overview::added_to(examples::added_to(Arguments::command()))
}

fn run(Arguments { plain, command }: Arguments) -> Result<(), Failure> {
    let home = Home::locate();
    match command {
        None => play::menu(plain, home),
        Some(Subcommand::Play { start, post, trust, table }) => {
            let refereeing = if trust { Refereeing::Trusted } else { Refereeing::Shared };
            play::new_game(
                &start,
                post.as_deref().map(|path| (path, refereeing)),
                &table.or_plain(plain),
                home,
            )
        }
        Some(Subcommand::Open { file, game, table }) => {
            play::open(file.file(), game, &table.or_plain(plain), home)
        }
        Some(Subcommand::Host(arguments)) => arguments.run(plain, home),
        Some(Subcommand::Join(arguments)) => arguments.run(plain, home),
        Some(Subcommand::Serve(arguments)) => arguments.run(&home),
        Some(Subcommand::Convert(arguments)) => arguments.run(&home),
        Some(Subcommand::Continue { save, table }) => {
            play::go_on(save.as_deref(), &table.or_plain(plain), home)
        }
        Some(Subcommand::Review(arguments)) => arguments.run(&home),
        Some(Subcommand::Explore(arguments)) => arguments.run(plain, home),
        Some(Subcommand::Puzzles(arguments)) => arguments.run(plain, home),
        Some(Subcommand::Practise(arguments)) => arguments.run(plain, home),
        Some(Subcommand::Drill(arguments)) => arguments.run(plain, home),
        Some(Subcommand::Progress(arguments)) => arguments.run(&home),
        Some(Subcommand::Download(arguments)) => arguments.run(&home),
        Some(Subcommand::Lichess(arguments)) => arguments.run(plain, home),
        Some(Subcommand::Analyse(arguments)) => arguments.run(&home),
        Some(Subcommand::Engine { game, .. }) if game.protocols.is_empty() => {
            refuse!("no engine protocol can play {}", game.rulebook.title)
        }
        Some(Subcommand::Engine {
            game,
            level,
            #[cfg(feature = "train")]
            weights,
        }) => {
            #[cfg(feature = "train")]
            weights.apply(game)?;
            Ok(engine::serve(game, level, io::stdin().lock(), io::stdout())?)
        }
        Some(Subcommand::Solve(arguments)) => arguments.run(),
        Some(Subcommand::Match(arguments)) => arguments.run(&home),
        Some(Subcommand::Tournament(arguments)) => arguments.run(&home),
        Some(Subcommand::Bench { game }) => engine_work::run_bench(game),
        #[cfg(feature = "train")]
        Some(Subcommand::Training(command)) => command.run(&home),
        Some(Subcommand::Perft { start, depth }) => {
            let setup = start.setup()?;
            start.warn_of_mending();
            Ok(writeln!(io::stdout(), "{}", (start.game.perft)(&setup, depth)?)?)
        }
        Some(Subcommand::Completions { shell }) => {
            Ok(io::stdout().write_all(&completions::script(shell, program()))?)
        }
        Some(Subcommand::Man) => Ok(write!(io::stdout(), "{}", manual::page(program())?)?),
    }
}

/// The file itself or, if it is a sealed game that is over, that game in the clear.
fn unsealed(file: GameFile, home: &Home) -> Result<GameFile, Refusal> {
    let mut bar = None;
    let file = session::unsealed(file, home, |done, letters| {
        bar.get_or_insert_with(|| progress_bar(letters as u64).with_message("auditing"))
            .set_position(done as u64);
    });
    bar.iter().for_each(ProgressBar::finish_and_clear);
    file
}

/// Signals that Ctrl-C and a request to terminate stop, so that long work ends with its result.
fn stop_on_interrupt() -> Arc<Signals> {
    let signals = Arc::new(Signals::default());
    let handle = Arc::clone(&signals);
    // Without the handler a signal still ends the program, only without the result.
    let _ = on_request_to_end(move |signal| {
        INTERRUPTION.store(signal, SeqCst);
        handle.stop();
    });
    signals
}
