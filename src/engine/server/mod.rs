//! Boardroom as an engine. Commands are read on one thread and searches run on another, so that
//! `stop`, `isready` and `ping` are answered at once.

mod go;
mod gtp;
mod nboard;
mod search;
mod uci;
mod uci_options;

use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::sync::{Arc, Mutex, PoisonError};

use crate::games::{GameKind, Protocol};
use crate::lines::read_line;
use crate::rules::{Game, Refusal, Side, require_short};
use crate::search::Level;

const NAME: &str = "Boardroom";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Whether to read another line.
#[derive(PartialEq, Eq)]
enum Next {
    Line,
    Quit,
}

/// One protocol's commands.
trait Dialect {
    fn obey(&mut self, line: &str) -> Result<Next, Refusal>;

    /// Tells the client that its last line was refused.
    fn complain(&self, refusal: &Refusal);

    /// The input has ended: a search that has a limit is still seen through.
    fn finish(&mut self) {}
}

/// Speaks whichever of the game's protocols the first line is in, until `quit` or the end of input.
pub fn serve(
    kind: &'static GameKind,
    level: Level,
    mut input: impl BufRead,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let output = Output(Arc::new(Mutex::new((Box::new(output), None))));
    let mut dialect = None;
    while let Some(line) = read_line(&mut input)? {
        let is_short = require_short(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            continue;
        }
        let dialect = dialect.get_or_insert_with(|| choose(kind, level, line, output.clone()));
        match is_short.and_then(|()| dialect.obey(line)) {
            Ok(Next::Quit) => return Ok(()),
            Ok(Next::Line) => {}
            Err(refusal) => dialect.complain(&refusal),
        }
        output.check()?;
    }
    dialect.iter_mut().for_each(|dialect| dialect.finish());
    output.check()
}

fn choose(kind: &'static GameKind, level: Level, line: &str, output: Output) -> Box<dyn Dialect> {
    let named = kind
        .protocols
        .iter()
        .find(|protocol| line.split_whitespace().any(|it| it == protocol.keyword()));
    match *named.unwrap_or(&kind.protocols[0]) {
        protocol @ (Protocol::Uci | Protocol::Uai) => {
            Box::new(uci::Uci::new(kind, protocol, level, output))
        }
        Protocol::Gtp => Box::new(gtp::Gtp::new(kind, level, output)),
        Protocol::NBoard => Box::new(nboard::NBoard::new(kind, level, output)),
    }
}

/// The margin of a game of discs that is over, with the empty squares counted for the winner.
fn black_lead(game: &Arc<dyn Game>) -> Option<i32> {
    let scene = game.mover_view().scene();
    let lead = |winner: Side| (scene.cells.len() as u32 - 2 * scene.tally[!winner]) as i32;
    Some(
        game.outcome()?.winner.map_or(0, |it| if it == Side::Black { lead(it) } else { -lead(it) }),
    )
}

/// The stream, and its first failure.
type Sink = (Box<dyn Write + Send>, Option<io::Error>);

/// Whole lines, from either thread.
#[derive(Clone)]
struct Output(Arc<Mutex<Sink>>);

impl Output {
    fn send(&self, line: impl Display) {
        let (stream, failure) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let result = stream.write_all(format!("{line}\n").as_bytes()).and_then(|()| stream.flush());
        *failure = failure.take().or(result.err());
    }

    fn check(&self) -> io::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.take().map_or(Ok(()), Err)
    }
}
