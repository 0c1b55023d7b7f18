//! Plays a recorded line onto a table, checking each action.

use std::time::Duration;

use super::format::{NO_CLOCK, comment, read_result};
use super::line::Action;
use super::{Table, read_duration};
use crate::record::{
    Fault, MAX_PLIES, Ply, Variation, commands_in, disarm_commands, is_null_move, take_commands_if,
    tries_in,
};
use crate::rules::{BySide, MoveCode, Outcome, Refusal, Side, Viewer, refuse};
use crate::text::{first_word, printable, quoted};

/// Room for a last pass and an ending, which are not refused at the limit.
const ENDING: usize = 2;

/// A comment command's name and value.
type Instruction = (String, String);

pub struct Replay<'t> {
    pub table: &'t mut Table,
    /// Whether the comments may hold this program's commands.
    pub is_own: bool,
    /// This many entries cannot be undone.
    pub floor: usize,
    /// The entry that has to start a step, whatever the record says.
    pub first_step: Option<usize>,
}

impl Replay<'_> {
    /// Gives back the comments before the first move, without the commands in them.
    pub fn run(&mut self, line: Variation) -> Result<Vec<String>, Fault> {
        let Variation { mut comments, plies, .. } = line;
        let instructions = self.take_instructions(&mut comments, false);
        self.obey(&instructions).map_err(|fault| fault.within("before the first move"))?;
        for ply in plies {
            let (line, text) = (ply.line, ply.text.clone());
            let length = self.table.moment().length;
            self.play(ply).map_err(|fault| {
                let numbering = self.table.numbering().after(self.table.line.move_count(length));
                let number = numbering.label(true).unwrap_or_default();
                Fault::new(line, fault.within(format_args!("move {number} {}", quoted(&text))))
            })?;
        }
        Ok(comments)
    }

    fn play(&mut self, mut ply: Ply) -> Result<(), Refusal> {
        self.make_tries_of(&mut ply)?;
        let read = |table: &Table| table.moment().view(Viewer::Spectator).read_move(&ply.text);
        let mut reading = read(self.table);
        if reading.is_err() && self.table.moment().game.forced_pass().is_some() {
            // Many records leave forced passes out.
            self.table.pass_if_forced();
            reading = read(self.table);
        }
        let null_move = || {
            let view = self.table.moment().view(Viewer::Spectator);
            view.null_move().filter(|_| is_null_move(&ply.text))
        };
        let (mv, side) = (reading.or_else(|fault| null_move().ok_or(fault))?, self.table.turn());
        if self.table.is_secret()
            && !self.table.moment().mover_view().moves().contains(&mv)
            && mv != MoveCode::NULL
        {
            refuse!("the rules do not allow it after the tries before it");
        }
        let has_own_clock = self.has_own_clock(&ply.notes.comments);
        let instructions = self.take_instructions(&mut ply.notes.comments, has_own_clock);
        let is_pass = self.table.moment().game.forced_pass().is_some();
        let starts_step =
            self.starts_step(!is_pass && self.table.next_starts_step(), &instructions);
        self.table.append_move(mv, starts_step);
        if let Some(entry) = self.table.line.entries.last_mut() {
            entry.notes = ply.notes;
        }

        if let Some((_, time)) = instructions.iter().find(|(name, _)| name == comment::MOVER_CLOCK)
        {
            let time = read_duration(time)?;
            self.table.revise(|moment| moment.clocks[side] = Some(time));
        }
        self.obey(&instructions)
    }

    /// The calls in a blind move's comment are left to the referee, who makes them again.
    fn make_tries_of(&mut self, ply: &mut Ply) -> Result<(), Refusal> {
        let comments = &mut ply.notes.comments;
        let first = comments.first().filter(|_| self.table.rulebook().is_blind);
        let Some((tries, rest)) = first.and_then(|comment| tries_in(comment)) else {
            return Ok(());
        };
        let rest = (!rest.is_empty()).then(|| rest.to_owned());
        comments.splice(..1, rest);
        tries.iter().try_for_each(|text| self.make_try(text))
    }

    fn make_try(&mut self, text: &str) -> Result<(), Refusal> {
        let within = |fault: Refusal| fault.within(format_args!("the try {}", quoted(text)));
        let (side, mv) =
            (self.table.turn(), self.table.moment().mover_view().read_move(text).map_err(within)?);
        self.table.append_move(mv, self.starts_step(self.table.next_starts_step(), &[]));
        if self.table.turn() != side {
            return Err(within(Refusal::new("it is legal, so it would have been played")));
        }
        Ok(())
    }

    /// Whether a move's `[%clk]` is this table's. Otherwise it is someone else's annotation, and stays.
    fn has_own_clock(&self, comments: &[String]) -> bool {
        let side = self.table.turn();
        let is_removed = commands_in(comments, comment::BOTH_CLOCKS).next().is_some_and(|clocks| {
            let (white, black) = first_word(clocks);
            BySide { white, black }[side] == NO_CLOCK
        });
        self.is_own && self.table.moment().clocks[side].is_some() && !is_removed
    }

    fn take_instructions(
        &self,
        comments: &mut Vec<String>,
        mut wants_clock: bool,
    ) -> Vec<Instruction> {
        use comment::{AMEND, BOTH_CLOCKS, END, MOVER_CLOCK, STEP, TRIES};
        const OURS: [&str; 5] = [AMEND, END, STEP, TRIES, BOTH_CLOCKS];
        let taken = take_commands_if(comments, |name| match name {
            MOVER_CLOCK => std::mem::take(&mut wants_clock),
            _ => name == AMEND || (self.is_own && OURS.contains(&name)),
        });
        // What is left must not turn into a command of ours once it has been saved.
        disarm_commands(comments, &OURS);
        taken
    }

    fn obey(&mut self, instructions: &[Instruction]) -> Result<(), Refusal> {
        for (index, (name, value)) in instructions.iter().enumerate() {
            let starts_step = || self.starts_step(true, &instructions[index + 1..]);
            match name.as_str() {
                comment::AMEND => {
                    let ((option, value), starts_step) = (first_word(value), starts_step());
                    self.table.append_amendment(option, value, starts_step)?;
                }
                comment::END => {
                    let (outcome, starts_step) = (self.read_ending(value)?, starts_step());
                    self.table.append_ending(outcome, starts_step);
                }
                comment::TRIES => value.split(',').try_for_each(|text| self.make_try(text))?,
                comment::BOTH_CLOCKS => {
                    let (white, black) = first_word(value);
                    let clocks = BySide { white: read_clock(white)?, black: read_clock(black)? };
                    let before = self.table.moment().clocks;
                    // After an ending or a try they only say how much time had gone.
                    let last = self.table.line.entries.last().map(|entry| &entry.action);
                    if !matches!(last, Some(Action::End(_) | Action::Try(_))) {
                        for side in Side::BOTH.into_iter().filter(|&it| clocks[it] != before[it]) {
                            self.table.arrangement.times[side] = Some(clocks[side]);
                        }
                    }
                    self.table.revise(|moment| moment.clocks = clocks);
                }
                _ => {}
            }
            if self.table.moment().plies() > MAX_PLIES + ENDING {
                refuse!("the game is past the limit of {MAX_PLIES} plies");
            }
        }
        Ok(())
    }

    /// Whether the next entry starts a step, given the instructions that follow it.
    fn starts_step(&self, implied: bool, following: &[Instruction]) -> bool {
        let index = self.table.moment().length;
        let mut own =
            following.iter().take_while(|(name, _)| name != comment::AMEND && name != comment::END);
        let marked = own.find(|(name, _)| name == comment::STEP).map(|(_, value)| value == "new");
        self.first_step == Some(index) || (index >= self.floor && marked.unwrap_or(implied))
    }

    fn read_ending(&self, text: &str) -> Result<Outcome, Refusal> {
        let text = printable(text);
        let (result, rest) = first_word(&text);
        let Some(winner) = read_result(self.table.rulebook().first_mover, result) else {
            refuse!("{} is not a result", quoted(result));
        };
        let (reason, explanation) = rest.split_once(": ").unwrap_or((rest, ""));
        Ok(Outcome::new(winner, reason, explanation))
    }
}

fn read_clock(text: &str) -> Result<Option<Duration>, Refusal> {
    (text != NO_CLOCK).then(|| read_duration(text)).transpose()
}
