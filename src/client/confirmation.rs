//! The commands that a person is asked about before they are given.

use super::wording::UNSURE;
use crate::command::Command;
use crate::session::State;

/// The question, if the command would be carried out and may be regretted.
pub fn question_before(command: &Command, state: &State) -> Option<String> {
    let is_seated = state.outcome.is_none() && state.you.is_some() && !state.is_editing;
    let list = match command {
        Command::Resign if is_seated && (state.stage.is_none() || state.can_move()) => {
            return Some(format!("Resign for {}?", state.you?));
        }
        Command::Move(text) if state.takes_lists && state.can_move() => text,
        Command::Any if state.takes_lists && state.can_move() => "any",
        _ => return None,
    };
    let list = state.view.read_ranking(list).ok().filter(|it| !it.is_sure)?;
    Some(format!("Your tries, best first: {list}. {UNSURE} Send them?"))
}
