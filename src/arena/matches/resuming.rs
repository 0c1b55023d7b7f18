//! Going on with a run that was cut short. Its file of games is the only record, so nothing can disagree with it.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::{Match, RUN_TAG, Verdict};
use crate::record::Record;
use crate::record::commands_in;
use crate::record::save_format::{comment, read_result, recorded_reason};
use crate::rules::{Reason, Refusal, Side};
use crate::store::GameFile;

impl Match {
    /// The same for two runs if one can go on from the other. The number of games may grow.
    pub fn terms(&self) -> String {
        let Match { setup, entrants, is_gauntlet, allowance, adjudication, openings, .. } = self;
        let openings = (openings.len(), openings.first(), openings.last());
        let terms = (
            self.kind.rulebook.name,
            setup,
            entrants,
            is_gauntlet,
            allowance,
            adjudication,
            openings,
        );
        Sha256::digest(format!("{terms:?}"))[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(super) fn run(&self) -> String {
        format!("{} {}", self.terms(), self.seed)
    }

    /// Takes over the seed and the results of the file's latest run on these terms. Says whether there is one.
    pub fn resume(&mut self, file: &GameFile) -> Result<bool, Refusal> {
        let (prefix, mut seed, mut finished) = (self.terms() + " ", None, BTreeMap::new());
        for record in file.games()?.filter_map(|found| found.record.ok()) {
            let own = record
                .tags
                .get(RUN_TAG)
                .and_then(|it| it.strip_prefix(&prefix)?.parse::<u64>().ok());
            let Some((own, verdict)) = own.zip(self.verdict_in(&record)) else { continue };
            if seed.replace(own) != Some(own) {
                finished.clear();
            }
            finished.insert(verdict.index, verdict);
        }
        self.seed = seed.unwrap_or(self.seed);
        self.finished = finished.into_values().collect();
        Ok(seed.is_some())
    }

    fn verdict_in(&self, record: &Record) -> Option<Verdict> {
        let first_mover = self.kind.rulebook.first_mover;
        let winner = read_result(first_mover, record.result.as_deref()?)?;
        let is_forfeit = matches!(recorded_reason(record), Some(Reason::Timeout | Reason::Forfeit));
        // A flag that falls against a side which could never win is a draw, whose ending names the culprit first.
        let last = record
            .main_line
            .plies
            .last()
            .map_or(&record.main_line.comments, |ply| &ply.notes.comments);
        let is_blamed = |side: &Side| {
            commands_in(last, comment::END).any(|it| it.contains(&format!("{side} ran out")))
        };
        Some(Verdict {
            index: record.tags.get("Round")?.parse::<usize>().ok()?.checked_sub(1)?,
            winner,
            forfeited: winner
                .map(|it| !it)
                .or(Side::BOTH.into_iter().find(is_blamed))
                .filter(|_| is_forfeit),
        })
    }
}
