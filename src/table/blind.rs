//! What a blind game adds to the table: who may see and hear what.

use std::sync::Arc;

use super::{Actor, Event, Lists, Table};
use crate::rules::{BySide, Call, Shape, Side, View, Viewer};

const SEEN_TAG: &str = "BoardSeen";

#[derive(Clone, Debug, Default)]
pub struct Privacy {
    /// The sides that a person had at the start. That person keeps the side, whoever moves for it.
    pub owners: BySide<bool>,
    /// With two owners, the one who is at the board.
    pub admitted: Option<Side>,
    pub by_post: bool,
    /// The sides that have to hear of the end, each with their own password, before the board is shown to anyone.
    pub unacknowledged: BySide<bool>,
    /// Present if there is no referee.
    pub lists: Option<Lists>,

    /// How far each actor's `replay` has got, in entries of the score sheet, and through whose eyes.
    pub replayed: [(usize, Option<Side>); Actor::ALL.len()],
    /// For each side, the enemy shapes that it has put on squares, by index into the scene.
    pub guesses: BySide<Vec<(usize, Shape)>>,
}

impl Table {
    /// Whether anything is hidden from anyone.
    pub fn is_secret(&self) -> bool {
        self.rulebook().is_blind
            && (self.outcome().is_none() || self.yet_to_acknowledge().is_some())
    }

    /// Keeps the board hidden after the end until this side has been let in. Else a player could resign in a copy to see it.
    pub fn await_acknowledgement(&mut self, side: Side) {
        self.privacy.unacknowledged[side] = self.has_door();
    }

    pub fn yet_to_acknowledge(&self) -> Option<Side> {
        [self.turn(), !self.turn()].into_iter().find(|&side| self.privacy.unacknowledged[side])
    }

    pub fn acknowledge_for_both(&mut self) {
        self.privacy.unacknowledged = BySide::default();
    }

    /// Whoever is at the board of a finished game has heard of its end.
    pub(super) fn take_acknowledgement(&mut self) {
        if let Some(side) = self.admitted().filter(|_| self.outcome().is_some()) {
            self.privacy.unacknowledged[side] = false;
        }
    }

    /// For a game that goes on from a save, though its board has been shown.
    pub fn note_board_as_seen(&mut self) {
        if self.tree().tags().get(SEEN_TAG).is_none() {
            self.set_tag(SEEN_TAG, "yes");
            self.announce(Event::Warning("the board of this game has been shown since it was saved, and its record will say so".to_owned()));
        }
    }

    /// Whether two people must take turns at the board.
    pub fn has_door(&self) -> bool {
        self.privacy.owners.white && self.privacy.owners.black && !self.config.are_apart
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

    /// The owners who play at the keyboard.
    pub fn owners_here(&self) -> Vec<Side> {
        if self.config.are_apart { Vec::new() } else { self.owners() }
    }

    /// The sides whose locks a save is sealed for. A game that is only watched still needs one.
    pub fn keepers(&self) -> Vec<Side> {
        Some(self.owners())
            .filter(|owners| !owners.is_empty())
            .unwrap_or_else(|| Side::BOTH.to_vec())
    }

    /// Whose eyes an actor has. At the keyboard that depends on who plays, and on who has been let in.
    pub fn viewer_of(&self, actor: Actor) -> Viewer {
        match (actor, &self.owners()[..]) {
            (Actor::Player(side), _) => Viewer::Player(side),
            (Actor::Spectator, _) => Viewer::Spectator,
            _ if !self.is_secret() => Viewer::Omniscient,
            (_, []) => Viewer::Omniscient,
            (_, &[only]) => Viewer::Player(only),
            _ => self.privacy.admitted.map_or(Viewer::Spectator, Viewer::Player),
        }
    }

    /// What is shown to someone who looks with these eyes.
    pub(super) fn sight(&self, viewer: Viewer) -> Viewer {
        match viewer {
            _ if !self.is_secret() => Viewer::Omniscient,
            Viewer::Omniscient if !self.owners().is_empty() => Viewer::Spectator,
            _ => viewer,
        }
    }

    /// The side whose pieces alone are shown at the keyboard, if that is how things are.
    pub fn blind_viewer(&self) -> Option<Side> {
        if let Viewer::Player(side) = self.viewer_of(Actor::Keyboard) { Some(side) } else { None }
    }

    pub fn public_view(&self) -> Arc<dyn View> {
        self.node().view(Viewer::Spectator)
    }

    /// What one side knows. It is for the session to make sure that the right person is shown it.
    pub fn player_view(&self, side: Side) -> Arc<dyn View> {
        self.node().view(Viewer::Player(side))
    }

    /// Tells each actor of something as they may know it.
    pub(super) fn tell_all(&mut self, events: impl Fn(&Table, Viewer) -> Vec<Event>) {
        for actor in Actor::ALL {
            events(self, self.sight(self.viewer_of(actor)))
                .into_iter()
                .for_each(|event| self.tell(actor, event));
        }
    }

    /// Repeats what the referee said last, for someone who has just come to the table.
    pub(super) fn tell_last_call(&mut self) {
        if !self.has_door() {
            self.tell_all(|table, sight| {
                table.node().view(sight).calls(1).into_iter().map(Event::Called).collect()
            });
        }
    }

    /// Lets one of two people to the board, or neither. Whoever comes hears what they have missed.
    pub fn admit(&mut self, side: Option<Side>) {
        if !self.has_door() || std::mem::replace(&mut self.privacy.admitted, side) == side {
            return;
        }
        self.errand = None;
        let calls =
            side.into_iter().flat_map(|side| self.calls_since_turn(side)).map(Event::Called);
        let offer =
            self.draw_offer.filter(|&offerer| Some(!offerer) == side).map(Event::DrawOffered);
        let ending = side.and(self.outcome()).cloned().map(Event::Ended);
        for event in Vec::from_iter(
            [Event::Admitted(side)].into_iter().chain(calls).chain(offer).chain(ending),
        ) {
            self.tell(Actor::Keyboard, event);
        }
        self.carry_on();
    }

    /// What a side has been told since its last move or, with no referee, its last list.
    pub fn calls_since_turn(&self, side: Side) -> Vec<Call> {
        let view = self.player_view(side);
        let mut calls = view.calls(view.call_count());
        let last_move = calls.iter().rposition(|call| call.side == side && call.is_move);
        let heard = self.privacy.lists.as_ref().map(|lists| lists.calls_heard.min(calls.len()));
        calls.split_off(heard.unwrap_or(last_move.map_or(0, |index| index + 1)))
    }

    #[cfg(test)]
    pub fn seat_apart(&mut self) {
        self.config.are_apart = true;
        self.carry_on();
    }

    pub fn play_by_post(&mut self) {
        (self.privacy.by_post, self.privacy.unacknowledged) = (true, BySide::from_fn(|_| true));
    }

    pub fn is_by_post(&self) -> bool {
        self.privacy.by_post
    }

    /// Gives each side that a person now has to that person for good.
    pub(super) fn settle_owners(&mut self) {
        self.privacy.owners =
            BySide::from_fn(|side| self.rulebook().is_blind && !self.seat(side).computer);
    }
}
