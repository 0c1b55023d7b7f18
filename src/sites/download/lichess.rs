//! Lichess gives a player's games as one stream, in the order in which they began.

use serde::Deserialize;

use super::{Bookmark, Fetcher, News};
use crate::rules::Refusal;
use crate::sites::Fault;

/// The site takes no earlier time.
const FOUNDING: u64 = 1_356_998_400_070;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    id: String,
    created_at: u64,
    status: String,
    pgn: Option<String>,
}

impl Fetcher {
    pub(super) fn fetch_from_lichess(&mut self, known: u64) -> Result<(), Refusal> {
        let profile =
            |it: &mut Fetcher| it.site.get::<serde_json::Value>(&format!("/api/user/{}", it.user));
        match self.patiently(profile) {
            Ok(profile) => {
                let count = profile["count"]["all"].as_u64();
                count
                    .into_iter()
                    .for_each(|all| _ = self.tell(News::Sized(all.saturating_sub(known))));
            }
            // A token that has lapsed is no reason to go without the games.
            Err(fault) if fault.status() == Some(401) => {
                self.site = self.site.clone().with_token(None);
            }
            Err(Fault::Refused(..) | Fault::Garbled(_)) => {}
            Err(fault) => return Err(fault.into()),
        }
        let mut unfinished = None;
        self.patiently(|it| it.read_games(&mut unfinished)).map_err(|fault| self.explained(fault))
    }

    /// A game that is still being played will have its place among those that began with it, so
    /// the next download takes up at the first `unfinished` one.
    fn read_games(&mut self, unfinished: &mut Option<u64>) -> Result<(), Fault> {
        let since = Some(self.bookmark.since).filter(|&it| it >= FOUNDING);
        let path = format!(
            "/api/games/user/{}?sort=dateAsc&ongoing=true&pgnInJson=true&clocks=true&evals=true&opening=true{}",
            self.user,
            since.map(|it| format!("&since={it}")).unwrap_or_default()
        );
        let mut games = self.site.stream(&path, None)?;
        while let Some(Game { id, created_at, status, pgn }) = games.next()? {
            if matches!(status.as_str(), "created" | "started") {
                unfinished.get_or_insert(created_at);
            } else {
                self.tell(News::Game(format!("https://lichess.org/{id}"), pgn));
            }
            self.bookmark.since = created_at;
            let since = unfinished.unwrap_or(created_at);
            self.tell(News::Marked(Bookmark { since, ..Bookmark::default() }));
            if !self.tell(News::Stepped) {
                break;
            }
        }
        Ok(())
    }
}
