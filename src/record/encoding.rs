//! Text in the encodings that people's files really have, and as word processors leave it.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The input with UTF-16 turned into UTF-8. Anything else passes through, for [`decode`] to deal
/// with piece by piece.
pub fn ascii_compatible<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let wide = wide_encoding(&head);
    let whole = Cursor::new(head).chain(input);
    Ok(match wide {
        Some(_) => {
            Box::new(DecodeReaderBytesBuilder::new().encoding(wide).strip_bom(true).build(whole))
        }
        None => Box::new(whole),
    })
}

pub fn wide_encoding(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// UTF-8 if it is that, and otherwise Latin-1 or Cyrillic as Windows writes them. Deciding for each
/// piece reads a file that was joined from others.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) if is_cyrillic(bytes) => WINDOWS_1251.decode_without_bom_handling(bytes).0,
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// No word of a Western language is three accented letters and nothing else.
fn is_cyrillic(bytes: &[u8]) -> bool {
    let mut words = bytes.split(|&byte| !byte.is_ascii_alphabetic() && byte < 0xc0);
    words.any(|word| word.len() >= 3 && !word.iter().any(u8::is_ascii))
}

/// Any space, including those that take no room, such as a byte-order mark.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\x1a')
}

/// Notation with its typographic dashes, quotes, spaces and halves as they were typed.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let typed = |c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '“' | '”' | '„' => '"',
        c if is_space(c) => ' ',
        c => c,
    };
    Cow::Owned(text.chars().map(typed).collect::<String>().replace('½', "1/2"))
}
