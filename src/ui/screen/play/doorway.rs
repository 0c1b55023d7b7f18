//! The blank page between the two players of a blind game.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::style::Style;

use super::Play;
use super::notes::Notes;
use crate::host::settings::Settings;
use crate::host::{Asks, Gate};
use crate::table::Request;
use crate::ui::screen::areas::take_top;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::Action;
use crate::ui::screen::moving::Typing;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::sentence;

#[derive(Default)]
pub struct Doorway {
    line: tui_input::Input,
    /// A new password that has yet to be typed again.
    unconfirmed: Option<String>,
    complaint: String,
    /// The player at the board has asked to set their password.
    is_choosing: bool,
}

impl Play {
    /// The gate, once whoever was at the board has left it.
    pub(super) fn closed_gate(&self) -> Option<Gate> {
        let chooser = self.table().blind_viewer().filter(|_| self.doorway.is_choosing);
        let own = chooser.map(|side| Gate { side, asks: Asks::NewPassword });
        own.or(self.session.gate().filter(|_| self.table().admitted().is_none()))
    }

    /// What is typed unseen is typed twice, since a slip could never be repeated.
    pub(super) fn choose_password(&mut self, typed: &str) {
        let unconfirmed = Some(typed.to_owned()).filter(|it| !it.is_empty());
        self.doorway = Doorway { unconfirmed, is_choosing: true, ..Doorway::default() };
    }

    /// Whether the player at the board has finished their turn, and is to make way.
    pub(super) fn is_leaving(&self) -> bool {
        self.session.gate().is_some() && self.table().admitted().is_some()
    }

    /// Nothing that one player saw or typed may stay for the next.
    pub(super) fn leave_board(&mut self, settings: &Settings) {
        self.session.show_out();
        self.catch_up(settings);
        (self.notes, self.typing, self.hand.cursor) = (Notes::default(), Typing::default(), None);
    }

    pub(super) fn draw_doorway(&self, surface: &mut Surface, Gate { side, asks }: Gate) {
        let way_out = if self.doorway.is_choosing { "cancel" } else { "leave" };
        let buttons = [("Enter", "go on", Enter), ("Esc", way_out, Esc)];
        let mut area = surface.page(self.table().rulebook().title, 60, 10, &buttons);
        let request = match asks {
            _ if self.doorway.unconfirmed.is_some() => "type it again.",
            Asks::Presence => "press Enter when only you can see the screen.",
            Asks::Password => "type your password.",
            Asks::NewPassword => "choose a password.",
            Asks::NewPasswordOrNone => "choose a password, or press Enter for none.",
        };
        area = surface.paragraph(area, &format!("{side}: {request}"), Style::new().bold());
        if asks != Asks::Presence {
            let masked = "*".repeat(self.doorway.line.value().chars().count());
            surface.input(take_top(&mut area, 1), &masked.into());
        }
        take_top(&mut area, 1);
        area = surface.paragraph(area, &self.doorway.complaint, surface.look.alert());
        if let Some(dispatch) = self.session.stage().and_then(|_| self.session.farewell()) {
            surface.paragraph(
                area,
                &format!("If that is not you, leave. {dispatch}"),
                surface.look.faint(),
            );
        }
    }

    pub(super) fn answer_doorway(
        &mut self,
        input: &Input,
        asks: Asks,
        settings: &Settings,
    ) -> Option<Action> {
        input.edit(&mut self.doorway.line);
        let password = self.doorway.line.value().trim().to_owned();
        let is_new = matches!(asks, Asks::NewPassword | Asks::NewPasswordOrNone);
        let needs_one = matches!(asks, Asks::Password | Asks::NewPassword);
        match input.key()? {
            Esc => return self.turn_back(),
            Enter if password.is_empty() && needs_one && self.doorway.unconfirmed.is_none() => {
                return self.turn_back();
            }
            Enter => {}
            _ => return None,
        }
        let Doorway { unconfirmed, is_choosing, .. } = std::mem::take(&mut self.doorway);
        self.doorway.is_choosing = is_choosing;
        match unconfirmed {
            None if is_new && !password.is_empty() => self.doorway.unconfirmed = Some(password),
            Some(first) if first != password => {
                "The two were not the same.".clone_into(&mut self.doorway.complaint);
            }
            _ => {
                let verdict = self.session.request(&Request::Password(password));
                self.doorway.is_choosing &= verdict.is_err();
                self.doorway.complaint = verdict.err().map(sentence).unwrap_or_default();
                self.catch_up(settings);
            }
        }
        None
    }

    fn turn_back(&mut self) -> Option<Action> {
        let leave = if self.session.stage().is_some() { Action::Quit } else { Action::MainMenu };
        (!std::mem::take(&mut self.doorway).is_choosing).then_some(leave)
    }
}
