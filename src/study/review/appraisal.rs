//! What one move cost.

use std::sync::Arc;

use serde::Serialize;

use super::percent;
use super::scout::Scout;
use crate::games::GameKind;
use crate::rules::{Game, MoveCode, MoveInfo, Refusal, Side};
use crate::search::{Depth, Limits, Line, Score};
use crate::study::analysis::opening_of;
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// How a judgement is reached and written.
pub struct Grade {
    /// The least loss of winning chances that earns it.
    pub loss: f64,
    pub article: &'static str,
    pub name: &'static str,
    pub plural: &'static str,
    pub mark: &'static str,
    /// The mark's number in PGN.
    pub glyph: u8,
}

impl Judgement {
    pub const ALL: [Judgement; 3] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];

    pub fn of(loss: f64) -> Option<Judgement> {
        Judgement::ALL.into_iter().rfind(|judgement| loss >= judgement.grade().loss)
    }

    /// `1 mistake`, `2 inaccuracies`.
    pub fn counted(self, count: usize) -> String {
        format!("{count} {}", if count == 1 { self.grade().name } else { self.grade().plural })
    }

    pub fn grade(self) -> Grade {
        let (loss, article, name, plural, mark, glyph) = match self {
            Judgement::Inaccuracy => (0.05, "an", "inaccuracy", "inaccuracies", "?!", 6),
            Judgement::Mistake => (0.10, "a", "mistake", "mistakes", "?", 2),
            Judgement::Blunder => (0.20, "a", "blunder", "blunders", "??", 4),
        };
        Grade { loss, article, name, plural, mark, glyph }
    }
}

/// A move beside the best that could have been made in its place.
#[derive(Clone, Debug)]
pub struct Appraisal {
    pub mover: Side,
    /// There was another move.
    pub had_choice: bool,
    /// Both margins are proven.
    pub is_exact: bool,
    pub best: Prospect,
    pub played: Prospect,
    loss: f64,
}

/// Where a move leads, for its mover.
#[derive(Clone, Debug)]
pub struct Prospect {
    /// It starts with the move.
    pub line: Vec<MoveInfo>,
    pub score: Score,
    pub chances: f64,
}

/// An ending this short is solved however long that takes, which is a fraction of a second.
const SOLVED_MOVES: Depth = Depth::new(18);

impl Prospect {
    /// In whole units.
    pub fn margin(&self) -> i32 {
        (f64::from(self.score.hundredths()) / 100.0).round() as i32
    }
}

impl Appraisal {
    /// Searches for the best move and, if another was played, for that one's worth to the same
    /// depth. A score from the next position would differ by whose turn it was at the horizon.
    pub fn of(
        before: &Arc<dyn Game>,
        code: MoveCode,
        kind: &GameKind,
        scout: &mut Scout,
        limits: Limits,
    ) -> Result<Appraisal, Refusal> {
        let view = before.mover_view();
        // A record may skip a turn, which is no move to judge.
        let moves = view.moves();
        let had_choice = moves.len() > 1 && moves.contains(&code);
        // A thrifty search makes a forced move without finding what it is worth.
        let limits = Limits { thrifty: had_choice, ..limits };
        let is_short = scout.engine.solves()
            && (kind.moves_to_solve)(&*view).is_some_and(|left| left <= SOLVED_MOVES);
        let limits = if is_short { Limits::default() } else { limits };
        let (mut best, depth) = scout.search(&*view, limits, Vec::new())?;
        let mut played = best.clone();
        if best.moves[0] != code && !had_choice {
            played.moves = vec![code];
        } else if best.moves[0] != code {
            let limits =
                Limits { depth: Some(depth).filter(|_| !is_short), thrifty: false, ..limits };
            played = scout.search(&*view, limits, vec![code])?.0;
        }
        if !played.score.is_loss()
            && let Some(doom) = scout.doom(before, code)?
        {
            if !had_choice {
                best = doom.clone();
            } else if best.moves[0] == code {
                let others = moves.into_iter().filter(|&mv| mv != code).collect();
                best = scout.search(&*view, limits, others)?.0;
            }
            played = doom;
        }
        let (mut best_chances, chances_played) = comparable_chances(kind, best.score, played.score);
        if played.score.hundredths() >= best.score.hundredths() {
            (best, best_chances) = (played.clone(), chances_played);
        }
        let loss = (best_chances - chances_played).max(margin_loss(kind, best.score, played.score));
        let mut prospect = |mut line: Line, chances| {
            if loss >= Judgement::Inaccuracy.grade().loss {
                scout.lengthen(before, &mut line)?;
            }
            let moves = before.describe_line(opening_of(&line));
            Ok::<_, Refusal>(Prospect { line: moves, score: line.score, chances })
        };
        let (best, played) = (prospect(best, best_chances)?, prospect(played, chances_played)?);
        let is_exact = is_short || [&best, &played].iter().all(|it| it.score.margin().is_some());
        Ok(Appraisal { mover: view.turn(), had_choice, is_exact, best, played, loss })
    }

