//! Shapes made of quarter blocks: each character is two dots wide and two high.

use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Style};

use super::sprites::Sprite;
use crate::rules::Shape;
use crate::ui::screen::surface::Surface;

/// Indexed by bits for top left, top right, bottom left and bottom right.
const QUARTERS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

const TOP_HALF: usize = 0b0011;

pub struct Stencil {
    width: i32,
    height: i32,
    dots: Vec<bool>,
}

impl Stencil {
    /// Nothing for a shape that is simply round.
    pub fn of(shape: Shape, cells: Size) -> Option<Stencil> {
        let sprite = Sprite::of(shape, cells.height)?;
        let (width, height) = (2.0 * f32::from(cells.width), 2.0 * f32::from(cells.height));
        let scale = f32::from(cells.height) / f32::from(sprite.rows);
        let left = ((width - sprite.width() * scale) / 2.0).floor();
        let top = ((height - sprite.height() * scale) / 2.0).floor();
        Some(Stencil::from_fn(cells, |x, y| {
            if cells.height == sprite.rows {
                return sprite.has(x - left as i32, y - top as i32);
            }
            sprite.covers((x as f32 + 0.5 - left) / scale, (y as f32 + 0.5 - top) / scale)
        }))
    }

    /// A `radius` of 1 reaches the top and the bottom.
    pub fn round(cells: Size, radius: f32) -> Stencil {
        let (across, down) = (f32::from(cells.width), f32::from(cells.height));
        Stencil::from_fn(cells, |x, y| {
            let (x, y) = ((x as f32 + 0.5 - across) / 2.0, y as f32 + 0.5 - down);
            x.hypot(y) < radius * down
        })
    }

    /// Only the outline.
    pub fn hollowed(&self) -> Stencil {
        let cells = Size::new(self.width as u16 / 2, self.height as u16 / 2);
        Stencil::from_fn(cells, |x, y| {
            let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            self.has(x, y) && !around.into_iter().all(|(x, y)| self.has(x, y))
        })
    }

    pub fn print(&self, surface: &mut Surface, corner: Position, colour: Color) {
        for (x, y) in grid(self.width / 2, self.height / 2) {
            let dots = grid(2, 2).map(|(right, down)| self.has(2 * x + right, 2 * y + down));
            let index: usize =
                dots.enumerate().map(|(bit, is_set)| usize::from(is_set) << bit).sum();
            let at = Position { x: corner.x + x as u16, y: corner.y + y as u16 };
            let ground = surface.ground(at);
            // In many fonts a block stops short of the top of its cell. A background never does.
            if index & TOP_HALF == TOP_HALF && ![colour, ground].contains(&Color::Reset) {
                surface.put(at, QUARTERS[15 - index], Style::new().fg(ground).bg(colour));
            } else if index != 0 {
                surface.put(at, QUARTERS[index], Style::new().fg(colour));
            }
        }
    }

    fn from_fn(cells: Size, is_set: impl Fn(i32, i32) -> bool) -> Stencil {
        let (width, height) = (2 * i32::from(cells.width), 2 * i32::from(cells.height));
        Stencil { width, height, dots: grid(width, height).map(|(x, y)| is_set(x, y)).collect() }
    }

    fn has(&self, x: i32, y: i32) -> bool {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside && self.dots[(y * self.width + x) as usize]
    }
}

fn grid(width: i32, height: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_every_size_the_chessmen_differ_and_leave_the_sides_free_for_marks() {
        for rows in 3..=24 {
            let men = Shape::ALL[..6]
                .iter()
                .map(|&it| Stencil::of(it, Size::new(2 * rows, rows)).unwrap());
            let men: Vec<Stencil> = men.collect();
            for (index, man) in men.iter().enumerate() {
                assert!(men[..index].iter().all(|other| other.dots != man.dots), "{rows} rows");
                let mut dots = grid(man.width, man.height).filter(|&(x, y)| man.has(x, y));
                // The smallest need every dot that they can get.
                let side = if rows == 3 { 1 } else { 2 };
                assert!(dots.all(|(x, _)| (side..man.width - side).contains(&x)), "{rows} rows");
            }
        }
    }
}
