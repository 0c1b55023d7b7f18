//! The board of a game, and the row of keys beneath it.

use crossterm::event::KeyCode::{Char, End, Enter, Esc, Tab};

use super::{Play, gauge};
use crate::games::entry_of;
use crate::host::settings::Settings;
use crate::rules::{Gesture, Side};
use crate::ui::screen::board::{self, Frame, Overlay};
use crate::ui::screen::surface::{Button, Surface};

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
        self.geometry = Some(frame.board);
        let overlay = Overlay {
            cursor: self.hand.cursor,
            selected: self.hand.selected,
            carried_to: self.hand.drag.and_then(|drag| drag.over),
            targets: self.hand.targets(&self.shown),
            hinted: spotlight.or_else(|| self.typed_move()).or(self.hint),
        };
        board::draw(surface, &frame.board, &self.shown.scene, &overlay);

        if has_gauge {
            let table = self.session.table();
            match table.outcome().filter(|_| self.sheet.looking_back.is_none()) {
                Some(outcome) => self.gauge.settle(outcome.winner),
                None => self.gauge.follow(table, &self.shown.view),
            }
            if let Ok(entry) = entry_of(table) {
                self.gauge.draw(surface, frame.gutter, self.nearest(), entry);
            }
        }
        let reading = self.gauge.reading().filter(|_| has_gauge);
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

    fn typed_move(&self) -> Option<Gesture> {
        let code = self.shown.view.read_move(self.typing.text()).ok()?;
        self.shown.choices.iter().find(|choice| choice.code == code).map(|choice| choice.gesture)
    }

    /// Each only while it does something, the most wanted first.
    fn buttons(&self) -> Vec<Button<'static>> {
        if self.typing.is_active() {
            return vec![
                ("Tab", "complete", Tab),
                ("Enter", "send", Enter),
                ("Esc", "cancel", Esc),
            ];
        }
        let table = self.table();
        let (is_on, is_paused) = (table.outcome().is_none(), table.is_paused());
        let (is_watching, can_move) =
            (is_on && !table.has_person(), !self.shown.choices.is_empty());
        let is_browsing = self.sheet.looking_back.is_some();
        let has_clock = table.time_left(table.turn()).is_some();
        let is_holding = self.hand.selected.is_some() || self.hand.picking.is_some();
        let is_shown_whole = table.rulebook().is_blind && table.blind_viewer().is_none();
        let buttons = [
            (self.is_leaving(), ("Enter", "hide the board and hand over", Enter)),
            (is_shown_whole, ("t", "their eyes", Char('t'))),
            (table.blind_viewer().is_some(), ("z", "guess", Char('z'))),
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
            (true, ("v", "flip", Char('v'))),
            (true, ("Esc", if is_browsing || is_holding { "cancel" } else { "menu" }, Esc)),
            (true, ("?", "keys", Char('?'))),
        ];
        buttons
            .into_iter()
            .filter_map(|(is_offered, button)| is_offered.then_some(button))
            .collect()
    }
}
