//! The squares, figures and arrows of a board as pictures.

use ratatui::layout::{Position, Rect, Size};
use tiny_skia::{Point, Transform};

use super::motion::Pose;
use super::{Geometry, Square};
use crate::rules::{Cell, Cloth, Ground, Spot};
use crate::tree::Mark;
use crate::ui::screen::look::{Look, mixed};
use crate::ui::screen::picture::figures::{self, SIDE};
use crate::ui::screen::picture::{Picture, Stroke, circle, corner_of, path};
use crate::ui::screen::surface::Surface;

const CORNERS: &str = "M0 0H26L0 26ZM100 0V26L74 0ZM100 100H74L100 74ZM0 100V74L26 100Z";
const BORDER: &str = "M3 3H97V97H3Z";
const HATCHING: &str =
    "M0 25L25 0M0 50L50 0M0 75L75 0M0 100L100 0M25 100L100 25M50 100L100 50M75 100L100 75";

fn extent(body: Rect, cell: Size) -> Point {
    corner_of(Position::new(body.width, body.height), cell)
}

/// A square is seldom quite square in pixels, and what stands on it must not be stretched.
fn centred(centre: Point, extent: Point) -> Transform {
    let scale = extent.x.min(extent.y) / SIDE;
    Transform::from_translate(-SIDE / 2.0, -SIDE / 2.0)
        .post_scale(scale, scale)
        .post_translate(centre.x, centre.y)
}

/// Figures have outlines here, so the squares can be lighter than those of text.
pub fn ground(square: &Square, look: &Look) -> u32 {
    let lightening = match (square.cloth, square.is_dark) {
        (Cloth::Felt, _) => 0.0,
        (Cloth::Wood, false) => 0.55,
        (Cloth::Slate, false) => 0.3,
        (_, true) => 0.2,
    };
    match square.cell.ground {
        Ground::Gap => mixed(look.board().cloth(square.cloth)[1].rgb, 0, 0.65),
        _ => mixed(square.ground_ink(look).rgb, 0xfff8e4, lightening),
    }
}

pub fn square(surface: &mut Surface, body: Rect, cell: Size, square: &Square) {
    // Reversi's players mark the last disc with a dot, and leave the felt as it is.
    let has_dot = square.cloth == Cloth::Felt && square.cell.moved && square.cell.figure.is_some();
    let moved = square.cell.moved && square.cloth != Cloth::Felt;
    let square = &Square { cell: Cell { moved, ..square.cell }, ..*square };
    let (look, extent) = (surface.look, extent(body, cell));
    let (inks, ground) = (look.board(), ground(square, look));
    let (light, dark) = (inks.figures.white.rgb, inks.figures.black.rgb);
    let (target, is_taken) = (inks.target(square.cloth).rgb, square.cell.figure.is_some());
    let (mut edges, mut middle) = (Vec::new(), Vec::new());

    if square.cloth == Cloth::Felt {
        edges.push(Stroke::line(path("M0 0H100V100H0Z"), 3.0, inks.grid.rgb));
    }
    match square.cell.ground {
        Ground::Gap => edges.push(Stroke::line(path(HATCHING), 2.0, mixed(ground, light, 0.15))),
        Ground::Teleport => {
            let ring =
                |radius| Stroke::line(circle(50.0, 50.0, radius), 4.0, mixed(ground, dark, 0.4));
            middle.extend([43.0, 29.0, 15.0].map(ring));
        }
        Ground::Plain => {}
    }
    if square.is_target && is_taken {
        edges.push(Stroke::fill(path(CORNERS), target).faded(0.7));
    }
    if square.cell.in_check {
        let glow = |radius| Stroke::fill(circle(50.0, 50.0, radius), inks.check[1].rgb).faded(0.5);
        middle.extend([48.0, 40.0].map(glow));
    }
    match (square.cell.figure, square.cell.guess) {
        (Some(figure), _) => middle.extend(figures::strokes(figure, look, |rgb| rgb)),
        (_, Some(guess)) => {
            middle.extend(figures::strokes(guess, look, |it| mixed(it, ground, 0.65)));
        }
        _ => {}
    }
    middle.extend(has_dot.then(|| Stroke::fill(circle(50.0, 50.0, 8.0), inks.check[0].rgb)));
    if square.is_target && !is_taken {
        middle.push(Stroke::fill(circle(50.0, 50.0, 11.0), target).faded(0.65));
    }
    if let Some(colour) = square.mark {
        middle.push(Stroke::line(circle(50.0, 50.0, 45.0), 6.0, inks.mark(colour).arrow.rgb));
    }
    if square.cell.must_capture {
        middle.push(Stroke::fill(circle(85.0, 15.0, 13.0), inks.check[1].rgb));
        middle.push(Stroke::line(path("M85 8v8M85 22v.5"), 4.0, light));
    }
    let frame = |width, rgb| Stroke::line(path(BORDER), width, rgb);
    edges.extend(square.is_selected.then(|| frame(6.0, mixed(inks.selected[1].rgb, dark, 0.3))));
    edges.extend([frame(9.0, dark), frame(5.0, light)].into_iter().filter(|_| square.has_cursor));

    let stretched = Transform::from_scale(extent.x / SIDE, extent.y / SIDE);
    let upright = centred(Point::from_xy(extent.x / 2.0, extent.y / 2.0), extent);
    let edges = edges.into_iter().map(|it| it.then(stretched));
    let strokes = edges.chain(middle.into_iter().map(|it| it.then(upright))).collect();
    surface.picture(Picture { area: body, cell, ground, strokes });
}

