//! JSON lines: one object at the start, and one for each line of input.

use std::io::{self, BufRead, Write};

use serde::Serialize;

use crate::host::Session;
use crate::lines::read_line;
use crate::rules::Refusal;
use crate::table::{Event, Status};

#[derive(Serialize)]
struct Reply {
    ok: bool,
    error: Option<String>,
    #[serde(flatten)]
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    /// What happened, as the sentences of the plain interface.
    messages: Vec<String>,
}

pub fn run(
    mut session: Session,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    session.hold_computers();
    reply(&mut session, Ok(()), &mut output)?;
    while !session.has_quit() {
        let Some(line) = read_line(&mut input)? else { break };
        let verdict = session.submit(&line);
        reply(&mut session, verdict, &mut output)?;
    }
    session.quit();
    Ok(())
}

fn reply(
    session: &mut Session,
    verdict: Result<(), Refusal>,
    output: &mut impl Write,
) -> io::Result<()> {
    session.settle();
    let (mut hint, mut messages) = (None, Vec::new());
    for event in session.take_events() {
        match &event {
            Event::Board => continue,
            Event::Hint(choice) => hint = Some(choice.coordinates.clone()),
            Event::Warning(_) | Event::Failed { .. } => writeln!(io::stderr(), "{event}")?,
            _ => {}
        }
        messages.push(event.to_string());
    }
    let (ok, error) = (verdict.is_ok(), verdict.err().map(|refusal| refusal.to_string()));
    let reply = Reply { ok, error, status: session.table().status(), hint, messages };
    writeln!(output, "{}", serde_json::to_string(&reply)?)?;
    output.flush()
}
