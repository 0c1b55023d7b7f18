//! What each player puts into a turn's circuit. Every square is as the mover sees it, who plays up the board.

use cozy_chess::{BitBoard, File, Piece, Square, get_between_rays, get_line_rays};

use crate::games::chess_family::{Board, ChessMove, castling_targets};
use crate::games::kriegspiel::tries::is_pawn_capture;
use crate::games::kriegspiel::try_list::{MAX_TRIES, TryList};

/// The fifty-move rule ends a game before a position can stand again from further back than this.
pub const REPEATABLE_MOVES: usize = 49;

/// What only one player knows of a position.
#[derive(Clone, Default)]
pub struct Holding {
    pub men: [BitBoard; Piece::NUM],
    /// One more quiet ply would make fifty moves since this side moved a pawn or anyone captured.
    pub is_idle: bool,
    /// This player's share of whether the mover's last pawn move could be taken en passant. Such a position
    /// is never repeated, and neither player knows which they were.
    pub share: bool,
}

pub struct Mover {
    pub holding: Holding,
    pub slots: [Slot; MAX_TRIES],
    /// How many tries come before the question, if it is asked.
    pub asks_after: Option<usize>,
    /// Among the earlier positions, as in [`Slot::repeats`], the one that its last pawn move made.
    pub last_pawn_move: u64,
}

/// The player who is not to move.
pub struct Waiter {
    pub holding: Holding,
    /// The file of the double step that it has just made.
    pub passer: Option<File>,
    /// As [`Slot::repeats`].
    pub repeats: u64,
}

/// A try, as what it takes to be legal and what it would change. An unused slot is never tried.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub if_yes: bool,
    pub if_no: bool,
    pub path: BitBoard,
    /// The square that the king steps to, as its bit among [`neighbour_class`]es.
    pub kings_step: u64,
    /// A bit for castling short, and one for long.
    pub castles: u64,
    /// The square that must answer any check.
    pub landing: BitBoard,
    /// The piece, if it leaves the line to its king.
    pub deserter: BitBoard,
    /// The pawn, if it captures to the right or to the left.
    pub capturer: [BitBoard; 2],
    pub from: BitBoard,
    pub to: BitBoard,
    /// What stands on `to` afterwards, as a bit for each kind.
    pub arrival: u64,
    /// The two squares of the rook in castling.
    pub rook: BitBoard,
    pub is_pawn_move: bool,
    pub promotes: bool,
    pub passer: Option<File>,
    /// Bit `n` says that this side's pieces would stand as they did `n + 1` moves before.
    pub repeats: u64,
}

impl Slot {
    /// The tries of a list, on a board that has the mover's pieces alone.
    pub fn all(
        list: &TryList,
        board: &Board,
        repeats: impl Fn(ChessMove) -> u64,
    ) -> [Slot; MAX_TRIES] {
        let mut slots = [Slot::default(); MAX_TRIES];
        for (slot, ranked) in slots.iter_mut().zip(list.tries()) {
            let (if_yes, if_no) = (ranked.if_yes, ranked.if_no);
            *slot =
                Slot { if_yes, if_no, repeats: repeats(ranked.mv), ..Slot::of(ranked.mv, board) };
        }
        slots
    }

    fn of(mv: ChessMove, board: &Board) -> Slot {
        let own = |square: Square| square.relative_to(board.turn);
        let (piece, king, from, to) =
            (board.mover(mv), own(board.king(board.turn)), own(mv.from()), own(mv.to()));
        let mut slot = Slot {
            path: get_between_rays(from, to),
            from: from.bitboard(),
            to: to.bitboard(),
            arrival: 1 << mv.promotion().unwrap_or(piece) as usize,
            is_pawn_move: piece == Piece::Pawn,
            promotes: mv.promotion().is_some(),
            passer: double_step(board, mv),
            ..Slot::default()
        };
        if board.is_castling(mv) {
            let (king_to, rook_to) = castling_targets(mv);
            (slot.to, slot.rook) = (own(king_to).bitboard(), slot.to | own(rook_to).bitboard());
            slot.castles = if to > from { 1 } else { 2 };
        } else if piece == Piece::King {
            slot.kings_step = 1 << neighbour_class(to);
        } else if is_pawn_capture(board, mv) {
            slot.capturer[usize::from(to.file() < from.file())] = slot.from;
        } else {
            slot.landing = slot.to;
            slot.path |= if slot.is_pawn_move { slot.to } else { BitBoard::EMPTY };
            slot.deserter =
                if get_line_rays(king, from).has(to) { BitBoard::EMPTY } else { slot.from };
        }
        slot
    }
}

/// One of nine, of which the squares around a king each have another.
pub fn neighbour_class(square: Square) -> usize {
    square.file() as usize % 3 + square.rank() as usize % 3 * 3
}

pub fn double_step(board: &Board, mv: ChessMove) -> Option<File> {
    board.after(mv).en_passant.map(Square::file)
}
