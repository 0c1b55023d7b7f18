//! A position that is only there to be looked at, such as a study's diagram with no kings.

use crate::games::chess_family::{Board, ChessMove, START, Variant, side_of};
use crate::rules::{Outcome, Position, Refusal, Setup, Side, Verdict};

/// It has no moves, and no ending.
#[derive(Clone)]
pub struct Illustration(Board);

impl Position for Illustration {
    type Move = ChessMove;

    fn turn(&self) -> Side {
        side_of(self.0.turn)
    }

    fn for_each_move(&self, _: impl FnMut(ChessMove)) {}

    fn count_moves(&self) -> usize {
        0
    }

    fn after(&self, mv: ChessMove) -> Illustration {
        Illustration(self.0.after(mv))
    }

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn final_verdict(&self) -> Verdict {
        Verdict::Draw
    }
}

impl Variant for Illustration {
    const ROYAL: bool = false;
    const COUNTS_PIECES: bool = false;

    fn from_setup(setup: &Setup) -> Result<Illustration, Refusal> {
        let given = Board::from_fen(setup.position.as_deref().unwrap_or(START))?;
        // It has no option to say that it is Chess960, so it keeps only the rights that read back.
        Board::from_fen(&given.fen()).map(Illustration)
    }

    fn board(&self) -> Board {
        self.0
    }

    fn with_options(&self, setup: Setup) -> Setup {
        setup
    }

    fn must_capture(&self) -> bool {
        false
    }

    fn ending(&self) -> Option<Outcome> {
        None
    }
}
