//! Going through a blind game once it is no secret, whole or as either side saw it.

use std::str::FromStr;

use super::{Event, Table};
use crate::record::pgn::Numbering;
use crate::rules::{Refusal, Side, Viewer, refuse};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retrace {
    Forward,
    Back,
    /// To the first try of the move with this number.
    To(usize),
    Eyes(Option<Side>),
}

impl FromStr for Retrace {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Retrace, Refusal> {
        Ok(match (text.to_lowercase().as_str(), text.parse(), text.parse()) {
            ("", ..) => Retrace::Forward,
            ("back", ..) => Retrace::Back,
            ("whole", ..) => Retrace::Eyes(None),
            (_, Ok(side), _) => Retrace::Eyes(Some(side)),
            (.., Ok(number)) => Retrace::To(number),
            _ => refuse!("{} is not back, a move number, white, black or whole", quoted(text)),
        })
    }
}

impl Table {
    pub(super) fn retrace(&mut self, step: Retrace) -> Result<(), Refusal> {
        if !self.rulebook().is_blind {
            refuse!("replay is for games with a referee: type history, or review");
        }
        if self.viewer() != Viewer::Spectator {
            refuse!("the game can be replayed once it is over");
        }
        let (entries, eyes) = self.privacy.replayed;
        let sheet = self.score_sheet_as(eyes);
        self.privacy.replayed = match step {
            Retrace::Forward if entries >= sheet.len() => {
                refuse!("that was the end; to start again, type: replay 1")
            }
            Retrace::Forward => (entries + 1, eyes),
            Retrace::Back if entries == 0 => refuse!("this is the start"),
            Retrace::Back => (entries - 1, eyes),
            Retrace::Eyes(side) => (self.same_place(entries, eyes, side), side),
            Retrace::To(number) => {
                let is_it = |ply: usize| ply / 2 + 1 == number;
                let Some(at) = sheet.iter().position(|entry| entry.ply.is_some_and(is_it)) else {
                    refuse!("the game has no move {number}");
                };
                let last_move = sheet[..at].iter().rposition(|entry| entry.ply.is_some());
                (last_move.map_or(1, |index| index + 2), eyes)
            }
        };
        let (entries, eyes) = self.privacy.replayed;
        self.events.push(Event::Replayed { entries, eyes, caption: self.caption(entries, eyes) });
        Ok(())
    }

    /// Whose view it is, and what was said since the entry before.
    fn caption(&self, entries: usize, eyes: Option<Side>) -> String {
        let whose = eyes.map_or("The whole board".to_owned(), |side| format!("As {side} saw it"));
        let Some(earlier) = entries.checked_sub(1) else {
            return format!("{whose}, at the start.");
        };
        let (before, view) = (self.view_after(earlier, eyes), self.view_after(entries, eyes));
        let number = Numbering::default().after(self.rulebook().plies_before(&*before)).label(true);
        let calls = view.calls(view.call_count() - before.call_count());
        let calls = String::from_iter(calls.iter().map(|call| format!(" {call}")));
        format!("{whose}, move {}{calls}", number.unwrap_or_default())
    }
}
