//! Portable Game Notation, read forgivingly and written strictly.

mod braces;
mod draft;
mod lexer;
mod reader;
mod result;
mod tag;
#[cfg(test)]
mod tests;
mod words;
mod writer;

pub(super) use draft::Draft;
pub use draft::MAX_TAGS;
pub use reader::Reader;
pub(super) use result::is_result;
pub(super) use tag::{fence_length, starts_with_tag};
pub(super) use words::moves_in;
pub use writer::{Numbering, as_comment, movetext, write};
