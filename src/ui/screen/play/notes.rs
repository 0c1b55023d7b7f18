//! The last few things that were said: moves, refusals and answers.

use std::collections::VecDeque;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::client::words_for;
use crate::session::{Event, Presence, Snapshot};
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::wrapped;

const MAX_KEPT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Alert,
    /// An alert that holds only until the turn passes.
    Passing,
    /// The verdict on a list, which the calls that follow it must not push out of sight.
    Lasting,
}

impl Tone {
    fn has_first_call(self) -> bool {
        matches!(self, Tone::Alert | Tone::Lasting)
    }
}

#[derive(Default)]
pub struct Notes(VecDeque<(String, Tone)>);

impl Notes {
    pub fn add(&mut self, text: impl Into<String>, tone: Tone) {
        if self.0.len() == MAX_KEPT {
            // A warning outlasts any number of the computer's moves.
            let oldest = self.0.iter().position(|note| !note.1.has_first_call());
            self.0.remove(oldest.unwrap_or(0));
        }
        self.0.push_back((text.into(), tone));
    }

    /// In place of whatever was said before.
    pub fn say(&mut self, text: impl Into<String>, tone: Tone) {
        self.clear();
        self.add(text, tone);
    }

    pub fn tell(&mut self, event: &Event, state: &Snapshot) {
        let tone = if matches!(event, Event::Warning(_) | Event::Failed { .. }) {
            Tone::Alert
        } else if matches!(event, Event::Told(_)) && state.takes_lists && state.outcome.is_none() {
            Tone::Lasting
        } else {
            Tone::Plain
        };
        if event.shows_board()
            || matches!(event, Event::Called(_) | Event::Seated { .. } | Event::Unpaused)
        {
            self.0.retain(|note| note.1 != Tone::Passing);
        }
        match event {
            // An ending has a place of its own, for as long as it stands.
            Event::Board | Event::Ended(_) | Event::Admitted(_) | Event::Ranked(_) => {}
            // So have a distant opponent's offers and absence.
            Event::Offered(side, _) if state.company.is_some() && state.you == Some(!*side) => {}
            Event::Attendance { presence: Presence::Away, .. }
                if state.company.is_some_and(|it| it.time_to_claim.is_some()) => {}
            Event::Moved { side, info, .. } => {
                self.add(format!("{side}: {}.", info.narration), tone);
            }
            event => words_for(event, state).into_iter().for_each(|words| self.add(words, tone)),
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// How many rows the latest note and every warning need.
    pub fn rows_needed(&self, columns: u16) -> u16 {
        let notes = self.0.iter().rev().enumerate();
        let wanted = notes.filter(|(age, note)| *age == 0 || note.1.has_first_call());
        wanted.map(|(_, note)| wrapped(&note.0, columns).len() as u16).sum()
    }

    /// As many whole notes as fit, warnings and then the latest having first call.
    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let mut notes: Vec<_> = self.0.iter().enumerate().rev().collect();
        notes.sort_by_key(|(_, note)| !note.1.has_first_call());
        let mut lines = Vec::new();
        for (order, (text, tone)) in notes {
            let own = wrapped(text, area.width);
            if !lines.is_empty() && lines.len() + own.len() > usize::from(area.height) {
                break;
            }
            let style = if matches!(tone, Tone::Plain | Tone::Lasting) {
                Style::new()
            } else {
                surface.look.alert()
            };
            lines.extend(own.into_iter().map(|line| (order, Span::styled(line, style))));
        }
        lines.sort_by_key(|line| line.0);
        for ((_, line), row) in lines.into_iter().zip(area.rows()) {
            surface.text(row, line);
        }
    }
}
