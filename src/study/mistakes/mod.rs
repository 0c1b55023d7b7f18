//! A person's own mistakes: finding them in a whole file of games, and practising them.

mod lesson;
mod practice;
mod report;

use std::collections::{BTreeMap, HashSet};

use sha2::{Digest, Sha256};

use self::lesson::{Lesson, date_of};
pub use self::lesson::{MOVE_TIME, Tutor};
pub use self::practice::Practice;
pub use self::report::Report;
use crate::games::{Checked, Purpose, check};
use crate::record::{Detail, Record, pgn};
use crate::rules::{Refusal, Side, refuse};
use crate::store::journal::{Journal, OwnGame, noon_of};
use crate::store::{GameFile, is_called};
use crate::text::{listed, printable, quoted};

/// A file of many players is not worth counting them all.
const MAX_NAMES: usize = 10_000;

/// The side that a player has, unless it is neither or both.
pub fn side_of(record: &Record, name: &str) -> Option<Side> {
    let sides = |test: &dyn Fn(&str) -> bool| {
        Vec::from_iter(
            Side::BOTH
                .into_iter()
                .filter(|side| record.tags.known(&side.to_string()).is_some_and(test)),
        )
    };
    match (
        &sides(&|tag| tag.eq_ignore_ascii_case(name))[..],
        &sides(&|tag| is_called(tag, name))[..],
    ) {
        ([side], _) | (_, [side]) => Some(*side),
        _ => None,
    }
}

/// The players of a file's first games, whoever has most of them first.
pub fn players_in(file: &GameFile) -> Result<Vec<String>, Refusal> {
    let mut counts = BTreeMap::<String, usize>::new();
    for record in
        file.games()?.in_detail(Detail::Tags).take(MAX_NAMES).filter_map(|it| it.record.ok())
    {
        for name in ["White", "Black"].into_iter().filter_map(|tag| record.tags.known(tag)) {
            *counts.entry(printable(name).into_owned()).or_default() += 1;
        }
    }
    let mut names = Vec::from_iter(counts);
    names.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    Ok(names.into_iter().map(|(name, _)| name).collect())
}

/// The name that the journal has, if it plays in this file.
pub fn known_player(journal: &Journal, file: &GameFile) -> Result<Option<String>, Refusal> {
    let Some(name) = journal.name()? else { return Ok(None) };
    let mut records = file.games()?.in_detail(Detail::Tags).filter_map(|it| it.record.ok());
    Ok(records.any(|record| side_of(&record, &name).is_some()).then_some(name))
}

/// How many games of a file are a player's. None is a fault.
pub fn count_games(file: &GameFile, name: &str) -> Result<usize, Refusal> {
    let records = file.games()?.in_detail(Detail::Tags).filter_map(|it| it.record.ok());
    match records.filter(|record| side_of(record, name).is_some()).count() {
        0 => match &players_in(file)?[..] {
            [] => refuse!("{file} names no player"),
            names => refuse!(
                "{} plays in no game of {file}; those who play most are {}",
                quoted(name),
                listed(names.iter().take(3).map(|it| quoted(it)), "and")
            ),
        },
        count => Ok(count),
    }
}

impl Tutor<'_> {
    /// Goes through a player's games. One that has been reviewed before is only looked up. `progress` is told how many are done.
    pub fn survey(
        &self,
        file: &GameFile,
        name: &str,
        mut progress: impl FnMut(usize),
    ) -> Result<Report, Refusal> {
        let own_name = self.journal.name()?;
        if own_name.is_none() {
            self.journal.set_name(name)?;
        }
        let (mut report, mut seen, mut done) = (Report::new(name), HashSet::new(), 0);
        report.is_own = own_name.is_none_or(|own| is_called(&own, name) || is_called(name, &own));
        for found in file.games()?.take_while(|_| !self.signals.is_stopped()) {
            let side = found.record.as_ref().ok().map(|record| side_of(record, name));
            if let (Some(None), Ok(record)) = (side, &found.record) {
                if record.tags.known("White").is_some_and(|tag| is_called(tag, name)) {
                    let fault = format!("both players have the name {}", quoted(name));
                    report.leave_out(file, found.place.of(Refusal::new(fault).into()));
                }
                continue;
            }
            match check(found, Purpose::Rewrite).map(|game| (side.flatten(), game)) {
                Ok((Some(side), game))
                    if !game.kind.rulebook.is_blind && !game.moves.is_empty() =>
                {
                    let (own, kind) = (self.own_game(&game, side, report.is_own), game.kind);
                    if seen.insert(own.id.clone()) {
                        let lesson = self.recall_or_review(&own, game, report.is_own)?;
                        lesson.iter().for_each(|lesson| report.add(kind, lesson));
                    }
                }
                Err(fault) => report.leave_out(file, fault),
                _ => {}
            }
            done += 1;
            progress(done);
        }
        report.is_partial = self.signals.is_stopped();
        Ok(report)
    }

    /// A review that had less time than this one is done again.
    fn recall_or_review(
        &self,
        own: &OwnGame,
        game: Checked,
        is_own: bool,
    ) -> Result<Option<Lesson>, Refusal> {
        let known = self.journal.review_of(&own.id)?;
        match known.map(|text| serde_json::from_str::<Lesson>(&text)) {
            Some(Ok(lesson)) if lesson.move_time >= self.move_time => return Ok(Some(lesson)),
            Some(_) => self.journal.forget_review(&own.id)?,
            None => {}
        }
        self.review(own, game, is_own)
    }

    /// It is known by its players, its date and its moves, so that a later export of the same games adds nothing.
    fn own_game(&self, game: &Checked, side: Side, is_own: bool) -> OwnGame {
        let tag = |names: &[&str]| {
            names.iter().find_map(|name| game.record.tags.known(name)).unwrap_or_default()
        };
        let (date, time) = (date_of(game), tag(&["UTCTime", "Time"]));
        let facts = (
            is_own,
            side,
            tag(&["White"]),
            tag(&["Black"]),
            &date,
            time,
            &game.start.position,
            &game.moves,
        );
        let id = Sha256::digest(format!("{facts:?}"))[..16]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        let since_noon = crate::record::read_duration(time)
            .map_or(0, |it| (it.as_secs() % 86_400) as i64 - 43_200);
        let noon = ["", "-01", "-01-01"].iter().find_map(|rest| noon_of(&format!("{date}{rest}")));
        let at = noon.map_or(self.journal.now(), |noon| noon + since_noon);
        OwnGame {
            id,
            side,
            at,
            pgn: pgn::write(&game.clone().into_explicit_record(), game.numbering),
        }
    }
}
