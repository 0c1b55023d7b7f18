//! Chess.com gives a player's games a month at a time, by when they ended.

use serde::Deserialize;

use super::{Fetcher, News};
use crate::rules::{Refusal, refuse};
use crate::sites::Fault;
use crate::text::listed;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    url: String,
    pgn: Option<String>,
}

impl Fetcher {
    pub(super) fn fetch_from_chess_com(&mut self) -> Result<(), Refusal> {
        let root = format!("/pub/player/{}/games", self.user);
        let list = self.patiently(|it| it.site.get::<Archives>(&format!("{root}/archives")));
        let list = list.map_err(|fault| self.explained(fault))?.archives;
        // Only the date is taken from each address, so that no reply can send us elsewhere.
        let months: Option<Vec<u64>> = list.iter().map(|address| month_in(address)).collect();
        let mut months = months.ok_or(Fault::Garbled(self.site.name))?;
        months.retain(|&month| month >= self.bookmark.since);
        months.sort_unstable();
        self.tell(News::Sized(months.len() as u64));

        let mut missed = Vec::new();
        for (index, &month) in months.iter().enumerate() {
            let date = format!("{}/{:02}", month / 100, month % 100);
            match self.patiently(|it| it.read_month(month, &format!("{root}/{date}"))) {
                Ok(()) => {}
                Err(fault) if fault.status() == Some(410) => {
                    self.tell(News::Warning(format!("the games of {date} are gone for good")));
                }
                Err(Fault::Refused(_, 404, _) | Fault::Garbled(_)) => missed.push(date),
                Err(fault) => return Err(self.explained(fault)),
            }
            if missed.is_empty() {
                // The site's cache lags, so a month may still grow once the next has begun.
                let since = months[index.saturating_sub(1)];
                self.bookmark.since = since;
                self.bookmark.etags.retain(|&month, _| month >= since);
            }
            if !(self.tell(News::Marked(self.bookmark.clone())) && self.tell(News::Stepped)) {
                break;
            }
        }
        if !missed.is_empty() {
            refuse!("Chess.com did not give the games of {}", listed(missed, "and"));
        }
        Ok(())
    }

    fn read_month(&mut self, month: u64, path: &str) -> Result<(), Fault> {
        let known = self.bookmark.etags.get(&month).map(String::as_str);
        if let Some((Month { games }, etag)) = self.site.get_changed(path, known)? {
            games.into_iter().for_each(|Game { url, pgn }| _ = self.tell(News::Game(url, pgn)));
            self.bookmark.etags.extend(etag.map(|etag| (month, etag)));
        }
        Ok(())
    }
}

/// 202403 for an address that ends in `/2024/03`.
fn month_in(address: &str) -> Option<u64> {
    let mut parts = address.rsplit('/').map(str::parse::<u16>);
    let (month, year) = (parts.next()?.ok()?, parts.next()?.ok()?);
    (1..=12).contains(&month).then(|| u64::from(year) * 100 + u64::from(month))
}
