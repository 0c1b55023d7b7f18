//! Where a player's points go.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::lesson::{Cost, Lesson};
use crate::games::GameKind;
use crate::store::GameFile;
use crate::study::review::{Judgement, percent};
use crate::text::counted;

/// Each with the seconds that it starts at.
const CLOCKS: [(u64, &str); 4] =
    [(120, "over 2 minutes"), (30, "30 s to 2 minutes"), (10, "10 to 30 s"), (0, "under 10 s")];
const MAX_OPENINGS: usize = 10;
const MAX_WARNINGS: usize = 5;

pub struct Report {
    player: String,
    /// By game, by the way of grouping, and by the group's place and name.
    groups: BTreeMap<(&'static str, Grouping, usize, String), Group>,
    pub warnings: Vec<String>,
    pub is_partial: bool,
    /// Or else it is of another player, and leaves one's own record alone.
    pub is_own: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Grouping {
    All,
    Opening,
    Phase,
    Time,
}

#[derive(Clone, Default, Serialize)]
struct Group {
    games: usize,
    moves: usize,
    /// Or worse.
    mistakes: usize,
    /// The winning chances that its moves gave away, in points.
    lost: f64,
    /// Won in those of its games that have ended.
    points: f64,
    finished: usize,
}

#[derive(Serialize)]
pub struct Row<'r> {
    game: &'static str,
    by: Grouping,
    name: &'r str,
    #[serde(flatten)]
    group: Group,
}

impl Report {
    pub(super) fn leave_out(&mut self, file: &GameFile, fault: impl fmt::Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(format!("{file}: {fault}; it is left out"));
        }
    }

    pub(super) fn new(player: &str) -> Report {
        Report {
            player: crate::text::printable(player).into_owned(),
            groups: BTreeMap::new(),
            warnings: Vec::new(),
            is_partial: false,
            is_own: true,
        }
    }

    pub(super) fn add(&mut self, kind: &GameKind, lesson: &Lesson) {
        let opening =
            format!("{} as {}", lesson.opening.as_deref().unwrap_or("Unnamed"), lesson.side);
        let whole = [(Grouping::All, 0, self.player.clone()), (Grouping::Opening, 0, opening)];
        let mut parts = BTreeMap::from_iter(whole.map(|key| (key, lesson.moves.clone())));
        for &cost @ Cost { phase, seconds, .. } in &lesson.moves {
            let clock = seconds.and_then(|seconds| CLOCKS.iter().position(|it| seconds >= it.0));
            let clock = clock.map(|place| (Grouping::Time, place, CLOCKS[place].1.to_owned()));
            for key in
                clock.into_iter().chain([(Grouping::Phase, phase as usize, phase.to_string())])
            {
                parts.entry(key).or_default().push(cost);
            }
        }
        for ((by, place, name), moves) in parts {
            let group = self.groups.entry((kind.rulebook.name, by, place, name)).or_default();
            group.games += 1;
            group.moves += moves.len();
            group.mistakes += moves
                .iter()
                .filter(|it| Judgement::of(it.loss) >= Some(Judgement::Mistake))
                .count();
            group.lost += moves.iter().map(|it| it.loss).sum::<f64>();
            group.points += lesson.score.unwrap_or_default();
            group.finished += usize::from(lesson.score.is_some());
        }
    }

    /// Among openings, the costliest comes first.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::from_iter(self.groups.iter().map(|((game, by, _, name), group)| Row {
            game,
            by: *by,
            name,
            group: Group { lost: (group.lost * 1000.0).round() / 1000.0, ..*group },
        }));
        for run in
            rows.chunk_by_mut(|a, b| a.by == b.by).filter(|run| run[0].by == Grouping::Opening)
        {
            run.sort_by(|a, b| b.group.lost.total_cmp(&a.group.lost));
        }
        rows
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        for run in rows.chunk_by(|a, b| (a.game, a.by) == (b.game, b.by)) {
            let Row { game, by, name, group } = &run[0];
            let score = |it: &Group| {
                if it.finished == 0 {
                    "-".to_owned()
                } else {
                    percent(it.points / it.finished as f64)
                }
            };
            let heading = match by {
                Grouping::All => {
                    let (games, mistakes) =
                        (counted(group.games, "game"), counted(group.mistakes, "mistake"));
                    writeln!(
                        f,
                        "{name} at {game}: {games}, scoring {}, with {mistakes} or worse.",
                        score(group)
                    )?;
                    writeln!(f, "Lost is the winning chances that moves gave away, in points.\n")?;
                    continue;
                }
                Grouping::Opening => "By opening",
                Grouping::Phase => "By phase",
                Grouping::Time => "By time left",
            };
            writeln!(f, "{heading:<35} Games Score Mistakes   Lost  Per 100 moves")?;
            for Row { name, group, .. } in run.iter().take(MAX_OPENINGS) {
                let Group { games, mistakes, lost, moves, .. } = *group;
                let (score, rate) = (
                    if *by == Grouping::Opening { score(group) } else { String::new() },
                    100.0 * lost / moves.max(1) as f64,
                );
                writeln!(
                    f,
                    "  {name:<33} {games:>5} {score:>5} {mistakes:>8} {lost:>6.1} {rate:>14.1}"
                )?;
            }
            writeln!(f)?;
        }
        f.write_str(match (self.is_partial, rows.is_empty()) {
            (true, _) => "Stopped part of the way. The same review goes on from here.",
            (_, true) => "There is no game to review.",
            _ if !self.is_own => "This is not the name that you gave, so your cards and progress are as they were. If it is yours, set it with: boardroom progress --name NAME",
            _ if rows.iter().all(|it| it.group.mistakes == 0) => "There is no mistake to practise.",
            _ => "Each mistake is now a card to practise.",
        })
    }
}
