//! Portable Game Notation, read forgivingly and written strictly.

mod lexer;
mod reader;
mod tag;
#[cfg(test)]
mod tests;
mod words;
mod writer;

pub(super) use reader::Draft;
pub use reader::{MAX_TAGS, Reader};
pub(super) use tag::starts_with_tag;
pub use words::symbol_for;
pub(super) use words::{is_result, moves_in};
pub use writer::{Numbering, movetext, write};
