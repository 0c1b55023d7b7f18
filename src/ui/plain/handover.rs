//! The password dialogue in lines.

use std::io;

use super::Console;
use crate::client::{PasswordDialogue, Turn, refusal_sentence};
use crate::command::Command;
use crate::session::{Asks, Connection, Gate};
use crate::text::capitalised;

/// Blanks the screen after one player, and asks the next what the gate needs. Says whether to go on.
pub fn pass_gate(
    gate: Gate,
    connection: &mut dyn Connection,
    console: &mut dyn Console,
) -> io::Result<bool> {
    if connection.state().is_leaving {
        console.forget_typing();
        if console.ask_secret("Press Enter to hide the board. ").is_none() {
            return Ok(false);
        }
        let _ = connection.send(&Command::HandOver);
        console.wipe()?;
    }
    converse(PasswordDialogue::at(gate), connection, console)
}

/// Says whether the person is still there.
pub fn converse(
    mut dialogue: PasswordDialogue,
    connection: &mut dyn Connection,
    console: &mut dyn Console,
) -> io::Result<bool> {
    let way_out = if connection.state().stage.is_some() {
        ", or press Enter to leave and send the file"
    } else {
        ", or press Enter to leave"
    };
    loop {
        let (Gate { side, asks }, request) = (dialogue.gate, dialogue.request());
        let prompt = match asks {
            _ if dialogue.is_confirming() || dialogue.is_voluntary => {
                format!("{}: ", capitalised(request))
            }
            Asks::Presence => format!("{side}: {request}. "),
            _ => {
                format!("{side}: {request}{}: ", if dialogue.needs_answer() { way_out } else { "" })
            }
        };
        let Some(typed) = console.ask_secret(&prompt) else { return Ok(false) };
        match dialogue.answer(&typed, connection) {
            Turn::Again => {}
            Turn::Left => return Ok(false),
            Turn::Mismatched => return console.say("The two were not the same.").map(|()| true),
            turn => {
                return turn
                    .complaint()
                    .map_or(Ok(()), |it| console.say(&refusal_sentence(&it)))
                    .map(|()| true);
            }
        }
    }
}

/// A script is not asked, but told what to send.
pub fn remind_script(connection: &mut dyn Connection, console: &mut dyn Console) -> io::Result<()> {
    let Some(Gate { side, asks }) = connection.state().gate else { return Ok(()) };
    let _ = connection.send(&Command::HandOver);
    let verb = if matches!(asks, Asks::Password | Asks::Signature) {
        "be let in"
    } else {
        "choose a password"
    };
    console.say(&format!("{side}: to {verb}, type password and then the password."))
}
