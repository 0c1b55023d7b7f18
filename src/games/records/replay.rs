//! Plays a record's lines on bare positions, which is much quicker than at a table.

use compact_str::CompactString;

use crate::record::pgn::{self, Numbering};
use crate::record::save_format::{amendments_in, disarm_amendments, repetition_of};
use crate::record::{Fault, MAX_REMARKS, NULL_MOVE, Ply, Record, Variation, is_null_move};
use crate::rules::{MoveCode, Notation, Outcome, Refusal, Rulebook, Setup};
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Moves stay as the file spells them.
    Check,
    /// So too, and each position of the main line is noted.
    Index,
    /// Moves are put into the game's standard notation.
    Rewrite,
    /// So too, and an illegal move in the main line begins a comment that holds the rest.
    Show,
}

pub struct Played {
    pub start: Setup,
    pub numbering: Numbering,
    pub moves: Vec<CompactString>,
    pub visits: Vec<(u64, MoveCode)>,
    /// The last position and how it ends the game, if there is no move in it.
    pub end: Option<(String, Outcome)>,
}

pub struct Failure {
    /// 0 for a start that is refused, and otherwise one more than the number of good moves.
    pub progress: usize,
    /// The number of the move at fault.
    pub numbering: Numbering,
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
        numbering: Numbering::default(),
        fault: Fault::new(record.tags.line_of("FEN"), cause.within("its start")),
    })?;
    let numbering =
        Numbering::at(start.move_number().unwrap_or(1), start.turn() != rulebook.first_mover);
    let mut walker = Walker { rulebook, purpose, remarks };
    let mut walk = walker.walk(&start, &record.main_line, numbering);
    if let Some(fault) = walk.fault.take() {
        let good = walk.steps.iter().filter(|step| step.is_written).count();
        return Err(Failure {
            progress: good + 1,
            numbering: numbering.after(walk.steps.len()),
            fault,
        });
    }
    walk.pass_if_forced();
    let passes = walker.tidy(&walk.steps, &mut record.main_line, numbering);
    keep_comments(passes, &mut record.main_line);
    let last = walk.position;
    let end = (last.count_moves() == 0).then(|| last.setup().position.zip(last.ending()));
    let moves = walk.steps.iter().map(Step::coordinates).collect();
    let mut visits = Vec::new();
    if purpose == Purpose::Index {
        let visit = |it: &Step<P>| it.before.canonical(it.mv.map_or(MoveCode::NULL, Into::into));
        let stops = walk.amended.iter().chain([&last]).map(|it| it.canonical(MoveCode::NULL));
        visits.extend(walk.steps.iter().map(visit).chain(stops));
    }
    Ok(Played { start: start.setup(), numbering, moves, visits, end: end.flatten() })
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
    /// Positions in which an option was changed, as they were before that.
    amended: Vec<P>,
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
            let changed = self.position.amended(option, value)?;
            self.amended.push(std::mem::replace(&mut self.position, changed));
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
        let mut walk = Walk { steps, position: from.clone(), amended: Vec::new(), fault: None };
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
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| !step.is_written) {
            line.plies.insert(index, Ply::new(step.notation(), 0));
        }
        for index in 0..steps.len() {
            if !line.plies[index].notes.variations.is_empty() {
                self.reattach(steps, line, index, numbering);
            }
        }
        for (index, step) in steps.iter().enumerate() {
            let ply = &mut line.plies[index];
            let is_skip = || step.before.forced_pass().is_some() && is_null_move(&ply.text);
            if matches!(self.purpose, Purpose::Rewrite | Purpose::Show) || is_skip() {
                ply.text = step.notation().into();
            }
            for variation in &mut ply.notes.variations {
                self.check_variation(&step.before, variation, numbering.after(index));
            }
        }
        line.plies.split_off(steps.len())
    }

    /// People write a variation after the move that it continues, or a move too late. Each goes to
    /// the move that it is in place of, which its number or else its first move shows.
    fn reattach<P: Notation>(
        &mut self,
        steps: &[Step<P>],
        line: &mut Variation,
        index: usize,
        numbering: Numbering,
    ) {
        let mut moved = Vec::new();
        for mut variation in std::mem::take(&mut line.plies[index].notes.variations) {
            let Some(target) = self.proper_place(steps, &variation, index, numbering) else {
                line.plies[index].notes.variations.push(variation);
                continue;
            };
            let (first, number) = (&variation.plies[0], numbering.after(target));
            let label = number.label(true).unwrap_or_default();
            self.remark(
                first.line,
                format_args!("{label} {} is read as a variation of that move", first.text),
            );
            variation.number = Some(number);
            line.comments_after(index + 1).append(&mut variation.afterword);
            if target < steps.len() {
                moved.push((target, variation));
            } else {
                // There is no next move, so it repeats the last.
                let mut repeated = repetition_of(&line.plies[index]);
                repeated.notes.comments.append(&mut variation.comments);
                variation.plies.insert(0, repeated);
                line.plies[index].notes.variations.push(variation);
            }
        }
        for (target, variation) in moved.into_iter().rev() {
            line.plies[target].notes.variations.insert(0, variation);
        }
    }

    /// Nothing if the variation stays with the move at `index`.
    fn proper_place<P: Notation>(
        &self,
        steps: &[Step<P>],
        variation: &Variation,
        index: usize,
        numbering: Numbering,
    ) -> Option<usize> {
        let stated = variation.number.and_then(|number| number.since(numbering));
        let first = variation.plies.first().filter(|_| stated != Some(index))?;
        let target = match stated.filter(|&it| it + 1 == index || it == index + 1) {
            Some(neighbour) => neighbour,
            None if steps[index].before.read_move(&first.text).is_ok() => return None,
            None => index + 1,
        };
        let last = || Some(steps[index].before.after(steps[index].mv?));
        let from = steps.get(target).map(|step| step.before.clone()).or_else(last)?;
        let [here, there] = [&steps[index].before, &from].map(|from| {
            let walk = self.walk(from, variation, numbering);
            (walk.fault.is_none(), walk.steps.iter().filter(|step| step.is_written).count())
        });
        // A wrong number is a common slip, but a line that plays either way means what it says.
        let is_believed = there.0 && stated == Some(target) && target > index;
        ((there > here && there.1 > 0) || is_believed).then_some(target)
    }

    fn remark(&mut self, line: u64, cause: impl std::fmt::Display) {
        let later =
            if self.remarks.len() + 1 == MAX_REMARKS { "; later faults are not told" } else { "" };
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(Fault::new(line, format_args!("{cause}{later}")));
        }
    }

    fn check_variation<P: Notation>(
        &mut self,
        from: &P,
        line: &mut Variation,
        numbering: Numbering,
    ) {
        let walk = self.walk(from, line, numbering);
        let rest = self.tidy(&walk.steps, line, numbering);
        let Some(Fault { line: at, cause }) = walk.fault else { return keep_comments(rest, line) };
        self.remark(
            at,
            format_args!("in a variation, {cause}; from there on it is kept as a comment"),
        );
        keep_as_comment(rest, line, numbering.after(walk.steps.len()));
    }
}

/// Ends a line with a comment that holds the moves which cannot be played after it.
pub fn keep_as_comment(rest: Vec<Ply>, line: &mut Variation, numbering: Numbering) {
    let comments = line.last_comments();
    comments.extend(pgn::as_comment(rest, numbering));
    // Read again, a change of option among them would spoil the moves that are good.
    disarm_amendments(comments);
}
