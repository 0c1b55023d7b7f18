//! An envelope as text that survives mail and forums.
//!
//! Reading looks only at letters, digits, `+` and `/`, so line ends, wrapping, quoting and the
//! encoding of the text do not matter.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use memchr::memmem::{find, find_iter};

use super::{Envelope, Stage, digest, from_bytes, to_bytes};
use crate::rules::{Refusal, Side, refuse};
use crate::text::printable;

const VERSION: u8 = 1;
const BEGIN: &str = "BEGIN BOARDROOM SEALED GAME";
const END: &str = "END BOARDROOM SEALED GAME";
const CHECKSUM_BYTES: usize = 12;
const COLUMNS: usize = 64;

pub fn write(envelope: &Envelope) -> Result<String, Refusal> {
    let mut bytes = [vec![VERSION], to_bytes(envelope)?].concat();
    bytes.extend_from_slice(&digest(&bytes)[..CHECKSUM_BYTES]);
    let encoded = STANDARD_NO_PAD.encode(bytes);
    let lines = encoded.as_bytes().chunks(COLUMNS).map(|line| String::from_utf8_lossy(line) + "\n");

    let label = &envelope.label;
    let options =
        String::from_iter(label.options.iter().map(|(name, value)| format!(", {name} {value}")));
    let players =
        format!("{}{options}: {} against {}.", label.game, label.names.white, label.names.black);
    let stage =
        format!("Move {}, {}. Open this with: boardroom open FILE", label.move_number, label.stage);
    Ok(format!(
        "{}\n{stage}\n\n-----{BEGIN}-----\n{}-----{END}-----\n",
        printable(&players),
        String::from_iter(lines)
    ))
}

pub fn is_armoured(text: &[u8]) -> bool {
    find(&essence(text), &essence(BEGIN.as_bytes())).is_some()
}

/// A reply that quotes earlier mail holds several envelopes. The one furthest on is meant.
pub fn read(text: &[u8]) -> Result<Envelope, Refusal> {
    let text = essence(text);
    let envelopes: Vec<Envelope> = blocks(&text).map(decode).collect::<Result<_, _>>()?;
    if envelopes.windows(2).any(|pair| pair[0].label.id != pair[1].label.id) {
        refuse!("it holds several sealed games; put each in a file of its own");
    }
    let latest = envelopes.into_iter().rev().max_by_key(progress);
    latest.ok_or(Refusal::new("it is cut short: its END line is missing"))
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
    blocks(&essence(text)).try_for_each(|block| body_of(block).map(drop))
}

/// A marker with no end of its own is a name that imitates one, or the start of a lost envelope.
fn blocks(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let (begin, end) = (essence(BEGIN.as_bytes()), essence(END.as_bytes()));
    let starts: Vec<usize> = find_iter(text, &begin).chain([text.len()]).collect();
    (1..starts.len()).filter_map(move |next| {
        let block = &text[(starts[next - 1] + begin.len())..starts[next]];
        find(block, &end).map(|length| &block[..length])
    })
}

/// Nothing if it is damaged.
fn body_of(block: &[u8]) -> Result<Option<Vec<u8>>, Refusal> {
    let bytes = STANDARD_NO_PAD.decode(block).unwrap_or_default();
    let checked = bytes
        .split_last_chunk::<CHECKSUM_BYTES>()
        .filter(|(body, sum)| digest(body).starts_with(*sum));
    match checked.and_then(|(body, _)| body.split_first()) {
        Some((&VERSION, body)) => Ok(Some(body.to_vec())),
        Some((version, _)) => {
            refuse!(
                "it is in sealed format {version}, and this version reads up to format {VERSION}"
            )
        }
        None => Ok(None),
    }
}

fn decode(block: &[u8]) -> Result<Envelope, Refusal> {
    let Some(body) = body_of(block)? else {
        refuse!("it was damaged on its way; ask for it to be sent again")
    };
    let envelope: Envelope = from_bytes(&body)?;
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
        Stage::ToMove(side) => (1, move_number, side == Side::Black),
        Stage::ToAcknowledge(_) => (2, 0, false),
        Stage::Over => (3, 0, false),
    }
}

fn essence(text: &[u8]) -> Vec<u8> {
    text.iter()
        .copied()
        .filter(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte))
        .collect()
}
