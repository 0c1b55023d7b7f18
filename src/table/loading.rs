//! A record as a table.

use std::str::FromStr;
use std::time::Duration;

use super::format::{self, FINISHED, ROSTER, comment, read_result, setup_from_tags, tag};
use super::replay::Replay;
use super::seat::default_name;
use super::{Arrangement, Event, Occasion, Options, Player, Table, TimeControl, read_duration};
use crate::record::{Fault, Record, Tags, Variation, pgn, take_commands};
use crate::rules::{BySide, Outcome, Refusal, Rulebook, Side, refuse};
use crate::text::{printable, quoted};

impl Table {
    pub fn from_record(
        rulebook: &'static Rulebook,
        record: Record,
        options: &Options,
        occasion: &Occasion,
    ) -> Result<Table, Fault> {
        let reason = format::recorded_reason(&record);
        let Record { mut tags, main_line, result } = record;
        let is_own = format::is_own_format(&tags)?;
        let mut setup = setup_from_tags(rulebook, &tags);
        setup.may_be_diagram = rulebook.illustrate.is_some() && (rulebook.begin)(&setup).is_err();
        let mut arrangement = Arrangement::new(rulebook, setup, occasion);
        let own_tags = take_own_tags(&mut tags, is_own);
        read_arrangement(&own_tags, &mut arrangement)?;
        let mut table = Table::seated(arrangement).map_err(|fault| fault.within("its start"))?;
        table.history.set_limit(0);
        let owners = own_tags.get(tag::OWNERS).filter(|_| rulebook.is_blind).unwrap_or_default();
        table.privacy.owners = BySide::from_fn(|side| owners.contains(&side.to_string()));

        let imported = if is_own { own_tags.get(tag::IMPORTED) } else { Some("") };
        let seats = table.arrangement.seats.clone();
        if imported.is_some() && !rulebook.is_blind {
            table.arrangement.seats = BySide::default();
        }
        let floor = parsed(&own_tags, tag::UNDO_FLOOR)?.unwrap_or(0);
        table.line.comments =
            Replay { table: &mut table, is_own, floor, first_step: None }.run(main_line)?;
        table.pass_if_forced();
        let recorded = tags.get("Result").into_iter().chain(result.as_deref());
        if let Some(winner) =
            recorded.into_iter().find_map(|text| read_result(rulebook.first_mover, text))
        {
            table.end_as_recorded(winner, reason);
        }
        let is_finished = table.outcome().is_some() || imported == Some(FINISHED);
        if imported.is_none() {
            // It is written afresh for whichever way the game ends.
            let own = table.outcome().map(|outcome| format::termination(&outcome.reason));
            if own.is_some() && tags.get("Termination") == own {
                tags.take("Termination");
            }
        }
        if let Some(redo) = own_tags.get(tag::REDO) {
            table.add_redo_line(redo).map_err(|fault| fault.within("its redo line"))?;
        }

        table.arrangement.seats = seats;
        if !is_own {
            table.arrangement.seat_by_default(table.turn(), options);
        }
        table.adopt_tags(tags, if is_own { "" } else { "?" })?;
        if imported.is_some() {
            table.mark_imported(is_finished, &occasion.date);
        }
        table.resume(&own_tags, options)?;
        if !is_own {
            table.settle_owners();
            table.carry_on();
        }
        table.tell_of_absent_engines(&own_tags, options);
        table.tell_last_call();
        Ok(table)
    }

    /// A recorded game as it was after so many `plies`. What comes later is kept as a variation.
    pub fn part_way(
        rulebook: &'static Rulebook,
        mut tags: Tags,
        (mut main_line, plies): (Variation, usize),
        is_finished: bool,
        options: &Options,
        occasion: &Occasion,
    ) -> Result<Table, Refusal> {
        let of_the_end = [tag::REDO, tag::PAUSED, tag::DRAW_OFFER, tag::TURN_TIME, tag::UNDO_FLOOR];
        for name in of_the_end.into_iter().chain(["Result", "Termination"]) {
            tags.take(name);
        }
        take_commands(main_line.last_comments(), &[comment::END]);
        let rest = main_line.plies.split_off(plies);
        let is_finished = is_finished || !rest.is_empty();
        if let Some(last) = main_line.plies.last_mut().filter(|_| !rest.is_empty()) {
            let later = [format::repetition_of(last)].into_iter().chain(rest).collect();
            last.notes.variations.push(Variation::of(later));
        }
        let record = Record { tags, main_line, result: None };
        let mut table = Table::from_record(rulebook, record, options, occasion)?;
        table.import.iter_mut().for_each(|import| import.is_finished |= is_finished);
        Ok(table)
    }

    /// Adds an ending that the record states and the board does not show.
    fn end_as_recorded(&mut self, winner: Option<Side>, reason: Option<&str>) {
        // The players may have gone on past a draw that neither claimed.
        let stands = |outcome: &Outcome| {
            outcome.winner == winner
                || (self.view().moves().is_empty() && !format::overrules(reason, outcome))
        };
        if !self.outcome().is_some_and(stands) {
            self.append_ending(Outcome::new(winner, reason.unwrap_or(format::RECORDED), ""), true);
        }
    }

