//! Undo and redo for any game.

mod as_text;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub use as_text::TextHistory;

const DEFAULT_LIMIT: usize = 200;

/// The keys that a program offers for undo and redo.
///
/// ```
/// use boardroom::{History, Keys};
///
/// let mut history = History::new();
/// history.set_keys(Keys { undo: 'z', redo: 'y' });
/// history.turn(&21);
/// history.turn(&18);
/// assert_eq!(history.legend(), "z undo");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    /// `u` by default.
    pub undo: char,
    /// `r` by default.
    pub redo: char,
}

impl Default for Keys {
    fn default() -> Keys {
        Keys { undo: 'u', redo: 'r' }
    }
}

/// The versions of a game that a player can step back and forth through.
///
/// It keeps its own clone of each version and lends them out read-only, so a kept version never
/// changes. For a game that cannot be cloned, see [`TextHistory`]. `examples/nim.rs` is a whole
/// game that uses it.
///
/// ```
/// use boardroom::History;
///
/// let mut history = History::new();
/// let mut matches_left = 21;
/// history.turn(&matches_left); // The first turn is the beginning.
///
/// matches_left -= 3;
/// history.turn(&matches_left);
/// assert_eq!(history.legend(), "u undo");
///
/// assert_eq!(history.undo(1), Some(&21));
/// assert_eq!(history.undo(1), None);
/// assert_eq!(history.redo(5), Some(&18)); // As far as there are steps.
/// ```
#[derive(Clone, Debug)]
pub struct History<T> {
    versions: VecDeque<T>,
    /// The index of the current version, and so the number of steps that can be undone.
    cursor: usize,
    limit: usize,
    keys: Keys,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        History::with_limit(DEFAULT_LIMIT)
    }
}

impl<T> History<T> {
    /// An empty history in which the last 200 steps can be undone.
    pub fn new() -> Self {
        History::default()
    }

    /// An empty history in which the last `limit` steps can be undone; 0 keeps all.
    pub fn with_limit(limit: usize) -> Self {
        History { versions: VecDeque::new(), cursor: 0, limit, keys: Keys::default() }
    }

    /// Whether it has a beginning.
    pub fn begun(&self) -> bool {
        !self.versions.is_empty()
    }

    /// The version that the game stands at, once it has begun.
    pub fn current(&self) -> Option<&T> {
        self.versions.get(self.cursor)
    }

    /// Every kept version, oldest first. The current one is at index [`History::undo_count`].
    pub fn versions(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.versions.iter()
    }

    /// Goes back `steps`, or as far as there are steps. `None` means that it did not move.
    pub fn undo(&mut self, steps: usize) -> Option<&T> {
        let index = self.index_before(steps)?;
        self.go_to(index)
    }

    /// Goes forward `steps`, or as far as there are steps. `None` means that it did not move.
    pub fn redo(&mut self, steps: usize) -> Option<&T> {
        let index = self.index_after(steps)?;
        self.go_to(index)
    }

    /// How many steps can be undone.
    pub fn undo_count(&self) -> usize {
        self.cursor
    }

    /// How many steps can be redone.
    pub fn redo_count(&self) -> usize {
        self.versions.len().saturating_sub(self.cursor + 1)
    }

    /// Whether an undo would do anything.
    pub fn can_undo(&self) -> bool {
        self.undo_count() > 0
    }

    /// Whether a redo would do anything.
    pub fn can_redo(&self) -> bool {
        self.redo_count() > 0
    }

    /// Forgets every version, the beginning included. The limit and the keys stay.
    pub fn clear(&mut self) {
        self.versions.clear();
        self.cursor = 0;
    }

    /// Forgets the steps that could be redone.
    pub fn clear_redo(&mut self) {
        self.versions.truncate(self.cursor + 1);
    }

    /// How many steps it keeps for undo; 0 means all.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Changes the limit, and at once forgets the oldest steps beyond it.
    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        self.enforce_limit();
    }

    /// The keys that the legend names.
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// Changes the keys that the legend names.
    pub fn set_keys(&mut self, keys: Keys) {
        self.keys = keys;
    }

    /// `u undo  r redo`, each only while it does something.
    pub fn legend(&self) -> String {
        let undo = self.can_undo().then(|| format!("{} undo", self.keys.undo));
        let redo = self.can_redo().then(|| format!("{} redo", self.keys.redo));
        undo.into_iter().chain(redo).collect::<Vec<_>>().join("  ")
    }

    fn index_before(&self, steps: usize) -> Option<usize> {
        let steps = steps.min(self.undo_count());
        (steps > 0).then(|| self.cursor - steps)
    }

    fn index_after(&self, steps: usize) -> Option<usize> {
        let steps = steps.min(self.redo_count());
        (steps > 0).then(|| self.cursor + steps)
    }

    fn go_to(&mut self, index: usize) -> Option<&T> {
        self.cursor = index;
        self.enforce_limit();
        self.current()
    }

    fn enforce_limit(&mut self) {
        if self.limit > 0 && self.cursor > self.limit {
            self.versions.drain(..self.cursor - self.limit);
            self.cursor = self.limit;
        }
    }
}

impl<T: Clone + PartialEq> History<T> {
    /// Forgets everything and makes `game` the beginning.
    pub fn start(&mut self, game: &T) {
        self.clear();
        self.versions.push_back(game.clone());
    }

    /// Ends a step at `game` and discards what could be redone. Says whether it made a step.
    ///
    /// An unchanged game makes no step and keeps the redo line. In a history that has not begun,
    /// `game` becomes the beginning.
    pub fn record(&mut self, game: &T) -> bool {
        match self.current() {
            None => self.start(game),
            Some(current) if current == game => {}
            Some(_) => {
                self.clear_redo();
                self.versions.push_back(game.clone());
                self.go_to(self.cursor + 1);
                return true;
            }
        }
        false
    }

    /// Call this whenever the turn passes to a person.
    ///
    /// The first call sets the beginning, so whatever a computer played before it is never taken
    /// back. Later calls [`record`](History::record) a step.
    pub fn turn(&mut self, game: &T) -> bool {
        self.record(game)
    }

    /// Puts `game` in the place of the current version, without making or losing a step.
    pub fn revise(&mut self, game: &T) {
        match self.versions.get_mut(self.cursor) {
            Some(current) => *current = game.clone(),
            None => self.start(game),
        }
    }
}
