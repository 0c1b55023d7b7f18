//! What a blind game adds to the table: who may see what, who may take which seat, and guesses.

use std::sync::Arc;

use super::line::{Action, Moment};
use super::{Event, Table};
use crate::rules::{BySide, Call, Figure, Refusal, Scene, Shape, Side, View, Viewer, refuse};
use crate::text::{printable, quoted};

/// The largest board that can be guessed on, in squares. Guesses are always stored at this size.
const GUESS_SQUARES: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Privacy {
    /// The sides that a person had at the start. That person keeps the side, whoever moves for it.
    pub owners: BySide<bool>,
    /// With two owners, the one who is at the board.
    pub admitted: Option<Side>,
    pub by_post: bool,
    /// How far `replay` has got, in entries of the score sheet, and through whose eyes.
    pub replayed: (usize, Option<Side>),
    /// For each side, the enemy shapes that it has put on squares, by index into the scene.
    guesses: BySide<Vec<(usize, Shape)>>,
}

/// Who is answerable for a deed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Player(Side),
    /// A draw by agreement.
    Both,
    Neither,
}

/// The setting of the table, or something that happened at it, in a form fit for signing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deed {
    pub author: Author,
    pub text: String,
}

impl Table {
    /// Whether anything is hidden from anyone.
    pub fn is_secret(&self) -> bool {
        self.rulebook().is_blind && self.outcome().is_none()
    }

    /// Whether two people must take turns at the board.
    pub fn has_door(&self) -> bool {
        self.privacy.owners.white && self.privacy.owners.black
    }

    pub fn admitted(&self) -> Option<Side> {
        self.privacy.admitted
    }

