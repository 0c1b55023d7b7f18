//! What puzzles, practice and drills have in common: one exercise after another.

use std::sync::Arc;

use crate::games::GameKind;
use crate::rules::{Game, MoveCode, Refusal, Setup, View};
use crate::search::Signals;

/// Moves are in coordinates, and leave out any forced pass.
#[derive(Clone)]
pub struct Exercise {
    pub id: String,
    pub kind: &'static GameKind,
    pub start: Setup,
    /// Played before the solver takes over.
    pub lead: Vec<String>,
    /// The solver's moves and the replies.
    pub line: Vec<String>,
    /// Other first moves that solve it.
    pub also: Vec<String>,
    pub rating: Option<u16>,
    /// What is asked, in a sentence or two that give nothing away.
    pub task: String,
    /// Said once it is over.
    pub afterword: String,
}

pub enum Word {
    Progress(String),
    Warning(String),
}

pub trait Course: Send {
    fn title(&self) -> &'static str;

    /// What there is to read beside the exercises.
    fn notes(&self) -> Option<String> {
        None
    }

    /// The next exercise or, when there are no more, why. It may take a while.
    fn next(
        &mut self,
        signals: &Signals,
        say: &dyn Fn(Word),
    ) -> Result<Result<Exercise, String>, Refusal>;

    /// If a move other than the first of `expected` will do too, the line that follows it.
    fn alternative(
        &mut self,
        game: &Arc<dyn Game>,
        mv: MoveCode,
        expected: &[String],
    ) -> Result<Option<Vec<String>>, Refusal>;

    /// Hears of each try that is right, and of the first miss in a position.
    fn note(&mut self, _game: &Arc<dyn Game>, _is_right: bool) -> Result<(), Refusal> {
        Ok(())
    }

    /// What there is to say of a move, once it has been found or shown.
    fn comment(&self, _view: &dyn View, _mv: MoveCode) -> Option<String> {
        None
    }

    /// Keeps the result as soon as it is known, and says what follows from it.
    fn conclude(&mut self, exercise: &Exercise, is_solved: bool) -> Result<String, Refusal>;
}

impl Exercise {
    pub fn new(id: String, kind: &'static GameKind, start: Setup) -> Exercise {
        let (lead, line, also, task, afterword) = Default::default();
        Exercise { id, kind, start, lead, line, also, rating: None, task, afterword }
    }

    /// Refuses one that cannot be played through.
    pub fn checked(self) -> Result<Exercise, Refusal> {
        let posed = played(&self.kind.rulebook.start(&self.start)?, &self.lead)?;
        played(&posed, &self.line)?;
        if self.line.is_empty() || posed.outcome().is_some() {
            return Err(Refusal::new("it has no move to find"));
        }
        Ok(self)
    }
}

/// The game after some moves, and after any pass that they force.
pub fn played(game: &Arc<dyn Game>, moves: &[String]) -> Result<Arc<dyn Game>, Refusal> {
    moves
        .iter()
        .try_fold(past_pass(Arc::clone(game)), |game, text| game.play_text(text).map(past_pass))
}

pub fn past_pass(game: Arc<dyn Game>) -> Arc<dyn Game> {
    game.forced_pass().map_or_else(|| Arc::clone(&game), |pass| game.play(pass))
}
