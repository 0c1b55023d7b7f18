//! The searching of a review, shared among the cores, each with an engine of its own.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::unbounded;

use super::Appraisal;
use super::scout::Scout;
use crate::engine::{Equipment, Notify, Task};
use crate::rules::{MoveCode, Refusal};
use crate::search::{Limits, Resources, Signals};
use crate::table::Subject;
use crate::tree::NodeId;

/// A thread takes a stretch of moves and works backwards through it, so that what it learns of a
/// position is in its hash table when it judges the move that led there.
const MAX_STRETCH: usize = 8;
/// With fewer, some threads would stand idle for long at the end.
const STRETCHES_PER_THREAD: usize = 4;

/// A move's appraisal, with the move's index. They come in no order.
pub type Appraised = Result<(usize, Appraisal), Refusal>;

pub fn start(
    subject: &Subject,
    equipment: Arc<Equipment>,
    moves: &[NodeId],
    move_time: Duration,
    notify: &Notify,
) -> Result<Task<Appraised>, Refusal> {
    let threads = equipment.thread_count().min(moves.len()).max(1);
    let length = (moves.len() / (threads * STRETCHES_PER_THREAD)).clamp(1, MAX_STRETCH);
    let (plan, stretches) = unbounded();
    for stretch in Vec::from_iter(moves.iter().copied().enumerate()).chunks(length) {
        let _ = plan.send(stretch.to_vec());
    }
    let limits = Limits { move_time: Some(move_time), ..Limits::default() };
    let (kind, tree) = (subject.kind, subject.cursor.tree.clone());
    let work = move |signals: &Signals, send: &dyn Fn(Appraised)| {
        let mut engine = match equipment.analyst(kind, Resources::default()) {
            Ok(engine) => engine,
            Err(fault) => return send(Err(fault)),
        };
        let mut scout = Scout { engine: &mut *engine, signals };
        for stretch in stretches.try_iter() {
            // The last move of a stretch deserves the same hindsight as the rest.
            let after = tree[stretch[stretch.len() - 1].1].game.mover_view();
            let _ = scout.search(&*after, Limits { thrifty: true, ..limits }, Vec::new());
            for &(index, id) in stretch.iter().rev() {
                let (before, played) = (
                    &tree[tree[id].parent].game,
                    tree[id].info().map_or(MoveCode::NULL, |it| it.code),
                );
                let appraisal = Appraisal::of(before, played, kind, &mut scout, limits);
                if signals.is_stopped() {
                    return;
                }
                send(appraisal.map(|it| (index, it)));
            }
        }
    };
    Task::start(Signals::default(), notify, std::iter::repeat_n(work, threads))
}
