//! Draws a [`Scene`] at any size, with whatever the person's hand adds to it.

mod arrows;
mod circle;
mod frame;
mod geometry;
mod grid;
mod motion;
mod painting;
mod ranks;
mod scores;
mod sprites;
mod square;
mod stencil;

use std::borrow::Cow;

use ratatui::layout::{Constraint, Rect, Size};

pub use self::frame::Frame;
use self::geometry::Seams;
pub use self::geometry::{Geometry, middle};
pub use self::motion::Motion;
use self::motion::Pose;
pub use self::square::{MARKS, Square, symbol};
use super::areas::take_left;
use super::look::Look;
use super::surface::Surface;
use crate::rules::{Cloth, Figure, Gesture, Scene, Shape, Side, Spot};
use crate::search::Score;
use crate::store::settings::Pieces;
use crate::tree::{Colour, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    /// With so many pixels to a cell.
    Pictures(Size),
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
            _ if let Some(canvas) = look.canvas => Drawing::Pictures(canvas.cell),
            Pieces::Shapes if rows >= least => Drawing::Shapes,
            // A glyph's own shading says the opposite on a dark page, so it needs colour.
            Pieces::Shapes | Pieces::Glyphs if look.has_colour() => Drawing::Glyphs,
            _ => Drawing::Letters,
        }
    }

    /// Whether a figure grows with its square.
    fn scales(self) -> bool {
        matches!(self, Drawing::Pictures(_) | Drawing::Shapes)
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
    let (mut scene, carry) = (Cow::Borrowed(scene), overlay.selected.zip(overlay.carried_to));
    if let Some((from, to)) = carry {
        scene.to_mut().cell_mut(to).figure = scene.to_mut().cell_mut(from).figure.take();
    }
    let can_move = geometry.drawing.scales() && surface.look.has_colour();
    let motion = surface.motion.as_mut().filter(|_| can_move);
    let poses = motion.map(|it| it.follow(&scene, carry.is_some())).unwrap_or_default();
    for pose in &poses {
        scene.to_mut().cell_mut(pose.to).figure = pose.prey;
    }
    draw_moment(surface, geometry, &scene, overlay, &poses);
}

fn draw_moment(
    surface: &mut Surface,
    geometry: &Geometry,
    scene: &Scene,
    overlay: &Overlay,
    poses: &[Pose],
) {
    let (has_arrows, is_ruled) =
        (arrows::fit(geometry, surface.look), geometry.seams == Seams::Ruled);
    let square_at = |spot: Spot| {
        // Where an arrow cannot be drawn, its two squares are marked.
        let is_on = |mark: &&Mark| {
            (mark.from.is_none() || !has_arrows) && (mark.to == spot || mark.from == Some(spot))
        };
        Square {
            cell: *scene.cell(spot),
            cloth: scene.cloth,
            is_dark: scene.cloth != Cloth::Felt && (spot.column + spot.row) % 2 == 1,
            is_ruled,
            mark: overlay.marks.iter().find(is_on).map(|mark| mark.colour),
            has_cursor: overlay.cursor == Some(spot),
            is_selected: overlay.selected == Some(spot),
            is_target: overlay.targets.contains(&spot)
                && overlay.scores.iter().all(|scored| scored.0 != spot),
            is_hinted: overlay.hinted.is_some_and(|it| [it.from, it.to].contains(&Some(spot))),
            has_arrow: has_arrows && overlay.hinted.is_some_and(|it| it.from.is_some()),
        }
    };
    if is_ruled {
        grid::rule(surface, geometry);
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
        grid::dots(surface, geometry);
    }
    poses.iter().for_each(|pose| draw_pose(surface, geometry, pose));
    let hint = overlay
        .hinted
        .and_then(|it| Some(Mark { colour: Colour::Blue, from: it.from, to: it.to? }));
    for &mark in overlay.marks.iter().chain(&hint).filter(|_| has_arrows) {
        match geometry.drawing {
            Drawing::Pictures(cell) => painting::arrow(surface, geometry, cell, mark),
            _ => arrows::draw(surface, geometry, scene, mark),
        }
    }
    grid::coordinates(surface, geometry, scene, overlay.cursor);
    scores::draw(surface, geometry, scene, overlay);
    ranks::draw(surface, geometry, overlay);
}

fn draw_pose(surface: &mut Surface, geometry: &Geometry, pose: &Pose) {
    if let Drawing::Pictures(cell) = geometry.drawing {
        return painting::pose(surface, geometry, cell, pose);
    }
    let [from, to] = [pose.from, pose.to].map(|spot| geometry.body(spot));
    let along = |from: u16, to: u16| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * pose.progress).round() as u16
    };
    let body = Rect { x: along(from.x, to.x), y: along(from.y, to.y), ..to };
    square::draw_figure(surface, body, pose.figure, pose.width, geometry.seams == Seams::Ruled);
}

/// A scene as large as fits in the middle of `area`, if it fits at all.
pub fn preview(surface: &mut Surface, area: Rect, scene: &Scene) {
    if let Some(geometry) = Geometry::largest(scene, area.as_size(), surface.look, true) {
        draw_moment(surface, &geometry.centred_in(area), scene, &Overlay::default(), &[]);
    }
}

/// One of each of these figures in a row, on squares as high as `area`.
pub fn sample(surface: &mut Surface, area: Rect, shapes: &[Shape]) {
    let (rows, drawing) = (area.height, Drawing::of(area.height, true, surface.look));
    let mut area = area.centered_horizontally(Constraint::Max(2 * rows * shapes.len() as u16));
    for (&shape, side) in shapes.iter().zip(Side::BOTH.into_iter().cycle()) {
        let cloth = match shape {
            Shape::Disc => Cloth::Felt,
            Shape::Stone => Cloth::Slate,
            _ => Cloth::Wood,
        };
        let body = take_left(&mut area, 2 * rows);
        if !body.is_empty() {
            Square::showing(Some(Figure { side, shape }), cloth, side == Side::White)
                .draw(surface, body, drawing);
        }
    }
}
