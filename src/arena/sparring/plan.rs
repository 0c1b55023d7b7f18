//! What a person could learn by heart: a line of tries, and a simple way of going on after it.
//!
//! A plan is handed the whole board, but only to find the first of its tries that is legal. Their
//! order rests on its own men and on the calls.

use std::fmt;

use cozy_chess::{
    BitBoard, Board, Move, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};
use rand::RngExt;

use super::{Dice, best_move};

/// A try with any man of a kind, as in `Qf7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub piece: Piece,
    pub to: Square,
}

/// Each but the quiet one takes back first, and then tries its pawn captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    /// Moves its king's knight out and back.
    Quiet,
    Random,
    /// Advances pawns to where they are protected, and keeps its officers protected.
    Storm,
    /// Sends officers to protected squares, as near to the enemy king's home as it can.
    Raid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// A step that is refused is passed over.
    pub line: Vec<Step>,
    /// Whether it breaks off the line to take back.
    pub takes_back: bool,
    pub sequel: Sequel,
}

impl Plan {
    pub fn only(sequel: Sequel) -> Plan {
        Plan { line: Vec::new(), takes_back: false, sequel }
    }

    /// The next move, until the `steps` of the line have run out.
    pub(super) fn planned_move<'a>(
        &self,
        board: &Board,
        taken_on: Option<Square>,
        steps: &mut impl Iterator<Item = &'a Step>,
    ) -> Option<Move> {
        let recapture =
            taken_on.filter(|_| self.takes_back).and_then(|it| cheapest_onto(board, it));
        recapture.or_else(|| steps.find_map(|step| step.on(board)))
    }
}

impl Step {
    pub(super) fn on(self, board: &Board) -> Option<Move> {
        let Step { piece, to } = self;
        let is_last_rank = to.rank().relative_to(board.side_to_move()) as u8 == 7;
        let promotion = (piece == Piece::Pawn && is_last_rank).then_some(Piece::Queen);
        let men = board.colored_pieces(board.side_to_move(), piece).into_iter();
        men.map(|from| Move { from, to, promotion }).find(|&mv| board.is_legal(mv))
    }
}

pub fn cheapest_onto(board: &Board, to: Square) -> Option<Move> {
    Piece::ALL.into_iter().find_map(|piece| Step { piece, to }.on(board))
}

impl Sequel {
    pub(super) fn choose(
        self,
        board: &Board,
        taken_on: Option<Square>,
        dice: &mut Dice,
    ) -> Option<Move> {
        let us = board.side_to_move();
        let recapture =
            taken_on.filter(|_| self != Sequel::Quiet).and_then(|it| cheapest_onto(board, it));
        let rate = |piece: Piece, mv: Move| {
            let (is_pawn, to) = (piece == Piece::Pawn, mv.to.relative_to(us));
            let is_pawn_capture = is_pawn && mv.from.file() != mv.to.file();
            let is_safe = piece != Piece::King && is_protected(board, mv);
            let from_their_king = (to.file() as i32 - 4).abs().max(7 - to.rank() as i32);
            let liking = match self {
                Sequel::Quiet => {
                    let shuffle = [mv.from.relative_to(us), to];
                    return Some(i32::from(
                        shuffle.iter().all(|it| [Square::G1, Square::H3].contains(it)),
                    ));
                }
                _ if is_pawn_capture => 1_000,
                Sequel::Random => 0,
                Sequel::Storm => 200 * i32::from(is_safe) + 50 * i32::from(is_pawn),
                Sequel::Raid => 200 * i32::from(is_safe) - 25 * from_their_king,
            };
            Some(liking + dice.random_range(0..100))
        };
        recapture.or_else(|| best_move(board, rate))
    }
}

/// As far as the mover can tell.
fn is_protected(board: &Board, Move { from, to, .. }: Move) -> bool {
    let others = board.colors(board.side_to_move()) ^ from.bitboard();
    let sliders = |piece| board.pieces(piece) | board.pieces(Piece::Queen);
    let protectors: BitBoard = get_pawn_attacks(to, !board.side_to_move())
        & board.pieces(Piece::Pawn)
        | get_knight_moves(to) & board.pieces(Piece::Knight)
        | get_king_moves(to) & board.pieces(Piece::King)
        | get_bishop_moves(to, others) & sliders(Piece::Bishop)
        | get_rook_moves(to, others) & sliders(Piece::Rook);
    !protectors.is_disjoint(others)
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Step { piece, to } in &self.line {
            write!(f, "{}{to} ", ["", "N", "B", "R", "Q", "K"][*piece as usize])?;
        }
        let manner = if self.takes_back { "taking back on the way, " } else { "" };
        let sequel = match self.sequel {
            Sequel::Quiet => "waiting",
            Sequel::Random => "random moves",
            Sequel::Storm => "a pawn storm",
            Sequel::Raid => "a raid",
        };
        write!(f, "({manner}then {sequel})")
    }
}
