use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{Failure, progress_bar, stop_on_interrupt};
use crate::games::{Entry, by_name};
use crate::tools::selfplay::SelfPlay;

#[derive(Args)]
pub struct SelfPlayArguments {
    #[arg(value_parser = by_name)]
    game: &'static Entry,
    /// The file to add to; it is made if it is not there
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop once the file holds this many positions
    #[arg(long, value_name = "N", default_value = "100000000")]
    positions: u64,
    /// Nodes a move
    #[arg(long, value_name = "N", default_value = "5000")]
    nodes: u64,
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Files that are to be trained on together need different seeds [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SelfPlayArguments {
    pub fn run(self) -> Result<(), Failure> {
        let SelfPlayArguments { game: entry, out, positions, nodes, threads, seed } = self;
        let (threads, seed) = (threads.into(), seed.unwrap_or_else(rand::random));
        let bar = progress_bar(positions);
        let plan = SelfPlay { entry, out, nodes, positions, threads, seed };
        let stock = plan.run(&stop_on_interrupt(), |stock| bar.set_position(stock.positions))?;
        bar.finish_and_clear();
        Ok(writeln!(io::stdout(), "{} positions in {} games", stock.positions, stock.games)?)
    }
}
