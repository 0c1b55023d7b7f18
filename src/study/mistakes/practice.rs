//! The mistakes that are due, one after another.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use super::lesson::{MOVE_TIME, Mistake, Tutor};
use crate::engine::{Equipment, quietly};
use crate::games::{GameKind, REGISTRY, check_pgn};
use crate::rules::{Game, MoveCode, Refusal, Setup, refuse};
use crate::search::Signals;
use crate::store::journal::{Card, Deck, Journal, day_of};
use crate::study::course::{Course, Exercise, Word, played};
use crate::study::review::Review;
use crate::study::standing::comeback;
use crate::text::counted;

const CHECKING_TIME: Duration = Duration::from_millis(200);

pub struct Practice {
    kinds: Vec<&'static GameKind>,
    journal: Journal,
    equipment: Arc<Equipment>,
    asked: HashSet<(&'static str, String)>,
    /// They come again before the end, which does not change when they are next due.
    missed: VecDeque<(Exercise, Option<InHand>)>,
    is_again: bool,
    in_hand: Option<InHand>,
}

/// A card's game, and the move that was the mistake.
type InHand = (&'static GameKind, String);

impl Practice {
    /// Of one game, or of all.
    pub fn new(
        kind: Option<&'static GameKind>,
        journal: Journal,
        equipment: Arc<Equipment>,
    ) -> Result<Practice, Refusal> {
        if let Some(kind) = kind.filter(|it| it.rulebook.is_blind) {
            refuse!(
                "{} has no mistakes to practise, as its review judges no move",
                kind.rulebook.title
            );
        }
        let kinds = kind.map_or(REGISTRY.to_vec(), |kind| vec![kind]);
        Ok(Practice {
            kinds,
            journal,
            equipment,
            asked: HashSet::new(),
            missed: VecDeque::new(),
            is_again: false,
            in_hand: None,
        })
    }

    fn due(&self) -> Result<Vec<(&'static GameKind, Card)>, Refusal> {
        let mut due = Vec::new();
        for &kind in &self.kinds {
            let cards =
                self.journal.cards(kind, Deck::Mistakes, self.journal.end_of_today())?.into_iter();
            due.extend(
                cards
                    .filter(|it| !self.asked.contains(&(kind.rulebook.name, it.id.clone())))
                    .map(|it| (kind, it)),
            );
        }
        due.sort_by_key(|(_, card)| card.is_new);
        Ok(due)
    }

    /// Says whether there was a game, played here, still to review.
    fn review_a_game(&mut self, signals: &Signals, say: &dyn Fn(Word)) -> Result<bool, Refusal> {
        for &kind in &self.kinds {
            let mut games = self.journal.games(kind, true)?.into_iter();
            let Some(own) = games.find(|it| self.asked.insert(("", it.id.clone()))) else {
                continue;
            };
            say(Word::Progress(format!(
                "Going over your {} game of {}.",
                kind.rulebook.title,
                day_of(own.at)
            )));
            let tutor = Tutor {
                journal: &self.journal,
                equipment: &self.equipment,
                move_time: MOVE_TIME,
                signals,
            };
            tutor.review(&own, check_pgn(&own.pgn)?, true)?;
            return Ok(true);
        }
        Ok(false)
    }

    fn last_words(&self) -> Result<String, Refusal> {
        let loads = self
            .kinds
            .iter()
            .map(|kind| self.journal.workload(kind, Deck::Mistakes))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(match (loads.iter().map(|it| it.due).sum(), loads.iter().filter_map(|it| it.next).min()) {
            (0, Some(next)) => format!("Nothing more is due today. The next card is due on {}.", day_of(next)),
            (0, None) => "There are no mistakes to practise yet. Finish a game here, or have a file of your games reviewed.".to_owned(),
            (skipped, _) => format!("That is all, but for {} that you skipped.", counted(skipped, "card")),
        })
    }
}

fn exercise_of(
    kind: &'static GameKind,
    card: &Card,
    left: usize,
) -> Result<(Exercise, String), Refusal> {
    let Mistake { position, options, lead, played: mistake, best, source, verdict } =
        serde_json::from_str(&card.content).map_err(Refusal::new)?;
    let start = Setup { position, options, ..Setup::default() };
    let view = played(&kind.rulebook.start(&start)?, &lead)?.mover_view();
    let task = format!(
        "{source}, you played {}. Find a better move. {left} due.",
        view.describe(view.read_move(&mistake)?).notation
    );
    let exercise = Exercise {
        lead,
        line: vec![best],
        task,
        afterword: verdict,
        ..Exercise::new(card.id.clone(), kind, start)
    };
    Ok((exercise.checked()?, mistake))
}

impl Course for Practice {
    fn title(&self) -> &'static str {
        "Practice"
    }

    fn next(
        &mut self,
        signals: &Signals,
        say: &dyn Fn(Word),
    ) -> Result<Result<Exercise, String>, Refusal> {
        self.is_again = false;
        while !signals.is_stopped() {
            let due = self.due()?;
            if let Some((kind, card)) = due.first() {
                self.asked.insert((kind.rulebook.name, card.id.clone()));
                match exercise_of(kind, card, due.len()) {
                    Ok((exercise, mistake)) => {
                        self.in_hand = Some((kind, mistake));
                        return Ok(Ok(exercise));
                    }
                    Err(fault) => say(Word::Warning(format!(
                        "a card cannot be read, and is skipped: {fault}"
                    ))),
                }
            } else if !self.review_a_game(signals, say)? {
                break;
            }
        }
        let Some((exercise, in_hand)) = self.missed.pop_front() else {
            return self.last_words().map(Err);
        };
        (self.is_again, self.in_hand) = (true, in_hand);
        Ok(Ok(Exercise {
            task: "You missed this one earlier. Find the better move.".to_owned(),
            ..exercise
        }))
    }

    /// Any move will do that a review would pass.
    fn alternative(
        &mut self,
        game: &Arc<dyn Game>,
        mv: MoveCode,
        _: &[String],
    ) -> Result<Option<Vec<String>>, Refusal> {
        let Some((kind, _)) =
            self.in_hand.as_ref().filter(|it| game.mover_view().read_move(&it.1) != Ok(mv))
        else {
            return Ok(None);
        };
        let mut review = Review::of_move(
            kind,
            game,
            mv,
            Arc::clone(&self.equipment),
            CHECKING_TIME,
            &quietly(),
        )?;
        review.await_next()?;
        Ok(review.judgement(0).is_none().then(Vec::new))
    }

    fn conclude(&mut self, exercise: &Exercise, is_solved: bool) -> Result<String, Refusal> {
        if !is_solved {
            self.missed.push_back((exercise.clone(), self.in_hand.clone()));
        }
        match self.is_again {
            true => Ok(String::new()),
            false => self
                .journal
                .answer(exercise.kind, Deck::Mistakes, &exercise.id, is_solved)
                .map(comeback),
        }
    }
}