    /// Of winning chances, in the thousandths that are reported.
    pub fn loss(&self) -> f64 {
        (self.loss * 1000.0).round() / 1000.0
    }

    pub fn margin_lost(&self) -> i32 {
        (self.best.margin() - self.played.margin()).max(0)
    }

    /// `Black's chances fall from 48% to 9%.`, or the same of the margin in a game that has one.
    pub fn fall(&self, kind: &GameKind) -> String {
        let Appraisal { mover, best, played, .. } = self;
        let Some(unit) = kind.margin_unit else {
            return format!(
                "{mover}'s chances fall from {} to {}.",
                percent(best.chances),
                percent(played.chances)
            );
        };
        let (lost, about) = (
            counted(self.margin_lost() as usize, unit),
            if self.is_exact { "exactly" } else { "about" },
        );
        format!("{mover} loses {about} {lost}, from {:+} to {:+}.", best.margin(), played.margin())
    }

    pub fn judgement(&self) -> Option<Judgement> {
        Judgement::of(self.loss())
    }

    pub fn chances_before(&self, side: Side) -> f64 {
        if side == self.mover { self.best.chances } else { 1.0 - self.best.chances }
    }

    /// What a side's chances are after the move.
    pub fn chances_of(&self, side: Side) -> f64 {
        if side == self.mover { self.played.chances } else { 1.0 - self.played.chances }
    }
}

/// Where a game is scored by its margin, giving some away is a loss even if the result is the same.
/// It costs what the same fall would cost an estimate, and never nothing.
fn margin_loss(kind: &GameKind, best: Score, played: Score) -> f64 {
    const LEAST_FOR_A_UNIT: f64 = 0.001;
    if [best, played].iter().any(|it| it.is_proven() && it.margin().is_none())
        || !(best.is_proven() || played.is_proven())
    {
        return 0.0;
    }
    let [high, low] = [best, played].map(|it| kind.chances(Score::estimate(it.hundredths())));
    let units = f64::from(best.hundredths() - played.hundredths()) / 100.0;
    (high - low).max(LEAST_FOR_A_UNIT * units).max(0.0)
}

/// A narrow win is certain once it is proven and barely favoured until then. So that a move is not
/// blamed for being harder to solve, a proof counts as one only beside another, or beside a draw.
fn comparable_chances(kind: &GameKind, one: Score, other: Score) -> (f64, f64) {
    let is_settled = [one, other].iter().all(|&score| score.is_proven() || score == Score::DRAW);
    let chances = |score: Score| {
        kind.chances(if is_settled { score } else { Score::estimate(score.hundredths()) })
    };
    (chances(one), chances(other))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::by_name;
    use crate::rules::Verdict;

    #[test]
    fn each_judgement_starts_at_its_loss() {
        let losses = [0.0, 0.049, 0.05, 0.099, 0.1, 0.199, 0.2, 1.0];
        let marks = losses.map(|loss| Judgement::of(loss).map_or("", |it| it.grade().mark));
        assert_eq!(marks, ["", "", "?!", "?!", "?", "?", "??", "??"]);
    }

    #[test]
    fn discs_thrown_away_are_a_loss_whoever_wins() {
        let loss = |best, played| {
            margin_loss(
                by_name("reversi").unwrap(),
                Score::of_margin(best),
                Score::of_margin(played),
            )
        };
        assert!(loss(-2, -12) > loss(-30, -40) && loss(-60, -62) >= 0.002 && loss(64, 62) >= 0.002);
        assert_eq!(loss(-4, -4), 0.0);
    }

    #[test]
    fn a_proof_is_certain_only_beside_another() {
        let reversi = by_name("reversi").unwrap();
        let narrow_win = Score::of_ending(Verdict::Win, Some(2), 0);
        assert_eq!(comparable_chances(reversi, narrow_win, -narrow_win), (1.0, 0.0));
        assert_eq!(comparable_chances(reversi, narrow_win, Score::DRAW), (1.0, 0.5));
        let (proven, estimated) = comparable_chances(reversi, narrow_win, Score::new(200));
        assert_eq!(proven, estimated);
    }
}
