//! Turns squares that are pointed at into moves. It knows gestures, and nothing of any game.

use crate::client::Shown;
use crate::rules::{Gesture, MoveCode, MoveInfo, Shape, Spot};
use crate::ui::screen::board::{Geometry, Overlay};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::layer::Action;

#[derive(Default)]
pub struct Hand {
    /// Hidden until a key moves it.
    pub cursor: Option<Spot>,
    pub selected: Option<Spot>,
    pub drag: Option<Drag>,
    /// The option whose two squares are being chosen, in place of a move.
    pub picking: Option<&'static str>,
    /// From the last frame.
    pub geometry: Option<Geometry>,
}

/// The button is down on the selected figure.
#[derive(Clone, Copy)]
pub struct Drag {
    pub over: Option<Spot>,
    /// It was selected before, so that letting go in place puts it down.
    pub was_selected: bool,
}

/// What pointing at a square came to.
#[derive(Debug, PartialEq, Eq)]
pub enum Touch {
    Nothing,
    /// A line for the table, which will explain it if it is illegal.
    Line(String),
    /// Several moves fit.
    Promotion(Vec<MoveInfo>),
    Advice(String),
}

impl Touch {
    pub fn into_action(self, shown: &Shown) -> super::Entered {
        Ok(match self {
            Touch::Nothing => None,
            Touch::Line(line) => Some(Action::Command(line)),
            Touch::Promotion(moves) => {
                Some(Action::Open(Dialog::Promotion(moves, shown.view.turn(), shown.scene.cloth)))
            }
            Touch::Advice(text) => return Err(text),
        })
    }
}

impl Hand {
    pub fn overlay(&self, shown: &Shown, hinted: Option<Gesture>) -> Overlay {
        Overlay {
            cursor: self.cursor,
            selected: self.selected,
            carried_to: self.drag.and_then(|drag| drag.over),
            targets: self.targets(shown),
            hinted,
            ..Overlay::default()
        }
    }

    pub fn let_go(&mut self) {
        (self.selected, self.drag, self.picking) = (None, None, None);
    }

    /// Where the selected figure may go, or else where a new one may be put.
    pub fn targets(&self, shown: &Shown) -> Vec<Spot> {
        let moves = moves_from(shown, self.selected).filter(|_| self.picking.is_none());
        moves.filter_map(|info| info.gesture.to).collect()
    }

    pub fn moves(&self, shown: &Shown) -> Vec<MoveCode> {
        moves_from(shown, self.selected).map(|info| info.code).collect()
    }

    /// The squares on which a touch would get somewhere.
    pub fn prospects(&self, shown: &Shown) -> Vec<Spot> {
        let origins = shown.moves.iter().filter_map(|info| info.gesture.from);
        let mut spots = self.targets(shown);
        if self.selected.is_none() || spots.is_empty() {
            spots.extend(origins);
        }
        spots.sort_by_key(|spot| (spot.column, spot.row));
        spots.dedup();
        spots
    }

    pub fn touch(&mut self, shown: &Shown, spot: Spot) -> Touch {
        let (scene, from) = (&shown.scene, self.selected.take());
        let name = |spot| scene.name(spot);
        if from == Some(spot) {
            return Touch::Nothing;
        }
        if let Some(option) = self.picking {
            self.selected = from.is_none().then_some(spot);
            let line = |from| Touch::Line(format!("{option} {} {}", name(from), name(spot)));
            return from.map_or(Touch::Nothing, line);
        }
        if let Some(side) = shown.waiting {
            // One's own piece is a target too, since it may be taken meanwhile.
            let can_travel = scene
                .cell(spot)
                .figure
                .is_some_and(|it| it.side == side && it.shape != Shape::Disc);
            self.selected = (from.is_none() && can_travel).then_some(spot);
            return match from {
                None if can_travel || scene.has_home_edges => Touch::Nothing,
                from => Touch::Line(from.map(name).unwrap_or_default() + &name(spot)),
            };
        }
        let fitting: Vec<&MoveInfo> =
            moves_from(shown, from).filter(|it| it.gesture.to == Some(spot)).collect();
        match fitting[..] {
            [] => {}
            [only] => return Touch::Line(only.coordinates.clone()),
            _ => return Touch::Promotion(fitting.into_iter().cloned().collect()),
        }

        let own = scene.cell(spot).figure.filter(|figure| figure.side == shown.view.turn());
        let has_journeys = shown.moves.iter().any(|info| info.gesture.from.is_some());
        let has_placings = shown.moves.iter().any(|info| info.gesture.from.is_none());
        // A game may read two squares as a move that is drawn otherwise, as with king onto rook.
        let spelt = from.map(|from| name(from) + &name(spot));
        let read = spelt.as_ref().and_then(|text| shown.view.read_move(text).ok());
        match (spelt, read.map(|mv| shown.view.describe(mv)), own) {
            (_, Some(info), _) if info.gesture.from == from => Touch::Line(info.coordinates),
            (.., Some(figure))
                if has_journeys || moves_from(shown, Some(spot)).next().is_some() =>
            {
                self.selected = Some(spot);
                if moves_from(shown, self.selected).next().is_some() {
                    return Touch::Nothing;
                }
                let is_bound = scene.cells.iter().any(|cell| cell.must_capture);
                let why = if is_bound { ": you must capture with a piece marked !" } else { "" };
                Touch::Advice(format!(
                    "The {} on {} has no move{why}.",
                    figure.shape.name(),
                    name(spot)
                ))
            }
            (Some(_), Some(_), _) => Touch::Advice(format!("It cannot go to {}.", name(spot))),
            (Some(text), None, _) => Touch::Line(text),
            _ if has_placings || shown.moves.is_empty() => Touch::Line(name(spot)),
            _ => Touch::Advice(format!("Pick one of {}'s pieces first.", shown.view.turn())),
        }
    }
}

/// A figure can also make a move that has no origin, if the game reads it so, as with a clone.
fn moves_from(shown: &Shown, from: Option<Spot>) -> impl Iterator<Item = &MoveInfo> {
    shown.moves.iter().filter(move |info| match (from, info.gesture.from, info.gesture.to) {
        (Some(from), None, Some(to)) => {
            let text = shown.scene.name(from) + &shown.scene.name(to);
            shown.view.read_move(&text) == Ok(info.code)
        }
        (from, origin, _) => from == origin,
    })
}
