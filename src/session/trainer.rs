//! A [`Connection`] to puzzles, practice or a drill: a table for each exercise, whose other side follows the solution.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use serde::Serialize;

use super::{Connection, Line, State, locked};
use crate::command::{Command, Scope};
use crate::engine::{Equipment, Notify, Task};
use crate::games::GameKind;
use crate::rules::{BySide, Game, MoveCode, Refusal, Setup, Side, refuse};
use crate::search::Signals;
use crate::store::occasion;
use crate::study::course::{Course, Exercise, Word};
use crate::table::{Actor, Answer, Event, Options, Player, Table};

/// What a connection to a course adds to its state.
#[derive(Clone)]
pub struct Training {
    pub title: &'static str,
    pub puzzle: Option<PuzzleState>,
    /// What is asked, or why nothing is.
    pub task: String,
    pub notes: Option<String>,
    pub solved: usize,
    pub failed: usize,
    /// The solution has moves still to be found.
    pub is_asking: bool,
    /// There is nothing more to come.
    pub is_exhausted: bool,
}

#[derive(Clone, Serialize)]
pub struct PuzzleState {
    pub id: String,
    pub rating: Option<u16>,
    pub state: Attempt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Attempt {
    Open,
    Solved,
    Failed,
}

enum News {
    Said(Word),
    Next(Result<Result<Box<Exercise>, String>, Refusal>),
}

pub struct Trainer {
    course: Arc<Mutex<Box<dyn Course>>>,
    equipment: Arc<Equipment>,
    training: Training,
    table: Table,
    exercise: Option<Exercise>,
    /// What is left of the solution.
    line: VecDeque<String>,
    side: Side,
    has_moved: bool,
    fetching: Option<Task<News>>,
    /// The reply is held back until then, so that it can be seen.
    reply_time: Option<Instant>,
    reply_delay: Duration,
    events: Vec<Event>,
    bell: Line,
    /// Why there was never an exercise, if that is a fault.
    failure: Option<Refusal>,
    has_quit: bool,
}

fn open_table(kind: &'static GameKind, start: Setup) -> Result<Table, Refusal> {
    Table::new(
        kind,
        start,
        &Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() },
        &occasion(),
    )
}

impl Trainer {
    /// The board of `kind` is shown until there is an exercise.
    pub fn new(
        course: Box<dyn Course>,
        kind: &'static GameKind,
        equipment: Arc<Equipment>,
        warning: Option<String>,
    ) -> Result<Trainer, Refusal> {
        let (title, notes) = (course.title(), course.notes());
        let mut trainer = Trainer {
            events: warning.map(Event::Warning).into_iter().collect(),
            training: Training {
                title,
                puzzle: None,
                task: String::new(),
                notes,
                solved: 0,
                failed: 0,
                is_asking: false,
                is_exhausted: false,
            },
            course: Arc::new(Mutex::new(course)),
            equipment,
            table: open_table(kind, Setup::default())?,
            exercise: None,
            line: VecDeque::new(),
            side: kind.rulebook.first_mover,
            has_moved: false,
            fetching: None,
            reply_time: None,
            reply_delay: Duration::ZERO,
            bell: Line::default(),
            failure: None,
            has_quit: false,
        };
        trainer.fetch()?;
        Ok(trainer)
    }

    /// Waits a moment for the first exercise, so that a course which has none can be refused outright.
    pub fn ready(mut self, patience: Duration) -> Result<Box<dyn Connection>, Refusal> {
        let limit = Instant::now() + patience;
        while self.fetching.is_some() && self.bell.bell().recv_deadline(limit).is_ok() {
            self.poll();
        }
        self.failure.take().map_or(Ok(()), Err)?;
        Ok(Box::new(self))
    }

    fn fetch(&mut self) -> Result<(), Refusal> {
        let bell = self.bell.clone();
        let notify: Notify = Arc::new(move || bell.ring());
        self.fetching =
            Some(Task::on(&self.course, Signals::default(), &notify, |course, signals, send| {
                let next = course.next(signals, &|word| send(News::Said(word)));
                send(News::Next(next.map(|it| it.map(Box::new))));
            })?);
        (self.line, self.reply_time) = (VecDeque::new(), None);
        Ok(())
    }

    fn pose(&mut self, exercise: Exercise) -> Result<(), Refusal> {
        let mut table = open_table(exercise.kind, exercise.start.clone())?;
        for text in &exercise.lead {
            table.apply(Actor::Keyboard, &Command::Move(text.clone()), Duration::ZERO)?;
        }
        self.side = table.turn();
        table.seat_player(!self.side, Player::Random);
        table.rename(!self.side, "Opponent");
        let last = table
            .take_events()
            .into_iter()
            .map(|it| it.1)
            .rfind(|it| matches!(it, Event::Moved { .. }));
        let task = if exercise.task.is_empty() { "Find the best move." } else { &exercise.task };
        self.training.task = format!("You are {}. {task}", self.side);
        self.training.puzzle = Some(PuzzleState {
            id: exercise.id.clone(),
            rating: exercise.rating,
            state: Attempt::Open,
        });
        self.events.extend([Event::Began(self.training.task.clone())].into_iter().chain(last));
        (self.table, self.line, self.has_moved) =
            (table, exercise.line.iter().cloned().collect(), false);
        self.exercise = Some(exercise);
        Ok(())
    }

