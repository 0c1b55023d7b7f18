//! JSON lines: one object at the start, and one for each line of input.

mod distant;
pub mod lobby;

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use self::distant::{Distant, Greeting};
use crate::client::{self, Pager, words_for};
use crate::command::Command;
use crate::study::explorer::Continuation;

use crate::rules::{Reason, Refusal, Scene, Side};
use crate::session::{Connection, Event, Finding, PuzzleState, Snapshot, State, Status};
use crate::store::Row;
use crate::study::{self, Data};
use crate::tree::{Colour, Cursor, Mark};

#[derive(Serialize)]
struct Reply {
    ok: bool,
    error: Option<String>,
    #[serde(flatten)]
    status: Status,
    #[serde(flatten)]
    blind: Option<Blind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    audit: Option<String>,
    /// The viewer's list, while its verdict is awaited.
    #[serde(skip_serializing_if = "Option::is_none")]
    tries: Option<Vec<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    editing: bool,
    /// Null once a course has run out.
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<Option<PuzzleState>>,
    #[serde(flatten)]
    distant: Option<Distant>,
    #[serde(flatten)]
    greeting: Option<Greeting>,
    #[serde(flatten)]
    news: News,
}

/// What the events of one line add to the state.
#[derive(Default, Serialize)]
struct News {
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    /// The position that `replay` has come to.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    #[serde(flatten)]
    study: Option<Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<Vec<Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explore: Option<Vec<Continuation>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Bookmark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotation: Option<Signs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copied: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chat: Vec<Remark>,
    /// What happened, as the sentences of the plain interface.
    messages: Vec<String>,
    /// An ending that no call on a move has told of.
    #[serde(skip)]
    ending: Option<String>,
}

#[derive(Serialize)]
struct Remark {
    name: String,
    text: String,
}

/// What a recorded game has at the place that a step or an edit has come to.
#[derive(Serialize)]
struct Bookmark {
    number: Option<usize>,
    comment: Option<String>,
    /// The next move of the line, and then the first of each variation.
    next: Vec<String>,
}

/// What the move that led there has besides its comment.
#[derive(Serialize)]
struct Signs {
    glyphs: Vec<u8>,
    marks: Vec<NamedMark>,
}

#[derive(Serialize)]
struct NamedMark {
    colour: Colour,
    from: Option<String>,
    to: String,
}

impl Bookmark {
    fn of(cursor: &Cursor, state: &State) -> Bookmark {
        Bookmark {
            number: state.file.as_ref().map(|&(_, number)| number),
            comment: Some(cursor.comment()).filter(|text| !text.is_empty()),
            next: cursor
                .next_moves()
                .into_iter()
                .filter_map(|id| Some(cursor.tree[id].info()?.coordinates.clone()))
                .collect(),
        }
    }
}

impl Signs {
    fn of(cursor: &Cursor, scene: &Scene) -> Signs {
        let annotation = &cursor.tree[cursor.last_move()].annotation;
        let named = |Mark { colour, from, to }| NamedMark {
            colour,
            from: from.map(|it| scene.name(it)),
            to: scene.name(to),
        };
        Signs {
            glyphs: annotation.glyphs.clone(),
            marks: annotation.marks(scene).into_iter().map(named).collect(),
        }
    }
}

/// What the players of a blind game have heard, and what its viewer has besides their pieces.
#[derive(Serialize)]
struct Blind {
    heard: BTreeMap<String, Vec<String>>,
    refused: Vec<String>,
    guesses: BTreeMap<String, &'static str>,
}

impl Blind {
    fn of(state: &Snapshot, heard: BTreeMap<String, Vec<String>>) -> Blind {
        let scene = &state.scene;
        let guess = |spot| Some((scene.name(spot), scene.cell(spot).guess?.shape.name()));
        Blind {
            heard,
            refused: state.refused_tries().map(|info| info.coordinates.clone()).collect(),
            guesses: Scene::spots(scene.size).filter_map(guess).collect(),
        }
    }
}

pub fn run(
    connection: &mut dyn Connection,
    lines: impl Iterator<Item = io::Result<String>>,
    output: impl Write,
    warnings: impl Write,
) -> io::Result<()> {
    run_after(None, connection, lines, output, warnings)
}

