//! Measures the figures of `docs/performance.md`, beside peers that are given by path.

mod club;
mod kriegspiel;
mod learning;
mod peers;
mod perft;
mod post;
mod program;
mod ratings;
mod records;
mod responsiveness;
mod review;
mod solver;
mod strength;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

const GAMES: [&str; 5] = ["chess", "antichess", "losers", "ataxx", "reversi"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Perft,
    Responsiveness,
    Threads,
    Tactics,
    Peers,
    Solver,
    Levels,
    Endurance,
    Kriegspiel,
    Post,
    Club,
    Review,
    Records,
    Explorer,
    Puzzles,
    Survey,
    Calibration,
    Ladders,
    Likeness,
}

/// A figure whose peer or file is not given is left out.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: all]
    parts: Vec<Part>,
    #[arg(long, value_name = "PATH")]
    stockfish: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    fairy_stockfish: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    edax: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    pgn_extract: Option<PathBuf>,
    /// Fairy-Stockfish's network for antichess
    #[arg(long, value_name = "FILE.nnue", requires = "fairy_stockfish")]
    antichess_network: Option<PathBuf>,
    #[arg(long, value_name = "PATH", requires = "autaxx_weights")]
    autaxx: Option<PathBuf>,
    #[arg(long, value_name = "FILE.nnue")]
    autaxx_weights: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    zataxx: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    rhino: Option<PathBuf>,
    /// A program that has Zebra speak GTP
    #[arg(long, value_name = "PATH")]
    zebra_gtp: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    scrzebra: Option<PathBuf>,
    /// Reversi positions with every move's margin, such as FFO 40 to 59
    #[arg(long, value_name = "FILE.obf")]
    endings: Option<PathBuf>,
    /// Positions with `bm` operations, such as Win at Chess
    #[arg(long, value_name = "FILE.epd")]
    tactics: Option<PathBuf>,
    /// Games of chess between people, from the usual start, such as a Lichess database
    #[arg(long, value_name = "FILE.pgn")]
    games: Option<PathBuf>,
    /// Rows of Lichess's puzzle export
    #[arg(long, value_name = "FILE.csv")]
    puzzles: Option<PathBuf>,
    /// How many of the games are reviewed beside Stockfish
    #[arg(long, value_name = "N", default_value = "50")]
    reviews: usize,
    /// Passed by `cargo bench`. Without it, as under `cargo test`, nothing is measured.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let arguments = Arguments::parse();
    let parts = if arguments.parts.is_empty() { Part::value_variants() } else { &arguments.parts };
    for part in parts.iter().filter(|_| arguments.bench) {
        match part {
            Part::Perft => perft::measure(&arguments),
            Part::Responsiveness => responsiveness::measure(),
            Part::Threads => strength::threads(),
            Part::Tactics => arguments.tactics.iter().for_each(|file| strength::tactics(file)),
            Part::Peers => peers::measure(&arguments),
            Part::Solver => (arguments.endings.iter())
                .for_each(|file| solver::measure(file, arguments.scrzebra.as_deref())),
            Part::Levels => strength::levels(arguments.stockfish.as_deref()),
            Part::Kriegspiel => kriegspiel::measure(),
            Part::Post => post::measure(),
            Part::Club => club::measure(),
            Part::Review => review::measure(&arguments),
            Part::Records => arguments
                .games
                .iter()
                .for_each(|file| records::measure(file, arguments.pgn_extract.as_deref())),
            Part::Explorer => arguments.games.iter().for_each(|file| learning::explorer(file)),
            Part::Puzzles => arguments.puzzles.iter().for_each(|file| learning::puzzles(file)),
            Part::Survey => arguments.games.iter().for_each(|file| learning::survey(file)),
            Part::Calibration => arguments.stockfish.iter().for_each(|it| ratings::calibration(it)),
            Part::Ladders => ratings::ladders(),
            Part::Likeness => arguments
                .games
                .iter()
                .for_each(|file| ratings::likeness(file, arguments.stockfish.as_deref())),
            Part::Endurance => strength::endurance(),
        }
    }
}
