//! A review written into the game's record, beside whatever that already says.

use super::report::is_fall;
use super::{Appraisal, Judgement, Review, percent};
use crate::games::GameKind;
use crate::record::{Notes, Record, Variation, pgn};
use crate::rules::Side;
use crate::tree::{eval_command, variation_of};

/// The glyphs from `!` to `?!`, of which a move has one at most.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;

impl Review {
    /// The reviewed game's `record`, which has a ply for each step, as annotated PGN.
    pub fn annotated(&self, mut record: Record) -> String {
        for side in Side::BOTH {
            let accuracy = self.accuracy(side).map(percent);
            accuracy.into_iter().for_each(|it| record.tags.set(&format!("{side}Accuracy"), it));
        }
        if record.tags.get("Annotator").is_none() {
            record.tags.set("Annotator", "Boardroom");
        }
        for (step, appraisal) in self.appraised() {
            if let Some(ply) = record.main_line.plies.get_mut(step) {
                let is_over = self.position(step + 1).mover_view().moves().is_empty();
                annotate(&mut ply.notes, appraisal, self.subject.kind, is_over);
            }
        }
        pgn::write(&record, self.number(0))
    }
}

fn annotate(notes: &mut Notes, appraisal: &Appraisal, kind: &GameKind, ends_game: bool) {
    remove_earlier_verdict(notes);
    if !ends_game && !notes.comments.iter().any(|comment| comment.contains("[%eval")) {
        let eval = eval_command(appraisal.played.score, appraisal.mover);
        // Some programs look for commands only in a move's first comment.
        match notes.comments.first_mut().filter(|first| first.trim_start().starts_with("[%")) {
            Some(first) => *first = format!("{eval} {}", first.trim_start()),
            None => notes.comments.insert(0, eval),
        }
    }
    let Some(grade) = appraisal.judgement().map(Judgement::grade) else { return };
    if !notes.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
        notes.glyphs.insert(0, grade.glyph);
    }
    let better = &appraisal.best.line[0].notation;
    let (article, name) = (grade.article, grade.name);
    notes
        .comments
        .push(format!("{OPENING} {article} {name}: {} Better is {better}.", appraisal.fall(kind)));
    let starts_alike =
        |line: &Variation| line.plies.first().is_some_and(|ply| ply.text == better.as_str());
    if !notes.variations.iter().any(starts_alike) {
        notes.variations.push(variation_of(&appraisal.best.line));
    }
}

const OPENING: &str = "This is";

/// A second review takes the place of the first, rather than contradicting it.
fn remove_earlier_verdict(notes: &mut Notes) {
    let Notes { comments, glyphs, .. } = notes;
    comments.retain(|comment| {
        let text = Vec::from_iter(comment.split_whitespace()).join(" ");
        let is_ours = |judgement: &Judgement| {
            let grade = judgement.grade();
            let opening = format!("{OPENING} {} {}: ", grade.article, grade.name);
            let parts = text.strip_prefix(&opening).and_then(|it| it.split_once(" Better is "));
            // Anything that a person has added to it makes it theirs.
            parts.is_some_and(|(cost, better)| is_fall(cost) && !better.contains(' '))
        };
        let earlier = Judgement::ALL.into_iter().find(is_ours);
        glyphs.retain(|&glyph| earlier.is_none_or(|it| it.grade().glyph != glyph));
        earlier.is_none()
    });
}
