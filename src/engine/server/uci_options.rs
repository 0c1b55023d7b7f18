//! What `setoption` can set.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::engine::check_book;
use crate::games::{EngineOption, GameKind, Protocol, REGISTRY};
use crate::paths::expanded;
use crate::rules::{Refusal, Setup, refuse};
use crate::search::{Elo, Level, Resources};
use crate::text::{listed, quoted};

const HASH: RangeInclusive<usize> = 1..=65_536;
const THREADS: RangeInclusive<usize> = 1..=256;
const LINES: RangeInclusive<usize> = 1..=256;
const OVERHEAD: RangeInclusive<usize> = 0..=10_000;

#[derive(Clone)]
pub struct UciOptions {
    pub kind: &'static GameKind,
    /// The option and value that `UCI_Variant` implies, if it names a rule set.
    rule_set: Option<(&'static str, &'static str)>,
    pub protocol: Protocol,
    pub resources: Resources,
    pub tablebases: String,
    pub lines: usize,
    pub level: Level,
    pub limits_strength: bool,
    pub elo: Elo,
    pub shows_wdl: bool,
    pub has_book: bool,
    pub polyglot: Option<PathBuf>,
    /// Absent for a fresh one each search.
    pub seed: Option<u64>,
    /// Milliseconds lost on the way to the client's clock.
    pub overhead: usize,
    /// Kept for all of the protocol's games, so that the order of `setoption`s does not matter.
    game_options: BTreeMap<&'static str, String>,
}

impl UciOptions {
    pub fn new(kind: &'static GameKind, protocol: Protocol, level: Level) -> UciOptions {
        let (resources, game_options) = (Resources::default(), BTreeMap::new());
        UciOptions {
            kind,
            rule_set: None,
            protocol,
            resources,
            tablebases: String::new(),
            lines: 1,
            level,
            limits_strength: false,
            elo: Elo(1500),
            shows_wdl: false,
            has_book: false,
            polyglot: None,
            seed: None,
            overhead: 0,
            game_options,
        }
    }

    /// What follows `option name` for each option.
    pub fn declarations(&self) -> Vec<String> {
        let spin = |name: &str, default: usize, range: RangeInclusive<usize>| {
            format!("{name} type spin default {default} min {} max {}", range.start(), range.end())
        };
        let mut lines = vec![
            spin("Hash", self.resources.hash_mebibytes, HASH),
            spin("Threads", self.resources.threads, THREADS),
            spin("MultiPV", self.lines, LINES),
            spin("Move Overhead", self.overhead, OVERHEAD),
            "Ponder type check default false".to_owned(),
            "Clear Hash type button".to_owned(),
            format!("Level type string default {}", self.level),
            "Seed type string default <empty>".to_owned(),
            "UCI_LimitStrength type check default false".to_owned(),
            spin("UCI_Elo", self.elo.0.into(), Elo::LEAST.0.into()..=Elo::MOST.0.into()),
            "UCI_ShowWDL type check default false".to_owned(),
            "OwnBook type check default false".to_owned(),
        ];
        if self.games().any(|kind| kind.polyglot.is_some()) {
            lines.push("BookFile type string default <empty>".to_owned());
        }
        if self.games().any(|kind| kind.has_tablebases) {
            lines.push("SyzygyPath type string default <empty>".to_owned());
        }
        if self.games().count() > 1 {
            let choices = self.variants().map(|name| format!(" var {name}"));
            let (default, choices) = (self.kind.rulebook.name, String::from_iter(choices));
            lines.push(format!("UCI_Variant type combo default {default}{choices}"));
        }
        for option in self.engine_options() {
            let kind = if option.is_switch { "check default false" } else { "string default off" };
            let line = format!("{} type {kind}", option.name);
            lines.extend((!lines.contains(&line)).then_some(line));
        }
        lines
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let value = if value == "<empty>" { "" } else { value };
        let number = |range: RangeInclusive<usize>| -> Result<usize, Refusal> {
            match value.parse() {
                Ok(number) if range.contains(&number) => Ok(number),
                _ => refuse!(
                    "{name} is from {} to {}, not {}",
                    range.start(),
                    range.end(),
                    quoted(value)
                ),
            }
        };
        let switch = || {
            let wanted =
                |_| Refusal::new(format_args!("{name} is true or false, not {}", quoted(value)));
            value.to_ascii_lowercase().parse::<bool>().map_err(wanted)
        };
        match name.to_ascii_lowercase().as_str() {
            "uci_limitstrength" => self.limits_strength = switch()?,
            "uci_elo" => self.elo = value.parse()?,
            "uci_showwdl" => self.shows_wdl = switch()?,
            "ownbook" => self.has_book = switch()?,
            "bookfile" if self.games().any(|kind| kind.polyglot.is_some()) => {
                self.polyglot = (!value.is_empty()).then(|| expanded(value.as_ref()));
                self.polyglot.as_deref().map_or(Ok(()), check_book)?;
            }
            "hash" => self.resources.hash_mebibytes = number(HASH)?,
            "threads" => self.resources.threads = number(THREADS)?,
            "multipv" => self.lines = number(LINES)?,
            "move overhead" => self.overhead = number(OVERHEAD)?,
            "syzygypath" if self.games().any(|kind| kind.has_tablebases) => {
                value.clone_into(&mut self.tablebases);
            }
            "level" => self.level = value.parse()?,
            "seed" if value.is_empty() => self.seed = None,
            "seed" => match value.parse() {
                Ok(seed) => self.seed = Some(seed),
                Err(_) => refuse!("{name} is from 0 to {}, not {}", u64::MAX, quoted(value)),
            },
            "uci_variant" => {
                self.kind = self.game_named(value)?;
                self.rule_set = self.kind.rulebook.option_for(value);
            }
            // These tell the engine something that changes nothing here.
            "ponder" | "uci_analysemode" | "uci_opponent" => {}
            _ => self.set_game_option(name, value)?,
        }
        Ok(())
    }

