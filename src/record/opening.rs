//! From a file's bytes to a source of games: unpacked, and decoded unless it is a database.

use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom};

use encoding_rs::Encoding;

use super::encoding::Decoded;
use super::source::{Input, Source};
use super::unpacking::{Packer, Unpacked, unzip};
use super::wthor::{self, Database};
use crate::rules::{Refusal, refuse};

pub struct Opened<'a> {
    pub source: Source<'a>,
    pub database: Option<Database>,
    pub is_packed: bool,
    pub warning: Option<String>,
}

impl<'a> Opened<'a> {
    /// Refuses what is plainly no file of games, and says what it is.
    pub fn stream(
        mut input: impl Read + 'a,
        encoding: Option<&'static Encoding>,
    ) -> Result<Opened<'a>, Refusal> {
        let head = head_of(&mut input)?;
        let packer = Packer::of(&head)?;
        let whole = Cursor::new(head).chain(input);
        match packer {
            Some(packer) => Opened::over(packer.unpack(whole, encoding)?, true),
            None => {
                Opened::over(Unpacked { input: Box::new(whole), encoding, warning: None }, false)
            }
        }
    }

    /// As [`Opened::stream`], but an archive is read where it lies.
    pub fn file(
        mut file: File,
        encoding: Option<&'static Encoding>,
    ) -> Result<Opened<'a>, Refusal> {
        let head = head_of(&mut file)?;
        match Packer::of(&head)? {
            Some(Packer::Zip) => Opened::over(unzip(file, encoding)?, true),
            _ => Opened::stream(Cursor::new(head).chain(file), encoding),
        }
    }

    /// For a file that is not packed, and whose text is UTF-8 as far as `offset`.
    pub fn part_way(
        mut file: impl Read + Seek + 'a,
        (offset, line): (u64, u64),
        encoding: Option<&'static Encoding>,
    ) -> Result<Opened<'a>, Refusal> {
        let database = Database::of(&head_of(&mut file)?)?;
        file.seek(SeekFrom::Start(offset)).map_err(Refusal::from_io)?;
        let input = match database {
            Some(_) => Input::Bytes(Box::new(file)),
            None => Input::Text(Box::new(Decoded::resumed(file, encoding))),
        };
        let source = Source::at(input, offset, line);
        Ok(Opened { source, database, is_packed: false, warning: None })
    }

    fn over(unpacked: Unpacked<'a>, is_packed: bool) -> Result<Opened<'a>, Refusal> {
        let Unpacked { mut input, encoding, warning } = unpacked;
        // A database is told before any decoding, as a header's zeros can look like UTF-16.
        let head = head_of(&mut input)?;
        let database = Database::of(&head)?;
        if is_packed && Packer::of(&head)?.is_some() {
            refuse!("it is compressed twice: unpack it first");
        }
        let mut source = match database {
            Some(_) => Source::at(Input::Bytes(input), wthor::HEADER_BYTES as u64, 0),
            None => Source::new(Decoded::new(Cursor::new(head).chain(input), encoding)),
        };
        if database.is_none() {
            require_text(source.ahead(wthor::HEADER_BYTES))?;
        }
        Ok(Opened { source, database, is_packed, warning })
    }
}

/// A file that holds something other than games, unpacked and as UTF-8.
pub fn text_of_file(mut file: File) -> Result<impl Read, Refusal> {
    let head = head_of(&mut file)?;
    let (packer, whole) = (Packer::of(&head)?, Cursor::new(head).chain(file));
    // A caller may ask for fewer bytes than a character has.
    Ok(std::io::BufReader::new(match packer {
        Some(packer) => packer.unpack(whole, None).map(|it| Decoded::new(it.input, it.encoding))?,
        None => Decoded::new(whole, None),
    }))
}

fn head_of(input: impl Read) -> Result<Vec<u8>, Refusal> {
    let mut head = Vec::new();
    input.take(wthor::HEADER_BYTES as u64).read_to_end(&mut head).map_err(Refusal::from_io)?;
    Ok(head)
}

fn require_text(head: &[u8]) -> Result<(), Refusal> {
    if head.contains(&0) || head.starts_with(b"%PDF") {
        refuse!("it is neither text nor a WTHOR database: export the games as PGN");
    }
    if head.starts_with(b"{\\rtf") {
        refuse!("it is rich text: save it as plain text");
    }
    Ok(())
}
