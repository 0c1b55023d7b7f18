//! What the search needs to know of chess.

use cozy_chess::{
    BitBoard, Color, Piece, Square, get_between_rays, get_bishop_moves, get_bishop_rays,
    get_knight_moves, get_pawn_attacks, get_rook_moves, get_rook_rays,
};

use super::{Chess, endings, evaluation, exchange, syzygy};
use crate::games::chess_family::{
    self, AccumulatorCache, Board, ChessMove, Gather, LAST_RANKS, Seek,
};
use crate::rules::{Position, hash_words};
use crate::search::{
    Handicap, Ladder, OpenTablebases, Salience, Score, Searchable, Situation, Tuning,
};

/// What giving check adds to a policy.
const CHECK: i32 = 4_000;

impl Searchable for Chess {
    type Scratch = AccumulatorCache;

    const TUNING: Tuning = Tuning::DEFAULT;
    const ODDS_SCALE: i32 = 250;
    const HANDICAPS: [Handicap; 4] = [
        Handicap::new(30, 320),
        Handicap::new(300, 110),
        Handicap::new(3_000, 35),
        Handicap::new(25_000, 12),
    ];
    const LADDER: Ladder = Ladder {
        rungs: [60, 350, 690, 920, 1320, 1540, 1735, 1895, 2050, 2350],
        levels: [900, 1360, 1730, 2050, 2900],
    };
    const ROUTES: usize = 4 * ChessMove::ROUTES;
    const ARRIVALS: usize = Piece::NUM * Square::NUM;
    const HAS_NOISY_MOVES: bool = true;
    const TABLEBASES: Option<OpenTablebases<Chess>> = Some(syzygy::open);

    #[inline(always)]
    fn evaluate(&self, _: Situation, accumulators: &mut AccumulatorCache) -> Score {
        evaluation::evaluate(self, accumulators)
    }

    #[inline(always)]
    fn is_textbook(&self) -> bool {
        endings::is_drawish(&self.board) || endings::bishop_and_knight(&self.board).is_some()
    }

