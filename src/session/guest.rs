//! What a room knows of each person in it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Line, Welcome};
use crate::table::{Actor, Event};

/// A script that never asks is not told of more than this.
const MAX_UNTOLD: usize = 2000;

pub struct Guest {
    /// It is for whoever admits them to know that they are who this says.
    pub actor: Actor,
    pub line: Line,
    /// A spectator's, in the chat.
    pub name: String,
    pub welcome: Option<Arc<Welcome>>,
    pub events: VecDeque<Event>,
    pub has_quit: bool,
    /// They have typed `wait`, and its answer has not come.
    pub is_waiting: bool,
    /// What they want to do in the lobby, for which they have left.
    pub errand: Option<String>,
}

impl Guest {
    pub fn new(actor: Actor) -> Guest {
        Guest {
            actor,
            line: Line::default(),
            name: "A spectator".to_owned(),
            welcome: None,
            events: VecDeque::new(),
            has_quit: false,
            is_waiting: false,
            errand: None,
        }
    }

    pub fn is_gone(&self) -> bool {
        self.has_quit || self.line.is_cut()
    }

    pub fn hear(&mut self, event: Event) {
        if self.actor != Actor::Keyboard && self.events.len() == MAX_UNTOLD {
            self.events.pop_front();
        }
        self.events.push_back(event);
        self.line.ring();
    }
}
