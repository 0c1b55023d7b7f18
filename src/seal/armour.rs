//! An envelope as text that survives mail and forums.
//!
//! Reading looks only at letters, digits, `+` and `/`, so line ends, wrapping, quoting and the
//! encoding of the text do not matter.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use memchr::memmem::{find, find_iter};

use super::{Custody, Envelope, Stage, digest, from_bytes, to_bytes};
use crate::record::decoded;
use crate::rules::{Refusal, Side, refuse};
use crate::text::printable;

/// The latest. What format 1 can hold is still written in it.
const VERSION: u8 = 2;
const BEGIN: &str = "BEGIN BOARDROOM SEALED GAME";
const END: &str = "END BOARDROOM SEALED GAME";
const CHECKSUM_BYTES: usize = 12;
const COLUMNS: usize = 64;

pub fn write(envelope: &Envelope) -> Result<String, Refusal> {
    let mut bytes = match envelope.label.custody {
        Custody::Whole => to_bytes(&(1_u8, envelope))?,
        custody => to_bytes(&(VERSION, custody, envelope))?,
    };
    bytes.extend_from_slice(&digest(&bytes)[..CHECKSUM_BYTES]);
    let encoded = STANDARD_NO_PAD.encode(bytes);
    let lines = encoded.as_bytes().chunks(COLUMNS).map(|line| String::from_utf8_lossy(line) + "\n");

    let label = &envelope.label;
    let options =
        String::from_iter(label.options.iter().map(|(name, value)| format!(", {name} {value}")));
    let way = if label.is_split() { " with no referee" } else { "" };
    let players = format!(
        "{}{way}{options}: {} against {}.",
        label.game, label.names.white, label.names.black
    );
    let stage =
        format!("Move {}, {}. Open this with: boardroom open FILE", label.move_number, label.stage);
    Ok(format!(
        "{}\n{stage}\n\n-----{BEGIN}-----\n{}-----{END}-----\n",
        printable(&players),
        String::from_iter(lines)
    ))
}

/// Whether an envelope may begin in the text.
pub fn has_marker(text: &[u8]) -> bool {
    find(&essence(text), &essence(BEGIN.as_bytes())).is_some()
}

/// Whether the text holds an envelope, whole or damaged, and not just the words that begin one.
pub fn is_armoured(text: &[u8]) -> bool {
    /// No word is this long, and a line of an envelope is longer.
    const CODE_BYTES: usize = 40;
    let (letters, begin) = (essence(text), essence(BEGIN.as_bytes()));
    if find(&letters, &begin).is_none() {
        return false;
    }
    // In a comment of a game, only a whole envelope is more than words.
    let outside_comments =
        text.split(|&it| it == b'}').flat_map(|it| it.split(|&it| it == b'{').next());
    let is_damaged = |text: &[u8]| {
        let Some(at) = find(&essence(text), &begin) else { return false };
        let after = &text[bytes_of(text, at..at + begin.len()).end..];
        let narrow = Vec::from_iter(after.iter().copied().filter(|&it| it != 0).take(8 * COLUMNS));
        narrow.split(|byte| !is_essential(byte)).any(|word| word.len() >= CODE_BYTES)
    };
    blocks(&letters).any(|(_, block)| !matches!(body_of(block), Ok(None)))
        || outside_comments.into_iter().any(is_damaged)
}

/// A reply that quotes earlier mail holds several envelopes. The one furthest on is meant.
pub fn read(text: &[u8]) -> Result<Envelope, Refusal> {
    latest(&essence(text)).map(|(_, envelope)| envelope)
}

/// Also gives where it stands in the `letters`, from one marker to the other.
fn latest(letters: &[u8]) -> Result<(Range<usize>, Envelope), Refusal> {
    let decoded = blocks(letters).map(|(place, block)| Ok((place, decode(block)?)));
    let envelopes = decoded.collect::<Result<Vec<_>, Refusal>>()?;
    if envelopes.windows(2).any(|pair| pair[0].1.label.id != pair[1].1.label.id) {
        refuse!("it holds several sealed games; put each in a file of its own");
    }
    let latest = envelopes.into_iter().rev().max_by_key(|(_, envelope)| progress(envelope));
    latest.ok_or(Refusal::new("it is cut short: its END line is missing"))
}

