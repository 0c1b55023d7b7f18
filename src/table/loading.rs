//! A record as a table.

use std::str::FromStr;
use std::time::Duration;

use super::config::TableConfig;
use super::import::Import;
use super::seat::default_name;
use super::steps::TurnState;
use super::{Event, Occasion, Options, Origin, Player, Table};
use crate::games::{Checked, check_pgn};
use crate::record::save_format::{self, FINISHED, NO_CLOCK, comment, tag};
use crate::record::{Tags, TimeControl, pgn, read_duration, take_commands_if};
use crate::rules::{BySide, Refusal, Setup, Side};
use crate::text::{first_word, printable, quoted};
use crate::tree::{GameTree, Instruction, NodeId, ROOT};

impl Table {
    /// The first game of a text.
    pub fn from_pgn(text: &str, options: &Options, occasion: &Occasion) -> Result<Table, Refusal> {
        Table::from_game(check_pgn(text)?, options, occasion)
    }

    pub fn from_game(
        game: Checked,
        options: &Options,
        occasion: &Occasion,
    ) -> Result<Table, Refusal> {
        let (kind, may_be_diagram) = (game.kind, game.start.may_be_diagram);
        let record = game.into_explicit_record();
        let is_own = save_format::is_own_format(&record.tags)?;
        let setup =
            Setup { may_be_diagram, ..save_format::setup_from_tags(kind.rulebook, &record.tags) };
        let (mut config, own_tags) = (
            TableConfig::new(kind, setup, occasion),
            take_own_tags(&mut record.tags.clone(), is_own),
        );
        read_config(&own_tags, &mut config)?;
        let (mut tree, mut instructions) = GameTree::read(kind.rulebook, record, config.seed)?;
        take_own_tags(tree.tags_mut(), is_own);
        let at = tree.end_of_line(ROOT);
        if let Some(redo) = own_tags.get(tag::REDO) {
            instructions.extend(
                read_redo_line(&mut tree, redo).map_err(|fault| fault.within("its redo line"))?,
            );
        }

        let mut table = Table::seated(config, tree);
        table.cursor.at = at;
        let owners =
            own_tags.get(tag::OWNERS).filter(|_| kind.rulebook.is_blind).unwrap_or_default();
        table.privacy.owners = BySide::from_fn(|side| owners.contains(&side.to_string()));
        if !is_own {
            table.config.seat_by_default(table.turn(), options);
        }
        let imported = if is_own { own_tags.get(tag::IMPORTED) } else { Some("") };
        table.adopt_tags(imported, options, occasion)?;
        let seats = &table.config.seats;
        if let Some(import) =
            table.import.as_mut().filter(|_| is_own && seats.white.computer == seats.black.computer)
        {
            // Two people, or two computers, were asked for before it was saved.
            Side::BOTH.into_iter().for_each(|side| {
                _ = import.options.players[side].get_or_insert(seats[side].player().clone());
            });
        }
        table.config.undo_limit = options.undo_limit.unwrap_or(table.config.undo_limit);
        table.restore_steps(instructions, parsed(&own_tags, tag::UNDO_FLOOR)?.unwrap_or(0))?;
        table.resume_editing(&own_tags);
        table.resume(&own_tags, options)?;
        if !is_own {
            table.settle_owners();
            table.carry_on();
        }
        table.tell_of_absent_engines(&own_tags, options);
        table.tell_last_call();
        Ok(table)
    }

    /// Takes the names. Someone else's game keeps all its tags as they are.
    fn adopt_tags(
        &mut self,
        imported: Option<&str>,
        options: &Options,
        occasion: &Occasion,
    ) -> Result<(), Refusal> {
        for side in Side::BOTH {
            let (default, unknown) =
                (default_name(&self.config.seats, side), imported.map_or("", |_| "?"));
            let name =
                self.tree().tags().get(&side.to_string()).map(|name| printable(name).into_owned());
            self.config.seats[side].name =
                name.filter(|name| !["", unknown, &default].contains(&name.as_str()));
        }
        if imported.is_none() {
            self.drop_derived_tags();
        }
        self.import = imported.map(|state| Import {
            is_finished: self.outcome().is_some() || state == FINISHED,
            names: BySide::from_fn(|side| self.seat(side).name.clone()),
            options: options.clone(),
            today: occasion.date.clone(),
        });
        self.require_few_tags()
    }

