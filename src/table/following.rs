//! Keeping a table in step with one that is held elsewhere, from reports of how that one stands.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::site::Site;
use super::steps::Clocks;
use super::{Actor, Distance, Event, Occasion, Offer, Offers, Options, Player, Presence, Table};
use crate::command::Command;
use crate::games::by_name;
use crate::record::TimeControl;
use crate::record::time_text::LONGEST;
use crate::rules::{BySide, Outcome, Reason, Refusal, Setup, Side, View, Viewer};
use crate::text::printable;
use crate::tree::{NodeId, ROOT};

/// What stays the same all through a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    /// Tells it from the next game between the same two.
    pub id: String,
    pub game: String,
    pub position: Option<String>,
    pub options: BTreeMap<String, String>,
    pub clock: Option<TimeControl>,
    /// The follower's, unless they only watch.
    pub side: Option<Side>,
    /// How long a player may be away before the game can be claimed.
    pub patience: Duration,
    /// For the follower's copy of the game.
    pub tags: Vec<(String, String)>,
    /// A site holds the game. It forbids all help, and its rules on draws may differ from ours.
    #[serde(skip)]
    pub is_on_site: bool,
}

/// How a game stands. Each report is whole, so any number may be missed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Without forced passes. A game that is still blind has a testimony instead.
    pub moves: Vec<String>,
    pub testimony: Option<serde_json::Value>,
    /// As they stood when this turn began, and how long ago that was.
    pub clocks: Clocks,
    pub turn_time: Duration,
    /// Ignored if the board shows one.
    pub ending: Option<Ending>,
    /// The game as `save` writes it, once it is over and nothing in it is hidden.
    pub record: Option<String>,
    pub names: BySide<Option<String>>,
    pub presence: BySide<Presence>,
    /// In place of the pairing's, where it is known only once a player is away.
    #[serde(skip)]
    pub patience: Option<Duration>,
    pub draw_offer: Option<Side>,
    pub offers: Offers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    /// One of [`Reason::OFF_THE_BOARD`], as it displays.
    pub reason: String,
    pub explanation: String,
}

impl Report {
    /// For telling whether anything has happened but time.
    pub fn timeless(&self) -> Report {
        Report { turn_time: Duration::ZERO, ..self.clone() }
    }
}

/// What the table that holds the game tells.
impl Table {
    pub fn pairing(&self, id: String, actor: Actor) -> Pairing {
        let Setup { position, options, .. } = self.tree()[ROOT].view(Viewer::Spectator).setup();
        Pairing {
            id,
            game: self.rulebook().name.to_owned(),
            position,
            options,
            clock: self.config.control,
            side: self.side_of(actor),
            patience: self.distance().map(|it| it.patience).unwrap_or_default(),
            tags: Vec::new(),
            is_on_site: false,
        }
    }

    pub fn report(&self, actor: Actor) -> Report {
        let is_blind = self.rulebook().is_blind;
        let made = self.chosen_moves().into_iter().filter(|_| !is_blind);
        Report {
            moves: made
                .filter_map(|id| Some(self.tree()[id].info()?.coordinates.clone()))
                .collect(),
            testimony: self.node().view(self.viewer_of(actor)).testimony(),
            clocks: self.state().clocks,
            turn_time: self.turn_time.elapsed,
            ending: self.outcome().map(|it| Ending {
                winner: it.winner,
                reason: it.reason.to_string(),
                explanation: it.explanation.clone(),
            }),
            record: (self.outcome().is_some() && !self.is_secret()).then(|| self.to_pgn()),
            names: BySide::from_fn(|side| self.seat(side).name.clone()),
            presence: BySide::from_fn(|side| self.presence(side)),
            patience: None,
            draw_offer: self.draw_offer,
            offers: self.offers(),
        }
    }

    fn chosen_moves(&self) -> Vec<NodeId> {
        let mut path = self.tree().path(self.cursor.at);
        path.retain(|&id| self.tree()[id].is_chosen());
        path
    }
}

/// What the follower does.
impl Table {
    pub fn mirror(pairing: &Pairing, occasion: &Occasion) -> Result<Table, Refusal> {
        let Pairing { position, options, .. } = pairing.clone();
        let players = BySide::from_fn(|_| Some(Player::Human));
        let clock =
            pairing.clock.filter(|it| it.initial.max(it.increment).max(it.delay) <= LONGEST);
        let mut table = Table::new(
            by_name(&pairing.game)?,
            Setup { position, options, ..Setup::default() },
            &Options { players, clock, ..Options::default() },
            occasion,
        )?;
        pairing.tags.iter().for_each(|(name, value)| table.set_tag(name, printable(value)));
        let distance = Distance {
            keyboard: pairing.side,
            lends_engine: false,
            patience: pairing.patience.min(LONGEST),
            is_mirror: true,
        };
        table.seat_apart(distance, BySide::default());
        table
            .distant
            .iter_mut()
            .for_each(|it| it.site = pairing.is_on_site.then_some(Site::Undecided));
        // The first call of a blind game is for its referee to make.
        table.events.retain(|(_, event)| !matches!(event, Event::Called(_)));
        Ok(table)
    }

    /// What to send to the table that holds the game, unless the command can be carried out here. What is
    /// sure to be refused there is refused here.
    pub fn to_forward(&self, actor: Actor, command: &Command) -> Result<Option<Command>, Refusal> {
        let forwarded = match command {
            Command::Move(text) => {
                self.authorise(actor, command)?;
                let view = self.node().game.mover_view();
                Command::Move(view.describe(view.read_move(text)?).coordinates)
            }
            Command::Any
            | Command::Draw
            | Command::Resign
            | Command::Takeback
            | Command::Decline
            | Command::Rematch
            | Command::Claim
            | Command::Hints(_)
            | Command::Name(_)
            | Command::Say(_) => self.authorise(actor, command).map(|()| command.clone())?,
            _ => return Ok(None),
        };
        Ok(Some(forwarded))
    }

