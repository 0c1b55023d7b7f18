//! The mouse and the cursor on the board.

use ratatui::layout::Position;

use super::hand::{Drag, Hand, Touch};
use crate::client::Shown;
use crate::rules::Spot;
use crate::text::listed;

impl Hand {
    pub fn spot_at(&self, at: Position) -> Option<Spot> {
        self.geometry?.spots_at(at).first().copied()
    }

    pub fn button_down(&mut self, shown: &Shown, at: Position) -> Touch {
        self.cursor = None;
        let spot = match self.aim(shown, at) {
            Ok(spot) => spot,
            Err(miss) => return miss,
        };
        let was_selected = self.selected == Some(spot);
        let touch = if was_selected { Touch::Nothing } else { self.touch(shown, spot) };
        let can_drag = self.selected.is_some() && self.picking.is_none();
        self.drag = can_drag.then_some(Drag { over: None, was_selected });
        touch
    }

    pub fn drag_to(&mut self, shown: &Shown, at: Position) {
        let over = self.candidates(shown, at).first().copied();
        self.drag.iter_mut().for_each(|drag| drag.over = over);
    }

    pub fn button_up(&mut self, shown: &Shown, at: Position) -> Touch {
        let Some((drag, from)) = self.drag.take().zip(self.selected) else { return Touch::Nothing };
        if self.geometry.is_some_and(|geometry| geometry.spots_at(at).contains(&from)) {
            self.selected = Some(from).filter(|_| !drag.was_selected);
            return Touch::Nothing;
        }
        self.aim(shown, at).map_or_else(|miss| miss, |spot| self.touch(shown, spot))
    }

    /// The one square that a click means. A move is never guessed.
    fn aim(&self, shown: &Shown, at: Position) -> Result<Spot, Touch> {
        let spots = self.candidates(shown, at);
        if spots.len() > 1 && (self.targets(shown).contains(&spots[0]) || self.picking.is_some()) {
            let names = listed(spots.iter().map(|&spot| shown.scene.name(spot)), "and");
            return Err(Touch::Advice(format!("That is between {names}: aim for the middle.")));
        }
        spots.first().copied().ok_or(Touch::Nothing)
    }

    /// The squares under the mouse. On a seam, those that lead to a move come before the rest.
    fn candidates(&self, shown: &Shown, at: Position) -> Vec<Spot> {
        let mut spots = self.geometry.map(|geometry| geometry.spots_at(at)).unwrap_or_default();
        let prospects = self.prospects(shown);
        if self.picking.is_none() && spots.iter().any(|spot| prospects.contains(spot)) {
            spots.retain(|spot| prospects.contains(spot));
        }
        spots
    }

    /// The cursor first appears in the middle of the near half, and moves from the next key on.
    pub fn steer(&mut self, shown: &Shown, direction: (i8, i8)) {
        let Some(geometry) = self.geometry else { return };
        let size = shown.scene.size;
        let row = if shown.scene.has_home_edges { size - 2 } else { size / 2 };
        let home = geometry.turned(Spot { column: size / 2, row });
        let stepped = self.cursor.or(self.selected).map(|at| geometry.step(at, direction));
        self.cursor = stepped.or(Some(home));
    }

    /// Touches the square under the cursor, or else shows the cursor.
    pub fn touch_at_cursor(&mut self, shown: &Shown) -> Touch {
        let Some(spot) = self.cursor else {
            self.steer(shown, (0, 0));
            return Touch::Nothing;
        };
        self.touch(shown, spot)
    }

    /// Takes the cursor to the next square that leads to a move.
    pub fn hop(&mut self, shown: &Shown, is_forward: bool) {
        let mut spots = self.prospects(shown);
        if !is_forward {
            spots.reverse();
        }
        let next = spots.iter().skip_while(|&&spot| Some(spot) != self.cursor).nth(1);
        self.cursor = next.or(spots.first()).copied().or(self.cursor);
    }
}
