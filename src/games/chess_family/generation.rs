//! Legal moves by kind. Each game decides which kinds it allows when.

use cozy_chess::{
    BitBoard, Color, File, Piece, Rank, Square, get_between_rays, get_bishop_moves,
    get_bishop_rays, get_king_moves, get_knight_moves, get_line_rays, get_pawn_attacks,
    get_pawn_quiets, get_rook_moves, get_rook_rays,
};

use super::batch::{Batch, Origin, Sink};
use super::{Board, ChessMove, castling_targets};

/// What a royal king's safety asks of the other pieces.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    /// Where a move must end to answer any check.
    answers: BitBoard,
    /// The pieces whose moves need a closer look: those that are pinned or, with teleports, all.
    restricted: BitBoard,
}

impl Guard {
    pub const NONE: Guard = Guard { answers: BitBoard::FULL, restricted: BitBoard::EMPTY };

    #[inline(always)]
    pub fn of(board: &Board) -> Guard {
        if !board.teleports.is_empty() {
            return Guard { restricted: BitBoard::FULL, ..Guard::NONE };
        }
        let (pieces, king, mut guard) = (&board.pieces, board.king(board.turn), Guard::NONE);
        let leapers = get_knight_moves(king) & pieces.piece(Piece::Knight)
            | get_pawn_attacks(king, board.turn) & pieces.piece(Piece::Pawn);
        for checker in leapers & board.theirs() {
            guard.answers &= checker.bitboard();
        }
        let sliders = get_bishop_rays(king) & pieces.diagonal_sliders()
            | get_rook_rays(king) & pieces.straight_sliders();
        for slider in sliders & board.theirs() {
            let between = get_between_rays(king, slider);
            let blockers = (between & pieces.occupied()).0;
            if blockers == 0 {
                guard.answers &= between | slider.bitboard();
            } else if blockers & (blockers - 1) == 0 {
                guard.restricted |= BitBoard(blockers);
            }
        }
        guard
    }

    /// Without teleports, whether the king is in check.
    #[inline(always)]
    pub fn sees_check(self) -> bool {
        self.answers != BitBoard::FULL
    }
}

#[derive(Clone, Copy)]
pub struct Generator<'a, const ROYAL: bool> {
    board: &'a Board,
    guard: Guard,
    movers: BitBoard,
}

impl<'a, const ROYAL: bool> Generator<'a, ROYAL> {
    #[inline(always)]
    pub fn new(board: &'a Board, guard: Guard) -> Self {
        Generator { board, guard, movers: board.ours() }
    }

    /// The same generator, for the pieces on `squares` alone.
    #[inline(always)]
    pub fn only(self, squares: BitBoard) -> Self {
        Generator { movers: self.movers & squares, ..self }
    }

    /// The squares on which a move captures, en passant aside.
    #[inline(always)]
    pub fn victims(self) -> BitBoard {
        self.board.linked(self.board.theirs())
    }

    /// The squares on which a move can end without capturing.
    #[inline(always)]
    pub fn vacant(self) -> BitBoard {
        !self.board.linked(self.board.pieces.occupied())
    }

    #[inline(always)]
    pub fn pawn_captures(self, sink: &mut impl Sink<ROYAL>) {
        let (pawns, victims) = (self.our(Piece::Pawn), self.victims());
        let free = pawns & !self.guard.restricted;
        for (edge, sideways) in [(File::A, -1), (File::H, 1)] {
            let step = self.forward() + sideways;
            let targets = shifted(free & !edge.bitboard(), step) & victims & self.guard.answers;
            sink.take(Batch { origin: Origin::Pawns(step), targets });
        }
        for from in pawns & self.guard.restricted {
            let targets = self.safe(from, get_pawn_attacks(from, self.board.turn) & victims);
            sink.take(Batch { origin: Origin::Pawn(from), targets });
        }
        if let Some(skipped) = self.board.en_passant {
            for from in self.board.en_passant_capturers(ROYAL) & pawns {
                sink.take(Batch { origin: Origin::Pawn(from), targets: skipped.bitboard() });
            }
        }
    }

    #[inline(always)]
    pub fn pawn_steps(self, onto: BitBoard, sink: &mut impl Sink<ROYAL>) {
        let (pawns, turn, occupied) =
            (self.our(Piece::Pawn), self.board.turn, self.board.pieces.occupied());
        let (step, onto) = (self.forward(), onto & self.vacant() & self.guard.answers);
        let single = shifted(pawns & !self.guard.restricted, step) & !occupied;
        let double = shifted(single & Rank::Third.relative_to(turn).bitboard(), step);
        sink.take(Batch { origin: Origin::Pawns(step), targets: single & onto });
        sink.take(Batch { origin: Origin::Pawns(2 * step), targets: double & onto });
        for from in pawns & self.guard.restricted {
            let targets = self.safe(from, get_pawn_quiets(from, turn, occupied) & onto);
            sink.take(Batch { origin: Origin::Pawn(from), targets });
        }
    }

