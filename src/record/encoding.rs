//! Text in the encodings that people's files really have.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The input with UTF-16 turned into UTF-8 and a byte-order mark removed. Anything else passes
/// through, for [`decode`] to deal with piece by piece.
pub fn ascii_compatible<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let wide = match head[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f] => Some(UTF_16BE),
        [0xef, 0xbb, 0xbf, ..] => {
            head.drain(..3);
            None
        }
        _ => None,
    };
    let whole = Cursor::new(head).chain(input);
    Ok(match wide {
        Some(_) => {
            Box::new(DecodeReaderBytesBuilder::new().encoding(wide).strip_bom(true).build(whole))
        }
        None => Box::new(whole),
    })
}

/// UTF-8 if it is that, and otherwise Latin-1 as Windows extends it. Deciding for each piece reads
/// a file that was joined from others.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
