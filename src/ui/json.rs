//! JSON lines: one object at the start, and one for each line of input.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use serde::Serialize;

use crate::host::Session;
use crate::lines::read_line;
use crate::rules::{Refusal, Side};
use crate::table::{Event, Status};

#[derive(Serialize)]
struct Reply {
    ok: bool,
    error: Option<String>,
    #[serde(flatten)]
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heard: Option<BTreeMap<String, Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<String>,
    /// What happened, as the sentences of the plain interface.
    messages: Vec<String>,
}

pub fn run(
    mut session: Session,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    session.hold_computers();
    session.trust_players();
    reply(&mut session, None, &mut output)?;
    while !session.has_quit() {
        let Some(line) = read_line(&mut input)? else { break };
        let refusal = session.submit(&line).err();
        reply(&mut session, refusal, &mut output)?;
    }
    session.quit();
    Ok(())
}

fn reply(
    session: &mut Session,
    refusal: Option<Refusal>,
    output: &mut impl Write,
) -> io::Result<()> {
    session.settle();
    let (mut hint, mut ending, mut messages) = (None, None, Vec::new());
    for event in session.take_events() {
        match &event {
            // The calls are in `heard`, where each goes to the right person.
            Event::Board | Event::Called(_) | Event::Admitted(_) => continue,
            Event::Hint(choice) => hint = Some(choice.coordinates.clone()),
            Event::Ended(outcome) if session.table().ended_off_the_board() => {
                ending = Some(outcome.to_string());
            }
            Event::Warning(_) | Event::Failed { .. } => writeln!(io::stderr(), "{event}")?,
            _ => {}
        }
        messages.push(event.to_string());
    }
    let heard =
        session.table().rulebook().is_blind.then(|| heard(session, refusal.as_ref(), ending));
    if session.gate().is_some() && session.table().admitted().is_some() {
        session.show_out();
        messages.extend(session.stage().and_then(|_| session.farewell()));
    }
    let (ok, error) = (refusal.is_none(), refusal.map(|refusal| refusal.to_string()));
    let stage = session.stage().map(|stage| stage.to_string());
    let reply = Reply { ok, error, status: session.status(), hint, heard, stage, messages };
    writeln!(output, "{}", serde_json::to_string(&reply)?)?;
    output.flush()
}

/// The calls in the log, and the two kinds that it does not hold.
fn heard(
    session: &mut Session,
    refusal: Option<&Refusal>,
    ending: Option<String>,
) -> BTreeMap<String, Vec<String>> {
    let speaker = session.table().blind_viewer();
    let complete = |(side, mut words): (Side, Vec<String>)| {
        words.extend(
            refusal.and_then(Refusal::call).filter(|_| speaker == Some(side)).map(str::to_owned),
        );
        words.extend(ending.clone());
        (side.to_string().to_lowercase(), words)
    };
    session.take_heard().into_iter().map(complete).collect()
}