    /// Tells of each difference as if it had come about here. The first report is only taken in.
    pub fn follow(
        &mut self,
        report: &Report,
        is_first: bool,
        now: Duration,
    ) -> Result<(), Refusal> {
        self.tick(now);
        let (told, was_over, plies) = (self.events.len(), self.outcome().is_some(), self.plies());
        let offered = BySide::from_fn(|side| self.offers_by(side));
        for side in Side::BOTH {
            let name = report.names[side].as_deref().map(|it| printable(it).into_owned());
            if let Some(name) = name.filter(|it| *it != self.name(side)) {
                self.rename(side, &name);
                self.announce(Event::Renamed { side, name });
            }
            self.set_presence(side, report.presence[side], now);
        }
        match (&report.record, &report.testimony) {
            (Some(record), _) if self.is_secret() => self.take_record(record)?,
            _ if was_over => {}
            (_, Some(testimony)) => self.follow_calls(testimony)?,
            _ => self.follow_moves(&report.moves)?,
        }
        if is_first {
            self.events.truncate(told);
            self.tell_last_call();
        }
        self.follow_site(report);
        if let Some(ending) = report.ending.as_ref().filter(|_| self.outcome().is_none()) {
            let reason =
                Reason::OFF_THE_BOARD.into_iter().find(|it| it.to_string() == ending.reason);
            let reason = reason.unwrap_or(Reason::Recorded);
            self.end_with(Outcome::new(ending.winner, reason, printable(&ending.explanation)));
        }
        if let Some(record) =
            report.record.as_ref().filter(|_| !was_over && !self.rulebook().is_blind)
        {
            self.take_record(record)?;
        }
        *self.clocks_mut() = BySide::from_fn(|side| report.clocks[side].map(|it| it.min(LONGEST)));
        self.turn_time.elapsed = report.turn_time.min(LONGEST);
        self.follow_offers(report, offered, plies == self.plies());
        self.carry_on();
        Ok(())
    }

    fn follow_moves(&mut self, moves: &[String]) -> Result<(), Refusal> {
        let made = self.chosen_moves();
        // By code, since a move has more than one spelling in coordinates.
        let is_same = |&(&id, text): &(&NodeId, &String)| {
            let before = self.tree()[self.tree()[id].parent].game.mover_view();
            before.read_move(text).ok() == self.tree()[id].info().map(|it| it.code)
        };
        let shared = made.iter().zip(moves).take_while(is_same).count();
        made.get(shared).into_iter().for_each(|&first| self.take_back(first));
        for (index, text) in moves.iter().enumerate().skip(shared) {
            // Only the clocks after the last move are known.
            if index + 1 < moves.len() {
                *self.clocks_mut() = Clocks::default();
            }
            if self.outcome().is_some() {
                break;
            }
            self.play(self.node().game.mover_view().read_move(text)?)?;
        }
        Ok(())
    }

    fn follow_calls(&mut self, testimony: &serde_json::Value) -> Result<(), Refusal> {
        let game = self.public_view().retold(testimony);
        let heard = self.follower_view().call_count();
        self.retell(game.ok_or(Refusal::new("no referee could have made its calls"))?);
        self.tell_calls_after(heard);
        // The true board is not here to be shown.
        self.privacy.unacknowledged = BySide::from_fn(|_| true);
        Ok(())
    }

    fn follower_view(&self) -> Arc<dyn View> {
        self.node().view(self.viewer_of(self.keyboard().unwrap_or(Actor::Spectator)))
    }

    fn tell_calls_after(&mut self, heard: usize) {
        let view = self.follower_view();
        for call in view.calls(view.call_count().saturating_sub(heard)) {
            self.announce(Event::Called(call));
        }
    }

    fn follow_offers(&mut self, report: &Report, before: BySide<Vec<Offer>>, stands_still: bool) {
        let hints = self.offers().hints;
        self.draw_offer = report.draw_offer;
        self.change_offers(|it| *it = Offers { hints, ..report.offers });
        for side in Side::BOTH {
            let now = self.offers_by(side);
            for &offer in now.iter().filter(|it| !before[side].contains(it)) {
                self.announce(Event::Offered(side, offer));
            }
            for &offer in before[side].iter().filter(|it| stands_still && !now.contains(it)) {
                self.announce(Event::Declined(!side, offer));
            }
            if hints[side] != report.offers.hints[side] {
                self.allow_hints(side, report.offers.hints[side]);
            }
        }
    }

    /// Puts the whole record of a finished game in place of what was followed.
    fn take_record(&mut self, text: &str) -> Result<(), Refusal> {
        let mut whole = Table::from_pgn(text, &Options::default(), &Occasion::default())?;
        if whole.outcome().is_none() || !std::ptr::eq(whole.kind(), self.kind()) {
            return Err(Refusal::new("its record is not of this game"));
        }
        let (heard, was_over) = (self.follower_view().call_count(), self.outcome().is_some());
        (whole.distant, whole.events) = (self.distant.take(), std::mem::take(&mut self.events));
        whole.now = self.now;
        *self = whole;
        self.tell_calls_after(heard);
        if !was_over {
            self.tell_ending();
        }
        Ok(())
    }
}
