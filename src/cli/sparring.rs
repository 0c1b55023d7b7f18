//! The command `spar`.

use std::io::{self, Write};
use std::time::Duration;

use clap::{Args, ValueEnum};
use cozy_chess::{Color, Piece};

use super::Failure;
use crate::arena::sparring::{Hider, Sparring, Tally};
use crate::games::by_name;
use crate::record::read_duration;
use crate::search::{Level, Limits};

#[derive(Clone, Copy, ValueEnum)]
enum Trial {
    /// Search for a line that beats it, and score that on other seeds
    Lines,
    /// Count its first four moves against a quiet opponent
    Openings,
    /// Have it mate a king that hides, with a rook
    Rook,
    /// The same with a queen
    Queen,
}

#[derive(Args)]
pub struct Spar {
    /// What to try
    trial: Trial,
    /// From 1 to 5
    #[arg(long, value_name = "N", default_value = "5")]
    level: Level,
    /// The most that the computer thinks for a try
    #[arg(long, value_name = "T", default_value = "100ms", value_parser = read_duration)]
    move_time: Duration,
    /// The games that are scored, with each colour where it matters
    #[arg(long, value_name = "N", default_value = "200")]
    games: u32,
    /// The seed of the first of them
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u32,
}

impl Spar {
    pub fn run(self) -> Result<(), Failure> {
        let Spar { trial, level, move_time, games, seed } = self;
        let limits = Limits { move_time: Some(move_time), ..Limits::default() };
        let sparring = Sparring { kind: by_name("kriegspiel")?, level, limits };
        let seeds = u64::from(seed)..u64::from(seed) + u64::from(games);
        let colors = [("White", Color::White), ("Black", Color::Black)];
        let mut out = io::stdout();
        match trial {
            Trial::Lines => {
                for (name, color) in colors {
                    let plan = sparring.exploit(color, &mut (seeds.end..))?;
                    writeln!(out, "{name} plays {plan}")?;
                    let Tally { wins, draws, losses } =
                        sparring.score(&plan, color, seeds.clone())?;
                    writeln!(out, "and wins {wins}, draws {draws} and loses {losses}")?;
                }
            }
            Trial::Openings => {
                for (name, color) in colors {
                    let count = sparring.openings(color, seeds.clone())?;
                    writeln!(out, "As {name}, {count} different openings in {games} games")?;
                }
            }
            Trial::Rook | Trial::Queen => {
                let piece = if matches!(trial, Trial::Rook) { Piece::Rook } else { Piece::Queen };
                let mut lengths = Vec::new();
                for (seed, hider) in seeds.zip(Hider::ALL.into_iter().cycle()) {
                    lengths.extend(sparring.mate(piece, hider, seed)?);
                }
                let (mates, moves) = (lengths.len(), lengths.iter().sum::<usize>());
                let mean = moves as f64 / mates.max(1) as f64;
                writeln!(out, "{mates} mates in {games} games, in {mean:.1} moves on average")?;
            }
        }
        Ok(())
    }
}