/// The `message` with the envelope that [`read`] finds in it replaced by a newly written one, and
/// all the words around that left as they are. Without one, just what was `written`.
pub fn replaced_in(message: &[u8], written: &str) -> String {
    let message = decoded(message);
    let letters = essence(message.as_bytes());
    let Ok((mut place, old)) = latest(&letters) else { return written.to_owned() };
    let own = write(&old).map(|text| essence(text.as_bytes())).unwrap_or_default();
    if letters[..place.end].ends_with(&own) {
        // The two lines that say what it is are there too, and are out of date.
        place.start = place.end - own.len();
    }
    let Range { start, end } = bytes_of(message.as_bytes(), place);
    let (before, after) = (&message[..start], message[end..].trim_start_matches(['-', '–', '—']));
    let line = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let before = match before[line..].contains(char::is_alphanumeric) {
        true => before.trim_end_matches(['-', '–', '—']).to_owned() + "\n",
        false => before[..line].to_owned(),
    };
    let after = after.strip_prefix("\r\n").or(after.strip_prefix('\n')).unwrap_or(after);
    format!("{before}{written}{after}")
}

/// Whether `text` holds nothing but this envelope, however it has been wrapped or quoted.
pub fn is_alone_in(envelope: &Envelope, text: &[u8]) -> bool {
    write(envelope).is_ok_and(|own| essence(own.as_bytes()) == essence(text))
}

/// Whether both hold the same game, and the first an earlier turn of it.
pub fn precedes(earlier: &[u8], later: &[u8]) -> bool {
    let (Ok(earlier), Ok(later)) = (read(earlier), read(later)) else { return false };
    earlier.label.id == later.label.id && progress(&earlier) < progress(&later)
}

/// Refuses what a newer version wrote, and nothing that is only damaged.
pub fn require_known_format(text: &[u8]) -> Result<(), Refusal> {
    blocks(&essence(text)).try_for_each(|(_, block)| body_of(block).map(drop))
}

/// A marker with no end of its own is a name that imitates one, or the start of a lost envelope.
fn blocks(text: &[u8]) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let (begin, end) = (essence(BEGIN.as_bytes()), essence(END.as_bytes()));
    let starts: Vec<usize> = find_iter(text, &begin).chain([text.len()]).collect();
    (1..starts.len()).filter_map(move |next| {
        let start = starts[next - 1];
        let block = &text[start + begin.len()..starts[next]];
        let length = find(block, &end)?;
        Some((start..start + begin.len() + length + end.len(), &block[..length]))
    })
}

/// Nothing if it is damaged.
fn body_of(block: &[u8]) -> Result<Option<Vec<u8>>, Refusal> {
    let bytes = STANDARD_NO_PAD.decode(block).unwrap_or_default();
    let checked = bytes
        .split_last_chunk::<CHECKSUM_BYTES>()
        .filter(|(body, sum)| digest(body).starts_with(*sum));
    match checked.map(|(body, _)| body) {
        Some(body @ [1..=VERSION, ..]) => Ok(Some(body.to_vec())),
        Some([version, ..]) => {
            refuse!(
                "it is in sealed format {version}, and this version reads up to format {VERSION}"
            )
        }
        _ => Ok(None),
    }
}

fn decode(block: &[u8]) -> Result<Envelope, Refusal> {
    let Some(body) = body_of(block)? else {
        refuse!("it was damaged on its way; ask for it to be sent again")
    };
    let (custody, mut envelope): (_, Envelope) = match body.split_first() {
        Some((1, rest)) => (Custody::Whole, from_bytes(rest)?),
        _ => from_bytes(&body[1..])?,
    };
    envelope.label.custody = custody;
    Side::BOTH
        .iter()
        .flat_map(|&side| &envelope.label.locks[side])
        .try_for_each(|lock| lock.check_cost())?;
    Ok(envelope)
}

fn progress(envelope: &Envelope) -> (u8, u32, bool) {
    let move_number = envelope.label.move_number;
    match envelope.label.stage {
        Stage::Join(side) => (0, 0, side == Side::White),
        Stage::ToMove(_) if let Custody::Split { letters } = envelope.label.custody => {
            (1, letters, false)
        }
        Stage::ToMove(side) => (1, move_number, side == Side::Black),
        Stage::ToAcknowledge(_) => (2, 0, false),
        Stage::Over => (3, 0, false),
    }
}

fn essence(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(is_essential).collect()
}

fn is_essential(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/')
}

/// Where in `text` a part of its essence stands.
fn bytes_of(text: &[u8], part: Range<usize>) -> Range<usize> {
    let mut places = (0..text.len()).filter(|&at| is_essential(&text[at])).take(part.end);
    let start = places.nth(part.start).unwrap_or(text.len());
    start..places.last().map_or(start, |last| last + 1)
}