    /// A setup with the options that the current game has.
    pub fn setup(&self, position: Option<&str>) -> Setup {
        let mut setup = Setup { position: position.map(str::to_owned), ..Setup::default() };
        for EngineOption { game_option, .. } in self.kind.engine_options {
            if let Some(value) = self.game_options.get(game_option) {
                setup = setup.with(game_option, value);
            }
        }
        self.rule_set.into_iter().fold(setup, |setup, (option, value)| setup.with(option, value))
    }

    fn set_game_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let Some(option) = self.engine_options().find(|it| it.name.eq_ignore_ascii_case(name))
        else {
            refuse!("there is no option {}", quoted(name));
        };
        match value.to_ascii_lowercase().as_str() {
            "" | "false" | "off" => self.game_options.remove(option.game_option),
            "true" if option.is_switch => {
                self.game_options.insert(option.game_option, "on".to_owned())
            }
            _ if option.is_switch => refuse!("{name} is true or false, not {}", quoted(value)),
            text => self.game_options.insert(option.game_option, text.to_owned()),
        };
        Ok(())
    }

    fn game_named(&self, name: &str) -> Result<&'static GameKind, Refusal> {
        match self.games().find(|kind| kind.is_variant(name) && !has_own_option(kind, name)) {
            Some(kind) => Ok(kind),
            None => {
                refuse!("the variant is {}, not {}", listed(self.variants(), "or"), quoted(name))
            }
        }
    }

    /// The games, and those of their rule sets that go by a name of their own.
    fn variants(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.games().flat_map(|kind| {
            let values = kind.rulebook.options.iter().flat_map(|option| option.suggestions);
            let is_variant = |name: &&str| kind.is_variant(name) && !has_own_option(kind, name);
            [kind.rulebook.name].into_iter().chain(values.copied().filter(is_variant))
        })
    }

    fn games(&self) -> impl Iterator<Item = &'static GameKind> + use<> {
        let protocol = self.protocol;
        REGISTRY.iter().copied().filter(move |kind| kind.protocols.contains(&protocol))
    }

    fn engine_options(&self) -> impl Iterator<Item = &'static EngineOption> + use<> {
        self.games().flat_map(|kind| kind.engine_options)
    }
}

/// Whether a name such as `chess960` stands for something that has a UCI option of its own.
fn has_own_option(kind: &GameKind, variant: &str) -> bool {
    let implied = kind.rulebook.option_for(variant).map(|(option, _)| option);
    kind.engine_options.iter().any(|option| Some(option.game_option) == implied)
}
