//! One game as a list shows it, and searching among such.

use serde::Serialize;

use crate::games::first_mover_in;
use crate::record::save_format::read_result;
use crate::record::{Found, Place, Record};
use crate::rules::{Side, result_word};
use crate::text::printable;

/// What a search can name, as in `white:tal`. Each is a few tags, of which some may be absent.
const FIELDS: [(&str, &[&str]); 10] = [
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
const OPENING: usize = 7;
/// No field holds one, as it is a control character.
const SEPARATOR: char = '\t';
/// A list of millions must not keep a novel for each.
const MAX_FIELD_BYTES: usize = 200;

pub struct Summary {
    pub place: Place,
    first_mover: Side,
    is_readable: bool,
    /// The [`FIELDS`], and then the fault or, for a game with no names, how it begins.
    text: Box<str>,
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
        let mut text = String::with_capacity(256);
        for (field, tags) in FIELDS {
            if let Ok((_, record)) = &read {
                let mut values = tags.iter().filter_map(|tag| record.tags.known(tag));
                match (field, values.next()) {
                    ("result", None) => text += record.result.as_deref().unwrap_or_default(),
                    ("opening", None) => text += &clipped(&opening_in_link(record)),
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
            Err(fault) => text += &place.of(fault.clone()).to_string(),
        }
        let first_mover = read.as_ref().map_or(Side::White, |(side, _)| *side);
        Summary { place, first_mover, is_readable: read.is_ok(), text: text.as_str().into() }
    }

    fn winner(&self) -> Option<Option<Side>> {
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

/// Words that a game must all have, whatever their case and accents.
pub struct Search(Vec<Word>);

struct Word {
    /// Which of the [`FIELDS`] has to hold it, if that matters.
    field: Option<usize>,
    text: String,
    /// It may be the number of the game instead.
    number: Option<usize>,
}

impl Search {
    pub fn new(text: &str) -> Search {
        let word = |word: &str| {
            let named = word.split_once(':').and_then(|(name, rest)| {
                Some((FIELDS.iter().position(|(known, _)| *known == name)?, rest))
            });
            let text = named.map_or(word, |(_, rest)| rest).to_owned();
            Word { field: named.map(|(field, _)| field), text, number: word.parse().ok() }
        };
        Search(folded(text).split_whitespace().map(word).collect())
    }

    pub fn finds(&self, game: &Summary) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let text = folded(&game.text);
        self.0.iter().all(|word| match word.field {
            // A record may have the score, such as 34-30, in place of these.
            Some(RESULT) if ["1-0", "0-1", "1/2-1/2"].contains(&&*word.text) => {
                game.winner() == read_result(game.first_mover, &word.text)
            }
            Some(RESULT) if game.winner().map(result_word) == Some(&word.text) => true,
            // An opening's name may have lost its hyphens and apostrophes on the way.
            Some(OPENING) => {
                let bare = |name: &str| name.replace('-', " ").replace('\'', "");
                text.split(SEPARATOR)
                    .nth(OPENING)
                    .is_some_and(|it| bare(it).contains(&bare(&word.text)))
            }
            Some(field) => {
                text.split(SEPARATOR).nth(field).is_some_and(|it| it.contains(&word.text))
            }
            None => text.contains(&word.text) || word.number == Some(game.place.number),
        })
    }
}

fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let fields = text.split(SEPARATOR).map(deunicode::deunicode);
    Vec::from_iter(fields).join(SEPARATOR.encode_utf8(&mut [0; 4])).to_ascii_lowercase()
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}. {}", self.number, self.title)?;
        let details = [&self.result, &self.date, &self.event];
        details.into_iter().flatten().try_for_each(|detail| write!(f, ", {detail}"))
    }
}
