use cozy_chess::{BitBoard, Piece, PieceMoves, Square};

use super::position::{LAST_RANKS, visit_each};
use super::{Chess, evaluation, exchange};
use crate::games::chess_family::ChessMove;
use crate::search::{Handicap, Score, Searchable, Situation, Tuning};

impl Chess {
    /// The targets among `moves` that capture or promote.
    #[inline(always)]
    fn noisy_targets(&self, moves: PieceMoves) -> BitBoard {
        let mut noisy = self.board.colors(!self.board.side_to_move());
        if moves.piece == Piece::Pawn {
            noisy |= LAST_RANKS | self.skipped_square().map_or(BitBoard::EMPTY, Square::bitboard);
        }
        moves.to & noisy
    }
}

impl Searchable for Chess {
    const TUNING: Tuning = Tuning::DEFAULT;
    const HANDICAPS: [Handicap; 4] = [
        Handicap::new(30, 260),
        Handicap::new(400, 90),
        Handicap::new(3_000, 35),
        Handicap::new(25_000, 12),
    ];
    const ROUTES: usize = ChessMove::ROUTES;
    const ARRIVALS: usize = Piece::NUM * Square::NUM;
    const HAS_NOISY_MOVES: bool = true;

    #[inline]
    fn evaluate(&self) -> Score {
        evaluation::evaluate(self)
    }

    #[inline]
    fn situation(&self) -> Situation {
        if self.in_check() {
            Situation::Check
        } else if self.has_moves() {
            Situation::Free
        } else {
            Situation::Over
        }
    }

    #[inline]
    fn is_legal(&self, mv: ChessMove) -> bool {
        self.board.is_legal(mv.into())
    }

    #[inline]
    fn is_noisy(&self, mv: ChessMove) -> bool {
        mv.promotion().is_some() || self.captured(mv).is_some()
    }

    #[inline]
    fn for_each_noisy(&self, mut visit: impl FnMut(ChessMove)) {
        self.board.generate_moves(|moves| {
            visit_each(PieceMoves { to: self.noisy_targets(moves), ..moves }, &mut visit);
            false
        });
    }

    #[inline]
    fn for_each_quiet(&self, mut visit: impl FnMut(ChessMove)) {
        self.board.generate_moves(|moves| {
            for to in moves.to ^ self.noisy_targets(moves) {
                visit(ChessMove::new(moves.from, to, None));
            }
            false
        });
    }

    #[inline]
    fn promise(&self, mv: ChessMove) -> i32 {
        const HISTORY_PER_CENTIPAWN: i32 = 24;
        let gain = self.captured(mv).map_or(0, exchange::value)
            + mv.promotion().map_or(0, exchange::value);
        gain * HISTORY_PER_CENTIPAWN
    }

    #[inline]
    fn exchange_reaches(&self, mv: ChessMove, threshold: Score) -> bool {
        self.gains_at_least(mv, threshold.value())
    }

    #[inline]
    fn route(&self, mv: ChessMove) -> usize {
        mv.route()
    }

    #[inline]
    fn arrival(&self, mv: ChessMove) -> usize {
        let piece = self.board.piece_on(mv.from()).unwrap_or(Piece::Pawn);
        piece as usize * Square::NUM + mv.to() as usize
    }

    #[inline]
    fn null_move(&self) -> Option<Chess> {
        // With only pawns, having to move is too often what loses.
        let officers = self.board.colors(self.board.side_to_move())
            & !(self.board.pieces(Piece::Pawn) | self.board.pieces(Piece::King));
        if officers.is_empty() {
            return None;
        }
        Some(Chess { board: self.board.null_move()?, ..*self })
    }
}
