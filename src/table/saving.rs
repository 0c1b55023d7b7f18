//! A table as a record: the start, and the actions that replay it.

use std::time::Duration;

use super::steps::{Clocks, TurnState};
use super::{Origin, Player, Table};
use crate::record::save_format::{
    self, FINISHED, NO_CLOCK, ROSTER, VERSION, comment, read_result, result_text, tag, termination,
};
use crate::record::time_text::{exact_clock, exact_seconds};
use crate::record::{Record, Tags, Variation, command, pgn, take_commands};
use crate::rules::{Reason, Side, Viewer};
use crate::text::listed;
use crate::tree::{NodeId, ROOT};

impl Table {
    /// As `save` writes it. Someone else's game that has been edited is still theirs, and gets nothing of ours.
    pub fn to_pgn(&self) -> String {
        if self.is_imported() && self.editor.has_edited {
            self.export()
        } else {
            self.written(&self.own_record())
        }
    }

    /// With all that it takes to carry on with editing after a kill.
    pub fn to_autosave(&self) -> String {
        let mut record = self.own_record();
        let ranks = Vec::from_iter(
            self.tree().path(self.cursor.at).into_iter().filter_map(|id| self.tree().rank(id)),
        );
        let way = ranks.chunk_by(usize::eq).map(|run| format!("{}*{}", run[0], run.len()));
        if self.cursor.at != self.saved_end() {
            record.tags.set(tag::CURSOR, Vec::from_iter(way).join(" "));
        }
        if self.editor.has_edited || self.editor.is_on {
            self.file_name.iter().for_each(|name| record.tags.set(tag::FILE, name));
            record.tags.set(tag::EDITING, if self.editor.is_on { "on" } else { "off" });
            record.tags.set(
                tag::ORIGINS,
                Vec::from_iter(self.origins.iter().map(Origin::to_string)).join(" "),
            );
        }
        self.written(&record)
    }

    /// The game for anyone to read: without the seats, steps and settings that only a save needs.
    pub fn export(&self) -> String {
        self.written(&self.to_record())
    }

    /// For a list of games, in place of one that is hidden: who plays what, and no move.
    pub fn to_blank_pgn(&self) -> String {
        let mut tags = Tags::default();
        ROSTER.into_iter().for_each(|(name, default)| tags.set(name, default));
        Side::BOTH.into_iter().for_each(|side| tags.set(&side.to_string(), self.name(side)));
        save_format::setup_to_tags(self.rulebook(), &self.public_view().setup(), &mut tags);
        self.written(&Record { result: Some("*".to_owned()), tags, ..Record::default() })
    }

    pub(super) fn to_record(&self) -> Record {
        let mut record = self.record(if self.is_imported() {
            self.tree().end_of_line(ROOT)
        } else {
            self.saved_end()
        });
        let Variation { comments, plies, .. } = &mut record.main_line;
        for comments in plies.iter_mut().map(|ply| &mut ply.notes.comments).chain([comments]) {
            take_commands(comments, &[comment::END, comment::STEP, comment::BOTH_CLOCKS]);
        }
        record
    }

    /// Differs whenever a save would, and costs little however large the game.
    pub fn fingerprint(&self) -> String {
        let mut tags = self.tags_at(self.saved_end());
        self.write_own_tags(&mut tags);
        format!(
            "{:?}",
            (self.revision(), self.cursor.at, self.editor.is_on, self.state().clocks, tags)
        )
    }

    /// Where the moves of a save end. Whatever follows is its redo line.
    pub(super) fn saved_end(&self) -> NodeId {
        if self.has_redo_line() { self.cursor.at } else { self.tree().end_of_line(ROOT) }
    }

    fn written(&self, record: &Record) -> String {
        pgn::write(record, self.tree()[ROOT].number)
    }

    fn own_record(&self) -> Record {
        let end = self.saved_end();
        let mut record = self.record(end);
        self.write_own_tags(&mut record.tags);
        let redo = self.movetext(end, self.tree().end_of_line(ROOT), false);
        let redo = pgn::movetext(&redo, self.tree()[end].next_number());
        if !redo.is_empty() {
            record.tags.set(tag::REDO, save_format::escape_lines(&redo));
        }
        record
    }

    fn record(&self, end: NodeId) -> Record {
        let (tags, main_line) = (self.tags_at(end), self.movetext(ROOT, end, true));
        let result =
            tags.get("Result").filter(|_| self.tree()[end].outcome().is_some()).unwrap_or("*");
        Record { result: Some(result.to_owned()), tags, main_line }
    }

    fn movetext(&self, from: NodeId, until: NodeId, with_start: bool) -> Variation {
        let floor = self.undo_floor();
        self.tree()
            .movetext(from, until, with_start, &|id, is_main| self.commands_for(id, is_main, floor))
    }

