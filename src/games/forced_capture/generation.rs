//! Legal moves: the captures if there are any, otherwise the rest.

use arrayvec::ArrayVec;
use cozy_chess::{
    BitBoard, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_bishop_rays,
    get_king_moves, get_knight_moves, get_line_rays, get_pawn_attacks, get_pawn_quiets,
    get_rook_moves, get_rook_rays,
};

use super::position::ForcedCapture;
use crate::games::chess_family::{ChessMove, castling_targets, pawn_attacks};

/// Sixteen pieces, a queen's lines taken in two parts, and castling or en passant.
const MAX_BATCHES: usize = 34;

/// Moves of one piece.
#[derive(Clone, Copy)]
pub struct Batch {
    pub from: Square,
    pub targets: BitBoard,
    promotes: bool,
}

impl Batch {
    #[inline(always)]
    pub fn count(&self, promotions: &[Piece]) -> usize {
        self.targets.len() as usize * if self.promotes { promotions.len() } else { 1 }
    }

    #[inline(always)]
    pub fn for_each(&self, promotions: &[Piece], visit: &mut impl FnMut(ChessMove)) {
        // To a `ChessMove`, promoting to a pawn is not promoting.
        let pieces = if self.promotes { promotions } else { &[Piece::Pawn] };
        for to in self.targets {
            for &piece in pieces {
                visit(ChessMove::new(self.from, to, Some(piece)));
            }
        }
    }
}

/// What a royal king's safety asks of the other pieces.
struct Duty {
    king: Square,
    /// Where a move must end to answer any check.
    answers: BitBoard,
    pinned: BitBoard,
}

impl<const ROYAL: bool> ForcedCapture<ROYAL> {
    pub const PROMOTIONS: &[Piece] = if ROYAL {
        &[Piece::Rook, Piece::Knight, Piece::Bishop, Piece::Queen]
    } else {
        &[Piece::King, Piece::Rook, Piece::Knight, Piece::Bishop, Piece::Queen]
    };

    #[inline(always)]
    pub fn batches(&self) -> ArrayVec<Batch, MAX_BATCHES> {
        let mut batches = ArrayVec::new();
        self.generate(
            #[inline(always)]
            |batch| {
                if !batch.targets.is_empty() {
                    batches.push(batch);
                }
            },
        );
        batches
    }

    /// Emits the legal moves in batches, some of them empty. Says whether they are captures.
    #[inline(always)]
    pub fn generate(&self, mut emit: impl FnMut(Batch)) -> bool {
        if self.is_decided() {
            return false;
        }
        let duty = self.duty();
        let captures = self.captures(&duty, &mut emit);
        if !captures {
            self.quiet_moves(&duty, &mut emit);
        }
        captures
    }

    #[inline]
    pub fn can_capture(&self) -> bool {
        !self.is_decided() && self.captures(&self.duty(), &mut |_| {})
    }

    #[inline(always)]
    fn captures(&self, duty: &Duty, emit: &mut impl FnMut(Batch)) -> bool {
        let board = &self.0;
        let victims = board.linked(board.theirs());
        let mut found = BitBoard::EMPTY;
        let mut emit = |batch: Batch| {
            found |= batch.targets;
            emit(batch);
        };
        for from in board.men.of(board.turn, Piece::Pawn) & pawn_attacks(victims, !board.turn) {
            emit(self.pawn_batch(duty, from, get_pawn_attacks(from, board.turn) & victims));
        }
        if let Some(skipped) = board.en_passant {
            for from in self.en_passant_capturers() {
                emit(Batch { from, targets: skipped.bitboard(), promotes: false });
            }
        }
        self.officer_moves(duty, victims, &mut emit);
        !found.is_empty()
    }

    #[inline(always)]
    fn quiet_moves(&self, duty: &Duty, emit: &mut impl FnMut(Batch)) {
        let (board, occupied) = (&self.0, self.0.men.occupied());
        let vacant = !board.linked(occupied);
        for from in board.men.of(board.turn, Piece::Pawn) {
            emit(self.pawn_batch(duty, from, get_pawn_quiets(from, board.turn, occupied) & vacant));
        }
        self.officer_moves(duty, vacant, emit);
        if ROYAL {
            let rooks = (board.castling & board.ours()).into_iter();
            let targets = rooks.filter(|&rook| self.can_castle(duty.king, rook)).collect();
            emit(Batch { from: duty.king, targets, promotes: false });
        }
    }

