//! A visit to a club in JSON lines. Each line is answered by the lobby or by a table, whichever it leaves the visitor at.

use std::io::{self, Write};

use serde::Serialize;

use super::distant::Greeting;
use crate::client::lobby::{Reception, receive};
use crate::command::LobbyCommand;
use crate::session::{SeekRow, TableRow, Visitor};

#[derive(Serialize)]
struct Reply<'r> {
    ok: bool,
    error: Option<String>,
    lobby: bool,
    name: String,
    /// The number of the visitor's own.
    seek: Option<usize>,
    seeks: &'r [SeekRow],
    tables: &'r [TableRow],
    #[serde(flatten)]
    greeting: Option<Greeting>,
    messages: Vec<String>,
}

pub fn run(
    visitor: &Visitor,
    mut lines: impl Iterator<Item = io::Result<String>>,
    mut output: impl Write,
) -> io::Result<()> {
    let mut line: Option<String> = None;
    loop {
        let (reception, refusal) = match (visitor.take_table(), line.as_deref()) {
            (Some(mut table), line) => {
                let refusal = line.and_then(|line| table.submit(line).err());
                (Ok(Reception::Seated(table)), refusal)
            }
            (None, Some(line)) => (receive(visitor, line), None),
            (None, None) => {
                (Ok(Reception::Answered(LobbyCommand::Nothing, visitor.welcome.text(false))), None)
            }
        };
        let (is_last, words, error) = match reception {
            Ok(Reception::Seated(mut table)) => {
                super::run_after(refusal, &mut *table, &mut lines, &mut output, io::sink())?;
                let Some(errand) = visitor.come_back(table) else { return Ok(()) };
                line = Some(errand);
                continue;
            }
            Ok(Reception::Answered(command, words)) => {
                (matches!(command, LobbyCommand::Quit), words, None)
            }
            Err(refusal) => (false, String::new(), Some(refusal.to_string())),
        };
        let listing = visitor.listing();
        let reply = Reply {
            ok: error.is_none(),
            error,
            lobby: true,
            name: visitor.name(),
            seek: visitor.seek(),
            seeks: &listing.seeks,
            tables: &listing.tables,
            greeting: line.is_none().then(|| Greeting::of(&visitor.welcome)),
            messages: words.lines().map(str::to_owned).collect(),
        };
        writeln!(output, "{}", serde_json::to_string(&reply)?)?;
        output.flush()?;
        line = if is_last || visitor.line.is_cut() { None } else { lines.next().transpose()? };
        if line.is_none() {
            return Ok(());
        }
    }
}
