//! The room's part in the audit of a game with no referee, which takes too long to be waited for in silence.

use crossbeam_channel::TryRecvError;

use super::room::Room;
use crate::engine::Task;
use crate::games::unrefereed::Honest;
use crate::rules::Refusal;
use crate::search::Signals;
use crate::table::Event;

pub struct Auditing {
    task: Task<News>,
    done: usize,
}

enum News {
    Checked(usize),
    Done(Result<Option<Honest>, Refusal>),
}

impl Room {
    /// How many letters have been checked, of how many.
    pub(super) fn audit_progress(&self) -> Option<(usize, usize)> {
        let letters = self.vault.audit().filter(|_| !self.has_audit_failed)?.letters();
        Some((self.auditing.as_ref().map_or(0, |it| it.done), letters))
    }

    pub(super) fn start_audit(&mut self) {
        let Some(audit) = self
            .vault
            .audit()
            .filter(|_| self.auditing.is_none() && !self.has_audit_failed)
            .cloned()
        else {
            return;
        };
        let work = move |signals: &Signals, send: &dyn Fn(News)| {
            send(News::Done(audit.run(|done| {
                send(News::Checked(done));
                !signals.is_stopped()
            })));
        };
        match Task::start(Signals::default(), &self.bells(), [work]) {
            Ok(task) => self.auditing = Some(Auditing { task, done: 0 }),
            Err(fault) => self.end_audit(Err(fault)),
        }
    }

    pub(super) fn hear_of_audit(&mut self) {
        while let Some(auditing) = &mut self.auditing {
            match auditing.task.news.try_recv() {
                Ok(News::Checked(done)) => auditing.done = done,
                Ok(News::Done(Ok(Some(honest)))) => self.end_audit(Ok(honest)),
                Ok(News::Done(Err(fault))) => self.end_audit(Err(fault)),
                Err(TryRecvError::Empty) => return,
                _ => self.end_audit(Err(Refusal::new("its thread has stopped"))),
            }
        }
    }

    fn end_audit(&mut self, honest: Result<Honest, Refusal>) {
        self.auditing = None;
        self.deliver();
        if let Err(fault) = honest.and_then(|honest| self.vault.conclude(honest, &mut self.table)) {
            self.has_audit_failed = true;
            self.tell_host(Event::Warning(format!("the audit cannot be done: {fault}")));
        }
        self.deliver();
    }
}
