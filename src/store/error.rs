//! Why a file is not written.

use std::io;

use crate::rules::Refusal;
use crate::text::system_words;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("it is the key that saved games are sealed with")]
    Key,
    #[error("it is the file being read")]
    Input,
    #[error("it holds a sealed game, which is never replaced")]
    Sealed,
    #[error("it is a link to nothing")]
    BrokenLink,
    #[error("it is a folder")]
    Folder,
    #[error("it is not an ordinary file")]
    Special,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is in {0}, which lacks some characters of this game; choose another name")]
    Unencodable(&'static str),
    #[error("the game in it has bytes that are not {0}, and would lose them; choose another name")]
    Undecodable(&'static str),
    #[error("{}", system_words(.0))]
    Io(#[from] io::Error),
}

impl From<WriteError> for Refusal {
    fn from(error: WriteError) -> Refusal {
        Refusal::new(error)
    }
}
