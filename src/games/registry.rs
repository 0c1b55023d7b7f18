use super::REGISTRY;
use crate::record::Record;
use crate::rules::{MoveCode, Notation, Refusal, Rulebook, Setup, View, Viewer, perft, refuse};
use crate::search::{AlphaBeta, Depth, Engine, Score, Searchable};
use crate::table::{Occasion, Options, Protocol, Table, setup_from_tags};
use crate::text::{listed, quoted, same_name};

/// A game, and what can be done with it.
pub struct Entry {
    pub rulebook: &'static Rulebook,
    /// Other names for it on the command line.
    pub aliases: &'static [&'static str],
    /// Other names for it in a record's `Variant` tag.
    pub variants: &'static [&'static str],
    /// Its records often have no `Variant` tag, and cannot be taken for another game's.
    pub may_be_unnamed: bool,
    /// Tells a record with no `Variant` tag to be of this game by some other sign.
    pub signature: fn(&Record) -> Option<Implied>,
    pub baseline: Option<Baseline>,
    pub engine: fn() -> Box<dyn Engine>,
    /// A lead of this many hundredths of the game's unit multiplies the odds of winning by e.
    pub odds_scale: f64,
    pub perft: fn(&Setup, u32) -> Result<u64, Refusal>,
    /// The protocols that its engines speak; the first is assumed if a client does not say.
    pub protocols: &'static [Protocol],
    pub engine_options: &'static [EngineOption],
    /// A depth that takes the benchmark well under a second.
    pub bench_depth: Depth,
}

/// A simple player to measure against, given a view and a seed.
type Baseline = fn(&dyn View, u64) -> Option<MoveCode>;

/// The tags that a record would have if it were more explicit.
pub type Implied = &'static [(&'static str, &'static str)];

/// The name that one of a game's options has in UCI.
pub struct EngineOption {
    pub name: &'static str,
    pub game_option: &'static str,
    /// It is true or false, rather than text.
    pub is_switch: bool,
}

impl Entry {
    /// All that a game with nothing hidden gets from its position type.
    pub(super) const fn open_game<P: Notation + Searchable>(rulebook: &'static Rulebook) -> Entry {
        Entry {
            rulebook,
            aliases: &[],
            variants: &[],
            may_be_unnamed: true,
            signature: |_| None,
            baseline: None,
            engine: AlphaBeta::<P>::boxed,
            odds_scale: 272.0,
            perft: |setup, depth| Ok(perft(&P::from_setup(setup)?, depth)),
            protocols: &[Protocol::Uci],
            engine_options: &[],
            bench_depth: Depth::new(10),
        }
    }

    /// The winning chances of the side that has this score, from 0 to 1. A draw counts half.
    pub fn chances(&self, score: Score) -> f64 {
        if score.is_proven() {
            return if score.is_loss() { 0.0 } else { 1.0 };
        }
        1.0 / (1.0 + (-f64::from(score.value()) / self.odds_scale).exp())
    }

    pub fn is_variant(&self, variant: &str) -> bool {
        let Rulebook { name, variant: usual, options, .. } = self.rulebook;
        let by_option = options.iter().flat_map(|option| option.variants);
        let mut names =
            [name, usual].into_iter().chain(self.aliases).chain(self.variants).chain(by_option);
        names.any(|name| same_name(name, variant))
    }

    /// Whether the record's start and first move make sense in this game.
    fn could_open(&self, record: &Record) -> bool {
        let Ok(game) = self.rulebook.start(&setup_from_tags(self.rulebook, &record.tags)) else {
            return false;
        };
        let view = game.view(Viewer::Spectator);
        record.main_line.plies.first().is_none_or(|ply| view.read_move(&ply.text).is_ok())
    }
}

pub fn by_name(name: &str) -> Result<&'static Entry, Refusal> {
    let is_named = |entry: &&Entry| {
        [entry.rulebook.name].iter().chain(entry.aliases).any(|known| same_name(known, name))
    };
    match REGISTRY.iter().copied().find(is_named) {
        Some(entry) => Ok(entry),
        None => {
            let names = listed(REGISTRY.iter().map(|entry| entry.rulebook.name), "or");
            refuse!("{} is not a game here: choose {names}", quoted(name))
        }
    }
}

pub fn entry_of(table: &Table) -> Result<&'static Entry, Refusal> {
    by_name(table.rulebook().name)
}

/// Tells which game a record is of, and replays it.
pub fn table_from_record(
    record: Record,
    options: &Options,
    occasion: &Occasion,
) -> Result<Table, Refusal> {
    // A newer version may well have saved a game that this one does not know.
    crate::table::is_own_format(&record.tags)?;
    let mut entries = REGISTRY.iter().copied();
    let Some(variant) = record.tags.get("Variant").filter(|name| !matches!(name.trim(), "" | "?"))
    else {
        return open_unnamed(record, options, occasion);
    };
    let Some(entry) = entries.find(|entry| entry.is_variant(variant)) else {
        refuse!("the variant {} is not one that Boardroom plays", quoted(variant));
    };
    Table::from_record(entry.rulebook, record, options, occasion)
}

/// Tries each game that the record could begin as. If none fits, the first one's fault is told.
fn open_unnamed(
    mut record: Record,
    options: &Options,
    occasion: &Occasion,
) -> Result<Table, Refusal> {
    if let Some((entry, implied)) =
        REGISTRY.iter().find_map(|entry| Some((entry, (entry.signature)(&record)?)))
    {
        for &(name, value) in implied {
            let value = record.tags.take(name).unwrap_or_else(|| value.to_owned());
            record.tags.set(name, value);
        }
        return Table::from_record(entry.rulebook, record, options, occasion);
    }
    let open =
        |entry: &Entry| Table::from_record(entry.rulebook, record.clone(), options, occasion);
    let mut first_fault = None;
    for entry in REGISTRY.iter().filter(|entry| entry.may_be_unnamed && entry.could_open(&record)) {
        match open(entry) {
            Ok(table) => return Ok(table),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    first_fault.map_or_else(|| open(REGISTRY[0]), Err)
}