/// The first object answers a line that has already been given, and perhaps refused.
fn run_after(
    mut refusal: Option<Refusal>,
    connection: &mut dyn Connection,
    mut lines: impl Iterator<Item = io::Result<String>>,
    mut output: impl Write,
    mut warnings: impl Write,
) -> io::Result<()> {
    let (mut pager, mut welcome) = (Pager::default(), client::welcome(&connection.state()));
    let mut converse = || loop {
        connection.settle();
        let state = connection.state();
        // It is for the lobby to answer.
        if state.errand.is_some() {
            return Ok(());
        }
        let mut reply = reply(connection, &mut pager, refusal.take(), &mut warnings)?;
        if let Some(words) = welcome.take() {
            reply.greeting = state.welcome.as_deref().map(Greeting::of);
            reply.news.messages.insert(0, words);
        }
        writeln!(output, "{}", serde_json::to_string(&reply)?)?;
        output.flush()?;
        let line = if state.has_quit { None } else { lines.next().transpose()? };
        let Some(line) = line else { return Ok(()) };
        refusal = connection.submit(&line).err();
    };
    let conversation = converse();
    connection.quit();
    conversation
}

fn reply(
    connection: &mut dyn Connection,
    pager: &mut Pager,
    mut refusal: Option<Refusal>,
    warnings: &mut impl Write,
) -> io::Result<Reply> {
    let (mut state, mut news) = (connection.state(), News::default());
    for event in connection.take_events() {
        if let (Event::Warning(_) | Event::Failed { .. }, Some(words)) =
            (&event, words_for(&event, &state))
        {
            writeln!(warnings, "{words}")?;
        }
        refusal = news.absorb(event, &state, pager).err().or(refusal);
    }
    // The log has every call but two kinds.
    let complete = |(side, mut words): (Side, Vec<String>)| {
        words.extend(
            refusal
                .as_ref()
                .and_then(Refusal::call)
                .filter(|_| state.blind_viewer() == Some(side))
                .map(str::to_owned),
        );
        words.extend(news.ending.clone());
        (side.to_string().to_lowercase(), words)
    };
    let heard = state
        .rulebook()
        .is_blind
        .then(|| connection.take_heard().into_iter().map(complete).collect());
    if state.is_leaving && connection.send(&Command::HandOver).is_ok() {
        state = connection.state();
        news.messages.extend(state.stage.and_then(|_| connection.farewell()));
    }
    Ok(Reply {
        ok: refusal.is_none(),
        error: refusal.map(|refusal| refusal.to_string()),
        status: state.status(),
        blind: heard.map(|heard| Blind::of(&state, heard)),
        stage: state.stage.map(|stage| stage.to_string()),
        audit: state.finding.map(Finding::word),
        tries: state
            .sent_list
            .as_ref()
            .map(|list| list.tries.iter().map(|it| it.coordinates.clone()).collect()),
        editing: state.is_editing,
        puzzle: state.training.as_ref().map(|it| it.puzzle.clone()),
        distant: Distant::of(&state),
        greeting: None,
        news,
    })
}

impl News {
    fn absorb(&mut self, event: Event, state: &State, pager: &mut Pager) -> Result<(), Refusal> {
        // The calls are in `heard`, where each goes to the right person.
        if !matches!(event, Event::Called(_) | Event::Admitted(_)) {
            self.messages.extend(words_for(&event, state));
        }
        match event {
            Event::Study(subject) => {
                let results = study::settle(*subject, state.equipment.clone())?;
                self.messages.push(results.text);
                self.study = Some(results.data);
            }
            Event::Listed(Some(words)) => self.games = Some(client::search(state, &words)?),
            Event::Explored { words, lists_games: true } => {
                let (findings, _) = client::explore(state, &words, usize::MAX, |_| {})?;
                self.games = Some(findings.games.iter().map(|(_, game)| game.row()).collect());
            }
            Event::Explored { words, .. } => {
                let (findings, warnings) = client::explore(state, &words, 0, |_| {})?;
                self.messages.extend(
                    warnings.into_iter().filter_map(|it| words_for(&Event::Warning(it), state)),
                );
                self.messages.push(findings.to_string());
                self.explore = Some(findings.moves);
            }
            Event::Listed(None) => self.messages.push(pager.page(state, None)?),
            Event::Stepped(cursor) | Event::Edited(_, cursor) => {
                self.annotation = Some(Signs::of(&cursor, &state.scene));
                self.record = Some(Bookmark::of(&cursor, state));
            }
            Event::Replayed { entries, eyes } => {
                self.replay = state.sheet_as(eyes).view_after(entries).setup().position;
            }
            Event::Hint(info) => self.hint = Some(info.coordinates),
            Event::Copied(_, text) => self.copied = Some(text),
            Event::Said { name, text } => self.chat.push(Remark { name, text }),
            Event::Ended(outcome) if Reason::OFF_THE_BOARD.contains(&outcome.reason) => {
                self.ending = Some(outcome.to_string());
            }
            _ => {}
        }
        Ok(())
    }
}
