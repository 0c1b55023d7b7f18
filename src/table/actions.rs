//! The handler of each command, and those of play itself.

use std::time::Duration;

use super::jobs::Purpose;
use super::{Actor, Event, Offer, Player, Snapshot, Study, Table};
use crate::command::Command;
use crate::record::MAX_PLIES;
use crate::rules::{MoveCode, Outcome, Reason, Refusal, Side, Viewer, refuse};
use crate::tree::{GameTree, Node};

impl Table {
    /// The actor has permission.
    pub(super) fn perform(&mut self, actor: Actor, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::Move(text) => self.move_by_person(text)?,
            Command::Any => self.move_by_person("any")?,
            Command::Undo(steps) => self.undo(*steps)?,
            Command::Redo(steps) => self.redo(*steps)?,
            Command::Resign => self.resign(self.require_person(actor)?),
            Command::Draw => self.offer_or_accept_draw(actor)?,
            Command::Takeback => self.offer_or_allow_takeback(self.require_person(actor)?)?,
            Command::Decline => self.decline(self.require_person(actor)?)?,
            Command::Hints(allows) => self.allow_hints(self.require_person(actor)?, *allows),
            Command::Claim => self.claim(self.require_person(actor)?)?,
            Command::Rematch if self.distant.is_some() => {
                self.offer_rematch(self.require_person(actor)?)?;
            }
            // Undoing an earlier edit would bring the old name back, so among edits it is one too.
            Command::Name((side, name)) if self.editor.has_drafts() => {
                self.tag(&side.to_string(), name)?;
            }
            Command::Name((side, name)) => {
                self.rename(*side, name);
                self.announce(Event::Renamed { side: *side, name: name.clone() });
            }
            Command::Time((side, time)) => self.set_time(*side, *time),
            Command::Human(side) => self.hand_over(*side, Player::Human),
            Command::Computer(side) => self.hand_over(*side, self.seat(*side).stand_in.clone()),
            &Command::Level((side, level)) => {
                self.config.seats[side].stand_in = Player::Level(level);
                self.announce(Event::Levelled {
                    side,
                    level,
                    is_playing: self.seat(side).computer,
                });
            }
            Command::Pause | Command::Unpause => {
                self.paused = *command == Command::Pause;
                self.announce(if self.paused { Event::Paused } else { Event::Unpaused });
            }
            Command::Step => self.step()?,
            Command::Teleport(value) => self.amend(command.spec().name(), value)?,
            Command::Hint => self.errand = Some(Purpose::Hint),
            Command::Guess(text) => self.guess(actor, text)?,
            Command::Replay(step) => self.retrace(actor, *step)?,

            Command::Board(None) => self.tell(actor, Event::Board),
            &Command::Board(Some(is_on)) => self.tell(actor, Event::BoardSwitched(is_on)),
            Command::Rank(name) => self.reply(actor, |it| it.line_in_words(name, true))?,
            Command::File(name) => self.reply(actor, |it| it.line_in_words(name, false))?,
            Command::Attackers(name) => self.reply(actor, |it| it.attackers_in_words(name))?,
            Command::Last => self.reply(actor, |it| Ok(it.last_move_in_words()))?,
            Command::Help => self
                .tell(actor, Event::Told(self.snapshot(self.viewer_of(actor)).vocabulary().help())),
            Command::Moves => self.reply(actor, |it| Ok(it.legal_moves()))?,
            Command::History => self.reply(actor, |it| Ok(it.moves_so_far()))?,
            Command::Clock => self.reply(actor, |it| {
                Ok(it.clock_sentence().unwrap_or("This game has no clock.".to_owned()))
            })?,
            Command::Calls => self.reply(actor, |it| Ok(it.calls_so_far()))?,
            Command::Where(what) => self.reply(actor, |it| it.locate(what))?,
            Command::Copy(what) => self.copy(actor, *what)?,
            Command::Review => self.tell(actor, Event::Study(self.subject(Study::Review)?.into())),
            Command::Analyse => {
                self.tell(actor, Event::Study(self.subject(Study::Analysis)?.into()));
            }

            Command::Next(_) | Command::Back(_) | Command::Variation(_) | Command::Goto(_) => {
                command.navigation().map_or(Ok(()), |way| self.navigate(way))?;
            }
            Command::Edit(is_on) => self.set_editing(*is_on),
            Command::Comment(text) => self.comment(text)?,
            Command::Glyph(glyph) => self.glyph(*glyph)?,
            Command::Promote => self.promote()?,
            Command::Delete => self.delete()?,
            Command::Tag((name, value)) => self.tag(name, value)?,
            Command::Line => {
                self.require_unfinished()?;
                self.errand = Some(Purpose::Line);
            }
            Command::AddLine(line) => self.add_line(line)?,

            Command::Nothing
            | Command::Quit
            | Command::Linger(_)
            | Command::Wait
            | Command::Say(_)
            | Command::Invitation
            | Command::Lobby(_)
            | Command::New
            | Command::Rematch
            | Command::Save(_)
            | Command::Overwrite(_)
            | Command::Load(_)
            | Command::Consult
            | Command::Solution
            | Command::Skip
            | Command::Explore(_)
            | Command::Games(_)
            | Command::Game(_)
            | Command::Password(_)
            | Command::HandOver => {}
        }
        Ok(())
    }

    /// An answer comes from a snapshot, so it cannot tell more than the asker may know.
    fn reply(
        &mut self,
        actor: Actor,
        answer: impl FnOnce(&Snapshot) -> Result<String, Refusal>,
    ) -> Result<(), Refusal> {
        let text = answer(&self.snapshot(self.viewer_of(actor)))?;
        self.tell(actor, Event::Told(text));
        Ok(())
    }

    /// A move may force a pass, so it needs room for two.
    pub(super) fn require_room(node: &Node) -> Result<(), Refusal> {
        if node.plies() + 2 > MAX_PLIES {
            refuse!("the game has reached the limit of {MAX_PLIES} plies");
        }
        Ok(())
    }

    fn move_by_person(&mut self, text: &str) -> Result<(), Refusal> {
        if self.privacy.lists.is_some() {
            return self.send_list(text);
        }
        let view = self.node().game.mover_view();
        let mv = view.read_move(text)?;
        if self.editor.is_on {
            return self.add_move(mv);
        }
        if !self.play(mv)? && view.question() != Some(mv) {
            let ruling =
                self.node().game.mover_view().calls(1).into_iter().flat_map(|call| call.words);
            return Err(Refusal::ruled(&String::from_iter(ruling)));
        }
        Ok(())
    }

    /// Makes a move for the side to move, and any pass that it forces. Says whether it was a move,
    /// rather than a try that leaves the turn where it is.
    pub(super) fn play(&mut self, mv: MoveCode) -> Result<bool, Refusal> {
        Table::require_room(self.node())?;
        let (side, time, turn_time) = (self.turn(), self.time_after_move(), self.turn_time.elapsed);
        // The move that ends a blind game is still heard as the others were.
        let (before, sights) =
            (self.cursor.at, Actor::ALL.map(|it| (it, self.sight(self.viewer_of(it)))));
        self.append(None, |tree, at| tree.add_move(at, mv));
        let is_move = self.node().is_move();
        if is_move {
            self.draw_offer = self.draw_offer.filter(|&offerer| offerer == side);
            self.clocks_mut()[side] = time;
            if let Some(distant) = &mut self.distant {
                distant.offers.takeback = None;
                distant.lag[side].settle(turn_time);
            }
        } else {
            self.turn_time.elapsed = turn_time;
        }

        for (actor, sight) in sights {
            // A blind player's own move is told with the referee's ruling on it.
            let shown = self.node().info().filter(|_| is_move && sight == Viewer::Omniscient);
            if let Some(info) = shown.cloned() {
                self.tell(actor, Event::Moved { side, name: self.name(side), info });
            }
            let view = self.node().view(sight);
            let calls =
                view.calls(view.call_count() - self.tree()[before].view(sight).call_count());
            calls.into_iter().for_each(|call| self.tell(actor, Event::Called(call)));
        }
        self.pass_if_forced();
        self.tell_ending();
        Ok(is_move)
    }

    pub(super) fn pass_if_forced(&mut self) {
        if self.node().game.forced_pass().is_some() {
            self.announce(Event::Passed(self.turn()));
            self.append(None, GameTree::add_forced_pass);
        }
    }

    pub(super) fn tell_ending(&mut self) {
        if let Some(outcome) = self.outcome().cloned() {
            self.announce(Event::Ended(outcome));
        }
    }

    fn amend(&mut self, option: &str, value: &str) -> Result<(), Refusal> {
        Table::require_room(self.node())?;
        if self.tree().clone().add_amendment(self.cursor.at, option, value)?.is_some() {
            // It is not a move, so the turn and its time go on.
            let turn_time = self.turn_time.elapsed;
            self.append(None, |tree, at| {
                tree.add_amendment(at, option, value).ok().flatten().unwrap_or(at)
            });
            self.turn_time.elapsed = turn_time;
        }
        let value = self.public_view().setup().options.remove(option);
        self.announce(Event::Amended { option: option.to_owned(), value });
        self.tell_ending();
        Ok(())
    }

    /// Ends the game for a reason that the board does not show.
    fn end(&mut self, outcome: Outcome, starts_step: bool) {
        let (side, time) = (self.turn(), self.time_left(self.turn()));
        self.append(Some(starts_step), |tree, at| tree.add_ending(at, outcome));
        self.clocks_mut()[side] = time;
        self.draw_offer = None;
        self.change_offers(|it| it.takeback = None);
        self.tell_ending();
    }

    /// Nobody loses to a side that could never win.
    pub(super) fn lose(&mut self, side: Side, reason: Reason, starts_step: bool) {
        let deed = match reason {
            Reason::Timeout => "ran out of time",
            Reason::Forfeit => "left the game",
            _ => "resigned",
        };
        let outcome = match self.node().game.can_win(!side) {
            true if reason == Reason::Resignation => Outcome::new(Some(!side), reason, ""),
            true => Outcome::new(Some(!side), reason, format!("{side} {deed}")),
            false => {
                Outcome::new(None, reason, format!("{side} {deed}, but {} could never win", !side))
            }
        };
        self.end(outcome, starts_step);
    }

    pub fn resign(&mut self, side: Side) {
        self.lose(side, Reason::Resignation, true);
    }

    pub fn drop_flag(&mut self) {
        self.lose(
            self.turn(),
            Reason::Timeout,
            self.turn_starts_step(self.turn()) && !self.node().is_try(),
        );
    }

    /// Seats a player as if from the start, for a match whose opening was played by hand.
    pub fn seat_player(&mut self, side: Side, player: Player) {
        self.config.seats[side].take_by(player);
        self.settle_owners();
        self.carry_on();
    }

    /// For a match, which says what each move's player thought of it.
    pub fn comment_on_last_move(&mut self, text: String) {
        let last = self.cursor.last_move();
        self.cursor.tree.annotation_mut(last).comments.push(text);
    }

    /// Ends the game against a player that broke down.
    pub fn forfeit(&mut self, side: Side, reason: &Refusal) {
        self.end_with(Outcome::new(
            Some(!side),
            Reason::Forfeit,
            reason.to_string().replace(['[', ']'], ""),
        ));
    }

    pub fn end_with(&mut self, outcome: Outcome) {
        self.paused = false;
        self.end(outcome, true);
        self.carry_on();
    }

    fn offer_or_accept_draw(&mut self, actor: Actor) -> Result<(), Refusal> {
        let side = self.require_person(actor)?;
        // Where two people share the keyboard and the board, either may be the one who types.
        let is_alone = self.is_secret() || actor != Actor::Keyboard;
        match self.draw_offer {
            _ if self.seat(!side).computer && self.draw_offer != Some(!side) => {
                self.errand = Some(Purpose::DrawOffer(!side));
            }
            Some(offerer) if offerer == side && is_alone => {
                let when = if self.distant.is_some() { "" } else { " on their turn" };
                refuse!("you have already offered a draw; {} can accept it{when}", !side)
            }
            Some(_) => self.agree_draw(),
            None => {
                self.draw_offer = Some(side);
                self.announce(Event::Offered(side, Offer::Draw));
            }
        }
        Ok(())
    }

    pub fn agree_draw(&mut self) {
        self.end(Outcome::new(None, Reason::Agreement, ""), true);
    }

    fn set_time(&mut self, side: Side, time: Option<Duration>) {
        self.clocks_mut()[side] = time;
        self.config.times[side] = Some(time);
        if side == self.turn() {
            self.turn_time.elapsed = Duration::ZERO;
            // The computer's plan for its time no longer holds.
            self.job = None;
        }
        self.announce(Event::Retimed { side, time });
    }

    fn hand_over(&mut self, side: Side, player: Player) {
        if *self.seat(side).player() != player {
            self.errand = None;
            self.draw_offer = None;
        }
        self.config.seats[side].take_by(player.clone());
        self.announce(Event::Seated { side, player });
    }

    fn step(&mut self) -> Result<(), Refusal> {
        if !self.seat(self.turn()).computer {
            refuse!("step is for the computer's turn, and a person is to move");
        }
        if !self.has_person() {
            self.pause();
        }
        self.errand = Some(Purpose::Move);
        Ok(())
    }

    pub(super) fn pause(&mut self) {
        if !std::mem::replace(&mut self.paused, true) {
            self.announce(Event::Paused);
        }
    }
}
