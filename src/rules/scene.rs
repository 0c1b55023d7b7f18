//! A drawable description of a board. Interfaces draw this and nothing else.

use super::{BySide, Side};

/// A square, counted from the top left of the board as it is usually printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub column: u8,
    pub row: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    Disc,
    Stone,
}

impl Shape {
    pub const ALL: [Shape; 8] = [
        Shape::King,
        Shape::Queen,
        Shape::Rook,
        Shape::Bishop,
        Shape::Knight,
        Shape::Pawn,
        Shape::Disc,
        Shape::Stone,
    ];

    pub const CHESSMEN: [Shape; 6] =
        [Shape::King, Shape::Queen, Shape::Rook, Shape::Bishop, Shape::Knight, Shape::Pawn];

    pub fn name(self) -> &'static str {
        match self {
            Shape::Pawn => "pawn",
            Shape::Knight => "knight",
            Shape::Bishop => "bishop",
            Shape::Rook => "rook",
            Shape::Queen => "queen",
            Shape::King => "king",
            Shape::Disc => "disc",
            Shape::Stone => "stone",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub side: Side,
    pub shape: Shape,
}

impl Figure {
    /// The letter that stands for it in plain text.
    pub fn letter(self) -> char {
        let letter = match (self.shape, self.side) {
            (Shape::Disc | Shape::Stone, Side::Black) => return 'X',
            (Shape::Disc | Shape::Stone, Side::White) => return 'O',
            (Shape::Pawn, _) => 'P',
            (Shape::Knight, _) => 'N',
            (Shape::Bishop, _) => 'B',
            (Shape::Rook, _) => 'R',
            (Shape::Queen, _) => 'Q',
            (Shape::King, _) => 'K',
        };
        if self.side == Side::White { letter } else { letter.to_ascii_lowercase() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    #[default]
    Plain,
    /// No piece may ever stand here.
    Gap,
    Teleport,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub ground: Ground,
    pub figure: Option<Figure>,
    /// What the viewer of a blind game thinks may be here.
    pub guess: Option<Figure>,
    /// The last move began or ended here.
    pub moved: bool,
    /// The last move turned this figure to the other side.
    pub turned: bool,
    pub in_check: bool,
    pub must_capture: bool,
}

/// How a move is made by hand. A pass has no squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gesture {
    /// Absent when a new figure is placed.
    pub from: Option<Spot>,
    pub to: Option<Spot>,
    pub promotion: Option<Shape>,
}

/// What a game's board is usually made of, which decides its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cloth {
    Wood,
    Felt,
    Slate,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// The board is this many squares wide and high.
    pub size: u8,
    /// Row 1 is printed at the top rather than at the bottom.
    pub numbered_from_top: bool,
    /// Each side has a home edge, so Black wants the board turned round.
    pub has_home_edges: bool,
    /// The grid has a dot two squares in from each corner.
    pub has_dots: bool,
    pub cloth: Cloth,
    /// What each side has, in the game's usual measure.
    pub tally: BySide<u32>,
    /// That measure: "material", "discs".
    pub tally_name: &'static str,
    /// Row by row from the top left.
    pub cells: Vec<Cell>,
}

impl Scene {
    /// Every square of a board of this size, in the order of [`Scene::cells`].
    pub fn spots(size: u8) -> impl Iterator<Item = Spot> {
        (0..size).flat_map(move |row| (0..size).map(move |column| Spot { column, row }))
    }

    /// Whether few pieces are left or, where the board fills, few empty squares.
    pub fn is_ending(&self) -> bool {
        let count = |test: fn(&Cell) -> bool| self.cells.iter().filter(|it| test(it)).count();
        match self.has_home_edges {
            true => count(|it| it.figure.is_some_and(|it| it.shape != Shape::Pawn)) <= 8,
            false => {
                3 * count(|it| it.figure.is_none() && it.ground != Ground::Gap) <= self.cells.len()
            }
        }
    }

    pub fn cell(&self, spot: Spot) -> &Cell {
        &self.cells[self.index(spot)]
    }

    pub fn cell_mut(&mut self, spot: Spot) -> &mut Cell {
        let index = self.index(spot);
        &mut self.cells[index]
    }

    pub fn column_letter(&self, column: u8) -> char {
        char::from(b'a' + column)
    }

    pub fn row_number(&self, row: u8) -> u8 {
        if self.numbered_from_top { row + 1 } else { self.size - row }
    }

    pub fn name(&self, spot: Spot) -> String {
        format!("{}{}", self.column_letter(spot.column), self.row_number(spot.row))
    }

    pub fn spot_named(&self, name: &str) -> Option<Spot> {
        Scene::spots(self.size).find(|&spot| self.name(spot) == name)
    }

    /// The names of the squares that pass a test, in alphabetical order.
    pub fn names_where(&self, test: impl Fn(&Cell) -> bool) -> Vec<String> {
        let spots = Scene::spots(self.size).filter(|&spot| test(self.cell(spot)));
        let mut names: Vec<String> = spots.map(|spot| self.name(spot)).collect();
        names.sort();
        names
    }

    /// Marks what the move from `before` to this scene did.
    pub(super) fn mark_move(&mut self, before: &Scene, gesture: Gesture) {
        for spot in Scene::spots(self.size) {
            let (was, now) = (before.cell(spot).figure, self.cell(spot).figure);
            let cell = self.cell_mut(spot);
            let converted = was.zip(now).is_some_and(|(was, now)| {
                let is_capture = gesture.to == Some(spot);
                was.side != now.side
                    && !is_capture
                    && matches!(now.shape, Shape::Disc | Shape::Stone)
            });
            cell.turned = converted;
            cell.moved = (was != now && !converted) || gesture.to == Some(spot);
        }
    }

    fn index(&self, spot: Spot) -> usize {
        usize::from(spot.row) * usize::from(self.size) + usize::from(spot.column)
    }
}
