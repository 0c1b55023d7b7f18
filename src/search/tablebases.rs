//! Endings whose results are looked up.

use super::node::Window;
use super::worker::Variation;
use super::{MAX_PLY, Score};
use crate::rules::{Position, Refusal, Verdict};

/// A line of perfect play is cut off here.
const LINE_PLIES: usize = 12;

/// Opens the tablebases in some folders.
pub type OpenTablebases<P> = fn(&str) -> Result<Box<dyn Tablebases<P>>, Refusal>;

pub trait Tablebases<P: Position>: Send + Sync {
    /// For the side to move, if that is quick to find.
    fn verdict(&self, position: &P) -> Option<Verdict>;

    /// What a move leads to, for its mover.
    fn probe(&self, position: &P, mv: P::Move) -> Option<Probe>;
}

/// The exact result of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub verdict: Verdict,
    /// The plies until the count toward a draw is zeroed or the game is won, negative for the side
    /// that is losing. In a draw it is 0, unless only that count makes it one.
    pub dtz: i32,
}

impl Probe {
    pub const DRAW: Probe = Probe { verdict: Verdict::Draw, dtz: 0 };

    pub fn score(self) -> Score {
        Score::of_tablebase(self.verdict, (self.dtz.unsigned_abs() as usize).min(MAX_PLY))
    }

    /// What the search may make of the move. It can find a mate, or the draw that tests the opponent most.
    pub(super) fn bounds(self) -> Window {
        let (alpha, beta) = match (self.verdict, self.dtz.signum()) {
            (Verdict::Win, _) => (self.score(), Score::INFINITE),
            (Verdict::Loss, _) => (-Score::INFINITE, self.score()),
            (Verdict::Draw, 0) => {
                (Score::estimate(i32::MIN) + Score::GRAIN, Score::estimate(i32::MAX) - Score::GRAIN)
            }
            // One slip of the opponent's would bring the win back within the count.
            (Verdict::Draw, sign) => {
                (Score::estimate(sign * i32::MAX), Score::estimate(sign * i32::MAX))
            }
        };
        Window { alpha, beta }
    }
}

/// Perfect play from a move that wins or loses.
pub(super) fn line_from<P: Position>(
    tablebases: &dyn Tablebases<P>,
    position: &P,
    mv: P::Move,
) -> Variation<P::Move> {
    let next = |(before, mv): &(P, P::Move)| {
        let position = before.after(*mv);
        // Of two moves that zero the count, the one that ends the game is better.
        let worth = |&reply: &P::Move| {
            let score = tablebases.probe(&position, reply).map(Probe::score);
            (score, position.after(reply).count_moves() == 0)
        };
        let reply = position.moves().into_iter().max_by_key(worth)?;
        Some((position, reply))
    };
    std::iter::successors(Some((position.clone(), mv)), next)
        .map(|it| it.1)
        .take(LINE_PLIES)
        .collect()
}
