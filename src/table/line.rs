//! The record of a game at the table: its start, and each thing that happened.

use std::sync::Arc;
use std::time::Duration;

use super::TimeControl;
use crate::record::Notes;
use crate::rules::{BySide, Choice, Game, Outcome, Side, View, Viewer};

/// Everything that play depends on, at the start of a turn.
#[derive(Clone)]
pub struct Moment {
    pub game: Arc<dyn Game>,
    pub outcome: Option<Outcome>,
    pub clocks: BySide<Option<Duration>>,
    pub has_moved: BySide<bool>,
    /// How many of the entries are each side's [`Action::Try`].
    pub tries: BySide<usize>,
    /// How many entries of the line lead here.
    pub length: usize,
}

impl Moment {
    pub fn first(game: Arc<dyn Game>, control: Option<TimeControl>) -> Moment {
        Moment {
            outcome: game.outcome(),
            game,
            clocks: BySide::from_fn(|_| control.map(|control| control.initial)),
            has_moved: BySide::default(),
            tries: BySide::default(),
            length: 0,
        }
    }

    /// The next moment, in which the game stands as `game`.
    pub fn then(&self, game: Arc<dyn Game>) -> Moment {
        Moment { outcome: game.outcome(), game, length: self.length + 1, ..*self }
    }

    /// The length without the tries.
    pub fn plies(&self) -> usize {
        self.length - self.tries.white - self.tries.black
    }

    pub fn view(&self, viewer: Viewer) -> Arc<dyn View> {
        Arc::clone(&self.game).view(viewer)
    }

    pub fn mover_view(&self) -> Arc<dyn View> {
        self.game.mover_view()
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Moment) -> bool {
        Arc::ptr_eq(&self.game, &other.game)
            && (self.length, self.clocks) == (other.length, other.clocks)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// As its player would write it.
    Move(Choice),
    /// In a blind game, a try that was turned down or a question to the referee.
    Try(Choice),
    /// A change to one of the game's options.
    Amend { option: String, value: String },
    /// An ending that the board does not show, such as a resignation.
    End(Outcome),
}

pub struct Entry {
    pub action: Action,
    /// A blind move as someone who saw the whole board would write it.
    pub in_full: Option<Choice>,
    /// The side that was to move.
    pub side: Side,
    pub after: Moment,
    /// It is the first thing in its step.
    pub starts_step: bool,
    /// The annotations that it was loaded with.
    pub notes: Notes,
}

impl Entry {
    /// The move or try as `viewer` may know it.
    pub fn seen_by(&self, viewer: Viewer) -> Option<&Choice> {
        match (&self.action, viewer) {
            (Action::Move(choice), Viewer::Spectator) => {
                Some(self.in_full.as_ref().unwrap_or(choice))
            }
            (Action::Try(choice), Viewer::Spectator) => Some(choice),
            (Action::Move(choice) | Action::Try(choice), Viewer::Player(side))
                if side == self.side =>
            {
                Some(choice)
            }
            _ => None,
        }
    }
}

pub struct Line {
    pub start: Moment,
    /// The comments before the first move that it was loaded with.
    pub comments: Vec<String>,
    pub entries: Vec<Entry>,
}

impl Line {
    pub fn starting_at(start: Moment) -> Line {
        Line { start, comments: Vec::new(), entries: Vec::new() }
    }

    /// The moment after `length` entries.
    pub fn moment(&self, length: usize) -> &Moment {
        length.checked_sub(1).map_or(&self.start, |index| &self.entries[index].after)
    }

    pub fn moment_mut(&mut self, length: usize) -> &mut Moment {
        length.checked_sub(1).map_or(&mut self.start, |index| &mut self.entries[index].after)
    }

    /// Whether the entry at `index` goes on with a turn that a try began.
    pub fn follows_try(&self, index: usize) -> bool {
        index.checked_sub(1).is_some_and(|last| matches!(self.entries[last].action, Action::Try(_)))
    }

    pub fn move_count(&self, length: usize) -> usize {
        self.entries[..length]
            .iter()
            .filter(|entry| matches!(entry.action, Action::Move(_)))
            .count()
    }
}
