//! Puzzles, picked to suit the solver's rating.

mod supply;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use self::supply::{Puzzle, Supply, identity_of, require_puzzles, supply};
use super::course::{Course, Exercise, Word, played};
use super::standing::change_in_words;
use crate::engine::with_search_stack;
use crate::games::GameKind;
use crate::rules::{Game, MoveCode, Refusal, refuse};
use crate::search::{Limits, Request, Resources, Score, Signals};
use crate::store::GameFile;
use crate::store::journal::{Journal, Pool};
use crate::text::{listed, quoted, same_name};

/// Puzzles within this many points share a shelf, which holds no more than the second number.
const SHELF: (u16, usize) = (50, 40);
/// After so many rows, the nearest puzzle in hand will do. Reading on would keep the solver waiting.
const PATIENCE_ROWS: usize = 300_000;
const MAX_WARNINGS: usize = 5;
const MAX_THEMES: usize = 100;
const PROVING_NODES: u64 = 150_000;

#[derive(Clone)]
pub struct Selection {
    pub kind: &'static GameKind,
    /// In place of the game's own puzzles.
    pub file: Option<GameFile>,
    pub is_in_order: bool,
    pub theme: Option<String>,
    pub seed: u64,
}

impl Selection {
    /// The game's own, by rating.
    pub fn usual(kind: &'static GameKind) -> Selection {
        Selection { kind, file: None, is_in_order: false, theme: None, seed: rand::random() }
    }
}

pub struct Puzzles {
    selection: Selection,
    journal: Journal,
    supply: Supply,
    shelves: BTreeMap<u16, Vec<Puzzle>>,
    /// Some have been passed over for want of room since the supply began.
    has_spilt: bool,
    offered: HashSet<String>,
    themes: BTreeSet<String>,
    /// Every one has been tried before, so they come again unrated.
    is_repeating: bool,
    warnings: usize,
    rng: rand_pcg::Pcg64,
}

impl Puzzles {
    pub fn new(mut selection: Selection, journal: Journal) -> Result<Puzzles, Refusal> {
        let kind = selection.kind;
        if kind.rulebook.is_blind {
            refuse!("{} has no puzzles", kind.rulebook.title);
        }
        selection.file = selection.file.map(|file| file.assuming(Some(kind)).kept()).transpose()?;
        selection.file.iter().try_for_each(|file| require_puzzles(kind, file))?;
        Ok(Puzzles {
            supply: supply(kind, selection.file.clone())?,
            rng: SeedableRng::seed_from_u64(selection.seed),
            selection,
            journal,
            shelves: BTreeMap::new(),
            has_spilt: false,
            offered: HashSet::new(),
            themes: BTreeSet::new(),
            is_repeating: false,
            warnings: 0,
        })
    }

    fn warn(&mut self, fault: &Refusal, say: &dyn Fn(Word)) {
        self.warnings += 1;
        if self.warnings <= MAX_WARNINGS {
            say(Word::Warning(format!("{fault}; it is skipped")));
        }
    }

    fn has_theme(&mut self, puzzle: &Puzzle) -> bool {
        let Some(wanted) = &self.selection.theme else { return true };
        for theme in puzzle.themes().filter(|_| self.offered.is_empty()) {
            if self.themes.len() < MAX_THEMES && !self.themes.contains(theme) {
                self.themes.insert(crate::text::printable(theme).into_owned());
            }
        }
        puzzle.themes().any(|theme| same_name(theme, wanted))
    }

    fn is_fresh(&self, puzzle: &Puzzle) -> Result<bool, Refusal> {
        let identity = puzzle.identity();
        let is_met = || self.journal.has_met(self.selection.kind, Pool::Puzzles, &identity);
        Ok(!self.offered.contains(&identity) && (self.is_repeating || !is_met()?))
    }

    /// Reads on until it has a puzzle near a rating, or has to make do.
    fn pick(
        &mut self,
        rating: u16,
        signals: &Signals,
        say: &dyn Fn(Word),
    ) -> Result<Option<Puzzle>, Refusal> {
        let (wanted, mut rows, mut may_restart) = (rating / SHELF.0, 0, true);
        while !self.shelves.contains_key(&wanted)
            && (rows < PATIENCE_ROWS || self.shelves.is_empty())
            && !signals.is_stopped()
        {
            rows += 1;
            let puzzle = match self.supply.next() {
                Some(Ok(puzzle)) if self.has_theme(&puzzle) => puzzle,
                Some(Ok(_)) => continue,
                Some(Err(fault)) => {
                    self.warn(&fault, say);
                    continue;
                }
                None if self.has_spilt && std::mem::take(&mut may_restart) => {
                    self.restart()?;
                    continue;
                }
                None => break,
            };
            match puzzle.rating().map(|it| it / SHELF.0) {
                _ if self.selection.is_in_order => return Ok(Some(puzzle)),
                Some(shelf) if self.shelves.get(&shelf).is_some_and(|it| it.len() == SHELF.1) => {
                    self.has_spilt = true;
                }
                _ if !self.is_fresh(&puzzle)? => {}
                Some(shelf) => self.shelves.entry(shelf).or_default().push(puzzle),
                None => return Ok(Some(puzzle)),
            }
        }
        let Some(nearest) = self.shelves.keys().copied().min_by_key(|it| it.abs_diff(wanted))
        else {
            return Ok(None);
        };
        let mut shelf = self.shelves.remove(&nearest).unwrap_or_default();
        let puzzle = shelf.swap_remove(self.rng.random_range(..shelf.len()));
        self.shelves.extend((!shelf.is_empty()).then_some((nearest, shelf)));
        Ok(Some(puzzle))
    }

