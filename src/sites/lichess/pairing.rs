//! From what a player wishes for to a game that has begun.

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, at, never, select_biased, unbounded};

use super::wire::{Challenge, Event, Offered, Ongoing, Started};
use super::{Account, Opponent, Terms};
use crate::rules::{Refusal, refuse};
use crate::sites::{Feed, Heard};

/// A game's start may be heard of this long after its seek has ended.
const GRACE: Duration = Duration::from_secs(3);

pub enum Wish {
    /// The most urgent game in progress.
    Urgent,
    /// A game in progress or a challenge, by its id or the other player's name.
    Named(String),
    /// The next challenge that can be played, from this player if one is named.
    Challenged(Option<String>),
    New(Terms, Opponent),
}

pub enum Found {
    Game(String),
    /// A seek or a challenge for a slow game, which waits on the site.
    Posted(String),
}

enum News {
    Event(Heard<Event>),
    Offer(Heard<Offered>),
}

impl Account {
    /// Waits for as long as it takes, and has a line to `tell` meanwhile.
    pub fn find_game(&self, wish: &Wish, tell: impl Fn(String)) -> Result<Found, Refusal> {
        match wish {
            Wish::Urgent => match self.games()?.into_iter().find(|it| it.obstacle().is_none()) {
                Some(game) => Ok(game.game_id),
                None => refuse!(
                    "you have no game in progress; to seek one, run: boardroom lichess play chess"
                ),
            },
            Wish::Named(name) => self.named(name),
            Wish::Challenged(from) => self.await_challenge(from.as_deref(), tell),
            Wish::New(terms, Opponent::Computer(level)) => self.play_computer(terms, *level),
            Wish::New(terms, opponent) if terms.pace.control().is_none() => {
                let (path, form) = terms.request(opponent)?;
                return Ok(Found::Posted(self.site.post::<Started>(&path, &form)?.id));
            }
            Wish::New(terms, opponent) => self.await_taker(terms, opponent, tell),
        }
        .map(Found::Game)
    }

    fn named(&self, name: &str) -> Result<String, Refusal> {
        let is_meant = |id: &str, player: &str| id == name || player.eq_ignore_ascii_case(name);
        if let Some(game) =
            self.games()?.into_iter().find(|it| is_meant(&it.game_id, &it.opponent.id))
        {
            return game.obstacle().map_or(Ok(game.game_id), |why| Err(Refusal::new(why)));
        }
        match self.challenges()?.incoming.into_iter().find(|it| is_meant(&it.id, &it.challenger.id))
        {
            Some(challenge) => self.accept(challenge),
            // It may be over, or beyond the games that are listed.
            None => Ok(name.to_owned()),
        }
    }

    pub fn accept(&self, challenge: Challenge) -> Result<String, Refusal> {
        if let Some(why) = challenge.obstacle() {
            refuse!("{why}");
        }
        self.answer(&challenge.id, "accept").map(|()| challenge.id)
    }

    fn listen(&self) -> Result<(Feed, Sender<News>, Receiver<News>), Refusal> {
        let (sender, news) = unbounded();
        let own = sender.clone();
        Ok((self.events(move |heard| _ = own.send(News::Event(heard)))?, sender, news))
    }

    fn await_challenge(
        &self,
        from: Option<&str>,
        tell: impl Fn(String),
    ) -> Result<String, Refusal> {
        let (_events, _, news) = self.listen()?;
        tell(format!(
            "Waiting for a challenge from {}. Ctrl-C gives up.",
            from.unwrap_or("anyone")
        ));
        let is_awaited =
            |it: &Challenge| from.is_none_or(|name| it.challenger.id.eq_ignore_ascii_case(name));
        for heard in news {
            match heard {
                News::Event(Heard::Line(Event::Challenge { challenge }))
                    if self.is_for_me(&challenge) && is_awaited(&challenge) =>
                {
                    let name = challenge.challenger.name();
                    match self.accept(*challenge) {
                        Ok(game) => return Ok(game),
                        Err(why) => tell(format!("Passing over a challenge from {name}: {why}.")),
                    }
                }
                News::Event(Heard::Lost(fault)) => tell(format!("Trying again, as {fault}.")),
                News::Event(Heard::Ended(Some(fault))) => return Err(fault.into()),
                _ => {}
            }
        }
        refuse!("its thread has stopped")
    }

    fn await_taker(
        &self,
        terms: &Terms,
        opponent: &Opponent,
        tell: impl Fn(String),
    ) -> Result<String, Refusal> {
        // The stream of events begins with the games that are already on.
        let old = Vec::from_iter(self.games()?.into_iter().map(|it| it.game_id));
        let friend = if let Opponent::Friend(name) = opponent { Some(name) } else { None };
        let is_ours = |game: &Ongoing| {
            !old.contains(&game.game_id)
                && game.speed != "correspondence"
                && friend.is_none_or(|name| game.opponent.id.eq_ignore_ascii_case(name))
        };
        let (_events, sender, news) = self.listen()?;
        let (mut offer, mut id, mut deadline) = (None, None, None);
        let mut ending = Refusal::new("nobody took it up before it lapsed");
        loop {
            let heard = select_biased! {
                recv(news) -> heard => heard.map_err(Refusal::new)?,
                recv(deadline.map_or_else(never, at)) -> _ => break,
            };
            match heard {
                // Only now can a game that begins at once not be missed.
                News::Event(Heard::Opened) if offer.is_none() => {
                    let own = sender.clone();
                    offer =
                        Some(self.offer(terms, opponent, move |it| _ = own.send(News::Offer(it)))?);
                    let whom = friend.map_or("an opponent", String::as_str);
                    tell(format!("Waiting for {whom}: {terms}. Ctrl-C withdraws it."));
                }
                News::Event(Heard::Line(Event::GameStart { game })) if is_ours(&game) => {
                    return Ok(game.game_id);
                }
                News::Event(Heard::Line(Event::ChallengeDeclined { challenge }))
                    if id == Some(challenge.id.clone()) =>
                {
                    refuse!(
                        "the challenge was declined: {}",
                        challenge.decline_reason.unwrap_or_default()
                    )
                }
                News::Event(Heard::Lost(fault)) => tell(format!("Trying again, as {fault}.")),
                News::Event(Heard::Ended(Some(fault))) => return Err(fault.into()),
                News::Offer(Heard::Line(Offered { id: new, done })) => {
                    match (done.as_deref(), id.or(new)) {
                        (Some("accepted"), Some(game)) => return Ok(game),
                        (None | Some("accepted"), known) => id = known,
                        (Some(fate), _) => refuse!("the challenge was {fate}"),
                    }
                }
                News::Offer(Heard::Ended(Some(fault))) if fault.is_answer() => {
                    return Err(fault.into());
                }
                News::Offer(Heard::Ended(fault)) => {
                    ending = fault.map_or(ending, Refusal::from);
                    deadline = Some(Instant::now() + GRACE);
                }
                _ => {}
            }
        }
        self.games()?.into_iter().find(is_ours).map(|game| game.game_id).ok_or(ending)
    }
}
