//! What one of a person's own games has to teach.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::{Equipment, quietly};
use crate::games::{Checked, GameKind};
use crate::record::read_duration;
use crate::rules::{Refusal, Side};
use crate::search::Signals;
use crate::store::journal::{Card, Journal, OwnGame};
use crate::study::review::{Judgement, Review};
use crate::table::{Study, Subject};
use crate::text::printable;
use crate::tree::{Cursor, GameTree, ROOT, line_text};

/// Enough to see a mistake, and to go through a hundred games in a few minutes.
pub const MOVE_TIME: Duration = Duration::from_millis(70);
const OPENING_PLIES: usize = 20;

/// As the journal keeps it.
#[derive(Serialize, Deserialize)]
pub struct Lesson {
    pub side: Side,
    pub opening: Option<String>,
    /// 1, a half or 0, if the game has ended.
    pub score: Option<f64>,
    pub accuracy: Option<f64>,
    pub move_time: Duration,
    /// Those where there was a choice.
    pub moves: Vec<Cost>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cost {
    pub phase: Phase,
    /// On the clock as the move was begun.
    pub seconds: Option<u64>,
    /// Of winning chances.
    pub loss: f64,
}

#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, derive_more::Display,
)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middlegame,
    Ending,
}

/// The content of a card.
#[derive(Serialize, Deserialize)]
pub struct Mistake {
    pub position: Option<String>,
    pub options: BTreeMap<String, String>,
    /// The opponent's move, which shows what has just happened.
    pub lead: Vec<String>,
    pub played: String,
    pub best: String,
    /// Which game it is from, and what the review said.
    pub source: String,
    pub verdict: String,
}

/// As much of it as is known: `2029-12-01`, `1977`, or nothing.
pub fn date_of(game: &Checked) -> String {
    let tag = ["UTCDate", "Date"].iter().find_map(|name| game.record.tags.known(name));
    let parts = tag.unwrap_or_default().split(['.', '/', '-']);
    Vec::from_iter(parts.take_while(|it| it.parse::<u16>().is_ok())).join("-")
}

pub struct Tutor<'a> {
    pub journal: &'a Journal,
    pub equipment: &'a Arc<Equipment>,
    pub move_time: Duration,
    pub signals: &'a Signals,
}

impl Tutor<'_> {
    /// Reviews one side of a game, and keeps the lesson, with a card for each mistake if it is one's own. Nothing if it is stopped.
    pub fn review(
        &self,
        own: &OwnGame,
        game: Checked,
        is_own: bool,
    ) -> Result<Option<Lesson>, Refusal> {
        let (kind, side) = (game.kind, own.side);
        let opening = game.opening().and_then(|it| it.name.split(':').next()).map(str::to_owned);
        let score =
            game.winner.map(|winner| winner.map_or(0.5, |it| f64::from(u8::from(it == side))));
        let opponent =
            printable(game.record.tags.known(&(!side).to_string()).unwrap_or("?")).into_owned();
        let date = Some(date_of(&game)).filter(|it| !it.is_empty()).map(|it| format!(", {it}"));
        let source = format!("Against {opponent}{}", date.unwrap_or_default());
        let cursor = Cursor::at_end(game.into_tree()?);
        let subject =
            Subject { study: Study::Review, kind, cursor, seats: Default::default(), record: None };
        let mut review =
            Review::of_side(subject, side, Arc::clone(self.equipment), self.move_time, &quietly())?;
        while !review.is_complete() {
            if self.signals.is_stopped() {
                return Ok(None);
            }
            review.await_next()?;
        }
        let (mut moves, mut cards, mut seconds) = (Vec::new(), Vec::new(), None);
        for step in 0..review.len() {
            let (node, scene) = (review.played(step), review.position(step).mover_view().scene());
            let clock = node
                .annotation
                .command("clk")
                .and_then(|it| read_duration(&it).ok())
                .map(|it| it.as_secs());
            let before = std::mem::replace(&mut seconds, clock).or(clock);
            let Some(appraisal) = review.appraisal(step).filter(|it| it.had_choice) else {
                continue;
            };
            let phase = match node.number.plies() {
                _ if scene.is_ending() => Phase::Ending,
                ..OPENING_PLIES => Phase::Opening,
                _ => Phase::Middlegame,
            };
            moves.push(Cost { phase, seconds: before, loss: appraisal.loss() });
            if appraisal.judgement() >= Some(Judgement::Mistake) {
                cards.extend(self.card(kind, &review.subject.cursor.tree, &review, step, &source));
            }
        }
        let (accuracy, move_time) = (review.accuracy(side), self.move_time);
        let lesson = Lesson { side, opening, score, accuracy, move_time, moves };
        let text = serde_json::to_string(&lesson).map_err(Refusal::new)?;
        match is_own {
            true => self.journal.keep_review(kind, own, accuracy, &text, &cards)?,
            false => self.journal.keep_review_apart(own, &text)?,
        }
        Ok(Some(lesson))
    }

    fn card(
        &self,
        kind: &GameKind,
        tree: &GameTree,
        review: &Review,
        step: usize,
        source: &str,
    ) -> Option<Card> {
        let (node, appraisal, at) =
            (review.played(step), review.appraisal(step)?, review.node_after(step));
        let last = tree[at]
            .info()
            .filter(|it| at != ROOT && tree[at].is_chosen() && it.gesture.to.is_some());
        let setup =
            tree[if last.is_some() { tree[at].parent } else { at }].game.mover_view().setup();
        let grade = appraisal.judgement()?.grade();
        let (played, best) = (
            line_text(&appraisal.played.line, node.number),
            line_text(&appraisal.best.line, node.number),
        );
        let mistake = Mistake {
            position: setup.position,
            options: setup.options,
            lead: last.map(|it| it.coordinates.clone()).into_iter().collect(),
            played: node.info()?.coordinates.clone(),
            best: appraisal.best.line[0].coordinates.clone(),
            source: source.to_owned(),
            verdict: format!(
                "The best line is {best}. Your move was {} {}: {played}. {}",
                grade.article,
                grade.name,
                appraisal.fall(kind)
            ),
        };
        Some(Card {
            id: format!("{:016x}", tree[at].game.mover_view().key()?),
            content: serde_json::to_string(&mistake).ok()?,
            weight: appraisal.loss(),
            due: self.journal.now(),
            is_new: true,
        })
    }
}