    /// Gives each node its clocks and its place in a step. Those up to `floor` cannot be undone.
    fn restore_steps(
        &mut self,
        instructions: Vec<Instruction>,
        floor: usize,
    ) -> Result<(), Refusal> {
        let mut rest = &instructions[..];
        for id in self.tree().ids() {
            let own =
                rest.split_off(..rest.partition_point(|it| it.node == id)).unwrap_or_default();
            let find = |name| own.iter().rfind(|it| it.name == name).map(|it| it.value.as_str());
            let clocks = find(comment::BOTH_CLOCKS).map(read_clocks).transpose()?;
            let mut state =
                if id == ROOT { self.turns.remove(0) } else { self.state_implied_at(id) };
            let (node, at) = (&self.cursor.tree[id], self.cursor.at);
            let is_first_redo = id != ROOT && node.parent == at && self.tree().rank(id) == Some(0);
            state.starts_step = is_first_redo
                || (node.depth > floor
                    && find(comment::STEP).map_or(state.starts_step, |it| it == "new"));
            // After an ending or a try they only say how much time had gone.
            let (side, is_by_hand) = (node.side, !node.is_ending() && !node.is_try());
            if node.is_move()
                && clocks.unwrap_or(state.clocks)[side].and(state.clocks[side]).is_some()
            {
                self.take_mover_clock(id, &mut state);
            }
            for (clocks, side) in
                clocks.into_iter().flat_map(|it| Side::BOTH.map(|side| (it, side)))
            {
                if is_by_hand && clocks[side] != state.clocks[side] {
                    self.config.times[side] = Some(clocks[side]);
                }
                state.clocks[side] = clocks[side];
            }
            self.turns.push(state);
        }
        self.retrace_steps_with_redo();
        Ok(())
    }

    /// With a clock of this table's running, a move's first `[%clk]` is that. Any other is an annotation, and stays.
    fn take_mover_clock(&mut self, id: NodeId, state: &mut TurnState) {
        let node = &self.tree()[id];
        if let Some(Ok(time)) =
            node.annotation.command(comment::MOVER_CLOCK).map(|it| read_duration(&it))
        {
            state.clocks[node.side] = Some(time);
            let (comments, mut is_first) =
                (&mut self.cursor.tree.annotation_mut(id).comments, true);
            take_commands_if(comments, |name| {
                name == comment::MOVER_CLOCK && std::mem::take(&mut is_first)
            });
        }
    }

    /// Goes back to where an automatic save was made.
    fn resume_editing(&mut self, own_tags: &Tags) {
        self.origins = own_tags
            .get(tag::ORIGINS)
            .unwrap_or_default()
            .split(' ')
            .filter_map(Origin::read)
            .collect();
        if self.rulebook().is_blind {
            return;
        }
        self.file_name = own_tags.get(tag::FILE).map(|name| printable(name).into_owned());
        let editing = own_tags.get(tag::EDITING);
        (self.editor.has_edited, self.editor.is_on) = (editing.is_some(), editing == Some("on"));
        if let Some(way) = own_tags.get(tag::CURSOR) {
            self.cursor.at = read_way(way)
                .try_fold(ROOT, |id, rank| self.tree()[id].children.get(rank).copied())
                .unwrap_or(self.cursor.at);
            self.retrace_steps();
        }
    }

    /// A save never runs an outside engine, and whoever takes its seat must not pass for it.
    fn tell_of_absent_engines(&mut self, own_tags: &Tags, options: &Options) {
        for side in Side::BOTH {
            let Some(engine) = own_tags.get(&format!("{side}{}", tag::ENGINE)) else { continue };
            let (engine, seat) = (printable(engine), &mut self.config.seats[side]);
            seat.name.take_if(|name| *name == engine);
            if seat.computer && options.players[side].is_none() && self.outcome().is_none() {
                let (player, flag) = (self.seat(side).player(), side.to_string().to_lowercase());
                self.announce(Event::Warning(format!(
                    "{player} plays {side} in place of {engine}, which only --{flag} can seat again"
                )));
            }
        }
    }