    #[inline(always)]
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
        let mut seek = Seek::new(mv);
        self.generate(mv.from().bitboard(), &mut seek);
        seek.found
    }

    #[inline(always)]
    fn is_noisy(&self, mv: ChessMove) -> bool {
        mv.promotion().is_some() || !self.board.victim(mv).is_empty()
    }

    #[inline(always)]
    fn for_each_noisy(&self, visit: impl FnMut(ChessMove)) {
        let (generator, mut moves) = (self.generator(), Gather::default());
        generator.pawn_captures(&mut moves);
        generator.pawn_steps(LAST_RANKS, &mut moves);
        generator.officer_moves(generator.victims(), &mut moves);
        moves.for_each(visit);
    }

    #[inline(always)]
    fn for_each_quiet(&self, visit: impl FnMut(ChessMove)) {
        let (generator, mut moves) = (self.generator(), Gather::default());
        generator.pawn_steps(!LAST_RANKS, &mut moves);
        generator.officer_moves(generator.vacant(), &mut moves);
        generator.castling(&mut moves);
        moves.for_each(visit);
    }

    #[inline(always)]
    fn policy(&self, mv: ChessMove) -> i32 {
        const HISTORY_PER_CENTIPAWN: i32 = 24;

        let gain = self.captured(mv).map_or(0, exchange::value)
            + mv.promotion().map_or(0, exchange::value);
        gain * HISTORY_PER_CENTIPAWN + CHECK * i32::from(self.checks(mv))
    }

    fn salience(&self, mv: ChessMove, last: Option<ChessMove>) -> Salience {
        match last.is_some_and(|last| last.to() == mv.to()) && self.see_ge(mv, Score::GRAIN) {
            true => Salience::OBVIOUS,
            false => chess_family::salience(&self.board, mv, self.checks(mv)),
        }
    }

    /// The squares that check are found once for all the moves.
    #[inline(always)]
    fn for_each_promising(&self, _: i32, mut visit: impl FnMut(ChessMove, i32)) {
        let (us, king) = (self.board.turn, self.board.king(!self.board.turn));
        let occupied = self.pieces().occupied();
        let (diagonals, lines) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
        let (pawn, knight) = (get_pawn_attacks(king, !us), get_knight_moves(king));
        let posts = [pawn, knight, diagonals, lines, diagonals | lines, BitBoard::EMPTY];
        self.for_each_quiet(
            #[inline(always)]
            |mv| visit(mv, CHECK * i32::from(posts[self.board.mover(mv) as usize].has(mv.to()))),
        );
    }

    /// A discovered check is missed, as it costs too much to look for.
    #[inline(always)]
    fn checks(&self, mv: ChessMove) -> bool {
        let (us, king) = (self.board.turn, self.board.king(!self.board.turn));
        let (diagonals, lines) = (get_bishop_rays(king), get_rook_rays(king));
        let (pawn, knight) = (get_pawn_attacks(king, !us), get_knight_moves(king));
        let posts = [pawn, knight, diagonals, lines, diagonals | lines, BitBoard::EMPTY];
        let piece = mv.promotion().unwrap_or(self.board.mover(mv));
        let blockers = self.pieces().occupied() ^ mv.from().bitboard();
        posts[piece as usize].has(mv.to()) & get_between_rays(king, mv.to()).is_disjoint(blockers)
    }

    /// Only with an officer or the step of a pawn, which give nearly every mate.
    #[inline]
    fn can_mate(&self) -> bool {
        let (king, occupied) = (self.board.king(!self.board.turn), self.pieces().occupied());
        let lines = get_bishop_moves(king, occupied) | get_rook_moves(king, occupied);
        let (mut moves, mut mates) = (Gather::default(), false);
        let posts = (lines | get_knight_moves(king)) & !self.board.ours();
        self.generator().only(!self.pieces().piece(Piece::King)).officer_moves(posts, &mut moves);
        self.generator().pawn_steps(get_pawn_attacks(king, !self.board.turn), &mut moves);
        moves.for_each(|mv| mates |= self.checks(mv) && self.after(mv).count_moves() == 0);
        mates
    }

    /// The pawns, and each side's other pieces.
    #[inline(always)]
    fn aspects(&self) -> [u64; 3] {
        let (pieces, pawns) = (self.pieces(), self.pieces().piece(Piece::Pawn));
        let officers = |color| {
            let kinds = [!pawns, pieces.straight_sliders(), pieces.diagonal_sliders()];
            hash_words(kinds.map(|kind| (kind & pieces.color(color)).0))
        };
        let structure = hash_words(Color::ALL.map(|color| pieces.of(color, Piece::Pawn).0));
        [structure, officers(Color::White), officers(Color::Black)]
    }

    #[inline]
    fn see_ge(&self, mv: ChessMove, threshold: Score) -> bool {
        self.gains_at_least(mv, threshold.value())
    }

    #[inline(always)]
    fn threats(&self) -> u64 {
        self.pieces().attacked_by(!self.board.turn).0
    }

    #[inline(always)]
    fn route(&self, mv: ChessMove, threats: u64) -> usize {
        let is_attacked = |square| usize::from(BitBoard(threats).has(square));
        4 * mv.route() + 2 * is_attacked(mv.from()) + is_attacked(mv.to())
    }

    #[inline(always)]
    fn noisy_route(&self, mv: ChessMove) -> usize {
        self.arrival(mv) * Piece::NUM + self.pieces().kind_on(mv.to()) as usize
    }

    #[inline(always)]
    fn arrival(&self, mv: ChessMove) -> usize {
        self.board.mover(mv) as usize * Square::NUM + mv.to() as usize
    }

    #[inline]
    fn null_move(&self) -> Option<Chess> {
        // With only pawns, having to move is too often what loses.
        let officers = self.board.ours()
            & !(self.pieces().piece(Piece::Pawn) | self.pieces().piece(Piece::King));
        let passed =
            || Chess::new(Board { turn: !self.board.turn, en_passant: None, ..self.board });
        // A bare king is driven by having to move, which a pass by its hunter would hide.
        (!officers.is_empty() && self.board.theirs().len() > 1).then(passed)
    }

    #[inline]
    fn risks_zugzwang(&self) -> bool {
        const KING_AND_TWO: u32 = 3;
        (self.board.ours() & !self.pieces().piece(Piece::Pawn)).len() <= KING_AND_TWO
    }

    /// Most games are decided in the middle, so little is spent on the opening or kept for the end.
    fn moves_to_plan_for(&self) -> u32 {
        28u32.saturating_sub(u32::from(self.board.move_number) / 2).max(13)
    }
}
