use super::REGISTRY;
use super::openings::{Book, Namer};
use super::records::{Replayer, ScoreSheets, replay};
use crate::record::{Format, Record};
use crate::rules::{MoveCode, Notation, Refusal, Rulebook, Setup, View, perft, refuse};
use crate::search::{AlphaBeta, Depth, Engine, Ladder, Score, Searchable};
use crate::text::{listed, quoted, same_name};

/// A game, and what can be done with it.
pub struct GameKind {
    pub rulebook: &'static Rulebook,
    /// Other names for it on the command line.
    pub aliases: &'static [&'static str],
    /// Other names for it in a record's `Variant` tag.
    pub variants: &'static [&'static str],
    /// Names that few programs know, each with the one that is written in its place.
    pub nicknames: &'static [(&'static str, &'static str)],
    /// The formats that its records come in.
    pub formats: &'static [Format],
    pub(super) replay: Replayer,
    pub(super) score_sheets: ScoreSheets,
    /// Its records often have no `Variant` tag, and cannot be taken for another game's.
    pub may_be_unnamed: bool,
    /// But one that starts from a position is this game's only if its `signature` says so.
    pub is_told_by_start: bool,
    /// Tells a record with no `Variant` tag to be of this game by some other sign.
    pub signature: fn(&Record) -> Option<Implied>,
    pub baseline: Option<Baseline>,
    pub engine: fn() -> Box<dyn Engine>,
    pub has_tablebases: bool,
    pub ladder: Option<Ladder>,
    pub opening: Namer,
    pub book: Option<&'static Book>,
    pub polyglot: Option<Polyglot>,
    /// In the form of Lichess's export.
    pub puzzles: &'static str,
    /// What its scores count, if a game is won by a margin.
    pub margin_unit: Option<&'static str>,
    /// The share of even games that strong players draw.
    pub draw_rate: f64,
    /// A lead of this many hundredths of the game's unit multiplies the odds of winning by e.
    pub odds_scale: f64,
    pub perft: fn(&Setup, u32) -> Result<u64, Refusal>,
    /// The protocols that its engines speak; the first is assumed if a client does not say.
    pub protocols: &'static [Protocol],
    /// What `set_game` calls it, if it is played over GTP.
    pub gtp_name: &'static str,
    pub engine_options: &'static [EngineOption],
    /// A depth that takes the benchmark well under a second.
    pub bench_depth: Depth,
    /// How far it is to the end, if the engine can find the exact margin of an ending.
    pub moves_to_solve: fn(&dyn View) -> Option<Depth>,
    #[cfg(test)]
    pub(super) audits: super::tests::Audits,
    #[cfg(feature = "train")]
    pub learning: Option<&'static crate::search::learning::Learning>,
}

/// A language that engines speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Uai,
    Gtp,
    NBoard,
}

impl Protocol {
    pub const ALL: [Protocol; 4] = [Protocol::Uci, Protocol::Uai, Protocol::Gtp, Protocol::NBoard];

    pub fn takes_search_limits(self) -> bool {
        matches!(self, Protocol::Uci | Protocol::Uai)
    }

    /// Its prefix on the command line. All but GTP also open with this word.
    pub fn keyword(self) -> &'static str {
        match self {
            Protocol::Uci => "uci",
            Protocol::Uai => "uai",
            Protocol::Gtp => "gtp",
            Protocol::NBoard => "nboard",
        }
    }
}

/// A simple player to measure against, given a view and a seed.
type Baseline = fn(&dyn View, u64) -> Option<MoveCode>;

/// Gives the moves that a book in Polyglot's format has for a view, each with its weight.
type Polyglot = fn(&std::path::Path, &dyn View) -> Result<Vec<(MoveCode, f64)>, Refusal>;

/// The tags that a record would have if it were more explicit.
pub type Implied = &'static [(&'static str, &'static str)];

/// The name that one of a game's options has in UCI.
pub struct EngineOption {
    pub name: &'static str,
    pub game_option: &'static str,
    /// It is true or false, rather than text.
    pub is_switch: bool,
}

impl GameKind {
    /// All that a game with nothing hidden gets from its position type.
    pub(super) const fn open_game<P: Notation + Searchable>(
        rulebook: &'static Rulebook,
    ) -> GameKind {
        GameKind {
            rulebook,
            aliases: &[],
            variants: &[],
            nicknames: &[],
            formats: &[Format::Pgn, Format::Position],
            replay: replay::<P>,
            score_sheets: ScoreSheets::PLAIN,
            may_be_unnamed: false,
            is_told_by_start: false,
            signature: |_| None,
            baseline: None,
            engine: AlphaBeta::<P>::boxed,
            has_tablebases: P::TABLEBASES.is_some(),
            ladder: Some(P::LADDER),
            opening: |_, _| None,
            book: None,
            polyglot: None,
            puzzles: "",
            margin_unit: None,
            draw_rate: 0.05,
            odds_scale: P::ODDS_SCALE as f64,
            perft: |setup, depth| Ok(perft(&P::from_setup(setup)?, depth)),
            protocols: &[Protocol::Uci],
            gtp_name: rulebook.title,
            engine_options: &[],
            bench_depth: Depth::new(10),
            moves_to_solve: AlphaBeta::<P>::moves_to_solve,
            #[cfg(test)]
            audits: super::tests::Audits::of::<P>(),
            #[cfg(feature = "train")]
            learning: None,
        }
    }

    /// The winning chances of the side that has this score, from 0 to 1. A draw counts half.
    pub fn chances(&self, score: Score) -> f64 {
        if score.is_proven() {
            return if score.is_loss() { 0.0 } else { 1.0 };
        }
        1.0 / (1.0 + (-f64::from(score.value()) / self.odds_scale).exp())
    }

    /// The chances of a win, a draw and a loss, in thousandths.
    pub fn wdl(&self, score: Score) -> [u32; 3] {
        let chances = self.chances(score);
        let draw = 4.0 * self.draw_rate * chances * (1.0 - chances);
        let [win, loss] =
            [chances, 1.0 - chances].map(|it| (1000.0 * (it - draw / 2.0)).round() as u32);
        [win, 1000u32.saturating_sub(win + loss), loss]
    }

    pub fn is_variant(&self, variant: &str) -> bool {
        let Rulebook { name, variant: usual, .. } = self.rulebook;
        let mut names = [name, usual].into_iter().chain(self.aliases).chain(self.variants);
        names.any(|name| same_name(name, variant)) || self.rulebook.option_for(variant).is_some()
    }
}

pub fn by_name(name: &str) -> Result<&'static GameKind, Refusal> {
    let is_named = |kind: &&GameKind| {
        [kind.rulebook.name].iter().chain(kind.aliases).any(|known| same_name(known, name))
    };
    match REGISTRY.iter().copied().find(is_named) {
        Some(kind) => Ok(kind),
        None => {
            let names = listed(REGISTRY.iter().map(|kind| kind.rulebook.name), "or");
            refuse!("{} is not a game here: choose {names}", quoted(name))
        }
    }
}
