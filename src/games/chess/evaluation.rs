//! A trained network, in centipawns, with help in the endings that games show it too little of.

use cozy_chess::{BitBoard, Color, Piece};

use super::Chess;
use crate::games::chess_family::{
    AccumulatorCache, Placement, centrality, distance, material_value,
};
use crate::search::{Network, Score, Weights};

static WEIGHTS: Weights<Network> = Weights::new(include_bytes!("chess.weights"));
const BUCKETS: usize = 4;

#[inline]
pub fn evaluate(position: &Chess, accumulators: &mut AccumulatorCache) -> Score {
    let board = &position.board;
    let worth = accumulators.score(WEIGHTS.get(), board, true, bucket(&board.pieces)).value()
        + hunt(&board.pieces, board.turn)
        - hunt(&board.pieces, !board.turn);
    let leader = if worth > 0 { board.turn } else { !board.turn };
    let worth = if lead_is_barren(&board.pieces, leader) { worth / 8 } else { worth };
    // Fading toward the fifty-move draw makes the side that is ahead get on with it.
    Score::estimate(worth * (200 - i32::from(board.quiet_plies.min(100))) / 200)
}

#[inline(always)]
fn bucket(pieces: &Placement) -> u8 {
    (pieces.occupied().len().saturating_sub(1) as usize * BUCKETS / 32).min(BUCKETS - 1) as u8
}

/// With no pawn and little else, being a minor piece up is no win, and nor are two knights.
#[inline(always)]
fn lead_is_barren(pieces: &Placement, leader: Color) -> bool {
    let officers = |color| {
        let worth = |piece| material_value(piece) * pieces.of(color, piece).len();
        [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen].map(worth).iter().sum::<u32>()
    };
    pieces.of(leader, Piece::Pawn).is_empty()
        && match (officers(leader), officers(!leader)) {
            (6, 0) => pieces.of(leader, Piece::Knight).len() == 2,
            (ours, theirs) => ours <= 8 && ours <= theirs + 3,
        }
}

/// Every position against a bare king wins alike, so games teach little of how to close in.
#[inline(always)]
fn hunt(pieces: &Placement, hunter: Color) -> i32 {
    const PER_STEP_TO_EDGE: i32 = 30;
    const PER_STEP_CLOSER: i32 = 30;
    const PER_STEP_TO_CORNER: i32 = 80;
    let (prey, kings) = (pieces.color(!hunter), pieces.piece(Piece::King));
    if !prey.is_subset(kings) {
        return 0;
    }
    let (bishops, knights) = (pieces.piece(Piece::Bishop), pieces.piece(Piece::Knight));
    let has_major = !pieces.straight_sliders().is_empty();
    let can_mate = has_major || (!bishops.is_empty() && (bishops | knights).len() > 1);
    let Some((own, prey)) =
        (kings ^ prey).next_square().zip(prey.next_square()).filter(|_| can_mate)
    else {
        return 0;
    };
    let mut net = PER_STEP_TO_EDGE * (6 - centrality(prey) as i32)
        + PER_STEP_CLOSER * (7 - distance(own, prey) as i32);
    if !has_major && bishops.len() == 1 {
        // Bishop and knight mate only in a corner of the bishop's colour.
        let is_dark = bishops.is_subset(BitBoard::DARK_SQUARES);
        let file = if is_dark { prey.file() } else { prey.file().flip() };
        net += PER_STEP_TO_CORNER * (7 - file as i32 - prey.rank() as i32).abs();
    }
    net
}

#[cfg(feature = "train")]
pub mod training {
    use super::{BUCKETS, Chess, WEIGHTS, bucket};
    use crate::games::chess_family::learning::{learning, snapshot};
    use crate::search::Situation;
    use crate::search::learning::{Learnable, Learning, Snapshot};

    pub static LEARNING: Learning = learning::<Chess>(&WEIGHTS, BUCKETS);

    impl Learnable for Chess {
        fn snapshot(&self, situation: Situation) -> Option<Snapshot> {
            (situation == Situation::Free).then(|| snapshot(&self.board, bucket(self.pieces())))
        }
    }
}
