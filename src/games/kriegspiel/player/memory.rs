//! Forms the belief from a view's log, in the time allowed, and saves forming it again.

use std::sync::Arc;
use std::time::Duration;

use super::belief::Belief;
use super::pool::FEWEST;
use crate::games::kriegspiel::blind::BlindView;
use crate::games::kriegspiel::calls::{Log, Ruling};
use crate::games::kriegspiel::rule_sets::RuleSet;
use crate::games::kriegspiel::tries::Army;
use crate::search::{Limits, Signals, Timer};

/// What a world costs for each ruling, and to judge the tries in. Both allow for a slow machine.
const TO_SIFT: Duration = Duration::from_micros(3);
const TO_JUDGE: Duration = Duration::from_micros(6);
/// A try is given this share of the clock.
const TRIES_TO_COME: u32 = 60;

#[derive(Default)]
pub struct Memory(Option<Formed>);

struct Formed {
    origin: (Army, &'static RuleSet, usize),
    log: Log,
    belief: Arc<Belief>,
}

impl Memory {
    /// With time enough for `worlds`, it is the same whatever was remembered.
    pub fn belief(
        &mut self,
        view: &BlindView,
        first_army: Army,
        worlds: usize,
        limits: &Limits,
        signals: &Signals,
        timer: &Timer,
    ) -> Arc<Belief> {
        let origin = (first_army, view.rules, worlds);
        let earlier = self.0.as_ref().filter(|formed| {
            let newer = view.log.len().checked_sub(formed.log.len());
            formed.origin == origin
                && newer.is_some_and(|newer| view.log.iter().skip(newer).eq(formed.log.iter()))
        });
        let news = view.log.iter().take(view.log.len() - earlier.map_or(0, |it| it.log.len()));
        let news: Vec<&Ruling> =
            news.filter(|it| !matches!(it, Ruling::Illegal(_, None))).collect();
        let size = affordable(limits, news.len()).max(FEWEST).min(worlds);
        let mut belief = match earlier {
            Some(formed) => Belief::clone(&formed.belief),
            None => Belief::at_start(first_army, view.rules, size),
        };
        belief.size = size;
        news.into_iter().rev().for_each(|ruling| belief.hear(ruling, timer));

        let belief = Arc::new(belief);
        // What a cancelled search has hurried through is not worth keeping.
        if !signals.is_stopped() {
            self.0 = Some(Formed { origin, log: view.log.clone(), belief: Arc::clone(&belief) });
        }
        belief
    }
}

/// A small pool that hears every ruling out is better than a large one that is cut short.
fn affordable(limits: &Limits, rulings: usize) -> usize {
    let of_clock =
        limits.clock.map(|it| (it.remaining / TRIES_TO_COME).saturating_add(it.bonus / 4));
    let each = TO_SIFT.as_secs_f64() * rulings as f64 + TO_JUDGE.as_secs_f64();
    let time = of_clock.into_iter().chain(limits.move_time).min();
    time.map_or(usize::MAX, |time| (time.as_secs_f64() / each) as usize)
}
