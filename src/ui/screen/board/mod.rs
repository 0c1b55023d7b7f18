//! Draws a [`Scene`] at any size, with whatever the person's hand adds to it.

mod arrows;
mod circle;
mod frame;
mod geometry;
mod ranks;
mod scores;
mod sprites;
mod square;
mod stencil;

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

pub use self::frame::Frame;
use self::geometry::Seams;
pub use self::geometry::{Geometry, middle};
pub use self::square::{MARKS, Square, symbol};
use super::look::Look;
use super::surface::Surface;
use crate::rules::{Gesture, Scene, Spot};
use crate::search::Score;
use crate::store::settings::Pieces;
use crate::tree::{Colour, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    Shapes,
    Glyphs,
    Letters,
}

impl Drawing {
    /// The best way to draw figures in a square of this many rows. Chessmen need more than discs.
    pub fn of(rows: u16, is_intricate: bool, look: &Look) -> Drawing {
        // Without colour one side is hollow, which takes another row.
        let least = 2 + u16::from(is_intricate) + u16::from(!look.has_colour());
        match look.pieces {
            Pieces::Shapes if rows >= least => Drawing::Shapes,
            // A glyph's own shading says the opposite on a dark page, so it needs colour.
            Pieces::Shapes | Pieces::Glyphs if look.has_colour() => Drawing::Glyphs,
            _ => Drawing::Letters,
        }
    }
}

/// What is shown on the board besides the game itself.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub cursor: Option<Spot>,
    pub selected: Option<Spot>,
    /// Where the selected figure has been dragged to.
    pub carried_to: Option<Spot>,
    pub targets: Vec<Spot>,
    /// A move that is suggested or being considered.
    pub hinted: Option<Gesture>,
    /// What a move to each of these squares is worth, the best first.
    pub scores: Vec<(Spot, Score)>,
    pub marks: Vec<Mark>,
    /// Where each try of a list goes, with its number.
    pub ranks: Vec<(Spot, usize)>,
}

pub fn draw(surface: &mut Surface, geometry: &Geometry, scene: &Scene, overlay: &Overlay) {
    let has_arrows = arrows::fit(geometry, surface.look);
    let square_at = |spot: Spot| {
        // Where an arrow cannot be drawn, its two squares are marked.
        let is_on = |mark: &&Mark| {
            (mark.from.is_none() || !has_arrows) && (mark.to == spot || mark.from == Some(spot))
        };
        let mut cell = *scene.cell(spot);
        if let Some((from, to)) = overlay.selected.zip(overlay.carried_to) {
            cell.figure = if spot == to {
                scene.cell(from).figure
            } else {
                cell.figure.filter(|_| spot != from)
            };
        }
        Square {
            cell,
            cloth: scene.cloth,
            is_dark: (spot.column + spot.row) % 2 == 1,
            mark: overlay.marks.iter().find(is_on).map(|mark| mark.colour),
            has_cursor: overlay.cursor == Some(spot),
            is_selected: overlay.selected == Some(spot),
            is_target: overlay.targets.contains(&spot)
                && overlay.scores.iter().all(|scored| scored.0 != spot),
            is_hinted: overlay.hinted.is_some_and(|it| [it.from, it.to].contains(&Some(spot))),
        }
    };
    if geometry.seams == Seams::Ruled {
        rule(surface, geometry);
    }
    // From the top of the screen down, since each half row is finished by the square below it.
    for spot in Scene::spots(scene.size).map(|shown| geometry.turned(shown)) {
        let (square, body) = (square_at(spot), geometry.body(spot));
        square.draw(surface, body, geometry.drawing);
        if geometry.seams == Seams::HalfRows {
            let (own, paper) = (square.ground(surface.look), surface.look.paper());
            let above = geometry.step(spot, (0, -1));
            let above = if above == spot { paper } else { square_at(above).ground(surface.look) };
            surface.halves(Rect { y: body.y - 1, height: 1, ..body }, above, own);
            surface.halves(Rect { y: body.bottom(), height: 1, ..body }, own, paper);
        }
    }
    if scene.has_dots {
        dots(surface, geometry);
    }
    let hint = overlay
        .hinted
        .and_then(|it| Some(Mark { colour: Colour::Blue, from: it.from, to: it.to? }));
    overlay
        .marks
        .iter()
        .chain(&hint)
        .filter(|_| has_arrows)
        .for_each(|mark| arrows::draw(surface, geometry, scene, *mark));
    scores::draw(surface, geometry, overlay);
    ranks::draw(surface, geometry, overlay);
    coordinates(surface, geometry, scene, overlay.cursor);
}

fn coordinates(surface: &mut Surface, geometry: &Geometry, scene: &Scene, cursor: Option<Spot>) {
    let look = surface.look;
    let style = |is_lit: bool| if is_lit { look.accent() } else { look.faint() };
    for index in 0..scene.size {
        let centre = middle(geometry.body(Spot { column: index, row: index }));
        let at = Position { y: geometry.squares().bottom(), ..centre };
        let is_lit = cursor.is_some_and(|it| it.column == index);
        surface.put(at, scene.column_letter(index), style(is_lit));
        let at = Position { x: geometry.corner.x, ..centre };
        let is_lit = cursor.is_some_and(|it| it.row == index);
        surface.put(at, char::from(b'0' + scene.row_number(index)), style(is_lit));
    }
}

/// Where four squares meet, two in from each corner. A disc that reaches so far lies over its dot.
fn dots(surface: &mut Surface, geometry: &Geometry) {
    let (look, all, rows) = (surface.look, geometry.squares(), geometry.rows);
    let lines = [2, u16::from(geometry.size) - 2];
    for (column, row) in lines.into_iter().flat_map(|column| lines.map(|row| (column, row))) {
        let (x, y) = (all.x + 2 * rows * column, all.y + rows * row);
        let ink = Style::new().fg(look.colour(look.board().figures.black));
        let parts = match geometry.seams {
            Seams::Ruled => vec![(x, y, if look.is_ascii() { '*' } else { '●' })],
            Seams::None if rows > 1 && geometry.drawing == Drawing::Shapes => {
                vec![(x - 1, y - 1, '▗'), (x, y - 1, '▖')]
            }
            _ => vec![(x - 1, y - 1, '.')],
        };
        let is_free = |&(x, y, _): &(u16, u16, char)| {
            surface.buffer.cell((x, y)).is_some_and(|it| [" ", "┼"].contains(&it.symbol()))
        };
        if parts.iter().all(is_free) {
            parts
                .into_iter()
                .for_each(|(x, y, symbol)| surface.put(Position { x, y }, symbol, ink));
        }
    }
}

fn rule(surface: &mut Surface, geometry: &Geometry) {
    const JOINTS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
    let all = geometry.squares();
    let third = |at: u16, length: u16| usize::from(at > 0) + usize::from(at + 1 == length);
    for at in all.positions() {
        let (x, y) = (at.x - all.x, at.y - all.y);
        let line = match (x % (2 * geometry.rows), y % geometry.rows) {
            (0, 0) => JOINTS[third(y, all.height)][third(x, all.width)],
            (0, _) => '│',
            (_, 0) => '─',
            _ => continue,
        };
        surface.put(at, line, Style::new());
    }
}

/// A scene as large as fits in the middle of `area`, if it fits at all.
pub fn preview(surface: &mut Surface, area: Rect, scene: &Scene) {
    if let Some(geometry) = Geometry::largest(scene, area.as_size(), surface.look, false) {
        draw(surface, &geometry.centred_in(area), scene, &Overlay::default());
    }
}
