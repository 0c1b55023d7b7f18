//! A person's own games, and what their reviews found.

use rusqlite::{OptionalExtension, params};

use super::{Card, Deck, Journal, cards};
use crate::games::GameKind;
use crate::rules::{Refusal, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct OwnGame {
    pub id: String,
    pub side: Side,
    pub at: i64,
    pub pgn: String,
}

impl Journal {
    /// To be reviewed later. It takes the place of an earlier ending of the same game.
    pub fn keep_game(&self, kind: &GameKind, game: &OwnGame) -> Result<(), Refusal> {
        let values = params![game.id, kind.rulebook.name, game.side.to_string(), game.at, game.pgn];
        self.write(|it| {
            it.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, NULL, NULL)", values).map(drop)
        })
    }

    /// A review and its cards are kept together or not at all.
    pub fn keep_review(
        &self,
        kind: &GameKind,
        game: &OwnGame,
        accuracy: Option<f64>,
        review: &str,
        cards: &[Card],
    ) -> Result<(), Refusal> {
        self.write(|database| {
            let changed = database.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET accuracy = excluded.accuracy, review = excluded.review WHERE review IS NULL",
                params![game.id, kind.rulebook.name, game.side.to_string(), game.at, game.pgn, accuracy, review],
            )?;
            // Another running copy may have been first.
            cards.iter().filter(|_| changed > 0).try_for_each(|card| cards::add(database, kind, Deck::Mistakes, card))
        })
    }

    /// Another player's is filed under no game, so that it spares a second review and counts for nothing.
    pub fn keep_review_apart(&self, game: &OwnGame, review: &str) -> Result<(), Refusal> {
        let values = params![game.id, game.side.to_string(), game.at, review];
        self.write(|it| {
            it.execute("REPLACE INTO games VALUES (?, '', ?, ?, '', NULL, ?)", values).map(drop)
        })
    }

    pub fn forget_review(&self, id: &str) -> Result<(), Refusal> {
        self.write(|it| it.execute("UPDATE games SET review = NULL WHERE id = ?", [id]).map(drop))
    }

    pub fn review_of(&self, id: &str) -> Result<Option<String>, Refusal> {
        let query = "SELECT review FROM games WHERE id = ? AND review IS NOT NULL";
        self.read(|it| it.query_one(query, [id], |row| row.get(0)).optional())
    }

    /// The latest first.
    pub fn games(&self, kind: &GameKind, only_unreviewed: bool) -> Result<Vec<OwnGame>, Refusal> {
        self.read(|database| {
            let mut query = database.prepare("SELECT id, side, at, pgn FROM games WHERE game = ? AND (review IS NULL OR NOT ?) ORDER BY at DESC")?;
            let rows = query.query_map(params![kind.rulebook.name, only_unreviewed], |row| {
                let (id, side, at, pgn): (_, String, _, _) = row.try_into()?;
                Ok(OwnGame { id, side: side.parse().unwrap_or(Side::White), at, pgn })
            })?;
            rows.collect()
        })
    }

    /// When each reviewed game was played, and how accurately. The oldest first.
    pub fn accuracies(&self, kind: &GameKind) -> Result<Vec<(i64, f64)>, Refusal> {
        let query = "SELECT at, accuracy FROM games WHERE game = ? AND accuracy IS NOT NULL ORDER BY at, rowid";
        self.read(|it| {
            it.prepare(query)?.query_map([kind.rulebook.name], |row| row.try_into())?.collect()
        })
    }
}
