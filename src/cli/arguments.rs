use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, value_parser};
use encoding_rs::Encoding;

use super::convert::Convert;
use super::engine_work::Analyse;
use super::matches::MatchArguments;
use super::review::ReviewArguments;
use super::start::{Start, games_that, players};
use crate::games::GameKind;
use crate::record::{TimeControl, encoding_named, read_duration};
use crate::rules::BySide;
use crate::search::Level;
use crate::store::GameFile;
use crate::table::{Options, Player};

/// Classic strategy games in the terminal.
///
/// Boardroom plays chess, Kriegspiel, antichess, losers, Ataxx and Reversi, with a person or the
/// computer on either side. With no command, it shows the menu.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// Plain lines in place of the full screen, for screen readers
    #[arg(long)]
    pub plain: bool,
    #[command(subcommand)]
    pub command: Option<Subcommand>,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Start a game
    Play {
        #[command(flatten)]
        table: TableOptions,
        #[command(flatten, next_help_heading = None::<&str>)]
        start: Start,
        /// Play by post, in this file of signed turns; in Kriegspiel neither machine ever has the other's pieces
        #[arg(long, value_name = "FILE.ksg", help_heading = "By post")]
        post: Option<PathBuf>,
        /// Kriegspiel by post: keep the whole board in the file, so that each try gets its verdict at once
        #[arg(long, requires = "post", help_heading = "By post")]
        trust: bool,
    },
    /// Invite a friend to a game; they need only ssh
    Host(super::network::Host),
    /// Take the seat that a host has invited you to
    Join(super::network::Join),
    /// Run a club: a lobby and a referee for many players, over SSH
    Serve(super::network::Serve),
    /// List the games of a file, go through one, or play on
    Open {
        #[command(flatten)]
        file: FileArguments,
        /// Which game of the file [default: list them]
        #[arg(long, value_name = "N", value_parser = game_number)]
        game: Option<usize>,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Check the games of a file, and write them in another format
    Convert(Convert),
    /// Play on Lichess, or list your games and challenges there
    Lichess(super::lichess::LichessArguments),
    /// Fetch a player's new games from Lichess or Chess.com
    Download(super::download::DownloadArguments),
    /// Go on with the game that was played last
    Continue {
        /// Another of the automatic saves, from games/ in the Boardroom folder
        save: Option<PathBuf>,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Find the mistakes of a game, or of all yours, and better moves
    Review(ReviewArguments),
    /// See what was played in each position, and how it scored
    Explore(super::explore::Explore),
    /// Solve puzzles that suit your rating
    Puzzles(super::learning::PuzzleArguments),
    /// Go over your own mistakes, as they fall due
    #[command(alias = "practice")]
    Practise(super::learning::PracticeArguments),
    /// Learn your repertoire, with the other side played for you
    Drill(super::learning::DrillArguments),
    /// Show your ratings, your accuracy and what is due
    Progress(super::learning::ProgressArguments),
    /// Show the best lines of play in a position
    #[command(alias = "analyze")]
    Analyse(Analyse),
    /// Run as an engine for another program: UCI, UAI, GTP or NBoard
    Engine {
        /// The game
        #[arg(value_parser = games_that(|kind| !kind.protocols.is_empty()))]
        game: &'static GameKind,
        /// From 1 to 5
        #[arg(long, value_name = "N", default_value = "5")]
        level: Level,
        #[cfg(feature = "train")]
        #[command(flatten)]
        weights: super::training::WeightsOption,
    },
    /// Find the exact result of Reversi endings
    Solve(super::solve::Solve),
    /// Play a match between two computer players
    Match(Box<MatchArguments>),
    /// Play a round robin or a gauntlet among computer players
    Tournament(Box<super::matches::TournamentArguments>),
    /// Search fixed positions, and print the node counts
    Bench {
        /// One game [default: all]
        #[arg(value_parser = games_that(|_| true))]
        game: Option<&'static GameKind>,
    },
    #[cfg(feature = "train")]
    #[command(flatten)]
    Training(super::training::TrainingCommand),
    /// Count the lines of play of a given length
    Perft {
        #[command(flatten)]
        start: Start,
        /// The length in plies
        #[arg(value_parser = value_parser!(u32).range(..=128))]
        depth: u32,
    },
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

pub fn game_number(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("the games of a file are numbered from 1")
}

/// A file of games.
#[derive(Args)]
pub struct FileArguments {
    /// PGN, GGF, WTHOR, transcripts or positions, compressed or not; - is standard input
    file: PathBuf,
    /// The game of any record that does not name one of Boardroom's
    #[arg(long, value_name = "GAME", value_parser = games_that(|_| true))]
    variant: Option<&'static GameKind>,
    /// The file's encoding, such as windows-1250 or shift_jis [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

impl FileArguments {
    pub fn file(&self) -> GameFile {
        GameFile::new(&self.file).assuming(self.variant).encoded_in(self.encoding)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Table options")]
pub struct TableOptions {
    /// human, a level from 1 to 5, a rating such as elo:1500, random, or an engine such as uci:stockfish
    /// [default: as saved, or else a person moves first, against level 2]
    #[arg(long, value_name = "PLAYER", value_parser = players(), hide_possible_values = true)]
    white: Option<Player>,
    /// As --white
    #[arg(long, value_name = "PLAYER", value_parser = players(), hide_possible_values = true)]
    black: Option<Player>,
    /// 5+3 is minutes plus seconds of increment, 5d3 a delay; units may be given: 2s+20ms
    #[arg(long, value_name = "C")]
    clock: Option<TimeControl>,
    /// The most that the computer thinks for a move, like 50ms or 10s
    #[arg(long, value_name = "T", value_parser = read_duration)]
    move_time: Option<Duration>,
    /// How many steps can be undone; 0 keeps all [default: 200]
    #[arg(long, value_name = "N")]
    undo_limit: Option<usize>,
    /// Make play at levels below 5 repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Have a rated opponent move at once, rather than take its time
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    pub interface: Interface,
}

#[derive(Args, Clone, Copy)]
pub struct Interface {
    /// Plain lines, for screen readers and pipes
    #[arg(long, conflicts_with = "json")]
    pub plain: bool,
    /// One JSON object for each line of input
    #[arg(long)]
    pub json: bool,
}

impl Interface {
    /// `--plain` may also come before the command, as it does from an alias.
    pub fn or_plain(self, plain: bool) -> Interface {
        Interface { plain: self.plain || plain, ..self }
    }
}

impl TableOptions {
    pub fn or_plain(self, plain: bool) -> TableOptions {
        TableOptions { interface: self.interface.or_plain(plain), ..self }
    }

    pub fn options(&self) -> Options {
        Options {
            players: BySide { white: self.white.clone(), black: self.black.clone() },
            clock: self.clock,
            move_time: self.move_time,
            undo_limit: self.undo_limit,
            seed: self.seed,
            is_quick: self.quick,
        }
    }
}
