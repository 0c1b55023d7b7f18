//! The next game. To the Board API, a rematch is a challenge like any other.

use super::Lichess;
use super::watch::Watch;
use crate::rules::{Refusal, Side, refuse};
use crate::session::locked;
use crate::session::mirror::News;
use crate::sites::lichess::wire::{Challenge, Event, Game, Offered};
use crate::sites::lichess::{Opponent, Terms, Variant};
use crate::sites::{Feed, Heard};

#[derive(Default)]
pub struct Rematch {
    /// Only after the end, as an account has one such stream and another program may want it.
    events: Option<Feed>,
    /// The player's challenge, and its id once that is known.
    own: Option<(Feed, Option<String>)>,
    theirs: Option<Challenge>,
}

impl Rematch {
    pub fn is_offered(&self, by_player: bool) -> bool {
        if by_player { self.own.is_some() } else { self.theirs.is_some() }
    }
}

impl Lichess {
    /// Or accepts the opponent's.
    pub(super) fn offer_rematch(&self, game: &Game, side: Side) -> Result<(), Refusal> {
        let variant = game.variant.variant().unwrap_or(Variant::ALL[0]);
        let position = game.position().filter(|_| variant.option.is_none());
        let terms =
            Terms { variant, position, pace: game.pace(), is_rated: game.rated, side: Some(!side) };
        let (opponent, theirs) = (game.player(!side), locked(&self.watch).rematch.theirs.clone());
        let next = match (theirs, opponent.ai) {
            (Some(challenge), _) => self.account.accept(challenge)?,
            (_, Some(level)) => self.account.play_computer(&terms, level)?,
            _ => return locked(&self.watch).challenge(&terms, &opponent.id),
        };
        locked(&self.watch).turn_to(&next)
    }

    pub(super) fn decline_rematch(&self) -> Result<(), Refusal> {
        let theirs = locked(&self.watch).rematch.theirs.clone();
        self.account
            .answer(&theirs.ok_or(Refusal::new("no rematch has been offered"))?.id, "decline")?;
        let mut watch = locked(&self.watch);
        watch.rematch.theirs = None;
        watch.post_report();
        Ok(())
    }
}

impl Watch {
    /// Without the stream, only the opponent's offer is missed.
    pub(super) fn listen_for_rematch(&mut self) {
        self.rematch.events = self.account.events(self.listener(Watch::hear_event)).ok();
    }

    fn challenge(&mut self, terms: &Terms, opponent: &str) -> Result<(), Refusal> {
        if self.rematch.own.is_some() {
            refuse!("you have already offered a rematch");
        }
        let opponent = Opponent::Friend(opponent.to_owned());
        let feed = self.account.offer(terms, &opponent, self.listener(Watch::hear_of_offer))?;
        self.rematch.own = Some((feed, None));
        self.post_report();
        Ok(())
    }

    fn hear_of_offer(&mut self, heard: Heard<Offered>) {
        let Some((_, known)) = &mut self.rematch.own else { return };
        match heard {
            Heard::Line(Offered { id, done }) => {
                *known = known.take().or(id);
                match (done.as_deref(), known.clone()) {
                    (Some("accepted"), Some(game)) => self.begin(&game),
                    (None | Some("accepted"), _) => {}
                    (Some(_), _) => self.withdraw(),
                }
            }
            Heard::Ended(Some(fault)) => {
                self.post(News::Warning(format!("the offer of a rematch has lapsed, as {fault}")));
                self.withdraw();
            }
            _ => {}
        }
    }

    fn hear_event(&mut self, heard: Heard<Event>) {
        let (Heard::Line(event), Ok((game, side, _))) = (heard, self.standing()) else { return };
        let opponent = &game.player(!side).id;
        let own = self.rematch.own.as_ref().and_then(|it| it.1.clone());
        match event {
            Event::GameStart { game } if own.as_ref() == Some(&game.game_id) => {
                self.begin(&game.game_id);
            }
            Event::Challenge { challenge } if !self.account.is_for_me(&challenge) => {
                let is_ours = challenge.dest_user.is_some_and(|it| it.id == *opponent)
                    && challenge.speed == game.speed;
                if let Some((_, id @ None)) = self.rematch.own.as_mut().filter(|_| is_ours) {
                    *id = Some(challenge.id);
                }
            }
            Event::Challenge { challenge } => {
                let is_alike = (&challenge.variant.key, challenge.pace(), challenge.rated)
                    == (&game.variant.key, game.pace(), game.rated);
                if challenge.challenger.id == *opponent
                    && (is_alike || challenge.rematch_of == Some(game.id))
                {
                    self.rematch.theirs = Some(*challenge);
                    self.post_report();
                } else {
                    let name = challenge.challenger.name();
                    self.post(News::Told(format!(
                        "{name} challenges you. To see the terms, run: boardroom lichess"
                    )));
                }
            }
            Event::ChallengeDeclined { challenge } | Event::ChallengeCanceled { challenge } => {
                self.rematch.own.take_if(|_| own.as_ref() == Some(&challenge.id));
                self.rematch.theirs.take_if(|it| it.id == challenge.id);
                self.post_report();
            }
            _ => {}
        }
    }

    fn withdraw(&mut self) {
        self.rematch.own = None;
        self.post_report();
    }

    fn begin(&mut self, game: &str) {
        if let Err(fault) = self.turn_to(game) {
            self.post(News::Warning(format!("the next game cannot be opened: {fault}")));
        }
    }
}
