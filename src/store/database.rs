//! Putting one game of a file back in its place, with every other byte left as it was.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::writing::{Replacement, exclusively};
use super::{Destination, WriteError};
use crate::record::{Detail, Format, Reader, encoded, raw_span};
use crate::rules::Refusal;
use crate::table::Origin;

/// In a file up to this size a game is found even if others have been put before it.
const MAX_SEARCHED_BYTES: u64 = 64 << 20;

/// Where a game is in its file.
struct Slot {
    origin: Origin,
    bytes: Range<u64>,
    encoding: &'static Encoding,
}

/// Writes `pgn` over the first of the `origins` that the file still has as it was, and gives that game as it was found.
/// Nothing, with the file untouched, if it has none. `encoding` is as the user gave it.
/// With no `pgn` the game is only looked for.
pub fn replace_game(
    destination: &Destination,
    origins: &[Origin],
    encoding: Option<&'static Encoding>,
    pgn: Option<&str>,
) -> Result<Option<Origin>, Refusal> {
    let path = destination.path();
    exclusively(path, || {
        destination.require_unprotected()?;
        let replace = || {
            let slot = if origins.is_empty() || !path.is_file() {
                None
            } else {
                find(path, origins, encoding, pgn.is_none_or(str::is_ascii))?
            };
            slot.map(|slot| {
                pgn.map_or(Ok(()), |pgn| splice(path, &slot, pgn)).map(|()| slot.origin)
            })
            .transpose()
        };
        replace().map_err(|error: WriteError| destination.refusal(error))
    })
}

fn find(
    path: &Path,
    origins: &[Origin],
    given: Option<&'static Encoding>,
    is_ascii: bool,
) -> io::Result<Option<Slot>> {
    let games = Reader::of_file(File::open(path)?, given).ok().filter(|it| !it.is_packed());
    let Some(mut games) = games else { return Ok(None) };
    let is_searched = path.metadata()?.len() <= MAX_SEARCHED_BYTES;
    let last = if is_searched {
        usize::MAX
    } else {
        origins.iter().map(|it| it.number).max().unwrap_or(0)
    };
    let mut best = None;
    for number in 1..=last {
        let is_candidate = is_searched || origins.iter().any(|it| it.number == number);
        games.detail = if is_candidate { Detail::Whole } else { Detail::Tags };
        let Some(found) = games.next() else { break };
        let record = found.record.ok().filter(|_| is_candidate && found.format == Format::Pgn);
        let Some(held) = record.map(|record| Origin::of(number, &record)) else { continue };
        // Of two games that are the same, it is the one that was opened.
        let is_in_place = origins.contains(&held);
        if is_in_place || (best.is_none() && origins.iter().any(|it| it.digest == held.digest)) {
            best = Some((held, found.place.offset..games.bytes_read()));
        }
        if is_in_place {
            break;
        }
    }
    let Some((origin, span)) = best else { return Ok(None) };
    // A letter beyond ASCII has to be written as the rest of the file writes such letters.
    games.detail = Detail::Tags;
    while !is_ascii && games.encoding().is_none() && games.next().is_some() {}
    let encoding = games.encoding().unwrap_or(UTF_8);
    let bytes = if games.is_utf8() { span } else { raw_span(File::open(path)?, encoding, span)? };
    Ok(Some(Slot { origin, bytes, encoding }))
}

fn splice(path: &Path, Slot { bytes, encoding, .. }: &Slot, pgn: &str) -> Result<(), WriteError> {
    let (mut old, mut new, mut held) = (File::open(path)?, Replacement::of(path)?, Vec::new());
    io::copy(&mut (&mut old).take(bytes.start), &mut new)?;
    (&mut old).take(bytes.end - bytes.start).read_to_end(&mut held)?;
    let held = encoding
        .decode_without_bom_handling_and_without_replacement(&held)
        .ok_or(WriteError::Undecodable(encoding.name()))?;
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| held.contains(end)).unwrap_or("\n");
    // A game with no tags may have shared a line with the one before, which tags cannot.
    let gap = if held.starts_with('[') || bytes.start == 0 { "" } else { line_end };
    let text = format!(
        "{gap}{}{}",
        pgn.trim_end().replace('\n', line_end),
        &held[held.trim_end().len()..]
    );
    new.write_all(&encoded(&text, encoding).ok_or(WriteError::Unencodable(encoding.name()))?)?;
    io::copy(&mut old, &mut new)?;
    // Windows may refuse to replace a file that is open.
    drop(old);
    Ok(new.commit()?)
}
