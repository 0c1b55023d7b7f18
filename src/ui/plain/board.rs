//! The board as text. Every mark is a character, so colour only adds to it.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::client::spoken;
use crate::rules::{Cell, Ground, Scene, Shape, Side, Spot};
use crate::session::Snapshot;
use crate::text::{capitalised, listed};
use crate::tree::SheetEntry;

const FAINT: Style = Style::new().dimmed();
const WHITE: Style = Style::new().bold();
const BLACK: Style = AnsiColor::Blue.on_default().bold();
const IN_CHECK: Style = AnsiColor::Red.on_default().bold();
const TELEPORT: Style = AnsiColor::Magenta.on_default().bold();

/// The board with its coordinates, then how things stand in sentences.
pub fn picture(state: &Snapshot, may_turn: bool) -> String {
    let scene = &state.scene;
    let is_blacks =
        state.blind_viewer() == Some(Side::Black) || state.lone_person() == Some(Side::Black);
    let mut lines = vec![String::new(), grid(scene, may_turn && scene.has_home_edges && is_blacks)];

    let teleports = scene.names_where(|cell| cell.ground == Ground::Teleport);
    if !teleports.is_empty() {
        lines.push(format!("Teleports (*) join {}.", listed(teleports, "and")));
    }
    if scene.cells.iter().any(|cell| cell.guess.is_some()) {
        lines.push("Your guesses are in round brackets.".to_owned());
    }
    lines.push(tally(state, scene));
    lines.extend(state.clock_sentence());
    lines.push(standing(state, scene));
    lines.extend(tries(state));
    lines.extend(offer(state).map(str::to_owned));
    let steps = [(state.undo_count, "u undo"), (state.redo_count, "r redo")]
        .into_iter()
        .filter(|it| it.0 > 0);
    lines.extend(
        Some(Vec::from_iter(steps.map(|it| it.1)).join("  ")).filter(|legend| !legend.is_empty()),
    );
    lines.join("\n")
}

/// How things stand, in place of a picture. The whole position is told only when it is asked for.
pub fn in_words(state: &Snapshot, is_whole: bool) -> String {
    let scene = &state.scene;
    let guesses = Vec::from_iter(Scene::spots(scene.size).filter_map(|spot| {
        Some(format!("a {} on {}", scene.cell(spot).guess?.shape.name(), scene.name(spot)))
    }));
    let whole = [
        state.locate("all").ok(),
        ground_in_words(state),
        (!guesses.is_empty()).then(|| format!("You guess {}.", listed(guesses, "and"))),
        state.clock_sentence().map(|it| spoken(&it)),
    ];
    // Where the count is the game, it is worth hearing every time.
    let count = (!scene.has_home_edges)
        .then(|| format!("Black has {}, White {}.", scene.tally.black, scene.tally.white));
    let parts = whole
        .into_iter()
        .flatten()
        .filter(|_| is_whole)
        .chain(count)
        .chain([standing(state, scene)]);
    Vec::from_iter(parts).join(" ")
}

/// The moves so far, each with what it did, which notation leaves for the eye to work out.
pub fn history(state: &Snapshot) -> String {
    let sentence = |entry: &SheetEntry| match (entry.ply, &entry.info) {
        (None, _) => format!("{}.", spoken(&capitalised(&entry.text)).trim_end_matches('.')),
        (Some(ply), info) => {
            let words = info.as_ref().map_or("hidden", |it| &it.narration);
            let number = match info.as_ref().and_then(|it| it.ordinal) {
                Some(ordinal) => Some(ordinal.into()),
                None => ply.is_multiple_of(2).then_some(ply / 2 + 1),
            };
            number.map_or(capitalised(words), |number| format!("Move {number}, {words}")) + "."
        }
    };
    let sentences = Vec::from_iter(state.sheet.entries.iter().map(sentence));
    if sentences.is_empty() { "No move has been made.".to_owned() } else { sentences.join("\n") }
}

/// Where the gaps or the teleports are, if there are any.
pub fn ground_in_words(state: &Snapshot) -> Option<String> {
    let has = |ground| state.scene.cells.iter().any(|it| it.ground == ground);
    let (_, name) = [(Ground::Gap, "gaps"), (Ground::Teleport, "teleports")]
        .into_iter()
        .find(|it| has(it.0))?;
    state.locate(name).ok()
}

