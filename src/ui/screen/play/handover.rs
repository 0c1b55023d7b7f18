//! The blank page between the two players of a blind game.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::style::Style;

use super::Play;
use super::notes::Notes;
use crate::client::{PasswordDialogue, Turn};
use crate::command::Command;
use crate::session::{Asks, Gate};
use crate::store::settings::Settings;
use crate::ui::screen::areas::take_top;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::Action;
use crate::ui::screen::moving::Typing;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::sentence;

#[derive(Default)]
pub struct HandoverScreen {
    line: tui_input::Input,
    /// Begun when there is first something to ask.
    dialogue: Option<PasswordDialogue>,
    complaint: String,
}

impl HandoverScreen {
    pub fn asking(dialogue: PasswordDialogue) -> HandoverScreen {
        HandoverScreen { dialogue: Some(dialogue), ..HandoverScreen::default() }
    }
}

impl Play {
    /// Whether there is something to ask, now that whoever was at the board has left it or wants a password.
    pub(super) fn is_handing_over(&mut self) -> bool {
        let gate = self.state.gate.filter(|_| !self.state.is_leaving);
        self.handover.dialogue.take_if(|it| {
            if it.is_voluntary { !self.state.may_set_password } else { Some(it.gate) != gate }
        });
        if self.handover.dialogue.is_none() {
            self.handover.dialogue = gate.map(PasswordDialogue::at);
        }
        self.handover.dialogue.is_some()
    }

    /// Nothing that one player saw or typed may stay for the next.
    pub(super) fn leave_board(&mut self, settings: &Settings) {
        let _ = self.send(&Command::HandOver, settings);
        (self.notes, self.entry.typing, self.entry.hand.cursor) =
            (Notes::default(), Typing::default(), None);
    }

    pub(super) fn draw_handover(&self, surface: &mut Surface) {
        let Some(dialogue) = &self.handover.dialogue else { return };
        let (Gate { side, asks }, request) = (dialogue.gate, dialogue.request());
        let may_cancel = dialogue.is_voluntary || asks == Asks::Signature;
        let way_out = if may_cancel { "cancel" } else { "leave" };
        let who = match &self.state.seats[side].name {
            Some(name) if self.state.stage.is_some() => format!("{side} ({name})"),
            _ => side.to_string(),
        };
        let buttons = [("Enter", "go on", Enter), ("Esc", way_out, Esc)];
        let mut area = surface.page(self.state.rulebook().title, 60, 12, &buttons);
        area = surface.paragraph(area, &format!("{who}: {request}."), Style::new().bold());
        if asks != Asks::Presence {
            let masked = "*".repeat(self.handover.line.value().chars().count());
            surface.input(take_top(&mut area, 1), &masked.into());
        }
        take_top(&mut area, 1);
        area = surface.paragraph(area, &self.handover.complaint, surface.look.alert());
        if let Some(dispatch) =
            self.state.stage.filter(|_| !may_cancel).and_then(|_| self.connection.farewell())
        {
            let advice = match asks {
                Asks::Password if self.state.rulebook().is_blind => {
                    format!("If you are {}, leave, or type your own to see your pieces.", !side)
                }
                _ => "If that is not you, leave.".to_owned(),
            };
            area = surface.paragraph(area, &dispatch, surface.look.accent());
            surface.paragraph(area, &advice, surface.look.faint());
        }
    }

    pub(super) fn answer_handover(&mut self, input: &Input, settings: &Settings) -> Option<Action> {
        input.edit(&mut self.handover.line);
        let (dialogue, line) = (self.handover.dialogue.as_mut()?, &mut self.handover.line);
        let turn = match input.key()? {
            Esc if dialogue.gate.asks == Asks::Signature => {
                dialogue.answer("", &mut *self.connection)
            }
            Esc => Turn::Left,
            Enter => dialogue.answer(&line.value_and_reset(), &mut *self.connection),
            _ => return None,
        };
        self.handover.complaint = turn.complaint().map(sentence).unwrap_or_default();
        let is_voluntary = dialogue.is_voluntary;
        if matches!(turn, Turn::Left | Turn::Done) {
            self.handover = HandoverScreen::default();
        }
        self.catch_up(settings);
        let leave = if self.state.stage.is_some() { Action::Quit } else { Action::MainMenu };
        (matches!(turn, Turn::Left) && !is_voluntary).then_some(leave)
    }
}
