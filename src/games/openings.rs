//! The names of openings, and the computer's own books.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::GameKind;
use crate::rules::{Game, MoveCode, Rulebook, Setup, View};
use crate::search::Elo;
use crate::tree::{Cursor, ROOT};

/// A named opening.
///
/// ```
/// let mut table = boardroom::Table::new("chess")?;
/// for line in ["human black", "e4", "e5", "Nf3", "Nc6", "Bb5"] {
///     table.command(line)?;
/// }
/// let opening = table.status().opening.unwrap();
/// assert_eq!((opening.code, opening.name), (Some("C60"), "Ruy Lopez"));
/// # Ok::<(), boardroom::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// Its ECO code. Only chess has them.
    pub code: Option<&'static str>,
    /// Such as `Sicilian Defense: Najdorf Variation`.
    pub name: &'static str,
}

impl std::fmt::Display for Opening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.code.iter().try_for_each(|code| write!(f, "{code} "))?;
        f.write_str(self.name)
    }
}

/// Names the last named position that some moves, in coordinates, pass through from a start.
pub type Namer = fn(&Setup, &mut dyn Iterator<Item = &str>) -> Option<Opening>;

/// No named line is longer.
pub const NAMED_PLIES: usize = 40;

impl GameKind {
    pub fn opening_at(&self, Cursor { tree, at }: &Cursor) -> Option<Opening> {
        let path = tree.path(*at);
        let mut moves = path.iter().filter_map(|&id| Some(tree[id].info()?.coordinates.as_str()));
        (self.opening)(&tree[ROOT].game.mover_view().setup(), &mut moves)
    }

    /// Loads the names, so that the first move need not wait for them.
    pub fn prepare_names(&self) {
        let Ok(view) = self.rulebook.start(&Setup::default()).map(|it| it.mover_view()) else {
            return;
        };
        let first = Vec::from_iter(view.moves().first().map(|&mv| view.describe(mv).coordinates));
        (self.opening)(&view.setup(), &mut first.iter().map(String::as_str));
    }
}

/// Lines of play, each after two weights: how popular it is among beginners, and among masters.
pub struct Book {
    text: &'static str,
    /// By position and move, in canonical form.
    weights: OnceLock<HashMap<(u64, u16), [f64; 2]>>,
}

impl Book {
    const BEGINNER: f64 = 800.0;
    const MASTER: f64 = 2400.0;

    pub const fn new(text: &'static str) -> Book {
        Book { text, weights: OnceLock::new() }
    }

    /// The moves that a player of this rating knows here, each with its weight.
    pub fn moves(&self, rulebook: &Rulebook, view: &dyn View, elo: Elo) -> Vec<(MoveCode, f64)> {
        let rating = f64::from(elo.0);
        let known_plies = 2 + usize::from(elo.0.saturating_sub(Elo::LEAST.0)) / 130;
        if view.past().moves.len() >= known_plies {
            return Vec::new();
        }
        let weights = self.weights.get_or_init(|| self.read(rulebook));
        let mastery = ((rating - Book::BEGINNER) / (Book::MASTER - Book::BEGINNER)).clamp(0.0, 1.0);
        let weighed = |mv| {
            let (key, code) = view.canonical(mv)?;
            let [weak, strong] = weights.get(&(key, code.0))?;
            Some((mv, weak + mastery * (strong - weak))).filter(|it| it.1 > 0.0)
        };
        view.moves().into_iter().filter_map(weighed).collect()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = ([f64; 2], Vec<&'static str>)> {
        self.text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
            let mut words = line.split_whitespace();
            Some(([words.next()?.parse().ok()?, words.next()?.parse().ok()?], words.collect()))
        })
    }

    fn read(&self, rulebook: &Rulebook) -> HashMap<(u64, u16), [f64; 2]> {
        let mut weights = HashMap::<_, [f64; 2]>::new();
        for ([weak, strong], moves) in self.lines() {
            let add = |game: Arc<dyn Game>, text: &&str| {
                let mv = game.mover_view().read_move(text).ok()?;
                let (key, code) = game.mover_view().canonical(mv)?;
                let sum = weights.entry((key, code.0)).or_default();
                *sum = [sum[0] + weak, sum[1] + strong];
                Some(game.play(mv))
            };
            rulebook.start(&Setup::default()).ok().and_then(|it| moves.iter().try_fold(it, add));
        }
        weights
    }
}
