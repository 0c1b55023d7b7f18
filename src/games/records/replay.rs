//! Plays a record's lines on bare positions, which is much quicker than at a table.

use compact_str::CompactString;

use crate::record::pgn::{self, Numbering};
use crate::record::{Fault, NULL_MOVE, Ply, Record, Variation, is_null_move};
use crate::rules::{Notation, Refusal, Rulebook, Setup, Side};
use crate::table::{amendments_in, disarm_amendments};
use crate::text::quoted;

/// About one game. More would not be read.
const MAX_REMARKS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Moves stay as the file spells them.
    Check,
    /// Moves are put into the game's standard notation.
    Rewrite,
}

pub struct Played {
    pub start: Setup,
    pub numbering: Numbering,
    pub moves: Vec<CompactString>,
    /// The last position and its winner, if there is no move in it.
    pub end: Option<(String, Option<Side>)>,
}

pub struct Failure {
    /// 0 for a start that is refused, and otherwise one more than the number of good moves.
    pub progress: usize,
    pub fault: Fault,
}

pub type Replayer =
    fn(&Rulebook, &Setup, &mut Record, Purpose, &mut Vec<Fault>) -> Result<Played, Failure>;

/// Changes nothing unless the main line is good. Then it puts in the passes that were left out, and
/// makes a comment of any part of a variation that cannot be played, with a remark.
pub fn replay<P: Notation>(
    rulebook: &Rulebook,
    setup: &Setup,
    record: &mut Record,
    purpose: Purpose,
    remarks: &mut Vec<Fault>,
) -> Result<Played, Failure> {
    let start = P::from_setup(setup).map_err(|cause| Failure {
        progress: 0,
        fault: Fault::new(record.tags.line_of("FEN"), cause.within("its start")),
    })?;
    let numbering =
        Numbering::at(start.move_number().unwrap_or(1), start.turn() != rulebook.first_mover);
    let mut walker = Walker { rulebook, purpose, remarks };
    let mut walk = walker.walk(&start, &record.main_line, numbering);
    if let Some(fault) = walk.fault.take() {
        return Err(Failure { progress: walk.steps.len() + 1, fault });
    }
    walk.pass_if_forced();
    let passes = walker.tidy(&walk.steps, &mut record.main_line, numbering);
    keep_comments(passes, &mut record.main_line);
    let last = walk.position;
    let end = (last.count_moves() == 0)
        .then(|| last.setup().position.zip(last.ending().map(|it| it.winner)));
    let moves = walk.steps.iter().map(Step::coordinates).collect();
    Ok(Played { start: start.setup(), numbering, moves, end: end.flatten() })
}

/// Passes after the end of a game are left out, but not what was said of them.
fn keep_comments(passes: Vec<Ply>, line: &mut Variation) {
    line.last_comments().extend(passes.into_iter().flat_map(|pass| pass.notes.comments));
}

struct Step<P: Notation> {
    before: P,
    /// Nothing for a null move.
    mv: Option<P::Move>,
    is_written: bool,
}

impl<P: Notation> Step<P> {
    fn coordinates(&self) -> CompactString {
        self.mv.map_or_else(|| "0000".into(), |mv| CompactString::new(self.before.coordinates(mv)))
    }

    fn notation(&self) -> String {
        self.mv.map_or_else(|| NULL_MOVE.to_owned(), |mv| self.before.notation(mv))
    }
}

/// A line, as far as it can be played.
struct Walk<P: Notation> {
    steps: Vec<Step<P>>,
    position: P,
    fault: Option<Fault>,
}

impl<P: Notation> Walk<P> {
    #[inline]
    fn step(&mut self, mv: Option<P::Move>, after: P, is_written: bool) {
        let before = std::mem::replace(&mut self.position, after);
        self.steps.push(Step { before, mv, is_written });
    }

    fn pass_if_forced(&mut self) -> bool {
        let pass = self.position.forced_pass();
        pass.inspect(|&pass| self.step(Some(pass), self.position.after(pass), false)).is_some()
    }

