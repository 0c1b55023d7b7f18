//! The searches that judging a move takes.

use std::sync::Arc;

use crate::rules::{Game, MoveCode, Refusal, View};
use crate::search::{Depth, Engine, Limits, Line, Request, Signals};

/// Reached whatever the time, so that a busy machine still sees a simple blunder.
const LEAST_DEPTH: Depth = Depth::new(4);
/// With fewer, a line does not show the point of its move.
const MIN_LINE_PLIES: usize = 3;

pub struct Scout<'s> {
    pub engine: &'s mut dyn Engine,
    pub signals: &'s Signals,
}

impl Scout<'_> {
    /// The best line among the moves in `only`, or all if that is empty, and the depth behind it.
    pub fn search(
        &mut self,
        view: &dyn View,
        limits: Limits,
        only: Vec<MoveCode>,
    ) -> Result<(Line, Depth), Refusal> {
        let mut request = Request { only, ..Request::within(limits) };
        let mut report = self.engine.search(view, &request, self.signals, &mut |_| {})?;
        if report.depth < LEAST_DEPTH {
            request.limits = least();
            report = self.engine.search(view, &request, self.signals, &mut |_| {})?;
        }
        let line = report.lines.into_iter().next();
        Ok((line.ok_or(Refusal::new("the engine found no move"))?, report.depth))
    }

    /// The quick loss that a move allows, if any. Only at its root does a search skip no reply.
    pub fn doom(&mut self, game: &Arc<dyn Game>, mv: MoveCode) -> Result<Option<Line>, Refusal> {
        let reply = self.glance(&game.play(mv))?.filter(|line| !line.score.is_loss());
        Ok(reply.and_then(|Line { score, moves, .. }| {
            score
                .plies_to_end()
                .map(|_| Line::new(score.a_ply_earlier(), [vec![mv], moves].concat()))
        }))
    }

    /// A search that is cut off just as it finds a better move has no line for it yet.
    pub fn lengthen(&mut self, game: &Arc<dyn Game>, line: &mut Line) -> Result<(), Refusal> {
        if line.moves.len() < MIN_LINE_PLIES {
            let end = line.moves.iter().fold(Arc::clone(game), |game, &mv| game.play(mv));
            line.moves.extend(self.glance(&end)?.into_iter().flat_map(|it| it.moves));
        }
        Ok(())
    }

    fn glance(&mut self, game: &Arc<dyn Game>) -> Result<Option<Line>, Refusal> {
        if game.outcome().is_some() {
            return Ok(None);
        }
        Ok(Some(self.search(&*game.mover_view(), least(), Vec::new())?.0))
    }
}

fn least() -> Limits {
    Limits { depth: Some(LEAST_DEPTH), ..Limits::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::by_name;
    use crate::rules::Setup;
    use crate::search::Score;

    /// What `work` makes of a move in chess: a line in notation, and the plies to its end.
    fn outlook(
        position: &str,
        text: &str,
        work: impl Fn(&mut Scout, &Arc<dyn Game>, MoveCode) -> Option<Line>,
    ) -> Option<(String, Option<i32>)> {
        let chess = by_name("chess").unwrap();
        let game = chess.rulebook.start(&Setup::at(position)).unwrap();
        let (mut engine, mv) = ((chess.engine)(), game.mover_view().read_move(text).unwrap());
        let line =
            work(&mut Scout { engine: &mut *engine, signals: &Signals::default() }, &game, mv)?;
        let moves =
            Vec::from_iter(game.describe_line(&line.moves).into_iter().map(|it| it.notation));
        Some((moves.join(" "), line.score.plies_to_end()))
    }

    #[test]
    fn a_quiet_mate_in_reply_is_never_missed() {
        let doom = |text| {
            outlook("6k1/p7/6K1/8/8/8/8/1R6 b", text, |scout, game, mv| {
                scout.doom(game, mv).unwrap()
            })
        };
        assert_eq!(doom("Kh8"), Some(("Kh8 Rb8#".to_owned(), Some(2))));
        assert_eq!(doom("Kf8"), None);
    }

    #[test]
    fn a_bare_move_gets_a_line_unless_it_ends_the_game() {
        let lengthened = |text| {
            let found = outlook("7k/8/6K1/8/8/8/8/R7 w", text, |scout, game, mv| {
                let mut line = Line::new(Score::DRAW, vec![mv]);
                scout.lengthen(game, &mut line).ok().map(|()| line)
            });
            found.unwrap().0
        };
        assert!(lengthened("Rb1").starts_with("Rb1 Kg8 "));
        assert_eq!(lengthened("Ra8"), "Ra8#");
    }
}
