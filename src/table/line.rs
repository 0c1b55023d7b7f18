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
            length: 0,
        }
    }

    /// The next moment, in which the game stands as `game`.
    pub fn then(&self, game: Arc<dyn Game>) -> Moment {
        Moment { outcome: game.outcome(), game, length: self.length + 1, ..*self }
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
    Move(Choice),
    /// A change to one of the game's options.
    Amend {
        option: String,
        value: String,
    },
    /// An ending that the board does not show, such as a resignation.
    End(Outcome),
}

pub struct Entry {
    pub action: Action,
    /// The side that was to move.
    pub side: Side,
    pub after: Moment,
    /// It is the first thing in its step.
    pub starts_step: bool,
    /// The annotations that it was loaded with.
    pub notes: Notes,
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

    /// The moves among the first `length` entries.
    pub fn moves(&self, length: usize) -> impl Iterator<Item = &Choice> {
        self.entries[..length].iter().filter_map(|entry| match &entry.action {
            Action::Move(choice) => Some(choice),
            _ => None,
        })
    }
}
