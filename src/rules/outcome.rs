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

/// Why a game ended. It displays as a few words that follow "by", which JSON and saves also use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Reason {
    Checkmate,
    Stalemate,
    #[display("threefold repetition")]
    Repetition,
    #[display("fifty-move rule")]
    FiftyMoves,
    #[display("insufficient material")]
    Material,
    /// A rule that only one game has, and that nothing else has to tell apart.
    #[display("{_0}")]
    Rule(&'static str),
    Resignation,
    Timeout,
    Agreement,
    Forfeit,
    Adjudication,
    /// A record states the result, and does not explain it.
    #[display("recorded result")]
    Recorded,
}

impl Reason {
    /// Those that the board does not show.
    pub const OFF_THE_BOARD: [Reason; 6] = [
        Reason::Adjudication,
        Reason::Resignation,
        Reason::Timeout,
        Reason::Agreement,
        Reason::Forfeit,
        Reason::Recorded,
    ];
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
    pub reason: Reason,
    /// A clause that explains the ruling to someone who did not expect it. May be empty.
    pub explanation: String,
}

impl Outcome {
    pub fn repetition() -> Outcome {
        Outcome::new(None, Reason::Repetition, "the same position has stood three times")
    }

    pub fn new(winner: Option<Side>, reason: Reason, explanation: impl Into<String>) -> Outcome {
        Outcome { winner, reason, explanation: explanation.into() }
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
