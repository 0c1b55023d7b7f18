//! The arguments that name a game and its start, made from the registry.

use std::collections::BTreeMap;
use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::games::{GameKind, REGISTRY, by_name, pasted};
use crate::rules::{GameOption, Refusal, Setup, Viewer};
use crate::table::Player;
use crate::text::listed;

/// A game and its starting position.
const VARIANTS: &str = "Starts and rules";

#[derive(Args)]
pub struct Start {
    /// The game
    #[arg(value_parser = games_that(|_| true))]
    pub game: &'static GameKind,
    /// Start from this position: a FEN, Reversi's 64 squares and side to move, or the moves to it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = VARIANTS)]
    position: Option<String>,
    #[command(flatten)]
    options: GameOptions,
}

impl Start {
    pub fn setup(&self) -> Result<Setup, Refusal> {
        let setup = self.unchecked_setup();
        if self.game.rulebook.start(&setup).is_ok() {
            return Ok(setup);
        }
        let game = pasted::position(self.game, &setup)
            .map_err(|fault| fault.within("cannot set up the game"))?;
        Ok(game.view(Viewer::Omniscient).setup())
    }

    /// For a command with no table, which would tell of it.
    pub fn warn_of_mending(&self) {
        (self.game.rulebook.mend)(&self.unchecked_setup()).into_iter().for_each(super::warn);
    }

    pub fn unchecked_setup(&self) -> Setup {
        Setup {
            position: self.position.clone(),
            options: self.options.0.clone(),
            ..Setup::default()
        }
    }
}

/// Takes any game, so that one that does not fit can be refused with the reason, and offers those that fit.
pub fn games_that(fit: fn(&GameKind) -> bool) -> impl TypedValueParser<Value = &'static GameKind> {
    let fitting = REGISTRY.iter().filter(|kind| fit(kind));
    Offering { parser: by_name, offers: fitting.map(|kind| kind.rulebook.name).collect() }
}

pub fn players() -> impl TypedValueParser<Value = Player> {
    let offers = vec!["human", "1", "2", "3", "4", "5", "elo:1500", "random"];
    Offering { parser: |text: &str| text.parse::<Player>(), offers }
}

/// A parser with values for help and completion, which need not be all that it takes.
#[derive(Clone)]
struct Offering<P> {
    parser: P,
    offers: Vec<&'static str>,
}

impl<P: TypedValueParser> TypedValueParser for Offering<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        on: &Command,
        of: Option<&Arg>,
        text: &OsStr,
    ) -> clap::error::Result<P::Value> {
        self.parser.parse_ref(on, of, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.offers.iter().map(PossibleValue::new)))
    }
}

/// A flag for each option that any game has.
struct GameOptions(BTreeMap<String, String>);

fn every_option() -> BTreeMap<&'static str, Vec<(&'static GameKind, &'static GameOption)>> {
    let mut by_flag = BTreeMap::<_, Vec<_>>::new();
    for &kind in REGISTRY {
        for option in kind.rulebook.options {
            by_flag.entry(option.name).or_default().push((kind, option));
        }
    }
    by_flag
}

impl Args for GameOptions {
    fn augment_args(command: Command) -> Command {
        command.args(every_option().into_iter().map(|(name, owners)| {
            let groups = owners.chunk_by(|a, b| a.1.about == b.1.about);
            let help = groups.clone().map(|alike| {
                let GameOption { about, suggestions, .. } = *alike[0].1;
                let games = listed(alike.iter().map(|(kind, _)| kind.rulebook.name), "and");
                format!("{about} [for {games}; try {}]", listed(suggestions, "or"))
            });
            let offers = groups.flat_map(|alike| alike[0].1.suggestions).copied().collect();
            Arg::new(name)
                .long(name)
                .value_name(owners[0].1.form)
                .value_parser(Offering { parser: clap::builder::StringValueParser::new(), offers })
                .hide_possible_values(true)
                .help_heading(VARIANTS)
                .help(Vec::from_iter(help).join(" "))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        GameOptions::augment_args(command)
    }
}

impl FromArgMatches for GameOptions {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<GameOptions> {
        let given = |name: &str| Some((name.to_owned(), matches.get_one::<String>(name)?.clone()));
        Ok(GameOptions(every_option().into_keys().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        self.0.extend(GameOptions::from_arg_matches(matches)?.0);
        Ok(())
    }
}
