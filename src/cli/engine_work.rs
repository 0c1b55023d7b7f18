//! The commands that run the engine on its own: `analyse` and `bench`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::equipment::EquipmentOptions;
use super::start::{Start, games_that};
use super::{Failure, stop_on_interrupt};
use crate::arena::bench;
use crate::engine::with_search_stack;
use crate::games::{GameKind, REGISTRY, pasted};
use crate::record::read_duration;
use crate::rules::refuse;
use crate::search::{Depth, Limits, Report, Request, Resources};
use crate::store::Home;
use crate::study::analysis;

#[derive(Args)]
#[command(mut_arg("game", |game| game.value_parser(games_that(|it| !it.rulebook.is_blind))))]
pub struct Analyse {
    #[command(flatten)]
    start: Start,
    /// How long to think
    #[arg(long, value_name = "T", value_parser = read_duration, default_value = "1s")]
    move_time: Duration,
    /// How many plies to search, however long that takes; Ctrl-C gives the best so far
    #[arg(long, value_name = "N", conflicts_with = "move_time", value_parser = value_parser!(u8).range(1..=120))]
    depth: Option<u8>,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value = "1")]
    lines: NonZeroUsize,
    /// How many threads work at once [default: one for each core, but 1 with --depth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    equipment: EquipmentOptions,
    /// One JSON object for each line of play
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub fn run(&self, home: &Home) -> Result<(), Failure> {
        let depth = self.depth.map(|plies| Depth::new(plies.into()));
        let limits = Limits {
            depth,
            move_time: depth.is_none().then_some(self.move_time),
            ..Limits::default()
        };
        let request = Request { lines: self.lines.get(), ..Request::within(limits) };
        let (kind, signals) = (self.start.game, stop_on_interrupt());
        if kind.rulebook.is_blind {
            refuse!(
                "only games with nothing hidden are analysed, which {} is not",
                kind.rulebook.title
            );
        }
        let game = pasted::position(kind, &self.start.unchecked_setup())
            .map_err(|fault| fault.within("cannot set up the game"))?;
        self.start.warn_of_mending();
        let equipment = self.equipment.equipment(kind, home)?;
        // A search to a depth gives the same lines on every machine.
        let usual = limits.move_time.map_or(Resources::default(), |it| equipment.resources_for(it));
        let resources =
            Resources { threads: self.threads.map_or(usual.threads, usize::from), ..usual };
        let spinner = ProgressBar::new_spinner();
        // Short of the margin, so that the echo of Ctrl-C does not push it onto a second line.
        spinner.set_style(ProgressStyle::with_template("{msg:72!}").unwrap_or(spinner.style()));
        let mut show = |report: &Report| {
            let best = analysis::scored_lines(&game, report).into_iter().next();
            best.into_iter().for_each(|it| spinner.set_message(it.to_string()));
        };
        let report = with_search_stack(|| {
            analysis::search(
                &mut *equipment.analyst(kind, resources)?,
                &game,
                &request,
                &signals,
                &mut show,
            )
        });
        spinner.finish_and_clear();
        let report = report??;
        for scored in analysis::scored_lines(&game, &report) {
            let line = if self.json {
                serde_json::to_string(&scored).map_err(io::Error::from)?
            } else {
                scored.to_string()
            };
            writeln!(io::stdout(), "{line}")?;
        }
        if let Some(results) =
            analysis::results_by_move(&*game.mover_view(), &report).filter(|_| !self.json)
        {
            writeln!(io::stdout(), "{results}")?;
        }
        Ok(())
    }
}

/// The counts go to standard output and the speeds to standard error, so that two runs compare equal.
pub fn run_bench(game: Option<&'static GameKind>) -> Result<(), Failure> {
    for kind in game.as_ref().map_or(REGISTRY, std::slice::from_ref) {
        let effort = with_search_stack(|| bench::bench(kind))??;
        writeln!(io::stdout(), "{} {} nodes", kind.rulebook.name, effort.nodes)?;
        writeln!(
            io::stderr(),
            "  {:.0} nodes a second",
            effort.nodes as f64 / effort.time.as_secs_f64()
        )?;
    }
    Ok(())
}
