//! Portable Game Notation, read forgivingly and written strictly.

mod lexer;
mod reader;
mod source;
#[cfg(test)]
mod tests;
mod words;
mod writer;

pub use reader::Reader;
pub use writer::{Numbering, movetext, write};
