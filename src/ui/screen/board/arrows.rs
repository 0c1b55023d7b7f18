//! An annotator's arrows. They are drawn in half cells, which are square, and leave the figures at their ends whole.

use ratatui::layout::Position;
use ratatui::style::Style;

use super::Geometry;
use crate::rules::Scene;
use crate::tree::Mark;
use crate::ui::screen::look::Look;
use crate::ui::screen::surface::Surface;

/// As shares of a square's side.
const SHAFT: f32 = 0.1;
const HEAD: f32 = 0.55;

pub fn fit(geometry: &Geometry, look: &Look) -> bool {
    look.canvas.is_some() || (geometry.rows >= 3 && look.has_colour() && !look.is_ascii())
}

pub fn draw(
    surface: &mut Surface,
    geometry: &Geometry,
    scene: &Scene,
    Mark { colour, from, to }: Mark,
) {
    let Some(from) = from else { return };
    let [(x0, y0), (x1, y1)] = [from, to].map(|spot| {
        let body = geometry.body(spot);
        (f32::from(body.x) + f32::from(body.width) / 2.0, f32::from(2 * body.y + body.height))
    });
    let (side, length) = (f32::from(2 * geometry.rows), (x1 - x0).hypot(y1 - y0));
    let (right, down) = ((x1 - x0) / length, (y1 - y0) / length);
    // Its head stops short of a figure, which would hide it.
    let tip = if scene.cell(to).figure.is_some() {
        length - side / 2.0 / right.abs().max(down.abs()) + 1.0
    } else {
        length + 1.5
    };
    let covers = |x: f32, y: f32| {
        let (along, across) =
            ((x - x0) * right + (y - y0) * down, ((x - x0) * down - (y - y0) * right).abs());
        let half_width =
            if tip - along < HEAD * side { 0.8 * (tip - along) } else { (SHAFT * side).max(0.72) };
        along > 0.0 && across <= half_width
    };
    let ink = surface.look.colour(surface.look.board().mark(colour).arrow);
    let is_free = |at: Position| {
        [from, to]
            .iter()
            .all(|&spot| scene.cell(spot).figure.is_none() || !geometry.body(spot).contains(at))
    };
    for at in geometry.squares().positions() {
        let [upper, lower] =
            [0.5, 1.5].map(|half| covers(f32::from(at.x) + 0.5, f32::from(2 * at.y) + half));
        let Some(cell) = surface
            .buffer
            .cell(at)
            .filter(|cell| (upper || lower) && is_free(at) && is_paint(cell.symbol()))
        else {
            continue;
        };
        let (above, below) = (cell.bg, if cell.symbol() == "▄" { cell.fg } else { cell.bg });
        let style =
            Style::reset().bg(if upper { ink } else { above }).fg(if lower { ink } else { below });
        surface.put(at, '▄', style);
    }
}

/// A blank or a block, rather than a letter or a glyph that would be hidden whole.
fn is_paint(symbol: &str) -> bool {
    symbol.chars().all(|c| c == ' ' || ('▀'..='▟').contains(&c))
}
