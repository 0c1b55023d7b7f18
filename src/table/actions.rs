//! What each command does.

use std::time::Duration;

use super::jobs::Purpose;
use super::line::{Action, Moment};
use super::{Command, Event, Player, Table};
use crate::record::MAX_PLIES;
use crate::rules::{Choice, MoveCode, Outcome, Refusal, Side, refuse};

impl Table {
    pub(super) fn perform(&mut self, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::Move(text) => self.move_by_person(text)?,
            Command::Undo(steps) => self.undo(*steps)?,
            Command::Redo(steps) => self.redo(*steps)?,
            Command::Resign => self.resign()?,
            Command::Draw => self.offer_or_accept_draw()?,
            Command::Name(side, name) => {
                self.arrangement.seats[*side].name = Some(name.clone());
                self.events.push(Event::Renamed { side: *side, name: name.clone() });
            }
            Command::Time(side, time) => self.set_time(*side, *time),
            Command::Human(side) => self.hand_over(*side, Player::Human),
            Command::Computer(side) => self.hand_over(*side, self.seat(*side).stand_in.clone()),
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
                refuse!("the game is over by {reason}: undo, or type new")
            }
            None => Ok(()),
        }
    }

    fn require_person(&self) -> Result<Side, Refusal> {
        self.require_in_play()?;
        self.person().ok_or(Refusal::new("no person is playing: type human white or human black"))
    }

    fn require_person_to_move(&self) -> Result<(), Refusal> {
        if self.require_person()? == self.turn() {
            return Ok(());
        }
        let advice = if self.paused { "type step or unpause" } else { "wait for it, or undo" };
        refuse!("it is the computer's turn: {advice}")
    }

    fn move_by_person(&mut self, text: &str) -> Result<(), Refusal> {
        self.require_person_to_move()?;
        let mv = self.moment().mover_view().read_move(text)?;
        self.play(mv)
    }

    /// Makes a move for the side to move, and any pass that it forces.
    pub(super) fn play(&mut self, mv: MoveCode) -> Result<(), Refusal> {
        if self.moment().length + 2 > MAX_PLIES {
            refuse!("the game has reached the limit of {MAX_PLIES} plies");
        }
        let (side, time) = (self.turn(), self.time_after_move());
        self.draw_offer = self.draw_offer.filter(|&offerer| offerer == side);
        let choice = self.append_move(mv, self.turn_starts_step(side));
        self.revise(|moment| moment.clocks[side] = time);
        self.events.push(Event::Moved { side, name: self.name(side), choice });
        self.pass_if_forced();
        self.events.extend(self.outcome().cloned().map(Event::Ended));
        Ok(())
    }

    pub(super) fn pass_if_forced(&mut self) {
        if let Some(pass) = self.moment().game.forced_pass() {
            self.events.push(Event::Passed(self.turn()));
            self.append_move(pass, false);
        }
    }

    pub(super) fn append_move(&mut self, mv: MoveCode, starts_step: bool) -> Choice {
        let before = self.moment();
        let choice = before.mover_view().describe(mv);
        let mut after = before.then(before.game.play(mv));
        after.has_moved[self.turn()] = true;
        self.append(Action::Move(choice.clone()), after, starts_step);
        choice
    }

    fn amend_by_person(&mut self, option: &str, value: &str) -> Result<(), Refusal> {
        self.rulebook().require_option(option)?;
        self.require_in_play()?;
        let (side, time) = (self.turn(), self.time_left(self.turn()));
        if self.append_amendment(option, value, true)? {
            self.revise(|moment| moment.clocks[side] = time);
        }
        let value = self.view().setup().option(option).map(str::to_owned);
        self.events.push(Event::Amended { option: option.to_owned(), value });
        self.events.extend(self.outcome().cloned().map(Event::Ended));
        Ok(())
    }

    /// Says whether it changed anything.
    pub(super) fn append_amendment(
        &mut self,
        option: &str,
        value: &str,
        starts_step: bool,
    ) -> Result<bool, Refusal> {
        self.rulebook().require_option(option)?;
        let before = self.moment();
        let after = before.then(before.game.amend(option, value)?);
        let value_at =
            |moment: &Moment| moment.mover_view().setup().option(option).map(str::to_owned);
        let value = value_at(&after);
        let is_change = value != value_at(before);
        if is_change {
            let (option, value) = (option.to_owned(), value.unwrap_or_else(|| "off".to_owned()));
            self.append(Action::Amend { option, value }, after, starts_step);
        }
        Ok(is_change)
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
            Outcome::new(Some(!side), "timeout", format!("{side} ran out of time"))
        } else {
            let explanation = format!("{side} ran out of time, but {} could never win", !side);
            Outcome::new(None, "timeout", explanation)
        };
        self.end(outcome, self.turn_starts_step(side));
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        let side = self.require_person()?;
        self.end(Outcome::new(Some(!side), "resignation", ""), true);
        Ok(())
    }

    fn offer_or_accept_draw(&mut self) -> Result<(), Refusal> {
        let side = self.require_person()?;
        if self.seat(!side).computer {
            self.errand = Some(Purpose::DrawOffer);
        } else if self.draw_offer.is_some() {
            self.agree_draw();
        } else {
            self.draw_offer = Some(side);
            self.events.push(Event::DrawOffered(side));
        }
        Ok(())
    }

    pub(super) fn agree_draw(&mut self) {
        self.end(Outcome::new(None, "agreement", ""), true);
    }

    fn set_time(&mut self, side: Side, time: Option<Duration>) {
        self.revise(|moment| moment.clocks[side] = time);
        if side == self.turn() {
            self.turn_time.elapsed = Duration::ZERO;
            // The computer's plan for its time no longer holds.
            self.job = None;
        }
        self.events.push(Event::Retimed { side, time });
    }

    fn hand_over(&mut self, side: Side, player: Player) {
        if *self.seat(side).player() != player {
            self.errand = None;
            self.draw_offer = None;
        }
        self.arrangement.seats[side].take_by(player.clone());
        self.events.push(Event::Seated { side, player });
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
