//! Round things, made of whichever block characters follow the curve best.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::middle;
use crate::ui::screen::surface::Surface;

/// One to seven eighths of a cell.
const FROM_BOTTOM: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];

/// Of a cell, in rows.
const HALF_DIAGONAL: f32 = 0.56;

/// A cell as eight rows of eight points, a byte a row, from the top left.
type Points = u64;
const LEFT_HALF: Points = 0x0f0f_0f0f_0f0f_0f0f;

/// Blocks that would leave a hairline if they were inverted.
const UPRIGHT: [(char, Points); 6] = [
    ('▌', LEFT_HALF),
    ('▐', !LEFT_HALF),
    ('▘', LEFT_HALF >> 32),
    ('▝', !LEFT_HALF >> 32),
    ('▙', !(!LEFT_HALF >> 32)),
    ('▟', !(LEFT_HALF >> 32)),
];

pub fn dot(surface: &mut Surface, body: Rect, colour: Color) {
    const RADIUS: f32 = 0.24;
    if body.as_size() != Size::new(6, 3) {
        return fill(surface, body, RADIUS, colour);
    }
    // Here a true circle would float inside its cells, where no block is.
    let (at, style) = (middle(body), Style::new().fg(colour));
    surface.put(at, '▗', style);
    surface.put(Position { x: at.x + 1, ..at }, '▖', style);
}

/// Fills a circle in the middle of `body`. A `radius` of 1 reaches its top and bottom.
pub fn fill(surface: &mut Surface, body: Rect, radius: f32, colour: Color) {
    let (across, down) = (f32::from(body.width) / 2.0, f32::from(body.height) / 2.0);
    // Across, the blocks come only in halves, so the circle is made to end on one.
    let radius = (4.0 * radius * down).round() / (4.0 * down);
    let points_at = |at: Position| {
        let (left, top) = (f32::from(at.x - body.x) - across, f32::from(at.y - body.y) - down);
        // Most cells are wholly on one side of the edge.
        let depth = radius * down - ((left + 0.5) / 2.0).hypot(top + 0.5);
        if depth.abs() > HALF_DIAGONAL {
            return if depth > 0.0 { Points::MAX } else { 0 };
        }
        let is_inside = |&bit: &u8| {
            let offset = |step: u8| (f32::from(step) + 0.5) / 8.0;
            let (x, y) = ((left + offset(bit % 8)) / 2.0, top + offset(bit / 8));
            x * x + y * y < (radius * down).powi(2)
        };
        (0..64).filter(is_inside).map(|bit| 1 << bit).sum::<Points>()
    };
    for at in body.positions() {
        let ground = surface.ground(at);
        let (plain, inverse) = (Style::new().fg(colour), Style::new().fg(ground).bg(colour));
        match points_at(at) {
            0 => {}
            Points::MAX => surface.put(at, ' ', inverse),
            points => {
                let both_ways =
                    |(block, own): (char, Points)| [(block, own, plain), (block, !own, inverse)];
                let misfit =
                    |candidate: &(char, Points, Style)| (candidate.1 ^ points).count_ones();
                let upright = UPRIGHT.map(|(block, own)| (block, own, plain));
                // Quarters come before eighths both ways up, or ties would make an egg.
                let candidates = upright.into_iter().chain(blocks().flat_map(both_ways));
                if let Some((block, _, style)) = candidates.min_by_key(misfit) {
                    surface.put(at, block, style);
                }
            }
        }
    }
}

/// None of these reaches the top of its cell, so they can be inverted without leaving a hairline.
fn blocks() -> impl Iterator<Item = (char, Points)> {
    const BOTTOM_LEFT: Points = LEFT_HALF << 32;
    let eighths = (1..).zip(FROM_BOTTOM).map(|(rows, it)| (it, !(Points::MAX >> (8 * rows))));
    [(' ', 0), ('▖', BOTTOM_LEFT), ('▗', BOTTOM_LEFT << 4)].into_iter().chain(eighths)
}
