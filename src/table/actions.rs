//! What each command does.

use std::time::Duration;

use super::jobs::Purpose;
use super::line::{Action, Moment};
use super::{Command, Event, Player, Table};
use crate::record::MAX_PLIES;
use crate::rules::{MoveCode, Outcome, Refusal, Side, Viewer, reason, refuse};
use crate::text::listed;

impl Table {
    pub(super) fn perform(&mut self, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::Move(text) => self.move_by_person(text)?,
            Command::Undo(steps) => self.undo(*steps)?,
            Command::Redo(steps) => self.redo(*steps)?,
            Command::Resign => self.resign()?,
            Command::Draw => self.offer_or_accept_draw()?,
            Command::Name(side, name) => {
                self.rename(*side, name);
                self.events.push(Event::Renamed { side: *side, name: name.clone() });
            }
            Command::Time(..) if self.privacy.by_post => refuse!("a game by post has no clock"),
            Command::Time(side, time) => self.set_time(*side, *time),
            Command::Guess { square, piece } => self.guess(square, piece)?,
            Command::Replay(step) => self.retrace(*step)?,
            Command::Any if !self.rulebook().is_blind => {
                refuse!("there is no referee to ask in this game")
            }
            Command::Any => self.move_by_person("any")?,
            Command::Human(side) => self.hand_over(*side, Player::Human)?,
            Command::Computer(side) => self.hand_over(*side, self.seat(*side).stand_in.clone())?,
            Command::Level(side, level) => {
                self.arrangement.seats[*side].stand_in = Player::Level(*level);
                let is_playing = self.seat(*side).computer;
                self.events.push(Event::Levelled { side: *side, level: *level, is_playing });
            }
            Command::Pause | Command::Unpause => {
                self.paused = *command == Command::Pause;
                self.events.push(if self.paused { Event::Paused } else { Event::Unpaused });
            }
            Command::Step => self.step()?,
            Command::Amend { option, value } => self.amend_by_person(option, value)?,
            Command::Hint => {
                self.require_person_to_move()?;
                self.errand = Some(Purpose::Hint);
            }
            Command::Ask(query) => {
                let event = self.reply_to(query)?;
                self.events.push(event);
            }
        }
        Ok(())
    }

    fn require_in_play(&self) -> Result<(), Refusal> {
        match self.outcome() {
            Some(Outcome { reason, .. }) => {
                let undo = if self.undo_count() > 0 { "undo, or " } else { "" };
                refuse!("the game is over by {reason}: {undo}type new")
            }
            None if self.is_diagram() => {
                refuse!("this is only a diagram, and cannot be played from")
            }
            None => Ok(()),
        }
    }

    /// A move may force a pass, so it needs room for two.
    fn require_room(&self) -> Result<(), Refusal> {
        if self.moment().plies() + 2 > MAX_PLIES {
            refuse!("the game has reached the limit of {MAX_PLIES} plies");
        }
        Ok(())
    }

    fn require_person(&self) -> Result<Side, Refusal> {
        self.require_in_play()?;
        match self.person() {
            Some(side) => Ok(side),
            None if self.has_person() => refuse!("nobody has been let in to the board"),
            None => {
                let ways =
                    self.keepers().into_iter().map(|side| format!("human {side}").to_lowercase());
                match self.is_secret() && self.owners().is_empty() {
                    true => refuse!("no person is playing"),
                    false => refuse!("no person is playing: type {}", listed(ways, "or")),
                }
            }
        }
    }

    fn require_person_to_move(&self) -> Result<(), Refusal> {
        if self.require_person()? == self.turn() {
            return Ok(());
        }
        if !self.seat(self.turn()).computer {
            return Err(Refusal::untimely(format_args!("it is {}'s turn", self.turn())));
        }
        let advice = if self.paused { "type step or unpause" } else { "wait for it, or undo" };
        Err(Refusal::untimely(format_args!("it is the computer's turn: {advice}")))
    }

    fn move_by_person(&mut self, text: &str) -> Result<(), Refusal> {
        self.require_person_to_move()?;
        let view = self.moment().mover_view();
        let mv = view.read_move(text)?;
        if !self.play(mv)? && view.question() != Some(mv) {
            let ruling =
                self.moment().mover_view().calls(1).into_iter().flat_map(|call| call.words);
            return Err(Refusal::ruled(&String::from_iter(ruling)));
        }
        Ok(())
    }

    /// Makes a move for the side to move, and any pass that it forces. Says whether it was a move,
    /// rather than a try that leaves the turn where it is.
    pub(super) fn play(&mut self, mv: MoveCode) -> Result<bool, Refusal> {
        self.require_room()?;
        let (side, time, viewer) = (self.turn(), self.time_after_move(), self.viewer());
        let calls_before = self.view().call_count();
        self.append_move(mv, self.next_starts_step());
        let is_move = !self.line.follows_try(self.moment().length);
        if is_move {
            self.draw_offer = self.draw_offer.filter(|&offerer| offerer == side);
            self.revise(|moment| moment.clocks[side] = time);
        }
        // A blind player's own move is told with the referee's ruling on it.
        let shown = self.line.entries.last().filter(|_| is_move && viewer == Viewer::Spectator);
        if let Some(choice) = shown.and_then(|entry| entry.seen_by(viewer)).cloned() {
            self.events.push(Event::Moved { side, name: self.name(side), choice });
        }
        let view = self.moment().view(viewer);
        self.events
            .extend(view.calls(view.call_count() - calls_before).into_iter().map(Event::Called));
        self.pass_if_forced();
        self.events.extend(self.outcome().cloned().map(Event::Ended));
        Ok(is_move)
    }

    /// Repeats what the referee said last, for someone who has just come to the table.
    pub(super) fn tell_last_call(&mut self) {
        let calls = if self.has_door() { Vec::new() } else { self.view().calls(1) };
        self.events.extend(calls.into_iter().map(Event::Called));
    }

    pub(super) fn pass_if_forced(&mut self) {
        if let Some(pass) = self.moment().game.forced_pass() {
            self.events.push(Event::Passed(self.turn()));
            self.append_move(pass, false);
        }
    }

    pub(super) fn append_move(&mut self, mv: MoveCode, starts_step: bool) {
        let (before, side, turn_time) = (self.moment(), self.turn(), self.turn_time.elapsed);
        let (choice, is_blind) = (before.mover_view().describe(mv), self.rulebook().is_blind);
        let mut after = before.then(before.game.play(mv));
        if is_blind && after.game.turn() == side {
            after.tries[side] += 1;
            self.append(Action::Try(choice), after, starts_step);
            self.turn_time.elapsed = turn_time;
            return;
        }
        after.has_moved[side] = true;
        let in_full = is_blind.then(|| before.view(Viewer::Spectator).describe(mv));
        self.append(Action::Move(choice), after, starts_step);
        if let Some(entry) = self.line.entries.last_mut() {
            entry.in_full = in_full;
        }
    }

    fn amend_by_person(&mut self, option: &str, value: &str) -> Result<(), Refusal> {
        self.rulebook().require_option(option)?;
        self.require_in_play()?;
        self.require_room()?;
        // It is not a move, so the turn and its time go on.
        let turn_time = self.turn_time.elapsed;
        self.append_amendment(option, value, true)?;
        self.turn_time.elapsed = turn_time;
        let value = self.view().setup().option(option).map(str::to_owned);
        self.events.push(Event::Amended { option: option.to_owned(), value });
        self.events.extend(self.outcome().cloned().map(Event::Ended));
        Ok(())
    }

    pub(super) fn append_amendment(
        &mut self,
        option: &str,
        value: &str,
        starts_step: bool,
    ) -> Result<(), Refusal> {
        self.rulebook().require_option(option)?;
        let before = self.moment();
        let after = before.then(before.game.amend(option, value)?);
        let value_at =
            |moment: &Moment| moment.mover_view().setup().option(option).map(str::to_owned);
        let value = value_at(&after);
        if value != value_at(before) {
            let (option, value) = (option.to_owned(), value.unwrap_or_else(|| "off".to_owned()));
            self.append(Action::Amend { option, value }, after, starts_step);
        }
        Ok(())
    }

    /// Ends the game for a reason that the board does not show.
    pub(super) fn end(&mut self, outcome: Outcome, starts_step: bool) {
        let (side, time) = (self.turn(), self.time_left(self.turn()));
        self.append_ending(outcome.clone(), starts_step);
        self.revise(|moment| moment.clocks[side] = time);
        self.draw_offer = None;
        self.events.push(Event::Ended(outcome));
    }

    pub(super) fn append_ending(&mut self, outcome: Outcome, starts_step: bool) {
        let before = self.moment().clone();
        let after = Moment { outcome: Some(outcome.clone()), length: before.length + 1, ..before };
        self.append(Action::End(outcome), after, starts_step);
    }

    pub(super) fn drop_flag(&mut self) {
        let side = self.turn();
        let outcome = if self.moment().game.can_win(!side) {
            Outcome::new(Some(!side), reason::TIMEOUT, format!("{side} ran out of time"))
        } else {
            let explanation = format!("{side} ran out of time, but {} could never win", !side);
            Outcome::new(None, reason::TIMEOUT, explanation)
        };
        self.end(outcome, self.next_starts_step());
    }

    /// Seats a player as if from the start, for a match whose opening was played by hand.
    pub fn seat_player(&mut self, side: Side, player: Player) {
        self.arrangement.seats[side].take_by(player);
        self.settle_owners();
        self.carry_on();
    }

    /// Ends the game against a player that broke down.
    pub fn forfeit(&mut self, side: Side, reason: &Refusal) {
        self.paused = false;
        self.end(
            Outcome::new(Some(!side), reason::FORFEIT, reason.to_string().replace(['[', ']'], "")),
            true,
        );
        self.carry_on();
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        let side = self.require_person()?;
        let outcome = if self.moment().game.can_win(!side) {
            Outcome::new(Some(!side), reason::RESIGNATION, "")
        } else {
            let explanation = format!("{side} resigned, but {} could never win", !side);
            Outcome::new(None, reason::RESIGNATION, explanation)
        };
        self.end(outcome, true);
        Ok(())
    }

    fn offer_or_accept_draw(&mut self) -> Result<(), Refusal> {
        let side = self.require_person()?;
        if self.seat(!side).computer {
            self.errand = Some(Purpose::DrawOffer);
        } else if self.is_secret() && self.draw_offer == Some(side) {
            // Only one of a blind game's players is ever at the keyboard.
            refuse!("you have already offered a draw; {} can accept it on their turn", !side);
        } else if self.draw_offer.is_some() {
            self.agree_draw();
        } else {
            self.draw_offer = Some(side);
            self.events.push(Event::DrawOffered(side));
        }
        Ok(())
    }

    pub(super) fn agree_draw(&mut self) {
        self.end(Outcome::new(None, reason::AGREEMENT, ""), true);
    }

    fn set_time(&mut self, side: Side, time: Option<Duration>) {
        self.revise(|moment| moment.clocks[side] = time);
        self.arrangement.times[side] = Some(time);
        if side == self.turn() {
            self.turn_time.elapsed = Duration::ZERO;
            // The computer's plan for its time no longer holds.
            self.job = None;
        }
        self.events.push(Event::Retimed { side, time });
    }

    fn hand_over(&mut self, side: Side, player: Player) -> Result<(), Refusal> {
        self.require_may_seat(side, player != Player::Human)?;
        if *self.seat(side).player() != player {
            self.errand = None;
            self.draw_offer = None;
        }
        self.arrangement.seats[side].take_by(player.clone());
        self.events.push(Event::Seated { side, player });
        Ok(())
    }

    fn step(&mut self) -> Result<(), Refusal> {
        self.require_in_play()?;
        if !self.seat(self.turn()).computer {
            refuse!("step is for the computer's turn, and a person is to move");
        }
        if !self.paused && !self.has_person() {
            self.paused = true;
            self.events.push(Event::Paused);
        }
        self.errand = Some(Purpose::Move);
        Ok(())
    }
}
