//! A file's bytes as UTF-8. One encoding holds for the whole file.

use std::io::{self, Read, Write};
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::source::is_line_end;
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

const CHUNK_BYTES: usize = 64 << 10;
/// How far past the first byte that is not ASCII the guess looks for more of them.
const LOOKAHEAD_BYTES: usize = 4 << 20;
/// The guess is slow, and this much settles it.
const EVIDENCE_BYTES: usize = 32 << 10;
/// The letters before that first byte count toward the guess too.
const CONTEXT_BYTES: usize = 2;

pub fn encoding_named(name: &str) -> Result<&'static Encoding, Refusal> {
    let labels = [name.to_owned(), name.replace(['-', '_', ' '], "")];
    match labels.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())) {
        Some(encoding) => Ok(encoding),
        None => refuse!(
            "{} is not an encoding like utf-8, latin1, windows-1250 or shift_jis",
            quoted(name)
        ),
    }
}

/// A text that is at hand, whole.
pub fn decoded(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    // Neither reading a slice nor decoding can fail.
    let _ = Decoded::new(bytes, None).copy_to(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// Nothing if the encoding lacks one of the characters.
pub fn encoded(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    // The library reads UTF-16 and, like a browser, never writes it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(bytes).collect());
    }
    let (bytes, _, lacks_some) = encoding.encode(text);
    (!lacks_some).then(|| bytes.into_owned())
}

/// Where in a file the bytes are that decode to this span of its text.
pub fn raw_span(
    file: impl Read,
    encoding: &'static Encoding,
    span: Range<u64>,
) -> io::Result<Range<u64>> {
    /// No byte decodes to more, even with those that the decoder held back before it.
    const MOST_PER_BYTE: u64 = 16;
    let (mut file, mut decoder) =
        (io::BufReader::new(file), encoding.new_decoder_without_bom_handling());
    let (mut bytes, mut text) =
        (vec![0; CHUNK_BYTES], vec![0; CHUNK_BYTES * MOST_PER_BYTE as usize]);
    let (mut read, mut written) = (0, 0);
    let mut reach = |offset: u64| {
        while written < offset {
            let count = ((offset - written) / MOST_PER_BYTE).clamp(1, CHUNK_BYTES as u64);
            file.read_exact(&mut bytes[..count as usize])?;
            written += decoder.decode_to_utf8(&bytes[..count as usize], &mut text, false).2 as u64;
            read += count;
        }
        io::Result::Ok(read)
    };
    Ok(reach(span.start)?..reach(span.end)?)
}

/// Streams text as UTF-8. The encoding is guessed at the first byte that is not ASCII, since a file
/// of games may go on for megabytes before it has a name with an accent.
pub struct Decoded<'a> {
    input: Box<dyn Read + 'a>,
    bytes: Vec<u8>,
    taken: usize,
    /// Set once the input has ended. A failure waits until the text before it has been read.
    end: Option<io::Result<()>>,
    decoder: Option<Decoder>,
    is_flushed: bool,
    is_verbatim: bool,
    doubt: Option<String>,
}

