//! The command `lichess`.

mod overview;

use std::io::{self, IsTerminal, Write};

use clap::{Args, Subcommand, value_parser};
use serde_json::json;
use zeroize::Zeroizing;

use self::overview::overview;
use super::arguments::Interface;
use super::{Failure, play};
use crate::games::{by_name, pasted};
use crate::lines::read_line;
use crate::record::TimeControl;
use crate::rules::{Refusal, Setup, Side, Viewer, refuse};
use crate::sites::lichess::{Account, Found, Opponent, Pace, Terms, Variant, Wish, token};
use crate::store::Home;
use crate::text::printable;
use crate::ui::plain::{Console, Stdio};

const USUAL_PACE: Pace = Pace::Clock { limit: 600, increment: 5 };

#[derive(Args)]
#[command(disable_help_subcommand = true)]
pub struct LichessArguments {
    #[command(subcommand)]
    command: Option<LichessCommand>,
    /// Plain lines, for screen readers and pipes
    #[arg(long, global = true, conflicts_with = "json")]
    plain: bool,
    /// JSON, for scripts
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum LichessCommand {
    /// Take a token from the keyboard or standard input, and keep it where only you can read it
    Login,
    /// Revoke the token, and remove it
    Logout,
    /// Seek a game, challenge someone, accept a challenge, or go back to a game in progress
    Play(Play),
    /// Turn down a challenge, or withdraw your own
    Decline {
        /// The challenge's id, or the other player's name
        challenge: String,
    },
}

#[derive(Args)]
struct Play {
    /// chess, chess960 or antichess for a new game; or the id or opponent of a game or a challenge
    /// [default: your most urgent game]
    what: Option<String>,
    /// Wait for a challenge, from this player or anyone, and accept it
    #[arg(long, value_name = "NAME", conflicts_with_all = ["what", "NewGame"])]
    accept: Option<Option<String>>,
    #[command(flatten)]
    new: NewGame,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "A new game")]
struct NewGame {
    /// Challenge this player [default: seek anyone]
    #[arg(long, value_name = "NAME", conflicts_with = "computer")]
    friend: Option<String>,
    /// Play Lichess's computer, at a level from 1 to 8
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u8).range(1..=8))]
    computer: Option<u8>,
    /// Minutes plus seconds of increment; a seek is 8+0 or slower, any other game 3+0 [default: 10+5]
    #[arg(long, value_name = "C", conflicts_with = "days")]
    clock: Option<TimeControl>,
    /// Correspondence, with 1, 2, 3, 5, 7, 10 or 14 days for a move
    #[arg(long, value_name = "N")]
    days: Option<u8>,
    /// Play for rating points
    #[arg(long, conflicts_with = "computer")]
    rated: bool,
    /// Your side [default: random]
    #[arg(long, value_parser = ["white", "black", "random"])]
    side: Option<String>,
    /// Seek only players of these ratings, like 1500-1800
    #[arg(long, value_name = "LOW-HIGH", value_parser = ratings, conflicts_with_all = ["friend", "computer"])]
    ratings: Option<(u16, u16)>,
    /// Start from this FEN, or after these moves
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
}

fn ratings(text: &str) -> Result<(u16, u16), &'static str> {
    let read =
        || text.split_once('-').and_then(|(low, high)| low.parse().ok().zip(high.parse().ok()));
    read().filter(|(low, high)| low < high).ok_or("write the lower first, like 1500-1800")
}

impl LichessArguments {
    pub fn run(self, is_plain: bool, home: Home) -> Result<(), Failure> {
        let (words, value) = match &self.command {
            None => overview(&Account::recall(&home)?)?,
            Some(LichessCommand::Login) => {
                let name = Account::log_in(&ask_for_token()?, &home)?.profile.username;
                (format!("Logged in as {name}."), json!({"user": name}))
            }
            Some(LichessCommand::Logout) => {
                let words = if Account::log_out(&home)? {
                    "Logged out."
                } else {
                    "You were not logged in."
                };
                (words.to_owned(), json!({"user": null}))
            }
            Some(LichessCommand::Decline { challenge }) => {
                let id = Account::recall(&home)?.turn_down(challenge)?;
                ("The challenge is off.".to_owned(), json!({"declined": id}))
            }
            Some(LichessCommand::Play(play)) => {
                let (wish, account) = (play.wish()?, Account::recall(&home)?);
                let tell = |line: String| _ = writeln!(io::stderr(), "{}", printable(&line));
                match account.find_game(&wish, tell)? {
                    Found::Posted(id) => {
                        let words = "It waits on Lichess for an answer. To see if the game has begun, run: boardroom lichess";
                        (words.to_owned(), json!({"posted": id}))
                    }
                    Found::Game(id) => {
                        let interface =
                            Interface { plain: self.plain, json: self.json }.or_plain(is_plain);
                        let launcher = play::launcher(interface, home);
                        return play::run(launcher.on_lichess(account, &id)?, launcher, interface);
                    }
                }
            }
        };
        Ok(writeln!(io::stdout(), "{}", if self.json { value.to_string() } else { words })?)
    }
}

impl Play {
    fn wish(&self) -> Result<Wish, Refusal> {
        let has_terms = self.new != NewGame::default();
        match (&self.accept, self.what.as_deref().map(|it| (it, it.parse::<Variant>()))) {
            (Some(from), _) => Ok(Wish::Challenged(from.clone())),
            (_, Some((_, Ok(variant)))) => self.new.wish(variant),
            (_, Some((name, Err(fault)))) if has_terms || by_name(name).is_ok() => Err(fault),
            (_, Some((name, _))) => Ok(Wish::Named(name.to_owned())),
            (_, None) if has_terms => self.new.wish(Variant::ALL[0]),
            (_, None) => Ok(Wish::Urgent),
        }
    }
}

impl NewGame {
    fn wish(&self, variant: Variant) -> Result<Wish, Refusal> {
        let fen = |text: &String| {
            let setup =
                variant.option.into_iter().fold(Setup::at(text), |it, name| it.with(name, "on"));
            let game = pasted::position(by_name(variant.game)?, &setup);
            game.map(|it| it.view(Viewer::Omniscient).setup().position)
                .map_err(|it| it.within("cannot set up the game"))
        };
        let terms = Terms {
            variant,
            position: self.position.as_ref().map(fen).transpose()?.flatten(),
            pace: self
                .clock
                .map(Pace::by_clock)
                .transpose()?
                .or(self.days.map(Pace::Days))
                .unwrap_or(USUAL_PACE),
            is_rated: self.rated,
            side: self.side.as_ref().and_then(|it| it.parse::<Side>().ok()),
        };
        let opponent =
            self.friend.clone().map(Opponent::Friend).or(self.computer.map(Opponent::Computer));
        let opponent = opponent.unwrap_or(Opponent::Anyone(self.ratings));
        terms.request(&opponent)?;
        Ok(Wish::New(terms, opponent))
    }
}

/// Never an argument, which other users could see and the shell would remember.
fn ask_for_token() -> Result<token::Token, Failure> {
    let typed = if io::stdin().is_terminal() {
        writeln!(io::stderr(), "Make a token at:\n  {}", Account::token_page()?)?;
        Stdio::open().ask_secret("Paste it here; it is not shown: ")
    } else {
        read_line(&mut io::stdin().lock())?.map(Zeroizing::new)
    };
    match typed.filter(|it| !it.trim().is_empty()) {
        Some(typed) => Ok(token::checked(&typed)?),
        None => refuse!("no token was given; make one at {}", Account::token_page()?),
    }
}
