use std::fmt;
use std::time::Duration;

use super::{Player, Study, clock_face};
use crate::rules::{Call, Choice, Outcome, Refusal, Shape, Side};
use crate::search::Level;
use crate::text::{counted, listed};

/// Something that happened. It displays as one or more sentences.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Another game has come to the table.
    Began(String),
    Moved {
        side: Side,
        name: String,
        choice: Choice,
    },
    Passed(Side),
    Called(Call),
    /// One of a blind game's two people has come to the board, or it is left to nobody.
    Admitted(Option<Side>),
    Guessed {
        square: String,
        shape: Option<Shape>,
    },
    /// Someone asked to see a blind game after this many entries of the sheet that `eyes` had.
    Replayed {
        entries: usize,
        eyes: Option<Side>,
        caption: String,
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
    DrawOffered(Side),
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
    Hint(Choice),
    /// The computer could not do what it was asked.
    Failed {
        side: Side,
        reason: Refusal,
    },
    /// Someone asked to see the board.
    Board,
    /// Someone asked for work that is done away from the table.
    Study(Study),
    /// Someone asked for the games of the open file that have these words.
    Listed(String),
    /// The table has been set at another place in a recorded game, which this describes.
    Stepped(String),
    /// The reply to a question or a request.
    Told(String),
    /// Something went wrong beside the game, which goes on.
    Warning(String),
}

impl Event {
    /// Whether the board should be shown afresh.
    pub fn shows_board(&self) -> bool {
        use Event::{
            Admitted, Amended, Began, Board, Called, Ended, Guessed, Moved, Passed, Redone, Undone,
        };
        match self {
            Called(call) => call.is_move,
            Began(_) | Moved { .. } | Passed(_) | Ended(_) | Undone { .. } | Redone { .. } => true,
            Amended { .. } | Admitted(_) | Guessed { .. } | Board | Event::Stepped(_) => true,
            _ => false,
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Event::Began(text) | Event::Told(text) | Event::Stepped(text) => f.write_str(text),
            Event::Replayed { caption, .. } => f.write_str(caption),
            Event::Warning(text) => write!(f, "Warning: {text}."),
            Event::Moved { side, name, choice: Choice { notation, narration, .. } } => {
                write!(f, "{side} ")?;
                if *name != side.to_string() {
                    write!(f, "({name}) ")?;
                }
                write!(f, "plays {notation}: {narration}.")
            }
            Event::Passed(side) => write!(f, "{side} has no move and must pass."),
            Event::Ended(outcome) => outcome.fmt(f),
            Event::Undone { steps, undone } => write!(f, "Took back {}.", brief(*steps, undone)),
            Event::Redone { steps, redone } => write!(f, "Replayed {}.", brief(*steps, redone)),
            Event::Amended { option, value } => {
                write!(f, "The {option} option is now {}.", value.as_deref().unwrap_or("off"))
            }
            Event::Paused => f.write_str("The game is paused."),
            Event::Unpaused => f.write_str("The game goes on."),
            Event::DrawOffered(side) => {
                write!(f, "{side} offers a draw. {} can type draw to accept, or play on.", !*side)
            }
            Event::DrawDeclined { side, is_ahead } => {
                let why = if *is_ahead { "it likes its position" } else { "there is play left" };
                write!(f, "{side} declines the draw: {why}.")
            }
            Event::Renamed { side, name } => write!(f, "{side} is now called {name}."),
            Event::Retimed { side, time: Some(time) } => {
                write!(f, "{side} now has {} on the clock.", clock_face(*time))
            }
            Event::Retimed { side, time: None } => write!(f, "{side} now plays without a clock."),
            Event::Seated { side, player } => write!(f, "{side} is now played by {player}."),
            Event::Levelled { side, level, is_playing: true } => {
                write!(f, "{side} now plays at level {level}.")
            }
            Event::Levelled { side, level, is_playing: false } => {
                write!(f, "When the computer has {side}, it will play at level {level}.")
            }
            Event::Hint(choice) => write!(f, "Hint: {}, {}.", choice.notation, choice.narration),
            Event::Failed { side, reason } => {
                write!(f, "The computer failed for {side}: {reason}.")
            }
            Event::Called(call) => call.fmt(f),
            Event::Admitted(Some(side)) => write!(f, "{side} is at the board."),
            Event::Guessed { square, shape: Some(shape) } => {
                write!(f, "You guess a {} on {square}.", shape.name())
            }
            Event::Guessed { square, shape: None } => write!(f, "You have no guess on {square}."),
            Event::Board | Event::Study(_) | Event::Listed(_) | Event::Admitted(None) => Ok(()),
        }
    }
}

/// The moves themselves while they are few, and otherwise the number of steps.
fn brief(steps: usize, actions: &[String]) -> String {
    const MAX_LISTED: usize = 6;
    if actions.len() <= MAX_LISTED { listed(actions, "and") } else { counted(steps, "step") }
}
