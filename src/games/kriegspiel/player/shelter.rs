//! The mates that one or two enemy officers could give, wherever they have crept unheard. That is
//! what a prepared attack relies on, and it is too rare among all moves for the pool to foresee.

use cozy_chess::{
    BitBoard, Color, Piece, Rank, Square, get_between_rays, get_king_moves, get_knight_moves,
};

use super::cover::Cover;
use super::facts::has_moves;
use crate::games::chess_family::{Board, attacks};

const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// How ready each kind is to join an attack.
const READINESS: [f32; 6] = [1.0, 1.0, 0.7, 0.3, 1.0, 0.0];
/// How much a check by each kind counts. Most prepared mates are the queen's.
const FORCE: [f32; 6] = [0.0, 1.0, 1.0, 1.0, 3.5, 0.0];
/// For each mate by one officer, and for each that needs a second.
const LONE_MATE: f32 = 130.0;
const HELPED_MATE: f32 = 80.0;
/// For each whose helper is thought to stand ready.
const PREPARED_MATE: f32 = 450.0;
/// The queen who gets in beside the king may mate a move later, wherever it flees.
const BREAK_IN: f32 = 0.45;
/// The chance that a guard who stands in front of the pawns is traded off first.
const GUARD_LOST: f32 = 0.75;
/// A line has many squares to check from, and they are much the same mate.
const FROM_AFAR: f32 = 0.15;
/// A helper with this many squares to choose from is sure to find one.
const AMPLE_POSTS: f32 = 6.0;
/// The enemy knows where the king began, so mates count for more while it is there.
const AT_HOME: f32 = 1.5;
const STAYING_HOME: f32 = 70.0;
/// For each square beside the king that nothing else guards.
const UNGUARDED: f32 = 4.0;
/// By the king's rank. In the open it meets more than two attackers.
const KING_WALK: [f32; 8] = [0.0, 12.0, 110.0, 170.0, 200.0, 210.0, 210.0, 210.0];
/// By the number of squares that it can flee to.
const CRAMPED: [f32; 3] = [50.0, 25.0, 8.0];

/// What is believed of the enemy's army, for each kind of piece.
#[derive(Default)]
pub struct Enemy {
    pub numbers: [f32; Piece::NUM],
    /// The squares in our half on which one may well stand.
    pub lodged: [BitBoard; Piece::NUM],
}

/// The squares from which each kind of enemy piece would mate.
#[derive(Default)]
pub struct Holes {
    alone: [BitBoard; Piece::NUM],
    if_protected: [BitBoard; Piece::NUM],
    is_prepared: bool,
    /// In hundredths of a pawn.
    pub cost: f32,
}

impl Holes {
    pub fn of(own: &Board, cover: &Cover, enemy: &Enemy) -> Holes {
        let (us, holes) = (own.turn, Holes::as_they_stand(own, cover, enemy));
        let ring = get_king_moves(own.king(us));
        let is_guard = |&square: &Square| {
            let piece = own.pieces.kind_on(square);
            OFFICERS.contains(&piece) && !attacks(piece, us, square, own.ours()).is_disjoint(ring)
        };
        let without = |guard: Square| {
            let mut own = *own;
            own.pieces.clear(guard.bitboard());
            Holes::as_they_stand(&own, &Cover::of(&own.pieces, us), enemy).cost
        };
        let exposed = (own.ours() & !back_ranks(us)).into_iter().filter(is_guard);
        let worst = exposed.map(without).fold(holes.cost, f32::max);
        Holes { cost: holes.cost + GUARD_LOST * (worst - holes.cost), ..holes }
    }

    fn as_they_stand(own: &Board, cover: &Cover, enemy: &Enemy) -> Holes {
        let (us, king, Enemy { numbers: enemy, lodged }) = (own.turn, own.king(own.turn), enemy);
        // An attacker gives up the men that the mate does not need, so a doubtful one counts for more.
        let readiness =
            Piece::ALL.map(|it| READINESS[it as usize] * enemy[it as usize].min(1.0).sqrt());
        // A helper that a pawn attacks is announced, and one behind our lines has been noticed.
        let unheard = !own.ours() & !cover.by(Piece::Pawn) & !back_ranks(us);
        // One that takes an unguarded man is heard too, but cannot be taken back.
        let loose =
            own.ours() & !cover.once & !king.bitboard() & !Rank::First.relative_to(us).bitboard();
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
                let is_ready = |it: Piece| {
                    let posts = lodged[it as usize] & !own.ours();
                    !posts.is_empty() && !check.posts_for(it, posts).is_empty()
                };
                if OFFICERS.into_iter().chain([Piece::Pawn]).filter(is_spare).any(is_ready) {
                    holes.is_prepared = true;
                    mates += PREPARED_MATE * weight;
                }
                let help = |it: Piece| {
                    let posts = check.posts_for(it, unheard | loose);
                    // The enemy knows where our men began, so one such post is as good as many.
                    let known = if posts.is_disjoint(loose) { 0.0 } else { AMPLE_POSTS };
                    readiness[it as usize] * (posts.len() as f32 + known)
                };
                let help: f32 =
                    OFFICERS.into_iter().chain([Piece::Pawn]).filter(is_spare).map(help).sum();
                let breaks_in = piece == Piece::Queen
                    && is_near
                    && !cover.twice.has(from)
                    && from.rank() != Rank::First.relative_to(us);
                let least = if breaks_in { BREAK_IN } else { 0.0 };
                mates += HELPED_MATE * weight * (help / AMPLE_POSTS).sqrt().clamp(least, 1.0);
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

    /// Whether one more enemy move could mate.
    pub fn is_urgent(&self) -> bool {
        self.is_prepared || self.alone.iter().any(|squares| !squares.is_empty())
    }

    /// Those that an enemy with this cover can step into.
    #[inline(always)]
    pub fn open_to(&self, enemy: &Cover) -> BitBoard {
        let mates = |piece: Piece| {
            enemy.by(piece)
                & (self.alone[piece as usize] | self.if_protected[piece as usize] & enemy.twice)
        };
        OFFICERS.into_iter().fold(BitBoard::EMPTY, |all, piece| all | mates(piece))
    }
}

fn back_ranks(us: Color) -> BitBoard {
    Rank::First.relative_to(us).bitboard() | Rank::Second.relative_to(us).bitboard()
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
        // The king is in the way of our own men, though not of theirs.
        let is_answered =
            !board.pieces.attackers(from, board.pieces.occupied()).is_disjoint(blockers);
        if is_answered || escapes.is_empty() {
            posts &= attacks(helper, us, king, BitBoard::EMPTY);
        }
        let mates = |&post: &Square| {
            let mut board = board;
            board.pieces.clear(post.bitboard());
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
