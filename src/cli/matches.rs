use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::json;

use super::start::Start;
use super::{Failure, progress_bar, stop_on_interrupt, warn};
use crate::arena::matches::{Match, Played, Sprt, Tally};
use crate::arena::openings::read_openings;
use crate::record::{TimeControl, read_duration};
use crate::store::{Archive, Consent, Destination, GameFile, Home};
use crate::table::{Options, Player};
use crate::text::counted;

/// With a test and no number of games, the test is what ends the match.
const GAMES: (usize, usize) = (100, 100_000);

#[derive(Args)]
pub struct MatchArguments {
    #[command(flatten)]
    start: Start,
    /// A level from 1 to 5, random, or an engine such as "uci:Hash=64 stockfish"
    #[arg(value_name = "PLAYER")]
    first: Player,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    second: Player,
    /// How many games [default: 100, or until the test is decided]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// A clock for each game, like 10s+100ms
    #[arg(long, value_name = "C", conflicts_with = "move_time")]
    clock: Option<TimeControl>,
    /// The time for each move [default: 1s]
    #[arg(long, value_name = "T", value_parser = read_duration)]
    move_time: Option<Duration>,
    /// Positions, games in PGN, or a list of moves on each line [default: random openings]
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    openings: Option<PathBuf>,
    /// How many games at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Stop once it is clear whether the first player is LOW or HIGH Elo stronger
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Decides the openings, and play at levels below 5
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add each game to this PGN file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it holds something that games cannot be added to
    #[arg(long, requires = "out")]
    force: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl MatchArguments {
    pub fn run(self, home: &Home) -> Result<(), Failure> {
        let default_games = if self.sprt.is_some() { GAMES.1 } else { GAMES.0 };
        let (kind, setup) = (self.start.game, self.start.setup()?);
        self.start.warn_of_mending();
        let book = self.openings.as_deref().map(GameFile::new);
        let openings = book.as_ref().map(|file| read_openings(kind, &setup, file, warn));
        let plan = Match {
            kind,
            setup,
            players: [self.first, self.second],
            games: self.games.map_or(default_games, NonZeroUsize::get),
            timing: Options { clock: self.clock, move_time: self.move_time, ..Options::default() },
            openings: openings.transpose()?.unwrap_or_default(),
            concurrency: self.concurrency.into(),
            sprt: self.sprt,
            seed: self.seed.unwrap_or_else(rand::random),
        };
        let out = self.out.map(|path| Destination::new(&path, Consent::by_flag(self.force), home));
        let mut archive = out.map(|out| Archive::open(out, book.as_ref())).transpose()?;
        let (bar, names) = (progress_bar(plan.games as u64), plan.names());
        let tally = plan.play(&stop_on_interrupt(), |game: &Played, tally| {
            archive.iter_mut().try_for_each(|archive| archive.add(&game.pgn))?;
            if let Some(side) = game.forfeited {
                let name = &names[usize::from(side != game.first_side)];
                // A match outlives the terminal that it was started in.
                let _ = bar.suspend(|| {
                    writeln!(
                        io::stderr(),
                        "Game {}, {name} forfeits. {}",
                        game.index + 1,
                        game.outcome
                    )
                });
            }
            bar.set_message(standing(tally, plan.sprt));
            bar.inc(1);
            Ok::<(), Failure>(())
        });
        bar.finish_and_clear();
        let summary =
            if self.json { json_summary(&tally?, plan.sprt) } else { summary(&plan, &tally?) };
        Ok(writeln!(io::stdout(), "{summary}")?)
    }
}

pub fn standing(tally: &Tally, sprt: Option<Sprt>) -> String {
    let Tally { wins, draws, losses, .. } = tally;
    let ratio = sprt.map(|test| {
        format!(", LLR {:.2} of ±{:.2}", test.log_likelihood_ratio(tally), Sprt::bound())
    });
    let (percent, elo, margin) = (100.0 * tally.score(), tally.elo(), tally.margin());
    format!(
        "+{wins} ={draws} -{losses}, {percent:.1}%, Elo {elo:+.0} ± {margin:.0}{}",
        ratio.unwrap_or_default()
    )
}

fn summary(plan: &Match, tally: &Tally) -> String {
    let [first, second] = plan.names();
    let mut text = format!(
        "{first} against {second}, {}: {}",
        counted(tally.games, "game"),
        standing(tally, plan.sprt)
    );
    if tally.forfeits + tally.opponent_forfeits > 0 {
        text += &format!(
            "\nForfeits: {first} {}, {second} {}",
            tally.forfeits, tally.opponent_forfeits
        );
    }
    if let Some(test) = plan.sprt {
        text += &format!("\nSPRT from {} to {}: {}", test.low, test.high, verdict(test, tally));
    }
    text
}

fn json_summary(tally: &Tally, sprt: Option<Sprt>) -> String {
    let tenths = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
    let mut summary = json!(tally);
    summary["elo"] = json!(tenths(tally.elo()));
    summary["margin"] = json!(tenths(tally.margin()));
    summary["llr"] = json!(sprt.map(|test| test.log_likelihood_ratio(tally)));
    summary["sprt"] = json!(sprt.map(|test| verdict(test, tally)));
    summary.to_string()
}

fn verdict(test: Sprt, tally: &Tally) -> &'static str {
    test.verdict(tally).map_or("undecided", |passed| if passed { "passed" } else { "failed" })
}