/// Where a square's middle is on the screen, and how large the square is.
fn place(geometry: &Geometry, spot: Spot, cell: Size) -> (Point, Point) {
    let body = geometry.body(spot);
    let (corner, extent) = (corner_of(body.as_position(), cell), extent(body, cell));
    (Point::from_xy(corner.x + extent.x / 2.0, corner.y + extent.y / 2.0), extent)
}

fn lay_over(surface: &mut Surface, strokes: Vec<Stroke>, transform: Transform) {
    let strokes = Vec::from_iter(strokes.into_iter().map(|it| it.then(transform)));
    surface.pictures.iter_mut().for_each(|picture| picture.add(&strokes, Position::ORIGIN));
}

pub fn pose(surface: &mut Surface, geometry: &Geometry, cell: Size, pose: &Pose) {
    let [(from, extent), (to, _)] = [pose.from, pose.to].map(|it| place(geometry, it, cell));
    let along = |from: f32, to: f32| from + (to - from) * pose.progress;
    let centre = Point::from_xy(along(from.x, to.x), along(from.y, to.y));
    let height = if pose.is_turning { 1.0 } else { pose.width };
    let sized = Transform::from_translate(-SIDE / 2.0, -SIDE / 2.0)
        .post_scale(pose.width, height)
        .post_translate(SIDE / 2.0, SIDE / 2.0);
    let strokes = figures::strokes(pose.figure, surface.look, |rgb| rgb);
    lay_over(surface, strokes, sized.post_concat(centred(centre, extent)));
}

pub fn arrow(surface: &mut Surface, geometry: &Geometry, cell: Size, mark: Mark) {
    let Some(from) = mark.from.filter(|&it| it != mark.to) else { return };
    let [(from, extent), (to, _)] = [from, mark.to].map(|it| place(geometry, it, cell));
    let (scale, way) = (extent.x.min(extent.y) / SIDE, to - from);
    let (tip, neck) = (way.length() / scale - 8.0, way.length() / scale - 46.0);
    let outline = path(&format!("M24 -8H{neck}V-24L{tip} 0L{neck} 24V8H24Z"));
    let inks = surface.look.board().mark(mark.colour);
    let transform = Transform::from_scale(scale, scale)
        .post_rotate(way.y.atan2(way.x).to_degrees())
        .post_translate(from.x, from.y);
    let edge = Stroke::line(outline.clone(), 2.0, inks.square.rgb);
    lay_over(surface, vec![Stroke::fill(outline, inks.arrow.rgb).faded(0.8), edge], transform);
}

/// A dot on the grid, at the top left of this cell.
pub fn dot(surface: &mut Surface, geometry: &Geometry, cell: Size, at: Position) {
    let (centre, radius) = (corner_of(at, cell), 0.13 * f32::from(geometry.rows * cell.width));
    let dot = Stroke::fill(circle(centre.x, centre.y, radius), surface.look.board().grid.rgb);
    lay_over(surface, vec![dot], Transform::identity());
}
