//! The Generic Game Format of the Othello servers: `(;GM[Othello]BO[8 ... *]B[f5//1.2]W[d6];)`.

mod reader;
mod writer;

pub use reader::read;
pub(super) use reader::{game_length, start_of_game};
pub use writer::{Game, write, write_game};

use crate::rules::Reason;

const USUAL_START: &str = "---------------------------OX------XO--------------------------- X";

/// The properties that are tags under another name.
const TAGS: [(&str, &str); 10] = [
    ("PC", "Site"),
    ("DT", "Date"),
    ("PB", "Black"),
    ("PW", "White"),
    ("RB", "BlackElo"),
    ("RW", "WhiteElo"),
    ("TI", "TimeLimit"),
    ("TB", "BlackTimeLimit"),
    ("TW", "WhiteTimeLimit"),
    ("KM", "Komi"),
];
/// What follows `_` in a date.
const TIME_TAG: &str = "Time";
/// The type of match, unless it is the plain `8`.
const TYPE_TAG: &str = "MatchType";
/// Black's lead in discs.
const MARGIN_TAG: &str = "Margin";
/// Any other property is a tag with this before its name.
const OTHER_PREFIX: &str = "GGF_";
/// The letters that may follow a result, each with its `Termination` tag and its reason.
const ENDINGS: [(&str, &str, Reason); 3] = [
    ("r", "resignation", Reason::Resignation),
    ("t", "time forfeit", Reason::Timeout),
    ("s", "agreement", Reason::Agreement),
];
/// The comment commands for what follows a move: its score for the mover, and the time that it took.
pub const MOVE_COMMANDS: [&str; 2] = ["score", "emt"];

/// A move without the evaluation and time that may follow it, as in `F5/1.2/0.3`.
pub fn bare_move(text: &str) -> &str {
    text.split('/').next().unwrap_or(text).trim()
}

/// A move as GGF writes it.
pub fn move_text(coordinates: &str) -> String {
    if coordinates == "pass" { "PA".to_owned() } else { coordinates.to_ascii_uppercase() }
}
