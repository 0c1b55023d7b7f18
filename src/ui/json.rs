//! JSON lines: one object at the start, and one for each line of input.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use serde::Serialize;

use crate::host::{Row, Session};
use crate::lines::read_line;
use crate::rules::{MoveCode, Refusal, Scene, Side};
use crate::table::{Event, Status, Table};
use crate::tools::study::{Assignment, Data};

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
    #[serde(flatten)]
    private: Option<Private>,
    /// The position that `replay` has come to.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    #[serde(flatten)]
    study: Option<Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<Vec<Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Bookmark>,
    /// What happened, as the sentences of the plain interface.
    messages: Vec<String>,
}

/// What a recorded game has at the place that a step has come to.
#[derive(Serialize)]
struct Bookmark {
    number: usize,
    comment: Option<String>,
    /// The next move of the line, and then the first of each variation.
    next: Vec<String>,
}

impl Bookmark {
    fn of(session: &Session) -> Option<Bookmark> {
        let (reading, view) = (session.reading()?, session.table().view());
        let coordinates = |&node: &usize| {
            let mv = view.read_move(&reading.outline[node].text).unwrap_or(MoveCode::NULL);
            view.describe(mv).coordinates
        };
        let next = reading.node().children.iter().map(coordinates).collect();
        let comment = Some(reading.comment()).filter(|text| !text.is_empty());
        Some(Bookmark { number: reading.number, comment, next })
    }
}

/// What the viewer of a blind game has besides their pieces.
#[derive(Serialize)]
struct Private {
    refused: Vec<String>,
    guesses: BTreeMap<String, &'static str>,
}

impl Private {
    fn of(table: &Table) -> Private {
        let scene = table.scene();
        let guess = |spot| Some((scene.name(spot), scene.cell(spot).guess?.shape.name()));
        Private {
            refused: table.refused_tries().into_iter().map(|choice| choice.coordinates).collect(),
            guesses: Scene::spots(scene.size).filter_map(guess).collect(),
        }
    }
}

pub fn run(mut session: Session, input: impl BufRead, output: impl Write) -> io::Result<()> {
    session.hold_computers();
    session.trust_players();
    let conversation = converse(&mut session, input, output);
    session.quit();
    conversation
}

fn converse(
    session: &mut Session,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    reply(session, None, &mut output)?;
    while !session.has_quit()
        && let Some(line) = read_line(&mut input)?
    {
        let refusal = session.submit(&line).err();
        reply(session, refusal, &mut output)?;
    }
    Ok(())
}

fn reply(
    session: &mut Session,
    mut refusal: Option<Refusal>,
    output: &mut impl Write,
) -> io::Result<()> {
    session.settle();
    let (mut hint, mut ending, mut messages) = (None, None, Vec::new());
    let (mut replay, mut study, mut games, mut record) = (None, None, None, None);
    for event in session.take_events() {
        match &event {
            // The calls are in `heard`, where each goes to the right person.
            Event::Board | Event::Called(_) | Event::Admitted(_) => continue,
            Event::Study(kind) => {
                match Assignment::settle(*kind, session.table()) {
                    Ok(results) => {
                        messages.push(results.text);
                        study = Some(results.data);
                    }
                    Err(fault) => refusal = Some(fault),
                }
                continue;
            }
            Event::Listed(words) => {
                games = session.search(words).map_err(|fault| refusal = Some(fault)).ok();
                continue;
            }
            Event::Stepped(_) => record = Bookmark::of(session),
            Event::Replayed { entries, eyes, .. } => {
                replay = session.table().view_after(*entries, *eyes).setup().position;
            }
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
    let (status, private) =
        (session.status(), heard.as_ref().map(|_| Private::of(session.table())));
    let reply = Reply {
        ok,
        error,
        status,
        hint,
        heard,
        stage,
        private,
        replay,
        study,
        games,
        record,
        messages,
    };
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
