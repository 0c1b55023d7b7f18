//! A move at the root, with what has been found out about it.

use super::node::Window;
use super::worker::Variation;
use super::{Probe, Score};
use crate::rules::Verdict;

pub struct RootMove<M> {
    pub mv: M,
    /// What a handicapped level adds to the move's score.
    pub taste: Score,
    pub probe: Option<Probe>,
    /// As [`RootMove::ranking`] gives it. Exact for the moves that lead the list.
    pub score: Score,
    pub variation: Variation<M>,
    pub nodes: u64,
}

impl<M: Copy> RootMove<M> {
    pub fn new(mv: M) -> RootMove<M> {
        let (variation, taste) = (Variation::from_iter([mv]), Score::DRAW);
        RootMove { mv, taste, probe: None, score: -Score::INFINITE, variation, nodes: 0 }
    }

    /// The window to search the move in, for its ranking to be exact in this one.
    pub fn window_for(&self, Window { alpha, beta }: Window) -> Window {
        Window { alpha: shifted(alpha, -self.taste), beta: shifted(beta, -self.taste) }
    }

    /// What a search has found, with the taste, and within what a tablebase allows.
    pub fn ranking(&self, found: Score) -> Score {
        let Window { alpha, beta } = self.probe.map_or(Window::FULL, Probe::bounds);
        shifted(found, self.taste).clamp(alpha, beta)
    }

    /// The score to tell, if there is one yet.
    pub fn worth(&self) -> Option<Score> {
        let is_searched = self.score != -Score::INFINITE;
        match self.probe {
            Some(probe) if probe.verdict == Verdict::Draw || !is_searched => Some(probe.score()),
            _ => is_searched.then(|| shifted(self.score, -self.taste)),
        }
    }
}

/// Taste moves estimates only: every level prefers a proven win, and the faster one.
fn shifted(score: Score, taste: Score) -> Score {
    if score.is_proven() { score } else { Score::estimate((score + taste).value()) }
}
