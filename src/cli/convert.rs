use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::Failure;
use super::arguments::FileArguments;
use super::unsealed;
use crate::rules::{Refusal, refuse};

use crate::store::convert::{Converter, Target, check_for};
use crate::store::{
    GameFile, Home, Output, check_each, require_apart_from_output, require_name_for,
};
use crate::text::counted;

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    file: FileArguments,
    /// The format to write; ggf and transcript are for Reversi
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: To,
    /// Write to this file rather than to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file even if this command did not write it
    #[arg(long, requires = "out")]
    force: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum To {
    Pgn,
    Ggf,
    Transcript,
    Json,
}

impl Convert {
    pub fn run(&self, home: &Home) -> Result<(), Failure> {
        let file = unsealed(self.file.file(), home)?;
        let left_out = match self.out.as_deref().filter(|&out| out != Path::new("-")) {
            None => {
                require_apart_from_output(&file)?;
                self.write(&file, io::stdout().lock())?
            }
            Some(out) => {
                let mut output =
                    Output::begin(out, self.force, &format!("convert {:?}", self.to), &file, home)?;
                let (format, usual) = match self.to {
                    To::Pgn => ("PGN", "pgn"),
                    To::Ggf => ("GGF", "ggf"),
                    To::Transcript => ("transcripts", "txt"),
                    To::Json => ("JSON", "json"),
                };
                require_name_for(out, format, usual)
                    .map_err(|it| it.within(format_args!("cannot write to {}", out.display())))?;
                let left_out = match self.write(&file, &mut output) {
                    Err(Failure::Io(error)) => return Err(output.refusal(error).into()),
                    other => other?,
                };
                output.commit()?;
                left_out
            }
        };
        left_out.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    /// Fails if nothing could be written. Otherwise it gives a refusal if some games were left out.
    fn write(&self, file: &GameFile, output: impl Write) -> Result<Option<Refusal>, Failure> {
        let target = match self.to {
            To::Pgn => Target::Pgn,
            To::Ggf => Target::Ggf,
            To::Transcript => Target::Transcript,
            To::Json => Target::Json,
        };
        let tell = |kind: &str, text: &dyn Display| {
            let _ = io::stderr().write_all(format!("boardroom: {kind}{file}: {text}\n").as_bytes());
        };
        let warn = |text: &dyn Display| tell("warning: ", text);
        let mut converter = Converter::new(target, BufWriter::with_capacity(64 << 10, output));
        let (mut games, mut count) = (file.games()?.in_detail(target.detail()), 0);
        check_each(
            &mut games,
            |found| check_for(target, found),
            |(notes, game)| {
                count += 1;
                notes.iter().for_each(|it| warn(it));
                match game {
                    Ok(game) => {
                        game.warnings.iter().for_each(|it| warn(it));
                        converter.add(game)?;
                    }
                    Err(fault) => tell("", &fault),
                }
                Ok(())
            },
        )?;
        if count == 0 {
            return Err(file.holds_no_game(&games.take_warnings()).into());
        }
        games.take_warnings().iter().for_each(|it| warn(it));
        let (written, (output, losses)) = (converter.written, converter.finish());
        output.into_inner().map_err(io::IntoInnerError::into_error)?;
        losses.iter().for_each(|it| warn(it));
        if written == 0 {
            refuse!("no game of {file} could be converted");
        }
        let summary =
            || Refusal::new(format_args!("converted {written} of {}", counted(count, "game")));
        Ok((written < count).then(summary))
    }
}
