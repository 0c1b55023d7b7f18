//! Who plays the games and scores their positions: our own engine, or a teacher.

use crate::games::GameKind;
use crate::protocol::Client;
use crate::rules::{MoveCode, Refusal, View, refuse};
use crate::search::{Depth, Engine, Limits, Request, Resources, Score, Signals};
use crate::table::OutsideEngine;

/// An iteration that runs to this many times the nodes is cut off.
const OVERRUN: u64 = 40;

/// How each position gets its move and its score.
#[derive(Clone)]
pub struct Labelling {
    pub teacher: Option<OutsideEngine>,
    pub nodes: u64,
    /// Takes the place of `nodes`.
    pub depth: Option<Depth>,
    /// What each estimate is multiplied by, as engines differ in their unit.
    pub scale: f32,
}

pub struct Labeller {
    searcher: Searcher,
    limits: Limits,
    scale: f32,
}

enum Searcher {
    Own(Box<dyn Engine>),
    Teacher(Client),
}

impl Labeller {
    pub fn start(
        kind: &'static GameKind,
        labelling: &Labelling,
        signals: &Signals,
    ) -> Result<Labeller, Refusal> {
        let Labelling { ref teacher, nodes, depth, scale } = *labelling;
        let (searcher, by_nodes) = match teacher {
            Some(teacher) => (
                Searcher::Teacher(Client::start(teacher, kind, signals)?),
                Limits { nodes: Some(nodes), ..Limits::default() },
            ),
            None => {
                let mut engine = (kind.engine)();
                engine.set_resources(Resources { hash_mebibytes: 1, threads: 1 })?;
                let (enough_nodes, nodes) = (Some(nodes), Some(nodes.saturating_mul(OVERRUN)));
                (Searcher::Own(engine), Limits { enough_nodes, nodes, ..Limits::default() })
            }
        };
        let limits = if depth.is_some() { Limits { depth, ..Limits::default() } } else { by_nodes };
        Ok(Labeller { searcher, limits, scale })
    }

    /// Whether it can play with one of the game's options.
    pub fn knows(&self, game_option: &str) -> bool {
        match &self.searcher {
            Searcher::Own(_) => true,
            Searcher::Teacher(client) => client.knows(game_option),
        }
    }

    pub fn new_game(&mut self, signals: &Signals) -> Result<(), Refusal> {
        match &mut self.searcher {
            Searcher::Own(engine) => engine.forget(),
            Searcher::Teacher(client) => client.new_game(signals)?,
        }
        Ok(())
    }

    /// The best move, and the score before it.
    pub fn label(
        &mut self,
        view: &dyn View,
        signals: &Signals,
    ) -> Result<(MoveCode, Score), Refusal> {
        let label = match &mut self.searcher {
            Searcher::Own(engine) => {
                let request = Request::within(self.limits);
                let report = engine.search(view, &request, signals, &mut |_| {})?;
                report.lines.first().map(|line| (line.moves[0], line.score))
            }
            Searcher::Teacher(client) => {
                let answer = client.think(view, &self.limits, signals)?;
                answer.best.zip(answer.score)
            }
        };
        match label {
            Some((mv, score)) if score.is_proven() => Ok((mv, score)),
            Some((mv, score)) => {
                Ok((mv, Score::estimate((score.value() as f32 * self.scale).round() as i32)))
            }
            None => refuse!("a teacher has to give a score with each move, and this one gave none"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::by_name;
    use crate::rules::Setup;

    /// The score kept for the first position of chess, when a teacher says this of it.
    fn taught(info: &str) -> Result<Score, Refusal> {
        let (kind, said) =
            (by_name("chess").unwrap(), format!("uciok\nreadyok\ninfo {info}\nbestmove e2e4\n"));
        let client = Client::reciting(said.as_bytes(), &"uci:teacher".parse().unwrap(), kind)?;
        let mut labeller =
            Labeller { searcher: Searcher::Teacher(client), limits: Limits::default(), scale: 2.5 };
        let view = kind.rulebook.start(&Setup::default())?.mover_view();
        let (mv, score) = labeller.label(&*view, &Signals::default())?;
        assert_eq!(view.describe(mv).coordinates, "e2e4");
        Ok(score)
    }

    #[test]
    fn a_teachers_estimates_are_scaled_and_its_mates_are_not() {
        assert_eq!(taught("score cp -40"), Ok(Score::estimate(-100)));
        assert_eq!(taught("score -40"), Ok(Score::estimate(-100)));
        assert_eq!(taught("score mate 2").unwrap().plies_to_end(), Some(3));
        assert!(taught("depth 4").unwrap_err().to_string().contains("gave none"));
    }
}
