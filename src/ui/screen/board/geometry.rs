//! Where the squares are. Drawing and clicking share this, so they cannot disagree.

use ratatui::layout::{Position, Rect, Size};

use super::Drawing;
use crate::rules::{Cloth, Scene, Spot};
use crate::store::settings::Colours;
use crate::ui::screen::look::Look;

/// The columns at the left that hold the row numbers.
const MARGIN: u16 = 2;

/// What lies between the squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seams {
    None,
    /// Rows of half blocks, which put a glyph in the middle of a square with an even height.
    HalfRows,
    /// Lines, on felt and where there is no colour to tell squares apart.
    Ruled,
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    /// The top left of the whole, coordinates included.
    pub corner: Position,
    pub size: u8,
    /// The height of a square. A character is half as wide as it is high, so the width is double.
    pub rows: u16,
    pub flipped: bool,
    pub drawing: Drawing,
    pub seams: Seams,
    /// Without them the coordinates are inside the board.
    pub has_margins: bool,
}

impl Geometry {
    /// The largest board that fits, at the top left of the screen until it is placed.
    pub fn largest(scene: &Scene, room: Size, look: &Look, has_margins: bool) -> Option<Geometry> {
        let with_rows = |rows: u16| {
            let wants_lines =
                !look.has_colour() || (scene.cloth == Cloth::Felt && look.canvas.is_none());
            let is_ruled = wants_lines && rows > 1;
            let drawing = Drawing::of(rows - u16::from(is_ruled), scene.has_home_edges, look);
            let seams = match drawing {
                _ if is_ruled => Seams::Ruled,
                // Half a cell cannot be shaded.
                Drawing::Glyphs if rows.is_multiple_of(2) && look.colours != Colours::Sixteen => {
                    Seams::HalfRows
                }
                _ => Seams::None,
            };
            let (corner, size) = (Position::ORIGIN, scene.size);
            Geometry { corner, size, rows, flipped: false, drawing, seams, has_margins }
        };
        let most = (room.height.min(room.width / 2)) / u16::from(scene.size);
        let fits = |it: &Geometry| it.area().width <= room.width && it.area().height <= room.height;
        (1..=most).rev().map(with_rows).find(fits)
    }

    pub fn centred_in(self, area: Rect) -> Geometry {
        let own = self.area();
        let x = area.x + area.width.saturating_sub(own.width) / 2;
        let y = area.y + area.height.saturating_sub(own.height) / 2;
        Geometry { corner: Position { x, y }, ..self }
    }

    /// The board with its coordinates.
    pub fn area(&self) -> Rect {
        let squares = self.squares();
        let margins = u16::from(self.has_margins);
        Rect::new(
            self.corner.x,
            self.corner.y,
            squares.width + MARGIN * margins,
            squares.height + margins,
        )
    }

    /// The squares and their seams. With no margins, the lowest seam is left out too.
    pub fn squares(&self) -> Rect {
        let (across, down) = self.seam_widths();
        let height = self.rows * u16::from(self.size);
        let margins = u16::from(self.has_margins);
        Rect::new(
            self.corner.x + MARGIN * margins,
            self.corner.y,
            2 * height + across,
            height + down * margins,
        )
    }

    /// The cells that belong to one square alone.
    pub fn body(&self, spot: Spot) -> Rect {
        let (shown, (across, down), all) = (self.turned(spot), self.seam_widths(), self.squares());
        Rect {
            x: all.x + u16::from(shown.column) * 2 * self.rows + across,
            y: all.y + u16::from(shown.row) * self.rows + down,
            width: 2 * self.rows - across,
            height: self.rows - down,
        }
    }

    /// The square at a cell, or those that share it if it is on a seam.
    pub fn spots_at(&self, at: Position) -> Vec<Spot> {
        let (across, down) = self.seam_widths();
        let touches = |&spot: &Spot| {
            let body = self.body(spot);
            (body.x - across..body.right() + across).contains(&at.x)
                && (body.y - down..body.bottom() + down).contains(&at.y)
        };
        Scene::spots(self.size).filter(touches).collect()
    }

    /// The square that is so far right and down on the screen, stopping at the edge.
    pub fn step(&self, spot: Spot, (right, down): (i8, i8)) -> Spot {
        let along = |index: u8, by| index.saturating_add_signed(by).min(self.size - 1);
        let shown = self.turned(spot);
        self.turned(Spot { column: along(shown.column, right), row: along(shown.row, down) })
    }

    /// From a spot of the scene to its place on the screen, or back.
    pub fn turned(&self, spot: Spot) -> Spot {
        let last = self.size - 1;
        if self.flipped { Spot { column: last - spot.column, row: last - spot.row } } else { spot }
    }

    fn seam_widths(&self) -> (u16, u16) {
        (u16::from(self.seams == Seams::Ruled), u16::from(self.seams != Seams::None))
    }
}

/// The cell where a glyph goes.
pub fn middle(body: Rect) -> Position {
    Position { x: body.x + (body.width - 1) / 2, y: body.y + (body.height - 1) / 2 }
}
