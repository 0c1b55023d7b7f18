//! What the search needs to know of antichess and losers.

use cozy_chess::{BitBoard, Piece, Square};

use super::position::ForcedCapture;
use crate::games::chess_family::{self, AccumulatorCache, ChessMove, Reach, Seek};
use crate::rules::Position;
use crate::search::{Handicap, Ladder, Salience, Score, Searchable, Situation, Tuning};

const COMMON: Tuning = Tuning {
    reverse_futility: Some(Score::new(120)),
    single_reply_extension: true,
    forced_choices: 2,
    ..Tuning::CAUTIOUS
};
const LOSERS: Tuning = Tuning { check_extension: true, ..COMMON };
const ANTICHESS: Tuning = Tuning { reductions: 55, singular: Some(Score::new(3)), ..COMMON };

const ANTICHESS_LADDER: Ladder = Ladder {
    rungs: [400, 450, 590, 700, 1050, 1360, 1640, 1760, 2300, 2660],
    levels: [790, 1190, 1820, 2420, 2860],
};
const LOSERS_LADDER: Ladder = Ladder {
    rungs: [400, 420, 550, 730, 1080, 1370, 1580, 1730, 2140, 2600],
    levels: [680, 1140, 1660, 2260, 2800],
};
const LOSERS_HANDICAPS: [Handicap; 4] = [
    Handicap::new(10, 900),
    Handicap::new(200, 250),
    Handicap::new(3_000, 70),
    Handicap::new(40_000, 12),
];
const ANTICHESS_HANDICAPS: [Handicap; 4] = [
    Handicap::new(5, 1_200),
    Handicap::new(100, 350),
    Handicap::new(2_000, 90),
    Handicap::new(30_000, 15),
];

/// A capture is never a choice here, so no move is noisy: a position with captures is forced, and
/// the search follows it past its horizon for that reason.
impl<const ROYAL: bool> Searchable for ForcedCapture<ROYAL> {
    type Scratch = AccumulatorCache;

    const TUNING: Tuning = if ROYAL { LOSERS } else { ANTICHESS };
    const ODDS_SCALE: i32 = 250;
    const HANDICAPS: [Handicap; 4] = if ROYAL { LOSERS_HANDICAPS } else { ANTICHESS_HANDICAPS };
    const LADDER: Ladder = if ROYAL { LOSERS_LADDER } else { ANTICHESS_LADDER };
    const ROUTES: usize = 4 * ChessMove::ROUTES;
    const ARRIVALS: usize = Piece::NUM * Square::NUM;

    fn salience(&self, mv: ChessMove, _: Option<ChessMove>) -> Salience {
        chess_family::salience(&self.0, mv, false)
    }

    #[inline]
    fn evaluate(&self, situation: Situation, accumulators: &mut AccumulatorCache) -> Score {
        self.estimate(situation, accumulators)
    }

    #[inline]
    fn situation(&self) -> Situation {
        let mut reach = Reach::default();
        if self.generate(&mut reach) {
            Situation::Forced
        } else if reach.0.is_empty() {
            Situation::Over
        } else if ROYAL && !self.0.checkers(self.0.turn).is_empty() {
            Situation::Check
        } else {
            Situation::Free
        }
    }

    #[inline]
    fn is_legal(&self, mv: ChessMove) -> bool {
        let mut seek = Seek::new(mv);
        self.generate(&mut seek);
        seek.found
    }

    #[inline]
    fn threats(&self) -> u64 {
        self.0.pieces.attacked_by(!self.0.turn).0
    }

    fn policy(&self, mv: ChessMove) -> i32 {
        offer_bonus(mv, self.threats())
    }

    #[inline]
    fn for_each_promising(&self, _: i32, mut visit: impl FnMut(ChessMove, i32)) {
        let threats = self.threats();
        self.for_each_move(|mv| visit(mv, offer_bonus(mv, threats)));
    }

    #[inline]
    fn route(&self, mv: ChessMove, threats: u64) -> usize {
        let [is_offer, is_capture] =
            [BitBoard(threats), self.0.theirs()].map(|it| usize::from(it.has(mv.to())));
        4 * mv.route() + 2 * is_offer + is_capture
    }

    #[inline]
    fn arrival(&self, mv: ChessMove) -> usize {
        self.0.mover(mv) as usize * Square::NUM + mv.to() as usize
    }
}

/// Offering a piece forces the reply, so it is tried first.
#[inline(always)]
fn offer_bonus(mv: ChessMove, threats: u64) -> i32 {
    5_000 * i32::from(BitBoard(threats).has(mv.to()))
}
