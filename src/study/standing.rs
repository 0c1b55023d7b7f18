//! How a person is getting on: ratings, accuracy, and what is due.

use serde::Serialize;

use crate::games::{GameKind, REGISTRY};
use crate::rules::Refusal;
use crate::search::Elo;
use crate::store::journal::{Deck, Journal, Pool, Rating, Workload, day_of};
use crate::text::{counted, listed};

const PLOT: (usize, usize) = (60, 7);
/// Accuracy is plotted as the mean of so many games, since one says little.
const SMOOTHING: usize = 10;

#[derive(Serialize)]
pub struct Standing {
    pub game: &'static str,
    #[serde(skip)]
    pub title: &'static str,
    pub rating: Series,
    pub puzzles: Series,
    pub accuracy: Series,
    pub mistakes: Workload,
    pub repertoire: Workload,
    /// Played here, and to be gone over when practice next begins.
    pub unreviewed: usize,
}

#[derive(Serialize)]
pub struct Series {
    #[serde(skip)]
    pub name: &'static str,
    #[serde(skip)]
    unit: &'static str,
    value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deviation: Option<f64>,
    /// After each result, the oldest first.
    pub history: Vec<Point>,
}

#[derive(Serialize)]
pub struct Point {
    pub date: String,
    pub value: f64,
}

impl Series {
    fn new(
        name: &'static str,
        unit: &'static str,
        points: impl Iterator<Item = (i64, f64)>,
    ) -> Series {
        let history = Vec::from_iter(
            points.map(|(at, value)| Point { date: day_of(at), value: value.round() }),
        );
        Series { name, unit, value: history.last().map(|it| it.value), deviation: None, history }
    }

    fn of_ratings(name: &'static str, unit: &'static str, ratings: &[Rating]) -> Series {
        let deviation = ratings.last().map(|it| it.deviation.round());
        Series { deviation, ..Series::new(name, unit, ratings.iter().map(|it| (it.at, it.value))) }
    }

    /// Nothing until there is a result.
    pub fn sentence(&self) -> Option<String> {
        let (first, last) = (self.history.first()?, self.history.last()?);
        let sign = if self.deviation.is_some() { "" } else { "%" };
        let margin = self.deviation.map(|it| format!(" ± {:.0}", 2.0 * it)).unwrap_or_default();
        let start = (self.history.len() > 1)
            .then(|| format!(", from {}{sign} on {}", first.value, first.date));
        Some(format!(
            "{}: {}{sign}{margin} after {}{}.",
            self.name,
            last.value,
            counted(self.history.len(), self.unit),
            start.unwrap_or_default()
        ))
    }

    /// The least and the most, never the same.
    pub fn bounds(&self) -> [f64; 2] {
        let values = || self.history.iter().map(|it| it.value);
        let least = values().fold(f64::INFINITY, f64::min);
        [least, values().fold(least + 1.0, f64::max)]
    }

    fn plot(&self) -> Option<String> {
        let (count, [least, most]) =
            (Some(self.history.len()).filter(|&it| it > 1)?, self.bounds());
        let height = |column: usize| {
            let value = self.history[(column * (count - 1) + PLOT.0 / 2) / (PLOT.0 - 1)].value;
            ((value - least) / (most - least) * (PLOT.1 - 1) as f64).round() as usize
        };
        let row = |row: usize| {
            let label = [(0, least), (PLOT.1 - 1, most)]
                .iter()
                .find(|it| it.0 == row)
                .map(|it| it.1.to_string());
            let marks = String::from_iter(
                (0..PLOT.0).map(|column| if height(column) == row { '*' } else { ' ' }),
            );
            format!("{:>6} |{}\n", label.unwrap_or_default(), marks.trim_end())
        };
        let (first, last) = (&self.history[0].date, &self.history[count - 1].date);
        Some(
            String::from_iter((0..PLOT.1).rev().map(row))
                + &format!("{:8}{first:<30}{last:>30}", ""),
        )
    }
}

