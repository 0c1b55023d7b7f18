//! The commands `match` and `tournament`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint, value_parser};

use super::standings::{cross_table, json_rows, json_summary, standing, summary};
use super::start::Start;
use super::{Failure, stop_on_interrupt, warn};
use crate::arena::matches::{
    Adjudication, Allowance, Entrant, Match, MatchClock, News, Sprt, Standings, Threshold,
};
use crate::arena::openings::read_openings;
use crate::progress::progress_bar_over;
use crate::protocol::Log;
use crate::record::read_duration;
use crate::rules::{Refusal, Side, refuse};
use crate::store::{Archive, Consent, Destination, GameFile, Home};
use crate::ui::plain::diagram;

/// With a test and no number of games, the test is what ends the match.
const GAMES: (usize, usize) = (100, 100_000);

#[derive(Args)]
pub struct MatchArguments {
    #[command(flatten)]
    start: Start,
    /// A level from 1 to 5, elo:1500, random, or an engine such as "uci:Hash=64 stockfish".
    /// Before it may come name=, clock=, move-time=, nodes= and depth=
    #[arg(value_name = "PLAYER")]
    first: Entrant,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    second: Entrant,
    #[command(flatten)]
    options: MatchOptions,
}

#[derive(Args)]
pub struct TournamentArguments {
    #[command(flatten)]
    start: Start,
    /// Each is a level from 1 to 5, elo:1500, random, or an engine such as "uci:Hash=64 stockfish".
    /// Before it may come name=, clock=, move-time=, nodes= and depth=
    #[arg(value_name = "PLAYER", required = true, num_args = 2..=64)]
    players: Vec<Entrant>,
    /// The first player meets the others, who do not meet each other
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    options: MatchOptions,
}

