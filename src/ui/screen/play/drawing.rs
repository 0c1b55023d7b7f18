//! The board of a game, and the row of keys beneath it.

use crossterm::event::KeyCode::{Char, Delete, End, Enter, Esc, Home};

use super::Play;
use crate::command::Command;
use crate::rules::{Gesture, Side};
use crate::store::settings::Settings;
use crate::ui::screen::board::{self, Frame, Overlay};
use crate::ui::screen::gauge;
use crate::ui::screen::moving::Typing;
use crate::ui::screen::surface::{Button, Surface, offered};

impl Play {
    /// `spotlight` is a move that a popup wants shown.
    pub fn draw(&mut self, surface: &mut Surface, settings: &Settings, spotlight: Option<Gesture>) {
        if self.is_handing_over() {
            return self.draw_handover(surface);
        }
        if let Some(progress) = self.state.audit_progress {
            return self.draw_audit(surface, progress);
        }
        if let Some(invitation) = self.invitation() {
            return self.draw_invitation(surface, invitation);
        }
        let has_gauge =
            settings.evaluation_bar && self.state.may_study() && !self.state.rulebook().is_blind;
        if has_gauge && self.state.outcome.is_none() && self.state.is_serious {
            let _ = self.connection.send(&Command::Consult);
            self.state = self.connection.state();
        }
        let gutter = if has_gauge { gauge::COLUMNS } else { 0 };
        let Some(frame) = Frame::new(surface, &self.entry.shown.scene, self.flipped, gutter) else {
            return;
        };
        self.entry.hand.geometry = Some(frame.board);
        let hinted =
            spotlight.or_else(|| self.entry.typing.gesture(&self.entry.shown)).or(self.hint);
        let hinted =
            hinted.or(self.premove_gesture()).or(self.sheet.refused_try()).or(self.selected_try());
        let overlay = Overlay {
            ranks: self.ranks(),
            marks: self.known_marks(),
            ..self.entry.hand.overlay(&self.entry.shown, hinted)
        };
        board::draw(surface, &frame.board, &self.entry.shown.scene, &overlay);

        if has_gauge {
            let state = &self.state;
            match state.outcome.as_ref().filter(|_| self.sheet.looking_back.is_none()) {
                Some(outcome) => self.gauge.score = Some(gauge::of_result(outcome.winner)),
                None => self.gauge.follow(&self.entry.shown.view),
            }
            let score = self.gauge.score.unwrap_or_default();
            let white_share = state.kind.chances(score);
            gauge::draw(surface, frame.gutter, self.nearest(), white_share);
        }
        let reading = self.gauge.score.filter(|_| has_gauge).map(gauge::reading);
        self.draw_panel(surface, frame.panel, reading);
        surface.buttons(frame.footer, &self.buttons());
        surface.aside = frame.panel;
    }

    /// The side that sits at the bottom of the screen.
    pub(super) fn nearest(&self) -> Side {
        let state = &self.state;
        let first = state.rulebook().first_mover;
        // A board with no home edges is not turned for a person, so their seat is.
        let plays_second = state.lone_person() == Some(!first);
        let is_swapped = plays_second && !self.entry.shown.scene.has_home_edges;
        if is_swapped != self.flipped { !first } else { first }
    }

    pub(super) fn offers_review(&self) -> bool {
        self.can_look_back() && self.state.may_study()
    }

    fn can_look_back(&self) -> bool {
        self.state.outcome.is_some() && self.state.cursor.is_some() && self.sheet.len() > 0
    }

    pub(super) fn offers_rematch(&self) -> bool {
        let state = &self.state;
        let may_ask =
            state.company.is_none_or(|it| state.you.is_some_and(|side| !it.offers.rematch[side]));
        state.outcome.is_some() && state.cursor.is_some() && may_ask
    }

    pub(super) fn offers_replay(&self) -> bool {
        self.can_look_back() && self.state.rulebook().is_blind
    }

    /// Each only while it does something, the most wanted first.
    fn buttons(&self) -> Vec<Button<'static>> {
        if self.entry.typing.is_active() {
            return Typing::BUTTONS.to_vec();
        }
        let state = &self.state;
        let (is_on, is_paused) = (state.outcome.is_none(), state.is_paused);
        let (is_watching, can_move) =
            (is_on && !state.has_person(), !self.entry.shown.moves.is_empty());
        let is_browsing = self.sheet.looking_back.is_some();
        let has_clock = state.clocks[state.turn].is_some();
        let is_holding = self.entry.is_holding();
        let is_shown_whole = state.rulebook().is_blind && state.cursor.is_some();
        offered([
            (self.state.is_leaving, ("Enter", "hand over", Enter)),
            (self.offer_to_answer().is_some(), ("y", "accept", Char('y'))),
            (state.company.is_some(), ("\"", "say", Char('"'))),
            (self.has_draft(), ("y", "send", Char('y'))),
            (self.has_draft(), ("Del", "remove", Delete)),
            (self.has_draft(), ("-", "earlier", Char('-'))),
            (self.has_draft(), ("+", "later", Char('+'))),
            (self.has_draft(), ("[", "pick", Char('['))),
            (self.offers_replay() && !is_browsing, ("Home", "replay", Home)),
            (is_shown_whole, ("t", "their eyes", Char('t'))),
            (state.blind_viewer().is_some(), ("z", "guess", Char('z'))),
            (self.offers_review(), ("o", "review", Char('o'))),
            (
                self.offers_rematch() && self.offer_to_answer().is_none(),
                ("y", "rematch", Char('y')),
            ),
            (state.undo_count > 0, ("u", "undo", Char('u'))),
            (state.redo_count > 0, ("r", "redo", Char('r'))),
            (is_on && is_paused, ("p", "go on", Char('p'))),
            (
                is_on && !is_paused && state.company.is_none() && (is_watching || has_clock),
                ("p", "pause", Char('p')),
            ),
            (is_watching || (is_on && is_paused && !can_move), ("s", "step", Char('s'))),
            (is_watching, ("-", "slower", Char('-'))),
            (is_watching, ("+", "faster", Char('+'))),
            (can_move && state.may_have_hints(), ("i", "hint", Char('i'))),
            (can_move, ("m", "moves", Char('m'))),
            (self.sheet.shown() > 0, (",", "back", Char(','))),
            (is_browsing, (".", "forward", Char('.'))),
            (is_browsing, ("End", "now", End)),
            (!state.rulebook().is_blind && state.may_study(), ("x", "analyse", Char('x'))),
            (true, ("v", "flip", Char('v'))),
            (true, ("Esc", if is_browsing || is_holding { "cancel" } else { "menu" }, Esc)),
            (true, ("?", "keys", Char('?'))),
        ])
    }
}
