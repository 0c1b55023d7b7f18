//! Letting the right person to the board of a blind game.

use std::io;

use super::{Console, refusal_sentence};
use crate::host::{Asks, Gate, Session};
use crate::table::{Request, split_off_password};

/// Blanks the screen after one player, and asks the next what the gate needs. Says whether to go on.
pub fn pass_gate(session: &mut Session, console: &mut Console) -> io::Result<bool> {
    let Some(Gate { side, asks }) = session.gate() else { return Ok(true) };
    let by_post = session.stage().is_some();
    if session.table().admitted().is_some() {
        console.forget_typing();
        if console.ask_secret("Press Enter to hide the board. ").is_none() {
            return Ok(false);
        }
        session.show_out();
        console.wipe()?;
    }
    let otherwise = if by_post {
        "or press Enter to leave and send the file"
    } else {
        "or press Enter to leave"
    };
    let prompt = match asks {
        Asks::Presence => format!("{side}: press Enter when only you can see the screen. "),
        Asks::Password => format!("{side}: type your password, {otherwise}: "),
        Asks::NewPassword => format!("{side}: choose a password, {otherwise}: "),
        Asks::NewPasswordOrNone => format!("{side}: choose a password, or press Enter for none: "),
    };
    let Some(answer) = console.ask_secret(&prompt) else { return Ok(false) };
    let password = answer.trim();
    let is_new = matches!(asks, Asks::NewPassword | Asks::NewPasswordOrNone);
    if password.is_empty() && matches!(asks, Asks::Password | Asks::NewPassword) {
        return Ok(false);
    }
    if is_new && !password.is_empty() && !is_confirmed(password, console)? {
        return Ok(true);
    }
    if let Err(refusal) = session.request(&Request::Password(password.to_owned())) {
        console.say(&refusal_sentence(&refusal))?;
    }
    Ok(true)
}

/// A password that was mistyped once could never be typed again.
fn is_confirmed(password: &str, console: &mut Console) -> io::Result<bool> {
    let is_same =
        console.ask_secret("Type it again: ").is_some_and(|again| again.trim() == password);
    if !is_same {
        console.say("The two were not the same.")?;
    }
    Ok(is_same)
}

/// At a terminal, `password` alone asks for it without echo, and either way it is typed twice.
pub fn with_password_asked(
    line: String,
    session: &Session,
    console: &mut Console,
) -> io::Result<String> {
    let can_ask = console.is_interactive() && session.may_set_password();
    let Some((_, typed)) = split_off_password(&line).filter(|_| can_ask) else { return Ok(line) };
    let password = match typed.trim() {
        "" => console.ask_secret("Choose a password: ").unwrap_or_default(),
        typed => typed.to_owned().into(),
    };
    let is_chosen = !password.trim().is_empty() && is_confirmed(password.trim(), console)?;
    Ok(if is_chosen { format!("password {}", *password) } else { String::new() })
}

/// A script is not asked, but told what to send.
pub fn remind_script(session: &mut Session, console: &mut Console) -> io::Result<()> {
    let Some(Gate { side, asks }) = session.gate() else { return Ok(()) };
    session.show_out();
    let verb = if asks == Asks::Password { "be let in" } else { "choose a password" };
    console.say(&format!("{side}: to {verb}, type password and then the password."))
}
