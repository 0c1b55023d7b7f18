//! Text that several games write alike: FEN-style rows, counters and square names.

use crate::rules::{Refusal, refuse};
use crate::text::quoted;

/// Reads rows parted by `/`, top first, where a digit skips that many squares.
pub fn read_rows(
    field: &str,
    size: u8,
    mut place: impl FnMut(u8, u8, char) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let rows = field.split('/').count();
    if rows != usize::from(size) {
        refuse!("a position has {size} rows parted by /, but {} has {rows}", quoted(field));
    }
    for (row, text) in (0..size).zip(field.split('/')) {
        let width = |c: char| c.to_digit(10).map_or(1, |skipped| skipped as usize);
        let squares: usize = text.chars().map(width).sum();
        if squares != usize::from(size) {
            refuse!(
                "row {}, {}, has {squares} squares instead of {size}",
                size - row,
                quoted(text)
            );
        }
        let mut column = 0;
        for c in text.chars() {
            if !c.is_ascii_digit() {
                place(column, row, c)?;
            }
            column += width(c) as u8;
        }
    }
    Ok(())
}

/// The inverse of [`read_rows`].
pub fn write_rows(size: u8, letter: impl Fn(u8, u8) -> Option<char>) -> String {
    let mut text = String::new();
    for row in 0..size {
        if row > 0 {
            text.push('/');
        }
        let mut skipped = 0;
        for column in 0..size {
            let letter = letter(column, row);
            skipped += u8::from(letter.is_none());
            if skipped > 0 && (letter.is_some() || column + 1 == size) {
                text.push(char::from(b'0' + skipped));
                skipped = 0;
            }
            text.extend(letter);
        }
    }
    text
}

/// A counter that is 0 when left out.
pub fn read_counter(field: Option<&str>, name: &str) -> Result<u16, Refusal> {
    let Some(field) = field else { return Ok(0) };
    match field.parse() {
        Ok(count) => Ok(count),
        Err(_) => refuse!("the {name} is a number from 0 to {}, not {}", u16::MAX, quoted(field)),
    }
}

/// The zero-based letter and number of a square such as `F5`.
pub fn read_square(name: &[u8], size: u8) -> Option<(u8, u8)> {
    let &[letter, number] = name else { return None };
    let letter = letter.to_ascii_lowercase().checked_sub(b'a')?;
    let number = number.checked_sub(b'1')?;
    (letter < size && number < size).then_some((letter, number))
}

pub fn square_name(letter: u8, number: u8) -> String {
    [b'a' + letter, b'1' + number].map(char::from).iter().collect()
}
