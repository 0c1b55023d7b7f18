//! The best lines of play in one position.

use std::fmt;

use serde::Serialize;

use crate::games::Entry;
use crate::rules::{Refusal, Setup, refuse};
use crate::search::{Request, Resources, Signals};

/// One line of play.
#[derive(Debug, Serialize)]
pub struct Finding {
    #[serde(rename = "move")]
    pub best: String,
    /// For the side to move, in hundredths of the game's unit; near 32,000 for a forced end.
    pub score: i32,
    /// The moves to a forced end, negative for a loss.
    pub mate: Option<i32>,
    pub depth: i32,
    pub nodes: u64,
    /// In coordinates.
    pub line: Vec<String>,
    #[serde(skip)]
    notation: Vec<String>,
}

pub fn analyse(
    entry: &Entry,
    setup: &Setup,
    request: &Request,
    threads: usize,
) -> Result<Vec<Finding>, Refusal> {
    let game = entry.rulebook.start(setup)?;
    if let Some(outcome) = game.outcome().filter(|_| game.mover_view().moves().is_empty()) {
        refuse!("there is nothing to analyse: {outcome}");
    }
    let mut engine = (entry.engine)();
    engine.set_resources(Resources { threads, ..Resources::default() })?;
    let report = engine.search(&*game.mover_view(), request, &Signals::default(), &mut |_| {})?;
    let findings = report.lines.iter().map(|found| {
        let moves = game.describe_line(&found.moves).into_iter();
        let (line, notation): (Vec<_>, Vec<_>) =
            moves.map(|it| (it.coordinates, it.notation)).unzip();
        let (score, mate) = (found.score.hundredths(), found.score.moves_to_end());
        Finding {
            best: line[0].clone(),
            score,
            mate,
            depth: report.depth.plies(),
            nodes: report.nodes,
            line,
            notation,
        }
    });
    Ok(findings.collect())
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.mate {
            Some(moves @ 1..) => format!("wins in {moves}"),
            Some(moves) => format!("loses in {}", -moves),
            None => format!("{:+.2}", f64::from(self.score) / 100.0),
        };
        write!(f, "{verdict:>11}  depth {:<3} {}", self.depth, self.notation.join(" "))
    }
}
