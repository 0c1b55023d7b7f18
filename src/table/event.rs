//! What the table tells. The words for each are in `client`.

use std::time::Duration;

use super::{Offer, Player, Presence, Seat};
use crate::command::Copying;
use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{BySide, Call, MoveInfo, Outcome, Ranking, Refusal, Shape, Side};
use crate::search::Level;
use crate::tree::Cursor;

#[derive(Clone)]
pub enum Event {
    /// Another game has come to the table.
    Began(String),
    Moved {
        side: Side,
        name: String,
        info: MoveInfo,
    },
    Passed(Side),
    Called(Call),
    /// One of a blind game's two people has come to the board, or it is left to nobody.
    Admitted(Option<Side>),
    /// The squares whose guesses have been set or removed.
    Guessed(Vec<(String, Option<Shape>)>),
    /// A list of tries has been made for the turn.
    Ranked(Ranking),
    /// Someone asked to see a blind game after this many entries of the sheet that `eyes` had.
    Replayed {
        entries: usize,
        eyes: Option<Side>,
    },
    Ended(Outcome),
    Undone {
        steps: usize,
        undone: Vec<String>,
    },
    Redone {
        steps: usize,
        redone: Vec<String>,
    },
    Amended {
        option: String,
        value: Option<String>,
    },
    Paused,
    Unpaused,
    Offered(Side, Offer),
    Declined(Side, Offer),
    HintsAllowed {
        side: Side,
        allows: bool,
        are_on: bool,
    },
    /// A distant player has come or gone.
    Attendance {
        side: Side,
        name: String,
        is_first: bool,
        presence: Presence,
    },
    Said {
        name: String,
        text: String,
    },
    DrawDeclined {
        side: Side,
        is_ahead: bool,
    },
    Renamed {
        side: Side,
        name: String,
    },
    Retimed {
        side: Side,
        time: Option<Duration>,
    },
    Seated {
        side: Side,
        player: Player,
    },
    Levelled {
        side: Side,
        level: Level,
        is_playing: bool,
    },
    Hint(MoveInfo),
    /// The computer could not do what it was asked.
    Failed {
        side: Side,
        reason: Refusal,
    },
    /// Someone asked to see the board.
    Board,
    /// Someone wants the board drawn after each move, or to play by ear.
    BoardSwitched(bool),
    /// Someone asked for work that is done away from the table.
    Study(Box<Subject>),
    /// Someone asked for the games of the open file that have these words. With none, it has just been opened.
    Listed(Option<String>),
    /// Someone asked what was played here, or in which games, among those of the open file that have these words.
    Explored {
        words: String,
        lists_games: bool,
    },
    /// The game that has been opened is one to go through.
    Opened,
    /// The table has been set at another place in its game.
    Stepped(Box<Cursor>),
    Editing(bool),
    /// With the game as the edit left it.
    Edited(Edit, Box<Cursor>),
    /// Text for the clipboard.
    Copied(Copying, String),
    /// The reply to a question or a request.
    Told(String),
    /// Something went wrong beside the game, which goes on.
    Warning(String),
}

/// What an edit did. A label names a move: `12... Nf6!?`.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Added {
        label: String,
        is_variation: bool,
    },
    Line(String),
    Promoted(String),
    Deleted {
        label: String,
        later: usize,
    },
    Commented {
        label: String,
        old: String,
        new: String,
    },
    Marked(String),
    Tagged {
        name: String,
        value: Option<String>,
    },
    /// How many, and the latest of them.
    Undone(usize, Option<Box<Edit>>),
    Redone(usize, Option<Box<Edit>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Study {
    Review,
    Analysis,
}

/// A game with nothing hidden, taken away from the table to be studied.
#[derive(Clone)]
pub struct Subject {
    pub study: Study,
    pub kind: &'static GameKind,
    /// A review is of the moves that lead here.
    pub cursor: Cursor,
    pub seats: BySide<Seat>,
    /// For a review to be written into. Its main line begins with those moves.
    pub record: Option<Record>,
}

impl Event {
    /// Whether the board should be shown afresh.
    pub fn shows_board(&self) -> bool {
        match self {
            Event::Called(call) => call.is_move,
            Event::Edited(edit, _) => !matches!(
                edit,
                Edit::Line(_)
                    | Edit::Promoted(_)
                    | Edit::Commented { .. }
                    | Edit::Marked(_)
                    | Edit::Tagged { .. }
            ),
            Event::Began(_)
            | Event::Moved { .. }
            | Event::Passed(_)
            | Event::Ended(_)
            | Event::Undone { .. }
            | Event::Redone { .. }
            | Event::Amended { .. }
            | Event::Admitted(_)
            | Event::Guessed(_)
            | Event::Ranked(_)
            | Event::Board
            | Event::Stepped(_) => true,
            _ => false,
        }
    }
}
