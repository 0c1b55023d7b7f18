//! The commands of the `train` feature: `selfplay`, `train`, `generation` and `spar`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use indicatif::ProgressBar;

use super::standings::standing;
use super::start::games_that;
use super::{Failure, progress_bar, stop_on_interrupt};
use crate::arena::selfplay::{Labelling, SelfPlay};
use crate::arena::training::{
    Epoch, Generation, Recipe, Stage, Targets, Training, learning_of, loss_in, use_weights,
};
use crate::games::GameKind;
use crate::rules::{Refusal, refuse};
use crate::search::{Depth, Level};
use crate::store::{Consent, Destination, GameFile, Home};
use crate::table::OutsideEngine;

const STOPPED: &str = "stopped; the same command goes on from here";

#[derive(Subcommand)]
pub enum TrainingCommand {
    /// Make training data from the engine's own games, or a teacher's
    Selfplay {
        #[command(flatten)]
        play: PlayOptions,
        /// The file to add to; it is made if it is not there
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Files that are to be trained on together need different seeds [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        weights: WeightsOption,
    },
    /// Find puzzles in the engine's own games, and print them as CSV
    Mine(super::mining::Mine),
    /// Learn an evaluation from self-play data
    Train {
        /// The game
        #[arg(value_parser = games_that(|kind| kind.learning.is_some()))]
        game: &'static GameKind,
        /// Files that selfplay wrote
        #[arg(value_name = "DATA", required = true)]
        files: Vec<PathBuf>,
        /// Where to write the weights
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Replace that file even if it holds no weights
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        weights: WeightsOption,
        #[command(flatten)]
        recipe: RecipeOptions,
    },
    /// Play, train, and match the new weights against the last
    Generation {
        #[command(flatten)]
        play: PlayOptions,
        /// Holds the games and weights of every generation
        #[arg(long, value_name = "DIR")]
        folder: PathBuf,
        /// Train on the games of this many generations
        #[arg(long, value_name = "N", default_value = "4")]
        window: NonZeroUsize,
        #[command(flatten)]
        recipe: RecipeOptions,
        /// The games of the match
        #[arg(long, value_name = "N", default_value = "400")]
        games: NonZeroUsize,
        /// The level of both sides in the match
        #[arg(long, value_name = "N", default_value = "3")]
        level: Level,
    },
    /// Look for weaknesses in the Kriegspiel player
    Spar(super::sparring::Spar),
}

#[derive(Args)]
pub struct PlayOptions {
    /// The game
    #[arg(value_parser = games_that(|kind| kind.learning.is_some()))]
    game: &'static GameKind,
    /// Play until the file holds this many positions
    #[arg(long, value_name = "N", default_value = "5000000")]
    positions: u64,
    #[command(flatten)]
    labelling: LabellingOptions,
    /// How many threads work at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
}

#[derive(Args)]
struct LabellingOptions {
    /// An outside engine that plays and scores the games, such as uci:stockfish
    #[arg(long, value_name = "PLAYER")]
    teacher: Option<OutsideEngine>,
    /// Search no deeper after this many nodes a move
    #[arg(long, value_name = "N", default_value = "1000")]
    nodes: u64,
    /// Search each move to this depth instead
    #[arg(long, value_name = "N", conflicts_with = "nodes", value_parser = value_parser!(i32).range(1..=60))]
    depth: Option<i32>,
    /// Multiply the teacher's scores by this, to bring them to our unit
    #[arg(long, value_name = "X", default_value = "1", requires = "teacher", value_parser = factor)]
    scale: f32,
}

impl From<LabellingOptions> for Labelling {
    fn from(LabellingOptions { teacher, nodes, depth, scale }: LabellingOptions) -> Labelling {
        Labelling { teacher, nodes, depth: depth.map(Depth::new), scale }
    }
}

fn factor(text: &str) -> Result<f32, &'static str> {
    let is_in_range = |it: &f32| (0.01..=100.0).contains(it);
    text.parse().ok().filter(is_in_range).ok_or("it is a number from 0.01 to 100")
}

#[derive(Args)]
pub struct WeightsOption {
    /// Use these weights in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl WeightsOption {
    pub fn apply(&self, kind: &GameKind) -> Result<(), Refusal> {
        self.weights.iter().try_for_each(|path| use_weights(kind, path))
    }
}