    fn resume(&mut self, own_tags: &Tags, options: &Options) -> Result<(), Refusal> {
        let is_as_it_was = options.players == BySide::default()
            && options.clock.is_none()
            && options.move_time.is_none();
        self.is_unaided = own_tags.get(tag::SERIOUS).is_some() && is_as_it_was;
        self.paused = own_tags.get(tag::PAUSED).is_some();
        self.draw_offer = parsed(own_tags, tag::DRAW_OFFER)?;
        self.turn_time.elapsed = read(own_tags, tag::TURN_TIME, read_duration)?.unwrap_or_default();
        for side in Side::BOTH.into_iter().filter(|_| !own_tags.is_empty()) {
            let player = options.players[side].as_ref();
            player
                .map_or(Ok(()), |player| self.require_may_seat(side, *player != Player::Human))?;
        }
        self.config.apply(options);

        if let Some(control) = options.clock {
            *self.clocks_mut() = BySide::from_fn(|_| Some(control.initial));
            self.turn_time.elapsed = Duration::ZERO;
        }

        self.carry_on();
        Ok(())
    }
}

/// In someone else's record they mean nothing, and are dropped.
fn take_own_tags(tags: &mut Tags, is_own: bool) -> Tags {
    let mut own = Tags::default();
    for name in save_format::own_tags() {
        tags.take(&name).into_iter().for_each(|value| own.set(&name, value));
    }
    if own.get(tag::CLOCK).is_some() {
        tags.take("TimeControl");
    }
    if is_own { own } else { Tags::default() }
}

fn read_redo_line(tree: &mut GameTree, text: &str) -> Result<Vec<Instruction>, Refusal> {
    // The result makes a line that has only comments a game.
    let text = save_format::unescape_lines(text) + "\n*";
    let Some(record) = pgn::Reader::new(text.as_bytes()).next() else { return Ok(Vec::new()) };
    Ok(tree.read_on(record.map_err(|fault| Refusal::new(fault.cause))?.main_line, true)?)
}

/// `0*12 1 0*3`: the branch to take at each step, with how often it is repeated.
fn read_way(text: &str) -> impl Iterator<Item = usize> {
    text.split_whitespace().flat_map(|run| {
        let (rank, count) = run.split_once('*').unwrap_or((run, "1"));
        std::iter::repeat_n(rank.parse().unwrap_or(usize::MAX), count.parse().unwrap_or(1))
    })
}

fn read_clocks(text: &str) -> Result<super::steps::Clocks, Refusal> {
    let (white, black) = first_word(text);
    let [white, black] =
        [white, black].map(|it| (it != NO_CLOCK).then(|| read_duration(it)).transpose());
    Ok(BySide { white: white?, black: black? })
}

fn read_config(tags: &Tags, config: &mut TableConfig) -> Result<(), Refusal> {
    for side in Side::BOTH {
        let seat = &mut config.seats[side];
        let stand_in = |text: &str| match text {
            "random" | "baseline" => text.parse(),
            _ if text.starts_with("elo:") => text.parse(),
            level => level.parse().map(Player::Level),
        };
        if let Some(player) = read(tags, &format!("{side}{}", tag::LEVEL), stand_in)? {
            seat.stand_in = player;
        }
        seat.computer = tags.get(&format!("{side}{}", tag::TYPE)) == Some("program");
    }
    config.control = read(tags, tag::CLOCK, TimeControl::from_tag)?;
    config.is_quick = tags.get(tag::QUICK).is_some();
    config.move_time = read(tags, tag::MOVE_TIME, read_duration)?;
    config.seed = parsed(tags, tag::SEED)?.unwrap_or(config.seed);
    config.undo_limit = parsed(tags, tag::UNDO_LIMIT)?.unwrap_or(config.undo_limit);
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