    fn game(&self) -> Arc<dyn Game> {
        Arc::clone(self.table.game())
    }

    fn attempt(&self) -> Option<Attempt> {
        self.training.puzzle.as_ref().map(|it| it.state)
    }

    fn say(&mut self, parts: impl IntoIterator<Item = String>) {
        let parts = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty()));
        self.take_table_events();
        self.events.extend((!parts.is_empty()).then(|| Event::Told(parts.join(" "))));
    }

    fn take_table_events(&mut self) {
        self.events.extend(
            self.table
                .take_events()
                .into_iter()
                .filter(|it| it.0.includes(Actor::Keyboard))
                .map(|it| it.1),
        );
    }

    /// Only the first verdict on an exercise counts. Nothing changes unless it has been kept.
    fn conclude(&mut self, attempt: Attempt) -> Result<String, Refusal> {
        let Some(exercise) =
            self.exercise.as_ref().filter(|_| self.attempt() == Some(Attempt::Open))
        else {
            return Ok(String::new());
        };
        let words = locked(&self.course).conclude(exercise, attempt == Attempt::Solved)?;
        self.training.puzzle.iter_mut().for_each(|it| it.state = attempt);
        *if attempt == Attempt::Solved {
            &mut self.training.solved
        } else {
            &mut self.training.failed
        } += 1;
        Ok(words)
    }

    fn miss(&mut self) -> Result<String, Refusal> {
        locked(&self.course).note(&self.game(), false)?;
        self.conclude(Attempt::Failed)
    }

    fn expected(&self) -> Result<MoveCode, Refusal> {
        match self.line.front() {
            _ if self.fetching.is_some() || self.reply_time.is_some() => {
                Err(Refusal::untimely("wait a moment"))
            }
            Some(text) => self.game().mover_view().read_move(text),
            None if self.training.is_exhausted => refuse!("there is nothing more to do here"),
            None => refuse!("this one is over; for the next, type: skip"),
        }
    }

    fn try_move(&mut self, text: &str) -> Result<(), Refusal> {
        let (expected, game) = (self.expected()?, self.game());
        let view = game.mover_view();
        let info = view.describe(view.read_move(text)?);
        let rest = match &self.exercise {
            _ if info.code == expected => Some(self.line.iter().skip(1).cloned().collect()),
            Some(it) if !self.has_moved && it.also.contains(&info.coordinates) => Some(Vec::new()),
            _ => locked(&self.course).alternative(&game, info.code, self.line.make_contiguous())?,
        };
        let Some(rest) = rest else {
            let words = self.miss()?;
            self.say([
                format!("{} is not it.", info.notation),
                words,
                "Try again, or see the solution.".to_owned(),
            ]);
            return Ok(());
        };
        locked(&self.course).note(&game, true)?;
        let comment = locked(&self.course).comment(&*view, info.code);
        let verdict = if rest.len() < 2 { self.conclude(Attempt::Solved)? } else { String::new() };
        self.table.apply(Actor::Keyboard, &Command::Move(info.coordinates), Duration::ZERO)?;
        (self.line, self.has_moved) = (rest.into(), true);
        if self.line.len() < 2 || self.table.outcome().is_some() {
            let verdict = verdict + &self.conclude(Attempt::Solved)?;
            let praise =
                if self.attempt() == Some(Attempt::Solved) { "Solved." } else { "That is it." };
            self.finish([comment.unwrap_or_default(), praise.to_owned(), verdict]);
        } else {
            self.say(["Right.".to_owned(), comment.unwrap_or_default()]);
            self.reply_time = Some(Instant::now() + self.reply_delay);
            self.poll();
        }
        Ok(())
    }

    fn finish<const N: usize>(&mut self, words: [String; N]) {
        self.line.clear();
        self.say(words.into_iter().chain(self.exercise.as_ref().map(|it| it.afterword.clone())));
    }

    /// Plays the opponent's moves, of which a pass by the solver may make several.
    fn reply(&mut self) {
        while let Some(job) = self.table.job().cloned()
            && let Some(text) = self.line.pop_front()
        {
            let best =
                job.view.read_move(&text).map(|mv| Answer { best: Some(mv), ..Answer::default() });
            self.table.answer(job.id, best, Duration::ZERO);
        }
        if self.line.is_empty() || self.table.outcome().is_some() {
            let verdict = self
                .conclude(Attempt::Solved)
                .unwrap_or_else(|fault| format!("It could not be kept: {fault}."));
            self.finish(["That is the end of it.".to_owned(), verdict]);
        }
    }

    fn show_solution(&mut self) -> Result<(), Refusal> {
        self.expected()?;
        let (verdict, mut moves, mut comments) = (self.miss()?, Vec::new(), Vec::new());
        let number =
            self.table.at_keyboard().cursor.map(|it| it.node().next_number()).unwrap_or_default();
        while let Some(text) = self.line.pop_front() {
            let view = self.game().mover_view();
            let Ok(mv) = view.read_move(&text) else { break };
            let (info, comment) = (view.describe(mv), locked(&self.course).comment(&*view, mv));
            comments.extend(comment.map(|it| format!("{}: {it}", info.notation)));
            moves.push(info);
            match self.table.job().map(|job| job.id) {
                Some(job) => self.table.answer(
                    job,
                    Ok(Answer { best: Some(mv), ..Answer::default() }),
                    Duration::ZERO,
                ),
                None => {
                    drop(self.table.apply(Actor::Keyboard, &Command::Move(text), Duration::ZERO));
                }
            }
        }
        self.finish([
            format!("The solution is {}.", crate::tree::line_text(&moves, number)),
            comments.join(" "),
            verdict,
        ]);
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Refusal> {
        let view = self.game().mover_view();
        let (gesture, scene) = (view.describe(self.expected()?).gesture, view.scene());
        let clue = match (gesture.from, gesture.to) {
            (Some(from), _) => format!("Look at {}.", scene.name(from)),
            (None, to) => {
                format!("Look at column {}.", scene.column_letter(to.map_or(0, |it| it.column)))
            }
        };
        let verdict = self.miss()?;
        self.say([clue, verdict]);
        Ok(())
    }
}

