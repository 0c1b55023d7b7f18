//! The seeks and the tables, as the lobby shows them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::command::Seek;
use crate::record::TimeControl;
use crate::rules::{Setup, Side};
use crate::table::Table;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    pub seeks: Vec<SeekRow>,
    pub tables: Vec<TableRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeekRow {
    pub number: usize,
    pub name: String,
    pub game: &'static str,
    pub clock: Option<String>,
    /// The seeker's.
    pub side: Option<Side>,
    pub options: BTreeMap<String, String>,
    pub has_own_position: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableRow {
    pub number: usize,
    pub game: &'static str,
    pub white: String,
    pub black: String,
    pub clock: Option<String>,
    pub is_over: bool,
}

impl SeekRow {
    pub(super) fn of(number: usize, name: &str, seek: &Seek) -> SeekRow {
        let Setup { position, options, .. } = &seek.setup;
        let clean = |(name, value): (&String, &String)| {
            (name.clone(), crate::text::printable(value).into_owned())
        };
        SeekRow {
            number,
            name: name.to_owned(),
            game: seek.kind.rulebook.name,
            clock: seek.clock.as_ref().map(TimeControl::to_string),
            side: seek.side,
            options: options.iter().map(clean).collect(),
            has_own_position: position.is_some(),
        }
    }
}

impl TableRow {
    pub(super) fn of(number: usize, table: &Table) -> TableRow {
        TableRow {
            number,
            game: table.rulebook().name,
            white: table.name(Side::White),
            black: table.name(Side::Black),
            clock: table.time_control().as_ref().map(TimeControl::to_string),
            is_over: table.outcome().is_some(),
        }
    }
}
