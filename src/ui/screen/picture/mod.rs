//! Pictures, for a terminal that shows them. One is a list of strokes, so that a frame is cheap to
//! make and to compare with the last, and only what has changed is turned into pixels.

pub mod figures;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Point, Transform,
};

/// Stands in each cell of a picture while a frame is drawn. Text that is written there lies on top.
pub const CANVAS: char = '\u{2800}';

/// A path that is filled, or else drawn with a pen of some width.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    path: Path,
    pen: Option<f32>,
    colour: Color,
    transform: Transform,
}

impl Stroke {
    pub fn fill(path: Path, rgb: u32) -> Stroke {
        Stroke { path, pen: None, colour: colour(rgb), transform: Transform::identity() }
    }

    pub fn line(path: Path, width: f32, rgb: u32) -> Stroke {
        Stroke { pen: Some(width), ..Stroke::fill(path, rgb) }
    }

    pub fn faded(mut self, opacity: f32) -> Stroke {
        self.colour.apply_opacity(opacity);
        self
    }

    pub fn then(self, transform: Transform) -> Stroke {
        Stroke { transform: self.transform.post_concat(transform), ..self }
    }

    /// Whether it may touch a picture of this many pixels.
    fn reaches(&self, size: Point) -> bool {
        let pen = self.pen.unwrap_or(0.0);
        let bounds =
            self.path.bounds().outset(pen, pen).and_then(|it| it.transform(self.transform));
        bounds.is_none_or(|it| {
            it.right() > 0.0 && it.left() < size.x && it.bottom() > 0.0 && it.top() < size.y
        })
    }
}

fn colour(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

/// From a path in the notation of SVG.
pub fn path(text: &str) -> Path {
    use svgtypes::SimplePathSegment::*;
    let mut path = PathBuilder::new();
    for segment in svgtypes::SimplifyingPathParser::from(text) {
        match segment.expect("the drawings are well formed") {
            MoveTo { x, y } => path.move_to(x as f32, y as f32),
            LineTo { x, y } => path.line_to(x as f32, y as f32),
            Quadratic { x1, y1, x, y } => path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            ClosePath => path.close(),
        }
    }
    path.finish().expect("no drawing is empty")
}

pub fn circle(x: f32, y: f32, radius: f32) -> Path {
    PathBuilder::from_circle(x, y, radius).expect("no radius is negative")
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub area: Rect,
    /// Of one cell, in pixels.
    pub cell: Size,
    pub ground: u32,
    /// In pixels from its top left.
    pub strokes: Vec<Stroke>,
}

/// The top left of a cell, in pixels.
pub fn corner_of(at: Position, cell: Size) -> Point {
    Point::from_xy(
        f32::from(at.x) * f32::from(cell.width),
        f32::from(at.y) * f32::from(cell.height),
    )
}

impl Picture {
    /// Adds those that reach it, of strokes that are in pixels from the top left of the cell `origin`.
    pub fn add(&mut self, strokes: &[Stroke], origin: Position) {
        let shift = corner_of(origin, self.cell) - corner_of(self.area.as_position(), self.cell);
        let size = corner_of(Position::new(self.area.width, self.area.height), self.cell);
        let moved = |it: &Stroke| it.clone().then(Transform::from_translate(shift.x, shift.y));
        self.strokes.extend(strokes.iter().map(moved).filter(|it| it.reaches(size)));
    }

    /// Whether they have the same pixels, wherever they are.
    pub fn is_like(&self, other: &Picture) -> bool {
        (self.area.as_size(), self.cell, self.ground, &self.strokes)
            == (other.area.as_size(), other.cell, other.ground, &other.strokes)
    }

    pub fn pixels(&self) -> Option<Pixmap> {
        let size = corner_of(Position::new(self.area.width, self.area.height), self.cell);
        let mut pixels = Pixmap::new(size.x as u32, size.y as u32)?;
        pixels.fill(colour(self.ground));
        for Stroke { path, pen, colour, transform } in &self.strokes {
            let mut paint = Paint::default();
            paint.set_color(*colour);
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            match pen.map(|width| tiny_skia::Stroke {
                width,
                line_cap,
                line_join,
                ..Default::default()
            }) {
                Some(pen) => pixels.stroke_path(path, &paint, &pen, *transform, None),
                None => pixels.fill_path(path, &paint, FillRule::Winding, *transform, None),
            }
        }
        Some(pixels)
    }
}

/// Cuts the pictures of a finished frame into the rectangles that nothing covers, and blanks their cells.
pub fn uncovered(pictures: Vec<Picture>, buffer: &mut Buffer, reach: Rect) -> Vec<Picture> {
    let mut parts = Vec::new();
    // Later ones lie on top, so they claim their cells first.
    for picture in pictures.into_iter().rev() {
        let whole = picture.area.intersection(reach);
        for at in whole.positions() {
            let is_bare = |x, y| buffer[(x, y)].symbol().starts_with(CANVAS);
            let width = (at.x..whole.right()).take_while(|&x| is_bare(x, at.y)).count() as u16;
            if width == 0 {
                continue;
            }
            let is_row_bare = |&y: &u16| (at.x..at.x + width).all(|x| is_bare(x, y));
            let height = (at.y..whole.bottom()).take_while(is_row_bare).count() as u16;
            let area = Rect::new(at.x, at.y, width, height);
            for at in area.positions() {
                buffer[at].set_char(' ');
            }
            let mut part = Picture { area, strokes: Vec::new(), ..picture };
            part.add(&picture.strokes, picture.area.as_position());
            parts.push(part);
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cuts_a_hole_and_the_rest_keeps_its_pixels() {
        let (area, cell) = (Rect::new(2, 1, 6, 3), Size::new(10, 20));
        let strokes = vec![Stroke::fill(path("M5 5H55V55H5Z"), 0xffffff)];
        let whole = Picture { area, cell, ground: 0x008000, strokes };
        let mut buffer = Buffer::empty(Rect::new(0, 0, 10, 5));
        for at in area.positions() {
            buffer[at].set_char(CANVAS);
        }
        buffer[(4, 2)].set_char('7');

        let parts = uncovered(vec![whole.clone()], &mut buffer, area);
        assert_eq!(parts.iter().map(|it| it.area.area()).sum::<u32>(), 17);
        assert_eq!(String::from_iter(buffer.content.iter().map(|it| it.symbol().trim())), "7");
        let all = whole.pixels().unwrap();
        for part in parts {
            assert!(!part.area.contains(Position::new(4, 2)));
            let (own, left, top) =
                (part.pixels().unwrap(), 10 * (part.area.x - 2), 20 * (part.area.y - 1));
            for (x, y) in (0..own.width()).flat_map(|x| (0..own.height()).map(move |y| (x, y))) {
                assert_eq!(own.pixel(x, y), all.pixel(x + u32::from(left), y + u32::from(top)));
            }
        }
    }
}
