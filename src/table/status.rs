//! The state of a table as plain data.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Snapshot;
use crate::games::Opening;
use crate::rules::{Ground, Side, result_word};

/// The whole state of a game, as the person at the keyboard may know it.
///
/// It serialises to the fields of the JSON interface.
///
/// ```
/// use boardroom::{Side, Table};
///
/// let status = Table::new("reversi")?.status();
/// assert_eq!((status.turn, status.result), (Side::Black, None));
/// assert_eq!(status.moves, ["c4", "d3", "e6", "f5"]);
/// assert_eq!(serde_json::to_value(&status)?["turn"], "black");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// The game's name, such as `chess`.
    pub game: &'static str,
    /// The side to move.
    pub turn: Side,
    /// The position in the game's own text form, such as FEN. In a blind game it has the viewer's
    /// pieces only, and is absent while nobody is let in.
    pub position: Option<String>,
    /// The legal moves in coordinates, sorted; none once the game is over.
    pub moves: Vec<String>,
    /// The moves made so far, in coordinates.
    pub history: Vec<String>,
    /// `white`, `black` or `draw` once the game is over.
    pub result: Option<&'static str>,
    /// Why it is over, in a few words.
    pub reason: Option<String>,
    /// Whether the clocks and the computer are stopped.
    pub paused: bool,
    /// How many steps can be undone.
    pub undo_count: usize,
    /// How many steps can be redone.
    pub redo_count: usize,
    /// The two teleport squares, if teleports are on.
    pub teleport: Option<Vec<String>>,
    /// The game's options that are in force, by the names of their flags, such as `chess960`.
    pub options: BTreeMap<String, String>,
    /// The last named position that the game has passed through.
    pub opening: Option<Opening>,
    /// Who plays White.
    pub white: PlayerStatus,
    /// Who plays Black.
    pub black: PlayerStatus,
}

/// One side's player and clock.
///
/// ```
/// let mut table = boardroom::Table::new("chess")?;
/// table.command("level black 3.5")?;
/// let black = table.status().black;
/// assert_eq!((black.computer, black.level, black.time_ms), (true, Some(3.5), None));
/// # Ok::<(), boardroom::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerStatus {
    /// The name given, or a default such as `You` or `Level 2`.
    pub name: String,
    /// Whether the computer has this side.
    pub computer: bool,
    /// The level at which the computer plays this side, unless it is some other kind of player.
    #[serde(serialize_with = "whole_if_possible")]
    pub level: Option<f64>,
    /// The time left in milliseconds, if this side has a clock.
    pub time_ms: Option<u64>,
}

/// `2` rather than `2.0`.
fn whole_if_possible<S: Serializer>(level: &Option<f64>, out: S) -> Result<S::Ok, S::Error> {
    match *level {
        Some(level) if level.fract() == 0.0 => out.serialize_u8(level as u8),
        other => other.serialize(out),
    }
}

impl Snapshot {
    pub fn status(&self) -> Status {
        let Snapshot { view, outcome, seats, .. } = self;

        let mut moves: Vec<String> =
            self.playable().iter().map(|&mv| view.describe(mv).coordinates).collect();
        moves.sort();
        let made = self.sheet.entries.iter().filter(|entry| entry.ply.is_some());
        let teleports = self.scene.names_where(|cell| cell.ground == Ground::Teleport);
        let player = |side: Side| PlayerStatus {
            name: self.names[side].clone(),
            computer: seats[side].computer,
            level: seats[side].level().map(|level| level.value()),
            time_ms: self.clocks[side].map(|time| time.as_millis() as u64),
        };
        Status {
            game: self.rulebook().name,
            turn: self.turn,
            position: view.setup().position,
            moves,
            history: made
                .filter_map(|entry| Some(entry.info.as_ref()?.coordinates.clone()))
                .collect(),
            result: outcome.as_ref().map(|outcome| result_word(outcome.winner)),
            reason: outcome.as_ref().map(|outcome| outcome.reason.to_string()),
            paused: self.is_paused,
            undo_count: self.undo_count,
            redo_count: self.redo_count,
            teleport: (!teleports.is_empty()).then_some(teleports),
            options: view.setup().options,
            opening: self.opening(),
            white: player(Side::White),
            black: player(Side::Black),
        }
    }
}
