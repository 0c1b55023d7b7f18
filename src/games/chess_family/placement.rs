use cozy_chess::{
    BitBoard, Color, File, Piece, Square, get_between_rays, get_bishop_moves, get_bishop_rays,
    get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves, get_rook_rays,
};

/// Which piece stands where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub by_color: [BitBoard; Color::NUM],
    pub by_piece: [BitBoard; Piece::NUM],
}

impl Placement {
    #[inline(always)]
    pub fn color(&self, color: Color) -> BitBoard {
        self.by_color[color as usize]
    }

    #[inline(always)]
    pub fn piece(&self, piece: Piece) -> BitBoard {
        self.by_piece[piece as usize]
    }

    #[inline(always)]
    pub fn of(&self, color: Color, piece: Piece) -> BitBoard {
        self.color(color) & self.piece(piece)
    }

    #[inline(always)]
    pub fn occupied(&self) -> BitBoard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub fn diagonal_sliders(&self) -> BitBoard {
        self.piece(Piece::Bishop) | self.piece(Piece::Queen)
    }

    #[inline(always)]
    pub fn straight_sliders(&self) -> BitBoard {
        self.piece(Piece::Rook) | self.piece(Piece::Queen)
    }

    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.occupied().has(square).then(|| self.kind_on(square))
    }

    /// An empty square counts as a pawn. Adding up is faster than searching, which the processor
    /// cannot predict.
    #[inline(always)]
    pub fn kind_on(&self, square: Square) -> Piece {
        let [_, knights, bishops, rooks, queens, kings] = self.by_piece;
        let bit = |board: BitBoard| usize::from(board.has(square));
        let index =
            bit(knights | rooks | kings) + 2 * bit(bishops | rooks) + 4 * bit(queens | kings);
        Piece::ALL[index.min(Piece::NUM - 1)]
    }

    pub fn color_on(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.color(color).has(square))
    }

    #[inline(always)]
    pub fn put(&mut self, color: Color, piece: Piece, square: Square) {
        self.by_color[color as usize] |= square.bitboard();
        self.by_piece[piece as usize] |= square.bitboard();
    }

    #[inline(always)]
    pub fn clear(&mut self, squares: BitBoard) {
        self.by_color = self.by_color.map(|board| board & !squares);
        self.by_piece = self.by_piece.map(|board| board & !squares);
    }

    /// Moves whatever stands on `from` to `to`, and empties `captured`.
    #[inline(always)]
    pub fn carry(&mut self, from: Square, to: Square, captured: BitBoard) {
        // Every board is treated alike, since branching on the kind of piece is slower.
        let carry = |board: &mut BitBoard| {
            let arrives = (board.0 >> from as u8 & 1) << to as u8;
            *board = *board & !(from.bitboard() | captured) | BitBoard(arrives);
        };
        self.by_color.iter_mut().for_each(carry);
        self.by_piece.iter_mut().for_each(carry);
    }

    #[inline(always)]
    pub fn is_attacked(&self, square: Square, by: Color, blockers: BitBoard) -> bool {
        let leapers = get_pawn_attacks(square, !by) & self.piece(Piece::Pawn)
            | get_knight_moves(square) & self.piece(Piece::Knight)
            | get_king_moves(square) & self.piece(Piece::King);
        let sliders = get_bishop_rays(square) & self.diagonal_sliders()
            | get_rook_rays(square) & self.straight_sliders();
        let mut sliders = (sliders & self.color(by)).into_iter();
        !leapers.is_disjoint(self.color(by))
            || sliders.any(|slider| get_between_rays(slider, square).is_disjoint(blockers))
    }

    /// Every square that a side attacks.
    #[inline(always)]
    pub fn attacked_by(&self, color: Color) -> BitBoard {
        let own = |kind: BitBoard| (kind & self.color(color)).into_iter();
        let mut attacked = pawn_attacks(self.of(color, Piece::Pawn), color);
        own(self.piece(Piece::King)).for_each(|it| attacked |= get_king_moves(it));
        own(self.piece(Piece::Knight)).for_each(|it| attacked |= get_knight_moves(it));
        own(self.diagonal_sliders())
            .for_each(|it| attacked |= get_bishop_moves(it, self.occupied()));
        own(self.straight_sliders()).for_each(|it| attacked |= get_rook_moves(it, self.occupied()));
        attacked
    }

    /// The pieces of both colours that attack `square` when only `blockers` stand in the way.
    #[inline(always)]
    pub fn attackers(&self, square: Square, blockers: BitBoard) -> BitBoard {
        get_pawn_attacks(square, Color::White) & self.of(Color::Black, Piece::Pawn)
            | get_pawn_attacks(square, Color::Black) & self.of(Color::White, Piece::Pawn)
            | get_knight_moves(square) & self.piece(Piece::Knight)
            | get_king_moves(square) & self.piece(Piece::King)
            | get_bishop_moves(square, blockers) & self.diagonal_sliders()
            | get_rook_moves(square, blockers) & self.straight_sliders()
    }
}

#[inline(always)]
pub fn attacks(piece: Piece, color: Color, from: Square, blockers: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(from, color),
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, blockers),
        Piece::Rook => get_rook_moves(from, blockers),
        Piece::Queen => get_bishop_moves(from, blockers) | get_rook_moves(from, blockers),
        Piece::King => get_king_moves(from),
    }
}

/// Every square that any of `pawns` attacks.
#[inline(always)]
pub fn pawn_attacks(pawns: BitBoard, color: Color) -> BitBoard {
    let beside = (pawns & !File::A.bitboard()).0 >> 1 | (pawns & !File::H.bitboard()).0 << 1;
    BitBoard(if color == Color::White { beside << 8 } else { beside >> 8 })
}

/// The value that players count a piece at, in pawns.
#[inline]
pub fn material_value(piece: Piece) -> u32 {
    [1, 3, 3, 5, 9, 0][piece as usize]
}

/// 0 in a corner, 6 in the centre.
#[inline]
pub fn centrality(square: Square) -> u32 {
    let from_edge = |line: u32| line.min(7 - line);
    from_edge(square.file() as u32) + from_edge(square.rank() as u32)
}

/// In steps of a king.
#[inline]
pub fn distance(a: Square, b: Square) -> u32 {
    (a.file() as u32).abs_diff(b.file() as u32).max((a.rank() as u32).abs_diff(b.rank() as u32))
}
