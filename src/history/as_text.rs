use std::fmt;
use std::ops::Deref;

use super::{History, Keys};

type Save<G> = Box<dyn Fn(&G) -> String + Send>;
type Load<G, E> = Box<dyn Fn(&str) -> Result<G, E> + Send>;

/// A [`History`] for a game that cannot be cloned, kept as text through its own save and load.
///
/// An undo or redo builds one game however many steps it takes. If that load fails, the error is
/// returned and the history stays where it was. Counts, the limit and the legend are read from the
/// `History<String>` that it dereferences to.
///
/// ```
/// use boardroom::TextHistory;
///
/// struct Nim(u32); // Not `Clone`.
///
/// let mut history = TextHistory::new(|nim: &Nim| nim.0.to_string(), |text| text.parse().map(Nim));
/// for matches_left in [21, 18, 16] {
///     history.turn(&Nim(matches_left));
/// }
/// assert_eq!(history.undo(2)?.map(|nim| nim.0), Some(21));
/// assert_eq!(history.redo_count(), 2);
/// # Ok::<(), std::num::ParseIntError>(())
/// ```
pub struct TextHistory<G, E> {
    texts: History<String>,
    save: Save<G>,
    load: Load<G, E>,
}

impl<G, E> TextHistory<G, E> {
    /// An empty history with the default limit.
    pub fn new(
        save: impl Fn(&G) -> String + Send + 'static,
        load: impl Fn(&str) -> Result<G, E> + Send + 'static,
    ) -> Self {
        TextHistory { texts: History::new(), save: Box::new(save), load: Box::new(load) }
    }

    /// As [`History::start`].
    pub fn start(&mut self, game: &G) {
        self.texts.start(&(self.save)(game));
    }

    /// As [`History::record`]. A game is unchanged if its text is.
    pub fn record(&mut self, game: &G) -> bool {
        self.texts.record(&(self.save)(game))
    }

    /// As [`History::turn`].
    pub fn turn(&mut self, game: &G) -> bool {
        self.texts.turn(&(self.save)(game))
    }

    /// Builds the current version, once the history has begun.
    pub fn current(&self) -> Result<Option<G>, E> {
        self.texts.current().map(|text| (self.load)(text)).transpose()
    }

    /// As [`History::undo`]. `Ok(None)` means that there was no step.
    pub fn undo(&mut self, steps: usize) -> Result<Option<G>, E> {
        self.load_at(self.texts.index_before(steps))
    }

    /// As [`History::redo`]. `Ok(None)` means that there was no step.
    pub fn redo(&mut self, steps: usize) -> Result<Option<G>, E> {
        self.load_at(self.texts.index_after(steps))
    }

    /// As [`History::clear`].
    pub fn clear(&mut self) {
        self.texts.clear();
    }

    /// As [`History::set_limit`].
    pub fn set_limit(&mut self, limit: usize) {
        self.texts.set_limit(limit);
    }

    /// As [`History::set_keys`].
    pub fn set_keys(&mut self, keys: Keys) {
        self.texts.set_keys(keys);
    }

    fn load_at(&mut self, index: Option<usize>) -> Result<Option<G>, E> {
        let Some(index) = index else { return Ok(None) };
        let game = (self.load)(&self.texts.versions[index])?;
        self.texts.go_to(index);
        Ok(Some(game))
    }
}

impl<G, E> Deref for TextHistory<G, E> {
    type Target = History<String>;

    fn deref(&self) -> &History<String> {
        &self.texts
    }
}

impl<G, E> fmt::Debug for TextHistory<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextHistory").field("texts", &self.texts).finish_non_exhaustive()
    }
}
