//! Puzzles in the form of Lichess's export, streamed.

use std::io::{Cursor, Read, Take};

use csv::{ReaderBuilder, StringRecord, Trim};
use serde::Serialize;

use crate::rules::{Refusal, refuse};
use crate::text::{MAX_LINE_BYTES, quoted};

/// With where each is in an export that has no heading.
const COLUMNS: [(&str, usize); 5] =
    [("PuzzleId", 0), ("FEN", 1), ("Moves", 2), ("Rating", 3), ("Themes", 7)];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct Row {
    #[serde(rename = "PuzzleId")]
    pub id: String,
    #[serde(rename = "FEN")]
    pub position: String,
    /// The opponent's move, and then the solution.
    pub moves: String,
    pub rating: u16,
    pub themes: String,
}

pub struct Rows<'a> {
    reader: csv::Reader<Take<Box<dyn Read + 'a>>>,
    record: StringRecord,
    columns: [Option<usize>; 5],
    has_failed: bool,
}

fn is_heading(line: &str) -> bool {
    let names = || line.split([',', ';', '\t']).map(|it| it.trim().trim_matches('"'));
    ["FEN", "Moves"].iter().all(|name| names().any(|it| it.eq_ignore_ascii_case(name)))
}

impl<'a> Rows<'a> {
    /// Nothing if the text is not such a table.
    pub fn of(mut text: impl Read + 'a) -> Result<Option<Rows<'a>>, Refusal> {
        let mut head = Vec::new();
        (&mut text).take(4096).read_to_end(&mut head).map_err(Refusal::from_io)?;
        // A title may stand above the heading.
        let lines = || head.split_inclusive(|it| b"\r\n".contains(it));
        let title = lines().position(|line| is_heading(&String::from_utf8_lossy(line)));
        let title_bytes = lines().take(title.unwrap_or(0)).map(<[u8]>::len).sum();
        head[..title_bytes].iter_mut().filter(|it| !b"\r\n".contains(it)).for_each(|it| *it = b' ');
        let start = String::from_utf8_lossy(&head).replace('\u{feff}', "");
        let first = start
            .split(['\r', '\n'])
            .map(str::trim)
            .find(|it| !it.is_empty() && !it.starts_with("sep="))
            .unwrap_or_default();
        // A spreadsheet saves with whichever its country prefers.
        let delimiter =
            [',', ';', '\t'].into_iter().max_by_key(|&it| first.matches(it).count()).unwrap_or(',');
        let names = Vec::from_iter(first.split(delimiter).map(|it| it.trim().trim_matches('"')));
        let named =
            COLUMNS.map(|(name, _)| names.iter().position(|it| it.eq_ignore_ascii_case(name)));
        let columns = match named {
            [_, Some(_), Some(_), Some(_), _] => named,
            _ if named.iter().flatten().count() >= 2 => {
                refuse!("it needs the columns FEN, Moves and Rating")
            }
            _ if names.len() >= 4 && !names[0].contains('/') && names[1].contains('/') => {
                COLUMNS.map(|it| Some(it.1))
            }
            _ => return Ok(None),
        };
        let input: Box<dyn Read> = Box::new(Cursor::new(head).chain(text));
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).trim(Trim::None).delimiter(delimiter as u8);
        Ok(Some(Rows {
            reader: builder.from_reader(input.take(0)),
            record: StringRecord::new(),
            columns,
            has_failed: false,
        }))
    }

    fn field(&self, column: usize) -> &str {
        self.columns[column].and_then(|at| self.record.get(at)).unwrap_or_default().trim()
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Refusal>;

    fn next(&mut self) -> Option<Result<Row, Refusal>> {
        while !self.has_failed {
            self.reader.get_mut().set_limit(MAX_LINE_BYTES as u64);
            let (line, read) =
                (self.reader.position().line(), self.reader.read_record(&mut self.record));
            let fault =
                |cause: String| Some(Err(Refusal::new(format_args!("line {line}: {cause}"))));
            self.has_failed = read.is_err() || self.reader.get_ref().limit() == 0;
            match read {
                Err(error) => return fault(error.to_string()),
                _ if self.has_failed => {
                    return fault(format!(
                        "a row is past the limit of {} MiB",
                        MAX_LINE_BYTES >> 20
                    ));
                }
                Ok(false) => break,
                // Files that have been joined have a heading each.
                _ if self.field(1).is_empty() && self.field(2).is_empty()
                    || self.field(1).eq_ignore_ascii_case("fen") => {}
                _ => {
                    let Some(rating) =
                        self.field(3).parse::<f64>().ok().filter(|it| (0.0..10_000.0).contains(it))
                    else {
                        return fault(format!("{} is not a rating", quoted(self.field(3))));
                    };
                    let [id, position, moves, themes] =
                        [0, 1, 2, 4].map(|column| self.field(column).to_owned());
                    let id = if id.is_empty() { position.clone() } else { id };
                    return Some(Ok(Row { id, position, moves, rating: rating as u16, themes }));
                }
            }
        }
        None
    }
}
