use std::fmt::Debug;

use super::{Gesture, Outcome, Refusal, Scene, Setup, Side, Verdict, refuse};

/// No accepted position has more moves: sixteen pieces with 27 each.
pub const MAX_MOVES: usize = 432;

/// A move in a form that only its own game can read. No game uses `u16::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct MoveCode(pub u16);

impl MoveCode {
    /// A turn that a record leaves out, though the rules allow no pass. Nobody can play it.
    pub const NULL: MoveCode = MoveCode(u16::MAX);
}

/// A position of a game in which both players see everything.
pub trait Position: Clone + Send + Sync + 'static {
    type Move: Copy + Eq + Debug + Send + Sync + From<MoveCode> + Into<MoveCode>;

    fn turn(&self) -> Side;

    /// Visits each legal move. A forced pass is a move; a finished game has none.
    ///
    /// Draws that players may play on through ([`Position::is_drawn`], repetition) are ignored.
    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// The number of moves that [`Position::for_each_move`] visits.
    fn count_moves(&self) -> usize;

    /// The position after a legal move.
    fn after(&self, mv: Self::Move) -> Self;

    /// Equal for positions that count as the same one.
    fn key(&self) -> u64;

    /// How the game stands, given that there is no move.
    fn final_verdict(&self) -> Verdict;

    /// Whether a rule draws the game even though moves remain.
    fn is_drawn(&self) -> bool {
        false
    }

    /// How far back this position could have stood before; 0 where repetition is no draw.
    fn repeatable_plies(&self) -> usize {
        0
    }

    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.for_each_move(|mv| moves.push(mv));
        moves
    }
}

/// What people need of a position: text in and out, a picture, and reasons.
pub trait Notation: Position {
    /// The only way in from raw input, so every position is valid.
    fn from_setup(setup: &Setup) -> Result<Self, Refusal>;

    /// The setup that gives this position back.
    fn setup(&self) -> Setup;

    /// The move as programs write it: one word with a letter and a digit in it, or `pass`. A bare
    /// number would be read as a move number, and a bare word as a command.
    fn coordinates(&self, mv: Self::Move) -> String;

    /// The move as a score sheet has it.
    fn notation(&self, mv: Self::Move) -> String {
        self.coordinates(mv)
    }

    /// What the move does, in words that can be read aloud.
    fn narrate(&self, mv: Self::Move) -> String;

    fn gesture(&self, mv: Self::Move) -> Gesture;

    /// Reads any unambiguous spelling of a legal move.
    fn read_move(&self, text: &str) -> Result<Self::Move, Refusal>;

    fn scene(&self) -> Scene;

    /// The ending that the position shows by itself, repetition aside.
    fn ending(&self) -> Option<Outcome>;

    /// The number that the next move has on a score sheet, if the position says.
    fn move_number(&self) -> Option<u32> {
        None
    }

    /// The number of the next move, in a game whose players count each side's moves apart.
    fn ordinal(&self) -> Option<u8> {
        None
    }

    /// A key and a code that are the same for all symmetric forms of this position and a move in it.
    /// The key does not depend on the move.
    fn canonical(&self, mv: MoveCode) -> (u64, MoveCode) {
        (hash_words([self.key(), self.turn() as u64]), mv)
    }

    fn forced_pass(&self) -> Option<Self::Move> {
        None
    }

    /// The position with the other side to move, if records of this game may skip a turn here.
    fn after_null_move(&self) -> Option<Self> {
        None
    }

    /// Whether `side` could still win by some series of moves.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// The position with one of the game's options changed in mid-game.
    fn amended(&self, option: &str, _value: &str) -> Result<Self, Refusal> {
        refuse!("{option} cannot be changed once the game is set up")
    }
}

/// Hashes a position that is a few bitboards, by folded multiplication.
#[inline(always)]
pub fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    // The fractions of the golden ratio and of pi: odd, and without pattern.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    const START: u64 = 0x243f_6a88_85a3_08d3;
    let fold = |value: u64| {
        let product = u128::from(value) * u128::from(MULTIPLIER);
        (product >> 64) as u64 ^ product as u64
    };
    fold(words.into_iter().fold(START, |hash, word| fold(hash ^ word)))
}
