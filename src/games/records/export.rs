//! A checked game as other programs need it.

use super::{Checked, naming};
use crate::record::save_format::{
    is_own_tag, read_result, recorded_reason, result_text, standardise_own_tags,
};
use crate::record::{Notes, Record, Variation, ggf, is_unknown, spoken};
use crate::text::is_control;

impl Checked {
    /// The record, saying outright whatever another program could not tell from it.
    pub fn into_explicit_record(self) -> Record {
        let Checked { kind, mut record, start, winner, .. } = self;
        naming::name_outright(kind, &start, &mut record.tags);
        if let Some(position) = start.position.filter(|_| record.tags.known("FEN").is_some()) {
            // Castling rights may be spelt in two ways, and the file's own is kept.
            let is_whole = |given: &str| {
                !given.contains(is_control)
                    && given.split(' ').count() == 6
                    && position.split(' ').count() == 6
            };
            if !record.tags.get("FEN").is_some_and(is_whole) {
                record.tags.set("FEN", position);
            }
            record.tags.set("SetUp", 1);
        }
        // A count of discs says more than who won, so it stays if it is true.
        let is_count = |text: &&str| {
            text.len() > 3
                && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
                && read_result(kind.rulebook.first_mover, text) == winner
        };
        let stated = [record.result.as_deref(), record.tags.get("Result")];
        let count = stated.into_iter().flatten().find(is_count).filter(|_| winner.is_some());
        let result = count.unwrap_or(result_text(kind.rulebook, winner)).to_owned();
        // So does a tag that gives no result, such as a double forfeit's.
        if winner.is_some() || record.tags.get("Result").is_some_and(is_unknown) {
            record.tags.set("Result", &result);
        }
        record.result = Some(result);
        standardise_own_tags(&mut record, winner.is_some());
        record
    }

    /// Whether it has glyphs, variations, or comments with words in them.
    pub fn has_notes_beyond_ggf(&self) -> bool {
        let Variation { comments, plies, .. } = &self.record.main_line;
        let has_words = |comments: &[String]| !spoken(comments).is_empty();
        let has_notes = |Notes { glyphs, comments, variations }: &Notes| {
            !glyphs.is_empty() || !variations.is_empty() || has_words(comments)
        };
        has_words(comments) || plies.iter().any(|ply| has_notes(&ply.notes))
    }

    /// One line of GGF, and the names of the tags that it does not hold.
    pub fn to_ggf(&self) -> (String, Vec<String>) {
        let (text, mut lost) = ggf::write_game(&ggf::Game {
            record: &self.record,
            start: self.start.position.as_deref().unwrap_or_default(),
            end: self.end.as_deref(),
            winner: self.winner,
            reason: recorded_reason(&self.record),
        });
        lost.retain(|name| !is_own_tag(name));
        (text, lost)
    }
}
