//! The position in the editor, and the changes that can be made to it.

use crate::games::{GameKind, pasted};
use crate::history::History;
use crate::rules::{
    Cell, Draft, Editing, Figure, Grant, Ground, Refusal, Setup, Side, Spot, Viewer, refuse,
};

/// What a click puts on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Figure(Figure),
    Ground(Ground),
}

impl Brush {
    pub const ERASER: Brush = Brush::Ground(Ground::Plain);

    pub fn name(self) -> String {
        match self {
            Brush::Figure(figure) => format!("{} {}", figure.side, figure.shape.name()),
            Brush::Ground(Ground::Plain) => "Eraser".to_owned(),
            Brush::Ground(Ground::Gap) => "Gap".to_owned(),
            Brush::Ground(Ground::Teleport) => "Teleport".to_owned(),
        }
    }
}

pub struct Sketch {
    pub kind: &'static GameKind,
    pub editing: &'static Editing,
    pub draft: Draft,
    /// What the editor was opened on, which may say more than a draft can, such as en passant.
    original: (Draft, Setup),
    history: History<Draft>,
}

impl Sketch {
    pub fn new(kind: &'static GameKind, setup: &Setup) -> Result<Sketch, Refusal> {
        let Some(editing) = &kind.rulebook.editing else {
            refuse!("{} has no position editor", kind.rulebook.title);
        };
        let original = drafted(kind, editing, setup)?;
        let mut history = History::new();
        history.turn(&original.0);
        Ok(Sketch { kind, editing, draft: original.0.clone(), original, history })
    }

    /// In rows, as they are offered.
    pub fn brushes(&self) -> [Vec<Brush>; 3] {
        let figures = |side| {
            self.editing.shapes.iter().map(|&shape| Brush::Figure(Figure { side, shape })).collect()
        };
        let grounds = [
            Some(Ground::Plain),
            self.editing.has_gaps.then_some(Ground::Gap),
            self.editing.teleport_option.map(|_| Ground::Teleport),
        ];
        let grounds = grounds.into_iter().flatten().map(Brush::Ground).collect();
        [figures(Side::White), figures(Side::Black), grounds]
    }

    /// Puts the brush's thing on a square, or takes it off if it is there already.
    pub fn paint(&mut self, spot: Spot, brush: Brush) {
        let cell = self.draft.scene.cell_mut(spot);
        match brush {
            Brush::Figure(figure) => {
                place(cell, Some(figure).filter(|&it| cell.figure != Some(it)));
            }
            Brush::ERASER if cell.figure.is_some() => cell.figure = None,
            Brush::Ground(ground) => {
                cell.ground = if cell.ground == ground { Ground::Plain } else { ground };
                cell.figure = cell.figure.filter(|_| ground != Ground::Gap);
            }
        }
    }

    pub fn carry(&mut self, from: Spot, to: Spot) {
        if let Some(figure) = self.draft.scene.cell_mut(from).figure.take() {
            place(self.draft.scene.cell_mut(to), Some(figure));
        }
    }

    pub fn toggle_privilege(&mut self) {
        let grants = self.editing.privilege.is_some() && self.draft.grant != Grant::Allowed;
        self.draft.grant = if grants { Grant::Allowed } else { Grant::Denied };
    }

    pub fn clear(&mut self) {
        self.draft.scene.cells.fill(Cell::default());
    }

    pub fn load(&mut self, setup: &Setup) -> Result<(), Refusal> {
        self.original = drafted(self.kind, self.editing, setup)?;
        self.draft = self.original.0.clone();
        Ok(())
    }

    /// Makes a step of whatever has changed.
    pub fn commit(&mut self) {
        self.history.turn(&self.draft);
    }

    pub fn undo(&mut self) {
        self.draft = self.history.undo(1).unwrap_or(&self.draft).clone();
    }

    pub fn redo(&mut self) {
        self.draft = self.history.redo(1).unwrap_or(&self.draft).clone();
    }

    /// The game that would start from here, or why none can.
    pub fn setup(&self) -> Result<Setup, Refusal> {
        let (untouched, given) = &self.original;
        let setup =
            if self.draft == *untouched { given.clone() } else { self.editing.setup(&self.draft) };
        match self.kind.rulebook.start(&setup)?.outcome() {
            Some(outcome) => refuse!("the game would be over already. {outcome}"),
            None => Ok(setup),
        }
    }
}

fn place(cell: &mut Cell, figure: Option<Figure>) {
    cell.figure = figure;
    if cell.ground == Ground::Gap {
        cell.ground = Ground::Plain;
    }
}

fn drafted(
    kind: &'static GameKind,
    editing: &Editing,
    setup: &Setup,
) -> Result<(Draft, Setup), Refusal> {
    let view = pasted::position(kind, setup)?.view(Viewer::Omniscient);
    let mut scene = view.scene();
    for cell in &mut scene.cells {
        *cell = Cell { ground: cell.ground, figure: cell.figure, ..Cell::default() };
    }
    let before =
        Draft { scene, turn: view.turn(), origin: view.setup().position, grant: Grant::AsBefore };
    let allowed = Draft { grant: Grant::Allowed, ..before.clone() };
    let draft = match editing.privilege {
        None => Draft { grant: Grant::Denied, ..before },
        Some(_) if editing.setup(&before) == editing.setup(&allowed) => allowed,
        Some(_) => before,
    };
    Ok((draft, view.setup()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const A2: Spot = Spot { column: 0, row: 6 };

    /// The castling field once a square has been emptied.
    fn rights(position: &str, emptied: Spot, toggles: usize) -> String {
        let kind = crate::games::by_name("chess").unwrap();
        let mut sketch = Sketch::new(kind, &Setup::at(position)).unwrap();
        sketch.paint(emptied, Brush::ERASER);
        (0..toggles).for_each(|_| sketch.toggle_privilege());
        sketch.setup().unwrap().position.unwrap().split(' ').nth(2).unwrap().to_owned()
    }

    #[test]
    fn an_edit_leaves_the_rights_to_castle_that_it_does_not_touch() {
        let shuffled = "bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w KQkq";
        assert_eq!(rights(shuffled, A2, 0), "GEge");
        assert_eq!(rights(shuffled, Spot { column: 6, row: 7 }, 0), "Ege");
        let moved = "1. e4 e5 2. Ke2 Nf6 3. Ke1 Rg8";
        assert_eq!([0, 1, 2].map(|toggles| rights(moved, A2, toggles)), ["q", "KQq", "-"]);
    }
}
