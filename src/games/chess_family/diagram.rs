use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use super::{ChessMove, Placement};

/// Everything that describes a position played with chessmen, valid or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub men: Placement,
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

impl Diagram {
    #[inline(always)]
    pub fn ours(&self) -> BitBoard {
        self.men.color(self.turn)
    }

    #[inline(always)]
    pub fn theirs(&self) -> BitBoard {
        self.men.color(!self.turn)
    }

    /// `squares`, and both teleports if it has either: for ending a move they are one place.
    #[inline(always)]
    pub fn linked(&self, squares: BitBoard) -> BitBoard {
        if squares.is_disjoint(self.teleports) { squares } else { squares | self.teleports }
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
        self.en_passant == Some(mv.to()) && self.men.piece(Piece::Pawn).has(mv.from())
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
        self.men.piece_on(mv.from()).unwrap_or(Piece::Pawn)
    }

    /// The enemy pieces that attack the king of `color`, on either teleport if it stands on one.
    #[inline]
    pub fn checkers(&self, color: Color) -> BitBoard {
        let exposed = self.linked(self.men.of(color, Piece::King));
        let attackers = exposed.into_iter().map(|at| self.men.attackers(at, self.men.occupied()));
        attackers.fold(BitBoard::EMPTY, |all, some| all | some) & self.men.color(!color)
    }

    /// The diagram after a move that the piece can make. Any double step that the teleports leave
    /// alone sets the en passant square, whether or not the capture is legal.
    #[inline(always)]
    pub fn after(&self, mv: ChessMove) -> Diagram {
        let (from, to, piece) = (mv.from(), mv.to(), self.mover(mv));
        let victim = self.victim(mv);
        let mut next = *self;
        next.turn = !self.turn;
        next.en_passant = None;
        next.move_number = self.move_number.saturating_add(self.turn as u16);
        next.quiet_plies = self.quiet_plies.saturating_add(1);
        next.castling &= !(from.bitboard() | to.bitboard());
        if piece == Piece::King {
            next.castling &= !self.ours();
        }

        if self.is_castling(mv) {
            let (king_to, rook_to) = castling_targets(mv);
            next.men.clear(from.bitboard() | to.bitboard());
            next.men.put(self.turn, Piece::King, king_to);
            next.men.put(self.turn, Piece::Rook, rook_to);
            return next;
        }
        next.men.clear(from.bitboard() | victim);
        next.men.put(self.turn, mv.promotion().unwrap_or(piece), self.landing(to));
        if piece == Piece::Pawn || !victim.is_empty() {
            next.quiet_plies = 0;
        }
        if piece == Piece::Pawn && (from as u8).abs_diff(to as u8) == 16 {
            let skipped = Square::new(from.file(), Rank::Third.relative_to(self.turn));
            let undisturbed = self.teleports.is_disjoint(skipped.bitboard() | to.bitboard());
            next.en_passant = undisturbed.then_some(skipped);
        }
        next
    }
}

/// Where the king and the rook stand after castling.
#[inline(always)]
pub fn castling_targets(mv: ChessMove) -> (Square, Square) {
    let (king, rook) = if mv.to() > mv.from() { (File::G, File::F) } else { (File::C, File::D) };
    (Square::new(king, mv.from().rank()), Square::new(rook, mv.from().rank()))
}
