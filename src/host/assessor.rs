use std::sync::Arc;
use std::thread::Builder;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use crate::games::Entry;
use crate::rules::{Refusal, Side, View};
use crate::search::{Limits, Request, STACK_BYTES, Score, Signals};

/// Enough for a steady figure, and little enough to leave the processor to the players.
const NODES: u64 = 150_000;

type Order = (Arc<dyn View>, Arc<Signals>, Sender<Score>);

/// A thread that says who stands better, apart from the game and with no effect on it.
pub struct Assessor {
    orders: Sender<Order>,
    current: Option<(Arc<Signals>, Receiver<Score>)>,
}

impl Assessor {
    /// `notify` is called on the thread whenever a score is ready.
    pub fn start(
        entry: &'static Entry,
        notify: impl Fn() + Send + 'static,
    ) -> Result<Assessor, Refusal> {
        let (orders, inbox) = unbounded::<Order>();
        let work = move || {
            let mut engine = (entry.engine)();
            let request = Request::within(Limits { nodes: Some(NODES), ..Limits::default() });
            for (view, signals, reply) in inbox.iter().filter(|order| !order.1.is_stopped()) {
                let report = engine.search(&*view, &request, &signals, &mut |_| {});
                let Some(score) = report.ok().and_then(|it| Some(it.lines.first()?.score)) else {
                    continue;
                };
                if reply.send(if view.turn() == Side::White { score } else { -score }).is_ok() {
                    notify();
                }
            }
        };
        let thread = Builder::new().name("assessor".to_owned()).stack_size(STACK_BYTES).spawn(work);
        thread.map_err(|error| Refusal::from_io(error).within("cannot start a thread"))?;
        Ok(Assessor { orders, current: None })
    }

    /// Turns to this view, and forgets the last.
    pub fn assess(&mut self, view: Arc<dyn View>) {
        self.stop();
        let (signals, (reply, score)) = (Arc::new(Signals::default()), bounded(1));
        self.current = Some((Arc::clone(&signals), score));
        // If the thread is gone, no score ever comes, which is all that is lost.
        let _ = self.orders.send((view, signals, reply));
    }

    /// White's score in the latest view, once.
    pub fn take_score(&mut self) -> Option<Score> {
        self.current.as_ref()?.1.try_recv().ok()
    }

    fn stop(&mut self) {
        if let Some((signals, _)) = self.current.take() {
            signals.stop();
        }
    }
}

impl Drop for Assessor {
    fn drop(&mut self) {
        self.stop();
    }
}
