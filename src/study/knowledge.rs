//! The review of a blind game: for each turn, what the calls allowed the player to know.

use serde::Serialize;

use crate::rules::{Inference, Side, Viewer};
use crate::text::{counted, listed};
use crate::tree::{Cursor, ROOT};

/// More than this are counted rather than named.
const MAX_NAMED: usize = 6;

#[derive(Serialize)]
pub struct Turn {
    number: usize,
    side: Side,
    /// As the turn began.
    #[serde(flatten)]
    known: Inference,
    /// Those that failed, and among them those that had to.
    refused: Vec<String>,
    needless: Vec<String>,
    #[serde(rename = "move")]
    played: Option<String>,
}

pub fn turns(cursor: &Cursor) -> Vec<Turn> {
    let (tree, mut turns) = (&cursor.tree, Vec::<Turn>::new());
    let inferences =
        Side::BOTH.map(|side| cursor.node().view(Viewer::Player(side)).inferences(usize::MAX));
    let path = tree.path(cursor.at);
    for (&before, &id) in [ROOT].iter().chain(&path).zip(&path) {
        let (node, side) = (&tree[id], tree[id].side);
        let heard = tree[before].view(Viewer::Player(side)).call_count();
        let known = heard.checked_sub(1).and_then(|index| inferences[side as usize].get(index));
        let Some((info, known)) = node.seen_by(Viewer::Player(side)).zip(known) else { continue };
        if !tree[before].is_try() {
            let number = node.number.plies() / 2 + 1;
            turns.push(Turn {
                number,
                side,
                known: known.clone(),
                refused: Vec::new(),
                needless: Vec::new(),
                played: None,
            });
        }
        let Some(turn) = turns.last_mut() else { continue };
        if node.is_move() {
            turn.played = node.info().map(|it| it.notation.clone());
        } else if info.gesture.to.is_some() {
            turn.refused.push(info.notation.clone());
            turn.needless
                .extend(known.hopeless.contains(&info.notation).then(|| info.notation.clone()));
        }
    }
    turns
}

pub fn report(turns: &[Turn]) -> String {
    let line = |turn: &Turn| {
        let Turn { number, side, known, refused, needless, played } = turn;
        let clause = |words: &str, tries: &[String]| {
            (!tries.is_empty()).then(|| format!(" {words}: {}.", tries.join(", ")))
        };
        let tries = String::from_iter(
            clause("Refused", refused).into_iter().chain(clause("Bound to fail", needless)),
        );
        let dots = if *side == Side::White { "." } else { "..." };
        format!(
            "{number}{dots} {}  {}{tries}\n",
            played.as_deref().unwrap_or("-"),
            in_words(known, *side)
        )
    };
    let total = |side: Side| {
        let own = || turns.iter().filter(|it| it.side == side);
        let (refused, needless): (usize, usize) =
            (own().map(|it| it.refused.len()).sum(), own().map(|it| it.needless.len()).sum());
        format!("\n{side} had {refused} refused, and could have known that of {needless}.")
    };
    turns.iter().map(line).chain(Side::BOTH.map(total)).collect()
}

pub fn in_words(known: &Inference, side: Side) -> String {
    let men = known.men.map(|men| format!("{} had {}", !side, counted(men as usize, "piece")));
    let king = match known.king.len() {
        0..=MAX_NAMED => format!("the king was on {}", listed(&known.king, "or")),
        squares => format!("the king was on one of {squares} squares"),
    };
    let others = Vec::from_iter(
        known
            .pieces
            .iter()
            .filter(|it| *it.1 != "king")
            .map(|(square, kind)| format!("a {kind} on {square}")),
    );
    let others = match others.len() {
        0 => None,
        1..=MAX_NAMED => Some(format!("there was {}", listed(others, "and"))),
        count => Some(format!("the squares of {count} other pieces")),
    };
    let empty = counted(known.empty.len(), "empty square");
    let tries = (known.sure.len() + known.hopeless.len() > 0).then(|| {
        format!("of the tries, {} sure and {} hopeless", known.sure.len(), known.hopeless.len())
    });
    let facts = men.into_iter().chain([king]).chain(others).chain([empty]).chain(tries);
    format!("{side} could know: {}.", Vec::from_iter(facts).join("; "))
}