#[derive(Args)]
pub struct RecipeOptions {
    /// Start from nothing, not from the weights in use
    #[arg(long)]
    fresh: bool,
    /// A network's hidden units [default: as they are, or 64]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value = "8")]
    epochs: NonZeroUsize,
    /// The first learning rate
    #[arg(long, value_name = "X", default_value = "0.002", value_parser = fraction)]
    rate: f32,
    /// A network's weight decay
    #[arg(long, value_name = "X", default_value = "0.4", value_parser = fraction)]
    decay: f32,
    /// The share of a target that comes from the next position's
    #[arg(long, value_name = "X", default_value = "0.7", value_parser = fraction)]
    hindsight: f32,
    /// The share of a target that comes from the game's result
    #[arg(long, value_name = "X", default_value = "0.1", value_parser = fraction)]
    result: f32,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|it| (0.0..=1.0).contains(it)).ok_or("it is a number from 0 to 1")
}

impl From<RecipeOptions> for Recipe {
    fn from(options: RecipeOptions) -> Recipe {
        let RecipeOptions { fresh, width, epochs, rate, decay, hindsight, result } = options;
        let targets = Targets { hindsight, result };
        Recipe { is_fresh: fresh, width, epochs: epochs.get(), rate, decay, targets }
    }
}

impl TrainingCommand {
    pub fn run(self, home: &Home) -> Result<(), Failure> {
        match self {
            TrainingCommand::Spar(arguments) => arguments.run(),
            TrainingCommand::Mine(arguments) => arguments.run(),
            TrainingCommand::Selfplay { play, out, seed, weights } => {
                let PlayOptions { game: kind, positions, labelling, threads } = play;
                Destination::new(&out, Consent::Given, home).require_unprotected()?;
                weights.apply(kind)?;
                let (threads, seed) = (threads.into(), seed.unwrap_or_else(rand::random));
                let bar = progress_bar(positions);
                let plan =
                    SelfPlay { kind, out, labelling: labelling.into(), positions, threads, seed };
                let stock = plan.run(&stop_on_interrupt(), |it| bar.set_position(it.positions))?;
                bar.finish_and_clear();
                Ok(writeln!(
                    io::stdout(),
                    "{} positions in {} games",
                    stock.positions,
                    stock.games
                )?)
            }
            TrainingCommand::Train { game: kind, files, out, force, weights, recipe } => {
                let inputs = files.iter().chain(&weights.weights).map(|it| GameFile::new(it));
                let destination = Destination::new(&out, Consent::by_flag(force), home);
                let destination = inputs.fold(destination, |out, it| out.apart_from(&it));
                destination.require(|path| loss_in(learning_of(kind)?, path))?;
                weights.apply(kind)?;
                let training = Training { kind, files: &files, out: &out, recipe: &recipe.into() };
                if !training.run(&stop_on_interrupt(), tell_epoch)? {
                    refuse!("{STOPPED}");
                }
                Ok(())
            }
            TrainingCommand::Generation { play, folder, window, recipe, games, level } => {
                let PlayOptions { game: kind, positions, labelling, threads } = play;
                let (window, games, threads) = (window.get(), games.get(), threads.into());
                let recipe = recipe.into();
                run_generation(&Generation {
                    kind,
                    folder,
                    positions,
                    labelling: labelling.into(),
                    window,
                    recipe,
                    games,
                    level,
                    threads,
                })
            }
        }
    }
}

fn run_generation(plan: &Generation) -> Result<(), Failure> {
    let bar = progress_bar(plan.positions);
    let verdict = plan.run(&stop_on_interrupt(), |stage| show(stage, plan, &bar));
    bar.finish_and_clear();
    let Some(verdict) = verdict? else { refuse!("{STOPPED}") };
    let fate =
        verdict.kept.map_or("not kept".to_owned(), |path| format!("kept as {}", path.display()));
    let result = standing(&verdict.tally, None);
    Ok(writeln!(io::stdout(), "Generation {} against the last: {result}; {fate}", verdict.number)?)
}

fn show(stage: Stage, plan: &Generation, bar: &ProgressBar) {
    match stage {
        Stage::Playing(positions) => bar.set_position(positions),
        Stage::Training(epoch) => bar.suspend(|| tell_epoch(epoch)),
        Stage::Matching(tally) => {
            bar.set_length(plan.games as u64);
            bar.set_position(tally.games as u64);
            bar.set_message(standing(tally, None));
        }
    }
}

fn tell_epoch(&Epoch { number, positions, training_loss, validation_loss, seconds }: &Epoch) {
    let work = match number {
        0 => format!("{positions} positions"),
        _ => format!("{:.0} a second", positions as f64 / seconds),
    };
    let losses = format!("loss {training_loss:.5}, on unseen games {validation_loss:.5}");
    let _ = writeln!(io::stderr(), "Epoch {number}: {losses}; {work}");
}
