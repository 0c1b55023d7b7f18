//! What distant players have to agree on: takebacks, rematches and the engine's help.

use serde::{Deserialize, Serialize};

use super::{Event, Table};
use crate::rules::{BySide, Refusal, Side, Viewer, refuse};
use crate::tree::NodeId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offers {
    /// The side that asks for its last move back.
    pub takeback: Option<Side>,
    pub rematch: BySide<bool>,
    pub hints: BySide<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Offer {
    Draw,
    Takeback,
    Rematch,
}

impl Table {
    pub(super) fn offers(&self) -> Offers {
        self.distant.as_ref().map(|it| it.offers).unwrap_or_default()
    }

    pub(super) fn change_offers(&mut self, change: impl FnOnce(&mut Offers)) {
        if let Some(distant) = &mut self.distant {
            change(&mut distant.offers);
        }
    }

    pub(super) fn offer_or_allow_takeback(&mut self, side: Side) -> Result<(), Refusal> {
        if self.owners().len() == 2 {
            refuse!("a blind game between two people has no takeback");
        }
        let asker = self.offers().takeback.unwrap_or(side);
        let is_theirs = |&id: &NodeId| self.tree()[id].is_chosen() && self.tree()[id].side == asker;
        let Some(last) = self.tree().path(self.cursor.at).into_iter().rfind(is_theirs) else {
            refuse!("you have no move to take back")
        };
        match self.offers().takeback {
            Some(_) if asker == side => refuse!("you have already asked for a takeback"),
            None if !self.seat(!side).computer => {
                self.change_offers(|it| it.takeback = Some(side));
                self.announce(Event::Offered(side, Offer::Takeback));
            }
            _ => self.take_back(last),
        }
        Ok(())
    }

    /// Removes this node and all after it, with nothing left to redo.
    pub(super) fn take_back(&mut self, first: NodeId) {
        let (from, to) = (self.cursor.at, self.tree()[first].parent);
        self.tell_all(|table, sight: Viewer| {
            let undone = table.summary(to, from, sight);
            vec![Event::Undone { steps: undone.len(), undone }]
        });
        if self.rulebook().is_blind {
            self.set_tag("UndoUsed", "yes");
        }
        self.cursor.at = to;
        self.cursor.tree.remove(first);
        self.retrace_steps();
        self.begin_turn();
        self.draw_offer = None;
        self.change_offers(|it| it.takeback = None);
    }

    pub(super) fn offer_rematch(&mut self, side: Side) -> Result<(), Refusal> {
        if self.outcome().is_none() {
            refuse!("a rematch is for when the game is over");
        }
        if self.offers().rematch[side] {
            refuse!("you have already offered a rematch");
        }
        self.change_offers(|it| it.rematch[side] = true);
        if !self.is_rematch_agreed() {
            self.announce(Event::Offered(side, Offer::Rematch));
        }
        Ok(())
    }

    pub fn withdraw_rematch(&mut self, side: Side) {
        self.change_offers(|it| it.rematch[side] = false);
    }

    /// At one keyboard, asking is enough.
    pub fn is_rematch_agreed(&self) -> bool {
        let agrees = |side| self.offers().rematch[side] || self.seat(side).computer;
        self.distant.is_none() || Side::BOTH.into_iter().all(agrees)
    }

    pub(super) fn decline(&mut self, side: Side) -> Result<(), Refusal> {
        let offers = self.offers_by(!side);
        if offers.is_empty() {
            refuse!("{} has offered nothing", !side);
        }
        self.draw_offer.take_if(|offerer| *offerer != side);
        self.change_offers(|it| {
            it.takeback.take_if(|asker| *asker != side);
            it.rematch[!side] = false;
        });
        offers.into_iter().for_each(|offer| self.announce(Event::Declined(side, offer)));
        Ok(())
    }

    pub(super) fn offers_by(&self, side: Side) -> Vec<Offer> {
        self.offers().by(side, self.draw_offer)
    }

    pub(super) fn allow_hints(&mut self, side: Side, allows: bool) {
        self.change_offers(|it| it.hints[side] = allows);
        if !self.allows_help() {
            self.errand = None;
        } else if self.outcome().is_none() {
            self.set_tag("HintsAllowed", "yes");
        }
        self.announce(Event::HintsAllowed { side, allows, are_on: self.allows_help() });
    }
}

impl Offers {
    pub fn by(&self, side: Side, draw_offer: Option<Side>) -> Vec<Offer> {
        let all = [
            (draw_offer == Some(side), Offer::Draw),
            (self.takeback == Some(side), Offer::Takeback),
            (self.rematch[side], Offer::Rematch),
        ];
        all.into_iter().filter_map(|(is_made, offer)| is_made.then_some(offer)).collect()
    }
}
