//! The board of a game, and the row of keys beneath it.

use crossterm::event::KeyCode::{Char, End, Enter, Esc, Home};

use super::Play;
use crate::games::entry_of;
use crate::host::settings::Settings;
use crate::rules::{Gesture, Side};
use crate::ui::screen::board::{self, Frame};
use crate::ui::screen::gauge;
use crate::ui::screen::moving::Typing;
use crate::ui::screen::surface::{Button, Surface, offered};

impl Play {
    /// `spotlight` is a move that a popup wants shown.
    pub fn draw(&mut self, surface: &mut Surface, settings: &Settings, spotlight: Option<Gesture>) {
        if let Some(gate) = self.closed_gate() {
            return self.draw_doorway(surface, gate);
        }
        let has_gauge = settings.evaluation_bar && !self.table().rulebook().is_blind;
        let gutter = if has_gauge { gauge::COLUMNS } else { 0 };
        let Some(frame) = Frame::new(surface, &self.shown.scene, self.flipped, gutter) else {
            return;
        };
        self.hand.geometry = Some(frame.board);
        let hinted = spotlight.or_else(|| self.typing.gesture(&self.shown)).or(self.hint);
        let overlay = self.hand.overlay(&self.shown, hinted.or(self.sheet.refused_try()));
        board::draw(surface, &frame.board, &self.shown.scene, &overlay);

        if has_gauge {
            let table = self.session.table();
            match table.outcome().filter(|_| self.sheet.looking_back.is_none()) {
                Some(outcome) => self.gauge.score = Some(gauge::of_result(outcome.winner)),
                None => self.gauge.follow(table, &self.shown.view),
            }
            let score = self.gauge.score.unwrap_or_default();
            let white_share = entry_of(table).map_or(0.5, |entry| entry.chances(score));
            gauge::draw(surface, frame.gutter, self.nearest(), white_share);
        }
        let reading = self.gauge.score.filter(|_| has_gauge).map(gauge::reading);
        self.draw_panel(surface, frame.panel, reading);
        surface.buttons(frame.footer, &self.buttons());
        surface.aside = frame.panel;
    }

    /// The side that sits at the bottom of the screen.
    pub(super) fn nearest(&self) -> Side {
        let table = self.table();
        let first = table.rulebook().first_mover;
        // A board with no home edges is not turned for a person, so their seat is.
        let plays_second = table.seat(first).computer && !table.seat(!first).computer;
        let is_swapped = plays_second && !self.shown.scene.has_home_edges;
        if is_swapped != self.flipped { !first } else { first }
    }

    pub(super) fn offers_review(&self) -> bool {
        self.table().outcome().is_some()
            && !self.table().rulebook().is_blind
            && self.sheet.len() > 0
    }

    pub(super) fn offers_replay(&self) -> bool {
        self.table().outcome().is_some() && self.table().rulebook().is_blind && self.sheet.len() > 0
    }

    /// Each only while it does something, the most wanted first.
    fn buttons(&self) -> Vec<Button<'static>> {
        if self.typing.is_active() {
            return Typing::BUTTONS.to_vec();
        }
        let table = self.table();
        let (is_on, is_paused) = (table.outcome().is_none(), table.is_paused());
        let (is_watching, can_move) =
            (is_on && !table.has_person(), !self.shown.choices.is_empty());
        let is_browsing = self.sheet.looking_back.is_some();
        let has_clock = table.time_left(table.turn()).is_some();
        let is_holding = self.hand.selected.is_some() || self.hand.picking.is_some();
        let is_shown_whole = table.rulebook().is_blind && table.blind_viewer().is_none();
        offered([
            (self.is_leaving(), ("Enter", "hand over", Enter)),
            (self.offers_replay() && !is_browsing, ("Home", "replay", Home)),
            (is_shown_whole, ("t", "their eyes", Char('t'))),
            (table.blind_viewer().is_some(), ("z", "guess", Char('z'))),
            (self.offers_review(), ("o", "review", Char('o'))),
            (!is_on, ("y", "rematch", Char('y'))),
            (table.undo_count() > 0, ("u", "undo", Char('u'))),
            (table.redo_count() > 0, ("r", "redo", Char('r'))),
            (is_on && is_paused, ("p", "go on", Char('p'))),
            (is_on && !is_paused && (is_watching || has_clock), ("p", "pause", Char('p'))),
            (is_watching || (is_on && is_paused && !can_move), ("s", "step", Char('s'))),
            (is_watching, ("-", "slower", Char('-'))),
            (is_watching, ("+", "faster", Char('+'))),
            (can_move, ("i", "hint", Char('i'))),
            (can_move, ("m", "moves", Char('m'))),
            (self.sheet.shown() > 0, (",", "back", Char(','))),
            (is_browsing, (".", "forward", Char('.'))),
            (is_browsing, ("End", "now", End)),
            (!table.rulebook().is_blind, ("x", "analyse", Char('x'))),
            (true, ("v", "flip", Char('v'))),
            (true, ("Esc", if is_browsing || is_holding { "cancel" } else { "menu" }, Esc)),
            (true, ("?", "keys", Char('?'))),
        ])
    }
}
