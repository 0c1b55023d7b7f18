//! While the opponent thinks: a move made in advance, and the bell that ends the wait.

use super::Play;
use super::notes::Tone;
use super::panel::LOW_TIME;
use crate::command::Command;
use crate::rules::Gesture;
use crate::store::settings::Settings;
use crate::text::quoted;

impl Play {
    pub(super) fn set_premove(&mut self, text: String) {
        self.notes.add(format!("Premove {}. Esc cancels it.", quoted(&text)), Tone::Plain);
        self.premove = Some(text);
    }

    /// As far as it names squares.
    pub(super) fn premove_gesture(&self) -> Option<Gesture> {
        let (text, scene) = (self.premove.as_ref()?.to_lowercase(), &self.state.scene);
        let (from, to) = text.split_at_checked(text.len().checked_sub(2)?)?;
        Some(Gesture { from: scene.spot_named(from), to: scene.spot_named(to), promotion: None })
    }

    /// Once it is the person's turn. A pawn that is pushed to the last rank becomes a queen.
    pub(super) fn play_premove(&mut self, settings: &Settings) {
        let Some(text) = self.premove.take_if(|_| self.state.can_move()) else { return };
        let view = &self.state.view;
        match view.read_move(&text).or_else(|_| view.read_move(&format!("{text}q"))) {
            Ok(mv) => {
                let sent = self.send(&Command::Move(view.describe(mv).coordinates), settings);
                sent.err().into_iter().for_each(|refusal| self.complain(refusal));
            }
            Err(_) => self
                .notes
                .add(format!("Your premove {} cannot be played.", quoted(&text)), Tone::Alert),
        }
    }

    /// Whether, since this was last asked, the turn has come back or the person's time has run low.
    pub fn has_grown_urgent(&mut self) -> bool {
        let state = &self.state;
        let is_low =
            state.you.and_then(|side| state.clocks[side]).is_some_and(|left| left < LOW_TIME);
        let now = [state.can_move() && state.lone_person().is_some(), is_low];
        let before = self.urgency.replace(now).unwrap_or(now);
        (now[0] && !before[0]) || (now[1] && !before[1])
    }
}
