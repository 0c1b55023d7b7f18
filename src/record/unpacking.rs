//! Compressed files, as the sites hand them out, streamed.

use std::fs::File;
use std::io::{self, BufReader, PipeReader, Read, Seek, Write};
use std::path::Path;
use std::thread::JoinHandle;

use encoding_rs::Encoding;
use zip::ZipArchive;

use super::encoding::Decoded;
use crate::rules::{Refusal, refuse};
use crate::text::{counted, quoted};

/// The members of an archive that are taken for games, if it has any such.
const TEXT_EXTENSIONS: [&str; 5] = ["pgn", "ggf", "epd", "fen", "obf"];
const DATABASE_EXTENSION: &str = "wtb";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packer {
    Zstd,
    Gzip,
    Bzip2,
    Zip,
}

pub struct Unpacked<'a> {
    pub input: Box<dyn Read + 'a>,
    /// The encoding of what comes out, if it is known.
    pub encoding: Option<&'static Encoding>,
    pub warning: Option<String>,
}

impl Packer {
    pub fn of(head: &[u8]) -> Result<Option<Packer>, Refusal> {
        Ok(Some(match head {
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Packer::Zstd,
            [0x1f, 0x8b, ..] => Packer::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => Packer::Bzip2,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Packer::Zip,
            [0xfd, b'7', b'z', ..] => refuse!("it is compressed with xz: unpack it, or pipe it in"),
            [b'7', b'z', 0xbc, ..] => refuse!("it is a 7-Zip archive: unpack it first"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => refuse!("it is a RAR archive: unpack it first"),
            _ => return Ok(None),
        }))
    }

    pub fn unpack<'a>(
        self,
        mut input: impl Read + 'a,
        encoding: Option<&'static Encoding>,
    ) -> Result<Unpacked<'a>, Refusal> {
        let input: Box<dyn Read> = match self {
            Packer::Zstd => Box::new(zstd::Decoder::new(input).map_err(Refusal::from_io)?),
            Packer::Gzip => Box::new(flate2::read::MultiGzDecoder::new(input)),
            Packer::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(input)),
            Packer::Zip => {
                // An archive's list of members is at its end.
                let mut copy = tempfile::tempfile().map_err(Refusal::from_io)?;
                io::copy(&mut input, &mut copy).map_err(Refusal::from_io)?;
                return unzip(copy, encoding);
            }
        };
        Ok(Unpacked { input: Box::new(Explained(input)), encoding, warning: None })
    }
}

/// The games of each member in turn, each in its own encoding.
pub fn unzip(
    file: File,
    encoding: Option<&'static Encoding>,
) -> Result<Unpacked<'static>, Refusal> {
    let mut archive =
        ZipArchive::new(BufReader::new(file)).map_err(|it| Refusal::new(damage(it)))?;
    let (members, warning) = members_of(&archive)?;
    let is_alone = members.len() == 1;
    let (pipe, mut output) = io::pipe().map_err(Refusal::from_io)?;
    // A member borrows its archive, so both live on a thread of their own.
    let unpack = move || {
        for index in members {
            let mut member = archive.by_index(index)?;
            if is_alone {
                io::copy(&mut member, &mut output)?;
            } else {
                Decoded::new(member, encoding).copy_to(&mut output)?;
                output.write_all(b"\n\n")?;
            }
        }
        Ok(())
    };
    let thread = std::thread::Builder::new().name("unzip".to_owned()).spawn(unpack);
    let input = Unzipped { pipe, thread: Some(thread.map_err(Refusal::from_io)?) };
    let encoding = if is_alone { encoding } else { Some(encoding_rs::UTF_8) };
    Ok(Unpacked { input: Box::new(Explained(input)), encoding, warning })
}

/// The members to read, and a warning of any that are left.
fn members_of<R: Read + Seek>(
    archive: &ZipArchive<R>,
) -> Result<(Vec<usize>, Option<String>), Refusal> {
    let named =
        (0..archive.len()).filter_map(|index| Some((index, archive.name_for_index(index)?.ok()?)));
    // A Mac adds a hidden twin of each file.
    let is_hidden =
        |name: &str| name.rsplit('/').next().is_none_or(|it| it.is_empty() || it.starts_with('.'));
    let files = Vec::from_iter(named.filter(|(_, name)| !is_hidden(name)));
    let with = |extensions: &[&str]| {
        let is_wanted = |name: &str| {
            let extension = Path::new(name).extension().unwrap_or_default();
            extensions.iter().any(|it| extension.eq_ignore_ascii_case(it))
        };
        Vec::from_iter(files.iter().filter(|(_, name)| is_wanted(name)).map(|(index, _)| *index))
    };
    let members = match (with(&TEXT_EXTENSIONS), with(&[DATABASE_EXTENSION])) {
        (texts, _) if !texts.is_empty() => texts,
        (_, databases) if databases.len() > 1 => {
            refuse!("it holds several WTHOR databases: unpack it, and open one")
        }
        (_, database) if !database.is_empty() => database,
        _ => files.iter().map(|(index, _)| *index).collect(),
    };
    let mut left = files.iter().filter(|(index, _)| members.binary_search(index).is_err());
    let warning = left.next().map(|(_, name)| match left.count() {
        0 => format!("{} in the archive is not read", quoted(name)),
        others => format!(
            "{} and {} in the archive are not read",
            quoted(name),
            counted(others, "other file")
        ),
    });
    Ok((members, warning))
}

struct Unzipped {
    pipe: PipeReader,
    /// It ends by itself once the pipe is closed.
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Read for Unzipped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        if let Some(thread) = self.thread.take_if(|_| count == 0 && !buffer.is_empty()) {
            thread.join().map_err(|_| io::Error::other("its thread has stopped"))??;
        }
        Ok(count)
    }
}

/// Says what a decompressor's error means for the file.
struct Explained<R>(R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), damage(error)))
    }
}

fn damage(error: impl std::fmt::Display) -> String {
    format!("it cannot be unpacked, and may be cut short or damaged ({error})")
}
