//! What a table adds when someone plays from elsewhere: who is present, and claims against those who are not.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::lag::Lag;
use super::permission::Denial;
use super::site::Site;
use super::{Actor, Event, Offers, Table};
use crate::rules::{BySide, Reason, Refusal, Side, Viewer, refuse};
use crate::text::counted;

/// How a distant table is set.
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    /// The seat of the person at this machine's keyboard.
    pub keyboard: Option<Side>,
    /// The other player may run analysis on this machine too.
    pub lends_engine: bool,
    /// How long a player may be away before the game can be claimed.
    pub patience: Duration,
    /// The game is held elsewhere, and only that table rules on anything.
    pub is_mirror: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    /// Nobody has taken the seat yet.
    Invited,
    /// Not back since the table was set again after its server stopped.
    Awaited,
    #[default]
    Here,
    Away,
}

#[derive(Clone)]
pub struct Distant {
    pub distance: Distance,
    pub presence: BySide<Presence>,
    /// When each side's absence began to count.
    pub absent_since: BySide<Duration>,
    pub offers: Offers,
    pub lag: BySide<Lag>,
    /// Present if a site holds the game.
    pub site: Option<Site>,
}

/// A distant table as one viewer finds it.
#[derive(Clone, Copy)]
pub struct Company {
    pub presence: BySide<Presence>,
    pub offers: Offers,
    pub has_keyboard: bool,
    pub is_on_site: bool,
    pub may_have_hints: bool,
    pub may_study: bool,
    /// Against an opponent who is away.
    pub time_to_claim: Option<Duration>,
}

impl Table {
    /// Each person is at a screen of their own, so in a blind game neither waits for the board.
    pub fn seat_apart(&mut self, distance: Distance, presence: BySide<Presence>) {
        self.distant = Some(Distant {
            distance,
            presence: BySide::from_fn(|side| {
                if self.seat(side).computer { Presence::Here } else { presence[side] }
            }),
            absent_since: BySide::from_fn(|_| self.now),
            offers: Offers::default(),
            site: None,
            lag: BySide::from_fn(|_| Lag::new(self.control())),
        });
        self.carry_on();
    }

    pub fn distance(&self) -> Option<Distance> {
        self.distant.as_ref().map(|it| it.distance)
    }

    pub(super) fn is_mirror(&self) -> bool {
        self.distance().is_some_and(|it| it.is_mirror)
    }

    /// Whom this machine's keyboard speaks as, if anyone.
    pub fn keyboard(&self) -> Option<Actor> {
        self.distance().map_or(Some(Actor::Keyboard), |it| it.keyboard.map(Actor::Player))
    }

    pub fn presence(&self, side: Side) -> Presence {
        self.distant.as_ref().map_or(Presence::Here, |it| it.presence[side])
    }

    pub fn set_presence(&mut self, side: Side, presence: Presence, now: Duration) {
        self.tick(now);
        let Some(distant) = &mut self.distant else { return };
        let before = std::mem::replace(&mut distant.presence[side], presence);
        if before == presence {
            return;
        }
        distant.absent_since[side] = now;
        // Nobody can be blamed for the time before either knew that the server was back.
        if before == Presence::Awaited && distant.presence[!side] == Presence::Awaited {
            distant.absent_since[!side] = now;
        }
        let is_hosted = !distant.distance.is_mirror && distant.distance.keyboard == Some(!side);
        if presence == Presence::Here {
            self.privacy.unacknowledged[side] = false;
        } else if is_hosted && self.outcome().is_none() {
            self.hold_for(side);
        }
        let event = Event::Attendance {
            side,
            name: self.name(side),
            is_first: self.plies() == 0 && before != Presence::Away || before == Presence::Invited,
            presence,
        };
        for actor in [Actor::Player(!side), Actor::Spectator] {
            self.tell(actor, event.clone());
        }
        self.carry_on();
    }

    /// The clocks stand until both players have come, and for a host who is kept from moving.
    pub(super) fn awaits_player(&self) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| matches!(self.presence(side), Presence::Invited | Presence::Awaited))
            || self.require_not_held() == Err(Denial::HeldFor(!self.turn()))
    }

    /// Keeps a blind game from its host until this side is back. Else they could try moves, or resign, and then put an older save back.
    pub fn hold_for(&mut self, side: Side) {
        self.privacy.unacknowledged[side] = self.rulebook().is_blind;
    }

    pub(super) fn require_not_held(&self) -> Result<(), Denial> {
        match self.yet_to_acknowledge().filter(|_| self.distant.is_some() && !self.is_mirror()) {
            Some(side) => Err(Denial::HeldFor(side)),
            None => Ok(()),
        }
    }

    pub fn time_to_claim(&self, against: Side) -> Option<Duration> {
        let distant = self.distant.as_ref().filter(|_| self.outcome().is_none())?;
        let patience = distant.distance.patience;
        // A first move is free, so no flag would ever fall.
        let is_stalling = distant.site.is_none()
            && self.turn() == against
            && self.time_left(against).is_some()
            && !self.state().has_moved[against]
            && self.turn_time.elapsed >= patience;
        match distant.presence[against] {
            Presence::Awaited | Presence::Away => {
                Some((distant.absent_since[against] + patience).saturating_sub(self.now))
            }
            _ => is_stalling.then_some(Duration::ZERO),
        }
    }

    pub(super) fn claim(&mut self, side: Side) -> Result<(), Refusal> {
        match self.time_to_claim(!side) {
            None => refuse!("{} is not away, so there is nothing to claim", !side),
            Some(Duration::ZERO) => self.lose(!side, Reason::Forfeit, true),
            Some(left) => refuse!(
                "{} has {} more to come back",
                !side,
                counted(left.as_secs() as usize + 1, "second")
            ),
        }
        Ok(())
    }

    /// Whether the engine may tell anyone anything of this game.
    pub(super) fn allows_help(&self) -> bool {
        self.distant.as_ref().is_none_or(|distant| {
            let agrees = |side| distant.offers.hints[side] || self.seat(side).computer;
            let is_against_computer = Side::BOTH.into_iter().any(|side| self.seat(side).computer);
            self.outcome().is_some()
                || (is_against_computer && !distant.distance.is_mirror)
                || Side::BOTH.into_iter().all(agrees)
        })
    }

    pub(super) fn require_may_study(&self, actor: Actor) -> Result<(), Denial> {
        let is_lent =
            matches!(actor, Actor::Player(_)) && self.distance().is_some_and(|it| it.lends_engine);
        match self.allows_help() {
            false => Err(self.lack_of_help()),
            true if is_lent || self.keyboard() == Some(actor) => Ok(()),
            true => Err(Denial::NoEngine),
        }
    }

    pub(super) fn company(&self, viewer: Viewer) -> Option<Company> {
        let distant = self.distant.as_ref()?;
        let side = if let Viewer::Player(side) = viewer { Some(side) } else { None };
        let actor = side.map_or(Actor::Spectator, Actor::Player);
        Some(Company {
            presence: distant.presence,
            offers: distant.offers,
            has_keyboard: self.keyboard() == Some(actor),
            is_on_site: distant.site.is_some(),
            may_have_hints: side.is_some() && self.allows_help(),
            may_study: self.require_may_study(actor).is_ok(),
            time_to_claim: side.and_then(|side| self.time_to_claim(!side)),
        })
    }
}