    /// The moves of everything but pawns, castling aside.
    #[inline(always)]
    pub fn officer_moves(self, onto: BitBoard, sink: &mut impl Sink<ROYAL>) {
        let (pieces, occupied) = (&self.board.pieces, self.board.pieces.occupied());
        for from in self.our(Piece::Knight) {
            sink.take(self.officer(from, get_knight_moves(from) & onto));
        }
        for from in self.movers & pieces.diagonal_sliders() {
            sink.take(self.officer(from, get_bishop_moves(from, occupied) & onto));
        }
        for from in self.movers & pieces.straight_sliders() {
            sink.take(self.officer(from, get_rook_moves(from, occupied) & onto));
        }
        self.king_steps(onto, sink);
    }

    /// Those of [`Generator::officer_moves`] that end on one square. It does without the large
    /// tables of sliding moves, which are out of the cache unless a search is running.
    #[inline(always)]
    pub fn officer_moves_to(self, target: Square, sink: &mut impl Sink<ROYAL>) {
        let (pieces, onto) = (&self.board.pieces, target.bitboard() & !self.board.ours());
        let in_line = get_knight_moves(target) & pieces.piece(Piece::Knight)
            | get_bishop_rays(target) & pieces.diagonal_sliders()
            | get_rook_rays(target) & pieces.straight_sliders();
        for from in in_line & self.movers {
            if get_between_rays(from, target).is_disjoint(pieces.occupied()) {
                sink.take(self.officer(from, onto));
            }
        }
        self.king_steps(onto, sink);
    }

    #[inline(always)]
    fn king_steps(self, onto: BitBoard, sink: &mut impl Sink<ROYAL>) {
        for from in self.our(Piece::King) {
            let targets = self.safe_king_steps(from, get_king_moves(from) & onto);
            sink.take(Batch { origin: Origin::Officer(from), targets });
        }
    }

    #[inline(always)]
    pub fn castling(self, sink: &mut impl Sink<ROYAL>) {
        // A king that is not royal may be one of several, and has its rights only while at home.
        let home =
            if ROYAL { BitBoard::FULL } else { Square::E1.relative_to(self.board.turn).bitboard() };
        let Some(king) = (self.our(Piece::King) & home).next_square() else { return };
        let mut targets = BitBoard::EMPTY;
        for rook in self.board.castling & self.board.ours() {
            let is_clear = get_between_rays(king, rook).is_disjoint(self.board.pieces.occupied());
            if is_clear && (!ROYAL || can_castle(self.board, ChessMove::new(king, rook, None))) {
                targets |= rook.bitboard();
            }
        }
        sink.take(Batch { origin: Origin::Officer(king), targets });
    }

    #[inline(always)]
    fn our(self, piece: Piece) -> BitBoard {
        self.movers & self.board.pieces.piece(piece)
    }

    #[inline(always)]
    fn forward(self) -> i8 {
        if self.board.turn == Color::White { 8 } else { -8 }
    }

    #[inline(always)]
    fn officer(self, from: Square, targets: BitBoard) -> Batch<ROYAL> {
        Batch { origin: Origin::Officer(from), targets: self.safe(from, targets) }
    }

    /// Those of a piece's targets that leave its king out of check.
    #[inline(always)]
    fn safe(self, from: Square, targets: BitBoard) -> BitBoard {
        if !self.guard.restricted.has(from) {
            targets & self.guard.answers
        } else if self.board.teleports.is_empty() {
            targets & self.guard.answers & get_line_rays(self.board.king(self.board.turn), from)
        } else {
            self.board.safe_by_trial(from, targets)
        }
    }

    #[inline(always)]
    fn safe_king_steps(self, king: Square, steps: BitBoard) -> BitBoard {
        if !ROYAL {
            return steps;
        }
        if !self.board.teleports.is_empty() {
            return self.board.safe_by_trial(king, steps);
        }
        let (blockers, mut safe) = (self.board.pieces.occupied() ^ king.bitboard(), steps);
        for to in steps {
            if self.board.pieces.is_attacked(to, !self.board.turn, blockers) {
                safe ^= to.bitboard();
            }
        }
        safe
    }
}

#[inline(always)]
fn shifted(squares: BitBoard, step: i8) -> BitBoard {
    // No pawn stands where its step would wrap round.
    BitBoard(squares.0.rotate_left(step as u32))
}

fn can_castle(board: &Board, mv: ChessMove) -> bool {
    let (king, rook, (king_to, rook_to)) = (mv.from(), mv.to(), castling_targets(mv));
    let others = board.pieces.occupied() ^ king.bitboard() ^ rook.bitboard();
    let king_path = king.bitboard() | get_between_rays(king, king_to) | king_to.bitboard();
    let rook_path = get_between_rays(rook, rook_to) | rook_to.bitboard();
    others.is_disjoint(king_path | rook_path)
        && !king_path
            .into_iter()
            .any(|square| board.pieces.is_attacked(square, !board.turn, others))
}
