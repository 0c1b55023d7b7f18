//! The moves that a player's own pieces allow.

use cozy_chess::{BitBoard, Color, Piece, Square, get_pawn_attacks};

use crate::games::chess_family::{
    Batch, Board, ChessMove, Gather, Generator, Guard, Origin, Placement, Sink, Variant, side_of,
};
use crate::rules::{Outcome, Position, Refusal, Setup, Side, Verdict, refuse};

/// One side's pieces. There is no room in it for the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Army {
    pub color: Color,
    by_piece: [BitBoard; Piece::NUM],
    castling: BitBoard,
}

impl Army {
    pub fn of(board: &Board, color: Color) -> Army {
        let own = board.pieces.color(color);
        let by_piece = board.pieces.by_piece.map(|pieces| pieces & own);
        Army { color, by_piece, castling: board.castling & own }
    }

    /// As chess begins.
    pub fn usual(color: Color) -> Army {
        let by_piece =
            [0xff00, 0x42, 0x24, 0x81, 0x08, 0x10].map(|squares| seen_by(color, BitBoard(squares)));
        Army { color, by_piece, castling: by_piece[Piece::Rook as usize] }
    }

    /// After the piece on a square has been taken.
    pub fn without(self, square: Square) -> Army {
        let rest = !square.bitboard();
        Army { by_piece: self.by_piece.map(|it| it & rest), castling: self.castling & rest, ..self }
    }

    pub fn empty() -> Army {
        Army {
            color: Color::White,
            by_piece: [BitBoard::EMPTY; Piece::NUM],
            castling: BitBoard::EMPTY,
        }
    }

    /// The army alone on a board, with the move.
    pub fn board(&self) -> Board {
        let mut pieces = Placement { by_piece: self.by_piece, ..Placement::default() };
        pieces.by_color[self.color as usize] =
            self.by_piece.iter().fold(BitBoard::EMPTY, |all, &it| all | it);
        Board {
            pieces,
            castling: self.castling,
            teleports: BitBoard::EMPTY,
            turn: self.color,
            en_passant: None,
            quiet_plies: 0,
            move_number: 1,
            chess960: false,
        }
    }
}

/// The squares as they would be named by a side that took itself for White, or the other way round.
pub fn seen_by(color: Color, squares: BitBoard) -> BitBoard {
    if color == Color::White { squares } else { squares.flip_ranks() }
}

pub fn is_pawn_capture(board: &Board, mv: ChessMove) -> bool {
    board.pieces.piece(Piece::Pawn).has(mv.from()) && mv.from().file() != mv.to().file()
}

/// An army is a position in which every pawn may capture, so that it gets the family's notation.
impl Position for Army {
    type Move = ChessMove;

    fn turn(&self) -> Side {
        side_of(self.color)
    }

    fn for_each_move(&self, visit: impl FnMut(ChessMove)) {
        let (board, mut moves) = (self.board(), Gather::<true>::default());
        let generator = Generator::new(&board, Guard::NONE);
        for from in board.pieces.piece(Piece::Pawn) {
            let targets = get_pawn_attacks(from, self.color) & !board.ours();
            moves.take(Batch { origin: Origin::Pawn(from), targets });
        }
        generator.pawn_steps(BitBoard::FULL, &mut moves);
        generator.officer_moves(!board.ours(), &mut moves);
        generator.castling(&mut moves);
        moves.for_each(visit);
    }

    fn count_moves(&self) -> usize {
        self.moves().len()
    }

    fn after(&self, mv: ChessMove) -> Army {
        Army::of(&self.board().after(mv), self.color)
    }

    fn key(&self) -> u64 {
        self.board().key()
    }

    fn final_verdict(&self) -> Verdict {
        Verdict::Draw
    }
}

impl Variant for Army {
    const ROYAL: bool = true;
    const COUNTS_PIECES: bool = false;

    fn from_setup(_: &Setup) -> Result<Army, Refusal> {
        refuse!("one side's pieces are not a position")
    }

    fn board(&self) -> Board {
        Army::board(self)
    }

    fn with_options(&self, setup: Setup) -> Setup {
        setup
    }

    fn must_capture(&self) -> bool {
        false
    }

    fn ending(&self) -> Option<Outcome> {
        None
    }
}
