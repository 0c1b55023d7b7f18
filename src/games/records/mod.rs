//! Turns a raw record into a checked game: tells which game it is of, and plays every move.

mod export;
mod naming;
mod readings;
mod replay;
#[cfg(test)]
mod tests;

use compact_str::CompactString;

pub use naming::{assume_game, assume_options, first_mover_in};
pub use readings::{Language, ScoreSheets};
pub use replay::{Purpose, Replayer, replay};

use self::readings::Reading;
use self::replay::Played;
use super::{GameKind, Opening};
use crate::record::pgn::{self, Numbering};
use crate::record::save_format::{overrules, read_result, recorded_reason, result_text};
use crate::record::{Fault, Format, Found, ReadError, Record};
use crate::rules::{MoveCode, Outcome, Refusal, Setup, Side, refuse, result_word};
use crate::tree::GameTree;

/// A record in which every move is legal and every forced pass is in its place.
#[derive(Clone)]
pub struct Checked {
    pub kind: &'static GameKind,
    pub record: Record,
    pub start: Setup,
    pub numbering: Numbering,
    /// The main line, in coordinates.
    pub moves: Vec<CompactString>,
    /// For [`Purpose::Index`], each position with the move made in it, in canonical form. One with no move has [`MoveCode::NULL`].
    pub visits: Vec<(u64, MoveCode)>,
    /// The last position, if there is no move in it.
    pub end: Option<String>,
    /// The winner or the draw, if the game has ended.
    pub winner: Option<Option<Side>>,
    /// Moves of the main line that cannot be played have become a comment.
    pub is_cut: bool,
    /// What was wrong with it and did not stop it being read.
    pub warnings: Vec<ReadError>,
}

/// Checks one game of a file.
pub fn check(found: Found, purpose: Purpose) -> Result<Checked, ReadError> {
    let Found { place, format, record, mut remarks } = found;
    let mut checked = record
        .and_then(|record| check_record(record, format, purpose, &mut remarks))
        .map_err(|fault| place.of(fault))?;
    if checked.kind.rulebook.is_blind {
        // Only a referee can check the tries.
        checked.clone().into_tree().map_err(|fault| place.of(fault))?;
    }
    checked.warnings = remarks.into_iter().map(|remark| place.of(remark)).collect();
    Ok(checked)
}

/// Checks the first game of a text in PGN.
pub fn check_pgn(text: &str) -> Result<Checked, Refusal> {
    let Some(record) = pgn::Reader::new(text.as_bytes()).next() else {
        refuse!("it holds no game")
    };
    Ok(check_record(record.map_err(Refusal::new)?, Format::Pgn, Purpose::Check, &mut Vec::new())?)
}

fn check_record(
    record: Record,
    format: Format,
    purpose: Purpose,
    remarks: &mut Vec<Fault>,
) -> Result<Checked, Fault> {
    let Reading { kind, record, played, remarks: mends, is_cut } =
        readings::read(record, format, purpose)?;
    let Played { start, numbering, moves, visits, end } = played;
    remarks.extend(mends);
    let (end, on_board) = end.unzip();
    let winner = settle_result(kind, &record, on_board, remarks);
    Ok(Checked {
        kind,
        record,
        start,
        numbering,
        moves,
        visits,
        end,
        winner,
        is_cut,
        warnings: Vec::new(),
    })
}

/// A finished board outranks the `Result` tag, unless that was decided off the board. The tag
/// outranks the result after the moves.
fn settle_result(
    kind: &GameKind,
    record: &Record,
    on_board: Option<Outcome>,
    remarks: &mut Vec<Fault>,
) -> Option<Option<Side>> {
    let read = |text: Option<&str>| read_result(kind.rulebook.first_mover, text?);
    let (in_tag, at_end) = (read(record.tags.get("Result")), read(record.result.as_deref()));
    let is_overruled = |outcome: &Outcome| {
        in_tag.or(at_end).is_some() && overrules(recorded_reason(record), outcome)
    };
    let on_board = on_board.filter(|outcome| !is_overruled(outcome)).map(|it| it.winner);
    let winner = on_board.or(in_tag).or(at_end);
    let other = [in_tag, at_end].into_iter().find(|stated| stated.is_some() && *stated != winner);
    if let Some(other) = other {
        let [taken, other] = [winner, other].map(|it| result_text(kind.rulebook, it));
        let source = if on_board.is_some() { "the board" } else { "the Result tag" };
        let cause =
            format!("the result is taken to be {taken}, as {source} has it, and not {other}");
        remarks.push(Fault::new(record.tags.line_of("Result"), cause));
    }
    winner
}

impl Checked {
    pub fn into_tree(self) -> Result<GameTree, Fault> {
        GameTree::read(self.kind.rulebook, self.into_explicit_record(), 0).map(|(tree, _)| tree)
    }

    pub fn opening(&self) -> Option<Opening> {
        (self.kind.opening)(&self.start, &mut self.moves.iter().map(CompactString::as_str))
    }

    /// `white`, `black` or `draw`.
    pub fn result_word(&self) -> Option<&'static str> {
        self.winner.map(result_word)
    }

    /// The position at the start, unless it is the game's usual one.
    pub fn unusual_start(&self) -> Option<&str> {
        self.record.tags.known("FEN")?;
        let usual = self.kind.rulebook.start(&Setup::default()).ok()?.mover_view().setup();
        self.start.position.as_deref().filter(|_| usual.position != self.start.position)
    }
}
