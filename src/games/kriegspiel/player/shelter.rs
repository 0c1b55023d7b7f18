//! The mates that one or two enemy officers could give, wherever they have crept unheard. That is
//! what a prepared attack relies on, and it is too rare among all moves for the pool to foresee.

use cozy_chess::{
    BitBoard, Piece, Rank, Square, get_between_rays, get_king_moves, get_knight_moves,
};

use super::cover::Cover;
use super::facts::has_moves;
use crate::games::chess_family::{Board, attacks};

const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// How ready each kind is to join an attack.
const READINESS: [f32; 6] = [1.0, 1.0, 0.7, 0.3, 1.0, 0.0];
/// How much a check by each kind counts. Most prepared mates are the queen's.
const FORCE: [f32; 6] = [0.0, 1.0, 1.0, 1.0, 2.5, 0.0];
/// For each mate by one officer, and for each that needs a second.
const LONE_MATE: f32 = 130.0;
const HELPED_MATE: f32 = 80.0;
/// A line has many squares to check from, and they are much the same mate.
const FROM_AFAR: f32 = 0.15;
/// A helper with this many squares to choose from is sure to find one.
const AMPLE_POSTS: f32 = 6.0;
/// The enemy knows where the king began, so mates count for more while it is there.
const AT_HOME: f32 = 1.3;
const STAYING_HOME: f32 = 15.0;
/// For each square beside the king that nothing else guards.
const UNGUARDED: f32 = 4.0;
/// By the king's rank. In the open it meets more than two attackers.
const KING_WALK: [f32; 8] = [0.0, 12.0, 110.0, 170.0, 200.0, 210.0, 210.0, 210.0];
/// By the number of squares that it can flee to.
const CRAMPED: [f32; 3] = [50.0, 25.0, 8.0];

/// The squares from which each kind of enemy piece would mate.
#[derive(Default)]
pub struct Holes {
    alone: [BitBoard; Piece::NUM],
    if_protected: [BitBoard; Piece::NUM],
    /// In hundredths of a pawn.
    pub cost: f32,
}

impl Holes {
    /// Against an enemy who has so many of each piece.
    pub fn of(own: &Board, cover: &Cover, enemy: &[f32; Piece::NUM]) -> Holes {
        let (us, king) = (own.turn, own.king(own.turn));
        let readiness = Piece::ALL.map(|it| READINESS[it as usize] * enemy[it as usize].min(1.0));
        // A helper that a pawn attacks is announced, and one behind our lines has been noticed.
        let back = Rank::First.relative_to(us).bitboard() | Rank::Second.relative_to(us).bitboard();
        let posts = !own.ours() & !cover.by(Piece::Pawn) & !back;
        let (mut holes, mut mates) = (Holes::default(), 0.0);
        for piece in OFFICERS.into_iter().filter(|&it| readiness[it as usize] > 0.0) {
            for from in attacks(piece, us, king, own.ours()) {
                let check = Attack::new(own, piece, from);
                let is_near = piece == Piece::Knight || get_king_moves(king).has(from);
                let weight = FORCE[piece as usize]
                    * readiness[piece as usize]
                    * if is_near { 1.0 } else { FROM_AFAR };
                if check.escapes.is_empty() && !has_moves(&check.board) {
                    holes.alone[piece as usize] |= from.bitboard();
                    mates += LONE_MATE * weight;
                    continue;
                }
                let is_spare = |&it: &Piece| it != piece || enemy[it as usize] > 1.5;
                let help =
                    |it: Piece| readiness[it as usize] * check.posts_for(it, posts).len() as f32;
                let help: f32 =
                    OFFICERS.into_iter().chain([Piece::Pawn]).filter(is_spare).map(help).sum();
                mates += HELPED_MATE * weight * (help / AMPLE_POSTS).min(1.0).sqrt();
                if check.escapes == from.bitboard() && !cover.twice.has(from) {
                    holes.if_protected[piece as usize] |= from.bitboard();
                }
            }
        }

        let [_, knights, bishops, rooks, queens, _] = *enemy;
        let force = (knights + bishops + 2.0 * rooks + 4.0 * queens) / 12.0;
        let flights = get_king_moves(king) & !own.ours();
        let is_home = king == Square::E1.relative_to(us);
        let unease = UNGUARDED * (get_king_moves(king) & !cover.twice).len() as f32
            + KING_WALK[king.rank().relative_to(us) as usize]
            + STAYING_HOME * f32::from(is_home)
            + CRAMPED.get(flights.len() as usize).unwrap_or(&0.0);
        Holes { cost: mates * if is_home { AT_HOME } else { 1.0 } + force * unease, ..holes }
    }

    pub fn has_lone_mate(&self) -> bool {
        self.alone.iter().any(|squares| !squares.is_empty())
    }

    /// Whether an enemy with this cover can step into one.
    #[inline(always)]
    pub fn are_open_to(&self, enemy: &Cover) -> bool {
        let mates = |piece: Piece| {
            enemy.by(piece)
                & (self.alone[piece as usize] | self.if_protected[piece as usize] & enemy.twice)
        };
        !OFFICERS.into_iter().fold(BitBoard::EMPTY, |all, piece| all | mates(piece)).is_empty()
    }
}

/// Our pieces, and one enemy officer who gives check.
struct Attack {
    board: Board,
    piece: Piece,
    from: Square,
    /// Where the king can go.
    escapes: BitBoard,
}

impl Attack {
    fn new(own: &Board, piece: Piece, from: Square) -> Attack {
        let (mut board, king) = (*own, own.king(own.turn));
        board.pieces.clear(from.bitboard());
        board.pieces.put(!own.turn, piece, from);
        let attacked = attacks(piece, !own.turn, from, board.ours() ^ king.bitboard());
        Attack { board, piece, from, escapes: get_king_moves(king) & !board.ours() & !attacked }
    }

    /// Those of `posts` from which a second officer would make it mate: by covering the escapes,
    /// by a pin, or by a check that the first has uncovered.
    fn posts_for(&self, helper: Piece, posts: BitBoard) -> BitBoard {
        let Attack { board, piece, from, escapes } = *self;
        let (us, king) = (board.turn, board.king(board.turn));
        let blockers = board.pieces.occupied() ^ king.bitboard();
        let covering = |all: BitBoard, escape: Square| all & attacks(helper, us, escape, blockers);
        let mut posts = escapes.into_iter().fold(posts & !from.bitboard(), covering);
        let is_answered = board.pieces.attackers(from, blockers) & blockers != BitBoard::EMPTY;
        if is_answered || escapes.is_empty() {
            posts &= attacks(helper, us, king, BitBoard::EMPTY);
        }
        let mates = |&post: &Square| {
            let mut board = board;
            board.pieces.put(!us, helper, post);
            let is_uncovered = || {
                piece == Piece::Knight
                    && !get_knight_moves(from).is_disjoint(get_between_rays(king, post))
            };
            let checkers = board.checkers(us);
            checkers.has(from) && (!checkers.has(post) || is_uncovered()) && !has_moves(&board)
        };
        posts.into_iter().filter(mates).collect()
    }
}
