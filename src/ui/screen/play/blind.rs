//! What a blind game adds on the board: guesses, and seeing it through either side's eyes.

use super::Play;
use super::notes::Tone;
use crate::rules::{Shape, Side, Spot, Viewer};
use crate::ui::screen::layer::Action;

impl Play {
    /// Steps the guess on a square through the pieces, and then to none.
    pub(super) fn next_guess(&self, spot: Option<Spot>) -> Option<Action> {
        let scene = &self.entry.shown.scene;
        let spot = spot
            .filter(|_| self.state.blind_viewer().is_some() && self.sheet.looking_back.is_none())?;
        let mut shapes = Shape::CHESSMEN.into_iter().rev();
        if let Some(guess) = scene.cell(spot).guess {
            shapes.find(|&shape| shape == guess.shape);
        }
        Some(Action::command(format!(
            "guess {} {}",
            scene.name(spot),
            shapes.next().map_or("none", Shape::name)
        )))
    }

    /// Shows a finished or watched game whole, as White saw it, and as Black did, in turn.
    pub(super) fn change_eyes(&mut self) {
        if !self.state.rulebook().is_blind || self.state.viewer != Viewer::Omniscient {
            return;
        }
        let eyes = match self.eyes {
            None => Some(Side::White),
            Some(Side::White) => Some(Side::Black),
            Some(Side::Black) => None,
        };
        let [from, to] = [self.eyes, eyes].map(|it| it.map_or(Viewer::Omniscient, Viewer::Player));
        let place = self
            .sheet
            .looking_back
            .zip(self.state.cursor.as_ref())
            .map(|(at, cursor)| cursor.same_place(at, from, to));
        self.replay_through(eyes, place);
    }

    /// The board is turned as that side had it.
    pub(super) fn replay_through(&mut self, eyes: Option<Side>, entries: Option<usize>) {
        if eyes != self.eyes {
            self.flipped = eyes == Some(Side::Black);
        }
        let what = eyes.map_or("The whole board.".to_owned(), |side| format!("As {side} saw it."));
        self.notes.say(what, Tone::Plain);
        self.look_through(eyes, entries);
    }
}