    #[inline]
    fn play(&mut self, text: &str) -> Result<(), Refusal> {
        match self.position.read_move(text) {
            Ok(mv) => self.step(Some(mv), self.position.after(mv), true),
            Err(_) if !is_null_move(text) && self.pass_if_forced() => return self.play(text),
            Err(refusal) if !is_null_move(text) => return Err(refusal),
            Err(refusal) => match (self.position.forced_pass(), self.position.after_null_move()) {
                (Some(pass), _) => self.step(Some(pass), self.position.after(pass), true),
                (None, Some(after)) => self.step(None, after, true),
                // Some programs end a game with a pass for each side.
                (None, None) if self.position.count_moves() == 0 => {}
                (None, None) => return Err(refusal),
            },
        }
        Ok(())
    }

    fn amend(&mut self, rulebook: &Rulebook, comments: &[String]) -> Result<(), Refusal> {
        if comments.is_empty() {
            return Ok(());
        }
        for (option, value) in amendments_in(comments) {
            rulebook.require_option(option)?;
            self.position = self.position.amended(option, value)?;
        }
        Ok(())
    }
}

struct Walker<'r> {
    purpose: Purpose,
    rulebook: &'r Rulebook,
    remarks: &'r mut Vec<Fault>,
}

impl Walker<'_> {
    fn walk<P: Notation>(&self, from: &P, line: &Variation, numbering: Numbering) -> Walk<P> {
        let steps = Vec::with_capacity(line.plies.len());
        let mut walk = Walk { steps, position: from.clone(), fault: None };
        if let Err(cause) = walk.amend(self.rulebook, &line.comments) {
            walk.fault = Some(Fault::new(0, cause.within("before the first move")));
            return walk;
        }
        for ply in &line.plies {
            let good = walk.steps.len();
            if let Err(cause) =
                walk.play(&ply.text).and_then(|()| walk.amend(self.rulebook, &ply.notes.comments))
            {
                walk.steps.truncate(good);
                let number = numbering.after(good).label(true).unwrap_or_default();
                let cause = format!("move {number} {}: {cause}", quoted(&ply.text));
                walk.fault = Some(Fault::new(ply.line, cause));
                break;
            }
        }
        walk
    }

    /// Makes the line's plies those of `steps`, and gives back any that are left over.
    fn tidy<P: Notation>(
        &mut self,
        steps: &[Step<P>],
        line: &mut Variation,
        numbering: Numbering,
    ) -> Vec<Ply> {
        for (index, step) in steps.iter().enumerate() {
            if !step.is_written {
                line.plies.insert(index, Ply::new(step.notation(), 0));
            }
            let ply = &mut line.plies[index];
            let is_skip = || step.before.forced_pass().is_some() && is_null_move(&ply.text);
            if self.purpose == Purpose::Rewrite || is_skip() {
                ply.text = step.notation().into();
            }
            for variation in &mut ply.notes.variations {
                self.check_variation(&step.before, variation, numbering.after(index));
            }
        }
        line.plies.split_off(steps.len())
    }

    fn check_variation<P: Notation>(
        &mut self,
        from: &P,
        line: &mut Variation,
        numbering: Numbering,
    ) {
        let walk = self.walk(from, line, numbering);
        let rest =
            Variation { comments: Vec::new(), plies: self.tidy(&walk.steps, line, numbering) };
        let Some(fault) = walk.fault else { return keep_comments(rest.plies, line) };
        let later =
            if self.remarks.len() + 1 == MAX_REMARKS { ", as are any later faults" } else { "" };
        if self.remarks.len() < MAX_REMARKS {
            let cause = format!(
                "in a variation, {}; from there on it is kept as a comment{later}",
                fault.cause
            );
            self.remarks.push(Fault::new(fault.line, cause));
        }
        let text = pgn::movetext(&rest, numbering.after(walk.steps.len()))
            .replace('{', "(")
            .replace('}', ")");
        let comments = line.last_comments();
        comments.extend((!text.is_empty()).then_some(text));
        // Read again, a change of option among them would spoil the moves that are good.
        disarm_amendments(comments);
    }
}
