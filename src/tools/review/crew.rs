//! The threads of a review: one for each core, each with an engine of its own.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, unbounded};

use super::Appraisal;
use super::scout::Scout;
use crate::games::Entry;
use crate::rules::Refusal;
use crate::search::{Limits, Resources, Signals, no_thread, search_thread};
use crate::table::Course;
use crate::tools::cores;

/// A thread takes a stretch of moves and works backwards through it, so that what it learns of a
/// position is in its hash table when it judges the move that led there.
const MAX_STRETCH: usize = 8;
/// With fewer, some threads would stand idle for long at the end.
const STRETCHES_PER_THREAD: usize = 4;

/// Dropping it stops the threads.
pub struct Crew {
    signals: Arc<Signals>,
    /// Each with the index of its step, in no order. It closes when the work is done.
    pub results: Receiver<Result<(usize, Appraisal), Refusal>>,
}

impl Crew {
    pub fn start(
        entry: &'static Entry,
        course: &Arc<Course>,
        move_time: Duration,
        notify: impl Fn() + Clone + Send + 'static,
    ) -> Result<Crew, Refusal> {
        let (count, threads) = (course.steps.len(), cores().min(course.steps.len()).max(1));
        let length = (count / (threads * STRETCHES_PER_THREAD)).clamp(1, MAX_STRETCH);
        let ((plan, stretches), (outbox, results)) = (unbounded(), unbounded());
        for start in (0..count).step_by(length) {
            let _ = plan.send(start..count.min(start + length));
        }
        let crew = Crew { signals: Arc::default(), results };
        let limits = Limits { move_time: Some(move_time), ..Limits::default() };
        for _ in 0..threads {
            let (course, signals) = (Arc::clone(course), Arc::clone(&crew.signals));
            let (stretches, outbox, notify) = (stretches.clone(), outbox.clone(), notify.clone());
            let work = move || {
                let mut engine = (entry.engine)();
                let is_ready = engine.set_resources(Resources::default());
                let mut scout = Scout { engine: &mut *engine, signals: &signals };
                for stretch in stretches.try_iter() {
                    // The last move of a stretch deserves the same hindsight as the rest.
                    let after = course.position(stretch.end).mover_view();
                    let _ = scout.search(&*after, Limits { thrifty: true, ..limits }, Vec::new());
                    for index in stretch.rev() {
                        let step = &course.steps[index];
                        let appraise = |()| Appraisal::of(step, entry, &mut scout, limits);
                        let result = is_ready.clone().and_then(appraise).map(|it| (index, it));
                        if signals.is_stopped() || outbox.send(result).is_err() {
                            return;
                        }
                        notify();
                    }
                }
            };
            let thread = search_thread("review").spawn(work);
            thread.map_err(no_thread)?;
        }
        Ok(crew)
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.signals.stop();
    }
}
