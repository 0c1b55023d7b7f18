//! What a distant player adds to the state.

use serde::Serialize;

use crate::rules::{BySide, Side};
use crate::session::{Invitation, Presence, Snapshot, Welcome};

#[derive(Serialize)]
pub struct Distant {
    you: Option<Side>,
    presence: BySide<Presence>,
    offers: BySide<Vec<String>>,
}

impl Distant {
    pub fn of(state: &Snapshot) -> Option<Distant> {
        let offers = |side| state.offers_by(side).iter().map(ToString::to_string).collect();
        Some(Distant {
            you: state.you,
            presence: state.company?.presence,
            offers: BySide::from_fn(offers),
        })
    }
}

/// Only the first object has it.
#[derive(Serialize)]
pub struct Greeting {
    #[serde(skip_serializing_if = "Option::is_none")]
    invitation: Option<Invitation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejoin: Option<String>,
}

impl Greeting {
    pub fn of(welcome: &Welcome) -> Greeting {
        Greeting { invitation: welcome.invitation.clone(), rejoin: welcome.rejoin.clone() }
    }
}
