//! The command `solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::Failure;
use crate::engine::with_search_stack;
use crate::games::{Purpose, check};
use crate::record::Fault;
use crate::rules::refuse;
use crate::search::Resources;
use crate::store::GameFile;
use crate::study::solving::{Solution, Solver};
use crate::text::counted;

#[derive(Args)]
pub struct Solve {
    /// Reversi positions, or games to be solved where they stop; - is standard input
    #[arg(value_name = "FILE.obf")]
    file: PathBuf,
    /// How many threads work at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The size of the hash table; beyond 26 empty squares, more helps
    #[arg(long, value_name = "MIB", default_value = "128", value_parser = value_parser!(u32).range(1..))]
    hash: u32,
    /// One JSON object for each position
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(&self) -> Result<(), Failure> {
        with_search_stack(|| self.solve_each())?
    }

    /// A bad position is reported, and hides none of the others.
    fn solve_each(&self) -> Result<(), Failure> {
        let file = GameFile::new(&self.file);
        let tell = |kind: &str, text: &dyn std::fmt::Display| {
            let _ = writeln!(io::stderr(), "boardroom: {kind}{file}: {text}");
        };
        let (hash_mebibytes, threads) = (self.hash as usize, self.threads.into());
        let mut solver = Solver::new(Resources { hash_mebibytes, threads });
        let (mut games, mut count, mut solved) = (file.games()?, 0, 0);
        while let Some(found) = games.next() {
            count += 1;
            games.take_warnings().iter().for_each(|it| tell("warning: ", it));
            let place = found.place;
            let solution = check(found, Purpose::Check).and_then(|record| {
                solver.solve(&record).map_err(|cause| place.of(Fault::new(0, cause)))
            });
            match solution {
                Ok(solution) => {
                    solved += 1;
                    self.print(place.number, &solution)?;
                }
                Err(fault) => tell("", &fault),
            }
        }
        if count == 0 {
            return Err(file.holds_no_game(&games.take_warnings()).into());
        }
        games.take_warnings().iter().for_each(|it| tell("warning: ", it));
        if solved < count {
            refuse!("solved {solved} of {}", counted(count, "position"));
        }
        Ok(())
    }

    fn print(&self, number: usize, solution: &Solution) -> io::Result<()> {
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::to_string(solution)?)
        } else {
            writeln!(io::stdout(), "{number:>3}  {solution}")
        }
    }
}
