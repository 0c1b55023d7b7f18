//! A person's Glicko-2 ratings, with every result that went into them.

use rusqlite::{Transaction, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Journal;
use crate::games::GameKind;
use crate::rules::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Pool {
    Puzzles,
    Play,
}

/// As it stood after one result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub at: i64,
    pub score: f64,
    pub value: f64,
    pub deviation: f64,
    volatility: f64,
}

/// How well an opponent's or a puzzle's own rating is known.
const OPPONENT_DEVIATION: f64 = 80.0;
/// So long without a result widens the deviation as one of Glicko's periods does.
const PERIOD_SECONDS: f64 = 5.0 * 86_400.0;

impl Rating {
    pub fn first(pool: Pool) -> Rating {
        let value = if pool == Pool::Play { 1000.0 } else { 1200.0 };
        Rating { at: 0, score: 0.0, value, deviation: 350.0, volatility: 0.06 }
    }

    pub fn is_provisional(&self) -> bool {
        self.deviation > 110.0
    }

    fn after(self, opponent: f64, score: f64, at: i64) -> Rating {
        const SCALE: f64 = 173.7178;
        let idle_periods = (at - self.at).max(0) as f64 / PERIOD_SECONDS;
        let deviation =
            self.deviation.hypot(SCALE * self.volatility * idle_periods.sqrt()).min(350.0);
        let own = Glicko2Rating { rating: self.value, deviation, volatility: self.volatility };
        let other = Glicko2Rating { rating: opponent, deviation: OPPONENT_DEVIATION, ..own };
        let outcome = [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN][(2.0 * score) as usize];
        let (new, _) = glicko2(&own, &other, &outcome, &Glicko2Config::new());
        Rating {
            at,
            score,
            value: new.rating,
            deviation: new.deviation,
            volatility: new.volatility,
        }
    }
}

fn latest(
    database: &Transaction,
    kind: &GameKind,
    pool: Pool,
    count: i64,
) -> rusqlite::Result<Vec<Rating>> {
    let mut query = database.prepare(
        "SELECT at, score, rating, deviation, volatility FROM ratings
         WHERE game = ? AND pool = ? AND opponent IS NOT NULL ORDER BY rowid DESC LIMIT ?",
    )?;
    let rows = query.query_map(params![kind.rulebook.name, pool.to_string(), count], |row| {
        let (at, score, value, deviation, volatility) = row.try_into()?;
        Ok(Rating { at, score, value, deviation, volatility })
    })?;
    rows.collect()
}

impl Journal {
    /// The oldest first.
    pub fn ratings(&self, kind: &GameKind, pool: Pool) -> Result<Vec<Rating>, Refusal> {
        self.read(|it| Ok(latest(it, kind, pool, -1)?.into_iter().rev().collect()))
    }

    pub fn rating(&self, kind: &GameKind, pool: Pool) -> Result<Rating, Refusal> {
        self.read(|it| Ok(latest(it, kind, pool, 1)?.pop().unwrap_or(Rating::first(pool))))
    }

    pub fn has_met(&self, kind: &GameKind, pool: Pool, subject: &str) -> Result<bool, Refusal> {
        let query = "SELECT 1 FROM ratings WHERE game = ? AND pool = ? AND subject = ?";
        self.read(|it| {
            it.prepare_cached(query)?.exists([kind.rulebook.name, &pool.to_string(), subject])
        })
    }

    /// Notes a result, and gives the rating before and after it. Only the first against a subject with a rating counts.
    pub fn rate(
        &self,
        kind: &GameKind,
        pool: Pool,
        subject: &str,
        opponent: Option<f64>,
        score: f64,
    ) -> Result<Option<[Rating; 2]>, Refusal> {
        self.write(|database| {
            let old = latest(database, kind, pool, 1)?.pop().unwrap_or(Rating::first(pool));
            let new = opponent.map_or(old, |opponent| old.after(opponent, score, self.now()));
            let added = database.execute(
                "INSERT OR IGNORE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    kind.rulebook.name,
                    pool.to_string(),
                    subject,
                    self.now(),
                    opponent,
                    score,
                    new.value,
                    new.deviation,
                    new.volatility
                ],
            )?;
            Ok((added > 0 && opponent.is_some()).then_some([old, new]))
        })
    }
}
