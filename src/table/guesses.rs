//! The enemy pieces that a blind player puts on the board as notes.

use super::{Actor, Event, Table};
use crate::rules::{Figure, Refusal, Scene, Shape, Side, Viewer, refuse};
use crate::text::quoted;

/// The largest board that can be guessed on, in squares. Guesses are always stored at this size.
const GUESS_SQUARES: usize = 64;

impl Table {
    pub(super) fn with_guesses(&self, mut scene: Scene, sight: Viewer) -> Scene {
        if let Viewer::Player(side) = sight {
            for &(index, shape) in &self.privacy.guesses[side] {
                let cell = scene.cells.get_mut(index).filter(|cell| cell.figure.is_none());
                cell.into_iter().for_each(|cell| cell.guess = Some(Figure { side: !side, shape }));
            }
        }
        scene
    }

    pub(super) fn guess(&mut self, actor: Actor, square: &str, piece: &str) -> Result<(), Refusal> {
        let Viewer::Player(side) = self.sight(self.viewer_of(actor)) else {
            refuse!("nothing is hidden, so there is nothing to guess")
        };
        let (scene, square) = (self.player_view(side).scene(), square.to_lowercase());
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
        self.tell(actor, Event::Guessed { square, shape });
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
}
