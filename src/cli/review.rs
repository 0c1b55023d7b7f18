//! The command `review`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use std::time::Duration;

use clap::Args;

use super::arguments::{FileArguments, game_number};
use super::equipment::EquipmentOptions;
use super::{Failure, print_json, progress_bar, stop_on_interrupt, unsealed, warn};
use crate::client::spoken;
use crate::engine::quietly;
use crate::games::{Purpose, check};
use crate::record::read_duration;
use crate::rules::{Refusal, refuse};
use crate::study::mistakes::{MOVE_TIME, known_player};
use crate::ui::plain::Stdio;
use crate::ui::plain::learning::{ask_name, review_all};

use crate::store::{
    Fetched, GameFile, Home, Output, occasion, require_apart_from_output, require_name_for_pgn,
};
use crate::study::knowledge;
use crate::study::review::{Review, usual_move_time};
use crate::table::{Options, Study, Subject, Table};

#[derive(Args)]
pub struct ReviewArguments {
    #[command(flatten)]
    file: FileArguments,
    /// Which game of the file [default: the first]
    #[arg(long, value_name = "N", value_parser = game_number)]
    game: Option<usize>,
    /// Every game of one player: where the points go, and a card to practise for each mistake
    #[arg(long, conflicts_with_all = ["game", "out"])]
    all: bool,
    /// Whose games [default: your name, which is asked once]
    #[arg(long, value_name = "NAME", requires = "all")]
    player: Option<String>,
    /// How long to look for the best move in each position [default: 50ms for each core, up to 200ms; 70ms with --all]
    #[arg(long, value_name = "T", value_parser = read_duration)]
    move_time: Option<Duration>,
    #[command(flatten)]
    equipment: EquipmentOptions,
    /// Also write the game with the review in it to this file; - prints it in place of the report
    #[arg(long, value_name = "FILE.pgn")]
    out: Option<PathBuf>,
    /// Replace that file even if this command did not write it
    #[arg(long, requires = "out")]
    force: bool,
    /// One JSON object for each move or, with --all, for each row of the report
    #[arg(long)]
    json: bool,
    /// Made to be heard: moves in words, and no graph
    #[arg(long, conflicts_with = "json")]
    plain: bool,
}

impl ReviewArguments {
    pub fn run(&self, home: &Home) -> Result<(), Failure> {
        let out = self.out.as_deref().filter(|&out| out != Path::new("-"));
        let prints_record = self.out.is_some() && out.is_none();
        if prints_record && self.json {
            refuse!("--json and --out - cannot share standard output; give --out a file");
        }
        let file = unsealed(self.file.file(), home)?;
        require_apart_from_output(&file)?;
        if self.all {
            return self.review_all(&file.kept()?, home);
        }
        let output = out.map(|out| self.output(out, &file, home)).transpose()?;
        let Fetched { game, mut warnings, .. } =
            file.game(self.game.unwrap_or(1), Purpose::Rewrite)?;
        if self.game.is_none() && file.holds_several() {
            warnings.push(format!(
                "{file} holds several games; this is the first, and --game N picks another"
            ));
        }
        warnings.into_iter().for_each(warn);

        let subject = Table::from_game(game.clone(), &Options::default(), &occasion())?
            .subject(Study::Review)?;
        if subject.kind.rulebook.is_blind {
            return self.print_knowledge(&subject);
        }
        let equipment = self.equipment.equipment(subject.kind, home)?;
        let mut review = Review::start(
            subject,
            equipment,
            self.move_time.unwrap_or_else(usual_move_time),
            &quietly(),
        )?;
        let bar = progress_bar(review.len() as u64);
        while !review.is_complete() {
            review.await_next()?;
            bar.inc(1);
        }
        bar.finish_and_clear();

        let record = game.into_explicit_record();
        if prints_record {
            return Ok(write!(io::stdout(), "{}", review.annotated(record))?);
        }
        // The file comes first, so that a closed pipe does not cost it.
        let saving = output.map_or(Ok(()), |mut output| {
            let written = output.write_all(review.annotated(record).as_bytes());
            written.map_err(|error| output.refusal(error))?;
            output.commit()
        });
        let printing = self.print(&review);
        saving?;
        printing
    }

    fn review_all(&self, file: &GameFile, home: &Home) -> Result<(), Failure> {
        let journal = super::learning::journal(home)?;
        let name = match self
            .player
            .clone()
            .map_or_else(|| known_player(&journal, file), |it| Ok(Some(it)))?
        {
            Some(name) => name,
            None if io::stdin().is_terminal() && io::stdout().is_terminal() => {
                ask_name(&journal, file, &mut Stdio::open())??
            }
            None => refuse!("give --player NAME, to find your side in each game"),
        };
        let first = file.games()?.find_map(|found| check(found, Purpose::Check).ok());
        let equipment =
            self.equipment.equipment(first.ok_or_else(|| file.holds_no_game(&[]))?.kind, home)?;
        let report = review_all(
            &journal,
            file,
            &name,
            (&equipment, self.move_time.unwrap_or(MOVE_TIME)),
            &stop_on_interrupt(),
        )?;
        report.warnings.iter().for_each(warn);
        if self.json { print_json(report.rows()) } else { Ok(writeln!(io::stdout(), "{report}")?) }
    }

    fn print_knowledge(&self, subject: &Subject) -> Result<(), Failure> {
        if self.out.is_some() {
            refuse!("the review of a blind game is a report, and adds nothing to its record");
        }
        let turns = knowledge::turns(&subject.cursor);
        if self.json {
            print_json(turns)
        } else {
            Ok(writeln!(io::stdout(), "{}", knowledge::report(&turns))?)
        }
    }

    fn output(&self, out: &Path, file: &GameFile, home: &Home) -> Result<Output, Refusal> {
        let command = format!("review {}", self.game.unwrap_or(1));
        let output = Output::begin(out, self.force, &command, file, home)?;
        output.require_free()?;
        require_name_for_pgn(out)
            .map_err(|it| it.within(format_args!("cannot write to {}", out.display())))?;
        Ok(output)
    }

    fn print(&self, review: &Review) -> Result<(), Failure> {
        if self.json {
            print_json(review.rows())
        } else {
            let report = review.report();
            Ok(writeln!(io::stdout(), "{}", if self.plain { spoken(&report) } else { report })?)
        }
    }
}
