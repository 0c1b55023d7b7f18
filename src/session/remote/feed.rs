//! What a host's machine says to `boardroom join`: a JSON line for each thing that happens, and a verdict for each line typed.

use std::io::{self, Write};

use crossbeam_channel::Receiver;
use serde::{Deserialize, Serialize};

use crate::session::meeting::DISPLACED;
use crate::session::mirror::News;
use crate::session::{Connection, Event, Wake};

/// The environment variable by which a client of the `json` command asks for this instead, and its value.
pub const REQUEST: (&str, &str) = ("BOARDROOM_FEED", "1");

#[derive(Serialize, Deserialize)]
pub(super) enum Dispatch {
    /// It comes first.
    Welcome {
        notice: String,
        rejoin: Option<String>,
    },
    News(News),
    /// It follows the report of what the line did.
    Verdict {
        refusal: Option<String>,
        is_ruling: bool,
    },
}

/// `line_of` gives nothing for input that ends the conversation.
pub fn run<T>(
    connection: &mut dyn Connection,
    input: &Receiver<T>,
    line_of: fn(T) -> Option<String>,
    mut output: impl Write,
) -> io::Result<()> {
    let welcome = connection.state().welcome.unwrap_or_default();
    let mut due =
        vec![Dispatch::Welcome { notice: welcome.notice.clone(), rejoin: welcome.rejoin.clone() }];
    let (mut paired, mut reported, mut verdict) = (None, None, None);
    while let Some((pairing, report)) = connection.report() {
        if paired.replace(pairing.id.clone()).as_ref() != Some(&pairing.id) {
            due.push(Dispatch::News(News::Paired(pairing)));
            reported = None;
        }
        // A report that says nothing new would still tell that something hidden had happened.
        let gist = Some(report.timeless());
        if std::mem::replace(&mut reported, gist) != reported || verdict.is_some() {
            due.push(Dispatch::News(News::Report(report.into())));
        }
        for event in connection.take_events() {
            if let Event::Said { name, text } = event {
                due.push(Dispatch::News(News::Said { name, text }));
            }
        }
        for dispatch in due.drain(..).chain(verdict.take()) {
            writeln!(output, "{}", serde_json::to_string(&dispatch)?)?;
        }
        output.flush()?;
        if connection.state().has_quit {
            break;
        }
        match connection.wait(input, None) {
            Wake::Input(input) => {
                let Some(line) = line_of(input) else { return Ok(()) };
                let refusal = connection.submit(&line).err();
                let is_ruling = refusal.as_ref().is_some_and(|it| it.is_ruling());
                verdict = Some(Dispatch::Verdict {
                    refusal: refusal.map(|it| it.to_string()),
                    is_ruling,
                });
            }
            Wake::InputClosed => return Ok(()),
            Wake::Progress => {}
        }
    }
    let words = connection.farewell().unwrap_or_default();
    // A host who has only stopped for now is worth calling again.
    let is_final = words == DISPLACED || connection.state().outcome.is_some();
    let closed = Dispatch::News(if is_final { News::Closed(words) } else { News::Told(words) });
    writeln!(output, "{}", serde_json::to_string(&closed)?)?;
    output.flush()
}
