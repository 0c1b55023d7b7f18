//! An account on Lichess, and what the Board API lets it do.

mod pairing;
mod terms;
pub mod token;
pub mod wire;

use serde::de::IgnoredAny;

pub use self::pairing::{Found, Wish};
pub use self::terms::{Opponent, Pace, Terms, Variant};
use self::token::Token;
use self::wire::{
    Challenge, Challenges, Chat, Event, GameLine, Ongoing, Playing, Profile, Started,
};
use super::web::{Form, require_word};
use super::{Fault, Feed, Heard, Site};
use crate::rules::{Refusal, refuse};
use crate::store::Home;
use crate::text::listed;

const SCOPES: [&str; 3] = ["board:play", "challenge:read", "challenge:write"];
const LOG_IN: &str = "run: boardroom lichess login";

#[derive(Clone)]
pub struct Account {
    site: Site,
    pub profile: Profile,
}

/// Logging in and out.
impl Account {
    /// The site's form for making a token, with the permissions ticked.
    pub fn token_page() -> Result<String, Refusal> {
        let scopes = SCOPES.map(|scope| format!("scopes[]={scope}")).join("&");
        Ok(format!(
            "{}/account/oauth/token/create?{scopes}&description=Boardroom",
            Site::lichess()?.address
        ))
    }

    /// The token is kept only if it will do.
    pub fn log_in(token: &Token, home: &Home) -> Result<Account, Refusal> {
        let site = Site::lichess()?;
        let account = Account::of(site.clone(), token).map_err(|fault| match fault.status() {
            Some(401) => Refusal::new("Lichess does not know that token"),
            _ => fault.into(),
        })?;
        let facts = account.site.post_text::<serde_json::Value>("/api/token/test", token);
        if let Some(granted) = facts.unwrap_or_default()[token.as_str()]["scopes"].as_str() {
            let missing = Vec::from_iter(
                SCOPES.iter().filter(|&&it| granted.split(',').all(|own| own != it)),
            );
            if !missing.is_empty() {
                refuse!(
                    "that token lacks {}; make one at {}",
                    listed(missing, "and"),
                    Account::token_page()?
                );
            }
        }
        token::keep(token, &site, home)?;
        Ok(account)
    }

    pub fn recall(home: &Home) -> Result<Account, Refusal> {
        let site = Site::lichess()?;
        let Some(token) = token::recall(&site, home)? else {
            refuse!("you are not logged in; {LOG_IN}")
        };
        Account::of(site, &token).map_err(|fault| match fault.status() {
            Some(401) => {
                Refusal::new(format_args!("your token has lapsed or been revoked; {LOG_IN}"))
            }
            _ => fault.into(),
        })
    }

    /// Has the site revoke the token, and removes it here whatever the site says. Says whether there was one.
    pub fn log_out(home: &Home) -> Result<bool, Refusal> {
        let site = Site::lichess()?;
        let token = token::recall(&site, home).ok().flatten();
        let had_token = token::forget(home)?;
        match token.map(|token| site.clone().with_token(Some(token)).delete("/api/token")) {
            Some(Err(fault)) if fault.status() != Some(401) => refuse!(
                "the token is gone from here, but {fault}; revoke it at {}/account/oauth/token",
                site.address
            ),
            _ => Ok(had_token),
        }
    }

    fn of(site: Site, token: &Token) -> Result<Account, Fault> {
        let site = site.with_token(Some(token.clone()));
        let profile: Profile = site.get("/api/account")?;
        require_word("user name", &profile.username).map_err(|_| Fault::Garbled(site.name))?;
        Ok(Account { site: site.signed(&format!("username: {}", profile.username)), profile })
    }
}

/// Games and challenges.
impl Account {
    pub fn address_of(&self, game: &str) -> String {
        format!("{}/{game}", self.site.address)
    }

    /// The most urgent first.
    pub fn games(&self) -> Result<Vec<Ongoing>, Fault> {
        Ok(self.site.get::<Playing>("/api/account/playing?nb=50")?.now_playing)
    }

    pub fn challenges(&self) -> Result<Challenges, Fault> {
        self.site.get("/api/challenge")
    }

    pub fn is_for_me(&self, challenge: &Challenge) -> bool {
        challenge.challenger.id != self.profile.id
    }

    /// The verb is `accept`, `decline` or `cancel`.
    pub fn answer(&self, challenge: &str, verb: &str) -> Result<(), Refusal> {
        require_word("challenge", challenge)?;
        self.site.post::<IgnoredAny>(&format!("/api/challenge/{challenge}/{verb}"), &[])?;
        Ok(())
    }

    /// Declines or withdraws the challenge with this id or other player, and gives its id.
    pub fn turn_down(&self, name: &str) -> Result<String, Refusal> {
        let Challenges { incoming, outgoing } = self.challenges()?;
        let is_meant = |it: &Challenge| {
            let other =
                if self.is_for_me(it) { Some(&it.challenger) } else { it.dest_user.as_ref() };
            it.id == name || other.is_some_and(|it| it.id.eq_ignore_ascii_case(name))
        };
        let Some(challenge) = incoming.into_iter().chain(outgoing).find(is_meant) else {
            refuse!("you have no challenge called {name}")
        };
        let verb = if self.is_for_me(&challenge) { "decline" } else { "cancel" };
        self.answer(&challenge.id, verb).map(|()| challenge.id)
    }

    /// Gives the game's id.
    pub fn play_computer(&self, terms: &Terms, level: u8) -> Result<String, Refusal> {
        let (path, form) = terms.request(&Opponent::Computer(level))?;
        Ok(self.site.post::<Started>(&path, &form)?.id)
    }

    /// A seek or a challenge, which stands until the feed is dropped.
    pub fn offer(
        &self,
        terms: &Terms,
        opponent: &Opponent,
        tell: impl Fn(Heard<wire::Offered>) + Send + 'static,
    ) -> Result<Feed, Refusal> {
        let (path, mut form) = terms.request(opponent)?;
        if matches!(opponent, Opponent::Friend(_)) {
            form.push(("keepAliveStream", "true".to_owned()));
        }
        Feed::hold(&self.site, path, form, tell)
    }

    pub fn events(&self, tell: impl Fn(Heard<Event>) + Send + 'static) -> Result<Feed, Refusal> {
        Feed::follow(&self.site, "/api/stream/event".to_owned(), tell)
    }

    pub fn follow(
        &self,
        game: &str,
        tell: impl Fn(Heard<GameLine>) + Send + 'static,
    ) -> Result<Feed, Refusal> {
        require_word("game", game)?;
        Feed::follow(&self.site, format!("/api/board/game/stream/{game}"), tell)
    }

    /// The deed is the end of the path, such as `move/e2e4`, in a game that has been followed.
    pub fn act(&self, game: &str, deed: &str, form: Form) -> Result<(), Fault> {
        self.site.post::<IgnoredAny>(&format!("/api/board/game/{game}/{deed}"), form).map(drop)
    }

    pub fn chat(&self, game: &str) -> Result<Vec<Chat>, Fault> {
        self.site.get(&format!("/api/board/game/{game}/chat"))
    }
}
