//! Drilling a repertoire: the other side is played for you, and what you miss comes back.

mod repertoire;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

pub use self::repertoire::Repertoire;
use super::course::{Course, Exercise, Word, past_pass, played};
use crate::games::{Checked, check_pgn};
use crate::rules::{Game, MoveCode, Refusal, View};
use crate::search::Signals;
use crate::store::journal::{Deck, Journal};
use crate::text::counted;

/// A missed line comes again after so many others.
const GAP: usize = 2;

pub struct Drill {
    repertoire: Repertoire,
    journal: Journal,
    /// The questions still to be asked, by their index, the most pressing first.
    queue: VecDeque<usize>,
    /// The positions that are due or new, and have not been answered since.
    pressing: HashSet<u64>,
    /// Those that have been answered, and whether rightly the last time.
    answered: HashMap<u64, bool>,
    /// Those missed in the line in hand.
    missed: Vec<u64>,
    /// The positions of the line in hand, until it has a verdict. To skip it is to skip them all.
    unsettled: Vec<u64>,
    departures: Option<String>,
}

fn card_id(key: u64) -> String {
    format!("{key:016x}")
}

fn positions_of(exercise: &Exercise) -> Result<Vec<u64>, Refusal> {
    let mut game = played(&exercise.kind.rulebook.start(&exercise.start)?, &exercise.lead)?;
    let mut keys = Vec::new();
    for text in &exercise.line {
        keys.extend(game.mover_view().key());
        game = past_pass(game.play_text(text)?);
    }
    Ok(keys)
}

impl Drill {
    /// Without `games` of one's own, those that the journal has are compared with the repertoire.
    pub fn new(
        repertoire: Repertoire,
        journal: Journal,
        games: Option<Vec<Checked>>,
    ) -> Result<Drill, Refusal> {
        let (kind, side) = (repertoire.kind, repertoire.side);
        let own =
            journal.games(kind, false)?.into_iter().filter(|it| it.side == side && games.is_none());
        let own = Vec::from_iter(own.filter_map(|it| check_pgn(&it.pgn).ok()));
        let (departures, lapses) = repertoire.departures(games.unwrap_or(own).into_iter());
        let cards = journal.cards(kind, Deck::Repertoire, i64::MAX)?;
        let (dates, today) = (
            HashMap::<_, _>::from_iter(cards.into_iter().map(|it| (it.id, it.due))),
            journal.end_of_today(),
        );
        let urgency = |key: u64| match dates.get(&card_id(key)) {
            Some(&due) if due <= today => 0,
            None if lapses.contains(&key) => 1,
            None => 2,
            Some(&due) => due,
        };
        let mut queue = Vec::from_iter(0..repertoire.questions.len());
        queue.sort_by_cached_key(|&index| urgency(repertoire.questions[index].key));
        let pressing =
            repertoire.questions.iter().map(|it| it.key).filter(|&key| urgency(key) <= 2).collect();
        Ok(Drill {
            repertoire,
            journal,
            queue: queue.into(),
            pressing,
            answered: HashMap::new(),
            missed: Vec::new(),
            unsettled: Vec::new(),
            departures,
        })
    }

    fn line_from(&self, game: Arc<dyn Game>) -> Vec<String> {
        self.repertoire.line_from(game, |key| self.pressing.contains(&key))
    }

