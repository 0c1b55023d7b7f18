//! The word of a circuit's result that both players read.

use crate::garbling::Bit;
use crate::rules::Reason;

/// In the order in which they take precedence, which is that of their bits.
pub const ENDINGS: [Reason; 5] = [
    Reason::Checkmate,
    Reason::Stalemate,
    Reason::Material,
    Reason::FiftyMoves,
    Reason::Repetition,
];

/// As wires, or as numbers. What a rule set does not announce is zero.
#[derive(Default)]
pub struct Calls<T> {
    pub has_moved: T,
    /// How many tries failed before any question, and how many since.
    pub refused: T,
    pub refused_since: T,
    pub has_asked: T,
    pub has_any: T,
    pub captures: T,
    /// As the mover sees the board.
    pub square: T,
    /// The victim is a pawn or, where that is what is named, was taken en passant.
    pub is_special: T,
    pub promotes: T,
    /// A bit for each kind of check.
    pub checks: T,
    /// A bit for each of [`ENDINGS`].
    pub ending: T,
    /// A flag, a count, or the pawns as their owner sees the board.
    pub pawn_tries: T,
}

impl<T> Calls<T> {
    /// Each field with its width, from the lowest bit.
    fn layout(&mut self) -> [(&mut T, usize); 12] {
        [
            (&mut self.has_moved, 1),
            (&mut self.refused, 5),
            (&mut self.refused_since, 5),
            (&mut self.has_asked, 1),
            (&mut self.has_any, 1),
            (&mut self.captures, 1),
            (&mut self.square, 6),
            (&mut self.is_special, 1),
            (&mut self.promotes, 1),
            (&mut self.checks, 5),
            (&mut self.ending, 5),
            (&mut self.pawn_tries, 64),
        ]
    }
}

impl Calls<Vec<Bit>> {
    pub fn into_word(mut self) -> Vec<Bit> {
        let padded = |(field, width): (&mut Vec<Bit>, usize)| {
            std::mem::take(field).into_iter().chain(std::iter::repeat(Bit::FALSE)).take(width)
        };
        let mut word = Vec::from_iter(self.layout().into_iter().flat_map(padded));
        while word.pop_if(|bit| *bit == Bit::FALSE).is_some() {}
        word
    }
}

impl Calls<u64> {
    pub fn from_word(mut word: u128) -> Calls<u64> {
        let mut calls = Calls::default();
        for (field, width) in calls.layout() {
            (*field, word) = ((word & ((1 << width) - 1)) as u64, word >> width);
        }
        calls
    }
}
