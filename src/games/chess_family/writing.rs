//! A move as coordinates, in algebraic notation and in words.

use cozy_chess::Piece;

use super::{Board, ChessMove, Variant, castling_targets, piece_name};

/// The square that people see the king or other piece go to.
pub fn visible_target(board: &Board, mv: ChessMove) -> cozy_chess::Square {
    if board.is_castling(mv) && !board.chess960 { castling_targets(mv).0 } else { mv.to() }
}

pub fn coordinates(board: &Board, mv: ChessMove) -> String {
    let (from, to) = (mv.from(), visible_target(board, mv));
    let mut text = String::with_capacity(5);
    for square in [from, to] {
        text.push(char::from(b'a' + square.file() as u8));
        text.push(char::from(b'1' + square.rank() as u8));
    }
    text.extend(mv.promotion().map(char::from));
    text
}

pub fn algebraic<V: Variant>(position: &V, mv: ChessMove) -> String {
    let board = position.board();
    let mut text = String::new();
    if board.is_castling(mv) {
        text += if mv.to() > mv.from() { "O-O" } else { "O-O-O" };
    } else {
        // A blind player's diagram has no victim for a pawn's capture.
        let is_sideways = board.mover(mv) == Piece::Pawn && mv.from().file() != mv.to().file();
        let captures = is_sideways || !board.victim(mv).is_empty();
        match board.mover(mv) {
            Piece::Pawn if captures => text.push(mv.from().file().into()),
            Piece::Pawn => {}
            piece => {
                text.push(capital(piece));
                disambiguate(position, &board, mv, &mut text);
            }
        }
        if captures {
            text.push('x');
        }
        text.extend([char::from(mv.to().file()), char::from(mv.to().rank())]);
        if let Some(piece) = mv.promotion() {
            text.extend(['=', capital(piece)]);
        }
    }
    if gives_check(position, mv) {
        text.push(if position.after(mv).count_moves() == 0 { '#' } else { '+' });
    }
    text
}

/// Adds as little of the origin as tells the move from those of like pieces.
fn disambiguate<V: Variant>(position: &V, board: &Board, mv: ChessMove, text: &mut String) {
    let (from, like_pieces) = (mv.from(), board.pieces.piece(board.mover(mv)));
    let (mut has_rival, mut shares_file, mut shares_rank) = (false, false, false);
    position.for_each_move(|other| {
        if other.to() == mv.to() && other.from() != from && like_pieces.has(other.from()) {
            has_rival = true;
            shares_file |= other.from().file() == from.file();
            shares_rank |= other.from().rank() == from.rank();
        }
    });
    if has_rival && (!shares_file || shares_rank) {
        text.push(from.file().into());
    }
    if shares_file {
        text.push(from.rank().into());
    }
}

pub fn narration<V: Variant>(position: &V, mv: ChessMove) -> String {
    let board = position.board();
    let mut text = if board.is_castling(mv) {
        format!("castles {}", wing_name(mv.to() > mv.from()))
    } else {
        format!("{} from {} to {}", piece_name(board.mover(mv)), mv.from(), mv.to())
    };
    if let Some(square) = board.victim(mv).next_square() {
        text += ", taking the ";
        text += board.pieces.piece_on(square).map_or("piece", piece_name);
        if square != mv.to() {
            text += &format!(" on {square}");
        }
        if board.is_en_passant(mv) {
            text += " en passant";
        }
    }
    if board.teleports.has(mv.to()) {
        text += &format!(", teleported to {}", board.landing(mv.to()));
    }
    if let Some(piece) = mv.promotion() {
        text += &format!(", promoting to a {}", piece_name(piece));
    }
    if gives_check(position, mv) {
        text += if position.after(mv).count_moves() == 0 { ", checkmate" } else { ", check" };
    }
    text
}

pub fn wing_name(short: bool) -> &'static str {
    if short { "kingside" } else { "queenside" }
}

fn gives_check<V: Variant>(position: &V, mv: ChessMove) -> bool {
    let next = position.board().after(mv);
    V::ROYAL && !next.checkers(next.turn).is_empty()
}

fn capital(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}
