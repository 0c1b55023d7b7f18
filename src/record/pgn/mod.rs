//! Portable Game Notation, read forgivingly and written strictly.

mod lexer;
mod reader;
mod tag;
#[cfg(test)]
mod tests;
mod words;
mod writer;

pub use reader::Reader;
pub(super) use reader::{Draft, MAX_TAGS};
pub(super) use tag::starts_with_tag;
pub use words::symbol_for;
pub(super) use words::{is_result, moves_in};
pub use writer::{Numbering, movetext, write};
