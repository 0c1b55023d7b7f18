//! Positions that come back by spaced repetition, as FSRS schedules them.

use chrono::DateTime;
use rs_fsrs::{FSRS, Parameters, Rating, State};
use rusqlite::{Transaction, params};

use super::Journal;
use crate::games::GameKind;
use crate::rules::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Deck {
    Mistakes,
    Repertoire,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: String,
    /// Whatever its deck needs to ask it.
    pub content: String,
    /// Of new cards, the weightiest comes first.
    pub weight: f64,
    pub due: i64,
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Workload {
    pub cards: usize,
    /// Today, with those that are new.
    pub due: usize,
    /// When the first of the others is.
    #[serde(skip)]
    pub next: Option<i64>,
}

/// One that is there already falls due again.
pub(super) fn add(
    database: &Transaction,
    kind: &GameKind,
    deck: Deck,
    card: &Card,
) -> rusqlite::Result<()> {
    let statement = "INSERT INTO cards (game, deck, id, content, weight, due) VALUES (?, ?, ?, ?, ?, ?)
                     ON CONFLICT DO UPDATE SET due = min(due, excluded.due), weight = weight + excluded.weight";
    database
        .execute(
            statement,
            params![
                kind.rulebook.name,
                deck.to_string(),
                card.id,
                card.content,
                card.weight,
                card.due
            ],
        )
        .map(drop)
}

impl Journal {
    /// Those due by a time: the ones that have been seen first, and then the new.
    pub fn cards(&self, kind: &GameKind, deck: Deck, until: i64) -> Result<Vec<Card>, Refusal> {
        self.read(|database| {
            let mut query = database.prepare(
                "SELECT id, content, weight, due, answered IS NULL AS is_new FROM cards WHERE game = ? AND deck = ? AND due <= ?
                 ORDER BY is_new, CASE WHEN is_new THEN -weight ELSE due END",
            )?;
            let rows = query.query_map(params![kind.rulebook.name, deck.to_string(), until], |row| {
                let (id, content, weight, due, is_new) = row.try_into()?;
                Ok(Card { id, content, weight, due, is_new })
            })?;
            rows.collect()
        })
    }

    pub fn workload(&self, kind: &GameKind, deck: Deck) -> Result<Workload, Refusal> {
        let query = "SELECT count(*), count(*) FILTER (WHERE due <= ?3), min(due) FILTER (WHERE due > ?3) FROM cards WHERE game = ?1 AND deck = ?2";
        let values = params![kind.rulebook.name, deck.to_string(), self.end_of_today()];
        let (cards, due, next): (u32, u32, _) =
            self.read(|it| it.query_one(query, values, |row| row.try_into()))?;
        Ok(Workload { cards: cards as usize, due: due as usize, next })
    }

    /// Notes an answer to a card, which is made if there is none. Gives the days until it comes back.
    pub fn answer(
        &self,
        kind: &GameKind,
        deck: Deck,
        id: &str,
        is_right: bool,
    ) -> Result<i64, Refusal> {
        let moment = |time| DateTime::from_timestamp(time, 0).unwrap_or_default();
        let (game, deck, now) = (kind.rulebook.name, deck.to_string(), self.now());
        self.write(|database| {
            database.execute("INSERT OR IGNORE INTO cards (game, deck, id, content, weight, due) VALUES (?, ?, ?, '', 0, ?)", params![game, deck, id, now])?;
            let query = "SELECT answered, stability, difficulty, answers, lapses FROM cards WHERE game = ? AND deck = ? AND id = ?";
            let (answered, stability, difficulty, reps, lapses): (Option<i64>, _, _, _, _) =
                database.query_one(query, params![game, deck, id], |row| row.try_into())?;
            let state = if answered.is_some() { State::Review } else { State::New };
            // Days are counted by the calendar, so an evening and the next morning are one apart.
            let today = self.end_of_today();
            let last_review = moment(answered.unwrap_or(today).min(today));
            let card = rs_fsrs::Card { stability, difficulty, reps, lapses, state, last_review, ..rs_fsrs::Card::default() };
            let scheduler = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
            let card = scheduler.next(card, moment(today), if is_right { Rating::Good } else { Rating::Again }).card;
            let days = if is_right { card.scheduled_days } else { 1 };
            database.execute(
                "UPDATE cards SET due = ?, answered = ?, stability = ?, difficulty = ?, answers = ?, lapses = ? WHERE game = ? AND deck = ? AND id = ?",
                params![today + days * 86_400 - 43_200, now, card.stability, card.difficulty, card.reps, card.lapses, game, deck, id],
            )?;
            Ok(days)
        })
    }
}
