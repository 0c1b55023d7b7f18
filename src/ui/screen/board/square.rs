//! One square: its tint, its figure, and the marks that say the same as the tint without colour.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};

use super::geometry::middle;
use super::stencil::Stencil;
use super::{Drawing, circle, painting};
use crate::rules::{Cell, Cloth, Figure, Ground, Shape, Side};
use crate::tree::Colour;
use crate::ui::screen::look::{Ink, Look};
use crate::ui::screen::surface::Surface;

/// Radii, where 1 reaches the edge of the square.
const DISC: f32 = 0.78;
/// Between lines, which take part of the square.
const RULED_DISC: f32 = 0.97;
const RING: f32 = 0.7;

/// The marks, as the help explains them.
pub const MARKS: [(&str, &str); 12] = [
    ("[ ]", "the cursor"),
    ("> <", "the piece in hand"),
    ("• ( )", "where it may go, and what it may take"),
    ("?", "a hint, where there are too few colours for an arrow or a tint"),
    ("=", "a square that a comment marks"),
    ("+", "in check"),
    ("!", "must capture"),
    ("*", "the last move, where a tint would not show"),
    ("~", "just turned, where a tint would not show"),
    ("n", "a letter or a shadow: your guess, in a blind game"),
    ("◎", "a teleport"),
    ("╱", "a gap"),
];

#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub cell: Cell,
    pub cloth: Cloth,
    pub is_dark: bool,
    /// There are lines round its body.
    pub is_ruled: bool,
    pub has_cursor: bool,
    pub is_selected: bool,
    pub is_target: bool,
    pub is_hinted: bool,
    /// The hint is drawn as an arrow too.
    pub has_arrow: bool,
    pub mark: Option<Colour>,
}

impl Square {
    /// A square that is on no board, to show a figure on.
    pub fn showing(figure: Option<Figure>, cloth: Cloth, is_dark: bool) -> Square {
        Square {
            cell: Cell { figure, ..Cell::default() },
            cloth,
            is_dark,
            is_ruled: false,
            has_cursor: false,
            is_selected: false,
            is_target: false,
            is_hinted: false,
            has_arrow: false,
            mark: None,
        }
    }

    pub fn ground(&self, look: &Look) -> Color {
        if self.cell.ground == Ground::Gap {
            look.paper()
        } else {
            look.colour(self.ground_ink(look))
        }
    }

    pub(super) fn ground_ink(&self, look: &Look) -> Ink {
        let (inks, cell) = (look.board(), self.cell);
        let tints = [
            (self.is_selected, inks.selected),
            (self.is_hinted, inks.hinted),
            (self.mark.is_some(), [inks.mark(self.mark.unwrap_or(Colour::Green)).square; 2]),
            (cell.in_check, inks.check),
            (cell.ground == Ground::Teleport, inks.teleport),
            (cell.must_capture, inks.urgent),
            (cell.moved, inks.moved),
            (cell.turned, inks.turned),
        ];
        first(tints).unwrap_or(inks.cloth(self.cloth))[usize::from(self.is_dark)]
    }

    pub fn draw(&self, surface: &mut Surface, body: Rect, drawing: Drawing) {
        if let Drawing::Pictures(cell) = drawing {
            return painting::square(surface, body, cell, self);
        }
        let (look, ground) = (surface.look, self.ground(surface.look));
        let (weave, style) = match self.cell.ground {
            Ground::Gap => ('╱', look.rule()),
            _ if self.cell.moved && ground == Color::DarkGray => {
                ('▒', Style::new().fg(Color::Yellow))
            }
            _ if !self.is_dark && ground == Color::DarkGray => ('░', Style::new().fg(Color::Gray)),
            _ => (' ', look.rule()),
        };
        surface.fill(body, weave, look.page().bg(ground).patch(style));
        match drawing {
            Drawing::Shapes => self.draw_shape(surface, body),
            _ => self.draw_symbol(surface, body, drawing),
        }
        // A disc fills its square, so the marks stand on the lines.
        let is_full = self.is_ruled && drawing == Drawing::Shapes && self.cloth == Cloth::Felt;
        if drawing == Drawing::Shapes && body.height > 2 {
            self.draw_corners(surface, body);
        } else {
            self.draw_flanks(surface, body.outer(Margin::new(is_full.into(), 0)), drawing);
        }
    }

