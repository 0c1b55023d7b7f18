//! Turns a raw record into a checked game: tells which game it is of, and plays every move.

mod naming;
mod replay;
#[cfg(test)]
mod tests;

use compact_str::CompactString;

pub use naming::{assume_game, first_mover_in};
pub use replay::{Purpose, Replayer, replay};

use self::naming::{candidates, could_be};
use self::replay::{Failure, Played};
use super::{Entry, REGISTRY};
use crate::record::pgn::Numbering;
use crate::record::{Fault, Format, Found, NULL_MOVE, ReadError, Record, Variation};
use crate::rules::{Refusal, Setup, Side, result_word};
use crate::table::{
    Occasion, Options, Table, is_own_format, read_result, result_text, setup_from_tags,
};
use crate::text::is_control;

/// A record in which every move is legal and every forced pass is in its place.
#[derive(Clone)]
pub struct Checked {
    pub entry: &'static Entry,
    pub record: Record,
    pub start: Setup,
    pub numbering: Numbering,
    /// The main line, in coordinates.
    pub moves: Vec<CompactString>,
    /// The last position, if there is no move in it.
    pub end: Option<String>,
    /// The winner or the draw, if the game has ended.
    pub winner: Option<Option<Side>>,
    /// What was wrong with it and did not stop it being read.
    pub warnings: Vec<ReadError>,
}

/// Checks one game of a file.
pub fn check(found: Found, purpose: Purpose) -> Result<Checked, ReadError> {
    let Found { place, format, record, mut remarks } = found;
    let mut checked = record
        .and_then(|record| check_record(record, format, purpose, &mut remarks))
        .map_err(|fault| place.of(fault))?;
    if checked.entry.rulebook.is_blind {
        // Only a referee can check the tries.
        let (rulebook, record) = (checked.entry.rulebook, checked.clone().into_explicit_record());
        Table::from_record(rulebook, record, &Options::default(), &Occasion::default())
            .map_err(|fault| place.of(fault))?;
    }
    checked.warnings = remarks.into_iter().map(|remark| place.of(remark)).collect();
    Ok(checked)
}

/// Tells which game a record in PGN is of, and replays it.
pub fn table_from_record(
    record: Record,
    options: &Options,
    occasion: &Occasion,
) -> Result<Table, Refusal> {
    check_record(record, Format::Pgn, Purpose::Check, &mut Vec::new())?
        .into_table(options, occasion)
}

fn check_record(
    mut record: Record,
    format: Format,
    purpose: Purpose,
    remarks: &mut Vec<Fault>,
) -> Result<Checked, Fault> {
    // A newer version may well have saved a game that this one does not know.
    is_own_format(&record.tags).map_err(|cause| Fault::new(0, cause))?;
    let (entries, is_named) = candidates(&mut record, format)?;
    let mut farthest: Option<Failure> = None;
    for entry in entries {
        match play(entry, &mut record, purpose, remarks) {
            Ok(played) => {
                let winner =
                    settle_result(entry, &record, played.end.as_ref().map(|it| it.1), remarks);
                let (Played { start, numbering, moves, end }, warnings) = (played, Vec::new());
                let end = end.map(|(position, _)| position);
                return Ok(Checked {
                    entry,
                    record,
                    start,
                    numbering,
                    moves,
                    end,
                    winner,
                    warnings,
                });
            }
            Err(failure) if farthest.as_ref().is_some_and(|it| it.progress >= failure.progress) => {
            }
            Err(failure) => farthest = Some(failure),
        }
    }
    let mut fault =
        farthest.map_or_else(|| Fault::new(0, format!("no game comes as {format}")), |it| it.fault);
    // To guess one of these would turn a slip in a game of chess into another game.
    let mut others = REGISTRY.iter().filter(|entry| !is_named && could_be(entry, format));
    if let Some(other) =
        others.find(|it| play(it, &mut record, Purpose::Check, &mut Vec::new()).is_ok())
    {
        fault.cause += &format!("; if this is {0}, give --variant {0}", other.rulebook.name);
    }
    Err(fault)
}

fn play(
    entry: &Entry,
    record: &mut Record,
    purpose: Purpose,
    remarks: &mut Vec<Fault>,
) -> Result<Played, Failure> {
    let setup = setup_from_tags(entry.rulebook, &record.tags);
    (entry.replay)(entry.rulebook, &setup, record, purpose, remarks)
}

/// A finished board outranks the `Result` tag, which outranks the result after the moves.
fn settle_result(
    entry: &Entry,
    record: &Record,
    on_board: Option<Option<Side>>,
    remarks: &mut Vec<Fault>,
) -> Option<Option<Side>> {
    let read = |text: Option<&str>| read_result(entry.rulebook.first_mover, text?);
    let (in_tag, at_end) = (read(record.tags.get("Result")), read(record.result.as_deref()));
    let winner = on_board.or(in_tag).or(at_end);
    let other = [in_tag, at_end].into_iter().find(|stated| stated.is_some() && *stated != winner);
    if let Some(other) = other {
        let [taken, other] = [winner, other].map(|it| result_text(entry.rulebook, it));
        let source = if on_board.is_some() { "the board" } else { "the Result tag" };
        let cause =
            format!("the result is taken to be {taken}, as {source} has it, and not {other}");
        remarks.push(Fault::new(record.tags.line_of("Result"), cause));
    }
    winner
}

impl Checked {
    pub fn into_table(self, options: &Options, occasion: &Occasion) -> Result<Table, Refusal> {
        Ok(Table::from_record(self.entry.rulebook, self.into_explicit_record(), options, occasion)?)
    }

    /// `white`, `black` or `draw`.
    pub fn result_word(&self) -> Option<&'static str> {
        self.winner.map(result_word)
    }

    /// The position at the start, unless it is the game's usual one.
    pub fn unusual_start(&self) -> Option<&str> {
        self.record.tags.known("FEN")?;
        let usual = self.entry.rulebook.start(&Setup::default()).ok()?.mover_view().setup();
        self.start.position.as_deref().filter(|_| usual.position != self.start.position)
    }

    /// The record, saying outright whatever another program could not tell from it.
    pub fn into_explicit_record(self) -> Record {
        let Checked { entry, mut record, start, winner, .. } = self;
        naming::name_outright(entry, &start, &mut record.tags);
        if let Some(position) = start.position.filter(|_| record.tags.known("FEN").is_some()) {
            // Castling rights may be spelt in two ways, and the file's own is kept.
            let is_whole = |given: &str| {
                !given.contains(is_control)
                    && given.split(' ').count() == 6
                    && position.split(' ').count() == 6
            };
            if !record.tags.get("FEN").is_some_and(is_whole) {
                record.tags.set("FEN", position);
            }
            record.tags.set("SetUp", 1);
        }
        if record.result.as_deref().is_none_or(|result| result == "*") {
            record.result = Some(result_text(entry.rulebook, winner).to_owned());
        }
        // With no tag before it, a comment would go to the game before, and dashes be taken for a title.
        let Variation { comments, plies } = &record.main_line;
        let is_unclear =
            !comments.is_empty() || plies.first().is_some_and(|it| it.text == NULL_MOVE);
        if record.tags.is_empty() && is_unclear {
            record.tags.set("Result", result_text(entry.rulebook, winner));
        }
        record
    }
}