impl<'a> Decoded<'a> {
    /// A byte-order mark outranks the encoding that is `given`.
    pub fn new(input: impl Read + 'a, given: Option<&'static Encoding>) -> Decoded<'a> {
        let mut text = Decoded::resumed(input, given);
        while text.bytes.len() < 4 && text.fill() {}
        let wide = match text.bytes[..] {
            [1..=0xff, 0, 1..=0xff, 0, ..] => Some(UTF_16LE),
            [0, 1..=0xff, 0, 1..=0xff, ..] => Some(UTF_16BE),
            _ => None,
        };
        let marked = Encoding::for_bom(&text.bytes).map(|(encoding, _)| encoding);
        marked.or(given).or(wide).into_iter().for_each(|encoding| text.settle_on(encoding));
        text
    }

    /// For input that begins part of the way through a file.
    pub fn resumed(input: impl Read + 'a, known: Option<&'static Encoding>) -> Decoded<'a> {
        Decoded {
            input: Box::new(input),
            bytes: Vec::new(),
            taken: 0,
            end: None,
            decoder: known.map(Encoding::new_decoder_without_bom_handling),
            is_flushed: false,
            is_verbatim: true,
            doubt: None,
        }
    }

    /// Unlike `io::copy`, this never offers a buffer too small for a character.
    pub fn copy_to(&mut self, output: &mut impl Write) -> io::Result<()> {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let count @ 1.. = self.read(&mut buffer)? {
            output.write_all(&buffer[..count])?;
        }
        Ok(())
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.decoder.as_ref().map(Decoder::encoding)
    }

    /// Whether every byte so far has come out as it went in, so that offsets are the file's own.
    pub fn is_verbatim(&self) -> bool {
        self.is_verbatim
    }

    /// A reason to think that the text has not come out as it was meant. It is given once.
    pub fn take_doubt(&mut self) -> Option<String> {
        self.doubt.as_mut().map(std::mem::take).filter(|doubt| !doubt.is_empty())
    }

    fn settle_on(&mut self, encoding: &'static Encoding) {
        self.decoder = Some(encoding.new_decoder_without_bom_handling());
        self.is_verbatim = encoding == UTF_8;
    }

    fn fill(&mut self) -> bool {
        if self.end.is_some() {
            return false;
        }
        let length = self.bytes.len();
        self.bytes.resize(length + CHUNK_BYTES, 0);
        let read = self.input.read(&mut self.bytes[length..]);
        self.bytes.truncate(length + read.as_ref().map_or(0, |&count| count));
        match read {
            Ok(1..) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            last => self.end = Some(last.map(drop)),
        }
        true
    }

    fn guess(&mut self) -> &'static Encoding {
        let (start, reach) =
            (self.taken.saturating_sub(CONTEXT_BYTES), self.taken + LOOKAHEAD_BYTES);
        while self.bytes.len() < reach && self.fill() {}
        let sample = &self.bytes[start..reach.min(self.bytes.len())];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let (mut room, mut lines, mut in_utf8, mut has_signs) = (EVIDENCE_BYTES, 0, 0, false);
        for line in sample.split_inclusive(|&it| is_line_end(it)).filter(|it| !it.is_ascii()) {
            let piece = &line[..line.len().min(room)];
            let words = without_signs(piece);
            detector.feed(&words, false);
            has_signs |= words != piece;
            (lines, in_utf8) =
                (lines + 1, in_utf8 + usize::from(std::str::from_utf8(line).is_ok()));
            room -= piece.len();
            if room == 0 {
                break;
            }
        }
        // The detector gives UTF-8 up at one damaged byte, and then takes the rest for another script.
        if 2 * in_utf8 > lines {
            return UTF_8;
        }
        let has_utf8 = in_utf8 > 0;
        let utf8 = if has_signs && !has_utf8 { Utf8Detection::Deny } else { Utf8Detection::Allow };
        let guess = detector.guess(None, utf8);
        if has_utf8 && guess.is_single_byte() {
            self.doubt = Some(format!(
                "it is read as {}, but some lines look like UTF-8: if it was joined from \
                 several files, convert each on its own",
                guess.name()
            ));
        }
        guess
    }
}

/// The detector knows languages and not notation, and takes `½-½`, `±` and hard spaces for letters
/// of another script. These are their bytes in the Windows encodings that have them.
fn without_signs(line: &[u8]) -> Vec<u8> {
    let mut words = Vec::with_capacity(line.len());
    for run in line.chunk_by(|one, other| one.is_ascii() == other.is_ascii()) {
        let is_sign = match run {
            [0xa0] => true,
            [0xb1 | 0xbd] | [0xbd, 0x96, 0xbd] => {
                !words.last().is_some_and(u8::is_ascii_alphabetic)
            }
            _ => false,
        };
        words.extend(if is_sign { b" " } else { run });
    }
    words
}

impl Read for Decoded<'_> {
    /// `out` needs room for a character.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while !self.is_flushed {
            if self.taken == self.bytes.len() {
                self.bytes.drain(..self.taken.saturating_sub(CONTEXT_BYTES));
                self.taken = self.bytes.len();
                self.fill();
            }
            let (unread, is_last) = (&self.bytes[self.taken..], self.end.is_some());
            let (read, written) = match &mut self.decoder {
                Some(decoder) => {
                    let (result, read, written, was_spoilt) =
                        decoder.decode_to_utf8(unread, out, is_last);
                    self.is_flushed = is_last && result == CoderResult::InputEmpty;
                    if was_spoilt {
                        let name = decoder.encoding().name();
                        self.is_verbatim = false;
                        self.doubt.get_or_insert_with(|| {
                            format!("bytes that are not {name} show as \u{fffd}: try --encoding")
                        });
                    }
                    (read, written)
                }
                None if unread.first().is_some_and(|byte| !byte.is_ascii()) => {
                    let encoding = self.guess();
                    self.settle_on(encoding);
                    continue;
                }
                None => {
                    let count = Encoding::ascii_valid_up_to(&unread[..unread.len().min(out.len())]);
                    out[..count].copy_from_slice(&unread[..count]);
                    self.is_flushed = is_last && unread.is_empty();
                    (count, count)
                }
            };
            self.taken += read;
            if written > 0 {
                return Ok(written);
            }
        }
        self.end.replace(Ok(())).unwrap_or(Ok(())).map(|()| 0)
    }
}
