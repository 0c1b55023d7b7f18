//! A table as a record: the start, and the actions that replay it.

use std::ops::Range;
use std::time::Duration;

use super::format::{
    FINISHED, NO_CLOCK, RECORDED, ROSTER, VERSION, comment, result_text, setup_to_tags, tag,
    termination,
};
use super::line::{Action, Moment};
use super::time_text::{exact_clock, exact_seconds};
use super::{Player, Table};
use crate::record::{Ply, Record, Tags, Variation, command, pgn, take_commands, tries_comment};
use crate::rules::{BySide, Side, Viewer};
use crate::text::listed;

type Clocks = BySide<Option<Duration>>;

impl Table {
    pub fn to_pgn(&self) -> String {
        let mut record = self.record();
        self.write_own_tags(&mut record.tags);
        pgn::write(&record, self.numbering())
    }

    /// The game for anyone to read: without the seats, steps and settings that only a save needs.
    pub fn to_record(&self) -> Record {
        let mut record = self.record();
        let Variation { comments, plies, .. } = &mut record.main_line;
        for comments in plies.iter_mut().map(|ply| &mut ply.notes.comments).chain([comments]) {
            take_commands(comments, &[comment::END, comment::STEP, comment::BOTH_CLOCKS]);
        }
        record
    }

    fn record(&self) -> Record {
        let result = result_text(self.rulebook(), self.outcome().map(|it| it.winner));
        let mut tags = Tags::default();
        for (name, default) in ROSTER {
            tags.set(name, default);
        }
        for side in Side::BOTH {
            tags.set(&side.to_string(), self.name(side));
        }
        tags.set("Result", result);
        setup_to_tags(self.rulebook(), &self.line.start.view(Viewer::Spectator).setup(), &mut tags);
        for (name, value) in self.tags.iter() {
            tags.set(name, value);
        }
        match self.outcome() {
            None => drop(tags.take("Termination")),
            Some(outcome) if outcome.reason == RECORDED || tags.get("Termination").is_some() => {}
            Some(outcome) => tags.set("Termination", termination(&outcome.reason)),
        }
        if let Some(control) = self.arrangement.control {
            tags.set("TimeControl", control.standard_tag());
        }

        let usual = Moment::first(self.line.start.game.clone(), self.arrangement.control).clocks;
        let opening = Vec::from_iter(clocks_command(usual, self.line.start.clocks));
        let mut main_line = self.variation(0..self.moment().length, opening);
        main_line.comments.extend(self.line.comments.iter().cloned());
        Record { tags, main_line, result: Some(result.to_owned()) }
    }

    fn write_own_tags(&self, tags: &mut Tags) {
        tags.set(tag::FORMAT, VERSION);
        for side in Side::BOTH {
            let seat = self.seat(side);
            tags.set(
                &format!("{side}{}", tag::TYPE),
                if seat.computer { "program" } else { "human" },
            );
            let level = match &seat.stand_in {
                simple @ (Player::Random | Player::Baseline) => simple.to_string().to_lowercase(),
                // An engine's command is never saved, so that opening a file cannot run one.
                _ => seat.level().unwrap_or_default().to_string(),
            };
            tags.set(&format!("{side}{}", tag::LEVEL), level);
            if let Player::Outside(engine) = &seat.stand_in {
                tags.set(&format!("{side}{}", tag::ENGINE), engine);
            }
        }
        tags.set(tag::SEED, self.arrangement.seed);
        tags.set(tag::UNDO_LIMIT, self.arrangement.undo_limit);

        let (length, floor) = (self.moment().length, self.undo_floor());
        let redo = self.variation(length..self.line.entries.len(), Vec::new());
        let redo = pgn::movetext(&redo, self.numbering().after(self.line.move_count(length)));
        let import =
            self.import.as_ref().map(|it| if it.is_finished { FINISHED } else { "unfinished" });
        let if_needed = [
            (tag::CLOCK, self.arrangement.control.map(|control| control.tag())),
            (tag::MOVE_TIME, self.arrangement.move_time.map(exact_seconds)),
            (tag::TURN_TIME, self.saved_turn_time().map(exact_seconds)),
            (tag::OWNERS, self.rulebook().is_blind.then(|| listed(self.owners(), "and"))),
            (tag::IMPORTED, import.map(str::to_owned)),
            (tag::PAUSED, self.paused.then(|| "1".to_owned())),
            (tag::DRAW_OFFER, self.draw_offer.map(|side| side.to_string())),
            (tag::UNDO_FLOOR, (floor > 0).then(|| floor.to_string())),
            (tag::REDO, (!redo.is_empty()).then(|| super::format::escape_lines(&redo))),
        ];
        for (name, value) in if_needed {
            value.into_iter().for_each(|value| tags.set(name, value));
        }
    }

