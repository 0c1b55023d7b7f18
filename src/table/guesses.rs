//! The enemy pieces that a blind player puts on the board as notes.

use super::{Actor, Event, Table};
use crate::rules::{Figure, Refusal, Scene, Setup, Shape, Side, Viewer, refuse};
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

    /// Takes `e5 pawn`, `d5 e5 pawn, e8 king`, `start` or `none`.
    pub(super) fn guess(&mut self, actor: Actor, text: &str) -> Result<(), Refusal> {
        let Viewer::Player(side) = self.sight(self.viewer_of(actor)) else {
            refuse!("nothing is hidden, so there is nothing to guess")
        };
        let (scene, text) = (self.player_view(side).scene(), text.to_lowercase());
        let changes = match text.as_str() {
            "none" | "clear" => {
                self.privacy.guesses[side].iter().map(|&(index, _)| (index, None)).collect()
            }
            "start" => {
                let usual = self
                    .rulebook()
                    .start(&Setup::default())?
                    .view(Viewer::Player(!side))
                    .scene()
                    .cells;
                let free = usual
                    .into_iter()
                    .enumerate()
                    .filter(|&(index, _)| scene.cells[index].figure.is_none());
                free.filter_map(|(index, cell)| Some((index, Some(cell.figure?.shape)))).collect()
            }
            _ => read_guesses(&text, &scene)?,
        };
        let (guesses, spots) =
            (&mut self.privacy.guesses[side], Vec::from_iter(Scene::spots(scene.size)));
        for &(index, shape) in &changes {
            guesses.retain(|&(at, _)| at != index);
            guesses.extend(shape.map(|shape| (index, shape)));
        }
        self.tell(
            actor,
            Event::Guessed(
                changes
                    .into_iter()
                    .map(|(index, shape)| (scene.name(spots[index]), shape))
                    .collect(),
            ),
        );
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

/// Each piece goes on all the squares that come before it.
fn read_guesses(text: &str, scene: &Scene) -> Result<Vec<(usize, Option<Shape>)>, Refusal> {
    let (mut guesses, mut squares) = (Vec::new(), Vec::new());
    for word in text.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()) {
        if let Some(index) = Scene::spots(scene.size).position(|spot| scene.name(spot) == word) {
            squares.push((index, word));
            continue;
        }
        let is_named = |&shape: &Shape| {
            word.strip_suffix('s').unwrap_or(word) == shape.name()
                || word == Figure { side: Side::Black, shape }.letter().to_string()
        };
        let shape = Shape::CHESSMEN.into_iter().find(is_named);
        if squares.is_empty() || word.contains(|c: char| c.is_ascii_digit()) {
            refuse!("{} is not a square", quoted(word));
        }
        if shape.is_none() && word != "none" {
            refuse!(
                "{} is not a piece: say a name like knight, a letter like N, or none",
                quoted(word)
            );
        }
        for (index, square) in squares.drain(..) {
            if shape.is_some() && scene.cells[index].figure.is_some() {
                refuse!("your own piece is on {square}");
            }
            guesses.push((index, shape));
        }
    }
    if guesses.is_empty() || !squares.is_empty() {
        refuse!("write it as: guess SQUARE PIECE, with as many of each as you like");
    }
    Ok(guesses)
}
