use cozy_chess::{Piece, Square};

use super::{Board, side_of};
use crate::games::grid::write_rows;
use crate::rules::{Draft, Editing, Figure, Grant, Shape, Side, Spot};

pub const EDITING: Editing = Editing {
    shapes: &Shape::CHESSMEN,
    has_gaps: false,
    teleport_option: None,
    privilege: Some("castling"),
    position: fen,
};

/// The usual squares of king and rook for each right, and its letter.
const RIGHTS: [(Square, Square, char); 4] = [
    (Square::E1, Square::H1, 'K'),
    (Square::E1, Square::A1, 'Q'),
    (Square::E8, Square::H8, 'k'),
    (Square::E8, Square::A8, 'q'),
];

fn fen(draft: &Draft) -> String {
    let letter = |column, row| draft.scene.cell(Spot { column, row }).figure.map(Figure::letter);
    let origin = draft.origin.as_deref().and_then(|text| Board::from_fen(text).ok());
    let rights = RIGHTS.into_iter().filter(|_| draft.grant != Grant::Denied);
    let castling: String = rights.filter_map(|it| right(draft, origin.as_ref(), it)).collect();
    let castling = if castling.is_empty() { "-" } else { &castling };
    let turn = if draft.turn == Side::White { 'w' } else { 'b' };
    format!("{} {turn} {castling} - 0 1", write_rows(8, letter))
}

/// The letter of one right if the draft has it, which in Chess960 is the rook's file.
fn right(
    draft: &Draft,
    origin: Option<&Board>,
    (home, corner, letter): (Square, Square, char),
) -> Option<char> {
    let is_white = letter.is_ascii_uppercase();
    let color = if is_white { cozy_chess::Color::White } else { cozy_chess::Color::Black };
    let has = |square: Square, shape| {
        let spot = Spot { column: square.file() as u8, row: 7 - square.rank() as u8 };
        draft.scene.cell(spot).figure == Some(Figure { side: side_of(color), shape })
    };
    let stand = |king, rook| has(king, Shape::King) && has(rook, Shape::Rook);
    let kept = origin.and_then(|origin| {
        let king = origin.pieces.of(color, Piece::King).next_square()?;
        let mut rooks = (origin.castling & home.rank().bitboard()).into_iter();
        let rook = rooks.find(|&rook| (rook > king) == (corner > home) && stand(king, rook))?;
        let file = char::from(rook.file());
        let by_file = if is_white { file.to_ascii_uppercase() } else { file };
        Some(if origin.chess960 { by_file } else { letter })
    });
    let was_lost = origin.is_some_and(|Board { pieces, .. }| {
        pieces.of(color, Piece::King).has(home) && pieces.of(color, Piece::Rook).has(corner)
    });
    let is_granted = stand(home, corner) && (draft.grant == Grant::Allowed || !was_lost);
    kept.or(is_granted.then_some(letter))
}