    /// A running clock is saved in whole seconds, so that saving twice gives the same text.
    fn saved_turn_time(&self) -> Option<Duration> {
        let elapsed = self.turn_time.elapsed;
        let millis = elapsed.as_millis() as u64;
        let time = Duration::from_millis(if self.turn_time.running {
            millis / 1000 * 1000
        } else {
            millis
        });
        (self.time_left(self.turn()).is_some() && !time.is_zero()).then_some(time)
    }

    /// How many entries can no longer be undone.
    fn undo_floor(&self) -> usize {
        self.history.versions().next().map_or(0, |oldest| oldest.length)
    }

    /// Entries as moves, with all else as commands in the comment on the move before.
    fn variation(&self, entries: Range<usize>, mut commands: Vec<String>) -> Variation {
        let mut variation = Variation::default();
        let flush = |variation: &mut Variation, commands: &mut Vec<String>| {
            if !commands.is_empty() {
                variation.last_comments().insert(0, std::mem::take(commands).join(" "));
            }
        };
        let mut tries = Vec::new();
        let pending = |tries: &mut Vec<&str>| {
            (!tries.is_empty()).then(|| command(comment::TRIES, std::mem::take(tries).join(",")))
        };
        for index in entries {
            let entry = &self.line.entries[index];
            match (&entry.action, entry.seen_by(Viewer::Spectator)) {
                (Action::Try(choice), _) => tries.push(choice.notation.as_str()),
                (_, Some(choice)) => {
                    flush(&mut variation, &mut commands);
                    let (text, notes) = (choice.notation.as_str().into(), entry.notes.clone());
                    variation.plies.push(Ply { text, notes, line: 0 });
                    if self.rulebook().is_blind {
                        let calls = entry.after.view(Viewer::Spectator).call_shorthand();
                        commands.push(tries_comment(&calls, &std::mem::take(&mut tries)));
                    }
                }
                (_, None) => commands.extend(pending(&mut tries)),
            }
            commands.extend(self.commands_for(index));
        }
        commands.extend(pending(&mut tries));
        flush(&mut variation, &mut commands);
        variation
    }

    fn commands_for(&self, index: usize) -> Vec<String> {
        let (before, entry) = (self.line.moment(index), &self.line.entries[index]);
        let (mut commands, mut implied_clocks) = (Vec::new(), before.clocks);
        let implies_step = match &entry.action {
            Action::Try(_) => {
                return Vec::from_iter(clocks_command(before.clocks, entry.after.clocks));
            }
            Action::Move(_) => {
                if let Some(time) = before.clocks[entry.side].and(entry.after.clocks[entry.side]) {
                    commands.push(command(comment::MOVER_CLOCK, exact_clock(time)));
                    implied_clocks[entry.side] = Some(time);
                }
                before.game.forced_pass().is_none()
                    && (self.steps_by_move() || self.turn_starts_step(entry.side))
                    && !self.line.follows_try(index)
            }
            Action::Amend { option, value } => {
                commands.push(command(comment::AMEND, format_args!("{option} {value}")));
                true
            }
            Action::End(outcome) => {
                let result = result_text(self.rulebook(), Some(outcome.winner));
                let text = format!("{result} {}: {}", outcome.reason, outcome.explanation);
                commands.push(command(comment::END, text.trim_end_matches([':', ' '])));
                true
            }
        };
        commands.extend(clocks_command(implied_clocks, entry.after.clocks));
        if entry.starts_step != implies_step && index >= self.undo_floor() {
            commands.push(command(comment::STEP, if entry.starts_step { "new" } else { "same" }));
        }
        commands
    }
}

fn clocks_command(implied: Clocks, actual: Clocks) -> Option<String> {
    let [white, black] =
        Side::BOTH.map(|side| actual[side].map_or(NO_CLOCK.to_owned(), exact_clock));
    (implied != actual).then(|| command(comment::BOTH_CLOCKS, format_args!("{white} {black}")))
}
