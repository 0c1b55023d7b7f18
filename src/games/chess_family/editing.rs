use crate::games::grid::write_rows;
use crate::rules::{Draft, Editing, Figure, Shape, Side, Spot};

pub const EDITING: Editing = Editing {
    shapes: &Shape::CHESSMEN,
    has_gaps: false,
    teleport_option: None,
    privilege: Some("castling"),
    position: fen,
};

fn fen(draft: &Draft) -> String {
    let letter = |column, row| draft.scene.cell(Spot { column, row }).figure.map(Figure::letter);
    let rights = [('K', 7, 7), ('Q', 0, 7), ('k', 7, 0), ('q', 0, 0)];
    let is_at_home = |&(_, corner, row): &(char, u8, u8)| {
        let (king, rook) = if row == 7 { ('K', 'R') } else { ('k', 'r') };
        draft.privileged && letter(4, row) == Some(king) && letter(corner, row) == Some(rook)
    };
    let castling: String = rights.into_iter().filter(is_at_home).map(|right| right.0).collect();
    let castling = if castling.is_empty() { "-" } else { &castling };
    let turn = if draft.turn == Side::White { 'w' } else { 'b' };
    format!("{} {turn} {castling} - 0 1", write_rows(8, letter))
}
