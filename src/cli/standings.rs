//! The results of a match or a tournament, in words and as JSON.

use serde_json::json;
use unicode_truncate::{Alignment, UnicodeTruncateStr};
use unicode_width::UnicodeWidthStr;

use crate::arena::matches::{Match, Sprt, Standings, Tally};
use crate::text::counted;

pub fn standing(tally: &Tally, sprt: Option<Sprt>) -> String {
    let Tally { wins, draws, losses, .. } = tally;
    let ratio = sprt.map(|test| {
        format!(", LLR {:.2} of ±{:.2}", test.log_likelihood_ratio(tally), Sprt::bound())
    });
    let (percent, elo, margin) = (100.0 * tally.score(), tally.elo(), tally.margin());
    format!(
        "+{wins} ={draws} -{losses}, {percent:.1}%, Elo {elo:+.0} ± {margin:.0}{}",
        ratio.unwrap_or_default()
    )
}

pub fn summary(plan: &Match, tally: &Tally) -> String {
    let names = plan.names();
    let (first, second) = (&names[0], &names[1]);
    let mut text = format!(
        "{first} against {second}, {}: {}",
        counted(tally.games, "game"),
        standing(tally, plan.sprt)
    );
    if tally.forfeits + tally.opponent_forfeits > 0 {
        text += &format!(
            "\nForfeits: {first} {}, {second} {}",
            tally.forfeits, tally.opponent_forfeits
        );
    }
    text.extend(plan.sprt.map(|test| sprt_line(test, tally)));
    text
}

fn sprt_line(test: Sprt, tally: &Tally) -> String {
    format!("\nSPRT from {} to {}: {}", test.low, test.high, verdict(test, tally))
}

/// A row for each player, best first, with its points against each of the others.
pub fn cross_table(plan: &Match, standings: &Standings) -> String {
    let (names, order) = (plan.names(), standings.ranking());
    let columns = names.iter().map(|name| name.width()).fold("Player".len(), usize::max);
    let numbers = String::from_iter((1..=order.len()).map(|number| format!("{number:>7}")));
    let mut text =
        format!(" # {:<columns$}    Elo      ±  Games   Score  Forfeits{numbers}", "Player");
    for (rank, &player) in (1..).zip(&order) {
        let (name, tally) =
            (names[player].unicode_pad(columns, Alignment::Left, true), &standings.overall[player]);
        let (elo, margin, percent) = (tally.elo(), tally.margin(), 100.0 * tally.score());
        text += &format!(
            "\n{rank:>2} {name} {elo:>+6.0} {margin:>6.0} {:>6} {percent:>6.1}% {:>9}",
            tally.games, tally.forfeits
        );
        text.extend(order.iter().map(|&other| match &standings.against[player][other] {
            Tally { games: 0, .. } => format!("{:>7}", "-"),
            met => format!("{:>7.1}", met.score() * met.games as f64),
        }));
    }
    text.extend(plan.sprt.map(|test| sprt_line(test, &standings.overall[0])));
    text
}

pub fn json_summary(tally: &Tally, sprt: Option<Sprt>) -> String {
    let mut summary = rated(tally);
    summary["llr"] = json!(sprt.map(|test| test.log_likelihood_ratio(tally)));
    summary["sprt"] = json!(sprt.map(|test| verdict(test, tally)));
    summary.to_string()
}

pub fn json_rows(plan: &Match, standings: &Standings) -> String {
    let row = |player: usize| {
        let mut row = rated(&standings.overall[player]);
        row["name"] = json!(plan.names()[player]);
        row.to_string()
    };
    Vec::from_iter(standings.ranking().into_iter().map(row)).join("\n")
}

fn rated(tally: &Tally) -> serde_json::Value {
    let tenths = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
    let mut row = json!(tally);
    row["elo"] = json!(tenths(tally.elo()));
    row["margin"] = json!(tenths(tally.margin()));
    row
}

fn verdict(test: Sprt, tally: &Tally) -> &'static str {
    test.verdict(tally).map_or("undecided", |passed| if passed { "passed" } else { "failed" })
}
