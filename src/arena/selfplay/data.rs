//! The file of self-play games, described in `docs/training.md`.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Stock;
use crate::rules::{MoveCode, Refusal, Setup, Side, refuse};
use crate::search::Score;

const RESULTS: [Option<Side>; 3] = [Some(Side::Black), None, Some(Side::White)];

/// A game with a score for each position, which costs four bytes a position.
#[derive(Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub number: u64,
    pub start: Setup,
    /// Each move, and the score before it for the side that made it.
    pub moves: Vec<(MoveCode, Score)>,
    pub winner: Option<Side>,
}

impl ScoredGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut start = self.start.position.clone().unwrap_or_default();
        start.extend(self.start.options.iter().map(|(name, value)| format!(";{name}={value}")));
        let result = RESULTS.iter().position(|&winner| winner == self.winner).unwrap_or(1);
        let mut bytes =
            [&self.number.to_le_bytes()[..], &[result as u8], start.as_bytes(), b"\n"].concat();
        for (mv, score) in &self.moves {
            bytes
                .extend(mv.0.to_le_bytes().into_iter().chain((score.value() as i16).to_le_bytes()));
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<ScoredGame> {
        let (number, rest) = bytes.split_first_chunk()?;
        let (&result, rest) = rest.split_first()?;
        let (start, moves) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
        let mut parts = std::str::from_utf8(start).ok()?.split(';');
        let position = Setup::at(parts.next()?);
        let scored = |&[a, b, c, d]: &[u8; 4]| {
            (MoveCode(u16::from_le_bytes([a, b])), Score::new(i16::from_le_bytes([c, d]).into()))
        };
        Some(ScoredGame {
            number: u64::from_le_bytes(*number),
            start: parts
                .filter_map(|it| it.split_once('='))
                .fold(position, |it, (name, value)| it.with(name, value)),
            moves: moves[1..].as_chunks().0.iter().map(scored).collect(),
            winner: *RESULTS.get(usize::from(result))?,
        })
    }
}

fn header(game: &str) -> String {
    format!("Boardroom self-play 1 {game}\n")
}

/// Visits each whole game, and gives the length of the file without a last game that was cut off.
pub fn scan(
    file: impl Read,
    game: &str,
    mut visit: impl FnMut(ScoredGame) -> Result<(), Refusal>,
) -> Result<u64, Refusal> {
    let (mut reader, header) = (BufReader::new(file), header(game));
    let mut take = |count: usize| {
        let mut bytes = Vec::new();
        reader.by_ref().take(count as u64).read_to_end(&mut bytes).map_err(Refusal::from_io)?;
        Ok::<_, Refusal>(bytes)
    };
    match take(header.len())? {
        found if found == header.as_bytes() => {}
        found if header.as_bytes().starts_with(&found) => return Ok(0),
        _ => refuse!("it is not {game} data in format 1"),
    }
    let mut whole = header.len() as u64;
    // A frame is its length, that length with every bit flipped, a checksum, and the game.
    while let [length, flipped, checksum] = *take(12)?.as_chunks().0 {
        let [length, flipped, checksum] = [length, flipped, checksum].map(u32::from_le_bytes);
        let body = take(if length == !flipped { length as usize } else { 0 })?;
        if length == !flipped && body.len() < length as usize {
            break;
        }
        match ScoredGame::from_bytes(&body).filter(|_| crc32fast::hash(&body) == checksum) {
            Some(game) => visit(game)?,
            None => refuse!("it is damaged after byte {whole}; cut it there to go on"),
        }
        whole += 12 + u64::from(length);
    }
    Ok(whole)
}

/// A file that one run at a time adds to.
pub struct DataFile {
    file: File,
    path: PathBuf,
    stock: Stock,
    next_number: u64,
}

impl DataFile {
    pub fn open(path: &Path, game: &str) -> Result<DataFile, Refusal> {
        let open = || {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path);
            let mut file = file.map_err(Refusal::from_io)?;
            if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
                refuse!("another run is writing to it");
            }
            let (mut stock, mut next_number) = (Stock::default(), 0);
            let whole = scan(&mut file, game, |scored| {
                stock = stock.with(&scored);
                next_number = next_number.max(scored.number.saturating_add(1));
                Ok(())
            })?;
            let opening = if whole == 0 { header(game) } else { String::new() };
            (file.set_len(whole).and_then(|()| file.seek(SeekFrom::End(0))))
                .and_then(|_| file.write_all(opening.as_bytes()))
                .map_err(Refusal::from_io)?;
            Ok(DataFile { file, path: path.to_owned(), stock, next_number })
        };
        open().map_err(|fault: Refusal| fault.within(path.display()))
    }

    pub fn stock(&self) -> Stock {
        self.stock
    }

    pub fn next_number(&self) -> u64 {
        self.next_number
    }

    pub fn append(&mut self, game: &ScoredGame) -> Result<(), Refusal> {
        let body = game.to_bytes();
        let frame =
            [body.len() as u32, !(body.len() as u32), crc32fast::hash(&body)].map(u32::to_le_bytes);
        let written = self.file.write_all(&[frame.as_flattened(), &body].concat());
        written.map_err(|error| Refusal::from_io(error).within(self.path.display()))?;
        self.stock = self.stock.with(game);
        Ok(())
    }

    pub fn close(self) -> Result<Stock, Refusal> {
        self.file
            .sync_all()
            .map_err(|error| Refusal::from_io(error).within(self.path.display()))?;
        Ok(self.stock)
    }
}

impl Stock {
    fn with(self, game: &ScoredGame) -> Stock {
        Stock { games: self.games + 1, positions: self.positions + game.moves.len() as u64 }
    }
}
