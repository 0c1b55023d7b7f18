//! A fixed piece of searching. Its node count changes only when the search or an evaluation does.

use std::time::Duration;

use super::openings::random_moves;
use crate::games::GameKind;
use crate::rules::{Refusal, Setup};
use crate::search::{Limits, Request, Resources, Signals};

const POSITIONS: u64 = 12;

#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

/// Searches a run of positions that lie ever deeper into seeded random games.
pub fn bench(kind: &GameKind) -> Result<Effort, Refusal> {
    let request = Request::within(Limits { depth: Some(kind.bench_depth), ..Limits::default() });
    let (start, mut engine) = (kind.rulebook.start(&Setup::default())?, (kind.engine)());
    engine.set_resources(Resources::default())?;
    let mut effort = Effort::default();
    for index in 0..POSITIONS {
        let game = random_moves(&start, 4 * index as usize, index);
        let report =
            engine.search(&*game.mover_view(), &request, &Signals::default(), &mut |_| {})?;
        effort = Effort { nodes: effort.nodes + report.nodes, time: effort.time + report.elapsed };
    }
    Ok(effort)
}
