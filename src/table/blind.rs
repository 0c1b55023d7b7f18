//! What a blind game adds to the table: who may see what, and who may take which seat.

use std::sync::Arc;

use super::line::Action;
use super::{Event, Table};
use crate::rules::{BySide, Call, Refusal, Shape, Side, View, Viewer, refuse};

#[derive(Clone, Debug, Default)]
pub struct Privacy {
    /// The sides that a person had at the start. That person keeps the side, whoever moves for it.
    pub owners: BySide<bool>,
    /// With two owners, the one who is at the board.
    pub admitted: Option<Side>,
    pub by_post: bool,
    /// How far `replay` has got, in entries of the score sheet, and through whose eyes.
    pub replayed: (usize, Option<Side>),
    /// For each side, the enemy shapes that it has put on squares, by index into the scene.
    pub guesses: BySide<Vec<(usize, Shape)>>,
}

impl Table {
    /// Whether anything is hidden from anyone.
    pub fn is_secret(&self) -> bool {
        self.rulebook().is_blind && self.outcome().is_none()
    }

    /// Whether two people must take turns at the board.
    pub fn has_door(&self) -> bool {
        self.privacy.owners.white && self.privacy.owners.black
    }

    pub fn admitted(&self) -> Option<Side> {
        self.privacy.admitted
    }

    /// Whether the person to move has yet to be let in.
    pub(super) fn keeps_mover_out(&self) -> bool {
        self.has_door() && !self.seat(self.turn()).computer && self.admitted() != Some(self.turn())
    }

    /// The sides whose people are kept from seeing everything.
    pub fn owners(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.privacy.owners[side]).collect()
    }

    /// The sides whose locks a save is sealed for. A game that is only watched still needs one.
    pub fn keepers(&self) -> Vec<Side> {
        Some(self.owners())
            .filter(|owners| !owners.is_empty())
            .unwrap_or_else(|| Side::BOTH.to_vec())
    }

    /// Whose eyes the person at the keyboard has.
    pub fn viewer(&self) -> Viewer {
        match self.owners()[..] {
            _ if !self.is_secret() => Viewer::Spectator,
            [] => Viewer::Spectator,
            [only] => Viewer::Player(only),
            _ => self.privacy.admitted.map_or(Viewer::Outsider, Viewer::Player),
        }
    }

    /// The side whose pieces alone are shown, if that is how things are.
    pub fn blind_viewer(&self) -> Option<Side> {
        if let Viewer::Player(side) = self.viewer() { Some(side) } else { None }
    }

    pub fn public_view(&self) -> Arc<dyn View> {
        self.moment().view(Viewer::Outsider)
    }

    /// What one side knows. It is for the host to make sure that the right person is shown it.
    pub fn player_view(&self, side: Side) -> Arc<dyn View> {
        self.moment().view(Viewer::Player(side))
    }

    /// Lets one of two people to the board, or neither. Whoever comes hears what they have missed.
    pub fn admit(&mut self, side: Option<Side>) {
        if !self.has_door() || std::mem::replace(&mut self.privacy.admitted, side) == side {
            return;
        }
        self.errand = None;
        self.events.push(Event::Admitted(side));
        if let Some(side) = side {
            self.events.extend(self.calls_since_turn(side).into_iter().map(Event::Called));
            self.events
                .extend(self.draw_offer.filter(|&offerer| offerer != side).map(Event::DrawOffered));
            self.events.extend(self.outcome().cloned().map(Event::Ended));
        }
        self.carry_on();
    }

    /// What a side has been told since its last move.
    pub fn calls_since_turn(&self, side: Side) -> Vec<Call> {
        let view = self.player_view(side);
        let mut calls = view.calls(view.call_count());
        let last_move = calls.iter().rposition(|call| call.side == side && call.is_move);
        calls.split_off(last_move.map_or(0, |index| index + 1))
    }

    /// Whether the game has ended in a way that no call on a move has told of.
    pub fn ended_off_the_board(&self) -> bool {
        let last = self.line.entries[..self.moment().length].last();
        last.is_some_and(|entry| matches!(entry.action, Action::End(_)))
    }

    pub fn play_by_post(&mut self) {
        self.privacy.by_post = true;
    }

    /// Gives each side that a person now has to that person for good.
    pub(super) fn settle_owners(&mut self) {
        self.privacy.owners =
            BySide::from_fn(|side| self.rulebook().is_blind && !self.seat(side).computer);
    }

    /// A person never takes over or watches the other side.
    pub(super) fn require_may_seat(&self, side: Side, as_computer: bool) -> Result<(), Refusal> {
        if !self.is_secret() || self.seat(side).computer == as_computer {
            Ok(())
        } else if self.privacy.by_post {
            refuse!("both players of a game by post are people")
        } else if self.owners().is_empty() {
            refuse!("this game has been shown whole, so no person can join it")
        } else if !self.privacy.owners[side] || (as_computer && self.blind_viewer() != Some(side)) {
            refuse!("until the game is over, you may only hand over or take back your own side")
        } else {
            Ok(())
        }
    }

    pub(super) fn require_may_undo(&self) -> Result<(), Refusal> {
        match self.owners().len() {
            _ if !self.rulebook().is_blind => Ok(()),
            2 => refuse!("in a blind game there is undo only against the computer"),
            1 if self.outcome().is_none() => Ok(()),
            _ => refuse!("there is no undo once the board has been shown"),
        }
    }
}
