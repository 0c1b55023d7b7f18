//! Files of games, as other programs see them.

use std::collections::BTreeMap;
use std::io::Read;

use crate::games::{Checked, Purpose, check};
use crate::record::{ReadError, Reader};
use crate::rules::Refusal;

/// Streams the games of a PGN, GGF, WTHOR, transcript, FEN, EPD or OBF file, and checks every move.
///
/// The format, the encoding and the game are told from the content. A game that cannot be read is
/// an error of its own, and the games after it still follow. Text between games, such as a title,
/// is passed over, and WTHOR's players and tournaments are given by number.
///
/// ```
/// use boardroom::RecordReader;
///
/// let text = "[White \"Ann\"]\n1. e4 e5 2. Nf3 1-0\n\n1. e4 e4 *\n\nf5d6c3\n";
/// let mut games = RecordReader::new(text.as_bytes())?;
///
/// let first = games.next().unwrap()?;
/// assert_eq!((first.game, first.result), ("chess", Some("white")));
/// assert_eq!(first.tags, [("White".to_owned(), "Ann".to_owned())]);
/// assert_eq!(first.moves, ["e2e4", "e7e5", "g1f3"]);
///
/// let error = games.next().unwrap().unwrap_err();
/// assert_eq!((error.line, error.game), (4, 2));
///
/// assert_eq!(games.next().unwrap()?.game, "reversi");
/// assert!(games.next().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RecordReader<'a>(Reader<'a>);

/// One game of a file, with every move checked.
///
/// ```
/// use boardroom::{RecordReader, Table};
///
/// let record = RecordReader::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes())?.next().unwrap()?;
/// let mut table = Table::with_options(record.game, Some(&record.start), &record.options)?;
/// table.command("human black")?;
/// for mv in &record.moves {
///     table.command(mv)?;
/// }
/// assert_eq!(table.status().result, record.result);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// The game's name, such as `chess`.
    pub game: &'static str,
    /// Names and values in the order of the file, with PGN's names whatever the format. They are
    /// as the file has them, so they may hold control characters.
    pub tags: Vec<(String, String)>,
    /// The first position in the game's own text form, such as FEN.
    pub start: String,
    /// The options in force at the start, by the names of their flags, such as `teleport`.
    pub options: BTreeMap<String, String>,
    /// The main line in coordinates, with every forced pass. It does not show options that change
    /// in mid-game, which [`Table::from_pgn`](crate::Table::from_pgn) follows.
    pub moves: Vec<String>,
    /// `white`, `black` or `draw`, if the game has ended.
    pub result: Option<&'static str>,
    /// What was wrong and did not stop the game being read, such as an illegal move in a variation.
    pub warnings: Vec<ReadError>,
}

impl<'a> RecordReader<'a> {
    /// Refuses input that is plainly something else, such as a picture. It does its own buffering,
    /// and unpacks zstd, gzip, bzip2 and zip.
    pub fn new(input: impl Read + 'a) -> Result<RecordReader<'a>, Refusal> {
        Reader::new(input).map(RecordReader)
    }
}

impl Iterator for RecordReader<'_> {
    type Item = Result<GameRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
        Some(check(self.0.next()?, Purpose::Check).map(|checked: Checked| GameRecord {
            game: checked.kind.rulebook.name,
            tags: checked.record.tags.iter().map(owned).collect(),
            result: checked.result_word(),
            start: checked.start.position.unwrap_or_default(),
            options: checked.start.options,
            moves: checked.moves.into_iter().map(String::from).collect(),
            warnings: checked.warnings,
        }))
    }
}

impl std::fmt::Debug for RecordReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RecordReader").finish_non_exhaustive()
    }
}
