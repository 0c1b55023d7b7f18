//! The French federation's Othello database: a header, and 68 bytes for each game. Players and
//! tournaments are numbers, which two files of names explain.

use encoding_rs::Encoding;

use super::source::Source;
use super::{Fault, Ply, Record};
use crate::rules::{Refusal, refuse};

pub const PLAYERS_FILE: &str = "WTHOR.JOU";
pub const TOURNAMENTS_FILE: &str = "WTHOR.TRN";
pub(super) const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// Each of these files starts with the century, year, month and day on which it was made.
fn is_header(head: &[u8]) -> bool {
    head.len() >= HEADER_BYTES
        && matches!(head, [19..=21, 0..=99, 0..=12, 0..=31, ..])
        && head[..HEADER_BYTES].contains(&0)
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl Names {
    /// From the contents of the two files, either of which may be empty. They are in Latin-1 unless
    /// another encoding is given.
    pub fn new(players: &[u8], tournaments: &[u8], encoding: Option<&'static Encoding>) -> Names {
        let encoding = encoding.unwrap_or(encoding_rs::WINDOWS_1252);
        let list = |file: &[u8], width| {
            let name = |field: &[u8]| {
                let length = field.iter().position(|&byte| byte == 0).unwrap_or(field.len());
                encoding.decode_without_bom_handling(&field[..length]).0.trim().to_owned()
            };
            let fields = file.get(HEADER_BYTES..).filter(|_| is_header(file)).unwrap_or_default();
            fields.chunks_exact(width).map(name).collect()
        };
        Names {
            players: list(players, PLAYER_BYTES),
            tournaments: list(tournaments, TOURNAMENT_BYTES),
        }
    }

    pub fn is_complete(&self) -> bool {
        !self.players.is_empty() && !self.tournaments.is_empty()
    }
}

pub struct Database {
    count: usize,
    year: u16,
    pub names: Names,
}

impl Database {
    /// Nothing if the file does not start as a database does.
    pub fn of(head: &[u8]) -> Result<Option<Database>, Refusal> {
        is_header(head).then(|| Database::new(head)).transpose()
    }

    fn new(header: &[u8]) -> Result<Database, Refusal> {
        let count = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
        match (header[12], header[13]) {
            (_, 1) => refuse!("it is a WTHOR file of puzzles, which Boardroom does not read"),
            (0 | 8, _) if count == 0 && number_at(header, 8) > 0 => {
                refuse!("it is a WTHOR list of names: open a .wtb file in the same folder")
            }
            (0 | 8, _) => {
                Ok(Database { count, year: number_at(header, 10), names: Names::default() })
            }
            (size, _) => {
                refuse!("the variant \"Othello {size}x{size}\" is not one that Boardroom plays")
            }
        }
    }

    /// Game `number`, which comes next in `source`. It says whether any more can follow.
    pub fn read(
        &self,
        source: &mut Source,
        number: usize,
    ) -> Option<(Result<Record, Fault>, bool)> {
        let (bytes, count) = (source.ahead(GAME_BYTES), self.count);
        if bytes.len() < GAME_BYTES {
            let cause = format!("the file is cut short: its header promises {count} games");
            return (number <= count).then(|| (Err(Fault::new(0, cause)), false));
        }
        let game = self.game(bytes);
        source.consume_in_line(GAME_BYTES);
        Some((game, true))
    }

    fn game(&self, bytes: &[u8]) -> Result<Record, Fault> {
        let mut record = Record::default();
        let name = |names: &[String], at, kind: &str| {
            let number = number_at(bytes, at);
            names.get(usize::from(number)).cloned().unwrap_or_else(|| format!("{kind} {number}"))
        };
        let count = |black: u8| match 64u8.checked_sub(black) {
            Some(white) => Ok(format!("{black}-{white}")),
            None => Err(Fault::new(0, format!("Black cannot have {black} discs"))),
        };
        record.tags.set("Event", name(&self.names.tournaments, 0, "Tournament"));
        record.tags.set("Date", format_args!("{:04}.??.??", self.year));
        record.tags.set("Black", name(&self.names.players, 2, "Player"));
        record.tags.set("White", name(&self.names.players, 4, "Player"));
        record.tags.set("Result", count(bytes[6])?);
        if let Ok(perfect) = count(bytes[7]) {
            record.tags.set("TheoreticalResult", perfect);
        }
        record.result = Some(count(bytes[6])?);
        let squares = &bytes[8..];
        for &code in
            &squares[..squares.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1)]
        {
            let (row @ 1..=8, column @ 1..=8) = (code / 10, code % 10) else {
                return Err(Fault::new(0, format!("{code} is not the number of a square")));
            };
            record
                .main_line
                .plies
                .push(Ply::new(format!("{}{row}", char::from(b'a' + column - 1)), 0));
        }
        Ok(record)
    }
}

fn number_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}