    fn draw_shape(&self, surface: &mut Surface, body: Rect) {
        let (look, inks) = (surface.look, surface.look.board());
        match self.cell.figure {
            Some(figure) => draw_figure(surface, body, figure, 1.0, self.is_ruled),
            None if let Some(guess) = self.cell.guess => self.draw_guess(surface, body, guess),
            None if !look.has_colour() => self.draw_symbol(surface, body, Drawing::Shapes),
            None if self.is_target => {
                circle::dot(surface, body, look.colour(inks.target(self.cloth)));
            }
            None if self.cell.ground == Ground::Teleport && body.height > 2 => {
                let ring = Stencil::round(body.as_size(), RING).hollowed();
                ring.print(surface, body.as_position(), look.colour(inks.figures.white));
            }
            None => self.draw_symbol(surface, body, Drawing::Shapes),
        }
    }

    /// The shadow of a piece, where there are colours enough for one.
    fn draw_guess(&self, surface: &mut Surface, body: Rect, guess: Figure) {
        let look = surface.look;
        let shadow = look.blend(look.board().figures[guess.side], self.ground_ink(look));
        match Stencil::of(guess.shape, body.as_size()).zip(shadow) {
            Some((it, shadow)) => it.print(surface, body.as_position(), shadow),
            None => self.draw_symbol(surface, body, Drawing::Shapes),
        }
    }

    fn draw_symbol(&self, surface: &mut Surface, body: Rect, drawing: Drawing) {
        let (look, inks) = (surface.look, surface.look.board());
        let (symbol, ink) = match (self.cell.figure, self.cell.ground) {
            (Some(figure), _) => (symbol(figure, drawing), inks.figures[figure.side]),
            // A guess is a bare letter, so that it is never taken for a piece.
            _ if let Some(guess) = self.cell.guess => (guess.letter(), inks.figures[guess.side]),

            _ if self.is_target => ('•', inks.target(self.cloth)),
            (None, Ground::Teleport) => ('◎', inks.figures.white),
            // The smallest board has no room for lines.
            (None, Ground::Plain)
                if (!look.has_colour() || self.cloth == Cloth::Felt) && body.width == 2 =>
            {
                ('·', inks.target(self.cloth))
            }
            _ => return,
        };
        let style = Style::new().fg(look.colour(ink));
        // Bold fills in the detail of a glyph, and turns black to grey among sixteen colours.
        let is_bold =
            (symbol == PAWN || drawing == Drawing::Letters) && style.fg != Some(Color::Black);
        surface.put(middle(body), symbol, if is_bold { style.bold() } else { style });
    }

    /// In a small square there is one place for a mark on each side of the figure.
    fn draw_flanks(&self, surface: &mut Surface, body: Rect, drawing: Drawing) {
        let is_prey = self.is_target && self.cell.figure.is_some();
        let left = first([(self.has_cursor, '['), (self.is_selected, '>'), (is_prey, '(')]);
        let right = first([(self.is_selected, '<'), (is_prey, ')'), (self.has_cursor, ']')]);
        let (left, right) = (left.or(self.ground_badge()), right.or(self.badge(surface.look)));
        let (centre, style) = (middle(body), self.mark_style(surface.look));
        let (before, after, y) = match drawing {
            Drawing::Shapes => (body.x, body.right() - 1, body.bottom() - 1),
            _ => (centre.x.saturating_sub(1), centre.x + 1, centre.y),
        };
        let right = if before < body.x { right.or(left) } else { right };
        for (x, mark) in [(before, left), (after, right)] {
            if let Some(mark) = mark.filter(|_| x >= body.x) {
                surface.put(Position { x, y }, mark, style);
            }
        }
    }

