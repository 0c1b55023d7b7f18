use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square, get_pawn_attacks};

use super::{ChessMove, Placement};
use crate::rules::hash_words;

/// Everything that describes a position played with chessmen, valid or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub pieces: Placement,
    /// The rooks that may still castle.
    pub castling: BitBoard,
    /// No square, or two.
    pub teleports: BitBoard,
    pub turn: Color,
    /// The square that an en passant capture lands on.
    pub en_passant: Option<Square>,
    /// Plies since a capture or a pawn move.
    pub quiet_plies: u16,
    pub move_number: u16,
    /// Castling is written as the king taking its rook.
    pub chess960: bool,
}

impl Board {
    #[inline(always)]
    pub fn ours(&self) -> BitBoard {
        self.pieces.color(self.turn)
    }

    #[inline(always)]
    pub fn theirs(&self) -> BitBoard {
        self.pieces.color(!self.turn)
    }

    /// The square of a royal king.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::index(self.pieces.of(color, Piece::King).0.trailing_zeros() as usize % Square::NUM)
    }

    /// The king that may have a right to castle. In giveaway it is one of several.
    pub fn castling_king(&self, color: Color) -> Option<Square> {
        let kings = self.pieces.of(color, Piece::King);
        let home = Square::E1.relative_to(color);
        if kings.has(home) { Some(home) } else { kings.next_square() }
    }

    /// `squares`, and both teleports if it has either: for ending a move they are one place.
    #[inline(always)]
    pub fn linked(&self, squares: BitBoard) -> BitBoard {
        Board::link(squares, self.teleports)
    }

    #[inline(always)]
    pub fn link(squares: BitBoard, teleports: BitBoard) -> BitBoard {
        if squares.is_disjoint(teleports) { squares } else { squares | teleports }
    }

    /// Where a piece stands after moving to `target`.
    #[inline(always)]
    pub fn landing(&self, target: Square) -> Square {
        if self.teleports.has(target) {
            (self.teleports ^ target.bitboard()).next_square().unwrap_or(target)
        } else {
            target
        }
    }

    #[inline(always)]
    pub fn is_castling(&self, mv: ChessMove) -> bool {
        self.ours().has(mv.to())
    }

    #[inline(always)]
    pub fn is_en_passant(&self, mv: ChessMove) -> bool {
        self.en_passant == Some(mv.to()) && self.pieces.piece(Piece::Pawn).has(mv.from())
    }

    /// The square of the piece that `mv` captures, or no square.
    #[inline(always)]
    pub fn victim(&self, mv: ChessMove) -> BitBoard {
        if self.is_en_passant(mv) {
            Square::new(mv.to().file(), mv.from().rank()).bitboard()
        } else {
            self.linked(mv.to().bitboard()) & self.theirs()
        }
    }

    #[inline(always)]
    pub fn mover(&self, mv: ChessMove) -> Piece {
        self.pieces.kind_on(mv.from())
    }

    /// The enemy pieces that attack the king of `color`, on either teleport if it stands on one.
    #[inline]
    pub fn checkers(&self, color: Color) -> BitBoard {
        let exposed = self.linked(self.pieces.of(color, Piece::King));
        let attackers =
            exposed.into_iter().map(|at| self.pieces.attackers(at, self.pieces.occupied()));
        attackers.fold(BitBoard::EMPTY, |all, some| all | some) & self.pieces.color(!color)
    }

    /// The diagram after a move that the piece can make. Any double step that the teleports leave
    /// alone sets the en passant square, whether or not the capture is legal.
    #[inline(always)]
    pub fn after(&self, mv: ChessMove) -> Board {
        let (from, to, victim) = (mv.from(), mv.to(), self.victim(mv));
        let is_pawn = self.pieces.piece(Piece::Pawn).has(from);
        let is_quiet = !is_pawn && victim.is_empty();
        let unsettled =
            if self.pieces.piece(Piece::King).has(from) { self.ours() } else { from.bitboard() };
        let mut next = Board {
            castling: self.castling & !(unsettled | to.bitboard()),
            turn: !self.turn,
            en_passant: None,
            quiet_plies: if is_quiet { self.quiet_plies.saturating_add(1) } else { 0 },
            move_number: self.move_number.saturating_add(self.turn as u16),
            ..*self
        };
        if self.is_castling(mv) {
            let (king_to, rook_to) = castling_targets(mv);
            next.pieces.clear(from.bitboard() | to.bitboard());
            next.pieces.put(self.turn, Piece::King, king_to);
            next.pieces.put(self.turn, Piece::Rook, rook_to);
        } else if let Some(piece) = mv.promotion() {
            next.pieces.clear(from.bitboard() | victim);
            next.pieces.put(self.turn, piece, to);
        } else {
            next.pieces.carry(from, self.landing(to), victim);
        }
        if is_pawn && (from as u8).abs_diff(to as u8) == 16 {
            let skipped = Square::new(from.file(), Rank::Third.relative_to(self.turn));
            let undisturbed = self.teleports.is_disjoint(skipped.bitboard() | to.bitboard());
            next.en_passant = undisturbed.then_some(skipped);
        }
        next
    }

    /// An en passant right tells two positions apart only if the capture is legal.
    #[inline(always)]
    pub fn without_illegal_en_passant(mut self, royal: bool) -> Board {
        if self.en_passant_capturers(royal).is_empty() {
            self.en_passant = None;
        }
        self
    }

    #[inline(always)]
    pub fn en_passant_capturers(&self, royal: bool) -> BitBoard {
        let Some(skipped) = self.en_passant else { return BitBoard::EMPTY };
        let mut pawns =
            get_pawn_attacks(skipped, !self.turn) & self.pieces.of(self.turn, Piece::Pawn);
        for from in pawns {
            if royal && self.safe_by_trial(from, skipped.bitboard()).is_empty() {
                pawns ^= from.bitboard();
            }
        }
        pawns
    }

    /// The targets that leave the king out of check, found by making each move. Pins and checks
    /// do not follow the usual lines after en passant, or once pieces can teleport.
    #[inline(never)]
    pub fn safe_by_trial(self, from: Square, targets: BitBoard) -> BitBoard {
        let is_safe = |&to: &Square| {
            self.after(ChessMove::new(from, to, None)).checkers(self.turn).is_empty()
        };
        targets.into_iter().filter(is_safe).collect()
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        let [pawns, knights, bishops, rooks, queens, kings] = self.pieces.by_piece;
        // Three boards tell six kinds of piece apart. Castling rooks and teleports leave the second
        // rank free, so the en passant square and the turn are packed there.
        let second_rank =
            self.en_passant.map_or(0, |square| square as u64) | (self.turn as u64) << 7;
        hash_words([
            self.pieces.color(Color::White).0,
            (pawns | bishops | queens).0,
            (knights | bishops | kings).0,
            (rooks | queens | kings).0,
            (self.castling | self.teleports).0 | second_rank << 8,
        ])
    }
}

/// Where the king and the rook stand after castling.
#[inline(always)]
pub fn castling_targets(mv: ChessMove) -> (Square, Square) {
    let (king, rook) = if mv.to() > mv.from() { (File::G, File::F) } else { (File::C, File::D) };
    (Square::new(king, mv.from().rank()), Square::new(rook, mv.from().rank()))
}
