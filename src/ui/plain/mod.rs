//! Plain lines, for people, pipes and screen readers: every event is a sentence.

mod board;
mod console;
mod editor;
pub mod menu;

use std::io;

use crossbeam_channel::never;

pub use console::Console;

use self::console::Input;
use crate::host::{Session, Wake};
use crate::rules::Refusal;
use crate::table::{Event, Table};

pub fn run(mut session: Session, mut console: Console) -> io::Result<()> {
    let mut narrator = Narrator { board_is_stale: true };
    console.say(&introduction(session.table()))?;
    narrator.report(&mut session, &mut console)?;
    console.listen();

    let mut input_is_open = true;
    while !session.has_quit() && (input_is_open || session.is_busy()) {
        // A script's next line is meant for after the computer's reply, but two computers would
        // never stop to read it.
        let waits = !console.is_interactive() && session.is_busy() && session.is_awaited();
        let input = if input_is_open && !waits { console.input() } else { never() };
        match session.wait(&input) {
            Wake::Input(Input::Line(line)) => {
                let verdict = session.submit(&line);
                narrator.report(&mut session, &mut console)?;
                if let Err(refusal) = verdict {
                    console.say(&refusal_sentence(&refusal))?;
                }
                if !session.has_quit() {
                    console.listen();
                }
            }
            Wake::Input(Input::Leave) => break,
            Wake::InputClosed => input_is_open = false,
            Wake::Progress => narrator.report(&mut session, &mut console)?,
        }
    }
    session.quit();
    console.stop_listening();
    narrator.report(&mut session, &mut console)?;
    if session.is_saved() && session.table().outcome().is_none() {
        console.say("The game is saved. To go on with it, run: boardroom continue")?;
    }
    Ok(())
}

struct Narrator {
    board_is_stale: bool,
}

impl Narrator {
    /// Tells what has happened, and shows the board once there is something to look at.
    fn report(&mut self, session: &mut Session, console: &mut Console) -> io::Result<()> {
        let mut wants_board = false;
        for event in session.take_events() {
            self.board_is_stale |= event.shows_board();
            match event {
                Event::Board => wants_board = true,
                Event::Warning(_) => console.warn(&event.to_string())?,
                Event::Began(text) => {
                    console.say(&format!("{text}\n{}", introduction(session.table())))?
                }
                event => console.say(&event.to_string())?,
            }
        }
        let table = session.table();
        // The reply is moments away, and two boards in a row are tiresome to listen to.
        let reply_is_due = session.is_busy() && table.has_person();
        if wants_board || (self.board_is_stale && !reply_is_due) {
            self.board_is_stale = false;
            console.say(&board::picture(table))?;
        }
        Ok(())
    }
}

fn introduction(table: &Table) -> String {
    let rulebook = table.rulebook();
    let player = |side| format!("{side}: {}.", table.name(side));
    let (first, second) = (player(rulebook.first_mover), player(!rulebook.first_mover));
    format!(
        "{}. {first} {second}\n{}\nType help for the commands.",
        rulebook.title, rulebook.primer
    )
}

fn refusal_sentence(refusal: &Refusal) -> String {
    let reason = refusal.to_string();
    // A full stop after a command to type would be typed with it.
    let is_closed = reason.ends_with('?') || reason.contains("type: ");
    format!("Refused: {reason}{}", if is_closed { "" } else { "." })
}
