//! A club's lobby in words.

use crate::command::{LOBBY_HELP, LobbyCommand};
use crate::rules::Refusal;
use crate::session::{Connection, SeekRow, TableRow, Visitor};

/// What comes of a line that is typed in the lobby.
pub enum Reception {
    /// With the command, and what to say of it.
    Answered(LobbyCommand, String),
    /// The line has led to a table.
    Seated(Box<dyn Connection>),
}

pub fn receive(visitor: &Visitor, line: &str) -> Result<Reception, Refusal> {
    let command = line.parse()?;
    visitor.send(&command)?;
    let list = |rows: Vec<String>, none: &str| {
        if rows.is_empty() { none.to_owned() } else { rows.join("\n") }
    };
    let words = match &command {
        LobbyCommand::Wait => {
            let mut table =
                visitor.await_table().ok_or(Refusal::new("you are not seeking a game"))?;
            return table.submit("wait").map(|()| Reception::Seated(table));
        }
        LobbyCommand::Seek(seek) if seek.level.is_none() => {
            "Your seek is on offer. The game begins once someone accepts it.".to_owned()
        }
        LobbyCommand::Seek(_) | LobbyCommand::Accept(_) | LobbyCommand::Watch(_) => {
            return visitor
                .take_table()
                .map(Reception::Seated)
                .ok_or(Refusal::new("the table has gone"));
        }
        LobbyCommand::Cancel => "Your seek is withdrawn.".to_owned(),
        LobbyCommand::Seeks => list(
            visitor.listing().seeks.iter().map(seek_sentence).collect(),
            "Nobody is seeking a game.",
        ),
        LobbyCommand::Tables => {
            let sentence = |row: &TableRow| {
                format!("Table {}: {}: {}.", row.number, pairing(row), table_terms(row))
            };
            list(
                visitor.listing().tables.iter().map(sentence).collect(),
                "No game is being played.",
            )
        }
        LobbyCommand::Name(name) => format!("You are now called {name}."),
        LobbyCommand::Help => LOBBY_HELP.to_owned(),
        LobbyCommand::Quit | LobbyCommand::Nothing => String::new(),
    };
    Ok(Reception::Answered(command, words))
}

pub fn seek_sentence(row: &SeekRow) -> String {
    format!("Seek {}: {} would play {}.", row.number, row.name, seek_terms(row))
}

/// `chess, 5+3, as White`.
pub fn seek_terms(row: &SeekRow) -> String {
    let terms = [row.game.to_owned(), row.clock.clone().unwrap_or("no clock".to_owned())]
        .into_iter()
        .chain(row.options.iter().map(|(name, value)| format!("{name} {value}")))
        .chain(row.has_own_position.then(|| "from a set position".to_owned()))
        .chain(row.side.map(|side| format!("as {side}")));
    Vec::from_iter(terms).join(", ")
}

pub fn pairing(row: &TableRow) -> String {
    format!("{} against {}", row.white, row.black)
}

pub fn table_terms(row: &TableRow) -> String {
    let state = if row.is_over { "over" } else { row.clock.as_deref().unwrap_or("no clock") };
    format!("{}, {state}", row.game)
}
