//! Ending a game whose result is no longer in doubt.

use std::str::FromStr;

use crate::games::GameKind;
use crate::rules::{Outcome, Reason, Refusal, Side, View, refuse};
use crate::search::{Depth, Engine, Limits, Request, Resources, Score, Signals};
use crate::text::{counted, quoted};

const MOST_TABLEBASE_PIECES: usize = 7;

#[derive(Clone, Debug, Default)]
pub struct Adjudication {
    pub resign: Option<Threshold>,
    pub draw: Option<Threshold>,
    /// Folders of tablebases.
    pub syzygy: Option<String>,
}

/// A score that both players have to give for so many moves in a row, from some move on.
#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    score: i32,
    moves: usize,
    from_move: usize,
}

impl FromStr for Threshold {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Threshold, Refusal> {
        let numbers =
            text.split(',').map(|it| it.trim().parse::<u16>().ok()).collect::<Option<Vec<_>>>();
        match numbers.as_deref() {
            Some(&[score, moves, ref from @ ..]) if moves > 0 && from.len() <= 1 => Ok(Threshold {
                score: score.into(),
                moves: moves.into(),
                from_move: from.first().map_or(0, |&it| it.into()),
            }),
            _ => refuse!(
                "{} is not a score, a number of moves and perhaps a first move, like 10,8,40",
                quoted(text)
            ),
        }
    }
}

/// Follows one game at a time.
pub struct Adjudicator<'a> {
    rules: &'a Adjudication,
    tablebases: Option<Box<dyn Engine>>,
    /// For White, after each ply.
    scores: Vec<Option<i32>>,
}

impl<'a> Adjudicator<'a> {
    pub fn new(kind: &GameKind, rules: &'a Adjudication) -> Result<Adjudicator<'a>, Refusal> {
        let open = |folders: &String| {
            if !kind.has_tablebases {
                refuse!("Syzygy tablebases are for chess, not {}", kind.rulebook.title);
            }
            let mut engine = (kind.engine)();
            engine.set_resources(Resources { hash_mebibytes: 1, threads: 1 })?;
            engine.use_tablebases(folders).map(|()| engine)
        };
        Ok(Adjudicator {
            rules,
            tablebases: rules.syzygy.as_ref().map(open).transpose()?,
            scores: Vec::new(),
        })
    }

    /// `view` is after a move, for which its player gave this score.
    pub fn rule(
        &mut self,
        view: &dyn View,
        ply: usize,
        mover: Side,
        score: Option<Score>,
    ) -> Option<Outcome> {
        self.scores.push(score.map(|it| if mover == Side::White { it } else { -it }.hundredths()));
        let holds = |rule: &Threshold, test: &dyn Fn(i32) -> bool| {
            let latest =
                self.scores.len().checked_sub(2 * rule.moves).map(|first| &self.scores[first..]);
            ply / 2 + 1 >= rule.from_move
                && latest.is_some_and(|it| it.iter().all(|it| it.is_some_and(test)))
        };
        let agreed = |winner, rule: Threshold| {
            let why = format!("both players have scored it so for {}", counted(rule.moves, "move"));
            Outcome::new(winner, Reason::Adjudication, why)
        };
        let won = |(side, sign): (Side, i32)| {
            let rule =
                self.rules.resign.filter(|rule| holds(rule, &|it| sign * it >= rule.score))?;
            Some(agreed(Some(side), rule))
        };
        let drawn = self.rules.draw.filter(|rule| holds(rule, &|it| it.abs() <= rule.score));
        let by_score = [(Side::White, 1), (Side::Black, -1)].into_iter().find_map(won);
        let by_score = by_score.or(drawn.map(|rule| agreed(None, rule)));
        self.look_up(view).or(by_score)
    }

    pub fn begin_game(&mut self) {
        self.scores.clear();
    }

    fn look_up(&mut self, view: &dyn View) -> Option<Outcome> {
        let engine = self.tablebases.as_mut()?;
        if view.scene().cells.iter().filter(|it| it.figure.is_some()).count()
            > MOST_TABLEBASE_PIECES
        {
            return None;
        }
        let request =
            Request::within(Limits { depth: Some(Depth::ONE), thrifty: true, ..Limits::default() });
        let report = engine.search(view, &request, &Signals::default(), &mut |_| {}).ok()?;
        let winner = report.probes.first()?.1.verdict.winner(view.turn());
        Some(Outcome::new(winner, Reason::Adjudication, "the tablebases have the result"))
    }
}