    /// The sides whose people are kept from seeing everything.
    pub fn owners(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.privacy.owners[side]).collect()
    }

    /// The sides whose locks a save is sealed for. A game that is only watched still needs one.
    pub fn keepers(&self) -> Vec<Side> {
        Some(self.owners())
            .filter(|owners| !owners.is_empty())
            .unwrap_or_else(|| Side::BOTH.to_vec())
    }

    /// Whose eyes the person at the keyboard has.
    pub fn viewer(&self) -> Viewer {
        match self.owners()[..] {
            _ if !self.is_secret() => Viewer::Spectator,
            [] => Viewer::Spectator,
            [only] => Viewer::Player(only),
            _ => self.privacy.admitted.map_or(Viewer::Outsider, Viewer::Player),
        }
    }

    /// The side whose pieces alone are shown, if that is how things are.
    pub fn blind_viewer(&self) -> Option<Side> {
        if let Viewer::Player(side) = self.viewer() { Some(side) } else { None }
    }

    pub fn public_view(&self) -> Arc<dyn View> {
        self.moment().view(Viewer::Outsider)
    }

    /// What one side knows. It is for the host to make sure that the right person is shown it.
    pub fn player_view(&self, side: Side) -> Arc<dyn View> {
        self.moment().view(Viewer::Player(side))
    }

    /// Lets one of two people to the board, or neither. Whoever comes hears what they have missed.
    pub fn admit(&mut self, side: Option<Side>) {
        if !self.has_door() || std::mem::replace(&mut self.privacy.admitted, side) == side {
            return;
        }
        self.errand = None;
        self.events.push(Event::Admitted(side));
        if let Some(side) = side {
            self.events.extend(self.calls_since_turn(side).into_iter().map(Event::Called));
            self.events
                .extend(self.draw_offer.filter(|&offerer| offerer != side).map(Event::DrawOffered));
            self.events.extend(self.outcome().cloned().map(Event::Ended));
        }
        self.carry_on();
    }

    /// What a side has been told since its last move.
    pub fn calls_since_turn(&self, side: Side) -> Vec<Call> {
        let view = self.player_view(side);
        let mut calls = view.calls(view.call_count());
        let last_move = calls.iter().rposition(|call| call.side == side && call.is_move);
        calls.split_off(last_move.map_or(0, |index| index + 1))
    }

    /// Whether the game has ended in a way that no call on a move has told of.
    pub fn ended_off_the_board(&self) -> bool {
        let last = self.line.entries[..self.moment().length].last();
        last.is_some_and(|entry| matches!(entry.action, Action::End(_)))
    }

    pub fn play_by_post(&mut self) {
        self.privacy.by_post = true;
    }

    pub fn draw_offer(&self) -> Option<Side> {
        self.draw_offer
    }

    pub fn rename(&mut self, side: Side, name: &str) {
        self.arrangement.seats[side].name = Some(printable(name).into_owned());
    }

    /// The board as the person at the keyboard may know it, with their guesses.
    pub fn scene(&self) -> Scene {
        let mut scene = self.view().scene();
        if let Some(side) = self.blind_viewer() {
            for &(index, shape) in &self.privacy.guesses[side] {
                let cell = scene.cells.get_mut(index).filter(|cell| cell.figure.is_none());
                cell.into_iter().for_each(|cell| cell.guess = Some(Figure { side: !side, shape }));
            }
        }
        scene
    }

    pub(super) fn guess(&mut self, square: &str, piece: &str) -> Result<(), Refusal> {
        let Some(side) = self.blind_viewer() else {
            refuse!("nothing is hidden, so there is nothing to guess")
        };
        let (scene, square) = (self.view().scene(), square.to_lowercase());
        let Some(index) = Scene::spots(scene.size).position(|spot| scene.name(spot) == square)
        else {
            refuse!("{} is not a square", quoted(&square));
        };
        let is_named = |&shape: &Shape| {
            let letter = Figure { side, shape }.letter().to_string();
            piece.eq_ignore_ascii_case(shape.name()) || piece.eq_ignore_ascii_case(&letter)
        };
        let shape = Shape::CHESSMEN.into_iter().find(is_named);
        if shape.is_none() && !piece.eq_ignore_ascii_case("none") {
            refuse!(
                "{} is not a piece: say a name like knight, a letter like N, or none",
                quoted(piece)
            );
        }
        if shape.is_some() && scene.cells[index].figure.is_some() {
            refuse!("your own piece is on {square}");
        }
        let guesses = &mut self.privacy.guesses[side];
        guesses.retain(|&(at, _)| at != index);
        guesses.extend(shape.map(|shape| (index, shape)));
        self.events.push(Event::Guessed { square, shape });
        Ok(())
    }

    /// A side's guesses, always of one length: for each square 0, or a shape's number from 1.
    pub fn guesses(&self, side: Side) -> Vec<u8> {
        let on = |index| self.privacy.guesses[side].iter().find(|&&(at, _)| at == index);
        let number =
            |&(_, shape): &(usize, Shape)| Shape::CHESSMEN.iter().position(|&it| it == shape);
        (0..GUESS_SQUARES)
            .map(|index| on(index).and_then(number).map_or(0, |it| it as u8 + 1))
            .collect()
    }

    pub fn restore_guesses(&mut self, side: Side, guesses: &[u8]) {
        let shape = |number: u8| Shape::CHESSMEN.get(usize::from(number.checked_sub(1)?)).copied();
        let squares = guesses.iter().take(GUESS_SQUARES).enumerate();
        self.privacy.guesses[side] =
            squares.filter_map(|(index, &it)| Some((index, shape(it)?))).collect();
    }

    /// Gives each side that a person now has to that person for good.
    pub(super) fn settle_owners(&mut self) {
        self.privacy.owners =
            BySide::from_fn(|side| self.rulebook().is_blind && !self.seat(side).computer);
    }

    /// A person never takes over or watches the other side.
    pub(super) fn require_may_seat(&self, side: Side, as_computer: bool) -> Result<(), Refusal> {
        if !self.is_secret() || self.seat(side).computer == as_computer {
            Ok(())
        } else if self.privacy.by_post {
            refuse!("both players of a game by post are people")
        } else if self.owners().is_empty() {
            refuse!("this game has been shown whole, so no person can join it")
        } else if !self.privacy.owners[side] || (as_computer && self.blind_viewer() != Some(side)) {
            refuse!("until the game is over, you may only hand over or take back your own side")
        } else {
            Ok(())
        }
    }

    pub(super) fn require_may_undo(&self) -> Result<(), Refusal> {
        match self.owners().len() {
            _ if !self.rulebook().is_blind => Ok(()),
            2 => refuse!("in a blind game there is undo only against the computer"),
            1 if self.outcome().is_none() => Ok(()),
            _ => refuse!("there is no undo once the board has been shown"),
        }
    }

    pub fn deeds(&self) -> Vec<Deed> {
        let start = &self.line.start;
        let setup = start.view(Viewer::Spectator).setup();
        let options =
            String::from_iter(setup.options.iter().map(|(name, value)| format!(" {name}={value}")));
        let is_plain = |moment: &Moment| moment.clocks == BySide::default();
        let has_people = Side::BOTH.iter().all(|&side| !self.seat(side).computer);
        let is_fair = has_people
            && is_plain(start)
            && self.line.entries.iter().all(|entry| is_plain(&entry.after));
        let setting = format!("{}{options} {is_fair}", setup.position.unwrap_or_default());

        let deeds = self.line.entries.iter().map(|entry| match &entry.action {
            Action::Move(choice) | Action::Try(choice) => {
                (Author::Player(entry.side), choice.coordinates.clone())
            }
            Action::End(outcome) => match outcome.winner {
                Some(winner) => (Author::Player(!winner), format!("{} resigns", !winner)),
                None => (Author::Both, "draw".to_owned()),
            },
            Action::Amend { option, value } => (Author::Neither, format!("{option} {value}")),
        });
        let deeds = [(Author::Neither, setting)].into_iter().chain(deeds);
        deeds.map(|(author, text)| Deed { author, text }).collect()
    }
}
