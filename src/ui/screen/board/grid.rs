//! The lines between the squares, the dots on them, and the coordinates.

use ratatui::layout::Position;
use ratatui::style::Style;

use super::geometry::Seams;
use super::{Drawing, Geometry, middle, painting};
use crate::rules::{Cloth, Scene, Spot};
use crate::ui::screen::look::Look;
use crate::ui::screen::surface::Surface;

fn line_style(look: &Look) -> Style {
    let inks = look.board();
    Style::new().fg(look.colour(inks.grid)).bg(look.colour(inks.cloth(Cloth::Felt)[0]))
}

pub fn rule(surface: &mut Surface, geometry: &Geometry) {
    const JOINTS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
    let (all, style) = (geometry.squares(), line_style(surface.look));
    let third = |at: u16, length: u16| usize::from(at > 0) + usize::from(at + 1 == length);
    for at in all.positions() {
        let (x, y) = (at.x - all.x, at.y - all.y);
        let line = match (x % (2 * geometry.rows), y % geometry.rows) {
            (0, 0) => JOINTS[third(y, all.height)][third(x, all.width)],
            (0, _) => '│',
            (_, 0) => '─',
            _ => continue,
        };
        surface.put(at, line, style);
    }
}

/// Where four squares meet, two in from each corner.
pub fn dots(surface: &mut Surface, geometry: &Geometry) {
    let (look, all, rows) = (surface.look, geometry.squares(), geometry.rows);
    let lines = [2, u16::from(geometry.size) - 2];
    for (column, row) in lines.into_iter().flat_map(|column| lines.map(|row| (column, row))) {
        let at = Position { x: all.x + 2 * rows * column, y: all.y + rows * row };
        if let Drawing::Pictures(cell) = geometry.drawing {
            painting::dot(surface, geometry, cell, at);
        } else if geometry.seams == Seams::Ruled {
            surface.put(at, if look.is_ascii() { '*' } else { '●' }, line_style(look));
        }
    }
}

pub fn coordinates(
    surface: &mut Surface,
    geometry: &Geometry,
    scene: &Scene,
    cursor: Option<Spot>,
) {
    let (look, all) = (surface.look, geometry.squares());
    let inks = look.board().figures;
    let is_ruled = geometry.seams == Seams::Ruled;
    let style = |is_lit: bool| match (geometry.has_margins, is_lit) {
        (true, true) => look.accent(),
        (true, false) => look.faint(),
        (false, true) => look.chosen(),
        (false, false) => {
            let is_on_felt = is_ruled || scene.cloth == Cloth::Felt;
            Style::new().fg(look.colour(if is_on_felt { inks.white } else { inks.black }))
        }
    };
    for index in 0..scene.size {
        let body = geometry.body(Spot { column: index, row: index });
        let Position { x, y } = middle(body);
        let (letter, number) = match (geometry.has_margins, is_ruled) {
            (true, _) => ((x, all.bottom()), (geometry.corner.x, y)),
            (false, true) => ((x, all.y), (all.x, y)),
            (false, false) => ((body.right() - 1, all.bottom() - 1), (all.x, body.y)),
        };
        let is_lit = cursor.is_some_and(|it| it.column == index);
        surface.put(letter.into(), scene.column_letter(index), style(is_lit));
        let is_lit = cursor.is_some_and(|it| it.row == index);
        surface.put(number.into(), char::from(b'0' + scene.row_number(index)), style(is_lit));
    }
}