#[derive(Args)]
struct MatchOptions {
    /// How many games each two play [default: 100, or until the test is decided]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// A clock for each game, like 10s+100ms, or 40/60 for 40 moves in 60 seconds
    #[arg(long, value_name = "C", conflicts_with = "move_time")]
    clock: Option<MatchClock>,
    /// The time for each move [default: 1s]
    #[arg(long, value_name = "T", value_parser = read_duration)]
    move_time: Option<Duration>,
    /// The nodes for each move
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// The depth for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// Positions, games in PGN, or a list of moves on each line [default: random openings]
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    openings: Option<PathBuf>,
    /// End a game once both players give one side this lead, in hundredths, for so many moves: 600,3
    #[arg(long, value_name = "SCORE,MOVES")]
    resign: Option<Threshold>,
    /// Call a game drawn once both keep within this score for so many moves, from some move on: 10,8,40
    #[arg(long, value_name = "SCORE,MOVES,FROM")]
    draw: Option<Threshold>,
    /// End a game as soon as these Syzygy tablebases have its result
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    syzygy: Option<String>,
    /// How many games at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Stop once it is clear whether the first player is LOW or HIGH Elo stronger
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Decides the openings, and play below full strength
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add each game to this PGN file [default for a tournament: one in the Boardroom folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it holds something that games cannot be added to
    #[arg(long, requires = "out")]
    force: bool,
    /// Go on with the same command's last run, from the games in its file
    #[arg(long)]
    resume: bool,
    /// Add all that is said to and by outside engines to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Show the board of a game as it is played
    #[arg(long)]
    watch: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl MatchArguments {
    pub fn run(self, home: &Home) -> Result<(), Failure> {
        let (options, mut plan) =
            (&self.options, self.options.plan(&self.start, vec![self.first, self.second])?);
        let standings = options.play(&mut plan, options.out.clone(), home)?;
        let tally = &standings.overall[0];
        let text =
            if options.json { json_summary(tally, plan.sprt) } else { summary(&plan, tally) };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

impl TournamentArguments {
    pub fn run(self, home: &Home) -> Result<(), Failure> {
        let options = &self.options;
        let mut plan =
            Match { is_gauntlet: self.gauntlet, ..options.plan(&self.start, self.players)? };
        let out = options.out.clone().map_or_else(|| home.tournament_file(&plan.terms()), Ok)?;
        let standings = options.play(&mut plan, Some(out.clone()), home)?;
        let text = match options.json {
            true => json_rows(&plan, &standings),
            false => {
                format!("{}\nThe games are in {}", cross_table(&plan, &standings), out.display())
            }
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

impl MatchOptions {
    fn plan(&self, start: &Start, entrants: Vec<Entrant>) -> Result<Match, Refusal> {
        let usual_games = if self.sprt.is_some() { GAMES.1 } else { GAMES.0 };
        let (kind, setup) = (start.game, start.setup()?);
        start.warn_of_mending();
        let openings = self
            .openings
            .as_deref()
            .map(|path| read_openings(kind, &setup, &GameFile::new(path), warn));
        let MatchOptions { clock, move_time, depth, resign, draw, sprt, .. } = *self;
        Ok(Match {
            setup,
            allowance: Allowance {
                clock,
                move_time,
                nodes: self.nodes.map(NonZeroU64::get),
                depth,
            },
            adjudication: Adjudication { resign, draw, syzygy: self.syzygy.clone() },
            openings: openings.transpose()?.unwrap_or_default(),
            concurrency: self.concurrency.into(),
            sprt,
            seed: self.seed.unwrap_or_else(rand::random),
            is_watched: self.watch,
            ..Match::new(kind, entrants, self.games.map_or(usual_games, NonZeroUsize::get))
        })
    }

    fn play(
        &self,
        plan: &mut Match,
        out: Option<PathBuf>,
        home: &Home,
    ) -> Result<Standings, Failure> {
        if self.resume {
            let Some(out) = &out else {
                refuse!("a match is resumed from its games, so give --out as before")
            };
            // If the file cannot be written, adding to it says so.
            let _ = Archive::drop_torn_game(out, "[Event \"Boardroom ");
            let has_games = out.metadata().is_ok_and(|it| it.len() > 0);
            if has_games && !plan.resume(&GameFile::new(out))? {
                refuse!("{} has no run with these players and terms to resume", out.display());
            }
        }
        let book = self.openings.as_deref().map(GameFile::new);
        let destination =
            out.map(|path| Destination::new(&path, Consent::by_flag(self.force), home));
        let mut archive = destination.map(|it| Archive::open(it, book.as_ref())).transpose()?;
        if self.log.is_some() && self.log == self.out {
            refuse!("the log and the games need a file each");
        }
        plan.log = self.log.as_deref().map(|path| open_log(path, home)).transpose()?;
        let (bar, names, mut board) =
            (progress_bar_over(plan.game_count() as u64), plan.names(), String::new());
        let standings = plan.play(&stop_on_interrupt(), |news, standings| {
            match news {
                News::Began => bar.update(|state| state.set_pos(standings.games() as u64)),
                News::Finished(game) => {
                    archive.iter_mut().try_for_each(|archive| archive.add(&game.pgn))?;
                    if let Some(side) = game.verdict.forfeited {
                        let (index, outcome) = (game.verdict.index, &game.outcome);
                        let name = &names[plan.seats(index)[side]];
                        // A match outlives the terminal that it was started in.
                        let _ = bar.suspend(|| {
                            writeln!(io::stderr(), "Game {}, {name} forfeits. {outcome}", index + 1)
                        });
                    }
                    bar.inc(1);
                }
                News::Moved(game) => {
                    let [white, black] = Side::BOTH.map(|side| &game.names[side]);
                    let last = game
                        .cursor
                        .as_ref()
                        .map(|it| it.tree[it.last_move()].label(true))
                        .unwrap_or_default();
                    board = format!(
                        "\n\nWhite: {white}. Black: {black}. {last}\n{}",
                        diagram(&game.scene)
                    );
                    if bar.is_hidden() {
                        let _ = writeln!(io::stderr(), "{}", anstream::adapter::strip_str(&board));
                    }
                }
            }
            if !bar.is_hidden() {
                let table = if names.len() > 2 {
                    cross_table(plan, standings)
                } else {
                    standing(&standings.overall[0], plan.sprt)
                };
                bar.set_message(table + &board);
            }
            Ok::<(), Failure>(())
        });
        bar.finish_and_clear();
        standings
    }
}

/// Nothing but an earlier log is added to.
fn open_log(path: &Path, home: &Home) -> Result<Log, Refusal> {
    let destination = Destination::new(path, Consent::Ask(String::new()), home);
    destination.require(|path| {
        let mut start = [0; Log::HEADING.len()];
        let is_log = File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok()
            && start == Log::HEADING.as_bytes();
        Ok((!is_log).then(|| "something other than a log".to_owned()))
    })?;
    let file = File::options().append(true).create(true).open(path);
    file.and_then(Log::new).map_err(|it| destination.refusal(Refusal::from_io(it)))
}