impl Standing {
    pub fn of(journal: &Journal, kind: &'static GameKind) -> Result<Standing, Refusal> {
        let games = journal.accuracies(kind)?;
        let smoothed = (0..games.len()).map(|index| {
            let window = &games[(index + 1).saturating_sub(SMOOTHING)..=index];
            (
                games[index].0,
                100.0 * window.iter().map(|it| it.1).sum::<f64>() / window.len() as f64,
            )
        });
        Ok(Standing {
            game: kind.rulebook.name,
            title: kind.rulebook.title,
            rating: Series::of_ratings(
                "Rating",
                "serious game",
                &journal.ratings(kind, Pool::Play)?,
            ),
            puzzles: Series::of_ratings(
                "Puzzle rating",
                "puzzle",
                &journal.ratings(kind, Pool::Puzzles)?,
            ),
            accuracy: Series::new("Accuracy", "reviewed game", smoothed),
            mistakes: journal.workload(kind, Deck::Mistakes)?,
            repertoire: journal.workload(kind, Deck::Repertoire)?,
            unreviewed: journal.games(kind, true)?.len(),
        })
    }

    /// For each game of which there is anything to say.
    pub fn all(journal: &Journal) -> Result<Vec<Standing>, Refusal> {
        let has_any = |it: &Standing| {
            it.series().next().is_some()
                || it.mistakes.cards + it.repertoire.cards + it.unreviewed > 0
        };
        REGISTRY
            .iter()
            .map(|kind| Standing::of(journal, kind))
            .filter(|it| it.as_ref().map_or(true, has_any))
            .collect()
    }

    /// Those that have begun.
    pub fn series(&self) -> impl Iterator<Item = &Series> {
        [&self.rating, &self.puzzles, &self.accuracy].into_iter().filter(|it| it.value.is_some())
    }

    pub fn due_sentence(&self) -> String {
        let work = [
            (self.mistakes.due, "mistake", "practise"),
            (self.repertoire.due, "repertoire position", "drill"),
            (self.unreviewed, "game", "go over in practice"),
        ];
        let due = Vec::from_iter(
            work.iter()
                .filter(|it| it.0 > 0)
                .map(|(count, noun, verb)| format!("{} to {verb}", counted(*count, noun))),
        );
        match (due.is_empty(), self.mistakes.next.into_iter().chain(self.repertoire.next).min()) {
            (false, _) => format!("Due today: {}.", listed(due, "and")),
            (true, Some(next)) => format!("Nothing is due until {}.", day_of(next)),
            (true, None) => "Nothing is due.".to_owned(),
        }
    }

    pub fn report(&self, has_plots: bool) -> String {
        let parts = self
            .series()
            .flat_map(|it| it.sentence().into_iter().chain(it.plot().filter(|_| has_plots)));
        Vec::from_iter(
            [format!("{}. {}", self.title, self.due_sentence())].into_iter().chain(parts),
        )
        .join("\n")
    }
}

pub const NO_PROGRESS: &str =
    "There is no progress to show yet. Solve a puzzle, or finish a game against the computer.";

/// An opponent who gives a newcomer a chance, and catches up quickly with a player who keeps winning.
pub fn suited_opponent(kind: &GameKind, results: &[Rating]) -> Option<Elo> {
    const STRIDE: f64 = 150.0;
    let rating = results.last().copied().unwrap_or(Rating::first(Pool::Play));
    let wins = results.iter().rev().take_while(|it| it.score == 1.0).count() as f64;
    let boost = if rating.is_provisional() { wins * STRIDE - rating.deviation } else { 0.0 };
    let elo = Elo(((rating.value + boost) / 50.0).round() as u16 * 50);
    Some(elo.clamp(Elo::LEAST, kind.ladder?.full_strength()))
}

/// `1512, up 14`
pub fn change_in_words([old, new]: [Rating; 2]) -> String {
    let change = new.value.round() - old.value.round();
    let way = if change < 0.0 { "down" } else { "up" };
    let doubt = if new.is_provisional() { ", and provisional" } else { "" };
    format!("{:.0}, {way} {}{doubt}", new.value, change.abs())
}

pub fn comeback(days: i64) -> String {
    if days == 1 {
        "It comes back tomorrow.".to_owned()
    } else {
        format!("It comes back in {days} days.")
    }
}
