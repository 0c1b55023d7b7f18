//! A visit to a club in plain lines.

use std::io;

use crossbeam_channel::select;

use super::{Console, Input};
use crate::client::lobby::{Reception, receive, seek_sentence};
use crate::client::refusal_sentence;
use crate::command::{Command, LobbyCommand};
use crate::session::{Connection, Visitor};

pub fn run(visitor: &Visitor, console: &mut dyn Console) -> io::Result<()> {
    console.say(&format!(
        "The Boardroom club. You are {}. {}",
        visitor.name(),
        visitor.welcome.text(false)
    ))?;
    let mut errand = String::new();
    while let Some(mut table) = choose(visitor, console, errand)? {
        super::run(&mut *table, console)?;
        let Some(next) = visitor.come_back(table) else { break };
        errand = next;
    }
    Ok(())
}

/// The next table, or nothing if the person leaves.
fn choose(
    visitor: &Visitor,
    console: &mut dyn Console,
    errand: String,
) -> io::Result<Option<Box<dyn Connection>>> {
    let (mut line, mut last_seek, mut is_greeted) =
        (Some(errand).filter(|it| !it.is_empty()), 0, false);
    while !visitor.line.is_cut() {
        if let Some(mut table) = visitor.take_table() {
            let refusal = line.and_then(|line| table.submit(&line).err());
            refusal.map_or(Ok(()), |it| console.say(&refusal_sentence(&it)))?;
            return Ok(Some(table));
        }
        if !std::mem::replace(&mut is_greeted, true) {
            console.say(
                "You are in the lobby. Type seek chess, play chess, seeks, tables, board off, or help.",
            )?;
        }
        for row in visitor
            .listing()
            .seeks
            .iter()
            .filter(|row| row.number > last_seek && Some(row.number) != visitor.seek())
        {
            console.say(&seek_sentence(row))?;
        }
        last_seek =
            visitor.listing().seeks.last().map_or(last_seek, |row| row.number.max(last_seek));
        if let Some(Ok(Command::Board(Some(is_on)))) = line.as_deref().map(str::parse) {
            console.set_by_ear(!is_on);
            console.say(if is_on { "The board is on." } else { "The board is off." })?;
            line = None;
        }
        match line.take().map(|line| receive(visitor, &line)) {
            Some(Ok(Reception::Seated(table))) => return Ok(Some(table)),
            Some(Ok(Reception::Answered(LobbyCommand::Quit, _))) => break,
            Some(Ok(Reception::Answered(LobbyCommand::Nothing, _))) | None => {}
            Some(Ok(Reception::Answered(_, words))) => console.say(&words)?,
            Some(Err(refusal)) => console.say(&refusal_sentence(&refusal))?,
        }
        console.listen();
        select! {
            recv(console.input()) -> input => match input {
                Ok(Input::Line(typed) | Input::EarlyLine(typed)) => line = Some(typed),
                Ok(Input::News) => {}
                Ok(Input::Leave) | Err(_) => break,
            },
            recv(visitor.line.bell()) -> _ => {}
        }
    }
    Ok(None)
}
