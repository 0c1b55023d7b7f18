//! Each event as one or more sentences.

use super::caption;
use super::study_words::{edit_sentence, invitation};
use crate::command::Copying;
use crate::record::clock_face;
use crate::record::pgn::Numbering;
use crate::rules::{MoveInfo, Refusal, Shape, Side};
use crate::session::{Event, Offer, Presence, Snapshot, State};
use crate::study::knowledge::in_words;
use crate::text::{closed, counted, listed};

pub const UNSURE: &str =
    "None is sure to be legal: if all fail, the file comes back with no move made.";

/// Nothing for an event that has to be shown or worked on rather than said. `state` is as it stands now.
pub fn words_for(event: &Event, state: &Snapshot) -> Option<String> {
    Some(match event {
        Event::Began(text) | Event::Told(text) => text.clone(),
        Event::Warning(text) => format!("Warning: {text}."),
        Event::Moved { side, name, info: MoveInfo { notation, narration, .. } } => {
            let name = if *name == side.to_string() { String::new() } else { format!("({name}) ") };
            format!("{side} {name}plays {notation}: {narration}.")
        }
        Event::Passed(side) => format!("{side} has no move and must pass."),
        Event::Ended(outcome) => outcome.to_string(),
        Event::Undone { steps, undone } => format!("Took back {}.", brief(*steps, undone)),
        Event::Redone { steps, redone } => format!("Replayed {}.", brief(*steps, redone)),
        Event::Amended { option, value } => {
            format!("The {option} option is now {}.", value.as_deref().unwrap_or("off"))
        }
        Event::BoardSwitched(true) => "The board is on.".to_owned(),
        Event::BoardSwitched(false) => "In plain lines, the board is off. Ask with board, rank, file, where, attackers or last.".to_owned(),
        Event::Paused => "The game is paused.".to_owned(),
        Event::Unpaused => "The game goes on.".to_owned(),
        Event::Offered(side, offer) => offered(*side, *offer, state),
        Event::Declined(side, offer) => format!("{side} declines the {offer}."),
        Event::HintsAllowed { are_on: true, .. } => "The engine's help is allowed.".to_owned(),
        Event::HintsAllowed { side, allows: true, .. } => {
            format!(
                "{side} would allow the engine's help. If {} agrees, they type: hints on",
                !*side
            )
        }
        Event::HintsAllowed { side, .. } => format!("{side} does not allow the engine's help."),
        Event::Attendance { side, name, is_first, presence } => {
            let who =
                if *name == side.to_string() { name.clone() } else { format!("{side} ({name})") };
            match (is_first, presence, state.company.and_then(|it| it.time_to_claim)) {
                (true, Presence::Here, _) => format!("{who} has joined."),
                (_, Presence::Here, _) => format!("{who} is back."),
                (.., Some(left)) => {
                    format!("{who} is away. After {} you can type claim to win.", clock_face(left))
                }
                _ => format!("{who} is away."),
            }
        }
        Event::Said { name, text } => format!("{name} says: {text}"),
        Event::DrawDeclined { side, is_ahead } => {
            let why = if *is_ahead { "it likes its position" } else { "there is play left" };
            format!("{side} declines the draw: {why}.")
        }
        Event::Renamed { side, name } => format!("{side} is now called {name}."),
        Event::Retimed { side, time: Some(time) } => {
            format!("{side} now has {} on the clock.", clock_face(*time))
        }
        Event::Retimed { side, time: None } => format!("{side} now plays without a clock."),
        Event::Seated { side, player } => format!("{side} is now played by {player}."),
        Event::Levelled { side, level, is_playing: true } => {
            format!("{side} now plays at level {level}.")
        }
        Event::Levelled { side, level, .. } => {
            format!("When the computer has {side}, it will play at level {level}.")
        }
        Event::Hint(info) => format!("Hint: {}, {}.", info.notation, info.narration),
        Event::Failed { side, reason } => format!("The computer failed for {side}: {reason}."),
        Event::Called(call) => call.to_string(),
        Event::Admitted(side) => format!("{} is at the board.", (*side)?),
        Event::Guessed(guesses) => guessed(guesses),
        Event::Ranked(list) => format!(
            "Your tries, best first: {list}.{}",
            if list.is_sure { String::new() } else { format!(" {UNSURE}") }
        ),
        Event::Replayed { entries, eyes } => replayed(state, *entries, *eyes),
        Event::Opened if state.is_diagram => caption(state.cursor.as_ref()?),
        Event::Opened => invitation(&state.cursor.as_ref()?.tree),
        Event::Stepped(cursor) => caption(cursor),
        Event::Editing(true) => {
            "Editing is on: no computer moves, and a new move adds a variation.".to_owned()
        }
        Event::Editing(false) => "Editing is off.".to_owned(),
        Event::Edited(edit, _) => edit_sentence(edit),
        Event::Copied(Copying::Position, text) => format!("Copied the position: {text}"),
        Event::Copied(Copying::Game, _) => "Copied the game, as PGN.".to_owned(),
        Event::Board | Event::Study(_) | Event::Listed(_) | Event::Explored { .. } => return None,
    })
}

