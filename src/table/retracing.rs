//! Going through a blind game once it is no secret, whole or as either side saw it.

use super::{Actor, Event, Table};
use crate::command::Retrace;
use crate::rules::{Refusal, Side, Viewer, refuse};

impl Table {
    pub(super) fn retrace(&mut self, actor: Actor, step: Retrace) -> Result<(), Refusal> {
        if self.sight(self.viewer_of(actor)) != Viewer::Omniscient {
            refuse!("the game can be replayed once it is over");
        }
        let index = Actor::ALL.iter().position(|&it| it == actor).unwrap_or_default();
        let (entries, eyes) = self.privacy.replayed[index];
        let viewer = |eyes: Option<Side>| eyes.map_or(Viewer::Omniscient, Viewer::Player);
        let sheet = self.cursor.score_sheet(viewer(eyes)).entries;
        let (entries, eyes) = match step {
            Retrace::Forward if entries >= sheet.len() => {
                refuse!("that was the end; to start again, type: replay 1")
            }
            Retrace::Forward => (entries + 1, eyes),
            Retrace::Back if entries == 0 => refuse!("this is the start"),
            Retrace::Back => (entries - 1, eyes),
            Retrace::Eyes(side) => {
                (self.cursor.same_place(entries, viewer(eyes), viewer(side)), side)
            }
            Retrace::To(number) => {
                let is_it = |ply: usize| ply / 2 + 1 == number;
                let Some(at) = sheet.iter().position(|entry| entry.ply.is_some_and(is_it)) else {
                    refuse!("the game has no move {number}");
                };
                let last_move = sheet[..at].iter().rposition(|entry| entry.ply.is_some());
                (last_move.map_or(1, |index| index + 2), eyes)
            }
        };
        self.privacy.replayed[index] = (entries, eyes);
        self.tell(actor, Event::Replayed { entries, eyes });
        Ok(())
    }
}