/// A moment of a blind game, from the side of whoever saw it so.
pub fn replayed(state: &Snapshot, entries: usize, eyes: Option<Side>) -> String {
    format!(
        "\n{}",
        grid(&state.sheet_as(eyes).view_after(entries).scene(), eyes == Some(Side::Black))
    )
}

pub fn diagram(scene: &Scene) -> String {
    grid(scene, false)
}

/// What is left to a blind player whose turn it is.
fn tries(state: &Snapshot) -> Option<String> {
    if let Some(list) = &state.sent_list {
        return Some(format!("Your tries: {list}."));
    }
    let left = state.blind_viewer().map(|_| state.playable().len()).filter(|&it| it > 0)?;
    let refused = match listed(state.refused_tries().map(|it| &it.notation), "and") {
        none if none.is_empty() => none,
        some => format!("Refused this turn: {some}. "),
    };
    Some(format!("{refused}Tries left: {left}. Type moves for the list, or calls for the log."))
}

fn offer(state: &Snapshot) -> Option<&'static str> {
    state.outcome.as_ref().filter(|_| {
        !state.sheet.entries.is_empty() && state.cursor.is_some() && !state.is_training
    })?;
    Some(if state.rulebook().is_blind {
        "Type replay to go through every try, replay white or replay black to see it as they did, or review."
    } else {
        "Type review to go over the game."
    })
}

fn grid(scene: &Scene, flipped: bool) -> String {
    let in_order =
        || (0..scene.size).map(|index| if flipped { scene.size - 1 - index } else { index });
    let letters: String =
        in_order().map(|column| format!("  {}", scene.column_letter(column))).collect();
    let mut text = format!(" {FAINT}{letters}{FAINT:#}\n");
    for row in in_order() {
        let number = scene.row_number(row);
        let cells: String =
            in_order().map(|column| square(scene.cell(Spot { column, row }))).collect();
        let _ = writeln!(text, "{FAINT}{number}{FAINT:#} {cells} {FAINT}{number}{FAINT:#}");
    }
    format!("{text} {FAINT}{letters}{FAINT:#}\n")
}

/// Three columns: the figure, in brackets if the last move touched its square.
fn square(cell: &Cell) -> String {
    if let Some(guess) = cell.guess {
        return format!("({FAINT}{}{FAINT:#})", guess.letter());
    }
    let (letter, style) = match (cell.figure, cell.ground) {
        (Some(figure), _) if cell.in_check => (figure.letter(), IN_CHECK),
        (Some(figure), _) => {
            (figure.letter(), if figure.side == Side::White { WHITE } else { BLACK })
        }
        (None, Ground::Plain) => ('.', FAINT),
        (None, Ground::Gap) => ('#', FAINT),
        (None, Ground::Teleport) => ('*', TELEPORT),
    };
    let (left, right) = if cell.moved { ('[', ']') } else { (' ', ' ') };
    format!("{left}{style}{letter}{style:#}{right}")
}

/// The count, which also says which letters are whose.
fn tally(state: &Snapshot, scene: &Scene) -> String {
    let describe = |side| {
        let figure = scene.cells.iter().filter_map(|cell| cell.figure).find(|it| it.side == side);
        let letters = match figure {
            Some(figure) if !Shape::CHESSMEN.contains(&figure.shape) => {
                format!(" ({})", figure.letter())
            }
            Some(_) if side == Side::White => " (capitals)".to_owned(),
            _ => String::new(),
        };
        format!("{side}{letters} {}", scene.tally[side])
    };
    let first = state.rulebook().first_mover;
    format!("{}: {}, {}.", capitalised(scene.tally_name), describe(first), describe(!first))
}

fn standing(state: &Snapshot, scene: &Scene) -> String {
    if let Some(outcome) = state.outcome.as_ref() {
        let hidden = if state.cursor.is_none() {
            " The board is shown once both players have heard this."
        } else {
            ""
        };
        return format!("Game over. {outcome}{hidden}");
    }
    let mut text = format!("{} to move", state.turn);
    if state.sent_list.is_none() && scene.cells.iter().any(|cell| cell.in_check) {
        text += ", in check";
    }
    if scene.cells.iter().any(|cell| cell.must_capture) {
        text += ", and must capture";
    }
    text + if state.is_editing {
        ". Editing."
    } else if state.is_paused {
        ". Paused."
    } else {
        "."
    }
}
