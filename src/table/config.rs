//! How a table is set before play begins.

use std::time::Duration;

use super::{Player, Seat};
use crate::games::GameKind;
use crate::history::History;
use crate::record::TimeControl;
use crate::rules::{BySide, Setup, Side};

/// Choices made before a game starts or is loaded. What is left open takes its default, or stays
/// as the saved game had it.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub players: BySide<Option<Player>>,
    pub clock: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub undo_limit: Option<usize>,
    pub seed: Option<u64>,
    /// A rated opponent moves at once.
    pub is_quick: bool,
}

/// What the session knows and a pure table cannot.
#[derive(Clone, Debug, Default)]
pub struct Occasion {
    /// As PGN writes it: `2026.01.31`.
    pub date: String,
    /// Used unless the options give one.
    pub seed: u64,
}

/// What stays when a new game starts at the same table.
#[derive(Clone)]
pub struct TableConfig {
    pub kind: &'static GameKind,
    pub setup: Setup,
    pub seats: BySide<Seat>,
    pub control: Option<TimeControl>,
    /// What each side's clock was last set to by hand, if it was.
    pub times: BySide<Option<Option<Duration>>>,
    pub move_time: Option<Duration>,
    pub undo_limit: usize,
    /// With the length of the line, this is the whole of the computer's random state.
    pub seed: u64,
    /// The seed was asked for.
    pub is_seeded: bool,
    pub is_quick: bool,
}

impl TableConfig {
    pub fn new(kind: &'static GameKind, setup: Setup, occasion: &Occasion) -> TableConfig {
        TableConfig {
            kind,
            setup,
            seats: BySide::default(),
            control: None,
            times: BySide::default(),
            move_time: None,
            undo_limit: History::<()>::new().limit(),
            seed: occasion.seed,
            is_seeded: false,
            is_quick: false,
        }
    }

    /// A person moves first and the computer replies, but if the options give the first move to
    /// the computer, the other seat is left to the person.
    pub fn seat_by_default(&mut self, first: Side, options: &Options) {
        self.seats[!first].computer = matches!(options.players[first], None | Some(Player::Human));
    }

    pub fn apply(&mut self, options: &Options) {
        for side in Side::BOTH {
            if let Some(player) = &options.players[side] {
                self.seats[side].take_by(player.clone());
            }
        }
        if options.clock.is_some() {
            (self.control, self.times) = (options.clock, BySide::default());
        }
        self.move_time = options.move_time.or(self.move_time);
        self.undo_limit = options.undo_limit.unwrap_or(self.undo_limit);
        self.seed = options.seed.unwrap_or(self.seed);
        self.is_seeded |= options.seed.is_some();
        self.is_quick |= options.is_quick;
    }
}
