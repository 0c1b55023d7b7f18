//! The command `mine`.

use std::io;

use clap::Args;

use super::Failure;
use super::start::games_that;
use crate::arena::mining::Miner;
use crate::engine::with_search_stack;
use crate::games::GameKind;
use crate::rules::hash_words;

#[derive(Args)]
pub struct Mine {
    /// The game
    #[arg(value_parser = games_that(|kind| kind.ladder.is_some()))]
    game: &'static GameKind,
    /// How many puzzles to print
    #[arg(long, value_name = "N", default_value = "500")]
    count: usize,
    /// Decides the games
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
}

impl Mine {
    pub fn run(&self) -> Result<(), Failure> {
        crate::engine::Computer::check(
            self.game,
            &crate::table::Player::Rated(crate::search::Elo::LEAST),
        )?;
        with_search_stack(|| {
            let (mut miner, mut output) =
                (Miner::new(self.game)?, csv::Writer::from_writer(io::stdout()));
            let (mut found, mut games) = (0, 0);
            while found < self.count {
                for row in miner.mine(hash_words([self.seed, games]))? {
                    output.serialize(row).map_err(io::Error::from)?;
                    found += 1;
                }
                output.flush()?;
                games += 1;
            }
            Ok(())
        })?
    }
}
