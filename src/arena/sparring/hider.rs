//! A lone king that does its best to last. It sees the whole board, which no real opponent does.

use cozy_chess::{BitBoard, Board, BoardBuilder, Color, GameStatus, Move, Piece, Square};
use rand::RngExt;
use rand::seq::index::sample;

use super::{Dice, after, best_move, captured_on, steps};

/// Each takes a piece that is left loose, and does not step into a mate in one if it can help it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hider {
    /// Keeps to the middle of the board.
    Central,
    /// Keeps away from the other king.
    Distant,
    /// Stays near the piece.
    Stalking,
    /// Stands in the other king's way.
    Opposing,
}

impl Hider {
    pub const ALL: [Hider; 4] = [Hider::Central, Hider::Distant, Hider::Stalking, Hider::Opposing];

    pub(super) fn choose(self, board: &Board, dice: &mut Dice) -> Option<Move> {
        let hunter = !board.side_to_move();
        let (king, pieces) =
            (board.king(hunter), board.colors(hunter) & !board.pieces(Piece::King));
        best_move(board, |_, mv| {
            let steps_to = |squares: BitBoard| squares.into_iter().map(|it| steps(it, mv.to)).min();
            let from_middle = steps_to(BitBoard(0x18_1800_0000))?;
            let liking = match self {
                Hider::Central => -3 * from_middle,
                Hider::Distant => 3 * steps(king, mv.to) - from_middle,
                Hider::Stalking => -3 * steps_to(pieces)? - from_middle,
                Hider::Opposing => -3 * steps(king, mv.to) - from_middle,
            };
            let captures = captured_on(board, mv).is_some();
            Some((captures, !allows_mate(board, mv), liking + dice.random_range(0..3)))
        })
    }
}

fn allows_mate(board: &Board, mv: Move) -> bool {
    let board = after(board, mv);
    board.generate_moves(|moves| {
        moves.into_iter().any(|mv| after(&board, mv).status() == GameStatus::Won)
    })
}

/// White's king and piece and Black's king on random squares, with White to move.
pub fn ending(piece: Piece, dice: &mut Dice) -> Board {
    let men = [(Piece::King, Color::White), (piece, Color::White), (Piece::King, Color::Black)];
    loop {
        let mut builder = BoardBuilder::empty();
        for (man, square) in men.into_iter().zip(sample(dice, Square::NUM, men.len())) {
            *builder.square_mut(Square::index(square)) = Some(man);
        }
        let are_apart =
            |board: &Board| steps(board.king(Color::White), board.king(Color::Black)) > 1;
        if let Some(board) = builder.build().ok().filter(are_apart) {
            return board;
        }
    }
}