impl Connection for Trainer {
    fn send(&mut self, command: &Command) -> Result<(), Refusal> {
        let spec = command.spec();
        match command {
            Command::Move(text) => self.try_move(text)?,
            Command::Solution => self.show_solution()?,
            Command::Hint => self.hint()?,
            Command::Skip if self.training.is_exhausted => {
                refuse!("there is nothing more to do here")
            }
            Command::Skip if self.fetching.is_none() => self.fetch()?,
            Command::Quit => (self.has_quit, self.fetching) = (true, None),
            &Command::Linger(time) => self.reply_delay = time,
            Command::Help => self.say([self.state().vocabulary().help()]),
            Command::Analyse if self.attempt() == Some(Attempt::Open) => {
                refuse!("analysis would give the answer away")
            }
            Command::Nothing | Command::Wait | Command::Skip => {}
            _ if spec.is_for_training() && spec.scope != Scope::Training => {
                self.table.apply(Actor::Keyboard, command, Duration::ZERO)?;
            }
            _ => refuse!("that cannot be done here; type help for what can"),
        }
        Ok(())
    }

    fn state(&self) -> State {
        let mut snapshot = self.table.at_keyboard();
        snapshot.is_thinking = self.fetching.is_some() || self.reply_time.is_some();
        (snapshot.undo_count, snapshot.redo_count, snapshot.is_training) = (0, 0, true);
        let training = Training { is_asking: !self.line.is_empty(), ..self.training.clone() };
        State {
            training: Some(training),
            has_quit: self.has_quit,
            ..State::of(snapshot, self.equipment.clone())
        }
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.take_table_events();
        std::mem::take(&mut self.events)
    }

    fn take_heard(&mut self) -> Vec<(Side, Vec<String>)> {
        Vec::new()
    }

    fn alarm(&mut self) -> (Receiver<()>, Option<Instant>) {
        (self.bell.bell(), self.reply_time)
    }

    fn poll(&mut self) {
        if self.reply_time.take_if(|time| *time <= Instant::now()).is_some() {
            self.reply();
        }
        while let Some(news) = self
            .fetching
            .as_ref()
            .map(|it| it.news.try_recv())
            .filter(|it| !matches!(it, Err(error) if error.is_empty()))
        {
            let next = match news.unwrap_or(News::Next(Err(Refusal::new("its thread has stopped"))))
            {
                News::Said(Word::Progress(text)) => {
                    self.training.task.clone_from(&text);
                    self.events.push(Event::Told(text));
                    continue;
                }
                News::Said(Word::Warning(text)) => {
                    self.events.push(Event::Warning(text));
                    continue;
                }
                News::Next(next) => next,
            };
            self.fetching = None;
            let words = match next.and_then(|it| {
                it.map_or_else(|words| Ok(Some(words)), |it| self.pose(*it).map(|()| None))
            }) {
                Ok(None) => continue,
                Ok(Some(words)) => words,
                Err(fault) => format!("Stopped: {}.", self.failure.insert(fault)),
            };
            (self.training.puzzle, self.training.is_exhausted, self.exercise) = (None, true, None);
            self.training.task.clone_from(&words);
            self.events.push(Event::Told(words));
        }
    }

    fn to_pgn(&self) -> Option<String> {
        Some(self.table.export())
    }

    fn farewell(&self) -> Option<String> {
        let Training { solved, failed, .. } = self.training;
        (solved + failed > 0).then(|| format!("You solved {solved} of {}.", solved + failed))
    }
}