    #[inline(always)]
    fn officer_moves(&self, duty: &Duty, allowed: BitBoard, emit: &mut impl FnMut(Batch)) {
        let (men, ours) = (&self.0.men, self.0.ours());
        let occupied = men.occupied();
        for from in ours & men.piece(Piece::Knight) {
            emit(self.batch(duty, from, get_knight_moves(from) & allowed));
        }
        for from in ours & men.diagonal_sliders() {
            emit(self.batch(duty, from, get_bishop_moves(from, occupied) & allowed));
        }
        for from in ours & men.straight_sliders() {
            emit(self.batch(duty, from, get_rook_moves(from, occupied) & allowed));
        }
        for from in ours & men.piece(Piece::King) {
            let steps = get_king_moves(from) & allowed;
            let targets = if ROYAL { self.safe_king_steps(from, steps) } else { steps };
            emit(Batch { from, targets, promotes: false });
        }
    }

    #[inline(always)]
    fn pawn_batch(&self, duty: &Duty, from: Square, targets: BitBoard) -> Batch {
        let promotes = from.rank() == Rank::Seventh.relative_to(self.0.turn);
        Batch { promotes, ..self.batch(duty, from, targets) }
    }

    #[inline(always)]
    fn batch(&self, duty: &Duty, from: Square, targets: BitBoard) -> Batch {
        let targets = if !ROYAL {
            targets
        } else if !self.0.teleports.is_empty() {
            self.safe_by_trial(from, targets)
        } else if duty.pinned.has(from) {
            targets & duty.answers & get_line_rays(duty.king, from)
        } else {
            targets & duty.answers
        };
        Batch { from, targets, promotes: false }
    }

    #[inline(always)]
    fn duty(&self) -> Duty {
        let (board, men) = (&self.0, &self.0.men);
        let king = men.of(board.turn, Piece::King).next_square().unwrap_or(Square::A1);
        let mut duty = Duty { king, answers: BitBoard::FULL, pinned: BitBoard::EMPTY };
        if !ROYAL {
            return duty;
        }
        let leapers = get_knight_moves(king) & men.piece(Piece::Knight)
            | get_pawn_attacks(king, board.turn) & men.piece(Piece::Pawn);
        for checker in leapers & board.theirs() {
            duty.answers &= checker.bitboard();
        }
        let sliders = get_bishop_rays(king) & men.diagonal_sliders()
            | get_rook_rays(king) & men.straight_sliders();
        for slider in sliders & board.theirs() {
            let between = get_between_rays(king, slider);
            match (between & men.occupied()).len() {
                0 => duty.answers &= between | slider.bitboard(),
                1 => duty.pinned |= between,
                _ => {}
            }
        }
        duty
    }

    #[inline(always)]
    fn safe_king_steps(&self, king: Square, steps: BitBoard) -> BitBoard {
        if !self.0.teleports.is_empty() {
            return self.safe_by_trial(king, steps);
        }
        let blockers = self.0.men.occupied() ^ king.bitboard();
        let mut safe = BitBoard::EMPTY;
        for to in steps {
            if self.0.men.attackers(to, blockers).is_disjoint(self.0.theirs()) {
                safe |= to.bitboard();
            }
        }
        safe
    }

    /// Makes each move and looks: pins and checks do not follow lines once pieces can teleport.
    #[inline(never)]
    fn safe_by_trial(&self, from: Square, targets: BitBoard) -> BitBoard {
        let is_safe = |&to: &Square| {
            self.0.after(ChessMove::new(from, to, None)).checkers(self.0.turn).is_empty()
        };
        targets.into_iter().filter(is_safe).collect()
    }

    #[inline(always)]
    pub(super) fn en_passant_capturers(&self) -> BitBoard {
        let board = &self.0;
        let Some(skipped) = board.en_passant else { return BitBoard::EMPTY };
        let pawns = get_pawn_attacks(skipped, !board.turn) & board.men.of(board.turn, Piece::Pawn);
        let may_take =
            |&from: &Square| !ROYAL || !self.safe_by_trial(from, skipped.bitboard()).is_empty();
        pawns.into_iter().filter(may_take).collect()
    }

    #[inline(always)]
    fn can_castle(&self, king: Square, rook: Square) -> bool {
        let (men, occupied) = (&self.0.men, self.0.men.occupied());
        get_between_rays(king, rook).is_disjoint(occupied) && {
            let (landing, crossed) = castling_targets(ChessMove::new(king, rook, None));
            let is_safe = |square| men.attackers(square, occupied).is_disjoint(self.0.theirs());
            [king, crossed, landing].into_iter().all(is_safe)
        }
    }
}
