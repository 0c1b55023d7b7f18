//! Searches in the background for whatever only watches a game, such as the evaluation bar.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::games::Entry;
use crate::rules::{Refusal, View};
use crate::search::{Report, Request, Resources, Signals, no_thread, search_thread};

/// Which of a search's reports are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reports {
    Last,
    All,
}

pub struct News {
    pub report: Result<Report, Refusal>,
    /// The search has ended.
    pub is_last: bool,
}

struct Order {
    view: Arc<dyn View>,
    request: Request,
    reports: Reports,
    signals: Arc<Signals>,
    reply: Sender<News>,
}

/// A thread that looks into positions, apart from any game and with no effect on it.
pub struct Assessor {
    orders: Sender<Order>,
    current: Option<(Arc<Signals>, Receiver<News>)>,
}

impl Assessor {
    /// `notify` is called on the thread whenever there is news.
    pub fn start(
        entry: &'static Entry,
        threads: usize,
        notify: impl Fn() + Send + 'static,
    ) -> Result<Assessor, Refusal> {
        let (orders, inbox) = unbounded::<Order>();
        let work = move || {
            let mut engine = (entry.engine)();
            let is_ready = engine.set_resources(Resources { threads, ..Resources::default() });
            for order in inbox.iter().filter(|order| !order.signals.is_stopped()) {
                let send = |report, is_last| {
                    if order.reply.send(News { report, is_last }).is_ok() {
                        notify();
                    }
                };
                let mut progress = |report: &Report| {
                    if order.reports == Reports::All {
                        send(Ok(report.clone()), false);
                    }
                };
                let search =
                    |()| engine.search(&*order.view, &order.request, &order.signals, &mut progress);
                send(is_ready.clone().and_then(search), true);
            }
        };
        let thread = search_thread("assessor").spawn(work);
        thread.map_err(no_thread)?;
        Ok(Assessor { orders, current: None })
    }

    /// Turns to this view, and forgets the last.
    pub fn assess(&mut self, view: Arc<dyn View>, request: Request, reports: Reports) {
        self.stop();
        let (signals, (reply, news)) = (Arc::new(Signals::default()), unbounded());
        self.current = Some((Arc::clone(&signals), news));
        // If the thread is gone, no news ever comes, which is all that is lost.
        let _ = self.orders.send(Order { view, request, reports, signals, reply });
    }

    /// The latest about the latest view, once.
    pub fn take_news(&mut self) -> Option<News> {
        self.current.as_ref()?.1.try_iter().last()
    }

    pub fn stop(&mut self) {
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
