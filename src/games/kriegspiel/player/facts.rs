//! Whether a whole board would have made the referee say what was said.

use cozy_chess::{BitBoard, Piece, Square, get_between_rays};

use crate::games::chess_family::{
    Board, ChessMove, Gather, Generator, Guard, Reach, Seek, Sink, pawn_attacks,
};
use crate::games::kriegspiel::calls::{Announcement, Check, PawnTries, Victim};
use crate::games::kriegspiel::tries::is_pawn_capture;

/// What has been heard of the position since the last legal move.
#[derive(Clone)]
pub struct Facts {
    pub checks: Vec<Check>,
    pub pawn_tries: PawnTries,
    pub refused: Vec<ChessMove>,
}

impl Facts {
    pub fn of(told: &Announcement) -> Facts {
        Facts { checks: told.checks.clone(), pawn_tries: told.pawn_tries, refused: Vec::new() }
    }

    /// Whether few of the moves that could have been made would have led to them.
    pub fn are_striking(&self) -> bool {
        !self.checks.is_empty() || !matches!(self.pawn_tries, PawnTries::None | PawnTries::Untold)
    }

    pub fn fit(&self, board: &Board) -> bool {
        self.checks_fit(board)
            && self.pawn_tries_fit(board)
            && !is_in_check_after_moving(board)
            && !self.refused.iter().any(|&mv| is_legal(board, mv))
    }

    fn checks_fit(&self, board: &Board) -> bool {
        let (king, checkers) = (board.king(board.turn), board.checkers(board.turn));
        let gives =
            |&check: &Check| checkers.into_iter().any(|it| Check::between(it, king) == check);
        checkers.into_iter().count() == self.checks.len() && self.checks.iter().all(gives)
    }

    fn pawn_tries_fit(&self, board: &Board) -> bool {
        match self.pawn_tries {
            PawnTries::Untold => true,
            PawnTries::None => pawn_captures(board).0 == 0,
            PawnTries::Some => pawn_captures(board).0 > 0,
            PawnTries::Count(count) => pawn_captures(board).0 == count,
            PawnTries::From(squares) => pawn_captures(board).1 == squares,
        }
    }
}

/// Whether `mv` takes what the referee said was taken, and where.
pub fn capture_fits(board: &Board, mv: ChessMove, capture: Option<(Square, Victim)>) -> bool {
    let victim = board.victim(mv);
    let Some((square, kind)) = capture else { return victim.is_empty() };
    let is_pawn = !victim.is_disjoint(board.pieces.piece(Piece::Pawn));
    match kind {
        Victim::Pawn => victim.has(square) && is_pawn,
        Victim::Piece => victim.has(square) && !is_pawn,
        Victim::Untold => victim.has(square),
        Victim::EnPassant => board.is_en_passant(mv) && mv.to() == square,
    }
}

/// Whether the referee would allow a try that the mover's own pieces allow.
pub fn is_legal(board: &Board, mv: ChessMove) -> bool {
    if board.is_castling(mv) {
        let mut seek = Seek::new(mv);
        Generator::<true>::new(board, Guard::NONE).castling(&mut seek);
        return seek.found;
    }
    let is_clear = get_between_rays(mv.from(), mv.to()).is_disjoint(board.theirs());
    let captures = !board.victim(mv).is_empty();
    let suits_mover = board.mover(mv) != Piece::Pawn || captures == is_pawn_capture(board, mv);
    is_clear && suits_mover && !is_in_check_after_moving(&board.after(mv))
}

pub fn legal_moves(board: &Board) -> Gather<true> {
    let (generator, mut moves) = (Generator::new(board, Guard::of(board)), Gather::default());
    generator.pawn_captures(&mut moves);
    generator.pawn_steps(BitBoard::FULL, &mut moves);
    generator.officer_moves(!board.ours(), &mut moves);
    generator.castling(&mut moves);
    moves
}

pub fn has_moves(board: &Board) -> bool {
    let mut steps = Reach::default();
    Generator::<true>::new(board, Guard::of(board)).pawn_steps(BitBoard::FULL, &mut steps);
    !steps.0.is_empty() || legal_moves(board).has_any()
}

fn is_in_check_after_moving(board: &Board) -> bool {
    board.pieces.is_attacked(board.king(!board.turn), board.turn, board.pieces.occupied())
}

/// How many the referee would count, and the pawns that have them.
fn pawn_captures(board: &Board) -> (usize, BitBoard) {
    let (mut count, mut pawns) = (0, BitBoard::EMPTY);
    let attacked = pawn_attacks(board.pieces.of(board.turn, Piece::Pawn), board.turn);
    if board.en_passant.is_some_and(|it| attacked.has(it)) || !attacked.is_disjoint(board.theirs())
    {
        let mut moves = Gather::<true>::default();
        Generator::new(board, Guard::of(board)).pawn_captures(&mut moves);
        moves.for_each(|mv| {
            count += usize::from(mv.promotion().is_none_or(|piece| piece == Piece::Queen));
            pawns |= mv.from().bitboard();
        });
    }
    (count, pawns)
}
