//! A room's computer: the job that it is at work on, and what it does meanwhile.

use std::sync::{Arc, Mutex};

use crossbeam_channel::TryRecvError;

use super::searches::SearchPermit;
use super::{Launcher, locked};
use crate::engine::{Computer, Equipment, Notify, Task, quietly};
use crate::games::GameKind;
use crate::rules::{Game, Refusal};
use crate::search::Signals;
use crate::table::{Answer, Job, JobId, Player};

pub struct Thinker {
    kind: &'static GameKind,
    equipment: Option<Arc<Equipment>>,
    computer: Arc<Mutex<Computer>>,
    thinking: Option<Thinking>,
    has_thought: bool,
    has_outside_engine: bool,
    may_ponder: bool,
    /// The last position that was pondered.
    pondered: Option<Arc<dyn Game>>,
    pondering: Option<Task<()>>,
}

struct Thinking {
    job: JobId,
    task: Result<Task<Result<Answer, Refusal>>, Refusal>,
    _permit: Option<SearchPermit>,
}

impl Thinker {
    pub fn new(kind: &'static GameKind, launcher: &Launcher) -> Thinker {
        let equipment = launcher.equipment.clone();
        Thinker {
            kind,
            computer: computer(kind, equipment.as_deref()),
            // A script may have an engine of its own that wants the processor.
            may_ponder: !launcher.trusts_players && equipment.as_ref().is_some_and(|it| it.ponders),
            equipment,
            thinking: None,
            has_thought: false,
            has_outside_engine: false,
            pondered: None,
            pondering: None,
        }
    }

    pub fn job(&self) -> Option<JobId> {
        self.thinking.as_ref().map(|it| it.job)
    }

    pub fn start(&mut self, job: Arc<Job>, permit: Option<SearchPermit>, notify: &Notify) {
        (self.pondering, self.has_thought) = (None, true);
        self.has_outside_engine |= matches!(job.player, Player::Outside(_));
        let id = job.id;
        let task =
            Task::on(&self.computer, Signals::default(), notify, move |computer, signals, send| {
                if !signals.is_stopped() {
                    send(computer.work(&job, signals));
                }
            });
        self.thinking = Some(Thinking { job: id, task, _permit: permit });
    }

    pub fn cancel(&mut self) {
        self.thinking = None;
    }

    /// Turns to this position, once. With none it stops.
    pub fn ponder(&mut self, game: Option<&Arc<dyn Game>>) {
        let game = game.filter(|_| self.may_ponder);
        if self.pondered.as_ref().zip(game).is_some_and(|(last, game)| Arc::ptr_eq(last, game)) {
            return;
        }
        self.pondered = game.cloned();
        self.pondering = game.and_then(|game| {
            let view = game.mover_view();
            let work = move |computer: &mut Computer, signals: &Signals, _: &dyn Fn(())| {
                computer.ponder(&*view, signals);
            };
            Task::on(&self.computer, Signals::default(), &quietly(), work).ok()
        });
    }

    /// Leaves the processor to other work until the next position.
    pub fn stop_pondering(&mut self) {
        self.pondering = None;
    }

    pub fn is_answered(&self) -> bool {
        self.thinking
            .as_ref()
            .is_some_and(|it| it.task.as_ref().map_or(true, |task| !task.news.is_empty()))
    }

    pub fn take_answer(&mut self) -> Option<(JobId, Result<Answer, Refusal>)> {
        let answer = match self.thinking.as_ref()?.task.as_ref().map(|task| task.news.try_recv()) {
            Ok(Ok(answer)) => answer,
            Ok(Err(TryRecvError::Empty)) => return None,
            Ok(Err(TryRecvError::Disconnected)) => Err(Refusal::new("its thread has stopped")),
            Err(fault) => Err(fault.clone()),
        };
        Some((self.thinking.take()?.job, answer))
    }

    /// Frees the computer's memory while it has nothing to do.
    pub fn rest(&mut self) {
        if self.thinking.is_none() && std::mem::take(&mut self.has_thought) {
            self.computer = computer(self.kind, self.equipment.as_deref());
        }
    }
}

/// An outside engine is ended before the program is.
impl Drop for Thinker {
    fn drop(&mut self) {
        (self.thinking, self.pondering) = (None, None);
        // Our own search may be setting up its table, which nobody should have to wait for.
        if self.has_outside_engine {
            locked(&self.computer).dismiss();
        }
    }
}

fn computer(kind: &'static GameKind, equipment: Option<&Equipment>) -> Arc<Mutex<Computer>> {
    Arc::new(Mutex::new(Computer::new(kind, equipment.cloned())))
}