fn offered(side: Side, offer: Offer, state: &Snapshot) -> String {
    let deed = match offer {
        Offer::Takeback => format!("{side} asks for a takeback."),
        _ => format!("{side} offers a {offer}."),
    };
    match state.company {
        None => format!("{deed} {} can type {offer} to accept, or play on.", !side),
        Some(_) if state.you == Some(!side) => {
            format!("{deed} Type {offer} to accept, or decline.")
        }
        Some(_) => deed,
    }
}

/// How to play, for someone who has just sat down.
pub fn primer(state: &Snapshot) -> &'static str {
    const LISTS: &str = "A turn is a list of tries, best first, like: exd5, Nf3, e5. The first that is legal is played, and you hear which with the reply.";
    if state.takes_lists { LISTS } else { state.rulebook().primer }
}

/// How to get to a distant table or back to it, or what there is to read before a course.
pub fn welcome(state: &State) -> Option<String> {
    if let Some(training) = &state.training {
        return training.notes.clone();
    }
    Some(state.welcome.as_ref()?.text(state.has_free_seat())).filter(|it| !it.is_empty())
}

pub fn refusal_sentence(refusal: &Refusal) -> String {
    let speaker = if refusal.call().is_some() { "Referee" } else { "Refused" };
    closed(format!("{speaker}: {refusal}"))
}

/// The moves themselves while they are few, and otherwise the number of steps.
fn brief(steps: usize, actions: &[String]) -> String {
    const MAX_LISTED: usize = 6;
    if actions.len() <= MAX_LISTED { listed(actions, "and") } else { counted(steps, "step") }
}

fn guessed(guesses: &[(String, Option<Shape>)]) -> String {
    const MAX_LISTED: usize = 4;
    let placed = Vec::from_iter(
        guesses
            .iter()
            .filter_map(|(square, shape)| Some(format!("a {} on {square}", (*shape)?.name()))),
    );
    match (placed.len(), guesses) {
        (0, [(square, _)]) => format!("You have no guess on {square}."),
        (0, _) => "Those guesses are gone.".to_owned(),
        (1..=MAX_LISTED, _) => format!("You guess {}.", listed(placed, "and")),
        (count, _) => format!("You have placed {count} guesses."),
    }
}

/// Whose view of a blind game it is, and what was said since the entry before.
fn replayed(state: &Snapshot, entries: usize, eyes: Option<Side>) -> String {
    let whose = eyes.map_or("The whole board".to_owned(), |side| format!("As {side} saw it"));
    let Some(earlier) = entries.checked_sub(1) else {
        return format!("{whose}, at the start.");
    };
    let sheet = state.sheet_as(eyes);
    let (before, view) = (sheet.view_after(earlier), sheet.view_after(entries));
    let number = Numbering::default().after(state.rulebook().plies_before(&*before)).label(true);
    let calls = view.calls(view.call_count() - before.call_count());
    let calls = String::from_iter(calls.iter().map(|call| format!(" {call}")));
    let known = eyes
        .zip(view.inferences(1).pop())
        .map(|(side, known)| format!(" {}", in_words(&known, side)));
    format!("{whose}, move {}{calls}{}", number.unwrap_or_default(), known.unwrap_or_default())
}
