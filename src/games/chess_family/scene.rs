use cozy_chess::{BitBoard, Piece, Square};

use super::fen::square_at;
use super::{Board, ChessMove, Variant, color_of, material_value, side_of, writing};
use crate::rules::{BySide, Cell, Cloth, Figure, Gesture, Ground, Scene, Shape, Spot};

pub fn scene<V: Variant>(position: &V) -> Scene {
    let board = position.board();
    let pieces = &board.pieces;
    let in_check = V::ROYAL && !board.checkers(board.turn).is_empty();
    let mut capturers = BitBoard::EMPTY;
    if position.must_capture() {
        position.for_each_move(|mv| capturers |= mv.from().bitboard());
    }
    let cell = |square: Square| Cell {
        ground: if board.teleports.has(square) { Ground::Teleport } else { Ground::Plain },
        figure: (pieces.color_on(square).zip(pieces.piece_on(square)))
            .map(|(color, piece)| Figure { side: side_of(color), shape: shape(piece) }),
        in_check: in_check && pieces.of(board.turn, Piece::King).has(square),
        must_capture: capturers.has(square),
        ..Cell::default()
    };
    let worth = |piece| if V::COUNTS_PIECES { 1 } else { material_value(piece) };
    Scene {
        size: 8,
        numbered_from_top: false,
        has_home_edges: true,
        has_dots: false,
        cloth: Cloth::Wood,
        tally: BySide::from_fn(|side| {
            Piece::ALL
                .map(|piece| pieces.of(color_of(side), piece).len() * worth(piece))
                .iter()
                .sum()
        }),
        tally_name: if V::COUNTS_PIECES { "pieces" } else { "material" },
        cells: Scene::spots(8).map(|spot| cell(square_at(spot.column, spot.row))).collect(),
    }
}

pub fn gesture(board: &Board, mv: ChessMove) -> Gesture {
    Gesture {
        from: Some(spot_of(mv.from())),
        to: Some(spot_of(writing::visible_target(board, mv))),
        promotion: mv.promotion().map(shape),
    }
}

pub fn shape(piece: Piece) -> Shape {
    match piece {
        Piece::Pawn => Shape::Pawn,
        Piece::Knight => Shape::Knight,
        Piece::Bishop => Shape::Bishop,
        Piece::Rook => Shape::Rook,
        Piece::Queen => Shape::Queen,
        Piece::King => Shape::King,
    }
}

pub fn spot_of(square: Square) -> Spot {
    Spot { column: square.file() as u8, row: 7 - square.rank() as u8 }
}
