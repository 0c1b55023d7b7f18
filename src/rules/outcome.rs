use std::cmp::Ordering;
use std::fmt;

use super::Side;

/// How a finished game stands for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

impl Verdict {
    pub fn by_count(mine: u32, theirs: u32) -> Verdict {
        match mine.cmp(&theirs) {
            Ordering::Less => Verdict::Loss,
            Ordering::Equal => Verdict::Draw,
            Ordering::Greater => Verdict::Win,
        }
    }

    pub fn winner(self, to_move: Side) -> Option<Side> {
        match self {
            Verdict::Loss => Some(!to_move),
            Verdict::Draw => None,
            Verdict::Win => Some(to_move),
        }
    }
}

/// The reasons that several games give, or that a referee has to tell apart.
pub mod reason {
    pub const CHECKMATE: &str = "checkmate";
    pub const STALEMATE: &str = "stalemate";
    pub const REPETITION: &str = "threefold repetition";
    pub const FIFTY_MOVES: &str = "fifty-move rule";
    pub const RESIGNATION: &str = "resignation";
    pub const TIMEOUT: &str = "timeout";
    pub const AGREEMENT: &str = "agreement";
    pub const FORFEIT: &str = "forfeit";
    pub const MATERIAL: &str = "insufficient material";
}

/// A winner, or a draw, as JSON has it.
pub fn result_word(winner: Option<Side>) -> &'static str {
    match winner {
        Some(Side::White) => "white",
        Some(Side::Black) => "black",
        None => "draw",
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    /// A few words that follow "by", such as "resignation".
    pub reason: String,
    /// A clause that explains the ruling to someone who did not expect it. May be empty.
    pub explanation: String,
}

impl Outcome {
    pub fn new(winner: Option<Side>, reason: &str, explanation: impl Into<String>) -> Outcome {
        Outcome { winner, reason: reason.to_owned(), explanation: explanation.into() }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(side) => write!(f, "{side} wins by {}", self.reason)?,
            None => write!(f, "Draw by {}", self.reason)?,
        }
        if !self.explanation.is_empty() {
            write!(f, ": {}", self.explanation)?;
        }
        f.write_str(".")
    }
}
