//! A review in words, and as a graph in ASCII.

use super::{GRAPH_MARGIN, Judgement, Review};
use crate::games::GameKind;
use crate::rules::Side;
use crate::table::Subject;
use crate::text::{capitalised, counted, listed};
use crate::tree::line_text;

const GRAPH_COLUMNS: usize = 68;
const MAX_COLUMNS_PER_PLY: usize = 4;
/// On each side of the axis. A row shows two levels.
const GRAPH_ROWS: usize = 4;
const MARGIN: usize = 10;

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Review {
    /// The whole review: players, graph, accuracy, and each fault.
    pub fn report(&self) -> String {
        let Subject { kind: GameKind { rulebook, .. }, cursor, seats, .. } = &self.subject;
        let sides = [rulebook.first_mover, !rulebook.first_mover];
        let [first, second] = sides.map(|side| match &seats[side].name {
            Some(name) => format!("{name} ({side})"),
            None => side.to_string(),
        });
        let ending = cursor.node().outcome().map(|it| format!(" {it}")).unwrap_or_default();
        let opening = self.subject.kind.opening_at(cursor).map(|it| format!("\nOpening: {it}."));
        let mut parts = vec![format!(
            "{}: {first} against {second}.{ending}{}",
            rulebook.title,
            opening.unwrap_or_default()
        )];
        parts.push(self.graph(sides[0]));
        parts.push(sides.map(|side| self.summary(side)).join("\n"));
        for (step, _) in self.appraised().filter(|(_, it)| it.judgement().is_some()) {
            parts.push(self.commentary(step).join("\n    "));
        }
        parts.join("\n\n")
    }

    /// `12... Qxb2??`
    pub fn move_text(&self, step: usize) -> String {
        line_text(self.played(step).info().cloned().as_slice(), self.number(step)) + self.mark(step)
    }

    /// What there is to say of a move, in sentences: the verdict, and then the lines behind it.
    pub fn commentary(&self, step: usize) -> Vec<String> {
        let played = self.move_text(step);
        let Some(appraisal) = self.appraisal(step) else {
            return vec![format!("{played} has not been judged yet.")];
        };
        let best = line_text(&appraisal.best.line, self.number(step));
        let Some(judgement) = appraisal.judgement() else {
            let (mover, chances) = (appraisal.mover, percent(appraisal.played.chances));
            let is_best = appraisal.best.line[0].code == appraisal.played.line[0].code;
            let praise = match (appraisal.had_choice, is_best) {
                (false, _) => "forced",
                (true, true) => "the best move",
                (true, false) => "a good move",
            };
            let verdict = match self.subject.kind.margin_unit {
                Some(_) if appraisal.margin_lost() > 0 => {
                    format!("{played} is {praise}. {}", appraisal.fall(self.subject.kind))
                }
                Some(unit) => format!(
                    "{played} is {praise}. {mover}'s lead in {unit}s is {:+}.",
                    appraisal.played.margin()
                ),
                None => format!("{played} is {praise}. {mover}'s chances are {chances}."),
            };
            return [verdict]
                .into_iter()
                .chain((!is_best).then(|| format!("Best: {best}")))
                .collect();
        };
        let grade = judgement.grade();
        let verdict = format!(
            "{played} is {} {}: {}",
            grade.article,
            grade.name,
            appraisal.fall(self.subject.kind)
        );
        [verdict, format!("Better: {best}")].into_iter().chain(self.refutation(step)).collect()
    }

    /// How the opponent can answer a move.
    pub fn refutation(&self, step: usize) -> Option<String> {
        let answer = self.appraisal(step)?.played.line.get(1..).filter(|it| !it.is_empty())?;
        Some(format!("It allows: {}", line_text(answer, self.number(step + 1))))
    }

    fn summary(&self, side: Side) -> String {
        let Some(accuracy) = self.accuracy(side) else {
            return format!("{side}: no move to judge.");
        };
        let counts = Judgement::ALL.map(|it| it.counted(self.count(side, it)));
        let lost = self
            .appraised()
            .filter(|(_, it)| it.mover == side)
            .map(|(_, it)| it.margin_lost() as usize)
            .sum();
        let lost = self
            .subject
            .kind
            .margin_unit
            .map(|unit| format!(" It lost {} in all.", counted(lost, unit)));
        format!(
            "{side}: accuracy {}, with {}.{}",
            percent(accuracy),
            listed(counts, "and"),
            lost.unwrap_or_default()
        )
    }

    /// Bars that rise from the axis while `top` stands better, and otherwise hang from it.
    fn graph(&self, top: Side) -> String {
        let count = self.len();
        let width = count * (GRAPH_COLUMNS / count).min(MAX_COLUMNS_PER_PLY);
        let columns = self.columns(if width == 0 { GRAPH_COLUMNS } else { width });
        let row = |label: &str, edge: char, cell: &dyn Fn(usize) -> char| {
            let cells: String = columns.iter().map(|&step| cell(step)).collect();
            format!("{label:>MARGIN$} {edge}{cells}").trim_end().to_owned()
        };
        let bars = |side: Side, half: char, height: usize| {
            let label = match self.subject.kind.margin_unit {
                _ if height + 1 < GRAPH_ROWS => String::new(),
                Some(_) => format!("{side} +{GRAPH_MARGIN}"),
                None => format!("{side} 100%"),
            };
            row(&label, '|', &|step| {
                let lead = self.height(step, side).map_or(0.0, |it| 2.0 * it - 1.0);
                let levels = (lead * 2.0 * GRAPH_ROWS as f64).round() as usize;
                [' ', half, '#'][levels.saturating_sub(2 * height).min(2)]
            })
        };
        let is_grave = |step| self.judgement(step) >= Some(Judgement::Mistake);
        let mut rows = vec![format!(
            "{} by move, with ? at each mistake or blunder:",
            capitalised(&self.measure())
        )];
        rows.extend((0..GRAPH_ROWS).rev().map(|height| bars(top, '.', height)));
        rows.push(row("even", '+', &|step| if is_grave(step) { '?' } else { '-' }));
        rows.extend((0..GRAPH_ROWS).map(|height| bars(!top, '\'', height)));
        rows.push(format!("{:>MARGIN$}  {}", "move", self.scale(&columns)));
        rows.join("\n")
    }

    /// The first move's number and round ones after it, each under its first column.
    fn scale(&self, columns: &[usize]) -> String {
        const MAX_LABELS: usize = 10;
        let ordinal = |step: usize| self.played(step).info()?.ordinal.map(usize::from);
        let moves = if ordinal(0).is_some() { self.len() } else { self.len().div_ceil(2) };
        let mut intervals = (0..).flat_map(|power| [1, 2, 5].map(|it| it * 10usize.pow(power)));
        let interval = intervals.find(|interval| moves <= MAX_LABELS * interval).unwrap_or(1);
        let (mut scale, mut last) = (String::new(), None);
        for (column, &step) in columns.iter().enumerate() {
            let number = ordinal(step).unwrap_or(self.number(step).plies() / 2 + 1);
            let is_new = last.replace(number / interval) != Some(number / interval);
            if column == 0 {
                scale = number.to_string();
            } else if is_new && column > scale.len() {
                scale = format!("{scale:<column$}{}", number - number % interval);
            }
        }
        scale
    }
}

pub(super) fn is_fall(sentence: &str) -> bool {
    let words = Vec::from_iter(sentence.split(' '));
    matches!(
        words[..],
        [_, "chances", "fall", "from", _, "to", _]
            | [_, "margin", "falls", "from", _, "to", _]
            | [_, "loses", _, _, _, "from", _, "to", _]
    )
}
