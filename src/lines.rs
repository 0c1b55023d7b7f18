//! Lines from a stream that may hold anything.

use std::io::{self, BufRead, Read};

use crate::text::MAX_LINE_BYTES;

/// The next line, without its ending, or nothing at the end of input.
///
/// Bytes that are not UTF-8 are replaced. A line past the limit comes back one byte too long, and
/// the rest of it is skipped, so that it can be refused without being held in memory.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|last| *last == b'\n').is_some() {
        bytes.pop_if(|last| *last == b'\r');
    } else if bytes.len() > MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlong_line_is_cut_and_the_next_is_whole() {
        let text = [&b"one\r\n"[..], &vec![b'x'; 3 * MAX_LINE_BYTES], b"\ntw\xff"].concat();
        let mut input = &text[..];
        let lines: Vec<String> = std::iter::from_fn(|| read_line(&mut input).unwrap()).collect();
        assert_eq!(
            (&*lines[0], lines[1].len(), &*lines[2]),
            ("one", MAX_LINE_BYTES + 1, "tw\u{fffd}")
        );
        assert_eq!(lines.len(), 3);
    }
}