    /// In a large square the corners frame it, and the badges stand beside the figure.
    fn draw_corners(&self, surface: &mut Surface, body: Rect) {
        let look = surface.look;
        let (left, right, top, bottom) = (body.x, body.right() - 1, body.y, body.bottom() - 1);
        let (style, target) = (self.mark_style(look), look.colour(look.board().target(self.cloth)));
        let is_prey = self.is_target && self.cell.figure.is_some();
        let frame = first([
            (self.has_cursor, (['┏', '┓', '┗', '┛'], style)),
            (is_prey, (['▛', '▜', '▙', '▟'], Style::new().fg(target))),
        ]);
        let mut put = |x, y, mark: Option<char>, style| {
            mark.into_iter().for_each(|mark| surface.put(Position { x, y }, mark, style));
        };
        if let Some((corners, style)) = frame {
            let places = [(left, top), (right, top), (left, bottom), (right, bottom)];
            for ((x, y), corner) in places.into_iter().zip(corners) {
                put(x, y, Some(corner), style);
            }
        }
        let y = top + u16::from(frame.is_some());
        let is_hidden_prey = is_prey && self.has_cursor;
        let before = first([(self.is_selected, '>'), (is_hidden_prey, '(')]);
        let after = first([(self.is_selected, '<'), (is_hidden_prey, ')')]);
        put(left, y, before.or(self.ground_badge()), style);
        put(right, y, after.or(self.badge(look)), style);
    }

    fn badge(&self, look: &Look) -> Option<char> {
        first([
            (self.is_hinted && !self.has_arrow && look.marks_everything(), '?'),
            (self.mark.is_some(), '='),
            (self.cell.in_check, '+'),
            (self.cell.must_capture, '!'),
            (self.cell.turned && look.marks_everything(), '~'),
            (self.cell.moved && look.marks_everything(), '*'),
        ])
    }

    /// A teleport that something else covers.
    fn ground_badge(&self) -> Option<char> {
        let is_covered = self.cell.figure.is_some() || self.is_target;
        (self.cell.ground == Ground::Teleport && is_covered).then_some('◎')
    }

    fn mark_style(&self, look: &Look) -> Style {
        match self.cell.ground {
            Ground::Gap => look.accent(),
            _ => Style::new().fg(look.colour(look.board().figures.white)).bold(),
        }
    }
}

/// In blocks, on whatever is there. A round figure is shrunk to `size`.
pub fn draw_figure(surface: &mut Surface, body: Rect, figure: Figure, size: f32, is_ruled: bool) {
    let (look, stencil) = (surface.look, Stencil::of(figure.shape, body.as_size()));
    let colour = look.colour(look.board().figures[figure.side]);
    let stencil = match stencil {
        Some(stencil) if look.has_colour() => stencil,
        None if look.has_colour() => {
            return circle::fill(
                surface,
                body,
                size * if is_ruled { RULED_DISC } else { DISC },
                colour,
            );
        }
        _ => {
            // Solid is the colour of text, which is White's only on a dark page.
            let solid = stencil.unwrap_or_else(|| Stencil::round(body.as_size(), DISC));
            if look.is_light == (figure.side == Side::White) { solid.hollowed() } else { solid }
        }
    };
    stencil.print(surface, body.as_position(), colour);
}

/// The solid pawn, U+265F, is also an emoji: many terminals draw it too wide and always black.
const PAWN: char = '♙';

/// A figure as one character. Glyphs are the same for both sides, and told apart by colour.
pub fn symbol(figure: Figure, drawing: Drawing) -> char {
    match figure.shape {
        _ if drawing == Drawing::Letters => figure.letter(),
        Shape::King => '♚',
        Shape::Queen => '♛',
        Shape::Rook => '♜',
        Shape::Bishop => '♝',
        Shape::Knight => '♞',
        Shape::Pawn => PAWN,
        Shape::Disc | Shape::Stone => '●',
    }
}

/// The first that applies.
fn first<T, const N: usize>(cases: [(bool, T); N]) -> Option<T> {
    cases.into_iter().find_map(|(applies, value)| applies.then_some(value))
}
