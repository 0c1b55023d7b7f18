//! Exact results of endings.

use std::fmt;
use std::time::Instant;

use serde::Serialize;

use crate::games::{Checked, GameKind};
use crate::rules::{Refusal, refuse};
use crate::search::{Depth, Engine, Limits, Request, Resources, Signals};

const REACH: Depth = Depth::new(44);

#[derive(Debug, Serialize)]
pub struct Solution {
    #[serde(rename = "move")]
    pub best: String,
    /// The final margin of the side to move.
    pub score: i32,
    pub nodes: u64,
    pub seconds: f64,
    /// Perfect play to the end.
    pub line: Vec<String>,
}

pub struct Solver {
    resources: Resources,
    /// Kept from one position to the next, since a large hash table is slow to make.
    last: Option<(&'static str, Box<dyn Engine>)>,
}

impl Solver {
    pub fn new(resources: Resources) -> Solver {
        Solver { resources, last: None }
    }

    /// Solves the position at the end of a record.
    pub fn solve(&mut self, record: &Checked) -> Result<Solution, Refusal> {
        let (kind, rulebook) = (record.kind, record.kind.rulebook);
        let mut game = rulebook.start(&record.start)?;
        for text in &record.moves {
            game = game.play(game.mover_view().read_move(text)?);
        }
        match (kind.moves_to_solve)(&*game.mover_view()) {
            None => refuse!("{} has no solver", rulebook.title),
            Some(moves) if moves > REACH => refuse!(
                "it is {} moves from the end, and more than {} is out of reach; analyse gives an estimate",
                moves.plies(),
                REACH.plies()
            ),
            Some(_) => {}
        }
        if let Some(outcome) = game.outcome() {
            refuse!("there is nothing to solve: {outcome}");
        }
        let (engine, started) = (self.engine(kind)?, Instant::now());
        let request = Request::within(Limits::default());
        let report =
            engine.search(&*game.mover_view(), &request, &Signals::default(), &mut |_| {})?;
        let Some(found) = report.lines.first() else { refuse!("there is no move") };
        let line: Vec<String> =
            game.describe_line(&found.moves).into_iter().map(|it| it.coordinates).collect();
        Ok(Solution {
            best: line[0].clone(),
            score: found.score.hundredths() / 100,
            nodes: report.nodes,
            seconds: started.elapsed().as_secs_f64(),
            line,
        })
    }

    fn engine(&mut self, kind: &GameKind) -> Result<&mut dyn Engine, Refusal> {
        let engine = match self.last.take().filter(|(game, _)| *game == kind.rulebook.name) {
            Some((_, engine)) => engine,
            None => {
                let mut engine = (kind.engine)();
                engine.set_resources(self.resources)?;
                engine
            }
        };
        Ok(&mut *self.last.insert((kind.rulebook.name, engine)).1)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Solution { best, score, nodes, seconds, line } = self;
        write!(f, "{best:<4} {score:+3} {nodes:>13} nodes {seconds:>8.3} s  {}", line.join(" "))
    }
}
