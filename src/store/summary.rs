//! One game as a list shows it.

use serde::{Deserialize, Serialize};

use crate::games::{Checked, NAMED_PLIES, Opening, Purpose, check, first_mover_in};
use crate::record::save_format::read_result;
use crate::record::{Fault, Found, Place, Ply, Record, Variation};
use crate::rules::{Side, result_word};
use crate::text::printable;

/// What a search can name, as in `white:tal`. Each is a few tags, of which some may be absent.
pub const FIELDS: [(&str, &[&str]); 10] = [
    ("white", &["White"]),
    ("black", &["Black"]),
    ("result", &["Result"]),
    ("date", &["Date", "UTCDate"]),
    ("event", &["Event"]),
    ("site", &["Site"]),
    ("eco", &["ECO"]),
    ("opening", &["Opening", "Variation"]),
    ("variant", &["Variant"]),
    ("elo", &["WhiteElo", "BlackElo"]),
];
const RESULT: usize = 2;
/// No field holds one, as it is a control character.
pub const SEPARATOR: char = '\t';
/// A list of millions must not keep a novel for each.
const MAX_FIELD_BYTES: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub place: Place,
    pub(super) first_mover: Side,
    is_readable: bool,
    /// The [`FIELDS`], and then the fault or, for a game with no names, how it begins.
    pub(super) text: Box<str>,
}

/// A row of the list, as JSON gives it.
#[derive(Serialize)]
pub struct Row {
    pub number: usize,
    white: Option<String>,
    black: Option<String>,
    /// As the record has it, the first mover's score first.
    #[serde(skip)]
    pub result: Option<String>,
    #[serde(rename = "result")]
    winner: Option<&'static str>,
    pub date: Option<String>,
    pub event: Option<String>,
    pub opening: Option<String>,
    error: Option<String>,
    /// The players, first mover first, or whatever else tells the game from others.
    #[serde(skip)]
    pub title: String,
}

impl Summary {
    pub fn of(found: Found) -> Summary {
        let Found { place, format, record, .. } = found;
        let read = record.and_then(|mut record| Ok((first_mover_in(&mut record, format)?, record)));
        let opening = read.as_ref().ok().filter(|it| it.1.tags.known("Opening").is_none());
        let opening = opening.and_then(|(_, record)| {
            let plies = record.main_line.plies.iter().take(NAMED_PLIES);
            let main_line = Variation::of(plies.map(|ply| Ply::new(ply.text.clone(), 0)).collect());
            let record = Ok(Record { tags: record.tags.clone(), main_line, result: None });
            check(Found { place, format, record, remarks: Vec::new() }, Purpose::Check)
                .ok()?
                .opening()
        });
        Summary::new(place, read.as_ref().map(|(side, record)| (*side, record)), opening)
    }

    pub fn of_checked(place: Place, game: &Checked) -> Summary {
        let opening = game.record.tags.known("Opening").is_none().then(|| game.opening());
        Summary::new(place, Ok((game.kind.rulebook.first_mover, &game.record)), opening.flatten())
    }

    /// `opening` fills in for tags that are missing.
    fn new(
        place: Place,
        read: Result<(Side, &Record), &Fault>,
        opening: Option<Opening>,
    ) -> Summary {
        let mut text = String::with_capacity(256);
        for (field, tags) in FIELDS {
            if let Ok((_, record)) = &read {
                let mut values = tags.iter().filter_map(|tag| record.tags.known(tag));
                match (field, values.next()) {
                    ("result", None) => text += record.result.as_deref().unwrap_or_default(),
                    ("eco", None) => text += opening.and_then(|it| it.code).unwrap_or_default(),
                    ("opening", None) => match (opening_in_link(record), opening) {
                        (linked, Some(opening)) if linked.is_empty() => text += opening.name,
                        (linked, _) => text += &clipped(&linked),
                    },
                    (_, first) => text += &clipped(first.unwrap_or_default()),
                }
                for value in values.filter(|_| field != "date") {
                    text.extend([", ", &clipped(value)]);
                }
            }
            text.push(SEPARATOR);
        }
        match &read {
            Ok((_, record)) => text += &clipped(&beginning(record)),
            Err(fault) => text += &place.of((*fault).clone()).to_string(),
        }
        let first_mover = read.as_ref().map_or(Side::White, |(side, _)| *side);
        Summary { place, first_mover, is_readable: read.is_ok(), text: text.as_str().into() }
    }

    pub(super) fn winner(&self) -> Option<Option<Side>> {
        read_result(self.first_mover, self.text.split(SEPARATOR).nth(RESULT)?)
    }

    pub fn row(&self) -> Row {
        let fields = Vec::from_iter(self.text.split(SEPARATOR));
        let field = |name| {
            let text = fields[FIELDS.iter().position(|(known, _)| *known == name)?];
            (!text.is_empty()).then(|| text.to_owned())
        };
        let (white, black, last) = (field("white"), field("black"), fields[FIELDS.len()]);
        let names = [&white, &black].map(|name| name.as_deref().unwrap_or("?"));
        let title = match (names, self.first_mover) {
            _ if !self.is_readable => format!("Cannot be read: {last}"),
            _ if !last.is_empty() => last.to_owned(),
            ([first, second], Side::White) | ([second, first], Side::Black) => {
                format!("{first} - {second}")
            }
        };
        Row {
            number: self.place.number,
            white,
            black,
            result: field("result"),
            winner: self.winner().map(result_word),
            date: field("date"),
            event: field("event"),
            opening: field("opening").or(field("eco")),
            error: (!self.is_readable).then(|| last.to_owned()),
            title,
        }
    }
}

fn clipped(text: &str) -> std::borrow::Cow<'_, str> {
    printable(&text[..text.floor_char_boundary(MAX_FIELD_BYTES)])
}

/// Chess.com names the opening only at the end of an address.
fn opening_in_link(record: &Record) -> String {
    let link = record.tags.known("ECOUrl").unwrap_or_default();
    link.trim_end_matches('/').rsplit('/').next().unwrap_or_default().replace('-', " ")
}

/// The position or the first moves, if the game has no names to go by.
fn beginning(record: &Record) -> String {
    const PLIES: usize = 16;
    if record.tags.known("White").or(record.tags.known("Black")).is_some() {
        return String::new();
    }
    let moves = record.main_line.plies.iter().take(PLIES).map(|ply| ply.text.as_str());
    Vec::from_iter(record.tags.known("FEN").into_iter().chain(moves)).join(" ")
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}. {}", self.number, self.title)?;
        let details = [&self.result, &self.date, &self.event, &self.opening];
        details.into_iter().flatten().try_for_each(|detail| write!(f, ", {detail}"))
    }
}
