//! The command `review`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::{Failure, progress_bar};
use crate::games::entry_of;
use crate::host::open_game;
use crate::rules::refuse;
use crate::table::{Options, Study, read_duration};
use crate::tools::review::{Review, usual_move_time};

#[derive(Args)]
pub struct ReviewArguments {
    file: PathBuf,
    /// Which game of the file
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// How long to look for the best move in each position [default: 50ms for each core, up to 400ms]
    #[arg(long, value_name = "T", value_parser = read_duration)]
    move_time: Option<Duration>,
    /// Also write the game with the review in it, beside its own comments and variations
    #[arg(long, value_name = "FILE.pgn")]
    out: Option<PathBuf>,
    /// One JSON object for each move
    #[arg(long)]
    json: bool,
}

impl ReviewArguments {
    pub fn run(&self) -> Result<(), Failure> {
        if let Some(out) = self.out.as_ref().filter(|out| is_same_file(out, &self.file)) {
            refuse!("cannot write to {}: it is the file being read", out.display());
        }
        let (_, table) = open_game(&self.file, self.game.get(), &Options::default())?;
        let course = Arc::new(table.course_for(Study::Review)?);
        let (bar, time) = (progress_bar(course.steps.len() as u64), self.move_time);
        let time = time.unwrap_or_else(usual_move_time);
        let mut review = Review::start(entry_of(&table)?, course, time, || {})?;
        while !review.is_complete() {
            review.await_next()?;
            bar.inc(1);
        }
        bar.finish_and_clear();

        // The file comes first, so that a closed pipe does not cost it.
        let saving = self.out.as_ref().map_or(Ok(()), |path| review.save(table.to_record(), path));
        let printing = self.print(&review);
        saving?;
        Ok(printing?)
    }

    fn print(&self, review: &Review) -> io::Result<()> {
        let mut output = io::stdout().lock();
        if !self.json {
            return writeln!(output, "{}", review.report());
        }
        let mut rows = review.rows().into_iter();
        rows.try_for_each(|row| writeln!(output, "{}", serde_json::to_string(&row)?))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
