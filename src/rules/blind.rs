//! The vocabulary of blind games.

use std::collections::BTreeMap;

use super::{MoveInfo, Side};

/// What a referee says to one try, or to open the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The side that made the try.
    pub side: Side,
    /// The try, if the listener may know it.
    pub attempt: Option<String>,
    /// The try was played.
    pub is_move: bool,
    /// Each announcement, word for word.
    pub words: Vec<String>,
}

impl Call {
    /// In place of so many that are alike.
    pub fn repeated(&self, times: usize) -> String {
        if times == 1 {
            self.to_string()
        } else {
            format!("{}, {times} times.", self.to_string().trim_end_matches('.'))
        }
    }
}

impl std::fmt::Display for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(attempt) = &self.attempt {
            write!(f, "{} tries {attempt}. ", self.side)?;
        }
        f.write_str("Referee:")?;
        let stop = |words: &str| if words.ends_with(['.', '!']) { "" } else { "." };
        self.words.iter().try_for_each(|words| write!(f, " {words}{}", stop(words)))
    }
}

/// A turn's tries, fixed in advance. The first that is legal is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// With any question to the referee in its place among them.
    pub tries: Vec<MoveInfo>,
    /// The calls so far prove that one of them is legal.
    pub is_sure: bool,
}

impl Ranking {
    pub fn in_coordinates(&self) -> String {
        Vec::from_iter(self.tries.iter().map(|it| it.coordinates.as_str())).join(", ")
    }

    /// Each entry with its number from 1, which a question does not have.
    pub fn numbered(&self) -> impl Iterator<Item = (Option<usize>, &MoveInfo)> {
        let mut numbers = 1..;
        self.tries.iter().map(move |info| (info.gesture.to.and_then(|_| numbers.next()), info))
    }
}

/// As it is typed.
impl std::fmt::Display for Ranking {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Vec::from_iter(self.tries.iter().map(|it| it.notation.as_str())).join(", "))
    }
}

/// What the calls prove to one player. Squares are by name, and tries as that player would write them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Inference {
    /// How many pieces the enemy has, pawns and king included, if that can be known.
    pub men: Option<u32>,
    /// Where the enemy king may be.
    pub king: Vec<String>,
    /// The squares that hold an enemy, each with its kind or else `piece`.
    pub pieces: BTreeMap<String, &'static str>,
    pub empty: Vec<String>,
    /// The tries that have to be legal, and those that have to fail.
    pub sure: Vec<String>,
    pub hopeless: Vec<String>,
}