    fn exercise(&self, index: usize) -> Result<Exercise, Refusal> {
        let (Repertoire { kind, side, .. }, question) =
            (&self.repertoire, &self.repertoire.questions[index]);
        let past = question.game.mover_view().past();
        let (mut game, mut moves, mut lead) = (kind.rulebook.start(&past.start)?, Vec::new(), 0);
        for (mover, text) in past.moves {
            let view = game.mover_view();
            if game.forced_pass().is_none() {
                moves.push(text.clone());
                // Nobody could guess which of their own lines is meant, so the way to it is played for them.
                let choices = HashSet::<_>::from_iter(
                    self.repertoire
                        .moves(&*view)
                        .iter()
                        .map(|it| view.canonical(it.0).map(|it| it.1.0)),
                );
                if (mover == *side && choices.len() > 1)
                    || (mover != *side && lead + 1 == moves.len())
                {
                    lead = moves.len();
                }
            }
            game = game.play(view.read_move(&text)?);
        }
        let line = [moves.split_off(lead), self.line_from(game)].concat();
        let chapter = question.chapter.as_ref().map(|name| format!("{name}. ")).unwrap_or_default();
        let task = match self.pressing.len() {
            _ if self.answered.contains_key(&question.key) => {
                format!("{chapter}You missed a move of this line earlier.")
            }
            0 => format!("{chapter}Nothing more is due today, so this is extra."),
            count => {
                format!("{chapter}Play your repertoire: {} to go.", counted(count, "position"))
            }
        };
        Exercise {
            lead: moves,
            line,
            task,
            ..Exercise::new(card_id(question.key), kind, past.start)
        }
        .checked()
    }
}

impl Course for Drill {
    fn title(&self) -> &'static str {
        "Drill"
    }

    fn notes(&self) -> Option<String> {
        self.departures.clone()
    }

    fn next(
        &mut self,
        _: &Signals,
        say: &dyn Fn(Word),
    ) -> Result<Result<Exercise, String>, Refusal> {
        self.repertoire.warnings.drain(..).for_each(|warning| say(Word::Warning(warning)));
        let questions = &self.repertoire.questions;
        self.queue.retain(|&index| {
            let key = &questions[index].key;
            self.answered.get(key) != Some(&true) && !self.unsettled.contains(key)
        });
        if let Some(index) = self
            .missed
            .drain(..)
            .next_back()
            .and_then(|key| questions.iter().position(|it| it.key == key))
        {
            self.queue.retain(|&other| other != index);
            let pressing = self
                .queue
                .iter()
                .take_while(|&&it| self.pressing.contains(&questions[it].key))
                .count();
            self.queue.insert(GAP.min(pressing), index);
        }
        while let Some(index) = self.queue.pop_front() {
            // A line may go on past a draw, where no move can be asked for.
            if let Ok(exercise) = self.exercise(index) {
                self.unsettled = positions_of(&exercise)?;
                return Ok(Ok(exercise));
            }
        }
        Ok(Err("That is the whole repertoire.".to_owned()))
    }

    fn alternative(
        &mut self,
        game: &Arc<dyn Game>,
        mv: MoveCode,
        _: &[String],
    ) -> Result<Option<Vec<String>>, Refusal> {
        let is_known = self.repertoire.moves(&*game.mover_view()).iter().any(|it| it.0 == mv);
        Ok(is_known.then(|| self.line_from(past_pass(game.play(mv)))))
    }

    fn note(&mut self, game: &Arc<dyn Game>, is_right: bool) -> Result<(), Refusal> {
        let Some(key) = game.mover_view().key() else { return Ok(()) };
        if !self.missed.contains(&key) {
            // A position on the way to one that is due is not moved further off for being passed through.
            if self.pressing.contains(&key)
                || (!is_right && self.answered.get(&key) != Some(&false))
            {
                self.journal.answer(
                    self.repertoire.kind,
                    Deck::Repertoire,
                    &card_id(key),
                    is_right,
                )?;
            }
            self.pressing.remove(&key);
            self.answered.insert(key, is_right);
            self.missed.extend((!is_right).then_some(key));
        }
        Ok(())
    }

    fn comment(&self, view: &dyn View, mv: MoveCode) -> Option<String> {
        let moves = self.repertoire.moves(view);
        let text = moves.iter().find(|it| it.0 == mv && !it.1.is_empty())?.1;
        // More words follow it.
        Some(format!("{text}{}", if text.ends_with(char::is_alphanumeric) { "." } else { "" }))
    }

    fn conclude(&mut self, _: &Exercise, is_solved: bool) -> Result<String, Refusal> {
        self.unsettled.clear();
        Ok(if is_solved { "" } else { "This line will come back." }.to_owned())
    }
}
