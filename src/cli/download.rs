//! The command `download`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::{Failure, progress_bar, stop_on_interrupt, warn};
use crate::rules::Refusal;
use crate::sites::download::{Download, Progress, Source, Tally};
use crate::store::{Consent, Destination, Home};
use crate::text::{counted, printable};

#[derive(Args)]
pub struct DownloadArguments {
    /// The site
    #[arg(ignore_case = true)]
    site: SiteName,
    /// Whose games
    user: String,
    /// Add them to this file [default: USER-lichess.pgn or USER-chesscom.pgn]
    #[arg(long, value_name = "FILE.pgn")]
    out: Option<PathBuf>,
    /// Replace that file if it holds something that games cannot be added to
    #[arg(long)]
    force: bool,
    /// How the site can reach you if your requests trouble it [default: USER]
    #[arg(long, value_name = "EMAIL")]
    contact: Option<String>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum SiteName {
    #[value(alias = "lichess.org")]
    Lichess,
    #[value(name = "chess.com", alias = "chesscom")]
    ChessCom,
}

impl DownloadArguments {
    pub fn run(self, home: &Home) -> Result<(), Failure> {
        let (source, suffix) = match self.site {
            SiteName::Lichess => (Source::Lichess, "lichess"),
            SiteName::ChessCom => (Source::ChessCom, "chesscom"),
        };
        let usual = || format!("{}-{suffix}.pgn", self.user.to_lowercase()).into();
        let path = self.out.clone().unwrap_or_else(usual);
        if path.as_os_str() == "-" {
            return Err(Refusal::new("--out needs a file, which says what is new next time").into());
        }
        let download = Download {
            source,
            user: &self.user,
            contact: self.contact.as_deref(),
            destination: Destination::new(&path, Consent::by_flag(self.force), home),
            home,
        };
        let (bar, mut tally) = (progress_bar(0), Tally::default());
        let ending = download.run(&stop_on_interrupt(), &mut tally, |progress| match progress {
            Progress::Reached(done, size, tally) => {
                bar.set_length(size.unwrap_or(0).max(done));
                bar.set_position(done);
                bar.set_message(format!("{} added", counted(tally.added, "game")));
            }
            Progress::Warning(text) => bar.suspend(|| warn(printable(&text))),
        });
        bar.finish_and_clear();
        if tally.skipped > 0 {
            warn(format!(
                "left out {} that the site has no PGN for",
                counted(tally.skipped, "game")
            ));
        }
        if ending.is_err() && tally.added == 0 {
            return Ok(ending?);
        }
        let (name, Tally { added, total, skipped }) = (path.to_string_lossy(), tally);
        let summary = match (added, total) {
            _ if self.json => {
                json!({"file": name, "added": added, "total": total, "skipped": skipped})
                    .to_string()
            }
            (_, 0) => format!("{} has no finished games.", self.user),
            (0, _) => format!("No new games. {} has {total}.", printable(&name)),
            _ => format!("Added {}. {} has {total}.", counted(added, "game"), printable(&name)),
        };
        writeln!(io::stdout(), "{summary}")?;
        Ok(ending
            .map_err(|it| Refusal::new(format_args!("{it}; the same command goes on from here")))?)
    }
}