    fn restart(&mut self) -> Result<(), Refusal> {
        self.supply = supply(self.selection.kind, self.selection.file.clone())?;
        (self.shelves, self.has_spilt, self.warnings) =
            (BTreeMap::new(), false, self.warnings + MAX_WARNINGS * usize::from(self.warnings > 0));
        Ok(())
    }
}

impl Course for Puzzles {
    fn title(&self) -> &'static str {
        "Puzzles"
    }

    fn next(
        &mut self,
        signals: &Signals,
        say: &dyn Fn(Word),
    ) -> Result<Result<Exercise, String>, Refusal> {
        let own = self.journal.rating(self.selection.kind, Pool::Puzzles)?.value;
        let rating = (own + self.rng.random_range(-100.0..75.0)) as u16;
        while !signals.is_stopped() {
            match self.pick(rating, signals, say)?.map(|it| it.into_exercise(self.selection.kind)) {
                Some(Ok(exercise)) => {
                    self.offered.insert(identity_of(&exercise));
                    return Ok(Ok(exercise));
                }
                Some(Err(fault)) => self.warn(&fault, say),
                None if self.selection.is_in_order
                    || std::mem::replace(&mut self.is_repeating, true) =>
                {
                    break;
                }
                None => self.restart()?,
            }
        }
        match self.selection.theme.as_ref().filter(|_| self.offered.is_empty()) {
            Some(theme) if self.themes.is_empty() => {
                refuse!("no puzzle has the theme {}, or any other", quoted(theme))
            }
            Some(theme) => refuse!(
                "no puzzle has the theme {}: choose {}",
                quoted(theme),
                listed(&self.themes, "or")
            ),
            None => Ok(Err("There are no more puzzles.".to_owned())),
        }
    }

    /// Where the solution wins outright, so does any move that wins as soon.
    fn alternative(
        &mut self,
        game: &Arc<dyn Game>,
        mv: MoveCode,
        expected: &[String],
    ) -> Result<Option<Vec<String>>, Refusal> {
        let is_won =
            |end: &Arc<dyn Game>| end.outcome().is_some_and(|it| it.winner == Some(game.turn()));
        let after = game.play(mv);
        if is_won(&after) {
            return Ok(Some(Vec::new()));
        }
        let end = played(game, expected)?;
        let is_about_to_be_won = end.mover_view().moves().iter().all(|&mv| is_won(&end.play(mv)))
            && end.outcome().is_none();
        if after.outcome().is_some() || !(is_won(&end) || is_about_to_be_won) {
            return Ok(None);
        }
        let (kind, plies) = (self.selection.kind, expected.len() + usize::from(is_about_to_be_won));
        let report = with_search_stack(|| {
            let mut engine = (kind.engine)();
            engine.set_resources(Resources { hash_mebibytes: 2, threads: 1 })?;
            let limits = Limits {
                nodes: Some(PROVING_NODES),
                win_within: Some(plies.div_ceil(2) as u32),
                ..Limits::default()
            };
            engine.search(
                &*game.mover_view(),
                &Request { only: vec![mv], ..Request::within(limits) },
                &Signals::default(),
                &mut |_| {},
            )
        })??;
        let is_as_quick = |score: Score| {
            !score.is_loss() && score.plies_to_end().is_some_and(|it| it as usize <= plies)
        };
        Ok(report.lines.first().filter(|it| is_as_quick(it.score)).map(|line| {
            let moves = after.describe_line(&line.moves[1..]).into_iter();
            moves.filter(|it| it.gesture.to.is_some()).map(|it| it.coordinates).collect()
        }))
    }

    fn conclude(&mut self, exercise: &Exercise, is_solved: bool) -> Result<String, Refusal> {
        let (opponent, score) = (exercise.rating.map(f64::from), f64::from(u8::from(is_solved)));
        Ok(
            match self.journal.rate(
                exercise.kind,
                Pool::Puzzles,
                &identity_of(exercise),
                opponent,
                score,
            )? {
                Some(change) => format!("Your puzzle rating is {}.", change_in_words(change)),
                None if opponent.is_some() => {
                    "You have tried it before, so your rating stays.".to_owned()
                }
                None => String::new(),
            },
        )
    }
}
