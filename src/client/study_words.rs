//! A place in a recorded game, and an edit to it, in sentences.

use crate::session::Edit;
use crate::text::{closed, counted, listed, quoted};
use crate::tree::{Cursor, GameTree, Mark, ROOT};

/// The last move, what is said of it, and the ways on.
pub fn caption(cursor: &Cursor) -> String {
    let (tree, last, comment) = (&cursor.tree, &cursor.tree[cursor.last_move()], cursor.comment());
    let mut lines = vec![match last.is_move() {
        false => "The start.".to_owned(),
        true if cursor.is_in_variation() => format!("In a variation, after {}", last.label(true)),
        true => format!("After {}", last.label(true)),
    }];
    lines.extend(cursor.node().is_forced.then(|| "A pass is forced.".to_owned()));
    lines.extend((!comment.is_empty()).then(|| format!("Comment: {comment}")));
    lines.extend(marks_in_words(cursor));
    lines.extend(last.annotation.evaluation().map(|score| format!("Recorded score: {score}")));
    let mut ways = cursor.next_moves().into_iter().map(|id| tree[id].label(true));
    lines.push(match (ways.next(), result_in_words(tree)) {
        (Some(next), _) => format!("Next: {next}"),
        _ if cursor.is_in_variation() => "The variation ends here.".to_owned(),
        (None, Some(result)) => format!("The recorded game ends here. {result}."),
        (None, None) => "The recorded game ends here.".to_owned(),
    });
    lines.extend(ways.zip(1..).map(|(way, number)| format!("Variation {number}: {way}")));
    lines.join("\n")
}

/// `Marked: a green arrow from e2 to e4 and d5 in red.`
pub fn marks_in_words(cursor: &Cursor) -> Option<String> {
    let scene = cursor.node().game.mover_view().scene();
    let marks = cursor.tree[cursor.last_move()].annotation.marks(&scene);
    let describe = |&Mark { colour, from, to }: &Mark| match from {
        Some(from) => format!("a {colour} arrow from {} to {}", scene.name(from), scene.name(to)),
        None => format!("{} in {colour}", scene.name(to)),
    };
    (!marks.is_empty()).then(|| format!("Marked: {}.", listed(marks.iter().map(describe), "and")))
}

/// `White won`, if the main line has an end.
pub fn result_in_words(tree: &GameTree) -> Option<String> {
    let winner = tree[tree.end_of_line(ROOT)].outcome()?.winner;
    Some(winner.map_or("Drawn".to_owned(), |side| format!("{side} won")))
}

/// How to go through the game, for someone who has just opened it.
pub(super) fn invitation(tree: &GameTree) -> String {
    let plies = tree.line_after(ROOT).filter(|&id| tree[id].is_chosen()).count();
    let branches =
        tree.walk(ROOT).filter(|&(id, _)| tree[tree[id].parent].children[0] != id).count();
    let extent = [counted(plies.div_ceil(2), "move"), counted(branches, "variation")];
    let extent = listed(&extent[..1 + usize::from(branches > 0)], "and");
    format!("The record has {extent}. To go through it, type goto start, then next or back.")
}

pub(super) fn edit_sentence(edit: &Edit) -> String {
    closed(match edit {
        Edit::Added { label, is_variation: true } => format!("Added {label} as a variation"),
        Edit::Added { label, .. } => format!("Added {label}"),
        Edit::Line(moves) => format!("Added the line {moves}"),
        Edit::Promoted(label) => format!("The line with {label} is now the main line"),
        Edit::Deleted { label, later: 0 } => format!("Deleted {label}"),
        Edit::Deleted { label, later } => {
            format!("Deleted {label} and {} after it", counted(*later, "move"))
        }
        Edit::Commented { label, old, new } if new == old => {
            format!("The words on {label} stay as they were")
        }
        Edit::Commented { label, new, .. } if new.is_empty() => {
            format!("Removed the comment on {label}")
        }
        Edit::Commented { label, old, .. } if old.is_empty() => format!("Commented on {label}"),
        Edit::Commented { label, old, .. } => {
            format!("Commented on {label}, in place of {}", quoted(old))
        }
        Edit::Marked(label) => format!("The move is now {label}"),
        Edit::Tagged { name, value: Some(value) } => format!("The {name} tag is now {value}"),
        Edit::Tagged { name, value: None } => format!("There is now no {name} tag"),
        Edit::Undone(1, Some(edit)) => format!("Took back {}", subject_of(edit)),
        Edit::Redone(1, Some(edit)) => format!("Brought back {}", subject_of(edit)),
        Edit::Undone(count, _) => format!("Took back {}", counted(*count, "edit")),
        Edit::Redone(count, _) => format!("Brought back {}", counted(*count, "edit")),
    })
}

fn subject_of(edit: &Edit) -> String {
    match edit {
        Edit::Added { label, .. } => label.clone(),
        Edit::Line(_) => "the computer's line".to_owned(),
        Edit::Promoted(label) => format!("the promotion of {label}"),
        Edit::Deleted { label, .. } => format!("the deletion of {label}"),
        Edit::Commented { label, .. } => format!("the change to the comment on {label}"),
        Edit::Marked(label) => format!("the change to the glyphs of {label}"),
        Edit::Tagged { name, .. } => format!("the change to the {name} tag"),
        Edit::Undone(..) | Edit::Redone(..) => "an edit".to_owned(),
    }
}