    /// The tags of the game as it stands at a node. Someone else's change only where they are no longer true.
    fn tags_at(&self, end: NodeId) -> Tags {
        let (rulebook, node, mut tags) = (self.rulebook(), &self.tree()[end], Tags::default());
        let winner = node.outcome().map(|it| it.winner);
        if !self.is_imported() {
            let names = Side::BOTH.map(|side| (side.to_string(), self.name(side)));
            ROSTER.into_iter().for_each(|(name, default)| tags.set(name, default));
            names.into_iter().for_each(|(side, name)| tags.set(&side, name));
            save_format::setup_to_tags(
                rulebook,
                &self.tree()[ROOT].view(Viewer::Omniscient).setup(),
                &mut tags,
            );
        }
        self.tree().tags().iter().for_each(|(name, value)| tags.set(name, value));
        for side in Side::BOTH {
            self.seat(side).name.iter().for_each(|name| tags.set(&side.to_string(), name));
        }
        let is_true =
            tags.get("Result").is_some_and(|it| read_result(rulebook.first_mover, it) == winner);
        if !is_true {
            tags.set("Result", result_text(rulebook, winner));
        }
        match node.outcome() {
            None if !is_true && (self.is_imported() || !node.children.is_empty()) => {
                drop(tags.take("Termination"));
            }
            Some(it)
                if !self.is_imported()
                    && it.reason != Reason::Recorded
                    && tags.get("Termination").is_none() =>
            {
                tags.set("Termination", termination(it.reason));
            }
            _ => {}
        }
        if tags.get("PlyCount").is_some() {
            tags.set("PlyCount", node.next_number().plies() - self.tree()[ROOT].number.plies());
        }
        self.config
            .control
            .iter()
            .for_each(|control| tags.set("TimeControl", control.standard_tag()));
        tags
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
                Player::Rated(elo) => format!("elo:{elo}"),
                // An engine's command is never saved, so that opening a file cannot run one.
                Player::Human | Player::Level(_) | Player::Outside(_) => {
                    seat.level().unwrap_or_default().to_string()
                }
            };
            tags.set(&format!("{side}{}", tag::LEVEL), level);
            if let Player::Outside(engine) = &seat.stand_in {
                tags.set(&format!("{side}{}", tag::ENGINE), engine);
            }
        }
        tags.set(tag::SEED, self.config.seed);
        tags.set(tag::UNDO_LIMIT, self.config.undo_limit);

        let floor = self.undo_floor();
        let import =
            self.import.as_ref().map(|it| if it.is_finished { FINISHED } else { "unfinished" });
        let if_needed = [
            (tag::CLOCK, self.config.control.map(|control| control.tag())),
            (tag::MOVE_TIME, self.config.move_time.map(exact_seconds)),
            (tag::TURN_TIME, self.saved_turn_time().map(exact_seconds)),
            (tag::OWNERS, self.rulebook().is_blind.then(|| listed(self.owners(), "and"))),
            (tag::IMPORTED, import.map(str::to_owned)),
            (tag::SERIOUS, self.serious_opponent().map(|_| "1".to_owned())),
            (tag::QUICK, self.config.is_quick.then(|| "1".to_owned())),
            (tag::PAUSED, self.paused.then(|| "1".to_owned())),
            (tag::DRAW_OFFER, self.draw_offer.map(|side| side.to_string())),
            (tag::UNDO_FLOOR, (floor > 0).then(|| floor.to_string())),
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

    /// How many actions of the main line can no longer be undone.
    fn undo_floor(&self) -> usize {
        self.steps
            .versions()
            .next()
            .filter(|_| !self.cursor.is_in_variation())
            .map_or(0, |&oldest| self.tree()[oldest].depth)
    }

    /// Whatever a node's clocks and step have that does not follow from those before.
    fn commands_for(&self, id: NodeId, is_main: bool, floor: usize) -> Vec<String> {
        let (node, state, mut commands) = (&self.tree()[id], self.turns[id.0], Vec::new());
        let mut implied = if id == ROOT {
            TurnState::first(self.config.control)
        } else {
            self.state_implied_at(id)
        };
        let time =
            implied.clocks[node.side].and(state.clocks[node.side]).filter(|_| node.is_move());
        if let Some(time) = time.filter(|_| is_main || implied.clocks != state.clocks) {
            commands.push(command(comment::MOVER_CLOCK, exact_clock(time)));
            implied.clocks[node.side] = Some(time);
        }
        if is_main {
            commands.extend(clocks_command(implied.clocks, state.clocks));
            if state.starts_step != implied.starts_step && !node.is_try() && node.depth > floor {
                commands
                    .push(command(comment::STEP, if state.starts_step { "new" } else { "same" }));
            }
        }
        commands
    }
}

fn clocks_command(implied: Clocks, actual: Clocks) -> Option<String> {
    let [white, black] =
        Side::BOTH.map(|side| actual[side].map_or(NO_CLOCK.to_owned(), exact_clock));
    (implied != actual).then(|| command(comment::BOTH_CLOCKS, format_args!("{white} {black}")))
}
