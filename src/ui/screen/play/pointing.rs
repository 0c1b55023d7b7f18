//! The mouse and the cursor on the board.

use ratatui::layout::Position;

use super::Play;
use super::hand::{Drag, Touch};
use super::notes::Tone;
use crate::rules::Spot;
use crate::text::listed;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::layer::Action;

impl Play {
    pub fn pick_squares(&mut self, option: &'static str) {
        self.look_at(None);
        self.hand.picking = Some(option);
        self.notes.say("Choose the two squares on the board. Esc cancels.", Tone::Plain);
    }

    pub(super) fn touch(&mut self, spot: Spot) -> Option<Action> {
        if self.sheet.looking_back.is_some() {
            // The square that was meant may hold something else by now.
            self.look_at(None);
            return None;
        }
        match self.hand.touch(&self.shown, spot) {
            Touch::Nothing => None,
            Touch::Line(line) => Some(Action::Command(line)),
            Touch::Promotion(choices) => Some(Action::Open(Dialog::Promotion(choices))),
            Touch::Advice(text) => {
                self.notes.say(text, Tone::Alert);
                None
            }
        }
    }

    pub(super) fn button_down(&mut self, at: Position) -> Option<Action> {
        self.hand.cursor = None;
        let spot = self.aim(at)?;
        let was_selected = self.hand.selected == Some(spot);
        let action = if was_selected { None } else { self.touch(spot) };
        let can_drag = self.hand.selected.is_some() && self.hand.picking.is_none();
        self.hand.drag = can_drag.then_some(Drag { over: None, was_selected });
        action
    }

    pub(super) fn drag_to(&mut self, at: Position) {
        let over = self.candidates(at).first().copied();
        self.hand.drag.iter_mut().for_each(|drag| drag.over = over);
    }

    pub(super) fn button_up(&mut self, at: Position) -> Option<Action> {
        let (drag, from) = (self.hand.drag.take()?, self.hand.selected?);
        if self.geometry?.spots_at(at).contains(&from) {
            self.hand.selected = Some(from).filter(|_| !drag.was_selected);
            return None;
        }
        let spot = self.aim(at)?;
        self.touch(spot)
    }

    /// The one square that a click means. A move is never guessed.
    fn aim(&mut self, at: Position) -> Option<Spot> {
        let spots = self.candidates(at);
        let targets = self.hand.targets(&self.shown);
        if spots.len() > 1 && (targets.contains(&spots[0]) || self.hand.picking.is_some()) {
            let names = listed(spots.iter().map(|&spot| self.shown.scene.name(spot)), "and");
            self.notes.say(format!("That is between {names}: aim for the middle."), Tone::Alert);
            return None;
        }
        spots.first().copied()
    }

    /// The squares under the mouse. On a seam, those that lead to a move come before the rest.
    fn candidates(&self, at: Position) -> Vec<Spot> {
        let mut spots = self.geometry.map(|geometry| geometry.spots_at(at)).unwrap_or_default();
        let prospects = self.hand.prospects(&self.shown);
        if self.hand.picking.is_none() && spots.iter().any(|spot| prospects.contains(spot)) {
            spots.retain(|spot| prospects.contains(spot));
        }
        spots
    }

    /// The cursor first appears in the middle of the near half, and moves from the next key on.
    pub(super) fn steer(&mut self, direction: (i8, i8)) {
        let Some(geometry) = self.geometry else { return };
        let size = self.shown.scene.size;
        let row = if self.shown.scene.has_home_edges { size - 2 } else { size / 2 };
        let home = geometry.turned(Spot { column: size / 2, row });
        let stepped =
            self.hand.cursor.or(self.hand.selected).map(|at| geometry.step(at, direction));
        self.hand.cursor = stepped.or(Some(home));
    }

    /// Takes the cursor to the next square that leads to a move.
    pub(super) fn hop(&mut self, is_forward: bool) {
        let mut spots = self.hand.prospects(&self.shown);
        if !is_forward {
            spots.reverse();
        }
        let next = spots.iter().skip_while(|&&spot| Some(spot) != self.hand.cursor).nth(1);
        self.hand.cursor = next.or(spots.first()).copied().or(self.hand.cursor);
    }
}