    fn add_redo_line(&mut self, text: &str) -> Result<(), Refusal> {
        // The result makes a line that has only comments a game.
        let text = format::unescape_lines(text) + "\n*";
        let Some(record) = pgn::Reader::new(text.as_bytes()).next() else { return Ok(()) };
        let line = record.map_err(|fault| Refusal::new(fault.cause))?.main_line;
        let (length, steps) = (self.moment().length, self.history.undo_count());
        Replay { table: self, is_own: true, floor: 0, first_step: Some(length) }.run(line)?;
        self.pass_if_forced();
        self.history.undo(self.history.undo_count() - steps);
        Ok(())
    }

    /// Takes the names, and keeps the tags that the table does not write by itself.
    fn adopt_tags(&mut self, mut tags: Tags, unknown_name: &str) -> Result<(), Refusal> {
        /// A save adds its own, and has to stay within what can be read.
        const MAX_KEPT: usize = pgn::MAX_TAGS - 50;
        for side in Side::BOTH {
            let default = default_name(&self.arrangement.seats, side);
            let name = tags.take(&side.to_string()).map(|name| printable(&name).into_owned());
            self.arrangement.seats[side].name =
                name.filter(|name| !["", unknown_name, &default].contains(&name.as_str()));
        }
        let options = self.rulebook().options.iter().filter_map(|option| option.tag);
        for name in ["Result", "Variant", "SetUp", "FEN", "PlyCount"].into_iter().chain(options) {
            tags.take(name);
        }
        let is_foreign = |name| ROSTER.iter().all(|(usual, _)| !usual.eq_ignore_ascii_case(name));
        if tags.iter().filter(|&(name, _)| is_foreign(name)).count() > MAX_KEPT {
            refuse!("the game is past the limit of {MAX_KEPT} tags for a game that is played on");
        }
        self.tags = tags;
        Ok(())
    }

    /// A save never runs an outside engine, and whoever takes its seat must not pass for it.
    fn tell_of_absent_engines(&mut self, own_tags: &Tags, options: &Options) {
        for side in Side::BOTH {
            let Some(engine) = own_tags.get(&format!("{side}{}", tag::ENGINE)) else { continue };
            let (engine, seat) = (printable(engine), &mut self.arrangement.seats[side]);
            seat.name.take_if(|name| *name == engine);
            if seat.computer && options.players[side].is_none() && self.outcome().is_none() {
                let (player, flag) = (self.seat(side).player(), side.to_string().to_lowercase());
                self.events.push(Event::Warning(format!(
                    "{player} plays {side} in place of {engine}, which only --{flag} can seat again"
                )));
            }
        }
    }

    fn resume(&mut self, own_tags: &Tags, options: &Options) -> Result<(), Refusal> {
        self.paused = own_tags.get(tag::PAUSED).is_some();
        self.draw_offer = parsed(own_tags, tag::DRAW_OFFER)?;
        self.turn_time.elapsed = read(own_tags, tag::TURN_TIME, read_duration)?.unwrap_or_default();
        for side in Side::BOTH.into_iter().filter(|_| !own_tags.is_empty()) {
            let player = options.players[side].as_ref();
            player
                .map_or(Ok(()), |player| self.require_may_seat(side, *player != Player::Human))?;
        }
        self.arrangement.apply(options);
        self.history.set_limit(self.arrangement.undo_limit);
        if let Some(control) = options.clock {
            self.revise(|moment| moment.clocks = BySide::from_fn(|_| Some(control.initial)));
            self.turn_time.elapsed = Duration::ZERO;
        }
        self.events.clear();
        self.carry_on();
        Ok(())
    }
}

/// In someone else's record they mean nothing, and are dropped.
fn take_own_tags(tags: &mut Tags, is_own: bool) -> Tags {
    let by_side = Side::BOTH
        .map(|side| [tag::TYPE, tag::LEVEL, tag::ENGINE].map(|kind| format!("{side}{kind}")));
    let mut own = Tags::default();
    for name in tag::ALL.into_iter().chain(by_side.iter().flatten().map(String::as_str)) {
        tags.take(name).into_iter().for_each(|value| own.set(name, value));
    }
    if own.get(tag::CLOCK).is_some() {
        tags.take("TimeControl");
    }
    if is_own { own } else { Tags::default() }
}

fn read_arrangement(tags: &Tags, arrangement: &mut Arrangement) -> Result<(), Refusal> {
    for side in Side::BOTH {
        let seat = &mut arrangement.seats[side];
        let stand_in = |text: &str| match text {
            "random" | "baseline" => text.parse(),
            level => level.parse().map(Player::Level),
        };
        if let Some(player) = read(tags, &format!("{side}{}", tag::LEVEL), stand_in)? {
            seat.stand_in = player;
        }
        seat.computer = tags.get(&format!("{side}{}", tag::TYPE)) == Some("program");
    }
    arrangement.control = read(tags, tag::CLOCK, TimeControl::from_tag)?;
    arrangement.move_time = read(tags, tag::MOVE_TIME, read_duration)?;
    arrangement.seed = parsed(tags, tag::SEED)?.unwrap_or(arrangement.seed);
    arrangement.undo_limit = parsed(tags, tag::UNDO_LIMIT)?.unwrap_or(arrangement.undo_limit);
    Ok(())
}

fn read<T>(
    tags: &Tags,
    name: &str,
    reader: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    tags.get(name).map(reader).transpose().map_err(|fault| fault.within(format!("the {name} tag")))
}

fn parsed<T: FromStr>(tags: &Tags, name: &str) -> Result<Option<T>, Refusal> {
    let fault = |text: &str| Refusal::new(format_args!("{} is no value for it", quoted(text)));
    read(tags, name, |text| text.parse().map_err(|_| fault(text)))
}
