//! The ways to puzzles, practice and drills, and what a finished game leaves in the journal.

use std::time::Duration;

use super::room::Room;
use super::trainer::Trainer;
use super::{Connected, Event, Launcher};
use crate::games::{GameKind, Purpose, REGISTRY, check};
use crate::rules::{Refusal, Side};
use crate::store::GameFile;
use crate::store::journal::{Journal, OwnGame, Pool};
use crate::study::course::Course;
use crate::study::drill::{Drill, Repertoire};
use crate::study::mistakes::{Practice, count_games, side_of};
use crate::study::puzzles::{Puzzles, Selection};
use crate::study::standing::change_in_words;

/// A shorter game was given up before it began.
const LEAST_PLIES: usize = 5;
const FIRST_LOOK: Duration = Duration::from_millis(500);

impl Launcher {
    pub fn puzzles(&self, selection: Selection) -> Connected {
        self.train(selection.kind, |journal| Puzzles::new(selection, journal))
    }

    pub fn practice(&self, kind: Option<&'static GameKind>) -> Connected {
        self.train(kind.unwrap_or(REGISTRY[0]), |journal| {
            Practice::new(kind, journal, self.equipment())
        })
    }

    /// `games` is a file of real games, and one's name in it.
    pub fn drill(
        &self,
        file: &GameFile,
        side: Side,
        games: Option<(&GameFile, &str)>,
    ) -> Connected {
        let repertoire = Repertoire::read(file, side)?;
        let own_games = |(file, name): (&GameFile, &str)| {
            count_games(file, name)?;
            let own = file
                .games()?
                .filter(|it| it.record.as_ref().is_ok_and(|it| side_of(it, name) == Some(side)));
            Ok::<_, Refusal>(own.filter_map(|found| check(found, Purpose::Check).ok()).collect())
        };
        let games = games.map(own_games).transpose()?;
        self.train(repertoire.kind, |journal| Drill::new(repertoire, journal, games))
    }

    fn train<C: Course + 'static>(
        &self,
        kind: &'static GameKind,
        course: impl FnOnce(Journal) -> Result<C, Refusal>,
    ) -> Connected {
        let mut journal = Journal::open(&self.home)?;
        let warning = journal.warning.take();
        Trainer::new(Box::new(course(journal)?), kind, self.equipment(), warning)?.ready(FIRST_LOOK)
    }
}

impl Room {
    /// Once for each ending of a person's game against the computer.
    pub(super) fn keep_in_journal(&mut self) {
        let was_over = std::mem::replace(&mut self.is_journalled, self.table.outcome().is_some());
        let is_worth_keeping = self.is_journalled
            && !was_over
            && self.launcher.equipment.is_some()
            && !self.table.rulebook().is_blind
            && self.table.plies() >= LEAST_PLIES;
        if let Some(side) = self.table.lone_person().filter(|_| is_worth_keeping)
            && let Err(fault) = self.journal_game(side)
        {
            self.tell_host(Event::Warning(format!("the game is not in your progress: {fault}")));
        }
    }

    fn journal_game(&mut self, side: Side) -> Result<(), Refusal> {
        let mut journal = Journal::open(&self.launcher.home)?;
        journal.warning.take().into_iter().for_each(|it| self.tell_host(Event::Warning(it)));
        let (kind, id) = (self.table.kind(), self.table.identity());
        journal.keep_game(
            kind,
            &OwnGame { id: id.clone(), side, at: journal.now(), pgn: self.table.export() },
        )?;
        let Some(opponent) = self.table.serious_opponent() else { return Ok(()) };
        let score = self
            .table
            .outcome()
            .and_then(|it| it.winner)
            .map_or(0.5, |winner| f64::from(u8::from(winner == side)));
        if let Some(change) = journal.rate(kind, Pool::Play, &id, Some(opponent.0.into()), score)? {
            self.tell_host(Event::Told(format!("Your rating is {}.", change_in_words(change))));
        }
        Ok(())
    }
}
