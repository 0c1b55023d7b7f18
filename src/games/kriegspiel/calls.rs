//! What the referee announces: as data for the computer, and word for word for people.

use cozy_chess::{BitBoard, File, Rank, Square};
use rpds::ListSync;

use super::rule_sets::RuleSet;
use crate::games::chess_family::{ChessMove, color_of};
use crate::rules::{Call, Outcome, Reason, Side};

pub const NOT_POSSIBLE: &str = "Not possible";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    Pawn,
    Piece,
    Untold,
    /// The square is the one landed on, not the victim's.
    EnPassant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    Knight,
    LongDiagonal,
    ShortDiagonal,
    Rank,
    File,
}

impl Check {
    pub const ALL: [Check; 5] =
        [Check::Knight, Check::LongDiagonal, Check::ShortDiagonal, Check::Rank, Check::File];

    /// How a piece on `from` checks a king on `king`.
    pub fn between(from: Square, king: Square) -> Check {
        let across = from.file() as i8 - king.file() as i8;
        let up = from.rank() as i8 - king.rank() as i8;
        let is_near_long_dark_diagonal = (king.file() < File::E) == ((king.rank() as u8) < 4);
        match (across, up) {
            (0, _) => Check::File,
            (_, 0) => Check::Rank,
            _ if across.abs() != up.abs() => Check::Knight,
            _ if (across == up) == is_near_long_dark_diagonal => Check::LongDiagonal,
            _ => Check::ShortDiagonal,
        }
    }

    /// In words, and in a record.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Check::Knight => ("by a knight", "CN"),
            Check::LongDiagonal => ("on the long diagonal", "CL"),
            Check::ShortDiagonal => ("on the short diagonal", "CS"),
            Check::Rank => ("on the rank", "CR"),
            Check::File => ("on the file", "CF"),
        }
    }
}

/// What the side to move is told of its pawn captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PawnTries {
    Untold,
    None,
    Some,
    Count(usize),
    From(BitBoard),
}

/// The calls that follow a legal move, or open the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Announcement {
    /// The side that is now to move.
    pub to_move: Side,
    pub capture: Option<(Square, Victim)>,
    pub promotes: bool,
    pub checks: Vec<Check>,
    pub ending: Option<Outcome>,
    pub pawn_tries: PawnTries,
}

impl Announcement {
    /// Where the piece stood that was taken.
    pub fn victims_square(&self) -> Option<Square> {
        self.capture.map(|(square, victim)| match victim {
            Victim::EnPassant => {
                Square::new(square.file(), Rank::Fourth.relative_to(color_of(self.to_move)))
            }
            _ => square,
        })
    }

    fn words(&self) -> Vec<String> {
        let side = self.to_move;
        let capture = self.capture.map(|(square, victim)| match victim {
            Victim::Pawn => format!("Pawn gone on {square}"),
            Victim::Piece => format!("Piece gone on {square}"),
            Victim::Untold => format!("Capture on {square}"),
            Victim::EnPassant => format!("Capture en passant on {square}"),
        });
        let promotion = self.promotes.then(|| format!("{} promotes", !side));
        let checks =
            self.checks.iter().map(|check| format!("{side} is in check {}", check.names().0));
        let last = match &self.ending {
            Some(ending) if ending.reason == Reason::Checkmate => {
                format!("{side} loses - checkmate!")
            }
            Some(ending) if ending.reason == Reason::Stalemate => {
                format!("{side} cannot move - stalemate!")
            }
            Some(ending) => ending.to_string(),
            None => format!("{side} to move{}", self.pawn_words()),
        };
        capture.into_iter().chain(promotion).chain(checks).chain([last]).collect()
    }

    fn pawn_words(&self) -> String {
        match self.pawn_tries {
            PawnTries::Untold | PawnTries::None => String::new(),
            PawnTries::Some => " with possible pawn capture(s)".to_owned(),
            PawnTries::Count(1) => " with 1 pawn try".to_owned(),
            PawnTries::Count(count) => format!(" with {count} pawn tries"),
            PawnTries::From(squares) => {
                let mut names: Vec<String> =
                    squares.into_iter().map(|square| square.to_string()).collect();
                names.sort();
                format!(" with pawn tries from {}", names.join(", "))
            }
        }
    }

    /// As a record has it: `Xe4,CF,P1`. It counts the pawn captures whether or not that was told.
    pub fn shorthand(&self, pawn_captures: usize) -> String {
        let capture = self.capture.map(|(square, _)| format!("X{square}"));
        let checks = self.checks.iter().map(|check| check.names().1.to_owned());
        let pawns = (pawn_captures > 0).then(|| format!("P{pawn_captures}"));
        capture.into_iter().chain(checks).chain(pawns).collect::<Vec<_>>().join(",")
    }
}

/// A try, and how its player would write it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub mv: ChessMove,
    pub notation: String,
}

/// Something that the referee ruled on. The attempt is there only for those who may know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Begun(Announcement),
    Illegal(Side, Option<Attempt>),
    Answered(Side, bool),
    Legal(Option<Attempt>, Announcement),
}

impl Ruling {
    /// The ruling as heard by someone who did not make the try, if they hear it at all.
    pub fn overheard(&self, rules: &RuleSet) -> Option<Ruling> {
        match self {
            Ruling::Illegal(side, _) => {
                rules.both_hear_illegal.then_some(Ruling::Illegal(*side, None))
            }
            Ruling::Legal(_, announcement) => Some(Ruling::Legal(None, announcement.clone())),
            public => Some(public.clone()),
        }
    }

    pub fn call(&self) -> Call {
        let (side, attempt, words) = match self {
            Ruling::Begun(announcement) => (!announcement.to_move, &None, announcement.words()),
            Ruling::Illegal(side, attempt) => (*side, attempt, vec!["Illegal move".to_owned()]),
            Ruling::Answered(side, any) => {
                (*side, &None, vec![if *any { "Any? Try" } else { "Any? No" }.to_owned()])
            }
            Ruling::Legal(attempt, announcement) => {
                let words = ["Legal move".to_owned()].into_iter().chain(announcement.words());
                (!announcement.to_move, attempt, words.collect())
            }
        };
        let attempt = attempt.as_ref().map(|attempt| attempt.notation.clone());
        Call { side, attempt, is_move: matches!(self, Ruling::Legal(..)), words }
    }
}

/// Rulings, the latest first.
pub type Log = ListSync<Ruling>;

pub fn calls_in(log: &Log, latest: usize) -> Vec<Call> {
    let mut calls: Vec<Call> = log.iter().take(latest).map(Ruling::call).collect();
    calls.reverse();
    calls
}
