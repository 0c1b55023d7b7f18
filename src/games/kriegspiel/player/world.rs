//! One way in which the whole board might stand, and the ways of varying it.

use cozy_chess::{BitBoard, Color, Piece, Rank, Square};
use rand::RngExt;

use super::enemy::Style;
use crate::games::chess_family::{Board, ChessMove, LAST_RANKS, attacks, castling_targets};

pub type Dice = rand_pcg::Pcg64Mcg;

const MOST_MEN: usize = 16;
const RECRUITS: [Piece; 5] = [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

#[derive(Clone, Copy)]
pub struct World {
    pub board: Board,
    pub enemy: Color,
    pub style: Style,
    /// Where the enemy's last move ended.
    pub last_moved: Option<Square>,
    /// Each enemy man has the same place here in every world, so that two worlds can trade him.
    roster: [Option<(Piece, Square)>; MOST_MEN],
}

impl World {
    pub fn new(board: Board, enemy: Color, style: Style) -> World {
        let mut men =
            board.pieces.color(enemy).into_iter().map(|at| (board.pieces.kind_on(at), at));
        World { board, enemy, style, last_moved: None, roster: std::array::from_fn(|_| men.next()) }
    }

    /// The enemy's men, the king aside.
    pub fn men(&self) -> BitBoard {
        self.board.pieces.color(self.enemy) & !self.board.pieces.piece(Piece::King)
    }

    pub fn after(&self, mv: ChessMove) -> World {
        let mut next = World { board: self.board.after(mv), ..*self };
        if self.board.turn != self.enemy {
            self.board.victim(mv).into_iter().for_each(|square| next.reassign(square, None));
        } else if self.board.is_castling(mv) {
            let (king_to, rook_to) = castling_targets(mv);
            next.reassign(mv.from(), Some(king_to));
            next.reassign(mv.to(), Some(rook_to));
        } else {
            next.reassign(mv.from(), Some(mv.to()));
            next.last_moved = Some(mv.to());
        }
        next
    }

    fn reassign(&mut self, from: Square, to: Option<Square>) {
        if let Some(man) = self.roster.iter_mut().find(|it| it.is_some_and(|(_, at)| at == from)) {
            *man = to.map(|to| (self.board.pieces.kind_on(to), to));
        }
    }

    /// This world with about half of its men placed as in another. Men who share a square between
    /// the two go together, so a square that is occupied in both stays so. So do those who are taken
    /// or promoted in only one, so the numbers stay right.
    pub fn crossed_with(&self, other: &World, dice: &mut Dice) -> World {
        let square_of = |man: Option<(Piece, Square)>| man.map_or(0, |(_, at)| at.bitboard().0);
        let kind_of = |man: Option<(Piece, Square)>| man.map(|(piece, _)| piece);
        let (mut squares, mut changed) = ([0; MOST_MEN], 0);
        for (index, (&here, &there)) in self.roster.iter().zip(&other.roster).enumerate() {
            squares[index] = if here == there { 0 } else { square_of(here) | square_of(there) };
            changed |= if kind_of(here) == kind_of(there) { 0 } else { squares[index] };
        }
        // Groups grow by joining, so fewer than half are chosen to begin with.
        let mut traded = dice.random::<u64>() & dice.random::<u64>();
        loop {
            let join = |all: u64, &some: &u64| if all & some == 0 { all } else { all | some };
            let grown = squares.iter().chain([&changed]).fold(traded, join);
            if grown == traded {
                break;
            }
            traded = grown;
        }

        let mut child = *self;
        let chosen = || (0..MOST_MEN).filter(|&index| squares[index] & traded != 0);
        let vacated = chosen().fold(0, |all, index| all | square_of(self.roster[index]));
        child.board.pieces.clear(BitBoard(vacated));
        child.board.castling &= !BitBoard(vacated);
        for index in chosen() {
            child.roster[index] = other.roster[index];
            if let Some((piece, square)) = other.roster[index] {
                child.board.pieces.put(self.enemy, piece, square);
                child.board.castling |= other.board.castling & square.bitboard();
            }
        }
        child.drop_lost_rights();
        child
    }

    /// Puts one man somewhere else, or swaps him for one that `other` has and this world has lost.
    pub fn disturb(&mut self, other: &World, may_promote: bool, dice: &mut Dice) {
        let index = dice.random_range(0..MOST_MEN);
        match (self.roster[index], other.roster[index]) {
            (Some((piece, from)), _) => {
                let Some(to) = pick(self.detours(piece, from, may_promote, dice), dice) else {
                    return;
                };
                let promotes = piece == Piece::Pawn && LAST_RANKS.has(to);
                self.place(index, Some((if promotes { Piece::Queen } else { piece }, to)));
            }
            (None, Some((piece, square))) if !self.board.pieces.occupied().has(square) => {
                let pawns = self.board.pieces.piece(Piece::Pawn);
                let alike = self.men() & if piece == Piece::Pawn { pawns } else { !pawns };
                if let Some(taken) = pick(alike, dice) {
                    self.dismiss(taken);
                    self.place(index, Some((piece, square)));
                }
            }
            (None, _) => {}
        }
    }

    fn detours(&self, piece: Piece, from: Square, may_promote: bool, dice: &mut Dice) -> BitBoard {
        let (occupied, is_far) = (self.board.pieces.occupied(), dice.random_ratio(1, 3));
        let is_dark = BitBoard::DARK_SQUARES.has(from);
        let squares = match piece {
            Piece::Pawn => {
                let last = Rank::Eighth.relative_to(self.enemy).bitboard();
                let ranks = if may_promote { !LAST_RANKS | last } else { !LAST_RANKS };
                ranks & if is_far { from.file().adjacent() } else { from.file().bitboard() }
            }
            _ if !is_far => attacks(piece, self.enemy, from, occupied),
            Piece::Bishop if is_dark => BitBoard::DARK_SQUARES,
            Piece::Bishop => BitBoard::LIGHT_SQUARES,
            _ => BitBoard::FULL,
        };
        squares & !occupied
    }

    /// Adds a man of any kind on any square, if there is room for him.
    pub fn recruit(&mut self, dice: &mut Dice) {
        let piece = RECRUITS[dice.random_range(0..RECRUITS.len())];
        let barred = if piece == Piece::Pawn { LAST_RANKS } else { BitBoard::EMPTY };
        let square = pick(!self.board.pieces.occupied() & !barred, dice);
        if let Some(index) = self.roster.iter().position(Option::is_none) {
            self.place(index, square.map(|square| (piece, square)));
        }
    }

    pub fn dismiss(&mut self, square: Square) {
        self.board.pieces.clear(square.bitboard());
        self.reassign(square, None);
        self.drop_lost_rights();
    }

    /// This world with our pieces as in `own`, whatever the calls were. Men in their way go elsewhere.
    pub fn around(&self, own: &Board, turn: Color, dice: &mut Dice) -> World {
        let mut world = World { board: Board { turn, ..*own }, roster: [None; MOST_MEN], ..*self };
        let mut vacant = !own.ours() & !self.board.pieces.color(self.enemy) & !LAST_RANKS;
        for (index, man) in self.roster.iter().enumerate() {
            let Some((piece, square)) = *man else { continue };
            let square = if own.ours().has(square) { pick(vacant, dice) } else { Some(square) };
            vacant &= !BitBoard::from_iter(square);
            world.place(index, square.map(|square| (piece, square)));
        }
        world
    }

    fn place(&mut self, index: usize, man: Option<(Piece, Square)>) {
        if let Some((_, from)) = std::mem::replace(&mut self.roster[index], man) {
            self.board.pieces.clear(from.bitboard());
            self.board.castling &= !from.bitboard();
        }
        if let Some((piece, to)) = man {
            self.board.pieces.put(self.enemy, piece, to);
        }
        self.drop_lost_rights();
    }

    fn drop_lost_rights(&mut self) {
        let Board { pieces, turn, .. } = self.board;
        if self.board.king(self.enemy) != Square::E1.relative_to(self.enemy) {
            self.board.castling &= pieces.color(!self.enemy);
        }
        self.board.castling &= pieces.piece(Piece::Rook);
        self.board.en_passant = self.board.en_passant.filter(|&skipped| {
            let pawn = Square::new(skipped.file(), Rank::Fifth.relative_to(turn));
            pieces.of(!turn, Piece::Pawn).has(pawn) && !pieces.occupied().has(skipped)
        });
    }
}

pub fn pick(squares: BitBoard, dice: &mut Dice) -> Option<Square> {
    squares.into_iter().nth(dice.random_range(0..squares.len().max(1)) as usize)
}
