//! Plain lines, for people, pipes and screen readers: every event is a sentence.

mod board;
mod console;
mod editor;
mod handover;
pub mod menu;
mod studying;

use std::io;

use crossbeam_channel::never;

pub use console::Console;

use self::console::Input;
use self::studying::Studying;
use crate::host::{Session, Wake};
use crate::rules::{Refusal, Viewer};
use crate::table::{Event, Study, Table};
use crate::text::closed;

pub fn run(mut session: Session, mut console: Console) -> io::Result<()> {
    if !console.is_interactive() {
        session.trust_players();
    }
    let mut narrator = Narrator { board_is_stale: true, is_stepping: false, studies: Vec::new() };
    console.say(&introduction(session.table()))?;
    narrator.report(&mut session, &mut console)?;
    let conversation = converse(&mut narrator, &mut session, &mut console);
    session.quit();
    conversation?;
    console.stop_listening();
    narrator.report(&mut session, &mut console)?;
    if let Some(farewell) = session.farewell() {
        console.say(&farewell)?;
    }
    Ok(())
}

fn converse(
    narrator: &mut Narrator,
    session: &mut Session,
    console: &mut Console,
) -> io::Result<()> {
    let (mut input_is_open, mut is_listening) = (true, false);
    while !session.has_quit() && (input_is_open || session.is_busy()) {
        if !is_listening && session.gate().is_some() && console.is_interactive() {
            if !handover::pass_gate(session, console)? {
                break;
            }
            narrator.report(session, console)?;
            continue;
        }
        if !std::mem::replace(&mut is_listening, true) {
            handover::remind_script(session, console)?;
            console.listen();
        }
        // A script's next line is meant for after the computer's reply, but two computers would
        // never stop to read it.
        let waits = !console.is_interactive() && session.is_busy() && session.is_awaited();
        let input = if input_is_open && !waits { console.input() } else { never() };
        match session.wait(&input) {
            Wake::Input(Input::Line(line)) => {
                is_listening = false;
                narrator.submit(line, session, console)?;
            }
            Wake::Input(Input::EarlyLine(line)) => {
                is_listening = false;
                if !narrator.await_reply(session, console)? {
                    break;
                }
                narrator.submit(line, session, console)?;
            }
            Wake::Input(Input::Remark(text)) => console.say(&text)?,
            Wake::Input(Input::Leave) => break,
            Wake::InputClosed => input_is_open = false,
            Wake::Progress => narrator.report(session, console)?,
        }
    }
    Ok(())
}

struct Narrator {
    board_is_stale: bool,
    /// The board last changed by a step through a record, where the person has each side in turn.
    is_stepping: bool,
    /// The latest of each kind.
    studies: Vec<(Study, Studying)>,
}

impl Narrator {
    fn submit(
        &mut self,
        line: String,
        session: &mut Session,
        console: &mut Console,
    ) -> io::Result<()> {
        let verdict = session.submit(&handover::with_password_asked(line, session, console)?);
        self.report(session, console)?;
        match verdict.err().filter(|refusal| !refusal.is_ruling()) {
            Some(refusal) => console.say(&refusal_sentence(&refusal)),
            None => Ok(()),
        }
    }

    /// Holds a pasted line back as a script's would be. Says whether the person is still there.
    fn await_reply(&mut self, session: &mut Session, console: &mut Console) -> io::Result<bool> {
        while session.is_busy() && session.is_awaited() {
            match session.wait(&console.input()) {
                Wake::Progress => self.report(session, console)?,
                Wake::Input(Input::Remark(text)) => console.say(&text)?,
                Wake::Input(_) | Wake::InputClosed => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Tells what has happened, and shows the board once there is something to look at.
    fn report(&mut self, session: &mut Session, console: &mut Console) -> io::Result<()> {
        let mut wants_board = false;
        for event in session.take_events() {
            self.board_is_stale |= event.shows_board();
            if event.shows_board() && event != Event::Board {
                self.is_stepping = matches!(event, Event::Stepped(_));
            }
            match event {
                Event::Listed(words) => {
                    console
                        .say(&session.listing(&words).unwrap_or_else(|it| refusal_sentence(&it)))?;
                }
                Event::Board => wants_board = true,
                Event::Admitted(None) => {}
                Event::Study(study) => {
                    self.studies.retain(|(kind, _)| *kind != study);
                    let begun = Studying::begin(study, session.table(), console)?;
                    self.studies.extend(begun.map(|it| (study, it)));
                }
                Event::Replayed { entries, eyes, caption } => {
                    console.say(&(caption + &board::replayed(session.table(), entries, eyes)))?;
                }
                Event::Warning(_) => console.warn(&event.to_string())?,
                Event::Began(text) => {
                    console.say(&format!("{text}\n{}", introduction(session.table())))?;
                }
                event => console.say(&event.to_string())?,
            }
        }
        let table = session.table();
        // The reply is moments away, and two boards in a row are tiresome to listen to.
        let reply_is_due = session.is_busy() && table.has_person();
        let is_worth_showing = !reply_is_due && table.viewer() != Viewer::Outsider;
        if wants_board || (self.board_is_stale && is_worth_showing) {
            self.board_is_stale = false;
            console.say(&board::picture(table, !self.is_stepping))?;
        }
        Ok(())
    }
}

fn introduction(table: &Table) -> String {
    let rulebook = table.rulebook();
    let sides = [rulebook.first_mover, !rulebook.first_mover].into_iter();
    let named = sides.filter(|&side| table.name(side) != side.to_string());
    let players = String::from_iter(named.map(|side| format!(" {side}: {}.", table.name(side))));
    format!("{}.{players}\n{}\nType help for the commands.", table.title(), rulebook.primer)
}

fn refusal_sentence(refusal: &Refusal) -> String {
    let speaker = if refusal.call().is_some() { "Referee" } else { "Refused" };
    closed(format!("{speaker}: {refusal}"))
}
